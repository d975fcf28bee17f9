#include "capture/caches.h"

/* Libraries' own switches. NULL unsets. */
static const char *const switches[][2] = {
    {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
    {"PYOPENCL_NO_CACHE", "1"},
    {"CLFFT_CACHE_PATH", NULL},
    {"VIENNACL_CACHE_PATH", NULL},
};

GStrv caches_bypass(GStrv environment)
{
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const char *name = switches[i][0], *value = switches[i][1];
        environment = value ? g_environ_setenv(environment, name, value, TRUE)
                            : g_environ_unsetenv(environment, name);
    }
    return environment;
}
