#include "gate/diff_history.h"

#include "base/error.h"
#include "gate/diff_answers.h"
#include "results/store.h"
#include "run/identity.h"

static void keep_run(Run *run, void *runs)
{

    for (guint i = 0; i < run->cells->len; i++)
        for (Role role = 0; role < ROLE_COUNT; role++)
            g_clear_pointer(&((Cell *)run->cells->pdata[i])->variants[role].listing, g_free);
    g_ptr_array_add(runs, run);
}

History *history_read(const char *path, GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free),
                         .is_file = !g_file_test(path, G_FILE_TEST_IS_DIR)};
    if (!store_visit((const char *const[]){path, NULL}, &(RunFilter){.without_sources = true},
                     keep_run, history->runs, &history->damaged, error))
        return NULL;
    if (history->runs->len > 0)
        return g_steal_pointer(&history);
    fail(error, ERROR_INPUT, "%s holds no clprobe run that can be read", path);
    return NULL;
}

History *history_read_baseline(const char *path, GError **error)
{
    History *history = history_read(path, error);
    Run *named = history && history->is_file ? history->runs->pdata[0] : NULL;
    if (named && !run_can_be_baseline(named))
        named->gate = GATE_ACCEPTED;
    return history;
}

void history_free(History *history)
{
    g_ptr_array_unref(history->runs);
    g_free(history);
}

GPtrArray *track_open_failures(const Track *track)
{
    GPtrArray *open = g_ptr_array_new();
    g_autoptr(GHashTable) asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Run *last = NULL;
    for (guint i = track->len; i-- > 0;) {
        Run *run = track->pdata[i];
        if (run->gate == GATE_NONE || run->gate == GATE_PENDING)
            continue;
        if (last && (run_marks_absence(last) || !run_same_driver(run, last)))
            break;
        bool has_last_word = !last;
        last = last ? last : run;
        for (guint c = 0; c < run->cells->len; c++)
            has_last_word |= g_hash_table_add(asked, cell_key(run->cells->pdata[c]));
        if (has_last_word && run->gate == GATE_FAILED)
            g_ptr_array_add(open, run);
    }
    return open;
}
