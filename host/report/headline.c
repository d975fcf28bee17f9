#include "report/headline.h"

#include <string.h>

#include "base/text.h"
#include "report/device_text.h"
#include "report/tables.h"
#include "report/text.h"

enum { ADVICE_SHOWN = 5, KINDS_LISTED = 3 };

static bool same_model(const DeviceResults *a, const DeviceResults *b)
{
    return g_str_equal(a->lineage, b->lineage);
}

static bool same_class(const DeviceResults *a, const DeviceResults *b)
{
    const Device *one = &a->newest->device, *other = &b->newest->device;
    return g_str_equal(one->vendor, other->vendor) &&
           (one->type == DEVICE_CPU) == (other->type == DEVICE_CPU);
}

/* Stored devices come with the oldest driver first. */
static bool replaces(const DeviceResults *later, const DeviceResults *held)
{
    if (same_model(later, held))
        return !*later->environment || *held->environment ||
               !g_str_equal(later->newest->device.driver, held->newest->device.driver);
    const bool untimed = rows_are_untimed(later->rows);
    return untimed == rows_are_untimed(held->rows) ? later->rows->len >= held->rows->len : !untimed;
}

GPtrArray *headline_devices(const GPtrArray *devices, guint most)
{
    static bool (*const likenesses[])(const DeviceResults *, const DeviceResults *) = {same_model,
                                                                                       same_class};
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < devices->len; i++)
        g_ptr_array_add(kept, devices->pdata[i]);
    for (size_t step = 0; step < G_N_ELEMENTS(likenesses) && kept->len > most; step++) {
        guint count = 0;
        for (guint i = 0; i < kept->len; i++) {
            guint like = 0;
            while (like < count && !likenesses[step](kept->pdata[i], kept->pdata[like]))
                like++;
            if (like == count || replaces(kept->pdata[i], kept->pdata[like]))
                kept->pdata[like] = kept->pdata[i];
            count += like == count;
        }
        g_ptr_array_set_size(kept, (gint)count);
    }
    return kept;
}

/* One device under one set of options. */
typedef struct {
    char *title;
    GPtrArray *kinds; /* the rows (GPtrArray *) of each */
    bool untimed;
} Heading;

static void heading_free(void *data)
{
    Heading *heading = data;
    g_free(heading->title);
    g_ptr_array_unref(heading->kinds);
    g_free(heading);
}

static GPtrArray *headings_of(const GPtrArray *devices)
{
    GPtrArray *headings = g_ptr_array_new_with_free_func(heading_free);
    g_auto(GStrv) labels = device_labels(devices);
    for (guint d = 0; d < devices->len; d++) {
        const DeviceResults *device = devices->pdata[d];
        g_autoptr(GPtrArray) sets = group_rows(device->rows, row_options);
        for (guint s = 0; s < sets->len; s++) {
            const char *options = first_row(sets->pdata[s])->options;
            GString *title = g_string_new(devices->len > 1 ? labels[d] : "");
            if (*options || sets->len > 1)
                append_item(title, " with ", "%s", options_text(options));
            Heading *heading = g_new(Heading, 1);
            *heading = (Heading){g_string_free(title, FALSE), group_rows(sets->pdata[s], row_kind),
                                 rows_are_untimed(sets->pdata[s])};
            if (heading->kinds->len > 0)
                g_ptr_array_add(headings, heading);
            else
                heading_free(heading);
        }
    }
    return headings;
}

static const GPtrArray *rows_of_kind(const Heading *heading, const char *kind)
{
    for (guint i = 0; i < heading->kinds->len; i++)
        if (g_str_equal(row_kind(first_row(heading->kinds->pdata[i])), kind))
            return heading->kinds->pdata[i];
    return NULL;
}

static double share_missed(const GPtrArray *headings, const char *kind)
{
    double missed = 0, total = 0;
    for (guint i = 0; i < headings->len; i++) {
        const GPtrArray *rows = rows_of_kind(headings->pdata[i], kind);
        const Tally tally = rows ? tally_rows(rows, BASIS_MANY) : (Tally){};
        missed += tally.counts[RATING_PARTIAL] * 0.5 + tally.counts[RATING_NO] +
                  tally.counts[RATING_ILLEGAL] * 2;
        total += tally.total;
    }
    return missed / MAX(total, 1);
}

static int compare_kinds(gconstpointer a, gconstpointer b, void *headings)
{
    const char *one = *(char *const *)a, *other = *(char *const *)b;
    const double first = share_missed(headings, one), second = share_missed(headings, other);
    return first < second ? -1 : first > second ? 1 : strcmp(one, other);
}

