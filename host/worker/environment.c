#include "worker/environment.h"

#include <errno.h>

#include "base/error.h"

const char *const environment_caches_off[] = {"CUDA_CACHE_DISABLE=1",
                                              "POCL_KERNEL_CACHE=0",
                                              "NEO_CACHE_PERSISTENT=0",
                                              "AMD_COMGR_CACHE=0",
                                              "MESA_SHADER_CACHE_DISABLE=true",
                                              "OCL_CODE_CACHE_ENABLE=0",
                                              NULL};

GStrv environment_for_worker(const char *folder, const char *library, GError **error)
{
    /* A folder with one entry is the only way to name a driver that every loader follows, and
     * older Khronos loaders need the final slash. */
    g_autofree char *vendors = g_strconcat(folder, "/vendors/", NULL);
    g_autofree char *entry = g_strconcat(vendors, "only.icd", NULL);
    g_autofree char *line = library ? g_strconcat(library, "\n", NULL) : NULL;
    if (g_mkdir_with_parents(vendors, 0700) != 0) {
        fail(error, ERROR_DRIVER, "cannot make %s: %s", vendors, g_strerror(errno));
        return NULL;
    }
    if (line && !g_file_set_contents_full(entry, line, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return NULL;

    GStrv environment = g_get_environ();
    for (const char *const *setting = environment_caches_off; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    environment = g_environ_setenv(environment, "POCL_CACHE_DIR", folder, TRUE);
    /* Older versions of Intel's GPU driver cache in this folder whenever it exists. */
    g_autofree char *absent = g_strconcat(folder, "/no-cache", NULL);
    environment = g_environ_setenv(environment, "cl_cache_dir", absent, TRUE);
    environment = g_environ_setenv(environment, "TMPDIR", folder, TRUE);
    if (library) {
        environment = g_environ_setenv(environment, "OCL_ICD_VENDORS", vendors, TRUE);
        environment = g_environ_unsetenv(environment, "OCL_ICD_FILENAMES");
    }
    return environment;
}
