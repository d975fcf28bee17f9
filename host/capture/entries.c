#include "capture/entries.h"

#include "base/text.h"
#include "opencl/status.h"

enum { NAME_LIMIT = 100 };

static const char *const gap_reasons[GAP_COUNT] = {
    [GAP_BINARY] = "the application gave a binary and no source; if that comes from a cache of its "
                   "own, --refuse-binaries makes it compile again",
    [GAP_IL] = "the application gave SPIR-V and no source",
    [GAP_BUILT_IN] = "it is built into the device",
    [GAP_COMMAND_BUFFER] = "it is launched from a command buffer",
    [GAP_GLOBAL_VARIABLES] = "its program has global variables, whose values cannot be read",
    [GAP_DEVICE_QUEUE] = "its program enqueues kernels on the device",
    [GAP_PIPE] = "it takes a pipe",
    [GAP_SVM_POINTERS] = "its shared virtual memory (SVM) has pointers inside",
    [GAP_SVM_INTERIOR] = "an argument points past the start of its shared virtual memory (SVM)",
    [GAP_AMBIGUOUS_HEADER] =
        "the working folder and an -I folder hold different headers of one name, "
        "and drivers differ in which they take",
    [GAP_UNIT_OPTIONS] = "its units were compiled or linked with different options",
    [GAP_DEVICE_OPTIONS] = "its program was built with other options for another device",
    [GAP_FOREIGN_ARG] = "an argument is a host's pointer, or was set through an extension",
    [GAP_IMAGE_ALIAS] = "an image shares its memory with another argument",
    [GAP_TOO_MANY_ARGS] = "it takes too many arguments",
    [GAP_SIZE_LIMIT] = "its data would take the capture past --max-size",
    [GAP_LEDGER_FULL] =
        "the capture has no room for more launches or sources; choose with --kernel",
};

static char *describe_gap(Gap gap, int cause)
{
    g_autoptr(GError) problem = NULL;
    if (gap == GAP_DRIVER && !cl_succeeded(MIN(cause, -1), "reading its memory", &problem))
        return g_strdup(problem->message);
    if (gap == GAP_SYSTEM)
        return g_strdup_printf("its data could not be stored: %s", g_strerror(cause));
    return g_strdup(gap_reasons[MIN(gap, GAP_LEDGER_FULL)]);
}

static char *why_missing(const LaunchRecord *launch)
{
    /* A launch that failed takes the reading of its outputs with it, but can be run again. */
    if (launch->gap && !(launch->gap == GAP_DRIVER && launch->stored[BEFORE]))
        return describe_gap(launch->gap, launch->cause);
    return launch->stored[BEFORE] ? NULL : g_strdup("the application ended before it could start");
}

char *entries_sizes(const RangeRecord *range, const uint64_t sizes[3], const char *between)
{
    GString *text = g_string_new(NULL);
    for (guint64 i = 0; i < MIN(range->dimensions, 3); i++)
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT, i ? between : "", sizes[i]);
    return g_string_free(text, FALSE);
}