/* Those of all the headings, in the order that the `shown` ones give them. */
static GPtrArray *kinds_of(const GPtrArray *headings, GPtrArray *shown)
{
    GPtrArray *kinds = g_ptr_array_new_with_free_func(g_free);
    for (guint h = 0; h < headings->len; h++) {
        const Heading *heading = headings->pdata[h];
        for (guint i = 0; i < heading->kinds->len; i++) {
            const char *kind = row_kind(first_row(heading->kinds->pdata[i]));
            if (!g_ptr_array_find_with_equal_func(kinds, kind, g_str_equal, NULL))
                g_ptr_array_add(kinds, g_strdup(kind));
        }
    }
    g_ptr_array_sort_with_data(kinds, compare_kinds, shown);
    return kinds;
}

GPtrArray *headline_kinds(const GPtrArray *devices)
{
    g_autoptr(GPtrArray) headings = headings_of(devices);
    g_autoptr(GPtrArray) newest = headline_devices(devices, PAGE_DEVICES),
                         shown = headings_of(newest);
    return kinds_of(headings, shown);
}

/* What the table holds, and so what its key must explain. */
typedef struct {
    bool gain, partial, illegal, one_differs, gaps, disputed, code, timed, only_one, fixed,
        hoisting;
} Signs;

/* Rounder than elsewhere, so that five drivers fit in a terminal. */
static Figure gain_of(const Tally *tally)
{
    Figure gain = {""};
    if (tally->best && tally->best->judgement.has_speedup)
        g_snprintf(gain.text, sizeof gain.text, "%.*fx", result_gain(tally->best) < 1.95,
                   result_gain(tally->best));
    return gain;
}

static guint count_cases(const GPtrArray *rows)
{
    g_autoptr(GPtrArray) cases = rows ? select_rows(rows, row_is_builtin, false) : NULL;
    return cases ? cases->len : 0;
}

/* Adds the kind's field, or for an only heading its four fields. */
static void add_kind(Grid *grid, const GPtrArray *headings, const Heading *heading,
                     const GPtrArray *rows, Signs *signs)
{
    const bool wide = headings->len == 1;
    const Tally many = tally_rows(rows, BASIS_MANY), one = tally_rows(rows, BASIS_ONE);
    const Rating rating = ratings_together(many.set), alone = ratings_together(one.set);
    const bool one_differs = rating_compares(alone) && alone != rating;
    /* A case that only other columns ran has given no answer here. */
    unsigned not_run = 0;
    for (guint h = 0; h < headings->len; h++)
        if (count_cases(rows_of_kind(headings->pdata[h], row_kind(first_row(rows)))) >
            count_cases(rows))
            not_run = 1U << RATING_UNCLEAR;
    const bool gaps = ratings_have_gaps(many.set | not_run);
    const Figure gain = gain_of(&many);
    const char *stand_in = "";
    for (guint i = 0; i < rows->len && !heading->untimed; i++) {
        const Cell *cell = row_result(rows->pdata[i], BASIS_MANY)->cell;
        signs->fixed |= cell->shape == SHAPE_FIXED;
        if (cell->evidence == EVIDENCE_CODE || cell->shape == SHAPE_SINGLE)
            stand_in = cell->evidence == EVIDENCE_CODE ? " (code)" : " (one)";
    }
    signs->gain |= *gain.text != '\0';
    signs->partial |= rating == RATING_PARTIAL;
    signs->illegal |= rating == RATING_ILLEGAL;
    signs->one_differs |= one_differs && !wide;
    signs->gaps |= gaps;
    signs->disputed |= many.disputed;
    signs->code |= heading->untimed || g_str_equal(stand_in, " (code)");
    signs->only_one |= g_str_equal(stand_in, " (one)");
    signs->timed |= !heading->untimed;
    signs->hoisting &= row_is_hoisting(first_row(rows));

    const bool with_gain = *gain.text && !wide;
    grid_add_printf(grid, rating_tone(rating), "%s%s%s%s%s%s%s", rating_headline_word(rating),
                    gaps ? "?" : "", with_gain ? " " : "", with_gain ? gain.text : "",
                    one_differs && !wide ? "*" : "", stand_in, many.disputed ? " (!)" : "");
    if (!wide)
        return;
    /* A probe that was skipped, or has no control, cannot say yes. */
    grid_add_share(grid, many.counts[RATING_YES], rating <= RATING_ILLEGAL ? many.total : 0);
    grid_add(grid, many.best ? result_figure(many.best).text : "", TONE_PLAIN);
    grid_add(grid, one_differs ? rating_headline_word(alone) : "", rating_tone(alone));
}

static void add_key(Page *page, const Signs *signs, bool wide)
{
    const struct {
        bool shown;
        const char *text;
    } parts[] = {
        {signs->gain && !wide, "9x: by hand it is up to 9 times as fast."},
        {signs->partial, "in part: only some cases, or some of the work."},
        {signs->illegal, "illegal: no compiler may, so you must."},
        {signs->code && signs->timed, "(code): from generated code, not timed."},
        {signs->code && !signs->timed && wide, "instr.: instructions that stay in the loop."},
        {signs->only_one, "(one): timed only with one work-item."},
        {signs->one_differs, "*: one work-item gets another answer."},
        {signs->gaps, "?: some cases gave no answer."},
        {signs->disputed, "(!): machines disagree."}};
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].shown)
            append_item(key, " ", "%s", parts[i].text);
    if (key->len > 0)
        page_paragraph(page, TONE_FAINT, "%s", key->str);
}

