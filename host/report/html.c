#include "report/html.h"

#include <math.h>

#include "base/embedded.h"
#include "base/schema.h"
#include "report/answer.h"
#include "report/comparison.h"
#include "report/curve.h"
#include "report/label.h"
#include "report/standing.h"
#include "report/wording.h"

/* Enough to see a spread by, and it bounds the page's size. */
enum { ROUNDS_PLOTTED = 60 };

/* Sources, listings and notes repeat, so cells give their place in one list. */
typedef struct {
    GHashTable *places; /* an interned text -> its place, from 1 */
    json_t *texts;
    GStringChunk *interned;
} Pool;

static json_t *pooled(Pool *pool, const char *text)
{
    if (!text || !*text)
        return NULL;
    char *key = g_string_chunk_insert_const(pool->interned, text);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(pool->places, key));
    if (place == 0) {
        place = json_array_size(pool->texts);
        json_array_append_new(pool->texts, json_string(text));
        g_hash_table_insert(pool->places, key, GSIZE_TO_POINTER(place));
    }
    return json_integer((json_int_t)place);
}

static json_t *known(gint64 figure)
{
    return figure == UNKNOWN ? NULL : json_integer(figure);
}

/* Thousandths of the median, as words: a JSON list would take many times the memory. */
static char *samples_of(const Entry *entry, Role role)
{
    GString *text = g_string_new(NULL);
    const double *samples = entry->variants[role].samples;
    for (guint i = 0; samples && i < MIN(entry->rounds, ROUNDS_PLOTTED); i++) {
        char word[24];
        g_snprintf(word, sizeof word, i ? " %d" : "%d",
                   (int)fmin(1000 * samples[i] / entry->judgement.cost[role] + 0.5, 1e9));
        g_string_append(text, word);
    }
    return g_string_free(text, FALSE);
}

static json_t *variant_json(Pool *pool, const Entry *entry, Role role)
{
    const Figures *figures = &entry->variants[role];
    g_autofree char *samples = samples_of(entry, role);
    return json_pack(
        "{s:o*,s:s,s:s,s:o*,s:o*,s:o*,s:o*,s:o*}", "cost", json_real(entry->judgement.cost[role]),
        "text", cost_text(entry, role).text, "samples", samples, "listing",
        pooled(pool, figures->listing), "registers", known(figures->resources.registers), "spill",
        known(figures->resources.spill_bytes), "private", known(figures->resources.private_bytes),
        "code", known(figures->resources.code_bytes));
}

static json_t *cell_json(Pool *pool, const Entry *entry, int lane)
{
    json_t *variants = json_array();
    for (Role role = 0; role < ROLE_COUNT && entry->variants[role].kernel; role++)
        json_array_append_new(variants, variant_json(pool, entry, role));
    const Judgement *judgement = &entry->judgement;
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s,s:s*,s:o*,s:o*,s:o*,s:o*,s:o}", "lane",
                     lane_name(lane), "standing", standing_names[entry_standing(entry)], "word",
                     entry_word(entry), "figure", entry_figure(entry).text, "speedup",
                     judgement->has_speedup ? interval_text(judgement->speedup).text : "", "unit",
                     cost_unit(entry), "isa", entry->isa, "note", pooled(pool, entry->note), "log",
                     pooled(pool, entry->log), "defines", pooled(pool, entry->question->defines),
                     "source", pooled(pool, entry->question->source), "variants", variants);
}

static json_t *row_json(Pool *pool, const Survey *survey, const Row *model)
{
    json_t *sheets = json_array();
    for (guint s = 0; s < survey->sheets->len; s++) {
        const Row *row = sheet_find(survey->sheets->pdata[s], row_probe(model), model->options);
        json_t *cells = json_array();
        for (int lane = 0; row && lane < LANE_COUNT; lane++)
            if (row->lanes[lane])
                json_array_append_new(cells, cell_json(pool, row->lanes[lane], lane));
        json_array_append_new(sheets, cells);
    }
    const Question *question = model->question;
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s*,s:f,s:b,s:o}", "name", question->name, "options",
                     model->options, "family", question->family, "about", question->about, "advice",
                     question->advice, "axis", question->axis, "position", question->position,
                     "differs", comparison_differs(survey, model), "cells", sheets);
}

