#include "report/sheet.h"

#include <string.h>

#include "run/identity.h"

static guint row_hash(gconstpointer data)
{
    const Row *row = data;
    return g_direct_hash(row->question->name) * 31 + g_direct_hash(row->options);
}

static gboolean row_equal(gconstpointer a, gconstpointer b)
{
    const Row *first = a, *second = b;
    return first->question->name == second->question->name && first->options == second->options;
}

static void row_free(void *data)
{
    Row *row = data;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        entry_free(row->lanes[lane]);
        g_clear_pointer(&row->votes[lane], g_array_unref);
    }
    g_free(row);
}

Sheet *sheet_new(const Run *run, GStringChunk *texts)
{
    g_autofree char *lineage = run_lineage(run);
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.device = device_new(),
                     .lineage = intern_text(texts, lineage),
                     .faults = g_ptr_array_new(),
                     .machines = g_hash_table_new(NULL, NULL),
                     .rows = g_ptr_array_new_with_free_func(row_free),
                     .index = g_hash_table_new(row_hash, row_equal)};
    device_copy(sheet->device, &run->device);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    device_free(sheet->device);
    g_ptr_array_unref(sheet->faults);
    g_hash_table_unref(sheet->machines);
    g_hash_table_unref(sheet->index);
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}

guint sheet_note_run(Sheet *sheet, const Run *run, const Origin *origin, GStringChunk *texts)
{
    if (!sheet->newest || strcmp(origin->age, sheet->newest->age) > 0) {
        sheet->newest = origin;
        g_ptr_array_set_size(sheet->faults, 0);
        for (guint i = 0; i < run->faults->len; i++)
            g_ptr_array_add(sheet->faults,
                            g_string_chunk_insert_const(texts, run->faults->pdata[i]));
    }
    /* Containers of one image share an id. */
    g_autofree char *machine = g_strconcat(run->host.id, run->host.cpu, NULL);
    char *host = g_string_chunk_insert_const(texts, machine);
    if (!g_hash_table_contains(sheet->machines, host))
        g_hash_table_insert(sheet->machines, host,
                            GUINT_TO_POINTER(g_hash_table_size(sheet->machines) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(sheet->machines, host)) - 1;
}

Row *sheet_find(const Sheet *sheet, const char *probe, const char *options)
{
    const Row wanted = {.question = &(Question){.name = probe}, .options = options};
    return g_hash_table_lookup(sheet->index, &wanted);
}

Row *sheet_add_row(Sheet *sheet, const Question *question, const char *options)
{
    Row *row = g_new(Row, 1);
    *row = (Row){.question = question, .options = options};
    g_ptr_array_add(sheet->rows, row);
    g_hash_table_add(sheet->index, row);
    return row;
}

const char *lane_name(int lane)
{
    return lane == LANE_CODE ? evidence_names[EVIDENCE_CODE] : shape_names[lane];
}

Evidence lane_evidence(int lane)
{
    return lane == LANE_CODE ? EVIDENCE_CODE : EVIDENCE_TIMING;
}
