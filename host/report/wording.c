#include "report/wording.h"

#include <math.h>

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

static Figure amount(double value, const char *unit)
{
    return value >= 100 ? figure("%.0f %s", value, unit) : figure("%.3g %s", value, unit);
}

Figure cost_text(const Entry *entry, Role role)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    double cost = entry->judgement.cost[role];
    if (!isfinite(cost))
        return (Figure){""};
    if (entry->evidence == EVIDENCE_CODE)
        return amount(cost, "ins");
    size_t unit = 0;
    for (; cost >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        cost /= 1000;
    return amount(cost, units[unit]);
}

const char *cost_unit(const Entry *entry)
{
    if (entry->evidence == EVIDENCE_CODE)
        return "instructions";
    return entry->by_the_trip ? "ns/trip" : "ns/launch";
}

const char *entry_word(const Entry *entry)
{
    return entry_failed(entry) ? status_names[entry->status]
                               : standing_names[entry_standing(entry)];
}

Figure entry_figure(const Entry *entry)
{
    const Standing standing = entry_standing(entry);
    const Judgement *judgement = &entry->judgement;
    if (!standing_is_decided(standing) || standing == STANDING_YES || standing == STANDING_SAME)
        return (Figure){""};
    if (judgement->has_speedup)
        return ratio_text(judgement->speedup.middle);
    const double extra = judgement->cost[ROLE_PLAIN] - judgement->cost[ROLE_HAND];
    return fabs(extra) > 0.5 ? figure("%+.0f ins", extra) : (Figure){""};
}

char *entry_text(const Entry *entry)
{
    const Figure gain = entry_figure(entry);
    return g_strconcat(entry_word(entry), *gain.text ? " " : "", gain.text,
                       entry->disputed ? " (!)" : "", NULL);
}

static const struct {
    Tone tone;
    const char *meaning;
} standings[STANDING_COUNT] = {
    [STANDING_YES] = {TONE_GOOD, "the compiler makes the optimisation"},
    [STANDING_PARTIAL] = {TONE_MIXED, "the compiler makes part of it"},
    [STANDING_NO] = {TONE_BAD, "the compiler does not make it"},
    [STANDING_ILLEGAL] = {TONE_PLAIN, "no compiler is allowed to, so only you can"},
    [STANDING_FASTER] = {TONE_MIXED, "hand is faster than plain (no control kernel)"},
    [STANDING_SAME] = {TONE_PLAIN, "hand and plain cost the same (no control kernel)"},
    [STANDING_SLOWER] = {TONE_MIXED, "hand is slower than plain (no control kernel)"},
    [STANDING_UNCLEAR] = {TONE_FAINT, "the evidence does not decide"},
    [STANDING_FAILED] = {TONE_BAD, "it did not build, crashed, hung or gave different outputs"},
    [STANDING_SKIPPED] = {TONE_FAINT, "the device cannot run it"},
};

Tone standing_tone(Standing standing)
{
    return standings[standing].tone;
}

const char *standing_meaning(Standing standing)
{
    return standings[standing].meaning;
}

void grid_add_entry(Grid *grid, const Entry *entry)
{
    g_autofree char *text = entry ? entry_text(entry) : NULL;
    grid_add(grid, text, entry ? standing_tone(entry_standing(entry)) : TONE_PLAIN);
}

const char *options_text(const char *options)
{
    return *options ? options : "no options";
}

const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

void grid_add_resources(Grid *grid, const Figures *figures)
{
    grid_add_count(grid, figures->resources.registers);
    grid_add_count(grid, figures->resources.spill_bytes);
    grid_add_count(grid, figures->resources.private_bytes);
    grid_add_count(grid, figures->resources.code_bytes);
}

Figure interval_text(Interval ratio)
{
    const int decimals = ratio.middle >= 100 ? 0 : ratio.middle >= 10 ? 1 : 2;
    return figure("%.*fx (%.*f-%.*f)", decimals, ratio.middle, decimals, ratio.low, decimals,
                  ratio.high);
}
