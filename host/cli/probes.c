/* `clprobe probes`: the catalogue, or the probes that the user's files expand to. */

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"
#include "format/page.h"
#include "os/system.h"

enum { WIDEST_NAME = 40 };

/* One probe a line, for `cut` and `grep`: only a terminal has its lines clipped. */
static char *as_lines(const GPtrArray *probes, int columns)
{
    int width = 0;
    for (guint i = 0; i < probes->len; i++)
        width = MAX(width, terminal_width(((const Probe *)probes->pdata[i])->info->name));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        g_autofree char *name = text_one_line(probe->info->name);
        const int used = MAX(terminal_width(name), MIN(width, WIDEST_NAME)) + 2;
        g_autofree char *about =
            terminal_clip(probe->info->about, columns ? columns - used : G_MAXINT);
        g_string_append_printf(text, "%s%*s%s\n", name, *about ? used - terminal_width(name) : 0,
                               "", about);
    }
    return g_string_free(text, FALSE);
}

static char *as_grid(const GPtrArray *probes, Format format)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "probe about advice illegal requires kind", COLUMN_TEXT);
    for (guint p = 0; p < probes->len; p++) {
        const Probe *probe = probes->pdata[p];
        g_autofree char *extensions = g_strjoinv(" ", probe->launch->requires);
        const char *const fields[] = {probe->info->name,    probe->info->about, probe->info->advice,
                                      probe->info->illegal, extensions,         probe->info->kind};
        grid_add_texts(grid, fields, G_N_ELEMENTS(fields));
    }
    return page_of_grid(grid, format, false, "Probes");
}

ExitStatus command_probes(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) probes = probes_asked_for(options, error);
    if (!probes || !output_check(options, error))
        return EXIT_USAGE;
    const int columns = options->output ? 0 : os_terminal_columns(stdout);
    g_autofree char *text = options->format == FORMAT_TABLE ? as_lines(probes, columns)
                                                            : as_grid(probes, options->format);
    return output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
