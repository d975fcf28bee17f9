#include "report/explain.h"

#include <string.h>

#include "base/text.h"
#include "report/device.h"
#include "report/device_text.h"
#include "report/listing.h"
#include "report/tables.h"
#include "report/text.h"

enum { LISTING_LINES = 16, HALF_WIDTH = TERMINAL_COLUMNS / 2 - 2 };

typedef struct {
    const ProbeInfo *first;
    guint count; /* of the file's probes */
    const GPtrArray *sources;
    const Excerpt *excerpt; /* of the first, or NULL */
} Subject;

static void add_answer(Page *page, const Subject *subject, const Index *index)
{
    const ProbeInfo *first = subject->first;
    const bool one_row = index->rows->len == 1;
    const char *question =
        index->rows->len && !*first->about ? row_question(first_row(index->rows)) : first->about;
    page_paragraph(page, TONE_PLAIN, "%s%s%s", first->name, *question ? ": " : "", question);
    if (subject->count > 1)
        page_paragraph(page, TONE_PLAIN, "It is the first of %u probes.", subject->count);
    if (index->rows->len == 0 && probe_is_in_catalogue(first)) {
        page_paragraph(page, TONE_STRONG,
                       "No stored run has this probe. Run it with `clprobe --probe %s`, or name "
                       "the folder that has the runs.",
                       first->name);
    } else if (index->rows->len == 0) {
        page_paragraph(page, TONE_STRONG,
                       "No stored run has this probe. A run of your own files is stored only when "
                       "you give it --results, as in `clprobe FILE.cl --results results`.");
    } else if (one_row && index->devices->len == 1) {
        g_autofree char *heading = device_heading(index->devices->pdata[0]);
        g_autofree char *answer = row_answer(first_row(index->rows));
        page_paragraph(page, TONE_STRONG, "%s On %s.", answer, heading);
    } else if (one_row) {
        table_of_drivers(page, index->devices, first_row(index->rows));
    } else {
        table_by_device(page, index->devices, index->rows);
    }
}

static bool ran_another_version(const DeviceResults *device, const ProbeInfo *probe)
{
    for (guint i = 0; i < device->rows->len; i++) {
        const ProbeInfo *stored = ((const Row *)device->rows->pdata[i])->probe;
        if (g_str_equal(stored->name, probe->name) && !g_str_equal(stored->hash, probe->hash))
            return true;
    }
    return false;
}

/* It stands between the answer and the loops, which would otherwise be read as one. */
static void add_version_warning(Page *page, const ProbeInfo *probe, const Index *index)
{
    guint count = 0;
    for (guint d = 0; d < index->devices->len; d++)
        count += ran_another_version(index->devices->pdata[d], probe);
    if (count > 0)
        page_paragraph(page, TONE_MIXED,
                       "The results of %u driver%s came from another version of this file, and "
                       "may not hold for the code below.",
                       count, plural(count));
}

static void add_loops(Page *page, const Excerpt *excerpt)
{
    const char *const titles[] = {*excerpt->hand ? "plain: as you would write it" : "The kernel:",
                                  "hand: optimised by hand"};
    page_code(page, titles, excerpt->plain, *excerpt->hand ? excerpt->hand : NULL);
    if (*excerpt->helpers)
        page_code(page, (const char *const[]){"It calls:", NULL}, excerpt->helpers, NULL);
    if (*excerpt->glossary)
        page_paragraph(page, TONE_FAINT, "%s", excerpt->glossary);
}

static void add_advice(Page *page, const ProbeInfo *probe, const Index *index)
{
    const Result *gaining = NULL, *settled = NULL;
    for (guint d = 0; d < index->devices->len; d++) {
        const GPtrArray *rows = ((const DeviceResults *)index->devices->pdata[d])->rows;
        for (guint r = 0; r < rows->len * ROW_LENGTH; r++) {
            const Result *result =
                ((const Row *)rows->pdata[r / ROW_LENGTH])->results[r % ROW_LENGTH];
            if (rating_has_gain(result_rating(result)))
                gaining = result;
            else if (rating_is_verdict(result_rating(result)))
                settled = result;
        }
    }
    if (probe->illegal)
        page_paragraph(page, TONE_PLAIN, "No compiler may do this%s: %s.",
                       settled ? " without a check at run time" : "", probe->illegal);
    if (gaining)
        page_paragraph(page, TONE_STRONG, "Advice%s: %s", settled ? ", where hand gains" : "",
                       *probe->advice ? probe->advice : result_advice(gaining));
    else if (settled)
        page_paragraph(page, TONE_STRONG, "Advice: %s", result_advice(settled));
    else if (index->devices->len == 0 && *probe->advice)
        page_paragraph(page, TONE_STRONG, "Advice, if your compiler misses it: %s", probe->advice);
}

