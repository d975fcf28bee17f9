#include "report/data.h"

#include <math.h>

#include "format/grid.h"
#include "format/junit.h"
#include "report/device_text.h"
#include "report/tables.h"
#include "report/text.h"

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
    grid_add_columns(grid, "environment host run kernel", COLUMN_TEXT);
    grid_add_columns(grid, "simd_width local_bytes scalar_registers scratch_bytes occupancy",
                     COLUMN_NUMBER);
    grid_add_columns(grid, "occupancy_limit board", COLUMN_TEXT);
    return grid;
}

static void add_cell(Grid *grid, const DeviceResults *device, const Row *row, const Result *result)
{
    const Device *info = &device->newest->device;
    const Judgement *judgement = &result->judgement;
    const char *const identity[] = {info->vendor,
                                    info->name,
                                    info->driver,
                                    row->probe->name,
                                    shape_names[result->cell->shape],
                                    row->options,
                                    evidence_names[result->cell->evidence],
                                    status_names[result->cell->status],
                                    verdict_names[judgement->verdict]};
    grid_add_texts(grid, identity, G_N_ELEMENTS(identity));
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.middle : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.low : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.high : NAN);
    grid_add(grid, result->note, TONE_PLAIN);
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add_number(grid, judgement->cost[role]);
    grid_add_count(grid, result->cell->evidence == EVIDENCE_TIMING
                             ? (gint64)result->cell->variants[ROLE_PLAIN].samples->len
                             : UNKNOWN);

    const char *const method[] = {
        result->cell->variants[ROLE_PLAIN].samples->len ? clock_names[result->cell->clock] : NULL,
        isfinite(judgement->cost[ROLE_PLAIN]) ? cost_unit(result) : NULL, result->cell->isa,
        row->probe->illegal};
    grid_add_texts(grid, method, G_N_ELEMENTS(method));
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add_resources(grid, &result->cell->variants[role]);
    grid_add_count(grid, info->slot);
    grid_add_count(grid, result->machines);
    const char *const origin[] = {device->environment, result->run->host.id, result->run->id,
                                  result->cell->variants[ROLE_PLAIN].kernel};
    grid_add_texts(grid, origin, G_N_ELEMENTS(origin));
    const Resources *taken = &result->cell->variants[ROLE_PLAIN].resources;
    const gint64 figures[] = {taken->simd_width, taken->local_bytes, taken->scalar_registers,
                              taken->scratch_bytes, taken->occupancy};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        grid_add_count(grid, figures[i]);
    grid_add(grid, occupancy_limit_names[taken->occupancy_limit], TONE_PLAIN);
    grid_add(grid, info->board, TONE_PLAIN);
}

static void add_cells(Grid *grid, const DeviceResults *device)
{
    for (guint i = 0; i < device->rows->len; i++) {
        const Row *row = device->rows->pdata[i];
        for (int place = 0; place < ROW_LENGTH; place++)
            if (row->results[place])
                add_cell(grid, device, row, row->results[place]);
    }
}

char *data_csv(const Index *index)
{
    g_autoptr(Grid) grid = cells_begin();
    for (guint i = 0; i < index->devices->len; i++)
        add_cells(grid, index->devices->pdata[i]);
    GString *text = g_string_new(NULL);
    grid_to_csv(grid, text);
    return g_string_free(text, FALSE);
}

static json_t *describe_device(const DeviceResults *device)
{
    const Device *info = &device->newest->device;
    g_autoptr(GPtrArray) answers = device_summaries(device);
    return json_pack("{ss ss ss ss ss sI ss si ss sb ss so so}", "vendor", info->vendor, "device",
                     info->name, "driver", info->driver, "platform", info->platform, "type",
                     device_type_names[info->type], "slot", (json_int_t)info->slot, "environment",
                     device->environment, "machines", (int)g_hash_table_size(device->machines),
                     "started", device->newest->started, "complete", device->newest->complete,
                     "gate", gate_names[device->newest->gate], "faults",
                     json_of_texts(device->newest->faults), "answers", json_of_texts(answers));
}

/* Written a device at a time: as one JSON value, a large index would take several times its size.
 */
char *data_json(const Index *index)
{
    GString *text = g_string_new("{\"clprobe\":\"" CLPROBE_VERSION "\",\n\"devices\":[");
    for (guint i = 0; i < index->devices->len; i++)
        append_json_item(text, describe_device(index->devices->pdata[i]));
    g_string_append(text, "\n],\n\"cells\":[");
    for (guint i = 0; i < index->devices->len; i++) {
        g_autoptr(Grid) grid = cells_begin();
        add_cells(grid, index->devices->pdata[i]);
        json_t *cells = grid_to_json(grid);
        for (size_t c = 0; c < json_array_size(cells); c++)
            append_json_item(text, json_incref(json_array_get(cells, c)));
        json_decref(cells);
    }
    g_string_append(text, "\n]}\n");
    return g_string_free(text, FALSE);
}

/* A verdict of `no` is a finding, so it passes. */
static void add_case(Junit *junit, const Row *row, int place)
{
    const Result *result = row->results[place];
    g_autofree char *name =
        g_strdup_printf("%s [%s%s%s]", row->probe->name, result_shape_name(result),
                        *row->options ? " " : "", row->options);
    g_autofree char *finding = result_text(result);
    g_autofree char *message = g_strconcat(finding, *result->note ? ": " : "", result->note, NULL);
    junit_case(junit, (JunitCase){name,
                                  result->cell->status == STATUS_OK         ? JUNIT_PASSED
                                  : result->cell->status == STATUS_SKIPPED  ? JUNIT_SKIPPED
                                  : result->cell->status == STATUS_MISMATCH ? JUNIT_FAILURE
                                                                            : JUNIT_ERROR,
                                  message, result->cell->log});
}

static void add_suite(Junit *junit, const DeviceResults *device)
{
    g_autofree char *name = device_heading(device);
    junit_suite(junit, name);
    for (guint i = 0; i < device->rows->len; i++)
        for (int place = 0; place < ROW_LENGTH; place++)
            if (((const Row *)device->rows->pdata[i])->results[place])
                add_case(junit, device->rows->pdata[i], place);
    for (guint i = 0; i < device->newest->faults->len; i++) {
        g_autofree char *fault = g_strdup_printf("driver fault %u", i + 1);
        junit_case(junit, (JunitCase){fault, JUNIT_ERROR, device->newest->faults->pdata[i], NULL});
    }
    if (!device->newest->complete)
        junit_case(junit, (JunitCase){"whole run", JUNIT_ERROR, "the run was interrupted", NULL});
}

char *data_junit(const Index *index, bool driver_failed)
{
    Junit *junit = junit_begin("clprobe");
    for (guint i = 0; i < index->devices->len; i++)
        add_suite(junit, index->devices->pdata[i]);
    if (driver_failed)
        junit_driver_failure(junit);
    return junit_end(junit);
}
