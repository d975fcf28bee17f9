#include "report/device_text.h"

#include <string.h>

#include "base/text.h"
#include "report/text.h"
#include "run/identity.h"

static void append_share(GString *out, const GPtrArray *rows, const char *verb, const char *noun)
{
    const Tally tally = tally_rows(rows, BASIS_MANY);
    if (tally.judged == 0)
        return;
    append_item(out, "; ", "%s %s %u of %u %s%s", out->len ? "it" : "the compiler", verb,
                tally.made, tally.judged, noun, plural(tally.judged));
    if (tally.counts[RATING_PARTIAL])
        g_string_append_printf(out, ", and %u more in part", tally.counts[RATING_PARTIAL]);
}

static char *summary_of_many(const GPtrArray *rows)
{
    g_autoptr(GPtrArray) builtins = select_rows(rows, row_is_builtin, true);
    g_autoptr(GPtrArray) cases = select_rows(rows, row_is_hoisting_case, true);
    g_autoptr(GPtrArray) others = select_rows(rows, row_is_hoisting, false);
    GString *out = g_string_new(NULL);
    append_share(out, cases, "hoists invariant work in", "case");
    append_share(out, builtins, "hoists", "built-in");
    append_share(out, others, "makes",
                 others->len < rows->len ? "other optimisation" : "optimisation");

    const Tally all = tally_rows(rows, BASIS_MANY);
    const guint *counts = all.counts;
    const guint pairs = counts[RATING_FASTER] + counts[RATING_SAME] + counts[RATING_SLOWER];
    if (pairs > 0 && others->len == rows->len)
        append_item(out, "; ", "hand beats plain in %u of %u probe%s without a control",
                    counts[RATING_FASTER], pairs, plural(pairs));
    const bool says_nothing = out->len == 0;
    for (Rating rating = 0; rating < RATING_NONE; rating++)
        if (counts[rating] > 0 && (says_nothing || rating >= RATING_UNCLEAR))
            append_item(out, "; ", "%u probe%s %s%s", counts[rating], plural(counts[rating]),
                        rating == RATING_FAILED ? ""
                        : counts[rating] == 1   ? "is "
                                                : "are ",
                        rating_names[rating]);
    out->str[0] = g_ascii_toupper(out->str[0]);
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

GPtrArray *device_summaries(const DeviceResults *device)
{
    g_autoptr(GPtrArray) sets = group_rows(device->rows, row_options);
    GPtrArray *summaries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sets->len; i++) {
        const GPtrArray *rows = sets->pdata[i];
        const Row *first = first_row(rows);
        g_autofree char *finding =
            rows->len == 1 ? result_sentence(row_result(first, BASIS_MANY)) : summary_of_many(rows);
        GString *text = g_string_new(NULL);
        if (*first->options)
            g_string_append_printf(text, "With %s: ", first->options);
        g_string_append(text, finding);
        g_string_append(text, caveat_text(rows_are_untimed(rows), rows_are_of_one_work_item(rows)));
        g_ptr_array_add(summaries, g_string_free(text, FALSE));
    }
    return summaries;
}

GPtrArray *device_warnings(const DeviceResults *device)
{
    const Run *run = device->newest;
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    if (!run->complete)
        g_ptr_array_add(warnings, g_strdup("The newest run is incomplete."));
    if (run->gate == GATE_FAILED)
        g_ptr_array_add(warnings, g_strdup("The newest run failed the gate."));
    for (guint i = 0; i < run->faults->len; i++)
        g_ptr_array_add(warnings, g_strdup(run->faults->pdata[i]));
    return warnings;
}

/* Each level says more than the one before. */
enum { BY_VERSION, BY_DEVICE, BY_EVERYTHING, BY_NUMBER };

/* "3.1+debian" and "2023.16.7.0.21_160000" are known as 3.1 and 2023.16. */
static char *short_version(const char *driver)
{
    size_t length = 0;
    for (int dots = 0; driver[length] && !strchr("+_~(", driver[length]); length++)
        if (driver[length] == '.' && ++dots == 2)
            break;
    return g_strstrip(length ? g_strndup(driver, length) : g_strdup(driver));
}

/* A CPU device's name is long and says little, and a driver rarely has two. */
static char *label_at(const DeviceResults *device, int level, guint number)
{
    const Device *info = &device->newest->device;
    g_autofree char *name = device_title(info);
    g_autofree char *version =
        level < BY_EVERYTHING ? short_version(info->driver) : g_strdup(info->driver);
    const char *shown = info->type == DEVICE_CPU && level == BY_VERSION ? "CPU" : name;
    const size_t length = strlen(info->vendor);
    if (g_ascii_strncasecmp(shown, info->vendor, length) == 0 && shown[length] == ' ')
        shown += length + 1;

    GString *label = g_string_new(NULL);
    g_string_printf(label, "%s %s %s", info->vendor, shown, version);
    if (*device->environment)
        g_string_append_printf(label, " with %s", device->environment);
    if (level == BY_NUMBER)
        g_string_append_printf(label, " (%u)", number);
    return g_string_free(label, FALSE);
}

GStrv device_labels(const GPtrArray *devices)
{
    GStrv labels = g_new0(char *, devices->len + 1);
    for (int level = BY_VERSION; level <= BY_NUMBER; level++) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GHashTable) repeated =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < devices->len && labels[i]; i++)
            if (!g_hash_table_add(seen, g_strdup(labels[i])))
                g_hash_table_add(repeated, g_strdup(labels[i]));
        for (guint i = 0; i < devices->len; i++)
            if (!labels[i] || g_hash_table_contains(repeated, labels[i]))
                text_take(&labels[i], label_at(devices->pdata[i], level, i + 1));
    }
    return labels;
}

char *device_heading(const DeviceResults *device)
{
    g_autofree char *name = device_title(&device->newest->device);
    return g_strdup_printf("%s (%s %s)%s%s", name, device->newest->device.vendor,
                           device->newest->device.driver, *device->environment ? " with " : "",
                           device->environment);
}
