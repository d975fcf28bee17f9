#include "base/glob.h"

#include <glib.h>

bool glob_names(const char *glob, const char *name)
{
    g_autofree char *whole = g_ascii_strdown(glob, -1);
    g_autofree char *below = g_strconcat(whole, g_str_has_suffix(whole, "/") ? "*" : "/*", NULL);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_pattern_match_simple(whole, lower) || g_pattern_match_simple(below, lower);
}

bool globs_name(const char *const *globs, const char *name)
{
    for (const char *const *glob = globs; glob && *glob; glob++)
        if (glob_names(*glob, name))
            return true;
    return !globs || !globs[0];
}
