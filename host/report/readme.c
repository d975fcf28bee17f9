#include "report/readme.h"

#include <glib/gstdio.h>

#include "base/text.h"
#include "os/temporary.h"
#include "report/report.h"
#include "results/store.h"
#include "run/file.h"

static const char MARK[] =
    "<!-- Written by clprobe from the runs in this folder; edits are lost. -->\n";

/* Other clprobes can store a run while this one reads the folder. */
enum { ATTEMPTS = 3 };

static bool is_ours(const char *path)
{
    GStatBuf status;
    g_autofree char *text = g_lstat(path, &status) == 0 && S_ISREG(status.st_mode)
                                ? text_read(path, RUN_FILE_LIMIT, NULL)
                                : NULL;
    return text && g_str_has_prefix(text, MARK);
}

static bool write_readme(const char *folder, const char *table, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "README.md", NULL);
    GStatBuf status;
    if (g_lstat(path, &status) == 0 && !is_ours(path)) {
        say("%s was not written by clprobe, so it is left alone; `clprobe report` prints the table",
            path);
        return true;
    }
    g_autofree char *text = g_strconcat(MARK, "\n", table, NULL);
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
        g_autofree char *table =
            report_devices(&(Index){.devices = devices}, &(Style){.format = FORMAT_MD});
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
        g_autoptr(Index) index = index_read(paths, &(RunFilter){.without_sources = true}, error);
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
