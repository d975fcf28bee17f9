/* AMD's GPU compiler, given the steps and the options that ROCm's OpenCL runtime gives it in
 * rocclr/device/devprogram.cpp. */
#include <glob.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "code/compilers/amd_binary.h"
#include "code/compilers/amd_chip.h"
#include "code/compilers/backend.h"
#include "code/compilers/comgr.h"
#include "code/readers/reader.h"

/* From ROCm 6.2.0, which has this comgr, the runtime has the device libraries linked while it
 * compiles. */
enum { LINKS_EARLY = 208 };

/* The kernel's name tells the compiler's version. Damaged headers show only in their macros. */
static const char TRIAL[] =
    "#define NAME(a, b, c) clang_##a##_##b##_##c\n"
    "#define VERSIONED(a, b, c) NAME(a, b, c)\n"
    "kernel void VERSIONED(__clang_major__, __clang_minor__, __clang_patchlevel__)(global int *a)\n"
    "{ a[get_global_id(0)] = as_int(FLT_MAX); }\n";

typedef struct {
    Comgr *comgr;
    AmdChip chip;
    char *headers; /* clang's own, where the precompiled ones are unusable; else NULL */
} Amd;

static void close_amd(void *compiler)
{
    Amd *amd = compiler;
    comgr_close(amd->comgr);
    g_free(amd->headers);
    g_free(amd);
}

static GPtrArray *add_words(GPtrArray *list, const char *text)
{
    g_auto(GStrv) words = text_words(text, " ");
    for (char **word = words; *word; word++)
        g_ptr_array_add(list, g_strdup(*word));
    return list;
}

/* The runtime's switches are on unless their variable is "false" or 0. */
static bool is_switched_off(const char *variable)
{
    const char *value = g_getenv(variable);
    return value && !g_str_equal(value, "true") && g_ascii_strtoll(value, NULL, 10) == 0;
}

static bool has_wide_waves(const Amd *amd, const char *options)
{
    return amd->chip.major < AMD_RDNA || strstr(options, "-mwavefrontsize64") ||
           is_switched_off("GPU_ENABLE_WAVE32_MODE");
}

static GPtrArray *options_of(const Amd *amd, const char *user, const char *own)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    add_words(list, strstr(user, "-cl-opt-disable") ? "-O0" : "-O3");
    if (amd->chip.major >= AMD_RDNA && has_wide_waves(amd, user))
        add_words(list, "-mwavefrontsize64");
    if (amd->chip.major >= AMD_RDNA && is_switched_off("GPU_ENABLE_WGP_MODE"))
        add_words(list, "-mcumode");
    return add_words(add_words(list, user), own);
}

static GPtrArray *library_options(const Amd *amd, const char *options)
{
    static const char *const implied[][2] = {
        {"-cl-fp32-correctly-rounded-divide-sqrt", "correctly_rounded_sqrt"},
        {"-cl-denorms-are-zero", "daz_opt"},
        {"-cl-fast-relaxed-math", "finite_only"},
        {"-cl-fast-relaxed-math", "unsafe_math"},
        {"-cl-finite-math-only", "finite_only"},
        {"-cl-unsafe-math-optimizations", "unsafe_math"}};
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    if (has_wide_waves(amd, options))
        add_words(list, "wavefrontsize64");
    if (amd->chip.major < AMD_VEGA)
        add_words(list, "daz_opt");
    /* comgr refuses a flag that is repeated. */
    for (size_t i = 0; i < G_N_ELEMENTS(implied); i++)
        if (strstr(options, implied[i][0]) &&
            !g_ptr_array_find_with_equal_func(list, implied[i][1], g_str_equal, NULL))
            add_words(list, implied[i][1]);
    return list;
}

typedef enum { ASSEMBLY, ASSEMBLY_WITH_LINES, EXECUTABLE } Product;

