#include <math.h>
#include <string.h>

#include "base/text.h"
#include "format/page.h"
#include "gate/view.h"
#include "report/text.h"
#include "run/identity.h"

/* Of rows that fail nothing, a table shows this many, unless every row is wanted. */
enum { ROUTINE_ROWS = 10 };

/* The tables of a device, in the order of its rows. */
typedef enum {
    TABLE_CHANGED_RESULT = CHANGE_COUNT,
    TABLE_FAILING,
    TABLE_VERDICT_WORSE,
    TABLE_VARIES,
    TABLE_SKIPPED,
    TABLE_KNOWN_FAILURE,
} TableKind;

static const struct {
    int kind; /* a TableKind or a Change */
    Tone tone;
    const char *title; /* NULL for the change's name */
} tables[] = {
    {TABLE_CHANGED_RESULT, TONE_BAD, "changed result"},
    {CHANGE_REGRESSED, TONE_BAD, NULL},
    {CHANGE_LOST, TONE_BAD, NULL},
    {TABLE_FAILING, TONE_BAD, "failing, not accepted"},
    {CHANGE_UNCLEAR, TONE_MIXED, NULL},
    {TABLE_VERDICT_WORSE, TONE_MIXED, "worse verdict, no slower"},
    {TABLE_VARIES, TONE_MIXED, "outputs vary"},
    {TABLE_SKIPPED, TONE_MIXED, "skipped"},
    {TABLE_KNOWN_FAILURE, TONE_MIXED, "failing, not regressed"},
    {CHANGE_IMPROVED, TONE_GOOD, NULL},
    {CHANGE_INCOMPARABLE, TONE_MIXED, NULL},
    {CHANGE_NEW, TONE_PLAIN, NULL},
    {CHANGE_UNCHANGED, TONE_FAINT, NULL},
};

static const DiffRow *row_at(const DeviceDiff *device, guint index)
{
    return &g_array_index(device->rows, DiffRow, index);
}

static int table_of(const DiffRow *row)
{
    const Comparison *comparison = &row->comparison;
    const bool no_slower =
        comparison->change == CHANGE_UNCHANGED || comparison->change == CHANGE_IMPROVED;
    if (comparison->result == RESULT_CHANGED)
        return TABLE_CHANGED_RESULT;
    if (row->fails_unaccepted)
        return TABLE_FAILING;
    if ((no_slower || comparison->change == CHANGE_NEW) && row->after.cell->status != STATUS_OK)
        return cell_failed(row->after.cell) ? TABLE_KNOWN_FAILURE : TABLE_SKIPPED;
    if (no_slower && comparison->verdict_worse)
        return TABLE_VERDICT_WORSE;
    return no_slower && comparison->result == RESULT_VARIES ? TABLE_VARIES
                                                            : (int)comparison->change;
}

/* A row's fields; a table leaves out the columns that are empty in all its rows. */
static const struct {
    const char *title;
    ColumnKind kind;
} columns[] = {{NULL, COLUMN_TEXT},      {"kernel", COLUMN_TEXT},   {"old", COLUMN_FIGURE},
               {"new", COLUMN_FIGURE},   {"per", COLUMN_TEXT},      {"factor", COLUMN_FIGURE},
               {"verdict", COLUMN_TEXT}, {"baseline", COLUMN_TEXT}, {"why", COLUMN_TEXT}};
enum { COLUMNS = G_N_ELEMENTS(columns), FACTOR_COLUMN = 5, WHY_COLUMN = COLUMNS - 1 };

