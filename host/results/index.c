#include "results/index.h"

#include <string.h>

#include "base/text.h"
#include "results/fleet.h"
#include "results/store.h"
#include "run/identity.h"

Result *result_new(const Run *run, const ProbeInfo *probe, const Cell *cell)
{
    Result *result = g_new(Result, 1);
    *result = (Result){run, probe, cell, judge_cell(cell), NULL, 1, false};
    result->note = judgement_note(&result->judgement, cell, probe);
    return result;
}

void result_free(Result *result)
{
    if (result)
        g_free(result->note);
    g_free(result);
}

static void add_remark(Result *result, const char *remark)
{
    if (remark)
        text_take(&result->note,
                  g_strconcat(result->note, *result->note ? "; " : "", remark, NULL));
}

/* Of two copies of one run, the later has more cells, is complete, or is past the gate. */
static char *age_of(const Run *run)
{
    return g_strdup_printf("%020" G_GINT64_FORMAT " %s %010u %d %d", run_order(run), run->id,
                           run->cells->len, run->complete, run->gate);
}

static int compare_ages(const Run *a, const Run *b)
{
    const int order = a == b ? 0 : run_compare_age(&a, &b);
    if (order || a == b)
        return order;
    g_autofree char *first = age_of(a), *second = age_of(b);
    return strcmp(first, second);
}

static char *row_key(const char *probe, const char *options)
{
    return g_strconcat(probe, "\n", options, NULL);
}

Row *device_row(const DeviceResults *device, const char *probe, const char *options)
{
    g_autofree char *key = row_key(probe, options);
    return g_hash_table_lookup(device->rows_by_key, key);
}

static void row_free(void *data)
{
    Row *row = data;
    for (int i = 0; i < ROW_LENGTH; i++)
        result_free(row->results[i]);
    g_free(row);
}

static void device_results_free(void *data)
{
    DeviceResults *device = data;
    g_free(device->lineage);
    g_free(device->environment);
    g_hash_table_unref(device->machines);
    g_hash_table_unref(device->rows_by_key);
    g_ptr_array_unref(device->rows);
    g_free(device);
}

void index_free(Index *index)
{
    g_ptr_array_unref(index->rows);
    g_ptr_array_unref(index->devices);
    g_hash_table_unref(index->runs);
    g_free(index);
}

/* Folding runs in. */

typedef struct {
    Index *index;
    bool merging;
    GHashTable *devices; /* by what device_for() joins */
    GHashTable *votes;   /* the Result ** of a row -> a GArray with each machine's Vote */
    GStringChunk *texts;
} Builder;

