#include "cli/probe_choice.h"

#include <string.h>

#include "base/error.h"
#include "cli/commands.h"
#include "probe/catalogue.h"

GPtrArray *probes_asked_for(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) probes = options->operands[0]
                                      ? catalogue_from_files(READ_ONLY(options->operands), error)
                                      : catalogue_builtin(error);
    return probes && catalogue_select(probes, READ_ONLY(options->probes), error)
               ? g_steal_pointer(&probes)
               : NULL;
}

GPtrArray *probes_of_one_file(const char *name, GError **error)
{
    const char *const names[] = {name, NULL};
    const char *suffix = strrchr(name, '.');
    if (suffix && g_ascii_strcasecmp(suffix, ".cl") == 0)
        return catalogue_from_files(names, error);
    g_autoptr(GPtrArray) probes = catalogue_builtin(error);
    if (!probes || !catalogue_select(probes, names, error))
        return NULL;
    const Probe *first = probes->pdata[0], *last = probes->pdata[probes->len - 1];
    if (first->file == last->file)
        return g_steal_pointer(&probes);
    fail(error, ERROR_INPUT, "'%s' names %u probes, from %s to %s; name one", name, probes->len,
         first->name, last->name);
    return NULL;
}
