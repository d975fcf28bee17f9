#include "results/history.h"

#include <string.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/text.h"
#include "results/store.h"
#include "run/file.h"
#include "run/identity.h"

enum { HEAD_LIMIT = 1 << 20 };

static const char NO_PROBES[] = "none", LAST_LINE[] = "\n]}\n";

static char *digest_of(const GString *text)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x",
                           (guint64)XXH3_64bits(text->str, text->len));
}

static char *scope_of(const Run *run)
{
    if (run->probes->len == 0)
        return g_strdup(NO_PROBES);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < run->probes->len; i++) {
        const ProbeInfo *probe = run->probes->pdata[i];
        g_string_append_printf(text, "%s %s\n", probe->name, probe->hash);
    }
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        g_autofree char *key = cell_key(cell);
        g_string_append_printf(text, "%s %d %d\n", key, cell->status,
                               cell->output_trips != UNKNOWN);
    }
    return digest_of(text);
}

/* Format 1 recorded no scope, but gave a line to each probe, and began each cell's line with its
 * name and status. Equal text there is an equal scope, which spares parsing a year of runs. */
static char *scope_of_format_1(const char *at, const char *end)
{
    static const char PROBE[] = "{\"name\":", CELL[] = "{\"probe\":", STATUS[] = "\"status\":";
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *next; (next = memchr(at, '\n', (size_t)(end - at))); at = next + 1) {
        const char *status = strncmp(at, CELL, MIN(strlen(CELL), (size_t)(next + 1 - at))) == 0
                                 ? g_strstr_len(at, next - at, STATUS)
                                 : NULL;
        const char *comma = status ? memchr(status, ',', (size_t)(next - status)) : NULL;
        if (status || strncmp(at, PROBE, MIN(strlen(PROBE), (size_t)(next + 1 - at))) == 0)
            g_string_append_len(text, at, (comma ? comma : next) - at);
    }
    return text->len > 0 ? digest_of(text) : g_strdup("");
}

/* clprobe writes all but a run's lists on the first line. NULL for any other layout, and for a file
 * that was cut short. */
static Run *read_first_line(const char *path, bool with_scope)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *text = file ? g_mapped_file_get_contents(file) : NULL;
    const size_t size = text ? g_mapped_file_get_length(file) : 0;
    const char *end = text ? memchr(text, '\n', MIN(size, HEAD_LIMIT)) : NULL;
    if (!end || size < strlen(LAST_LINE) ||
        memcmp(text + size - strlen(LAST_LINE), LAST_LINE, strlen(LAST_LINE)) != 0)
        return NULL;
    g_autofree char *closed =
        g_strdup_printf("%.*s\"probes\":[],\"cells\":[]}", (int)(end - text), text);
    g_autoptr(Run) run = run_from_text(path, closed, NULL);
    if (!run)
        return NULL;
    if (with_scope && !*run->scope)
        text_take(&run->scope, scope_of_format_1(end + 1, text + size));
    run->path = g_strdup(path);
    return with_scope && !*run->scope ? NULL : g_steal_pointer(&run);
}

static Run *read_whole(const char *path, GError **error)
{
    Run *run = run_read(path, error);
    if (run)
        text_take(&run->scope, scope_of(run));
    return run;
}

static Run *read_head(const char *path, bool with_scope, GError **error)
{
    Run *run = read_first_line(path, with_scope);
    if (!run && (run = read_whole(path, error)))
        history_unload(run);
    return run;
}

static bool add_folder(History *history, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = store_list((const char *const[]){path, NULL}, error);
    for (guint i = 0; files && i < files->len; i++) {
        g_autoptr(GError) problem = NULL;
        Run *run = read_head(files->pdata[i], true, &problem);
        if (run) {
            g_ptr_array_add(history->runs, run);
        } else if (problem->code != ERROR_UNSUPPORTED) {
            say("%s", problem->message);
            history->damaged++;
        }
    }
    return files != NULL;
}

static bool add_file(History *history, const char *path, GError **error)
{
    g_autoptr(GError) problem = NULL;
    Run *run = read_whole(path, &problem);
    if (!run)
        return fail(error, ERROR_INPUT, "%s", problem->message);
    g_ptr_array_add(history->runs, run);
    return true;
}