static GHashTable *table_by_text(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static Builder builder_begin(bool merging)
{
    Index *index = g_new(Index, 1);
    *index = (Index){g_ptr_array_new_with_free_func(device_results_free), g_ptr_array_new(), 0,
                     g_hash_table_new_full(NULL, NULL, (GDestroyNotify)run_free, g_free)};
    return (Builder){index, merging, table_by_text(),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                     g_string_chunk_new(4096)};
}

/* Frees a run that the index owns once nothing borrows from it. */
static void count_borrowers(Index *index, const Run *run, int change)
{
    int *borrowers = g_hash_table_lookup(index->runs, run);
    if (borrowers && (*borrowers += change) == 0)
        g_hash_table_remove(index->runs, run);
}

static DeviceResults *device_for(Builder *builder, const Run *run)
{
    g_autofree char *lineage = run_lineage(run), *environment = run_environment(run);
    /* One driver version can be built on different compilers, which the platform's names. */
    g_autofree char *key =
        g_strjoin("\n", lineage, run->device.name, run->device.board, run->device.driver,
                  run->device.platform_version, environment, NULL);
    DeviceResults *device = builder->merging ? g_hash_table_lookup(builder->devices, key) : NULL;
    if (!device) {
        device = g_new(DeviceResults, 1);
        *device = (DeviceResults){.lineage = g_steal_pointer(&lineage),
                                  .environment = g_steal_pointer(&environment),
                                  .machines = table_by_text(),
                                  .rows = g_ptr_array_new_with_free_func(row_free),
                                  .rows_by_key = table_by_text()};
        g_ptr_array_add(builder->index->devices, device);
        g_hash_table_insert(builder->devices, g_steal_pointer(&key), device);
    }
    if (!device->newest || compare_ages(run, device->newest) > 0) {
        count_borrowers(builder->index, run, 1);
        count_borrowers(builder->index, device->newest, -1);
        device->newest = run;
    }
    return device;
}

/* From 0. Containers of one image share an id, so the processor counts too. */
static guint machine_number(DeviceResults *device, const Host *host)
{
    g_autofree char *key = g_strconcat(host->id, host->cpu, NULL);
    if (!g_hash_table_contains(device->machines, key))
        g_hash_table_insert(device->machines, g_strdup(key),
                            GUINT_TO_POINTER(g_hash_table_size(device->machines)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(device->machines, key));
}

static Result **place_for(DeviceResults *device, const Cell *cell)
{
    Row *row = device_row(device, cell->probe, cell->options);
    if (!row) {
        row = g_new0(Row, 1);
        g_ptr_array_add(device->rows, row);
        g_hash_table_insert(device->rows_by_key, row_key(cell->probe, cell->options), row);
    }
    return &row->results[cell->evidence == EVIDENCE_CODE ? ROW_CODE : (int)cell->shape];
}

static Vote *vote_for(Builder *builder, Result **place, guint machine)
{
    GArray *votes = g_hash_table_lookup(builder->votes, place);
    if (!votes) {
        votes = g_array_new(FALSE, TRUE, sizeof(Vote));
        g_hash_table_insert(builder->votes, place, votes);
    }
    g_array_set_size(votes, MAX(votes->len, machine + 1));
    return &g_array_index(votes, Vote, machine);
}

static void add_run(Builder *builder, const Run *run)
{
    if (run->cells->len == 0)
        return;
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++)
        g_hash_table_insert(probes, ((ProbeInfo *)run->probes->pdata[i])->name,
                            run->probes->pdata[i]);
    DeviceResults *device = device_for(builder, run);
    const guint machine = machine_number(device, &run->host);
    g_autofree char *own_age = age_of(run);
    const char *age = g_string_chunk_insert(builder->texts, own_age);
    const char *host = g_string_chunk_insert_const(builder->texts, run->host.id);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        Result **place = place_for(device, cell);
        Vote *vote = vote_for(builder, place, machine);
        if (vote->age && strcmp(age, vote->age) < 0)
            continue;
        g_autoptr(Result) result = result_new(run, g_hash_table_lookup(probes, cell->probe), cell);
        *vote = (Vote){age, host, g_string_chunk_insert_const(builder->texts, result->probe->hash),
                       cell->status, result->judgement.verdict};
        if (*place && compare_ages(run, (*place)->run) < 0)
            continue;
        count_borrowers(builder->index, run, 1);
        count_borrowers(builder->index, *place ? (*place)->run : NULL, -1);
        result_free(*place);
        *place = g_steal_pointer(&result);
    }
}

/* Finishing: what is out of date, and the order. */

static const Result *newest_result(const Row *row)
{
    const Result *newest = NULL;
    for (int i = 0; i < ROW_LENGTH; i++)
        if (row->results[i] && (!newest || compare_ages(row->results[i]->run, newest->run) > 0))
            newest = row->results[i];
    return newest;
}

/* After a probe is edited, what it gave before in another shape is about a different kernel. */
static void finish_row(const Builder *builder, Row *row)
{
    const Result *newest = newest_result(row);
    row->probe = newest->probe;
    row->options = newest->cell->options;
    for (Result **place = row->results; place < row->results + ROW_LENGTH; place++) {
        if (*place && !g_str_equal((*place)->probe->hash, row->probe->hash))
            g_clear_pointer(place, result_free);
        if (!*place)
            continue;
        g_autofree char *dispute = fleet_count(*place, g_hash_table_lookup(builder->votes, place));
        add_remark(*place, dispute);
    }
}

/* A row that was never built does not tell what kernels its probe has. */
static bool is_a_better_model(const Row *row, const Row *held)
{
    const Result *own = newest_result(row), *other = newest_result(held);
    const bool built = cell_variant_count(own->cell) > 0;
    if (g_str_equal(row->probe->hash, held->probe->hash) &&
        built != (cell_variant_count(other->cell) > 0))
        return built;
    return compare_ages(own->run, other->run) > 0;
}

/* `places` gives each probe and set of options its position, from 1, in index->rows. */
static void offer_row(Index *index, GHashTable *places, Row *row)
{
    g_autofree char *key = row_key(row->probe->name, row->options);
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    if (place == 0) {
        g_ptr_array_add(index->rows, row);
        g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(index->rows->len));
    } else if (is_a_better_model(row, index->rows->pdata[place - 1])) {
        index->rows->pdata[place - 1] = row;
    }
}

static void note_other_versions(const Index *index, const Row *newest)
{
    for (guint d = 0; d < index->devices->len; d++) {
        Row *row = device_row(index->devices->pdata[d], newest->probe->name, newest->options);
        if (!row || g_str_equal(row->probe->hash, newest->probe->hash))
            continue;
        for (int i = 0; i < ROW_LENGTH; i++)
            if (row->results[i])
                add_remark(row->results[i],
                           "made with another version of the probe than the newest run");
    }
}

