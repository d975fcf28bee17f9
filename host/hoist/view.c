#include "hoist/view.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "format/page.h"
#include "hoist/patch.h"
#include "report/html.h"

static const Tone tones[] = {[OUTCOME_PATCHED] = TONE_GOOD,
                             [OUTCOME_UNTIMED] = TONE_MIXED,
                             [OUTCOME_HOISTED] = TONE_FAINT,
                             [OUTCOME_NO_GAIN] = TONE_FAINT,
                             [OUTCOME_REFUSED] = TONE_BAD};

static char *kernel_names(const Finding *finding)
{
    GString *names = g_string_new(finding->kernels->len ? "" : finding->function);
    for (guint i = 0; i < finding->kernels->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               (const char *)finding->kernels->pdata[i]);
    return g_string_free(names, FALSE);
}

Grid *hoist_grid(const Survey *survey)
{
    Grid *grid = grid_new();
    grid_add_column(grid, "file", COLUMN_TEXT);
    grid_add_column(grid, "line", COLUMN_NUMBER);
    grid_add_columns(grid, "kernel kind expression device outcome", COLUMN_TEXT);
    grid_add_columns(grid, "speedup speedup_low speedup_high", COLUMN_NUMBER);
    grid_add_columns(grid, "assumes note in_patch", COLUMN_TEXT);
    for (guint i = 0; i < survey->findings->len; i++) {
        const Finding *finding = survey->findings->pdata[i];
        g_autofree char *file = finding_file(finding->path), *kernels = kernel_names(finding);
        for (guint d = 0; d < finding->results->len; d++) {
            const Ruling *result = finding->results->pdata[d];
            const Interval speedup =
                result->has_speedup ? result->speedup : (Interval){NAN, NAN, NAN};
            grid_add(grid, file, TONE_PLAIN);
            grid_add_count(grid, finding->line);
            grid_add_texts(grid,
                           (const char *[]){kernels, finding_kind_names[finding->kind],
                                            finding->expression, result->device},
                           4);
            grid_add(grid, outcome_names[result->outcome], tones[result->outcome]);
            grid_add_number(grid, speedup.middle);
            grid_add_number(grid, speedup.low);
            grid_add_number(grid, speedup.high);
            grid_add_texts(
                grid,
                (const char *[]){finding->assumes, result->note, finding->in_patch ? "yes" : "no"},
                3);
        }
    }
    return grid;
}

static char *speedup_text(Interval speedup)
{
    const int digits = speedup.middle < 2 ? 2 : speedup.middle < 100;
    return g_strdup_printf("%.*fx (%.*f to %.*f)", digits, speedup.middle, digits, speedup.low,
                           digits, speedup.high);
}

static void print_finding(GString *out, const Finding *finding, bool colour)
{
    g_autofree char *file = finding_file(finding->path);
    g_autofree char *place = g_strdup_printf("%s:%" G_GINT64_FORMAT ":", file, finding->line);
    g_autofree char *shown = text_one_line(place);
    g_autofree char *rest =
        g_strdup_printf(" %s: %s", finding_kind_names[finding->kind], finding->expression);
    g_autofree char *clipped =
        terminal_clip(rest, MAX(TERMINAL_COLUMNS - terminal_width(shown), TERMINAL_COLUMNS / 2));
    terminal_paint(out, shown, TONE_STRONG, colour);
    g_string_append_printf(out, "%s\n", clipped);
    for (guint d = 0; d < (finding->refusal ? 1 : finding->results->len); d++) {
        const Ruling *result = finding->results->pdata[d];
        g_autoptr(GString) text = g_string_new(outcome_names[result->outcome]);
        g_autofree char *speedup = speedup_text(result->speedup);
        if (finding->results->len > 1 && !finding->refusal)
            g_string_append_printf(text, " on %s", result->device);
        if (result->has_speedup)
            g_string_append_printf(text, ", %s", speedup);
        g_string_append_printf(text, ": %s", result->note);
        terminal_paragraph(out, text->str, 4, tones[result->outcome], colour);
    }
    g_autofree char *assumes = g_strconcat("assumes ", finding->assumes, NULL);
    if (*finding->assumes)
        terminal_paragraph(out, assumes, 4, TONE_PLAIN, colour);
}

