#include "source/libclang.h"

#include <string.h>

#include "base/error.h"
#include "os/library.h"
#include "os/system.h"

enum { OLDEST = 14, NEWEST_SOUGHT = 40 };

Libclang clang;

char *libclang_text(CXString string)
{
    const char *bytes = clang.getCString(string);
    char *text = g_utf8_make_valid(bytes ? bytes : "", -1);
    clang.disposeString(string);
    return text;
}

static bool find_functions(void *library, const char *name, GError **error)
{
    static const struct {
        const char *name;
        void *place;
        bool later;
    } rows[] = {
#define ROW(name) {"clang_" #name, (void *)&clang.name, false},
#define LATER_ROW(name, ...) {"clang_" #name, (void *)&clang.name, true},
        LIBCLANG_FUNCTIONS(ROW) LIBCLANG_LATER_FUNCTIONS(LATER_ROW)};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const void *found = library_symbol(library, rows[i].name);
        if (!found && !rows[i].later)
            return fail(error, ERROR_MISSING, "%s lacks %s", name, rows[i].name);
        memcpy(rows[i].place, (const void *)&found, sizeof found);
    }
    return true;
}

/* They lie in clang/VERSION/include: beside the library, or where Fedora or Debian has that. */
static char *find_headers(const char *library, const char *version)
{
    g_autofree char *folder = g_path_get_dirname(library);
    g_autofree char *major = g_strndup(version, strspn(version, G_CSET_DIGITS));
    g_autofree char *whole = g_strndup(version, strspn(version, G_CSET_DIGITS "."));
    g_autofree char *debian = g_strdup_printf("../llvm-%s/lib", major);
    const char *const places[] = {".", "../lib", debian}, *const versions[] = {major, whole};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(versions); k++) {
            g_autofree char *header = g_build_filename(folder, places[i], "clang", versions[k],
                                                       "include", "opencl-c-base.h", NULL);
            if (g_file_test(header, G_FILE_TEST_IS_REGULAR))
                return g_path_get_dirname(header);
        }
    }
    return NULL;
}

static bool adopt(void *library, const char *name, GError **error)
{
    if (!find_functions(library, name, error))
        return false;
    g_autofree char *banner = libclang_text(clang.getClangVersion());
    const char *words = strstr(banner, "clang version ");
    const char *version = words ? words + strlen("clang version ") : "";
    clang.version = (unsigned)g_ascii_strtoull(version, NULL, 10);
    if (clang.version < OLDEST)
        return fail(error, ERROR_MISSING, "%s is %s", name, banner);
    g_autofree char *path = os_library_of(library_symbol(library, "clang_getClangVersion"));
    clang.headers = find_headers(path, version);
    return clang.headers ||
           fail(error, ERROR_MISSING,
                "%s lacks clang's opencl-c-base.h, which is in libclang-common-%u-dev", name,
                clang.version);
}

/* As Debian, Fedora, LLVM's own builds and ROCm name it, newest first. */
static GPtrArray *usual_names(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int version = NEWEST_SOUGHT; version >= OLDEST; version--) {
        g_ptr_array_add(names, g_strdup_printf("libclang-%d.so.1", version));
        g_ptr_array_add(names, g_strdup_printf("libclang.so.%d.1", version));
        g_ptr_array_add(names, g_strdup_printf("libclang.so.%d", version));
    }
    g_ptr_array_add(names, g_strdup("libclang.so.13")); /* the interface's version, not clang's */
    g_ptr_array_add(names, g_strdup("libclang.so"));
    g_ptr_array_add(names, g_strdup("/opt/rocm/llvm/lib/libclang.so"));
    return names;
}

/* *problem tells of the first one that is there and will not do. */
static bool load_usual(GError **problem)
{
    g_autoptr(GPtrArray) names = usual_names();
    for (guint i = 0; i < names->len; i++) {
        void *library = library_open(names->pdata[i], BIND_LAZILY, NULL);
        if (library && adopt(library, names->pdata[i], *problem ? NULL : problem))
            return true;
    }
    return false;
}

bool libclang_load(GError **error)
{
    g_autoptr(GError) problem = NULL;
    const char *named = g_getenv("CLPROBE_LIBCLANG");
    if (named && *named) {
        void *library = library_open(named, BIND_LAZILY, &problem);
        if (library && adopt(library, named, &problem))
            return true;
    } else if (load_usual(&problem)) {
        return true;
    }
    return fail(error, ERROR_MISSING,
                "reading OpenCL C needs libclang %d or later: %s (apt install libclang-dev, or "
                "name the library in CLPROBE_LIBCLANG)",
                OLDEST, problem ? problem->message : "it was not found");
}