static GStrv fields_of(const DeviceDiff *device, const DiffRow *row)
{
    const Role role = diff_row_role(row);
    const KernelChange *kernel = &row->comparison.kernels[role];
    const bool has_cost = !isnan(kernel->before) || !isnan(kernel->after);
    const bool other_run = row->before.cell && row->before.run != device->before;
    const char *grounds = diff_row_grounds(row);
    char *fields[COLUMNS + 1] = {
        diff_row_name(row),
        g_strdup(has_cost ? diff_row_kernel(row, role) : ""),
        diff_cost_text(kernel->before, kernel->unit),
        diff_cost_text(kernel->after, kernel->unit),
        g_strdup(!has_cost || kernel->unit == UNIT_BYTES ? ""
                 : kernel->unit == UNIT_LAUNCH           ? "launch"
                                                         : "trip"),
        diff_factor_text(kernel->slowdown),
        diff_row_verdicts(row),
        g_strdup(other_run ? row->before.run->id : ""),
        g_strdup(grounds +
                 (g_str_has_prefix(grounds, CHANGED_RESULT) ? strlen(CHANGED_RESULT) : 0))};
    return g_memdup2(fields, sizeof fields);
}

/* A terminal has no room for them beside the figures. Rows with the same grounds share a line. */
static void add_grounds(Page *page, const GPtrArray *lines)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < lines->len; i++) {
        char *const *line = lines->pdata[i];
        if (!*line[WHY_COLUMN] || !g_hash_table_add(told, line[WHY_COLUMN]))
            continue;
        guint others = 0;
        for (guint later = i + 1; later < lines->len; later++)
            others += g_str_equal(((GStrv)lines->pdata[later])[WHY_COLUMN], line[WHY_COLUMN]);
        g_autofree char *more = others ? g_strdup_printf(" and %u more", others) : g_strdup("");
        page_paragraph(page, TONE_PLAIN, "%s%s: %s", line[0], more, line[WHY_COLUMN]);
    }
}

static void add_table(Page *page, const GPtrArray *lines, const char *title, Tone tone)
{
    bool used[COLUMNS] = {true};
    for (guint i = 0; i < lines->len; i++)
        for (guint column = 0; column < COLUMNS; column++)
            used[column] |= *((GStrv)lines->pdata[i])[column] != '\0';
    used[WHY_COLUMN] &= page->format != FORMAT_TABLE;
    g_autoptr(Grid) grid = grid_new();
    for (guint column = 0; column < COLUMNS; column++)
        if (used[column])
            grid_add_column(grid, column ? columns[column].title : title, columns[column].kind);
    for (guint i = 0; i < lines->len; i++)
        for (guint column = 0; column < COLUMNS; column++)
            if (used[column])
                grid_add(grid, ((GStrv)lines->pdata[i])[column],
                         column == FACTOR_COLUMN || (column == 0 && tone == TONE_BAD) ? tone
                                                                                      : TONE_PLAIN);
    page_grid(page, grid);
    if (page->format == FORMAT_TABLE)
        add_grounds(page, lines);
}

static guint room_in(int kind, Tone tone, const DeviceDiff *device)
{
    if (kind == CHANGE_UNCHANGED)
        return device->rows->len <= ROUTINE_ROWS ? ROUTINE_ROWS : 0;
    return (tone == TONE_BAD && device->after) || kind == TABLE_VERDICT_WORSE ? G_MAXUINT
                                                                              : ROUTINE_ROWS;
}

/* Returns the number of rows shown. */
static guint add_tables(Page *page, const DeviceDiff *device, bool all_rows)
{
    guint shown = 0;
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        const guint room = all_rows ? G_MAXUINT : room_in(tables[t].kind, tables[t].tone, device);
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        for (guint i = 0; i < device->rows->len && lines->len < room; i++)
            if (table_of(row_at(device, i)) == tables[t].kind)
                g_ptr_array_add(lines, fields_of(device, row_at(device, i)));
        add_table(page, lines, tables[t].title ? tables[t].title : change_names[tables[t].kind],
                  tables[t].tone);
        shown += lines->len;
    }
    return shown;
}

static void add_count(GString *text, guint count, const char *what)
{
    if (count > 0)
        g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", count, what);
}

