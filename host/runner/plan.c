#include "runner/plan.h"

#include "base/text.h"
#include "run/family.h"

static void job_clear(void *job)
{
    launch_free(((Job *)job)->launch);
}

GArray *plan_jobs(const GPtrArray *probes, const char *const *option_sets, Wanted wanted)
{
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_array_set_clear_func(jobs, job_clear);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const bool fixed = probe->launch->range.dimensions > 0;
        for (const char *const *options = option_sets; *options; options++) {
            const Job job = {
                .probe = probe,
                .options = *options,
                .launch = probe_launch(probe, *options, NULL),
                .timed = {[SHAPE_SINGLE] = wanted.timing && !fixed && wanted.single,
                          [SHAPE_PARALLEL] = wanted.timing && !fixed && wanted.parallel,
                          [SHAPE_FIXED] = wanted.timing && fixed},
                .code = wanted.code};
            g_assert(job.launch);
            g_array_append_val(jobs, job);
        }
    }
    return jobs;
}

void plan_omit_builtin_listings(GArray *jobs)
{
    enum { FEW_BUILTINS = 16 };
    g_autoptr(GHashTable) builtins = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < jobs->len; i++)
        if (probe_is_of_a_builtin(g_array_index(jobs, Job, i).probe->info))
            g_hash_table_add(builtins, g_array_index(jobs, Job, i).probe->info);
    for (guint i = 0; i < jobs->len && g_hash_table_size(builtins) > FEW_BUILTINS; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        job->omits_detail = g_hash_table_contains(builtins, job->probe->info);
    }
}

Shape plan_code_shape(const Probe *probe)
{
    return probe->launch->range.dimensions > 0 ? SHAPE_FIXED : SHAPE_PARALLEL;
}

static void record_source(Run *run, GHashTable *noted, char *key, const char *text)
{
    if (!g_hash_table_add(noted, key))
        return;
    Source *source = source_new();
    text_take(&source->file, g_strdup(key));
    text_take(&source->text, g_strdup(text));
    g_ptr_array_add(run->sources, source);
}

void plan_record(const GArray *jobs, Run *run)
{
    g_autoptr(GHashTable) probes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < jobs->len; i++) {
        const Probe *probe = g_array_index(jobs, Job, i).probe;
        if (!g_hash_table_add(probes, probe->info))
            continue;
        g_ptr_array_add(run->probes, probe_info_copy(probe->info));
        record_source(run, sources, probe->file->name, probe->file->source);
        for (guint s = 0; s < probe->sources->len; s++)
            record_source(run, sources, probe->info->sources->pdata[s], probe->sources->pdata[s]);
    }
}

static char *job_key(const char *probe, const char *options)
{
    return g_strconcat(probe, "\n", options, NULL);
}

static int rank_of(const Cell *cell, GHashTable *places)
{
    g_autofree char *key = job_key(cell->probe, cell->options);
    const int place = GPOINTER_TO_INT(g_hash_table_lookup(places, key));
    return (place * 2 + (int)cell->evidence) * SHAPE_COUNT + (int)cell->shape;
}

static int compare_cells(gconstpointer a, gconstpointer b, void *places)
{
    return rank_of(*(Cell *const *)a, places) - rank_of(*(Cell *const *)b, places);
}

void plan_sort_cells(const GArray *jobs, GPtrArray *cells)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        g_hash_table_insert(places, job_key(job->probe->info->name, job->options),
                            GUINT_TO_POINTER(i));
    }
    g_ptr_array_sort_with_data(cells, compare_cells, places);
}