/* Numbers count by their value: 9 comes before 10, and driver 3.1 before 22.3. */
static int compare_naturally(const char *a, const char *b)
{
    if (g_str_equal(a, b))
        return 0;
    g_autofree char *first = g_utf8_collate_key_for_filename(a, -1);
    g_autofree char *second = g_utf8_collate_key_for_filename(b, -1);
    const int order = strcmp(first, second);
    return order ? order : strcmp(a, b);
}

static int rank_of(const ProbeInfo *probe)
{
    return probe_is_of_a_builtin(probe) ? 2 : !probe_asks_about_hoisting(probe);
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
    const Row *first = *(Row *const *)a, *second = *(Row *const *)b;
    int order = rank_of(first->probe) - rank_of(second->probe);
    if (!order)
        order = (first->probe->share < second->probe->share) -
                (first->probe->share > second->probe->share);
    if (!order)
        order = compare_naturally(first->probe->name, second->probe->name);
    return order ? order : strcmp(first->options, second->options);
}

static int compare_devices(gconstpointer a, gconstpointer b)
{
    const DeviceResults *first = *(DeviceResults *const *)a, *second = *(DeviceResults *const *)b;
    const Device *one = &first->newest->device, *other = &second->newest->device;
    const char *const pairs[][2] = {{one->vendor, other->vendor},
                                    {first->lineage, second->lineage},
                                    {one->driver, other->driver},
                                    {first->environment, second->environment}};
    int order = 0;
    for (size_t i = 0; !order && i < G_N_ELEMENTS(pairs); i++)
        order = compare_naturally(pairs[i][0], pairs[i][1]);
    return order ? order : compare_ages(first->newest, second->newest);
}

static void sort_rows(Index *index)
{
    g_ptr_array_sort(index->rows, compare_rows);
    for (guint d = 0; d < index->devices->len; d++) {
        const DeviceResults *device = index->devices->pdata[d];
        for (guint i = 0, filled = 0; i < index->rows->len; i++) {
            const Row *model = index->rows->pdata[i];
            Row *row = device_row(device, model->probe->name, model->options);
            if (row)
                device->rows->pdata[filled++] = row;
        }
    }
}

static Index *builder_end(Builder *builder)
{
    Index *index = builder->index;
    g_autoptr(GHashTable) places = table_by_text();
    if (builder->merging)
        g_ptr_array_sort(index->devices, compare_devices);
    for (guint d = 0; d < index->devices->len; d++) {
        const DeviceResults *device = index->devices->pdata[d];
        for (guint i = 0; i < device->rows->len; i++) {
            finish_row(builder, device->rows->pdata[i]);
            offer_row(index, places, device->rows->pdata[i]);
        }
    }
    for (guint i = 0; i < index->rows->len; i++)
        note_other_versions(index, index->rows->pdata[i]);
    if (builder->merging)
        sort_rows(index);
    g_hash_table_unref(builder->devices);
    g_hash_table_unref(builder->votes);
    g_string_chunk_free(builder->texts);
    return index;
}

Index *index_of_runs(const GPtrArray *runs)
{
    Builder builder = builder_begin(false);
    for (guint i = 0; i < runs->len; i++)
        add_run(&builder, runs->pdata[i]);
    return builder_end(&builder);
}

static void take_run(Run *run, void *data)
{
    Builder *builder = data;
    g_hash_table_insert(builder->index->runs, run, g_new0(int, 1));
    count_borrowers(builder->index, run, 1);
    add_run(builder, run);
    count_borrowers(builder->index, run, -1);
}

Index *index_read(const char *const *paths, const RunFilter *filter, GError **error)
{
    Builder builder = builder_begin(true);
    const bool read =
        store_visit(paths, filter, take_run, &builder, &builder.index->damaged, error);
    g_autoptr(Index) index = builder_end(&builder);
    return read ? g_steal_pointer(&index) : NULL;
}

void index_keep_files(Index *index, const char *const *files)
{
    for (guint i = index->rows->len; i-- > 0;) {
        const Row *model = index->rows->pdata[i];
        if (g_strv_contains(files, model->probe->file))
            continue;
        g_autofree char *key = row_key(model->probe->name, model->options);
        g_ptr_array_remove_index(index->rows, i);
        for (guint d = index->devices->len; d-- > 0;) {
            DeviceResults *device = index->devices->pdata[d];
            g_ptr_array_remove(device->rows, g_hash_table_lookup(device->rows_by_key, key));
            g_hash_table_remove(device->rows_by_key, key);
            if (device->rows->len == 0)
                g_ptr_array_remove_index(index->devices, d);
        }
    }
}
