#include "runner/progress.h"

#include <stdio.h>

#include "base/text.h"
#include "os/system.h"

enum { BAR_WIDTH = 24, REDRAW_MICROSECONDS = 100000 };

static gint64 drawn_at; /* 0 while no bar is on the screen */

void progress_draw(Run *run, guint done, guint total, void *)
{
    const gint64 now = g_get_monotonic_time();
    const int columns = now - drawn_at < REDRAW_MICROSECONDS ? 0 : os_terminal_columns(stderr);
    if (columns == 0 || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return;
    drawn_at = now;
    g_autofree char *filled = g_strnfill(BAR_WIDTH * done / MAX(total, 1), '#');
    g_autofree char *ascii = g_str_to_ascii(run->device.name, "C");
    g_autofree char *shown = text_one_line(ascii);
    g_autofree char *line =
        g_strdup_printf("[%-*s] %u/%u %s", BAR_WIDTH, filled, done, total, shown);
    fprintf(stderr, "\r%.*s\033[K", columns - 1, line);
}

void progress_clear(void)
{
    if (drawn_at)
        fputs("\r\033[K", stderr);
    drawn_at = 0;
}