static void add_counts(GString *text, const guint counts[CHANGE_COUNT], guint changed_results,
                       Change last)
{
    add_count(text, changed_results, changed_results == 1 ? "changed result" : "changed results");
    for (Change change = 0; change <= last; change++)
        add_count(text, counts[change] - (change == CHANGE_REGRESSED ? changed_results : 0),
                  change_names[change]);
}

/* What the comparison could not see, for want of something in the baseline. */
static void add_limits(GString *text, const DeviceDiff *device)
{
    guint loaded = 0, without_outputs = 0;
    for (guint i = 0; i < device->rows->len; i++) {
        const DiffRow *row = row_at(device, i);
        const Cell *old = row->before.cell;
        if (!old || !row->after.cell || old->evidence != EVIDENCE_TIMING ||
            old->status != STATUS_OK)
            continue;
        loaded += row->comparison.change == CHANGE_UNCLEAR && cell_was_loaded(row->before.run, old);
        without_outputs +=
            row->comparison.result == RESULT_NONE && !isnan(comparison_slowdown(&row->comparison));
    }
    if (loaded > 0)
        g_string_append(text, " The baseline was timed on a busy machine; accept a quiet run.");
    if (without_outputs > 0)
        g_string_append_printf(text, " For %u cell%s there are no outputs to compare.",
                               without_outputs, plural(without_outputs));
}

static void add_circumstances(Page *page, const Diff *diff, const DeviceDiff *device)
{
    const Run *before = device->before, *after = device->after;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Driver %s -> %s. The baseline is the %srun %s.", before->device.driver,
                    after->device.driver,
                    before->gate == GATE_ACCEPTED && before->accepted ? "accepted " : "",
                    before->id);
    g_string_append_printf(
        text, " The threshold is %.4g%%.",
        100 * (diff->threshold > 0 ? diff->threshold : device_threshold(&after->device)) - 100);
    if (!g_str_equal(before->device.name, after->device.name))
        g_string_append_printf(text, " The device was called %s.", before->device.name);
    if (!run_same_machine(before, after) && after->device.type != DEVICE_TARGET)
        g_string_append(text, " The baseline is another machine's, so only ratios are compared.");
    g_autofree char *was = run_environment(before), *is = run_environment(after);
    if (!g_str_equal(was, is))
        g_string_append_printf(text, " The environment changed: %s -> %s.", *was ? was : "nothing",
                               *is ? is : "nothing");
    add_limits(text, device);
    page_paragraph(page, TONE_PLAIN, "%s", text->str);
}

static void introduce(Page *page, const Diff *diff, const DeviceDiff *device)
{
    const Device *named = &device_diff_run(device)->device;
    g_autofree char *name = device_title(named);
    g_autofree char *heading = g_strconcat(named->vendor, ": ", name, NULL);
    page_heading(page, heading);
    if (!device->after)
        page_paragraph(page, TONE_BAD, "The device has gone. Its driver was %s, in the run %s.",
                       named->driver, device->before->id);
    else if (!device->before)
        page_paragraph(page, TONE_PLAIN, "Driver %s. The device has no baseline.", named->driver);
    else
        add_circumstances(page, diff, device);
    if (device->changed_results > 0)
        page_paragraph(page, TONE_BAD,
                       "From the same source and inputs, this driver computes other results than "
                       "the baseline's did.");
    for (guint i = 0; device->after && i < device->after->faults->len; i++)
        page_paragraph(page, TONE_BAD, "%s", (const char *)device->after->faults->pdata[i]);
}

/* A file that was deleted from a folder looks the same as one that was left out on purpose. */
static void add_unasked(Page *page, const GPtrArray *probes)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(probes->len, ROUTINE_ROWS); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", (const char *)probes->pdata[i]);
    if (probes->len > ROUTINE_ROWS)
        g_string_append_printf(names, " and %u more", probes->len - ROUTINE_ROWS);
    if (probes->len > 0)
        page_paragraph(page, TONE_MIXED, "In the baseline, but not run: %s.", names->str);
}

