#include "format/junit.h"
#include "gate/view.h"
#include "run/identity.h"

static void add_part(GString *message, const char *lead, const char *part)
{
    if (*part)
        g_string_append_printf(message, "%s%s", lead, part);
}

static Outcome outcome_of(const DiffRow *row)
{
    const Change change = row->comparison.change;
    if (diff_row_fails(row))
        return row->fails_unaccepted ? JUNIT_ERROR : JUNIT_FAILURE;
    return change == CHANGE_UNCLEAR || change == CHANGE_INCOMPARABLE ||
                   row->comparison.result == RESULT_VARIES || row->after.cell->status != STATUS_OK
               ? JUNIT_SKIPPED
               : JUNIT_PASSED;
}

static void add_case(Junit *junit, const DiffRow *row)
{
    g_autofree char *name = diff_row_name(row), *verdicts = diff_row_verdicts(row);
    g_autofree char *times = diff_row_times(row);
    g_autoptr(GString) message = g_string_new(change_names[row->comparison.change]);
    add_part(message, ": ", diff_row_grounds(row));
    add_part(message, ": ", times);
    add_part(message, ": ", verdicts);
    add_part(message, "; baseline ", row->before.cell ? row->before.run->id : "");
    junit_case(junit, (JunitCase){name, outcome_of(row), message->str,
                                  row->after.cell ? row->after.cell->log : NULL});
}

static void add_suite(Junit *junit, const DeviceDiff *device)
{
    const Run *run = device_diff_run(device);
    g_autofree char *name = device_title(&run->device);
    g_autofree char *suite = g_strjoin(" ", run->device.vendor, name, run->device.driver, NULL);
    junit_suite(junit, suite);
    for (guint i = 0; i < device->rows->len; i++)
        add_case(junit, &g_array_index(device->rows, DiffRow, i));
    for (guint i = 0; device->faults > 0 && i < run->faults->len; i++) {
        g_autofree char *fault = g_strdup_printf("driver fault %u", i + 1);
        junit_case(junit, (JunitCase){fault, JUNIT_ERROR, run->faults->pdata[i], NULL});
    }
}

char *diff_junit(const Diff *diff)
{
    Junit *junit = junit_begin("clprobe diff");
    for (guint i = 0; i < diff->devices->len; i++)
        add_suite(junit, diff->devices->pdata[i]);
    const char *shortfall = diff_shortfall(diff);
    if (shortfall) {
        junit_suite(junit, "comparison");
        junit_case(junit, (JunitCase){"baseline", JUNIT_FAILURE, shortfall, NULL});
    }
    if (diff->driver_failed)
        junit_driver_failure(junit);
    return junit_end(junit);
}
