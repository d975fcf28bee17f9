#include "report/text.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "run/identity.h"

static G_GNUC_PRINTF(1, 2) Figure figure(const char *format, ...)
{
    Figure made;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

Figure ratio_text(double ratio)
{
    if (ratio < 0.1)
        return figure("%.2gx", ratio);
    return figure("%.*fx", ratio >= 9.95 ? 0 : ratio >= 1.5 ? 1 : 2, ratio);
}

Figure amount_text(double value, const char *unit)
{
    return value >= 100 ? figure("%.0f %s", value, unit) : figure("%.3g %s", value, unit);
}

Figure time_text(double nanoseconds)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        nanoseconds /= 1000;
    return amount_text(nanoseconds, units[unit]);
}

Figure cost_text(const Result *result, Role role)
{
    const double cost = result->judgement.cost[role];
    if (!isfinite(cost))
        return (Figure){""};
    return result->cell->evidence == EVIDENCE_CODE ? amount_text(cost, "ins") : time_text(cost);
}

const char *cost_unit(const Result *result)
{
    if (result->cell->evidence == EVIDENCE_CODE)
        return "instructions";
    return result->cell->variants[ROLE_PLAIN].trips > 0 ? "ns/trip" : "ns/launch";
}

const char *result_word(const Result *result)
{
    return cell_failed(result->cell) ? status_names[result->cell->status]
                                     : rating_names[result_rating(result)];
}

Figure result_figure(const Result *result)
{
    const Rating rating = result_rating(result);
    const Judgement *judgement = &result->judgement;
    if (!rating_is_decided(rating) || rating == RATING_YES || rating == RATING_SAME)
        return (Figure){""};
    if (judgement->has_speedup)
        return ratio_text(judgement->speedup.middle);
    const double extra = judgement->cost[ROLE_PLAIN] - judgement->cost[ROLE_HAND];
    return fabs(extra) > 0.5 ? figure("%+.0f ins", extra) : (Figure){""};
}

char *result_text(const Result *result)
{
    const Figure gain = result_figure(result);
    return g_strconcat(result_word(result), *gain.text ? " " : "", gain.text,
                       result->disputed ? " (!)" : "", NULL);
}

static const struct {
    Tone tone;
    const char *meaning;
} ratings[RATING_COUNT] = {
    [RATING_YES] = {TONE_GOOD, "the compiler makes the optimisation"},
    [RATING_PARTIAL] = {TONE_MIXED, "the compiler makes part of it"},
    [RATING_NO] = {TONE_BAD, "the compiler does not make it"},
    [RATING_ILLEGAL] = {TONE_PLAIN, "no compiler is allowed to, so only you can"},
    [RATING_FASTER] = {TONE_MIXED, "hand is faster than plain (no control kernel)"},
    [RATING_SAME] = {TONE_PLAIN, "hand and plain cost the same (no control kernel)"},
    [RATING_SLOWER] = {TONE_MIXED, "hand is slower than plain (no control kernel)"},
    [RATING_UNCLEAR] = {TONE_FAINT, "the evidence does not decide"},
    [RATING_FAILED] = {TONE_BAD, "it did not build, crashed, hung or gave different outputs"},
    [RATING_SKIPPED] = {TONE_FAINT, "the device cannot run it"},
};

Tone rating_tone(Rating rating)
{
    return ratings[rating].tone;
}

const char *rating_meaning(Rating rating)
{
    return ratings[rating].meaning;
}

void grid_add_result(Grid *grid, const Result *result)
{
    g_autofree char *text = result ? result_text(result) : NULL;
    grid_add(grid, text, result ? rating_tone(result_rating(result)) : TONE_PLAIN);
}

const char *options_text(const char *options)
{
    return *options ? options : "no options";
}

const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

void grid_add_resources(Grid *grid, const Measurement *variant)
{
    grid_add_count(grid, variant->resources.registers);
    grid_add_count(grid, variant->resources.spill_bytes);
    grid_add_count(grid, variant->resources.private_bytes);
    grid_add_count(grid, variant->resources.code_bytes);
}

Figure interval_text(Interval ratio)
{
    const int decimals = ratio.middle >= 100 ? 0 : ratio.middle >= 10 ? 1 : 2;
    return figure("%.*fx (%.*f-%.*f)", decimals, ratio.middle, decimals, ratio.low, decimals,
                  ratio.high);
}

/* Each level says more than the one before. */
enum { BY_VERSION, BY_DEVICE, BY_EVERYTHING, BY_NUMBER };

/* "3.1+debian" and "2023.16.7.0.21_160000" are known as 3.1 and 2023.16.7. */
static char *short_version(const char *driver)
{
    size_t length = 0;
    for (int dots = 0; driver[length] && !strchr("+_~(", driver[length]); length++)
        if (driver[length] == '.' && ++dots == 3)
            break;
    return g_strstrip(length ? g_strndup(driver, length) : g_strdup(driver));
}

/* A CPU device's name is long and says little, and a driver rarely has two. */
static char *label_at(const DeviceResults *device, int level, guint number)
{
    const Device *info = &device->newest->device;
    g_autofree char *name = device_title(&device->newest->device);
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
