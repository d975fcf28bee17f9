#include "device/advice.h"

#include "device/registry.h"
#include "os/file.h"

/* A driver reaches its GPU through such a file. */
static void advise_on_access(GString *advice, const char *path, const char *driver, bool registered)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && registered)
        g_string_append_printf(advice,
                               "%s driver needs %s, which is absent; give a container --device "
                               "/dev/kfd --device /dev/dri.\n",
                               driver, path);
    else if (g_file_test(path, G_FILE_TEST_EXISTS) && !file_may_be_used(path))
        g_string_append_printf(
            advice,
            "You may not open %s; join its group, usually render or video, and log in again.\n",
            path);
}

char *advice_on_missing_devices(const char *dev)
{
    GString *advice = g_string_new(NULL);
    g_autofree char *nvidia = g_build_filename(dev, "nvidiactl", NULL);
    g_autofree char *kfd = g_build_filename(dev, "kfd", NULL);
    g_autofree char *render = g_build_filename(dev, "dri", "renderD128", NULL);
    if (g_file_test(nvidia, G_FILE_TEST_EXISTS) && !registry_has("nvidia"))
        g_string_append(
            advice,
            "There is an NVIDIA GPU, but its driver is not registered, as is usual in a container; "
            "write the line libnvidia-opencl.so.1 to /etc/OpenCL/vendors/nvidia.icd.\n");
    advise_on_access(advice, kfd, "AMD's", registry_has("amdocl"));
    advise_on_access(advice, render, "The GPU", registry_has("amdocl") || registry_has("igdrcl"));
    if (registry_has("Rusticl") && !g_getenv("RUSTICL_ENABLE"))
        g_string_append(advice, "Mesa's rusticl offers only the devices that RUSTICL_ENABLE names, "
                                "such as RUSTICL_ENABLE=radeonsi,iris.\n");
    if (advice->len == 0)
        g_string_append(
            advice, "In a container, NVIDIA's driver needs a file nvidia.icd, and AMD's and "
                    "Intel's need access to /dev/kfd and /dev/dri. Mesa's needs RUSTICL_ENABLE.\n");
    return g_string_free(advice, FALSE);
}
