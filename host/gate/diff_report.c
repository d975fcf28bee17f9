#include "gate/diff_report.h"

#include "format/page.h"
#include "gate/diff_words.h"
#include "run/identity.h"

/* More rows than this that all say the same are only counted, unless every row is wanted. */
enum { ROUTINE_ROWS = 10 };

static bool is_listed(const Diff *diff, const DeviceDiff *device, const DiffRow *row)
{
    const Change change = row->change;
    if (change == CHANGE_REGRESSED || change == CHANGE_IMPROVED || diff_row_is_error(diff, row))
        return true;
    if (change == CHANGE_LOST && row->after.cell)
        return true;
    return change != CHANGE_UNCHANGED && device->counts[change] <= ROUTINE_ROWS;
}

/* A table for each change. Returns the number of rows shown. */
static guint add_changes(Page *page, const Diff *diff, const DeviceDiff *device, bool all_rows)
{
    static const Tone tones[CHANGE_COUNT] = {TONE_BAD,   TONE_BAD,   TONE_GOOD,
                                             TONE_MIXED, TONE_PLAIN, TONE_FAINT};
    guint shown = 0;
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        g_autoptr(Grid) grid = grid_new();
        grid_add_column(grid, change_names[change], COLUMN_TEXT);
        grid_add_columns(grid, "verdict why", COLUMN_TEXT);
        for (guint i = 0; i < device->rows->len; i++) {
            const DiffRow *row = &g_array_index(device->rows, DiffRow, i);
            if (row->change != change || !(all_rows || is_listed(diff, device, row)))
                continue;
            g_autofree char *name = diff_row_name(row), *verdicts = diff_row_verdicts(row);
            grid_add(grid, name, TONE_PLAIN);
            grid_add(grid, verdicts, diff_row_is_error(diff, row) ? TONE_BAD : tones[change]);
            grid_add(grid, diff_row_grounds(row), TONE_PLAIN);
        }
        page_grid(page, grid);
        shown += grid_rows(grid);
    }
    return shown;
}

static void add_count(GString *text, guint count, const char *what)
{
    if (count > 0)
        g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", count, what);
}

static void add_circumstances(Page *page, const Run *before, const Run *after)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Driver %s (%.10s) -> %s (%.10s).", before->device.driver,
                    before->started, after->device.driver, after->started);
    if (!g_str_equal(before->device.name, after->device.name))
        g_string_append_printf(text, " The device was called %s.", before->device.name);
    if (!run_same_machine(before, after) && after->device.type != DEVICE_TARGET)
        g_string_append(text, " The baseline is another machine's, so only ratios are compared.");
    g_autofree char *was = run_environment(before), *is = run_environment(after);
    if (!g_str_equal(was, is))
        g_string_append_printf(text, " The environment changed: %s -> %s.", *was ? was : "nothing",
                               *is ? is : "nothing");
    page_paragraph(page, TONE_PLAIN, "%s", text->str);
    g_string_free(text, TRUE);
}

static void add_device(Page *page, const Diff *diff, const DeviceDiff *device, bool all_rows)
{
    const Device *named = &device_diff_run(device)->device;
    g_autofree char *name = device_title(named);
    g_autofree char *heading = g_strconcat(named->vendor, ": ", name, NULL);
    page_heading(page, heading);
    if (!device->after)
        page_paragraph(page, TONE_BAD, "The device has gone. Its driver was %s.", named->driver);
    else if (!device->before)
        page_paragraph(page, TONE_PLAIN, "Driver %s. The device has no baseline.", named->driver);
    else
        add_circumstances(page, device->before, device->after);
    for (guint i = 0; device->after && i < device->after->faults->len; i++)
        page_paragraph(page, TONE_BAD, "%s", (const char *)device->after->faults->pdata[i]);

    const guint shown = add_changes(page, diff, device, all_rows);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (Change change = 0; change < CHANGE_COUNT; change++)
        add_count(counts, device->counts[change], change_names[change]);
    add_count(counts, device->unasked, "not asked for");
    const bool hides_changes = shown + device->counts[CHANGE_UNCHANGED] < device->rows->len;
    page_paragraph(page, TONE_FAINT, "Cells: %s.%s", counts->str,
                   hides_changes ? " --all-rows lists them all." : "");
}

static void add_conclusion(Page *page, const Diff *diff)
{
    guint failures = 0, faults = diff->driver_failed;
    for (guint i = 0; diff->gated && i < diff->devices->len; i++) {
        const DeviceDiff *device = diff->devices->pdata[i];
        failures += device->failures;
        faults += device->faults;
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (Change change = 0; change <= CHANGE_INCOMPARABLE; change++)
        add_count(counts, diff_count(diff, change), change_names[change]);
    add_count(counts, failures, "failing and not accepted");
    if (faults > 0)
        g_string_append_printf(counts, "%sa driver failed", counts->len ? "; " : "");
    if (diff_has_nothing_in_common(diff))
        g_string_append_printf(counts, "%s%s", counts->len ? "; " : "", DIFF_NOTHING_IN_COMMON);

    if (diff_fails(diff))
        page_paragraph(page, TONE_BAD, "Failed: %s.", counts->str);
    else
        page_paragraph(page, TONE_GOOD, "Passed: no regression%s%s.", counts->len ? "; " : "",
                       counts->str);
    if (diff->held_back > 0 && diff_has_nothing_in_common(diff))
        page_paragraph(
            page, TONE_PLAIN,
            "Runs that are incomplete or did not pass the gate are no baseline (%u here).",
            diff->held_back);
}

char *diff_report(const Diff *diff, const Style *style)
{
    if (style->format == FORMAT_CSV || style->format == FORMAT_JSON)
        return diff_data(diff, style->format);
    /* A page is read from its top, and a terminal from its last line. */
    Page page = page_begin(style->format, style->colour, "What changed since the baseline");
    if (style->format != FORMAT_TABLE)
        add_conclusion(&page, diff);
    for (guint i = 0; i < diff->devices->len; i++)
        add_device(&page, diff, diff->devices->pdata[i], style->all_rows);
    if (style->format == FORMAT_TABLE)
        add_conclusion(&page, diff);
    return page_end(&page);
}