static void add_device(Page *page, const Diff *diff, const DeviceDiff *device, bool all_rows)
{
    introduce(page, diff, device);
    const guint shown = add_tables(page, device, all_rows);
    add_unasked(page, device->unasked_probes);
    g_autoptr(GString) counts = g_string_new(NULL);
    add_counts(counts, device->counts, device->changed_results, CHANGE_UNCHANGED);
    add_count(counts, device->unasked, "not asked for");
    page_paragraph(page, TONE_FAINT, "Cells: %s.%s", counts->str,
                   shown < device->rows->len ? " --all-rows lists them all." : "");
}

static void add_conclusion(Page *page, const Diff *diff)
{
    guint counts[CHANGE_COUNT] = {}, changed_results = 0, failures = 0, varying = 0, skipped = 0,
          known = 0, faults = diff->driver_failed;
    for (Change change = 0; change < CHANGE_COUNT; change++)
        counts[change] = diff_count(diff, change);
    for (guint i = 0; i < diff->devices->len; i++) {
        const DeviceDiff *device = diff->devices->pdata[i];
        changed_results += device->changed_results;
        failures += device->failures;
        for (guint row = 0; row < device->rows->len; row++) {
            varying += row_at(device, row)->comparison.result == RESULT_VARIES;
            skipped += table_of(row_at(device, row)) == TABLE_SKIPPED;
            known += table_of(row_at(device, row)) == TABLE_KNOWN_FAILURE;
        }
        faults += device->faults;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    add_counts(text, counts, changed_results, CHANGE_NEW);
    add_count(text, failures, "failing and not accepted");
    add_count(text, varying, "with outputs that vary");
    add_count(text, skipped, "skipped");
    add_count(text, known, "failing");
    if (faults > 0)
        g_string_append_printf(text, "%sa driver failed", text->len ? "; " : "");
    const char *shortfall = diff_shortfall(diff);
    if (shortfall)
        g_string_append_printf(text, "%s%s", text->len ? "; " : "", shortfall);

    if (diff_fails(diff))
        page_paragraph(page, TONE_BAD, "Failed: %s.", text->str);
    else if (counts[CHANGE_UNCLEAR] + counts[CHANGE_INCOMPARABLE] + varying + skipped + known > 0)
        page_paragraph(page, TONE_MIXED, "Passed, but not every cell could be judged: %s.",
                       text->str);
    else
        page_paragraph(page, TONE_GOOD, "Passed: no regression%s%s.", text->len ? "; " : "",
                       text->str);
}

const char *diff_row_group(const DiffRow *row, Tone *tone)
{
    size_t t = 0;
    while (tables[t].kind != table_of(row))
        t++;
    *tone = tables[t].tone;
    return tables[t].title ? tables[t].title : change_names[tables[t].kind];
}

void diff_preface(Page *page, const Diff *diff)
{
    add_conclusion(page, diff);
    for (guint i = 0; i < diff->devices->len; i++)
        introduce(page, diff, diff->devices->pdata[i]);
}

char *diff_report(const Diff *diff, const Style *style)
{
    if (style->format == FORMAT_CSV || style->format == FORMAT_JSON)
        return diff_data(diff, style->format);
    if (style->format == FORMAT_HTML)
        return diff_html(diff);
    /* A page is read from its top, and a terminal from its last line. */
    Page page = page_begin(style->format, style->colour, DIFF_TITLE);
    if (style->format != FORMAT_TABLE)
        add_conclusion(&page, diff);
    for (guint i = 0; i < diff->devices->len; i++)
        add_device(&page, diff, diff->devices->pdata[i], style->all_rows);
    if (style->format == FORMAT_TABLE)
        add_conclusion(&page, diff);
    return page_end(&page);
}
