#include "runner/plan.h"

#include "base/text.h"

enum { HASH_DIGITS = 16 };

GArray *plan_jobs(const GPtrArray *probes, const char *const *option_sets, Wanted wanted)
{
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const bool fixed = probe->dimensions > 0;
        for (const char *const *options = option_sets; *options; options++) {
            const Job job = {probe,
                             *options,
                             {[SHAPE_SINGLE] = wanted.timing && !fixed && wanted.single,
                              [SHAPE_PARALLEL] = wanted.timing && !fixed && wanted.parallel,
                              [SHAPE_FIXED] = wanted.timing && fixed},
                             wanted.code};
            g_array_append_val(jobs, job);
        }
    }
    return jobs;
}

Shape plan_code_shape(const Probe *probe)
{
    return probe->dimensions > 0 ? SHAPE_FIXED : SHAPE_PARALLEL;
}

ProbeInfo *plan_describe(const Probe *probe)
{
    ProbeInfo *info = probe_info_new();
    g_autofree char *identity = g_strconcat(probe->defines, probe->file->hash, NULL);
    text_take(&info->hash, g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1));
    info->hash[HASH_DIGITS] = '\0';
    text_take(&info->name, g_strdup(probe->name));
    text_take(&info->file, g_strdup(probe->file->name));
    text_take(&info->defines, g_strdup(probe->defines));
    text_take(&info->about, g_strdup(probe->about));
    text_take(&info->advice, g_strdup(probe->advice));
    info->illegal = g_strdup(probe->illegal);
    info->axis = g_strdup(probe->axis);
    info->position = probe->position;
    info->growth = probe->growth;
    return info;
}

void plan_record(const GArray *jobs, Run *run)
{
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        const Probe *probe = g_array_index(jobs, Job, i).probe;
        if (g_hash_table_add(noted, probe->name))
            g_ptr_array_add(run->probes, plan_describe(probe));
        if (g_hash_table_add(noted, probe->file)) {
            Source *source = source_new();
            text_take(&source->file, g_strdup(probe->file->name));
            text_take(&source->text, g_strdup(probe->file->source));
            g_ptr_array_add(run->sources, source);
        }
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
        g_hash_table_insert(places, job_key(job->probe->name, job->options), GUINT_TO_POINTER(i));
    }
    g_ptr_array_sort_with_data(cells, compare_cells, places);
}
