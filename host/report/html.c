#include "report/html.h"

#include <math.h>

#include "base/embedded.h"
#include "base/schema.h"
#include "report/comparison.h"
#include "report/curve.h"
#include "report/rating.h"
#include "report/summary.h"
#include "report/text.h"
#include "verdict/timing.h"

/* Enough to see a spread by, and it bounds the page's size. */
enum { ROUNDS_PLOTTED = 60 };

/* Sources, listings and notes repeat, so cells give their place in one list. */
typedef struct {
    GHashTable *places; /* a text -> its place, from 1 */
    json_t *texts;
} Pool;

static json_t *pooled(Pool *pool, const char *text)
{
    if (!text || !*text)
        return NULL;
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(pool->places, text));
    if (place == 0) {
        place = json_array_size(pool->texts);
        json_array_append_new(pool->texts, json_string(text));
        g_hash_table_insert(pool->places, g_strdup(text), GSIZE_TO_POINTER(place));
    }
    return json_integer((json_int_t)place);
}

static json_t *known(gint64 figure)
{
    return figure == UNKNOWN ? NULL : json_integer(figure);
}

/* Thousandths of the median, as words: a JSON list would take many times the memory. */
static char *samples_of(const Result *result, Role role)
{
    GString *text = g_string_new(NULL);
    g_autofree double *samples = isfinite(result->judgement.cost[role])
                                     ? timing_sample_costs(&result->cell->variants[role])
                                     : NULL;
    for (guint i = 0;
         samples && i < MIN(result->cell->variants[ROLE_PLAIN].samples->len, ROUNDS_PLOTTED); i++) {
        char word[24];
        g_snprintf(word, sizeof word, i ? " %d" : "%d",
                   (int)fmin(1000 * samples[i] / result->judgement.cost[role] + 0.5, 1e9));
        g_string_append(text, word);
    }
    return g_string_free(text, FALSE);
}

static json_t *variant_json(Pool *pool, const Result *result, Role role)
{
    const Measurement *variant = &result->cell->variants[role];
    g_autofree char *samples = samples_of(result, role);
    return json_pack(
        "{s:o*,s:s,s:s,s:o*,s:o*,s:o*,s:o*,s:o*}", "cost", json_real(result->judgement.cost[role]),
        "text", cost_text(result, role).text, "samples", samples, "listing",
        pooled(pool, role == ROLE_CONTROL ? NULL : variant->listing), "registers",
        known(variant->resources.registers), "spill", known(variant->resources.spill_bytes),
        "private", known(variant->resources.private_bytes), "code",
        known(variant->resources.code_bytes));
}

static json_t *cell_json(Pool *pool, const Result *result, int place)
{
    json_t *variants = json_array();
    for (Role role = 0; role < ROLE_COUNT && result->cell->variants[role].kernel; role++)
        json_array_append_new(variants, variant_json(pool, result, role));
    const Judgement *judgement = &result->judgement;
    return json_pack(
        "{s:s,s:s,s:s,s:s,s:s,s:s,s:s*,s:o*,s:o*,s:o*,s:o*,s:o}", "lane", place_name(place),
        "rating", rating_names[result_rating(result)], "word", result_word(result), "figure",
        result_figure(result).text, "speedup",
        judgement->has_speedup ? interval_text(judgement->speedup).text : "", "unit",
        cost_unit(result), "isa", result->cell->isa, "note", pooled(pool, result->note), "log",
        pooled(pool, result->cell->log), "defines", pooled(pool, result->probe->defines), "source",
        pooled(pool, run_source(result->run, result->probe->file)), "variants", variants);
}

static json_t *row_json(Pool *pool, const Index *index, const Row *model)
{
    json_t *devices = json_array();
    for (guint s = 0; s < index->devices->len; s++) {
        const Row *row = device_row(index->devices->pdata[s], row_probe(model), model->options);
        json_t *cells = json_array();
        for (int place = 0; row && place < ROW_LENGTH; place++)
            if (row->results[place])
                json_array_append_new(cells, cell_json(pool, row->results[place], place));
        json_array_append_new(devices, cells);
    }
    const ProbeInfo *probe = model->probe;
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s*,s:f,s:b,s:o}", "name", probe->name, "options",
                     model->options, "family", row_family(model), "about", probe->about, "advice",
                     probe->advice, "axis", probe->axis, "position", probe->position, "differs",
                     comparison_differs(index, model), "cells", devices);
}

static json_t *growths_of(const DeviceResults *device)
{
    json_t *growths = json_object();
    g_autoptr(GPtrArray) curves = curves_of(device->rows);
    for (guint i = 0; i < curves->len; i++) {
        g_autofree char *name = curve_name(curves->pdata[i]);
        g_autofree char *growth = curve_growth(curves->pdata[i]);
        if (growth)
            json_object_set_new(growths, name, json_string(growth));
    }
    return growths;
}

static json_t *device_json(const DeviceResults *device, const char *label)
{
    const Evidence evidence = leading_evidence(device->rows);
    Tally tally = {0};
    for (guint i = 0; i < device->rows->len; i++)
        if (probe_asks_about_hoisting(((const Row *)device->rows->pdata[i])->probe))
            tally_add(&tally, device->rows->pdata[i], evidence);
    g_autoptr(GPtrArray) answers = device_summaries(device);
    g_autofree char *heading = device_heading(device);
    const guint *counts = tally.counts;
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s,s:b,s:o,s:o,s:{s:i,s:i,s:i}}", "vendor",
                     device->newest->device.vendor, "label", label, "heading", heading, "lineage",
                     device->lineage, "started", device->newest->started, "evidence",
                     evidence_names[evidence], "complete", device->newest->complete, "answers",
                     json_of_texts(answers), "growths", growths_of(device), "hoists", "yes",
                     counts[RATING_YES], "partial", counts[RATING_PARTIAL], "no",
                     counts[RATING_NO]);
}

static json_t *curves_json(const Index *index)
{
    json_t *list = json_array();
    g_autoptr(GPtrArray) curves = curves_of(index->rows);
    for (guint c = 0; c < curves->len; c++) {
        const GPtrArray *curve = curves->pdata[c];
        json_t *places = json_array();
        for (guint i = 0, place = 0; i < curve->len; i++)
            if (g_ptr_array_find(index->rows, curve->pdata[i], &place))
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

/* A list of the devices, the curves, each row, and last the pooled texts. */
static void append_data(GString *out, const Index *index)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Pool pool = {places, json_pack("[s]", "")};
    g_auto(GStrv) labels = device_labels(index->devices);
    json_t *devices = json_array();
    for (guint i = 0; i < index->devices->len; i++)
        json_array_append_new(devices, device_json(index->devices->pdata[i], labels[i]));
    g_string_append(out, "<script type=\"application/json\" id=\"survey\">[");
    append_item(out, devices);
    append_item(out, curves_json(index));
    for (guint i = 0; i < index->rows->len; i++)
        append_item(out, row_json(&pool, index, index->rows->pdata[i]));
    append_item(out, pool.texts);
    g_string_append(out, "]</script>\n");
}

void html_report(Page *page, const Index *index)
{
    g_string_append_printf(page->text, "<style>\n%s</style>\n%s",
                           embedded_text("host/report/web/report.css"),
                           embedded_text("host/report/web/report.html"));
    comparison_key(page);
    append_data(page->text, index);
    g_string_append_printf(page->text, "<script>\n%s%s</script>\n",
                           embedded_text("host/report/web/plot.js"),
                           embedded_text("host/report/web/report.js"));
}