static char *summary(const Survey *survey, const char *patch_path)
{
    guint patched = 0, untimed = 0;
    for (guint i = 0; i < survey->findings->len; i++) {
        const Finding *finding = survey->findings->pdata[i];
        patched += finding->in_patch;
        untimed += ((const Ruling *)finding->results->pdata[0])->outcome == OUTCOME_UNTIMED;
    }
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) edits = select_edits(survey);
    g_autofree char *folder = patch_folder(edits), *shown = finding_file(folder);
    const bool is_here = !g_path_is_absolute(shown);
    if (patched == 0 && untimed == 0)
        g_string_append(text, survey->failures->len
                                  ? "Nothing to gain in the files that could be read."
                                  : "Nothing to gain here.");
    else if (patched == 0)
        g_string_append(text, "The patch is empty.");
    else if (patch_path)
        g_string_append_printf(
            text, "Wrote %u rewrite%s to %s. Apply it with `patch -p1%s%s < %s`.", patched,
            plural(patched), patch_path, is_here ? "" : " -d ", is_here ? "" : folder, patch_path);
    else
        g_string_append_printf(text, "`--patch FILE` writes %u rewrite%s as a patch.", patched,
                               plural(patched));
    if (untimed > 0 && survey->workloads->len == 0)
        g_string_append(text,
                        " Timing needs a launch, which `clprobe init` or `clprobe capture` gives.");
    return g_string_free(text, FALSE);
}

static char *gain_text(const Gain *gain)
{
    const char *probe = gain->workload->probe->info->name, *kernel = gain->workload->kernel;
    g_autofree char *speedup = speedup_text(gain->speedup);
    const bool is_named = strstr(probe, kernel);
    return g_strdup_printf("With the patch, %s%s%s runs %s as fast on %s.", is_named ? "" : kernel,
                           is_named ? "" : " of ", probe, speedup, gain->device);
}

static void print_all(GString *out, const Survey *survey, bool colour, const char *patch_path)
{
    for (guint i = 0; i < survey->findings->len; i++)
        print_finding(out, survey->findings->pdata[i], colour);
    g_string_append(out, survey->findings->len ? "\n" : "");
    for (guint i = 0; i < survey->gains->len; i++) {
        g_autofree char *line = gain_text(survey->gains->pdata[i]);
        terminal_paragraph(out, line, 0, TONE_STRONG, colour);
    }
    g_autofree char *last = summary(survey, patch_path);
    terminal_paragraph(out, last, 0, TONE_PLAIN, colour);
}

char *hoist_view(const Survey *survey, Format format, bool colour, const char *patch_path)
{
    if (format != FORMAT_TABLE) {
        g_autoptr(Grid) grid = hoist_grid(survey);
        return page_of_grid(grid, format, colour, "clprobe hoist");
    }
    GString *out = g_string_new(NULL);
    print_all(out, survey, colour, patch_path);
    return g_string_free(out, FALSE);
}

/* A source need not be UTF-8, and JSON must be. */
static json_t *printable_json(const char *text)
{
    g_autofree char *shown = text_printable(text);
    return json_string(shown);
}

static json_t *finding_json(const Finding *finding, const char *patch)
{
    json_t *trials = json_array();
    for (guint d = 0; d < (finding->refusal ? 1 : finding->results->len); d++) {
        const Ruling *result = finding->results->pdata[d];
        g_autofree char *speedup =
            result->has_speedup ? speedup_text(result->speedup) : g_strdup("");
        json_array_append_new(trials, json_pack("{s:o,s:s,s:s,s:s,s:o}", "device",
                                                printable_json(result->device), "outcome",
                                                outcome_names[result->outcome], "tone",
                                                tone_names[tones[result->outcome]], "speedup",
                                                speedup, "note", printable_json(result->note)));
    }
    g_autofree char *file = finding_file(finding->path), *kernels = kernel_names(finding);
    g_autofree char *place = g_strdup_printf("%s:%" G_GINT64_FORMAT, file, finding->line);
    return json_pack("{s:o,s:o,s:s,s:o,s:o,s:b,s:o,s:o}", "place", printable_json(place), "kernel",
                     printable_json(kernels), "kind", finding_kind_names[finding->kind],
                     "expression", printable_json(finding->expression), "assumes",
                     printable_json(finding->assumes), "inPatch", finding->in_patch, "patch",
                     printable_json(patch), "trials", trials);
}

char *hoist_page(const Survey *survey, const char *patch_path, const char *scratch, GError **error)
{
    g_autoptr(json_t) findings = json_array();
    for (guint i = 0; i < survey->findings->len; i++) {
        const Finding *finding = survey->findings->pdata[i];
        g_autofree char *patch = patch_text(finding->edits, survey->originals, scratch, error);
        if (!patch)
            return NULL;
        json_array_append_new(findings, finding_json(finding, patch));
    }
    Html *html = html_begin("Work that is left in loops");
    for (guint i = 0; i < survey->gains->len; i++) {
        g_autofree char *line = gain_text(survey->gains->pdata[i]);
        page_paragraph(html_page(html), TONE_GOOD, "%s", line);
    }
    g_autofree char *conclusion = summary(survey, patch_path);
    page_paragraph(html_page(html), TONE_STRONG, "%s", conclusion);
    html_section(html, "findings", g_steal_pointer(&findings));
    return html_end(html, NULL);
}
