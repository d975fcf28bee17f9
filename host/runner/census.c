#include "runner/census.h"

#include <string.h>

#include "base/text.h"
#include "launch/json.h"
#include "os/interrupt.h"
#include "run/fields.h"
#include "runner/progress.h"

struct FileCensus {
    GHashTable *runs;  /* DeviceHandle * -> Run * */
    GHashTable *files; /* a kernel's probe's name -> its file's */
};

/* With the longest first, the workers finish together. */
static int compare_sizes(gconstpointer a, gconstpointer b)
{
    const size_t first = g_ref_string_length((*(Probe *const *)a)->file->source);
    const size_t second = g_ref_string_length((*(Probe *const *)b)->file->source);
    return (first < second) - (first > second);
}

static Probe *probe_of_kernel(const Probe *file, const char *kernel)
{
    Probe *probe = probe_new(file->file, file->info->name);
    schema_free(&probe_info_schema, probe->info);
    launch_free(probe->launch);
    probe->info = probe_info_copy(file->info);
    probe->launch = launch_copy(file->launch);
    probe->source_paths[ROLE_PLAIN] = g_strdup(file->source_paths[ROLE_PLAIN]);
    g_ptr_array_extend(probe->sources, file->sources, NULL, NULL);
    launch_choose_kernel(probe->launch, kernel);
    text_take(&probe->info->name, g_strdup(probe->launch->name));
    return probe;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(a, b);
}

/* The kernels that any compiler found in the file, sorted. */
static GList *kernels_of(const FileCensus *census, const Probe *file)
{
    GList *kernels = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, census->runs);
    for (void *run; g_hash_table_iter_next(&each, NULL, &run);) {
        const GPtrArray *cells = ((const Run *)run)->cells;
        for (guint i = 0; i < cells->len; i++) {
            const Cell *cell = cells->pdata[i];
            char *kernel = cell->variants[ROLE_PLAIN].kernel;
            if (cell_variant_count(cell) != 1 || !g_str_has_prefix(cell->probe, file->info->name))
                continue;
            const char *rest = cell->probe + strlen(file->info->name);
            if (*rest == '/' && g_str_equal(rest + 1, kernel) &&
                !g_list_find_custom(kernels, kernel, compare_names))
                kernels = g_list_insert_sorted(kernels, kernel, compare_names);
        }
    }
    return kernels;
}

static void replace_files(FileCensus *census, GPtrArray *probes)
{
    for (guint i = probes->len; i-- > 0;) {
        const Probe *file = probes->pdata[i];
        g_autoptr(GList) kernels = file->has_header ? NULL : kernels_of(census, file);
        guint place = i;
        for (const GList *kernel = kernels; kernel; kernel = kernel->next) {
            Probe *probe = probe_of_kernel(file, kernel->data);
            g_hash_table_insert(census->files, g_strdup(probe->info->name),
                                g_strdup(file->info->name));
            g_ptr_array_insert(probes, (gint)++place, probe);
        }
        if (kernels)
            g_ptr_array_remove_index(probes, i);
    }
}

FileCensus *census_take(GPtrArray *probes, const char *const *option_sets, const GPtrArray *handles,
                        const PoolSettings *settings)
{
    FileCensus *census = g_new(FileCensus, 1);
    *census = (FileCensus){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)run_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < probes->len; i++)
        if (!((const Probe *)probes->pdata[i])->has_header)
            g_ptr_array_add(files, probes->pdata[i]);
    g_ptr_array_sort(files, compare_sizes);
    g_autoptr(GArray) jobs = plan_jobs(files, option_sets, (Wanted){.code = true});
    for (guint i = 0; i < jobs->len; i++)
        g_array_index(jobs, Job, i).every_kernel = true;

    PoolSettings own = *settings;
    own.progress = progress_draw;
    for (guint i = 0; i < handles->len && jobs->len > 0 && !interrupted(); i++) {
        DeviceHandle *handle = handles->pdata[i];
        Run *run = run_new();
        device_copy(&run->device, handle->device);
        pool_run(handle, jobs, &own, run);
        progress_clear();
        g_hash_table_insert(census->runs, handle, run);
    }
    replace_files(census, probes);
    return census;
}

void census_free(FileCensus *census)
{
    g_hash_table_unref(census->runs);
    g_hash_table_unref(census->files);
    g_free(census);
}

static const Cell *find_cell(GHashTable *cells, const char *probe, const Job *job)
{
    g_autoptr(Cell) wanted =
        cell_new(probe, job->options, plan_code_shape(job->probe), EVIDENCE_CODE);
    g_autofree char *key = cell_key(wanted);
    return g_hash_table_lookup(cells, key);
}

/* A kernel that only other targets have shares its file's fate here. */
static Cell *ready_cell(const FileCensus *census, GHashTable *cells, const Job *job)
{
    const char *name = job->probe->info->name, *file = g_hash_table_lookup(census->files, name);
    const Cell *own = find_cell(cells, name, job);
    const Cell *found = own || !file ? own : find_cell(cells, file, job);
    if (!found)
        return NULL;
    Cell *cell = cell_new(name, job->options, found->shape, EVIDENCE_CODE);
    if (own || found->status != STATUS_OK) {
        g_autoptr(json_t) json = schema_write(&cell_schema, found);
        schema_read(&cell_schema, json, cell, NULL);
    } else {
        cell->status = STATUS_SKIPPED;
        cell->note = g_strdup("this compiler finds no such kernel with these options");
    }
    if (!own) {
        text_take(&cell->probe, g_strdup(name));
        text_take(&cell->variants[ROLE_PLAIN].kernel,
                  g_strdup(job->launch->variants[ROLE_PLAIN].kernel));
    }
    return cell;
}

GArray *census_hand_over(FileCensus *census, const DeviceHandle *handle, const GArray *jobs,
                         Run *run)
{
    const Run *taken = g_hash_table_lookup(census->runs, handle);
    g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; taken && i < taken->cells->len; i++)
        g_hash_table_insert(cells, cell_key(taken->cells->pdata[i]), taken->cells->pdata[i]);
    for (guint i = 0; taken && i < taken->faults->len; i++)
        g_ptr_array_add(run->faults, g_strdup(taken->faults->pdata[i]));
    GArray *left = g_array_new(FALSE, FALSE, sizeof(Job));
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        Cell *cell = ready_cell(census, cells, job);
        if (cell)
            g_ptr_array_add(run->cells, cell);
        else
            g_array_append_vals(left, job, 1);
    }
    return left;
}
