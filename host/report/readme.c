#include "report/readme.h"

#include <glib/gstdio.h>

#include "base/text.h"
#include "os/temporary.h"
#include "report/report.h"
#include "run/file.h"
#include "run/store.h"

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

static char *vendor_folder(const char *root, const Sheet *sheet)
{
    g_autofree char *vendor = text_slug(sheet->device->vendor);
    return g_build_filename(root, vendor, NULL);
}

static bool write_vendors(const char *root, const Survey *survey, GError **error)
{
    const GPtrArray *all = survey->sheets;
    for (guint next = 0; next < all->len;) {
        const char *vendor = ((const Sheet *)all->pdata[next])->device->vendor;
        g_autofree char *folder = vendor_folder(root, all->pdata[next]);
        g_autoptr(GPtrArray) sheets = g_ptr_array_new();
        while (next < all->len && g_str_equal(((Sheet *)all->pdata[next])->device->vendor, vendor))
            g_ptr_array_add(sheets, all->pdata[next++]);
        /* Runs that were copied in may lie elsewhere. */
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_autofree char *table =
            report_devices(&(Survey){.sheets = sheets}, &(Style){.format = FORMAT_MD});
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
        g_autoptr(Survey) survey = survey_read(paths, (SurveyScope){0}, error);
        g_autofree char *table =
            survey ? report_comparison(survey, &(Style){.format = FORMAT_MD}) : NULL;
        if (!table || !write_vendors(root, survey, error) || !write_readme(root, table, error))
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
