#include "worker/environment.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

const char *const environment_caches_off[] = {"CUDA_CACHE_DISABLE=1",
                                              "POCL_KERNEL_CACHE=0",
                                              "NEO_CACHE_PERSISTENT=0",
                                              "AMD_COMGR_CACHE=0",
                                              "MESA_SHADER_CACHE_DISABLE=true",
                                              "OCL_CODE_CACHE_ENABLE=0",
                                              NULL};

static const char START_LINK[] = "start-cache";

/* NVIDIA's driver compiles kernels of its own for each context, which takes seconds. So its cache
 * stays on, behind a link that is cut before the first probe is built. */
static GStrv with_start_cache(GStrv environment, const char *folder)
{
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "clprobe", "nvidia", NULL);
    g_autofree char *link = g_build_filename(folder, START_LINK, NULL);
    if (g_strcmp0(g_getenv("CUDA_CACHE_DISABLE"), "1") == 0 ||
        g_mkdir_with_parents(cache, 0700) != 0 || symlink(cache, link) != 0)
        return environment;
    environment = g_environ_unsetenv(environment, "CUDA_CACHE_DISABLE");
    return g_environ_setenv(environment, "CUDA_CACHE_PATH", link, TRUE);
}

bool environment_cut_start_cache(GError **error)
{
    /* A file takes the link's place, or the driver would make a new cache there. */
    g_autofree char *link = g_build_filename(g_get_tmp_dir(), START_LINK, NULL);
    return unlink(link) != 0 ||
           g_file_set_contents_full(link, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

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
    /* A worker has one queue. The usual eight channels make a context slow to open and to close. */
    environment = g_environ_setenv(environment, "CUDA_DEVICE_MAX_CONNECTIONS", "1", FALSE);
    if (library && strstr(library, "libnvidia-opencl"))
        environment = with_start_cache(environment, folder);
    if (library) {
        environment = g_environ_setenv(environment, "OCL_ICD_VENDORS", vendors, TRUE);
        environment = g_environ_unsetenv(environment, "OCL_ICD_FILENAMES");
    }
    return environment;
}
