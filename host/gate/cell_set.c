#include "gate/cell_set.h"

#include <string.h>

#include "base/glob.h"
#include "base/text.h"
#include "gate/fingerprint.h"
#include "run/identity.h"

/* What a folder holds is part of a probe's source, and where a workspace lies is not. */
static char *without_include_paths(const char *text)
{
    if (!strstr(text, "-I"))
        return g_strdup(text);
    g_autoptr(GRegex) path = g_regex_new("(?<!\\S)-I ?(?:\"/[^\"]*\"|/\\S*)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(path, text, -1, 0, "-I/", 0, NULL);
}

bool same_options(const char *a, const char *b)
{
    g_autofree char *one = without_include_paths(a), *other = without_include_paths(b);
    return g_str_equal(one, other);
}

/* Its very key serves only where one run has option sets that differ in nothing but those paths. */
static char *key_in(const CellSet *set, const Cell *cell)
{
    g_autofree char *exact = cell_key(cell);
    return g_hash_table_contains(set->by_key, exact) ? g_steal_pointer(&exact)
                                                     : without_include_paths(exact);
}

static void run_cell_free(void *data)
{
    g_free(((RunCell *)data)->fingerprint);
    g_free(((RunCell *)data)->working);
    g_free(data);
}

CellSet *cell_set_new(void)
{
    CellSet *set = g_new(CellSet, 1);
    *set =
        (CellSet){g_ptr_array_new_with_free_func(run_cell_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_ptr_array_new()};
    return set;
}

void cell_set_free(CellSet *set)
{
    g_ptr_array_unref(set->list);
    g_hash_table_unref(set->by_key);
    g_ptr_array_unref(set->runs);
    g_free(set);
}

const RunCell *cell_set_find(const CellSet *set, const Cell *cell)
{
    static const RunCell none;
    g_autofree char *key = key_in(set, cell);
    const RunCell *found = g_hash_table_lookup(set->by_key, key);
    if (!found)
        return &none;
    return found->working && cell->status == STATUS_OK ? found->working : found;
}

void cell_set_narrow(CellSet *set, const char *const *probes)
{
    for (guint i = set->list->len; i-- > 0;) {
        const Cell *cell = ((const RunCell *)set->list->pdata[i])->cell;
        if (globs_name(probes, cell->probe))
            continue;
        g_autofree char *key = key_in(set, cell);
        g_hash_table_remove(set->by_key, key);
        g_ptr_array_remove_index(set->list, i);
    }
}

bool cell_set_offer(CellSet *set, Run *run, Succession *succeeds, GHashTable *prints)
{
    g_autoptr(GHashTable) own_prints = fingerprints_of(run);
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++)
        g_hash_table_insert(probes, ((ProbeInfo *)run->probes->pdata[i])->name,
                            run->probes->pdata[i]);
    bool gave = false;
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        const RunCell offered = {.run = run,
                                 .probe = g_hash_table_lookup(probes, cell->probe),
                                 .cell = cell,
                                 .fingerprint = g_hash_table_lookup(own_prints, cell->probe)};
        g_autofree char *key = key_in(set, cell);
        RunCell *held = g_hash_table_lookup(set->by_key, key);
        if (held && held->run == run) {
            text_take(&key, cell_key(cell));
            held = NULL;
        }
        if (held && !(succeeds && succeeds(held, &offered, prints, &gave)))
            continue;
        if (!held) {
            held = g_new0(RunCell, 1);
            g_ptr_array_add(set->list, held);
            g_hash_table_insert(set->by_key, g_steal_pointer(&key), held);
        }
        g_free(held->fingerprint);
        g_free(held->working);
        *held = offered;
        held->fingerprint = g_strdup(offered.fingerprint);
        gave = true;
    }
    if (gave)
        g_ptr_array_add(set->runs, run);
    return gave;
}

CellSet *cells_of_run(Run *run)
{
    CellSet *set = cell_set_new();
    cell_set_offer(set, run, NULL, NULL);
    return set;
}
