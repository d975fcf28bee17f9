#include "report/html.h"

#include <math.h>

#include "base/embedded.h"
#include "base/schema.h"
#include "base/text.h"
#include "report/application.h"
#include "report/curve.h"
#include "report/device_text.h"
#include "report/excerpt.h"
#include "report/headline.h"
#include "report/listing.h"
#include "report/text.h"
#include "verdict/timing.h"

/* Enough to see a spread by, and it bounds the page's size. */
enum { ROUNDS_PLOTTED = 60 };

struct Html {
    Page page;
    json_t *data;
    /* Sources, listings and notes repeat, so results give their place in one list. */
    json_t *texts;
    GHashTable *places;   /* a text -> its place, from 1 */
    GHashTable *excerpts; /* a probe's hash and name -> the places of its Excerpt's texts */
};

static void release(void *json)
{
    json_decref(json);
}

Html *html_begin(const char *title)
{
    Html *html = g_new(Html, 1);
    *html = (Html){page_begin(FORMAT_HTML, false, title), json_object(), json_pack("[s]", ""),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release)};
    return html;
}

Page *html_page(Html *html)
{
    return &html->page;
}

static json_t *pooled(Html *html, const char *text)
{
    if (!text || !*text)
        return json_integer(0);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(html->places, text));
    if (place == 0) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        place = json_array_size(html->texts);
        json_array_append_new(html->texts, json_string(valid));
        g_hash_table_insert(html->places, g_strdup(text), GSIZE_TO_POINTER(place));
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
    const Measurement *variant = &result->cell->variants[role];
    const double cost = result->judgement.cost[role];
    g_autofree double *samples = cost > 0 ? timing_sample_costs(variant) : NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; samples && i < MIN(variant->samples->len, ROUNDS_PLOTTED); i++)
        append_item(text, " ", "%d", (int)fmax(0, fmin(1000 * samples[i] / cost + 0.5, 1e9)));
    return g_string_free(text, FALSE);
}

static json_t *variant_json(Html *html, const Result *result, Role role)
{
    const Measurement *variant = &result->cell->variants[role];
    const Resources *resources = &variant->resources;
    g_autofree char *samples = samples_of(result, role);
    g_autofree char *listing = role == ROLE_CONTROL ? NULL : listing_text(result->cell, role, true);
    return json_pack("{s:o*,s:s,s:s,s:o,s:o*,s:o*,s:o*,s:o*}", "cost",
                     json_real(result->judgement.cost[role]), "text", cost_text(result, role).text,
                     "samples", samples, "listing", pooled(html, listing), "registers",
                     known(resources->registers), "spill", known(resources->spill_bytes), "private",
                     known(resources->private_bytes), "code", known(resources->code_bytes));
}

static json_t *excerpt_json(Html *html, const Result *result)
{
    g_autofree char *key = g_strconcat(result->probe->hash, result->probe->name, NULL);
    json_t *places = g_hash_table_lookup(html->excerpts, key);
    g_autoptr(Excerpt) excerpt = places ? NULL : excerpt_of_result(result);
    if (excerpt) {
        places = json_pack("[oooo]", pooled(html, excerpt->plain), pooled(html, excerpt->hand),
                           pooled(html, excerpt->helpers), pooled(html, excerpt->glossary));
        g_hash_table_insert(html->excerpts, g_steal_pointer(&key), places);
    }
    return json_incref(places);
}

json_t *html_result(Html *html, const Result *result)
{
    if (!result)
        return json_null();
    const Cell *cell = result->cell;
    const Judgement *judgement = &result->judgement;
    json_t *variants = json_array();
    for (Role role = 0; role < ROLE_COUNT && cell->variants[role].kernel; role++)
        json_array_append_new(variants, variant_json(html, result, role));
    const GPtrArray *keys = result->probe->sources;
    const char *source = run_source(result->run, keys->len ? keys->pdata[0] : result->probe->file);
    g_autofree char *sentence = result_sentence(result);
    return json_pack(
        "{s:o,s:s,s:s,s:i,s:s,s:s,s:f,s:s,s:s,s:s,s:s*,s:b,s:o,s:o,s:o,s:o,s:o,s:o,s:o*,s:o}",
        "hash", pooled(html, result->probe->hash), "shape", result_shape_name(result), "basis",
        result_basis_text(result), "rating", result_rating(result), "word", result_word(result),
        "figure", result_figure(result).text, "gain", result_gain(result), "speedup",
        judgement->has_speedup ? interval_text(judgement->speedup).text : "", "unit",
        cost_unit(result), "textUnit", cost_text_unit(result).text, "isa", cell->isa, "disputed",
        result->disputed, "sentence", pooled(html, sentence), "advice",
        pooled(html, result_advice(result)), "note", pooled(html, result->note), "log",
        pooled(html, cell->log), "defines", pooled(html, result->probe->defines), "source",
        pooled(html, source), "excerpt", excerpt_json(html, result), "variants", variants);
}

/* A device's results for one row, and for each Basis the place of the one that speaks for it. */
static json_t *results_json(Html *html, const Row *row)
{
    if (!row)
        return json_null();
    json_t *results = json_array(), *speakers = json_pack("[nnn]");
    for (int i = 0; i < ROW_LENGTH; i++) {
        for (Basis basis = 0; basis < BASIS_COUNT; basis++)
            if (row->results[i] && row->results[i] == row_result(row, basis))
                json_array_set_new(speakers, basis,
                                   json_integer((json_int_t)json_array_size(results)));
        if (row->results[i])
            json_array_append_new(results, html_result(html, row->results[i]));
    }
    const Result *one = row_dissent(row, BASIS_ONE);
    return json_pack("{s:o,s:o,s:s*,s:o*}", "results", results, "speakers", speakers, "one",
                     one ? result_word(one) : NULL, "total", json_real(kernel_total_time(row)));
}

