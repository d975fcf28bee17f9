#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/load.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

/* /proc/stat counts in steps of 10 ms. */
enum { WATCH_MICROSECONDS = 30000 };
enum { IDLE_COLUMN = 4, IOWAIT_COLUMN = 5, STEAL_COLUMN = 8 };

typedef struct {
    double busy, idle; /* time of the usable cores */
    double runnable;   /* threads of the whole machine, this one too */
} Counts;

static Counts read_counts(void)
{
    Counts counts = {};
    cpu_set_t allowed;
    g_autofree char *text = NULL;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !g_file_get_contents("/proc/stat", &text, NULL, NULL))
        return counts;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "procs_running "))
            counts.runnable = g_ascii_strtod(strchr(*line, ' '), NULL);
        g_auto(GStrv) words = g_str_has_prefix(*line, "cpu") ? text_words(*line, " ") : NULL;
        guint64 core = 0;
        if (!words ||
            !g_ascii_string_to_unsigned(words[0] + strlen("cpu"), 10, 0, CPU_SETSIZE - 1, &core,
                                        NULL) ||
            !CPU_ISSET(core, &allowed))
            continue;
        for (int i = 1; i <= STEAL_COLUMN && words[i]; i++)
            *(i == IDLE_COLUMN || i == IOWAIT_COLUMN ? &counts.idle : &counts.busy) +=
                g_ascii_strtod(words[i], NULL);
    }
    return counts;
}

gint64 os_watch_load(void)
{
    const Counts before = read_counts();
    g_usleep(WATCH_MICROSECONDS);
    const Counts after = read_counts();
    const double busy = after.busy - before.busy, all = busy + after.idle - before.idle;
    /* A core cannot be more than busy; the length of the queue shows the rest. */
    const double others = (before.runnable + after.runnable) / 2 - 1;
    const double queued = others / (double)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
    return busy > 0 && all > 0 ? (gint64)(100 * busy / all * MAX(queued, 1)) : 0;
}
