#include "device/registry.h"

#include <string.h>

#include "base/text.h"

enum { ENTRY_LIMIT = 1 << 20 };

static void registration_free(void *data)
{
    Registration *registration = data;
    g_free(registration->origin);
    g_free(registration->library);
    g_free(registration->problem);
    g_free(registration);
}

static void add(GPtrArray *found, const char *origin, const char *library, const char *problem)
{
    for (guint i = 0; i < found->len; i++)
        if (library && g_strcmp0(((Registration *)found->pdata[i])->library, library) == 0)
            return;
    Registration *registration = g_new(Registration, 1);
    *registration =
        (Registration){g_utf8_make_valid(origin, -1),
                       library ? g_utf8_make_valid(library, -1) : NULL, g_strdup(problem)};
    g_ptr_array_add(found, registration);
}

static void add_entry(GPtrArray *found, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read(path, ENTRY_LIMIT, &error);
    g_auto(GStrv) lines = text_words(text ? g_strstrip(text) : "", "\n");
    if (lines[0])
        add(found, path, g_strstrip(lines[0]), NULL);
    else
        add(found, path, NULL, error ? error->message : "the entry names no library");
}

static void add_folder(GPtrArray *found, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".icd"))
            add_entry(found, path);
    }
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

static const char *default_folder(void)
{
    return variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
}

const char *registry_location(void)
{
    return variable_or("OCL_ICD_VENDORS", default_folder());
}

GPtrArray *registry_read(void)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(registration_free);
    g_auto(GStrv) libraries = text_words(variable_or("OCL_ICD_FILENAMES", ""), ":");
    for (char **library = libraries; *library; library++)
        add(found, "OCL_ICD_FILENAMES", *library, NULL);

    /* ocl-icd also takes one entry, by its path or its name, or one library in this variable. */
    const char *location = registry_location();
    g_autofree char *by_name = g_build_filename(default_folder(), location, NULL);
    if (g_file_test(location, G_FILE_TEST_IS_DIR))
        add_folder(found, location);
    else if (g_str_has_suffix(location, ".icd"))
        add_entry(found, !strchr(location, '/') && g_file_test(by_name, G_FILE_TEST_EXISTS)
                             ? by_name
                             : location);
    else if (strstr(location, ".so") || g_file_test(location, G_FILE_TEST_IS_REGULAR))
        add(found, "OCL_ICD_VENDORS", location, NULL);
    return found;
}

bool registry_has(const char *word)
{
    g_autoptr(GPtrArray) registry = registry_read();
    for (guint i = 0; i < registry->len; i++) {
        const char *library = ((const Registration *)registry->pdata[i])->library;
        if (library && strstr(library, word))
            return true;
    }
    return false;
}