static GBytes *run_steps(const Amd *amd, const char *source, const char *options, Product product,
                         GError **error)
{
    g_autoptr(GPtrArray) front = options_of(amd, options,
                                            "-cl-kernel-arg-info -D__OPENCL_VERSION__=200 "
                                            "-mllvm -amdgpu-prelink");
    g_autoptr(GPtrArray) back = options_of(amd, options, "-mllvm -amdgpu-internalize-symbols");
    add_words(front, amd_chip_has_images(amd->chip) ? "-D__IMAGE_SUPPORT__=1" : "");
    add_words(front, product == ASSEMBLY_WITH_LINES ? "-gline-tables-only" : "");
    g_autoptr(GPtrArray) libraries = library_options(amd, options);
    if (amd->headers)
        g_ptr_array_add(add_words(front, "-Xclang -finclude-default-header -Xclang "
                                         "-fdeclare-opencl-builtins -isystem"),
                        g_strdup(amd->headers));

    ComgrStep steps[COMGR_ACTIONS] = {{COMGR_ADD_HEADERS, NULL}};
    size_t count = amd->headers ? 0 : 1;
    if (comgr_version(amd->comgr) >= LINKS_EARLY) {
        steps[count++] = (ComgrStep){COMGR_COMPILE_WITH_LIBRARIES, front};
    } else {
        steps[count++] = (ComgrStep){COMGR_COMPILE, front};
        steps[count++] = (ComgrStep){COMGR_ADD_LIBRARIES, libraries};
        steps[count++] = (ComgrStep){COMGR_LINK, NULL};
    }
    steps[count++] = (ComgrStep){product == EXECUTABLE ? COMGR_RELOCATABLE : COMGR_ASSEMBLY, back};
    if (product == EXECUTABLE)
        steps[count++] = (ComgrStep){COMGR_EXECUTABLE, NULL};
    return comgr_run(amd->comgr, source, strstr(options, "-cl-std=CL2"), steps, count, error);
}

static Listing *compile(void *compiler, const char *source, const char *options, bool with_lines,
                        GError **error)
{
    const Amd *amd = compiler;
    g_autoptr(GBytes) assembly =
        run_steps(amd, source, options, with_lines ? ASSEMBLY_WITH_LINES : ASSEMBLY, error);
    Listing *listing = assembly ? read_amdgcn(g_bytes_get_data(assembly, NULL)) : NULL;
    for (guint i = 0; listing && i < listing->kernels->len; i++)
        amd_chip_explain_occupancy(amd->chip,
                                   &((ListedKernel *)listing->kernels->pdata[i])->resources);
    return listing;
}

static GBytes *build(void *compiler, const char *source, const char *options, GError **error)
{
    return run_steps(compiler, source, options, EXECUTABLE, error);
}

static Listing *disassemble(void *compiler, GBytes *binary, GError **error)
{
    g_autofree char *assembly =
        amd_binary_to_assembly(((const Amd *)compiler)->comgr, binary, error);
    return assembly ? read_amdgcn(assembly) : NULL;
}

/* The last is the newest, for versions of as many digits. */
static char *headers_beside(const char *library)
{
    g_autofree char *folder = g_path_get_dirname(library);
    g_autofree char *pattern = g_build_filename(folder, "clang", "*", "include", NULL);
    glob_t found = {};
    char *headers =
        glob(pattern, 0, NULL, &found) == 0 ? g_strdup(found.gl_pathv[found.gl_pathc - 1]) : NULL;
    globfree(&found);
    return headers;
}

/* AMD's own builds have ROCm's release at the end of the file's name, as ".60302". */
static const char *release_of(const Comgr *comgr)
{
    const char *last = strrchr(comgr_path(comgr), '.');
    return last && strspn(last + 1, G_CSET_DIGITS) >= strlen("60302") ? last : "";
}

static void *open_amd(const char *chip, Device *device, GError **error)
{
    Comgr *comgr = comgr_open(chip, error);
    if (!comgr)
        return NULL;
    Amd *amd = g_new(Amd, 1);
    *amd = (Amd){.comgr = comgr, .chip = amd_chip_of(chip ? chip : "")};
    if (!chip)
        return amd;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Listing) trial = compile(amd, TRIAL, "", false, &problem);
    /* In conda-forge's build the precompiled headers are damaged. */
    if (!trial && (amd->headers = headers_beside(comgr_path(comgr))))
        trial = compile(amd, TRIAL, "", false, NULL);
    if (!trial || trial->kernels->len == 0) {
        fail(error, ERROR_MISSING, "%s cannot compile OpenCL C (apt install rocm-device-libs)\n%s",
             comgr_path(comgr), problem ? problem->message : "");
        close_amd(amd);
        return NULL;
    }
    g_autofree char *clang = g_strdup(((const ListedKernel *)trial->kernels->pdata[0])->name);
    text_take(&device->driver,
              g_strdup_printf("comgr %u.%u%s (clang %s)", comgr_version(comgr) / 100,
                              comgr_version(comgr) % 100, release_of(comgr),
                              g_strdelimit(clang, "_", '.') + strlen("clang_")));
    return amd;
}

const Backend amd_backend = {"amd", open_amd, compile, build, disassemble, close_amd};
