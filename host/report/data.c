#include "report/data.h"

#include <math.h>

#include "format/grid.h"
#include "format/junit.h"
#include "report/answer.h"
#include "report/label.h"
#include "report/wording.h"

static Grid *cells_begin(void)
{
    Grid *grid = grid_new();
    grid_add_columns(grid, "vendor device driver probe shape options evidence status verdict",
                     COLUMN_TEXT);
    grid_add_columns(grid, "speedup speedup_low speedup_high", COLUMN_NUMBER);
    grid_add_columns(grid, "note", COLUMN_TEXT);
    grid_add_columns(grid, "plain_cost hand_cost control_cost rounds", COLUMN_NUMBER);
    grid_add_columns(grid, "clock cost_unit isa illegal", COLUMN_TEXT);
    grid_add_columns(
        grid,
        "plain_registers plain_spill_bytes plain_private_bytes plain_code_bytes "
        "hand_registers hand_spill_bytes hand_private_bytes hand_code_bytes "
        "control_registers control_spill_bytes control_private_bytes control_code_bytes "
        "slot machines",
        COLUMN_NUMBER);
    grid_add_columns(grid, "environment host run", COLUMN_TEXT);
    return grid;
}

static void add_cell(Grid *grid, const Sheet *sheet, const Row *row, const Entry *entry)
{
    const Device *device = sheet->device;
    const Judgement *judgement = &entry->judgement;
    const char *const identity[] = {device->vendor,
                                    device->name,
                                    device->driver,
                                    row->question->name,
                                    shape_names[entry->shape],
                                    row->options,
                                    evidence_names[entry->evidence],
                                    status_names[entry->status],
                                    verdict_names[judgement->verdict]};
    grid_add_texts(grid, identity, G_N_ELEMENTS(identity));
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.middle : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.low : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.high : NAN);
    grid_add(grid, entry->note, TONE_PLAIN);
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add_number(grid, judgement->cost[role]);
    grid_add_count(grid, entry->evidence == EVIDENCE_TIMING ? (gint64)entry->rounds : UNKNOWN);

    const char *const method[] = {entry->rounds ? clock_names[entry->clock] : NULL,
                                  isfinite(judgement->cost[ROLE_PLAIN]) ? cost_unit(entry) : NULL,
                                  entry->isa, row->question->illegal};
    grid_add_texts(grid, method, G_N_ELEMENTS(method));
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add_resources(grid, &entry->variants[role]);
    grid_add_count(grid, device->slot);
    grid_add_count(grid, entry->machines);
    const char *const origin[] = {sheet->environment, entry->origin->host, entry->origin->id};
    grid_add_texts(grid, origin, G_N_ELEMENTS(origin));
}

static void add_cells(Grid *grid, const Sheet *sheet)
{
    for (guint i = 0; i < sheet->rows->len; i++) {
        const Row *row = sheet->rows->pdata[i];
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (row->lanes[lane])
                add_cell(grid, sheet, row, row->lanes[lane]);
    }
}

char *data_csv(const Survey *survey)
{
    g_autoptr(Grid) grid = cells_begin();
    for (guint i = 0; i < survey->sheets->len; i++)
        add_cells(grid, survey->sheets->pdata[i]);
    GString *text = g_string_new(NULL);
    grid_to_csv(grid, text);
    return g_string_free(text, FALSE);
}

static json_t *describe_sheet(const Sheet *sheet)
{
    const Device *device = sheet->device;
    g_autoptr(GPtrArray) answers = sheet_answers(sheet);
    return json_pack("{ss ss ss ss ss sI ss si ss sb ss so so}", "vendor", device->vendor, "device",
                     device->name, "driver", device->driver, "platform", device->platform, "type",
                     device_type_names[device->type], "slot", (json_int_t)device->slot,
                     "environment", sheet->environment, "machines",
                     (int)g_hash_table_size(sheet->machines), "started", sheet->newest->started,
                     "complete", sheet->newest->complete, "gate", gate_names[sheet->newest->gate],
                     "faults", json_of_texts(sheet->faults), "answers", json_of_texts(answers));
}

/* Written a sheet at a time: as one JSON value, a large survey would take several times its size.
 */
char *data_json(const Survey *survey)
{
    GString *text = g_string_new("{\"clprobe\":\"" CLPROBE_VERSION "\",\n\"devices\":[");
    for (guint i = 0; i < survey->sheets->len; i++)
        append_json_item(text, describe_sheet(survey->sheets->pdata[i]));
    g_string_append(text, "\n],\n\"cells\":[");
    for (guint i = 0; i < survey->sheets->len; i++) {
        g_autoptr(Grid) grid = cells_begin();
        add_cells(grid, survey->sheets->pdata[i]);
        json_t *cells = grid_to_json(grid);
        for (size_t c = 0; c < json_array_size(cells); c++)
            append_json_item(text, json_incref(json_array_get(cells, c)));
        json_decref(cells);
    }
    g_string_append(text, "\n]}\n");
    return g_string_free(text, FALSE);
}

/* A verdict of `no` is a finding, so it passes. */
static void add_case(Junit *junit, const Row *row, int lane)
{
    const Entry *entry = row->lanes[lane];
    g_autofree char *name = g_strdup_printf("%s [%s%s%s]", row->question->name, lane_name(lane),
                                            *row->options ? " " : "", row->options);
    g_autofree char *finding = entry_text(entry);
    g_autofree char *message = g_strconcat(finding, *entry->note ? ": " : "", entry->note, NULL);
    junit_case(junit, (JunitCase){name,
                                  entry->status == STATUS_OK         ? JUNIT_PASSED
                                  : entry->status == STATUS_SKIPPED  ? JUNIT_SKIPPED
                                  : entry->status == STATUS_MISMATCH ? JUNIT_FAILURE
                                                                     : JUNIT_ERROR,
                                  message, entry->log});
}

static void add_suite(Junit *junit, const Sheet *sheet)
{
    g_autofree char *name = label_heading(sheet);
    junit_suite(junit, name);
    for (guint i = 0; i < sheet->rows->len; i++)
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (((const Row *)sheet->rows->pdata[i])->lanes[lane])
                add_case(junit, sheet->rows->pdata[i], lane);
    for (guint i = 0; i < sheet->faults->len; i++) {
        g_autofree char *fault = g_strdup_printf("driver fault %u", i + 1);
        junit_case(junit, (JunitCase){fault, JUNIT_ERROR, sheet->faults->pdata[i], NULL});
    }
    if (!sheet->newest->complete)
        junit_case(junit, (JunitCase){"whole run", JUNIT_ERROR, "the run was interrupted", NULL});
}

char *data_junit(const Survey *survey, bool driver_failed)
{
    Junit *junit = junit_begin("clprobe");
    for (guint i = 0; i < survey->sheets->len; i++)
        add_suite(junit, survey->sheets->pdata[i]);
    if (driver_failed)
        junit_driver_failure(junit);
    return junit_end(junit);
}