char *entries_file_name(const char *kernel, const char *ending, GHashTable *taken)
{
    g_autofree char *word =
        g_strcanon(g_strndup(kernel, NAME_LIMIT), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    char *name = g_strconcat(word, ending, NULL);
    for (int copy = 2; !g_hash_table_add(taken, g_ascii_strdown(name, -1)); copy++)
        text_take(&name, g_strdup_printf("%s%s-%d", word, ending, copy));
    return name;
}

/* Names do not depend on times, so a second capture of the application gives the same ones. */
static char *name_of(const Ledger *ledger, const CaptureEntry *entry, GHashTable *taken)
{
    g_autoptr(GString) ending = g_string_new(NULL);
    if (entry->shape) {
        const RangeRecord *range = entry->launch ? &entry->launch->range : &entry->shape->range;
        g_autofree char *sizes = entries_sizes(range, range->global, "x");
        g_string_append_printf(ending, "-%s", sizes);
    }
    if (entry->launch && entry->launch->number)
        g_string_append_printf(ending, "-launch-%" G_GUINT64_FORMAT, entry->launch->number);
    return entries_file_name(ledger_text(ledger, entry->kernel->name), ending->str, taken);
}

static void entry_free(void *data)
{
    CaptureEntry *entry = data;
    g_free(entry->name);
    g_free(entry->missing);
    g_free(entry);
}

static void add(GPtrArray *entries, CaptureEntry entry)
{
    g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
}

static double time_of(const ShapeRecord *shape)
{
    return shape->timed
               ? (double)shape->nanoseconds / (double)shape->timed * (double)shape->launches
               : 0;
}

const KernelRecord *entries_kernel_of(const Ledger *ledger, const LaunchRecord *launch)
{
    return &ledger->kernels[ledger->shapes[launch->shape % LEDGER_SHAPES].kernel % LEDGER_KERNELS];
}

/* A shape has several launches, other than by their numbers, only where the first changed nothing.
 * Then the entry that it has takes a later one that did. */
static void replace_idle(GPtrArray *entries, const ShapeRecord *shape, const LaunchRecord *launch)
{
    g_autofree char *missing = why_missing(launch);
    for (guint i = 0; !missing && !launch->idle && i < entries->len; i++) {
        CaptureEntry *entry = entries->pdata[i];
        if (entry->shape == shape)
            entry->launch = launch;
    }
}

GPtrArray *entries_read(const Ledger *ledger, guint64 *launches)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    g_autofree guint *kept = g_new0(guint, LEDGER_SHAPES);
    for (guint i = 0; i < MIN(ledger->launch_count, LEDGER_LAUNCHES); i++) {
        const LaunchRecord *launch = &ledger->launches[i];
        if (!launch->valid)
            continue;
        const ShapeRecord *shape = &ledger->shapes[launch->shape % LEDGER_SHAPES];
        if (kept[shape - ledger->shapes] && !launch->number) {
            replace_idle(entries, shape, launch);
            continue;
        }
        kept[shape - ledger->shapes]++;
        add(entries, (CaptureEntry){entries_kernel_of(ledger, launch), shape, launch,
                                    .missing = why_missing(launch)});
    }
    double total = 0;
    *launches = ledger->unrecorded;
    for (guint i = 0; i < MIN(ledger->shape_count, LEDGER_SHAPES); i++) {
        const ShapeRecord *shape = &ledger->shapes[ledger->shapes_in_use[i] % LEDGER_SHAPES];
        total += time_of(shape);
        *launches += shape->launches;
        if (shape->kept && shape->launches && !kept[shape - ledger->shapes])
            add(entries, (CaptureEntry){&ledger->kernels[shape->kernel % LEDGER_KERNELS], shape,
                                        .missing = ledger->launch_count > LEDGER_LAUNCHES
                                                       ? describe_gap(GAP_LEDGER_FULL, 0)
                                                       : why_missing(&(LaunchRecord){})});
    }
    for (guint i = 0; ledger->has_command_buffers && i < LEDGER_KERNELS; i++)
        if (ledger->kernels[i].in_command_buffer)
            add(entries, (CaptureEntry){&ledger->kernels[i],
                                        .missing = describe_gap(GAP_COMMAND_BUFFER, 0)});

    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++) {
        CaptureEntry *entry = entries->pdata[i];
        entry->name = name_of(ledger, entry, taken);
        if (!entry->shape)
            continue;
        /* Launches of one shape that were chosen by number divide its figures among them. */
        const guint sharers = MAX(kept[entry->shape - ledger->shapes], 1);
        entry->launches = MAX(entry->shape->launches / sharers, 1);
        entry->share = total > 0 ? time_of(entry->shape) / total / sharers : 0;
    }

    return entries;
}
