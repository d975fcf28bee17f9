#include "measure/reorder.h"

#include "base/embedded.h"
#include "base/text.h"
#include "launch/json.h"
#include "measure/calls.h"

/* None is 0, for which some drivers compile a kernel of its own. */
typedef enum {
    FORWARDS = 1,
    BACKWARDS = 2,
    ODD_ONES_FIRST = 3,
    STRIDED = 4,
    ORDERS = STRIDED + 8
} Order;

enum { USUAL_GROUP = 64, STRIDED_BYTES = 16 << 20 };

/* Those of the first kind leave the same in any order. Only what they return tells it. A bare
 * prefix is one that a macro completes, to either kind. */
#define COMMUTING "\\batom(ic)?_(add|sub|inc|dec|min|max|and|or|xor)\\b"
#define ORDERING "\\batom(ic)?_((cmp)?xchg|(fetch|exchange|compare|flag|load|store)\\w*)?\\b"

/* Fills in the size of a group where the driver chose it. Returns how many groups there are, or 0
 * when the last ones are smaller. */
static size_t settle_groups(Range *range)
{
    if (!range->local[0]) {
        range->local[0] = CLAMP(range->global[0] / 2, 1, USUAL_GROUP);
        while (range->global[0] % range->local[0] != 0)
            range->local[0]--;
        for (unsigned i = 1; i < range->dimensions; i++)
            range->local[i] = 1;
    }
    for (unsigned i = 0; i < range->dimensions; i++)
        if (range->global[i] % range->local[i] != 0)
            return 0;
    return range_items(range) / range_group(range);
}

static Build *build_reordered(const Snapshot *original, bool atomics)
{
    const Range *range = &original->binding->range;
    g_autoptr(Launch) launch = launch_copy(original->binding->launch);
    const Variant first = launch->variants[0];
    launch->variants[0] = launch->variants[original->variant];
    launch->variants[original->variant] = first;
    launch_keep_variants(launch, 1);

    GString *defines = g_string_new(launch->defines);
    for (unsigned i = 0; i < G_N_ELEMENTS(range->global); i++)
        g_string_append_printf(defines,
                               "#define CLPROBE_GLOBAL%u %zu\n#define CLPROBE_OFFSET%u %zu\n", i,
                               i < range->dimensions ? range->global[i] : 1, i, range->offset[i]);
    g_string_append_printf(defines,
                           "#define CLPROBE_FORWARDS %d\n#define CLPROBE_BACKWARDS %d\n"
                           "#define CLPROBE_STRIDED %d\n#define CLPROBE_ORDERS %d\n"
                           "#define CLPROBE_ATOMICS %d\n%s",
                           FORWARDS, BACKWARDS, STRIDED, ORDERS, atomics,
                           embedded_text("host/measure/reorder.cl.in"));
    text_take(&launch->defines, g_string_free(defines, FALSE));
    return build_launch(original->binding->build->runtime, launch, NULL, NULL, NULL);
}

/* Launches the groups from `first` to below `end` of that order. */
static bool take(Reordering *reordering, GPtrArray *snapshots, Order order, size_t first,
                 size_t end)
{
    Range *range = &reordering->binding.range;
    memcpy(range->global, range->local, sizeof range->global);
    memset(range->offset, 0, sizeof range->offset);
    range->global[0] *= end - first;
    range->offset[0] = first * ORDERS + order;
    g_autoptr(GError) problem = NULL;
    Snapshot *snapshot = snapshot_take(&reordering->binding, 0, 0, &problem);
    if (snapshot)
        g_ptr_array_add(snapshots, snapshot);
    return snapshot;
}

static bool take_halves(Reordering *reordering, Order order, size_t groups)
{
    GPtrArray *halves = reordering->halves;
    if (!take(reordering, halves, order, 0, groups / 2) ||
        !take(reordering, halves, order, groups / 2, groups))
        return false;
    reordering->binding.behaviour = (Behaviour){}; /* so that nothing is restored first */
    return take(reordering, halves, order, 0, groups / 2);
}

static bool take_all(Reordering *reordering, size_t groups, bool atomics)
{
    static const Order wholes[] = {FORWARDS, FORWARDS, BACKWARDS, ODD_ONES_FIRST};
    static const Order halved[] = {FORWARDS, ODD_ONES_FIRST};
    for (size_t i = 0; i < G_N_ELEMENTS(wholes); i++)
        if (!take(reordering, reordering->whole, wholes[i], 0, groups))
            return false;
    /* These give a group other neighbours. Each keeps a copy of what the launch writes. */
    size_t bytes = 0;
    for (guint i = 0; i < reordering->binding.count; i++)
        bytes += reordering->binding.args[i].size;
    for (Order order = STRIDED; bytes <= STRIDED_BYTES && order < ORDERS; order++)
        if (!take(reordering, reordering->whole, order, 0, groups))
            return false;
    for (size_t i = 0; !atomics && groups > 1 && i < G_N_ELEMENTS(halved); i++)
        if (!take_halves(reordering, halved[i], groups))
            return false;
    return true;
}

bool variant_tells_order(const Variant *variant)
{
    return variant_calls(variant, ORDERING) || variant_calls(variant, CALL_FOR_VALUE COMMUTING);
}

Reordering *reordering_take(const Snapshot *original)
{
    const Variant *variant = &original->binding->launch->variants[original->variant];
    const bool atomics = variant_calls(variant, COMMUTING "|" ORDERING);
    const bool may_vary = !variant_calls(variant, "barrier\\b") || variant_tells_order(variant);
    g_autoptr(Reordering) reordering = g_new(Reordering, 1);
    *reordering =
        (Reordering){build_reordered(original, atomics), *original->binding,
                     g_ptr_array_new_with_free_func((GDestroyNotify)snapshot_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)snapshot_free), may_vary};
    const size_t groups = settle_groups(&reordering->binding.range);
    if (!reordering->build || groups == 0)
        return NULL;
    reordering->binding.build = reordering->build;
    reordering->binding.launch = reordering->build->launch;
    const bool taken = binding_bind(&reordering->binding, reordering->build->kernels[0], NULL) &&
                       take_all(reordering, groups, atomics);
    return binding_restore(original->binding, RESTORE_INPUTS, NULL) && taken
               ? g_steal_pointer(&reordering)
               : NULL;
}

void reordering_free(Reordering *reordering)
{
    g_ptr_array_unref(reordering->whole);
    g_ptr_array_unref(reordering->halves);
    g_clear_pointer(&reordering->build, build_free);
    g_free(reordering);
}