static json_t *growths_of(const Sheet *sheet)
{
    json_t *growths = json_object();
    g_autoptr(GPtrArray) curves = curves_of(sheet->rows);
    for (guint i = 0; i < curves->len; i++) {
        g_autofree char *name = curve_name(curves->pdata[i]);
        g_autofree char *growth = curve_growth(curves->pdata[i]);
        if (growth)
            json_object_set_new(growths, name, json_string(growth));
    }
    return growths;
}

static json_t *sheet_json(const Sheet *sheet)
{
    const Evidence evidence = leading_evidence(sheet->rows);
    Tally tally = {0};
    for (guint i = 0; i < sheet->rows->len; i++)
        if (((const Row *)sheet->rows->pdata[i])->question->hoisting)
            tally_add(&tally, sheet->rows->pdata[i], evidence);
    g_autoptr(GPtrArray) answers = sheet_answers(sheet);
    g_autofree char *heading = label_heading(sheet);
    const guint *counts = tally.counts;
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s,s:b,s:o,s:o,s:{s:i,s:i,s:i}}", "vendor",
                     sheet->device->vendor, "label", sheet->label, "heading", heading, "lineage",
                     sheet->lineage, "started", sheet->newest->started, "evidence",
                     evidence_names[evidence], "complete", sheet->newest->complete, "answers",
                     json_of_texts(answers), "growths", growths_of(sheet), "hoists", "yes",
                     counts[STANDING_YES], "partial", counts[STANDING_PARTIAL], "no",
                     counts[STANDING_NO]);
}

static json_t *curves_json(const Survey *survey)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) curves = curves_of(survey->rows);
    for (guint c = 0; c < curves->len; c++) {
        const GPtrArray *curve = curves->pdata[c];
        json_t *places = json_array();
        for (guint i = 0, place = 0; i < curve->len; i++)
            if (g_ptr_array_find(survey->rows, curve->pdata[i], &place))
                json_array_append_new(places, json_integer(place));
        g_autofree char *name = curve_name(curve);
        json_array_append_new(list, json_pack("{s:s,s:o}", "name", name, "rows", places));
    }
    return list;
}

/* Without a '<', no text can end the script element. Takes the reference. */
static void append_item(GString *out, json_t *json)
{
    g_autoptr(GString) text = g_string_new(out->str[out->len - 1] == '[' ? NULL : ",\n");
    append_json(text, json);
    json_decref(json);
    g_auto(GStrv) pieces = g_strsplit(text->str, "<", -1);
    for (char **piece = pieces; *piece; piece++)
        g_string_append(g_string_append(out, piece == pieces ? "" : "\\u003c"), *piece);
}

/* A list of the sheets, the curves, each row, and last the pooled texts. */
static void append_data(GString *out, const Survey *survey)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Pool pool = {places, json_pack("[s]", ""), survey->texts};
    json_t *sheets = json_array();
    for (guint i = 0; i < survey->sheets->len; i++)
        json_array_append_new(sheets, sheet_json(survey->sheets->pdata[i]));
    g_string_append(out, "<script type=\"application/json\" id=\"survey\">[");
    append_item(out, sheets);
    append_item(out, curves_json(survey));
    for (guint i = 0; i < survey->rows->len; i++)
        append_item(out, row_json(&pool, survey, survey->rows->pdata[i]));
    append_item(out, pool.texts);
    g_string_append(out, "]</script>\n");
}

void html_report(Page *page, const Survey *survey)
{
    g_string_append_printf(page->text, "<style>\n%s</style>\n%s",
                           embedded_text("host/report/web/report.css"),
                           embedded_text("host/report/web/report.html"));
    comparison_key(page);
    append_data(page->text, survey);
    g_string_append_printf(page->text, "<script>\n%s%s</script>\n",
                           embedded_text("host/report/web/plot.js"),
                           embedded_text("host/report/web/report.js"));
}
