#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <string.h>

#include "layer/fallback/fallback.h"

static cl_icd_dispatch table;

/* Before any call, and while the linker still knows which loader it was asked for. */
[[gnu::constructor]] static void open_loader(void)
{
    static cl_icd_dispatch real;
    void *loader = dlopen(REAL_LOADER_ALIAS, RTLD_LAZY);
#define FUNCTION(result, name, ...) real.name = (typeof(real.name))dlsym(loader, #name);
#define PROCEDURE FUNCTION
    if (loader) {
#include "layer/fallback/functions.h"
        FUNCTION(cl_int, clUnloadCompiler, void)
    }
#undef PROCEDURE
#undef FUNCTION
    table = real;

    void *layer = dlopen(LAYER_ALIAS, RTLD_LAZY);
    const pfn_clInitLayer init = layer ? (pfn_clInitLayer)dlsym(layer, "clInitLayer") : NULL;
    const cl_icd_dispatch *hooks = NULL;
    cl_uint count = 0;
    if (init && init(sizeof real / sizeof(void *), &real, &count, &hooks) == CL_SUCCESS)
        for (size_t at = 0; at < count * sizeof(void *); at += sizeof(void *)) {
            void *hook = NULL;
            memcpy(&hook, (const char *)hooks + at, sizeof hook);
            if (hook)
                memcpy((char *)&table + at, &hook, sizeof hook);
        }
    dlerror(); /* an older loader lacks some functions, and the application must not find that */
}

/* From a list of types, these make "T1 p1, T2 p2" and "p1, p2". */
#define EACH_1(make, type) make(type, p1)
#define EACH_2(make, type, ...) make(type, p2), EACH_1(make, __VA_ARGS__)
#define EACH_3(make, type, ...) make(type, p3), EACH_2(make, __VA_ARGS__)
#define EACH_4(make, type, ...) make(type, p4), EACH_3(make, __VA_ARGS__)
#define EACH_5(make, type, ...) make(type, p5), EACH_4(make, __VA_ARGS__)
#define EACH_6(make, type, ...) make(type, p6), EACH_5(make, __VA_ARGS__)
#define EACH_7(make, type, ...) make(type, p7), EACH_6(make, __VA_ARGS__)
#define EACH_8(make, type, ...) make(type, p8), EACH_7(make, __VA_ARGS__)
#define EACH_9(make, type, ...) make(type, p9), EACH_8(make, __VA_ARGS__)
#define EACH_10(make, type, ...) make(type, p10), EACH_9(make, __VA_ARGS__)
#define EACH_11(make, type, ...) make(type, p11), EACH_10(make, __VA_ARGS__)
#define EACH_12(make, type, ...) make(type, p12), EACH_11(make, __VA_ARGS__)
#define EACH_13(make, type, ...) make(type, p13), EACH_12(make, __VA_ARGS__)
#define EACH_14(make, type, ...) make(type, p14), EACH_13(make, __VA_ARGS__)
#define FIFTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, wanted, ...) wanted
#define EACH(make, ...)                                                                            \
    FIFTEENTH(__VA_ARGS__, EACH_14, EACH_13, EACH_12, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7,    \
              EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, 0)                                   \
    (make, __VA_ARGS__)
#define PARAMETER(type, name) typeof(type) name
#define ARGUMENT(type, name) name

#define EXPORT __attribute__((visibility("default")))
#define FUNCTION(result, name, ...)                                                                \
    EXPORT result name(EACH(PARAMETER, __VA_ARGS__))                                               \
    {                                                                                              \
        return table.name(EACH(ARGUMENT, __VA_ARGS__));                                            \
    }
#define PROCEDURE(result, name, ...)                                                               \
    EXPORT result name(EACH(PARAMETER, __VA_ARGS__))                                               \
    {                                                                                              \
        table.name(EACH(ARGUMENT, __VA_ARGS__));                                                   \
    }
#include "layer/fallback/functions.h"

EXPORT cl_int clUnloadCompiler(void)
{
    return table.clUnloadCompiler();
}
