#include "report/readme.h"

#include <string.h>

#include "base/text.h"
#include "os/temporary.h"
#include "report/report.h"
#include "results/history.h"
#include "results/store.h"
#include "run/file.h"

#define MARK "<!-- Written by clprobe from the runs in this folder"
/* The first line that version 0.1 wrote. */
static const char UNCHECKED_MARK[] = MARK "; edits are lost. -->\n";

/* Other clprobes can store a run while this one reads the folder. */
enum { ATTEMPTS = 3 };

/* The first line holds a checksum of the rest, so that a file that someone has added to is theirs.
 */
static char *with_mark(const char *body)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, body, -1);
    return g_strdup_printf(MARK " (%.12s). -->\n%s", checksum, body);
}

static bool is_ours(const char *path)
{
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)
            ? text_read(path, RUN_FILE_LIMIT, NULL)
            : NULL;
    const char *line_end = text ? strchr(text, '\n') : NULL;
    g_autofree char *marked = line_end ? with_mark(line_end + 1) : NULL;
    return marked && (g_str_equal(text, marked) || g_str_has_prefix(text, UNCHECKED_MARK));
}

static bool write_readme(const char *folder, const char *table, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "README.md", NULL);
    if ((g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) &&
        !is_ours(path)) {
        say("%s was written or edited by someone else, so it is left alone; move it away to have "
            "the table written there",
            path);
        return true;
    }
    g_autofree char *body = g_strconcat("\n", table, NULL), *text = with_mark(body);
    return write_atomically(path, text, error);
}

static char *vendor_folder(const char *root, const DeviceResults *device)
{
    g_autofree char *vendor = text_slug(device->newest->device.vendor);
    return g_build_filename(root, vendor, NULL);
}

static bool write_vendors(const char *root, const Index *index, GError **error)
{
    const GPtrArray *all = index->devices;
    for (guint next = 0; next < all->len;) {
        const char *vendor = ((const DeviceResults *)all->pdata[next])->newest->device.vendor;
        g_autofree char *folder = vendor_folder(root, all->pdata[next]);
        g_autoptr(GPtrArray) devices = g_ptr_array_new();
        while (next < all->len &&
               g_str_equal(((DeviceResults *)all->pdata[next])->newest->device.vendor, vendor))
            g_ptr_array_add(devices, all->pdata[next++]);
        /* Runs that were copied in may lie elsewhere. */
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_autofree char *table = report_devices(&(Index){.devices = devices, .rows = index->rows},
                                                &(Style){.format = FORMAT_MD});
        if (!write_readme(folder, table, error))
            return false;
    }
    return true;
}

static guint count_runs(const char *const *paths)
{
    g_autoptr(GPtrArray) files = store_list(paths, NULL);
    return files ? files->len : 0;
}

bool readmes_write(const char *root, GError **error)
{
    const char *const paths[] = {root, NULL};
    guint seen = 0, stored = count_runs(paths);
    for (int attempt = 0; attempt < ATTEMPTS && seen != stored; attempt++) {
        g_auto(GStrv) current = history_current_files(root);
        g_autoptr(Index) index =
            index_read((const char *const *)current, &(RunFilter){.without_sources = true}, error);
        g_autofree char *table =
            index ? report_comparison(index, &(Style){.format = FORMAT_MD}) : NULL;
        if (!table || !write_vendors(root, index, error) || !write_readme(root, table, error))
            return false;
        seen = stored;
        stored = count_runs(paths);
    }
    return true;
}

bool readmes_refresh(const char *path, GError **error)
{
    g_autofree char *own = g_build_filename(path, "README.md", NULL);
    g_autofree char *above = g_build_filename(path, "..", "README.md", NULL);
    return !is_ours(own) || is_ours(above) || readmes_write(path, error);
}