History *history_read(const char *path, GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free),
                         .is_file = !g_file_test(path, G_FILE_TEST_IS_DIR)};
    if (!(history->is_file ? add_file : add_folder)(history, path, error))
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
    if (named && (!named->complete || named->gate != GATE_NONE))
        named->gate = GATE_ACCEPTED;
    return history;
}

void history_free(History *history)
{
    g_ptr_array_unref(history->runs);
    g_free(history);
}

static void swap_lists(GPtrArray **a, GPtrArray **b)
{
    GPtrArray *first = *a;
    *a = *b;
    *b = first;
}

bool history_load(History *history, Run *run)
{
    if (run->probes->len > 0 || history_marks_absence(run))
        return true;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Run) whole = run_read(run->path, &problem);
    if (!whole) {
        say("%s", problem->message);
        history->damaged++;
        return false;
    }
    swap_lists(&run->probes, &whole->probes);
    swap_lists(&run->sources, &whole->sources);
    swap_lists(&run->cells, &whole->cells);
    return true;
}

void history_unload(Run *run)
{
    g_ptr_array_set_size(run->probes, 0);
    g_ptr_array_set_size(run->sources, 0);
    g_ptr_array_set_size(run->cells, 0);
}

bool history_marks_absence(const Run *run)
{
    return g_str_equal(run->scope, NO_PROBES);
}

/* Equal for runs of which the newest says all that the others do. */
static char *series_of(const Run *run)
{
    g_autofree char *lineage = run_lineage(run), *environment = run_environment(run);
    return g_strjoin("\n", run->host.id, run->host.cpu, lineage, run->device.name,
                     run->device.board, run->device.driver, run->device.platform_version,
                     environment, run->scope, NULL);
}

GStrv history_current_files(const char *root)
{
    g_autoptr(GStrvBuilder) current = g_strv_builder_new();
    g_autoptr(GHashTable) newest =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)run_free);
    g_autoptr(GPtrArray) files = store_list((const char *const[]){root, NULL}, NULL);
    for (guint i = 0; files && i < files->len; i++) {
        g_autoptr(Run) run = read_head(files->pdata[i], true, NULL);
        g_autofree char *series = run ? series_of(run) : NULL;
        const Run *other = run ? g_hash_table_lookup(newest, series) : NULL;
        if (run && (!other || run_compare_age(&run, &other) > 0))
            g_hash_table_replace(newest, g_steal_pointer(&series), g_steal_pointer(&run));
    }
    g_autoptr(GList) runs = g_hash_table_get_values(newest);
    for (const GList *link = runs; link; link = link->next)
        g_strv_builder_add(current, ((const Run *)link->data)->path);
    return g_strv_builder_end(current);
}

/* Later than every order and acceptance under `path`. */
static gint64 next_order(const char *path)
{
    gint64 order = g_get_real_time();
    g_autoptr(GPtrArray) files = store_list((const char *const[]){path, NULL}, NULL);
    for (guint i = 0; files && i < files->len; i++) {
        g_autoptr(Run) run = read_head(files->pdata[i], false, NULL);
        const gint64 latest = run ? MAX(run_order(run), run->accepted) : 0;
        order = MAX(order, MIN(latest, G_MAXINT64 - 1) + 1);
    }
    return order;
}

bool history_save(const char *root, Run *run, GError **error)
{
    if (!run->order)
        run->order = next_order(root);
    text_take(&run->scope, scope_of(run));
    return store_save(root, run, error);
}

/* The folder with the runs of all a vendor's devices, when `path` is within a results folder. */
static char *vendor_folder(const char *path, const Run *run)
{
    char *folder = g_canonicalize_filename(run->path, NULL);
    for (int level = 0; level < STORE_LEVELS; level++)
        text_take(&folder, g_path_get_dirname(folder));
    g_autofree char *name = g_path_get_basename(folder), *vendor = text_slug(run->device.vendor);
    if (!g_str_equal(name, vendor))
        text_take(&folder, g_strdup(path));
    return folder;
}

bool history_accept(const char *path, const Run *run, GError **error)
{
    g_autoptr(Run) whole = read_whole(run->path, error);
    if (!whole)
        return false;
    g_autofree char *beside = vendor_folder(path, run);
    const gint64 under_path = next_order(path), under_vendor = next_order(beside);
    whole->gate = GATE_ACCEPTED;
    whole->accepted = MAX(under_path, under_vendor);
    return store_save(NULL, whole, error);
}
