#include "hoist/overlaps.h"

#include "hoist/analysis/alias.h"
#include "os/file.h"

static bool are_named_together(const Probe *probe, const char *a, const char *b)
{
    for (guint i = 0; i < probe->overlaps->len; i++)
        if (g_strv_contains(probe->overlaps->pdata[i], a) &&
            g_strv_contains(probe->overlaps->pdata[i], b))
            return true;
    return false;
}

static bool do_overlap(const Probe *probe, guint first, guint second)
{
    const Launch *launch = probe->launch;
    const Variant *plain = &launch->variants[ROLE_PLAIN];
    const guint a = g_array_index(plain->args, guint, first),
                b = g_array_index(plain->args, guint, second);
    if (are_named_together(probe, launch_arg(launch, a)->name, launch_arg(launch, b)->name))
        return true;
    const Arg *x = variant_arg(launch, plain, first), *y = variant_arg(launch, plain, second);
    const bool are_apart = x->kind == ARG_SUB_BUFFER && y->kind == ARG_SUB_BUFFER &&
                           launch->range.dimensions > 0 &&
                           (x->offset + arg_bytes(x, &launch->range) <= y->offset ||
                            y->offset + arg_bytes(y, &launch->range) <= x->offset);
    return launch_owner(launch, a) == launch_owner(launch, b) && !are_apart;
}

GArray *overlaps_in(const GPtrArray *probes, const char *path)
{
    GArray *overlaps = g_array_new(FALSE, FALSE, sizeof(Overlap));
    g_autofree char *identity = file_identity(path);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const Variant *plain = &probe->launch->variants[ROLE_PLAIN];
        g_autofree char *other = file_identity(probe->source_paths[ROLE_PLAIN]);
        if (g_strcmp0(identity, other) != 0)
            continue;
        const char *kernel = probe->launch->takes_only_kernel ? "" : plain->kernel;
        if (probe->unfinished)
            g_array_append_vals(overlaps, &(Overlap){kernel, UNKNOWN_POSITION, UNKNOWN_POSITION},
                                1);
        const guint count = probe->unfinished ? 0 : plain->args->len;
        for (guint a = 0; a < count; a++)
            for (guint b = a + 1; b < count; b++)
                if (do_overlap(probe, a, b))
                    g_array_append_vals(overlaps, &(Overlap){kernel, a, b}, 1);
    }
    return overlaps;
}
