#include "run/family.h"

#include "base/embedded.h"

bool probe_is_in_catalogue(const ProbeInfo *probe)
{
    g_autofree char *path = g_strconcat("cl/", probe->file, ".cl", NULL);
    return embedded_text(path) != NULL;
}

bool probe_asks_about_hoisting(const ProbeInfo *probe)
{
    return g_str_has_prefix(probe->file, "licm/") || g_str_has_prefix(probe->file, "ask/") ||
           probe_is_of_a_builtin(probe);
}

bool probe_is_of_a_builtin(const ProbeInfo *probe)
{
    return g_str_has_prefix(probe->file, "builtin/") && probe_is_in_catalogue(probe);
}
