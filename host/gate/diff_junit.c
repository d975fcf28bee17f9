#include "format/junit.h"
#include "gate/diff_report.h"
#include "gate/diff_words.h"
#include "run/identity.h"

static void add_case(Junit *junit, const Diff *diff, const DiffRow *row)
{
    const Cell *cell = diff_row_answer(row)->cell;
    const char *grounds = diff_row_grounds(row);
    g_autofree char *name = diff_row_name(row), *verdicts = diff_row_verdicts(row);
    g_autofree char *message = g_strdup_printf("%s: %s%s%s", change_names[row->change], verdicts,
                                               *grounds ? ": " : "", grounds);
    JunitCase test = {name, JUNIT_PASSED, message, row->after.cell ? cell->log : NULL};
    if (row->change == CHANGE_REGRESSED || row->change == CHANGE_LOST)
        test.outcome = JUNIT_FAILURE;
    else if (diff_row_is_error(diff, row))
        test.outcome = JUNIT_ERROR;
    else if (row->change == CHANGE_INCOMPARABLE || cell->status != STATUS_OK)
        test.outcome = JUNIT_SKIPPED;
    junit_case(junit, test);
}

static void add_suite(Junit *junit, const Diff *diff, const DeviceDiff *device)
{
    const Run *run = device_diff_run(device);
    g_autofree char *name = device_title(&run->device);
    g_autofree char *suite = g_strjoin(" ", run->device.vendor, name, run->device.driver, NULL);
    junit_suite(junit, suite);
    for (guint i = 0; i < device->rows->len; i++)
        add_case(junit, diff, &g_array_index(device->rows, DiffRow, i));
    for (guint i = 0; diff->gated && device->faults > 0 && i < run->faults->len; i++) {
        g_autofree char *fault = g_strdup_printf("driver fault %u", i + 1);
        junit_case(junit, (JunitCase){fault, JUNIT_ERROR, run->faults->pdata[i], NULL});
    }
}

char *diff_junit(const Diff *diff)
{
    Junit *junit = junit_begin("clprobe diff");
    for (guint i = 0; i < diff->devices->len; i++)
        add_suite(junit, diff, diff->devices->pdata[i]);
    if (diff_has_nothing_in_common(diff)) {
        junit_suite(junit, "comparison");
        junit_case(junit, (JunitCase){"baseline", JUNIT_FAILURE, DIFF_NOTHING_IN_COMMON, NULL});
    }
    if (diff->driver_failed)
        junit_driver_failure(junit);
    return junit_end(junit);
}
