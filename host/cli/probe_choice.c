#include "cli/probe_choice.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "os/private_files.h"
#include "probe/catalogue.h"

/* Runs, reports and reproducers quote a capture's source and data. */
static GPtrArray *from_files(const char *const *paths, const Options *options, GError **error)
{
    GPtrArray *probes = catalogue_from_files(paths, READ_ONLY(options->option_sets), error);
    for (guint i = 0; probes && i < probes->len; i++)
        if (((const Probe *)probes->pdata[i])->launch->captured)
            private_from_now_on();
    return probes;
}

GPtrArray *probes_asked_for(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) probes = options->operands[0]
                                      ? from_files(READ_ONLY(options->operands), options, error)
                                      : catalogue_builtin(error);
    return probes && catalogue_select(probes, READ_ONLY(options->probes), error)
               ? g_steal_pointer(&probes)
               : NULL;
}

/* A built-in may be named alone, as in `explain cbrt`. */
static bool select_builtin(GPtrArray *catalogue, const char *name)
{
    const char *const places[] = {"builtin/*/", "builtin/"};
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !strpbrk(name, "./*?"); i++) {
        g_autofree char *glob = g_strconcat(places[i], name, NULL);
        if (catalogue_select(catalogue, (const char *const[]){glob, NULL}, NULL))
            return true;
    }
    return false;
}

GPtrArray *probes_of_one_file(const char *name, const Options *options, GError **error)
{
    const char *const names[] = {name, NULL};
    if (text_has_suffix(name, ".cl"))
        return from_files(names, options, error);

    g_autoptr(GPtrArray) probes = catalogue_builtin(error);
    if (!probes)
        return NULL;
    if (!catalogue_select(probes, names, NULL)) {
        /* A file without a suffix is more likely a program, and its name that of a stored probe. */
        if (g_file_test(name, strchr(name, '.') ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_DIR))
            return from_files(names, options, error);
        if (!select_builtin(probes, name) && !catalogue_select(probes, names, error))
            return NULL;
    }
    const Probe *first = probes->pdata[0], *last = probes->pdata[probes->len - 1];
    if (first->file == last->file)
        return g_steal_pointer(&probes);
    fail(error, ERROR_INPUT, "'%s' names %u probes, from %s to %s; name one", name, probes->len,
         first->info->name, last->info->name);
    return NULL;
}

bool probes_check_launchable(const GPtrArray *probes, const Options *options, GError **error)
{
    bool takes_a_shape = options->single && options->parallel;
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        if (!probe_check_finished(probe, error))
            return false;
        takes_a_shape |= probe->launch->range.dimensions == 0;
    }
    return takes_a_shape ||
           fail(error, ERROR_INPUT,
                "--shape does not apply, since a global line fixes the launch of %s",
                probes->len > 1 ? "each of these probes" : "this probe");
}