static json_t *row_json(Html *html, const Index *index, const Row *model)
{
    json_t *devices = json_array();
    for (guint d = 0; d < index->devices->len; d++)
        json_array_append_new(devices,
                              results_json(html, device_row(index->devices->pdata[d],
                                                            row_probe(model), model->options)));
    const ProbeInfo *probe = model->probe;
    g_autofree char *title = row_title(model);
    return json_pack("{s:s,s:s,s:s,s:s*,s:s,s:b,s:b,s:f,s:I,s:f,s:o}", "name", title, "options",
                     model->options, "family", row_family(model), "kind", row_kind(model),
                     "question", row_question(model), "hoisting", row_is_hoisting(model), "builtin",
                     row_is_builtin(model), "position", probe->position, "launches",
                     (json_int_t)probe->launches, "share", fmax(probe->share, 0), "devices",
                     devices);
}

static json_t *devices_json(const Index *index)
{
    json_t *list = json_array();
    g_auto(GStrv) labels = device_labels(index->devices);
    g_autoptr(GPtrArray) first = headline_devices(index->devices, PAGE_DEVICES);
    for (guint d = 0; d < index->devices->len; d++) {
        const DeviceResults *device = index->devices->pdata[d];
        json_t *growths = json_object();
        g_autoptr(GPtrArray) curves = curves_of(device->rows);
        for (guint i = 0; i < curves->len; i++) {
            g_autofree char *growth = curve_growth(curves->pdata[i]);
            if (growth)
                json_object_set_new(growths, row_curve(first_row(curves->pdata[i])),
                                    json_string(growth));
        }
        g_autofree char *heading = device_heading(device);
        g_autoptr(GPtrArray) warnings = device_warnings(device);
        json_array_append_new(list, json_pack("{s:s,s:s,s:s,s:b,s:b,s:o,s:o}", "label", labels[d],
                                              "heading", heading, "lineage", device->lineage,
                                              "untimed", rows_are_untimed(device->rows), "first",
                                              g_ptr_array_find(first, device, NULL), "warnings",
                                              json_of_texts(warnings), "growths", growths));
    }
    return list;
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
        json_array_append_new(list, json_pack("{s:s,s:s,s:o}", "name", row_curve(first_row(curve)),
                                              "axis", curve_axis(curve), "rows", places));
    }
    return list;
}

/* The rules of rating.h as tables: `together` has an item for every set of ratings. */
static json_t *rules_json(void)
{
    json_t *ratings = json_array();
    for (Rating rating = 0; rating < RATING_NONE; rating++)
        json_array_append_new(ratings,
                              json_pack("{s:s,s:s,s:s,s:b,s:b}", "name", rating_names[rating],
                                        "headline", rating_headline_word(rating), "meaning",
                                        rating_meaning(rating), "gains", rating_has_gain(rating),
                                        "compares", rating_compares(rating)));
    json_t *together = json_array(), *gaps = json_array();
    for (unsigned set = 0; set < 1U << RATING_NONE; set++) {
        json_array_append_new(together, json_integer(ratings_together(set)));
        json_array_append_new(gaps, json_integer(ratings_have_gaps(set)));
    }
    return json_pack("{s:o,s:o,s:o}", "ratings", ratings, "together", together, "gaps", gaps);
}

void html_section(Html *html, const char *name, json_t *data)
{
    json_object_set_new(html->data, name, data);
}

/* Without a '<', no text can end the script element. Takes the reference. */
static void append_json_safely(GString *out, json_t *json)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_json_item(g_string_append_c(text, out->str[out->len - 1]), json);
    for (const char *c = text->str + 1; *c; c++) {
        if (*c == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *c);
    }
}

/* The data is a list: each row, written as it is made, and last an object with all else. */
char *html_end(Html *html, const Index *index)
{
    GString *out = html->page.text;
    g_string_append_printf(
        out, "<style>\n%s</style>\n%s<script type=\"application/json\" id=\"data\">[",
        embedded_text("host/report/web/report.css"), embedded_text("host/report/web/report.html"));
    if (index) {
        for (guint i = 0; i < index->rows->len; i++)
            append_json_safely(out, row_json(html, index, index->rows->pdata[i]));
        g_autoptr(GPtrArray) kinds = headline_kinds(index->devices);
        html_section(html, "kinds", json_of_texts(kinds));
        html_section(html, "devices", devices_json(index));
        html_section(html, "curves", curves_json(index));
    }
    html_section(html, "rules", rules_json());
    html_section(html, "texts", html->texts);
    append_json_safely(out, html->data);
    g_string_append(out, "]</script>\n<script>\n\"use strict\";\n");
    static const char *const scripts[] = {
        "host/report/web/state.js",   "host/report/web/plot.js",  "host/report/web/evidence.js",
        "host/report/web/answers.js", "host/report/web/views.js", "host/report/web/main.js"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        g_string_append(out, embedded_text(scripts[i]));
    g_string_append(out, "</script>\n");

    g_hash_table_unref(html->places);
    g_hash_table_unref(html->excerpts);
    char *document = page_end(&html->page);
    g_free(html);
    return document;
}
