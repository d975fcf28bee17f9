#include "results/store.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "os/file.h"
#include "os/system.h"
#include "os/temporary.h"

/* Files read at once; it bounds memory however many runs there are. */
enum { READ_BATCH = 16 };

typedef struct {
    GPtrArray *files;
    GHashTable *seen; /* "device:inode", so that links neither loop nor repeat */
} Walk;

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_json(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && !g_ascii_strcasecmp(suffix, ".json");
}

static bool walk_into(Walk *walk, const char *path, bool named, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        /* A link to a run that has gone is a run that cannot be read. */
        if (!named && is_json(path))
            g_ptr_array_add(walk->files, g_strdup(path));
        return !named || fail(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    }
    if (!g_hash_table_add(walk->seen, g_strdup_printf("%lu:%lu", (unsigned long)status.st_dev,
                                                      (unsigned long)status.st_ino)))
        return true;
    if (!S_ISDIR(status.st_mode)) {
        if (named || (S_ISREG(status.st_mode) && is_json(path)))
            g_ptr_array_add(walk->files, g_strdup(path));
        return true;
    }
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    if (!entries && named)
        return fail(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    /* Listed, so that it is named and counted with the files that cannot be read. */
    if (!entries)
        g_ptr_array_add(walk->files, g_strdup(path));
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (name[0] != '.')
            walk_into(walk, child, false, NULL);
    }
    return true;
}

GPtrArray *store_list(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {files, seen};
    for (const char *const *path = paths; *path; path++)
        if (!walk_into(&walk, *path, true, error))
            return NULL;
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}

static bool refuse_folder(const char *path, GError **error)
{
    return fail(error, ERROR_INPUT,
                "cannot write to the results folder %s: %s; choose another with --results, or "
                "use --no-store",
                path, g_strerror(errno));
}

static void sweep(const char *folder, int levels_below)
{
    remove_abandoned(folder);
    g_autoptr(GDir) entries = levels_below > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *child = g_build_filename(folder, name, NULL);
        if (name[0] != '.')
            sweep(child, levels_below - 1);
    }
}

bool store_prepare(const char *root, GError **error)
{
    sweep(root, STORE_LEVELS);
    return (g_mkdir_with_parents(root, 0777) == 0 && folder_takes_files(root)) ||
           refuse_folder(root, error);
}

static char *device_folder(const char *root, const Device *device)
{
    g_autofree char *vendor = text_slug(device->vendor);
    g_autofree char *name = text_slug(device->name);
    g_autofree char *driver = text_slug(device->driver);
    return g_build_filename(root, vendor, name, driver, NULL);
}

bool store_check(const char *root, const Device *device, GError **error)
{
    /* It makes no folder, since the run may yet store nothing. */
    g_autofree char *folder = device_folder(root, device);
    GStatBuf status;
    for (int level = 0; level < STORE_LEVELS && g_lstat(folder, &status) != 0; level++)
        text_take(&folder, g_path_get_dirname(folder));
    return folder_takes_files(folder) || refuse_folder(folder, error);
}

char *store_outputs(const char *root)
{
    g_autofree char *absolute = g_canonicalize_filename(root, NULL);
    return g_build_filename(absolute, "outputs", NULL);
}

char *store_outputs_beside(const char *run_path)
{
    g_autofree char *folder = file_destination(run_path);
    for (int level = 0; level <= STORE_LEVELS; level++) {
        text_take(&folder, g_path_get_dirname(folder));
        g_autofree char *outputs = store_outputs(folder);
        if (g_file_test(outputs, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&outputs);
    }
    return NULL;
}

bool store_save(const char *root, Run *run, GError **error)
{
    g_assert(!run->filtered);
    if (!run->path) {
        g_autofree char *folder = device_folder(root, &run->device);
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return refuse_folder(folder, error);
        run->path = g_strdup_printf("%s/%s.json", folder, run->id);
    }
    g_autofree char *text = run_to_text(run);
    if (strlen(text) > RUN_FILE_LIMIT)
        return fail(error, ERROR_INPUT,
                    "cannot write %s: a run file holds at most %d MiB; run fewer probes at once",
                    run->path, RUN_FILE_LIMIT >> 20);
    return write_atomically(run->path, text, error);
}

typedef struct {
    const char *path;
    const RunFilter *filter;
    Run *run;
    GError *error;
} Reading;

static void read_one(void *task, void *)
{
    Reading *reading = task;
    reading->run = run_read_part(reading->path, reading->filter, &reading->error);
}

static void read_batch(Reading *readings, guint count)
{
    GThreadPool *pool =
        g_thread_pool_new(read_one, NULL, MIN(os_usable_cores(), (int)count), FALSE, NULL);
    for (guint i = 0; i < count; i++)
        g_thread_pool_push(pool, &readings[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

/* A copy that was taken part-way through, or before acceptance, is not the same as the last. */
static char *copy_key(const Run *run)
{
    return g_strdup_printf("%s %s %s %u %d %d", run->id, run->device.name, run->device.driver,
                           run->cells->len, run->complete, run->gate);
}

bool store_visit(const char *const *paths, const RunFilter *filter, RunVisitor visit, void *data,
                 int *damaged, GError **error)
{
    g_autoptr(GPtrArray) files = store_list(paths, error);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool readable = files != NULL;
    json_object_seed(0);
    for (guint first = 0; readable && first < files->len; first += READ_BATCH) {
        Reading readings[READ_BATCH] = {};
        const guint count = MIN(READ_BATCH, files->len - first);
        for (guint i = 0; i < count; i++)
            readings[i] = (Reading){.path = files->pdata[first + i], .filter = filter};
        read_batch(readings, count);

        for (guint i = 0; i < count; i++) {
            g_autoptr(Run) run = readings[i].run;
            g_autoptr(GError) problem = readings[i].error;
            if (!readable)
                continue;
            if (run) {
                if (g_hash_table_add(seen, copy_key(run)))
                    visit(g_steal_pointer(&run), data);
            } else if (!paths[1] && g_str_equal(paths[0], readings[i].path)) {
                readable = fail(error, ERROR_INPUT, "%s", problem->message);
            } else if (problem->code != ERROR_UNSUPPORTED ||
                       g_strv_contains(paths, readings[i].path)) {
                say("%s", problem->message);
                (*damaged)++;
            }
        }
    }
    return readable;
}
