#include "code/readers/ptxas_log.h"

#include <string.h>

/* The number that stands before the first `unit` in `text`. */
static void read_figure(const char *text, const char *unit, gint64 *figure)
{
    const char *end = strstr(text, unit);
    const char *start = end;
    while (start && start > text && g_ascii_isdigit(start[-1]))
        start--;
    if (start != end)
        *figure = g_ascii_strtoll(start, NULL, 10);
}

void ptxas_log_read(const char *log, const char *kernel, Resources *resources)
{
    g_autofree char *heading = g_strdup_printf("Function properties for %s\n", kernel);
    const char *start = strstr(log, heading);
    if (!start)
        return;
    const char *next = strstr(start + 1, "Function properties for ");
    g_autofree char *section = g_strndup(start, next ? (size_t)(next - start) : strlen(start));
    read_figure(section, " bytes stack frame", &resources->private_bytes);
    read_figure(section, " bytes spill stores", &resources->spill_bytes);
    read_figure(section, " registers", &resources->registers);
    /* Memory that a kernel does not use is not mentioned. */
    if (strstr(section, " registers"))
        resources->local_bytes = 0;
    read_figure(section, " bytes smem", &resources->local_bytes);
}