static char *first_lines(const Cell *cell, Role role)
{
    g_autofree char *listing = listing_text(cell, role, true);
    if (!listing)
        return NULL;
    g_auto(GStrv) lines = text_words(listing, "\n");
    GString *out = g_string_new(NULL);
    const guint count = g_strv_length(lines);
    for (guint i = 0; i < MIN(count, LISTING_LINES); i++) {
        char *source = strstr(lines[i], "  ; ");
        if (source)
            *source = '\0';
        g_autofree char *line = terminal_clip(g_strchomp(lines[i]), HALF_WIDTH);
        g_string_append_printf(out, "%s\n", line);
    }
    if (count > LISTING_LINES)
        g_string_append_printf(out, "(%u more)", count - LISTING_LINES);
    return g_string_free(out, FALSE);
}

static void add_listings(Page *page, const Row *row, bool whole)
{
    const Cell *cell = row->results[ROW_CODE] ? row->results[ROW_CODE]->cell : NULL;
    g_autofree char *left = !cell   ? NULL
                            : whole ? listings_text(cell)
                                    : first_lines(cell, ROLE_PLAIN);
    if (!left)
        return;
    g_autofree char *right = whole ? NULL : first_lines(cell, ROLE_HAND), *title = row_title(row);
    page_paragraph(page, TONE_PLAIN,
                   "The generated code of %s, in %s. Each | is a loop around the instruction, "
                   "which may be a loop inside a built-in%s.",
                   title, cell->isa ? cell->isa : "code",
                   right ? "; - marks what only plain has, and + what only hand has" : "");
    page_code(page, whole ? (const char *const[]){"The whole listing:", NULL} : role_names, left,
              right);
}

static void add_source(Page *page, const ProbeInfo *probe, const char *source)
{
    g_autofree char *whole = g_strconcat(probe->defines, source, NULL);
    g_autoptr(GRegex) marks = g_regex_new("^#line .*\n", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *shown = g_regex_replace_literal(marks, whole, -1, 0, "", 0, NULL);
    page_code(page, (const char *const[]){"The whole source, as it is built:", NULL}, shown, NULL);
}

static char *explanation(const Subject *subject, const Index *index, const Style *style)
{
    const ProbeInfo *first = subject->first;
    Page page = page_begin(FORMAT_TABLE, style->colour, "");
    add_answer(&page, subject, index);
    add_version_warning(&page, first, index);
    if (subject->excerpt)
        add_loops(&page, subject->excerpt);
    add_advice(&page, first, index);

    const bool evidence = style->all_rows || (index->devices->len == 1 && index->rows->len == 1);
    for (guint d = 0; evidence && d < index->devices->len; d++) {
        DeviceResults *device = index->devices->pdata[d];
        device_evidence(&page, device);
        for (guint i = 0; i < device->rows->len; i++)
            add_listings(&page, device->rows->pdata[i], style->all_rows);
    }
    for (guint i = 0; (style->all_rows || !subject->excerpt) && i < subject->sources->len; i++)
        add_source(&page, first, subject->sources->pdata[i]);
    table_key(&page);
    if (!style->all_rows)
        page_paragraph(
            &page, TONE_FAINT,
            "--all-rows adds the whole source, and each driver's times and generated code.");
    return page_end(&page);
}

/* A run knows the name of a file's only kernel, which the probe itself may not. */
static Excerpt *stored_excerpt(const Index *index)
{
    return index->rows->len ? excerpt_of_result(row_result(first_row(index->rows), BASIS_MANY))
                            : NULL;
}

char *explain_probes(const GPtrArray *probes, const Index *index, const Style *style)
{
    const Probe *first = probes->pdata[0];
    g_autoptr(GPtrArray) sources = probe_sources(first);
    g_autoptr(Excerpt) excerpt = excerpt_of_probe(first);
    if (!excerpt && index->rows->len &&
        g_str_equal(first_row(index->rows)->probe->hash, first->info->hash))
        excerpt = stored_excerpt(index);
    return explanation(&(Subject){first->info, probes->len, sources, excerpt}, index, style);
}

char *explain_stored(const Index *index, const Style *style)
{
    if (index->rows->len == 0)
        return NULL;
    const Row *first = first_row(index->rows);
    for (guint i = 0; i < index->rows->len; i++)
        if (!g_str_equal(((const Row *)index->rows->pdata[i])->probe->file, first->probe->file))
            return NULL;
    g_autoptr(GPtrArray) probes = group_rows(index->rows, row_probe);
    g_autoptr(GPtrArray) sources = result_sources(row_result(first, BASIS_MANY));
    g_autoptr(Excerpt) excerpt = stored_excerpt(index);
    return explanation(&(Subject){first->probe, probes->len, sources, excerpt}, index, style);
}
