#include "repro/repro.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "os/temporary.h"
#include "report/device.h"
#include "report/listing.h"
#include "report/tables.h"
#include "repro/program.h"
#include "results/index.h"
#include "run/file.h"
#include "run/identity.h"

bool repro_check_folder(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (entries && g_dir_read_name(entries))
        return fail(error, ERROR_INPUT, "%s is not empty; name a new folder", folder);
    return (g_mkdir_with_parents(folder, 0777) == 0 && folder_takes_files(folder)) ||
           fail(error, ERROR_INPUT, "cannot write to %s: %s", folder, g_strerror(errno));
}

/* Takes both. */
static void add_text(GHashTable *files, char *name, char *text)
{
    g_hash_table_insert(files, name, g_bytes_new_take(text, strlen(text)));
}

static void add_identity(Page *page, const Run *run)
{
    const Device *device = &run->device;
    g_autofree char *environment = run_environment(run);
    const char *const facts[][2] = {{"device", device->name},
                                    {"driver", device->driver},
                                    {"device version", device->version},
                                    {"platform", device->platform},
                                    {"platform version", device->platform_version},
                                    {"system", run->host.system},
                                    {"processor", run->host.cpu},
                                    {"environment", environment},
                                    {"measured", run->started},
                                    {"clprobe", run->clprobe}};
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "what value", COLUMN_TEXT);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (*facts[i][1])
            grid_add_texts(grid, facts[i], 2);
    page_heading(page, "Driver and machine");
    page_grid(page, grid);
}

static char *describe(const Launch *launch, Run *run, const char *finding)
{
    const ProbeInfo *probe = run->probes->pdata[0];
    const Cell *cell = run->cells->pdata[0];
    Page page = page_begin(FORMAT_MD, false, probe->name);
    if (*probe->about)
        page_paragraph(&page, TONE_PLAIN, "%s", probe->about);
    if (finding)
        page_paragraph(&page, TONE_PLAIN, "%s", finding);
    if (cell_variant_count(cell) == 1)
        page_paragraph(&page, TONE_PLAIN,
                       "main.c launches the kernel %s of probe.cl, compares its outputs with any "
                       "that are expected, and times it. It needs only OpenCL:",
                       cell->variants[0].kernel);
    else
        page_paragraph(&page, TONE_PLAIN,
                       "The kernel %s leaves an optimisation to the compiler, and %s makes it by "
                       "hand. A control, if there is one, forbids it. main.c compares their "
                       "outputs and times them. It needs only OpenCL:",
                       launch->variants[0].kernel, launch->variants[1].kernel);
    g_string_append(page.text,
                    "\n```sh\ncc -std=c11 -O2 main.c -lOpenCL -o repro && ./repro\n```\n");
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, run);
    g_autoptr(Index) index = index_of_runs(runs);
    device_evidence(&page, index->devices->pdata[0]);
    table_key(&page);
    add_identity(&page, run);
    page_paragraph(
        &page, TONE_PLAIN,
        "run.json has every sample and any build log. The .bin files are the inputs, and "
        "the .txt files are the kernels' listings, where the driver gives its code.");
    return page_end(&page);
}

bool repro_write(const char *folder, const Launch *launch, Run *run, const char *finding,
                 GError **error)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    add_text(files, g_strdup("README.md"), describe(launch, run, finding));
    add_text(files, g_strdup("run.json"), run_to_text(run));
    const Cell *last = run->cells->pdata[run->cells->len - 1];
    for (Role role = 0; role < ROLE_COUNT; role++) {
        char *listing = listing_text(last, role, false);
        if (listing)
            add_text(files, g_strconcat(role_names[role], ".txt", NULL), listing);
    }
    if (!repro_add_program(files, launch, run, error))
        return false;

    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                 (gssize)g_bytes_get_size(bytes), error))
            return false;
    }
    return true;
}
