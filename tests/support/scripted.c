#include "support/scripted.h"

#include <check.h>

#include "support/cli.h"

static char *driver_file(const char *name, const char *suffix)
{
    g_autofree char *relative = g_strconcat("drivers/", name, suffix, NULL);
    return g_canonicalize_filename(relative, NULL);
}

void register_driver(const char *name, const char *library)
{
    g_autofree char *entry = driver_file(name, ".icd");
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_autofree char *folder = g_path_get_dirname(entry);
    write_file(entry, line);
    g_setenv("OCL_ICD_VENDORS", folder, TRUE);
    g_unsetenv("OCL_ICD_FILENAMES");
}

void script_driver(const char *name, const char *script)
{
    g_autofree char *library = driver_file(name, ".so");
    g_autofree char *script_path = driver_file(name, ".so.script");
    write_file(script_path, script);
    register_driver(name, library);

    /* A link would not do: the dynamic linker loads one file only once. */
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(SCRIPTED_DRIVER, &bytes, &size, NULL));
    ck_assert(g_file_set_contents_full(library, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                       0755, NULL));
}

char *driver_journal(const char *name)
{
    g_autofree char *path = driver_file(name, ".so.journal");
    return g_file_test(path, G_FILE_TEST_EXISTS) ? read_file(path) : g_strdup("");
}

void write_probe(const char *path)
{
    write_file(
        path,
        "#define KERNEL(name, x) \\\n"
        "kernel void name(global const float *in, global float *out, uint trips, uint zero) \\\n"
        "{ \\\n"
        "    const float a = in[get_global_id(0) & 4095]; \\\n"
        "    float acc = 0; \\\n"
        "    for (uint i = 0; i < trips; i++) \\\n"
        "        acc = acc * 0.5f + 1 / (1 + 2 / (1 + 3 / (1 + 4 / (1 + 5 / (1 + (x)))))); \\\n"
        "    out[get_global_id(0)] = acc; \\\n"
        "}\n"
        "KERNEL(plain, a)\n"
        "KERNEL(hand, a)\n"
        "KERNEL(control, as_float(as_uint(a) ^ (as_uint(acc) & zero)))\n");
}

void set_scene(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    enter_sandbox();
    script_driver("acme", script);
    write_probe("a.cl");
    write_probe("bad.cl");
    write_probe("c.cl");
}

static void use_real_driver(const char *vendors)
{
    allow_driver_leaks();
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    g_unsetenv("OCL_ICD_FILENAMES");
}

void use_pocl(void)
{
    enter_sandbox();
    use_real_driver("/etc/OpenCL/vendors/pocl.icd");
}

bool use_extra_driver(const char *name)
{
    g_autofree char *prefix = extra_driver(name);
    g_autofree char *vendors = prefix ? g_build_filename(prefix, "etc/OpenCL/vendors", NULL) : NULL;
    if (vendors)
        use_real_driver(vendors);
    return vendors != NULL;
}
