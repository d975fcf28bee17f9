#include "capture/caches.h"

#include <glib/gstdio.h>

#include "os/private_files.h"
#include "os/system.h"

#define MIRROR_PREFIX ".clprobe-mirror-"

/* Libraries' own switches. NULL unsets. */
static const char *const switches[][2] = {
    {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
    {"PYOPENCL_NO_CACHE", "1"},
    {"CLFFT_CACHE_PATH", NULL},
    {"VIENNACL_CACHE_PATH", NULL},
};

/* Programs without a switch use folders such as ~/.cache/hashcat/kernels. */
static bool is_for_kernels(const char *path, const char *name)
{
    return g_regex_match_simple("kernels", name, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool holds_kernels(const char *folder, int depth)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (depth > 0 ? holds_kernels(path, depth - 1) : is_for_kernels(path, name))
            return true;
    }
    return false;
}

/* Fills `copy` with links to all that `folder` holds, but for the kernels `depth` folders down. */
static bool fill_mirror(const char *folder, const char *copy, int depth)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    bool whole = entries && g_mkdir_with_parents(copy, 0700) == 0;
    for (const char *name; whole && (name = g_dir_read_name(entries));) {
        g_autofree char *target = g_build_filename(folder, name, NULL);
        g_autofree char *path = g_build_filename(copy, name, NULL);
        if (g_str_has_prefix(name, MIRROR_PREFIX))
            continue;
        if (depth > 0 && holds_kernels(target, depth - 1))
            whole = fill_mirror(target, path, depth - 1);
        else if (depth > 0 || !is_for_kernels(target, name))
            whole = private_link(path, target);
    }
    return whole;
}

char *caches_mirror_new(void)
{
    g_autofree char *caches = g_canonicalize_filename(g_get_user_cache_dir(), NULL);
    g_autofree char *mirror = g_build_filename(caches, MIRROR_PREFIX "XXXXXX", NULL);
    if (!holds_kernels(caches, 1) || !g_mkdtemp(mirror))
        return NULL;
    if (fill_mirror(caches, mirror, 1))
        return g_steal_pointer(&mirror);
    os_remove_tree(mirror);
    return NULL;
}

/* A file that stands where a link stood has replaced the link's file. */
static void move_back(const char *copy, const char *folder, int depth)
{
    g_autoptr(GDir) entries = g_dir_open(copy, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *from = g_build_filename(copy, name, NULL);
        g_autofree char *to = g_build_filename(folder, name, NULL);
        g_autofree char *target = g_file_read_link(from, NULL);
        if (g_strcmp0(target, to) == 0)
            continue;
        if (!g_file_test(to, G_FILE_TEST_IS_DIR))
            g_rename(from, to);
        else if (depth > 0 && !target)
            move_back(from, to, depth - 1);
    }
}

void caches_mirror_free(char *mirror)
{
    g_autofree char *caches = g_path_get_dirname(mirror);
    move_back(mirror, caches, 1);
    os_remove_tree(mirror);
    g_free(mirror);
}

GStrv caches_bypass(GStrv environment, const char *mirror)
{
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const char *name = switches[i][0], *value = switches[i][1];
        environment = value ? g_environ_setenv(environment, name, value, TRUE)
                            : g_environ_unsetenv(environment, name);
    }
    return mirror ? g_environ_setenv(environment, "XDG_CACHE_HOME", mirror, TRUE) : environment;
}