static void add_table(Page *page, GPtrArray *headings)
{
    const bool wide = headings->len == 1;
    Signs signs = {.hoisting = true};
    g_autoptr(Grid) grid = grid_new();
    grid->unsplit = headings->len <= TERMINAL_DEVICES;
    grid_add_column(grid, "kind of work", COLUMN_TEXT);
    for (guint h = 0; h < headings->len && !wide; h++) {
        const Heading *heading = headings->pdata[h];
        g_autofree char *title =
            g_strconcat(heading->title, heading->untimed ? " (code)" : "", NULL);
        grid_add_column(grid, title, COLUMN_TEXT);
    }
    if (wide) {
        grid_add_column(grid, "answer", COLUMN_TEXT);
        grid_add_column(grid, "yes in", COLUMN_FIGURE);
        grid_add_column(grid, "most gained by hand", COLUMN_FIGURE);
        grid_add_column(grid, "one work-item", COLUMN_TEXT);
        grid->hides_empty = true;
    }
    g_autoptr(GPtrArray) kinds = kinds_of(headings, headings);
    for (guint k = 0; k < kinds->len; k++) {
        grid_add(grid, kinds->pdata[k], TONE_PLAIN);
        for (guint h = 0; h < headings->len; h++) {
            const GPtrArray *rows = rows_of_kind(headings->pdata[h], kinds->pdata[k]);
            if (rows)
                add_kind(grid, headings, headings->pdata[h], rows, &signs);
            else
                grid_add(grid, "not run", TONE_FAINT);
        }
    }
    page_paragraph(page, TONE_STRONG, "Does the compiler %s? %s",
                   signs.hoisting ? "hoist it out of a loop, or must you" : "optimise it for you",
                   !signs.timed                    ? "(From code, not timed.)"
                   : signs.only_one || signs.fixed ? ""
                                                   : "(With many work-items.)");
    if (wide && *((const Heading *)headings->pdata[0])->title)
        page_paragraph(page, TONE_PLAIN, "This table is for %s.",
                       ((const Heading *)headings->pdata[0])->title);
    page_grid(page, grid);
    add_key(page, &signs, wide);
}

static int compare_best(gconstpointer a, gconstpointer b)
{
    return compare_gains(tally_rows(*(GPtrArray *const *)a, BASIS_MANY).best,
                         tally_rows(*(GPtrArray *const *)b, BASIS_MANY).best);
}

/* The rows (GPtrArray *) of the kinds in which hand gains most. */
static GPtrArray *costliest_kinds(const Heading *heading)
{
    GPtrArray *kinds = g_ptr_array_new();
    for (guint i = 0; i < heading->kinds->len; i++)
        if (tally_rows(heading->kinds->pdata[i], BASIS_MANY).best)
            g_ptr_array_add(kinds, heading->kinds->pdata[i]);
    g_ptr_array_sort(kinds, compare_best);
    g_ptr_array_set_size(kinds, (gint)MIN(kinds->len, ADVICE_SHOWN));
    return kinds;
}

static void add_advice(Page *page, const GPtrArray *headings)
{
    const bool one = headings->len == 1;
    g_autoptr(Grid) grid = grid_new();
    if (one)
        grid_add_columns(grid, "probe gain", COLUMN_TEXT);
    else
        grid_add_column(grid, "on", COLUMN_TEXT);
    grid_add_column(grid, one ? "what to do first" : "do these by hand first", COLUMN_TEXT);
    for (guint h = 0; h < headings->len; h++) {
        const Heading *heading = headings->pdata[h];
        g_autoptr(GPtrArray) kinds = costliest_kinds(heading);
        g_autoptr(GString) list = g_string_new(NULL);
        for (guint i = 0; i < kinds->len; i++) {
            const Result *best = tally_rows(kinds->pdata[i], BASIS_MANY).best;
            const Figure gain = result_figure(best);
            const char *const fields[] = {best->probe->name, gain.text, result_advice(best)};
            if (one)
                grid_add_texts(grid, fields, G_N_ELEMENTS(fields));
            else if (i < KINDS_LISTED)
                append_item(list, "; ", "%s (%s)", row_kind(first_row(kinds->pdata[i])), gain.text);
        }
        if (!one)
            grid_add_texts(
                grid, (const char *[]){heading->title, list->len ? list->str : "no gain was found"},
                2);
    }
    page_grid(page, grid);
}

void headline_page(Page *page, const GPtrArray *devices)
{
    g_autoptr(GPtrArray) shown =
        headline_devices(devices, page->format == FORMAT_TABLE ? TERMINAL_DEVICES : PAGE_DEVICES);
    g_autoptr(GPtrArray) headings = headings_of(shown);
    if (headings->len == 0)
        return;
    add_table(page, headings);
    add_advice(page, headings);
}
