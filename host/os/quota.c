#include "os/quota.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

static char *read_setting(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. Without a quota they say
 * "max" and -1. */
static int own_quota(const char *folder)
{
    g_autofree char *both = read_setting(folder, "cpu.max");
    g_autofree char *quota = read_setting(folder, "cpu.cfs_quota_us");
    g_autofree char *period = read_setting(folder, "cpu.cfs_period_us");
    g_autofree char *text = g_strjoin(" ", both, quota, period, NULL);
    char *rest = NULL;
    const gint64 allowed = g_ascii_strtoll(text, &rest, 10), of = g_ascii_strtoll(rest, NULL, 10);
    return allowed > 0 && of > 0 ? (int)MIN((allowed - 1) / of + 1, INT_MAX) : INT_MAX;
}

/* A line is "ID:CONTROLLERS:PATH". Every group above limits its members too, and a container sees
 * its own group at the top. */
int quota_in_cores(const char *root, const char *membership)
{
    int cores = INT_MAX;
    g_auto(GStrv) lines = g_strsplit(membership, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        for (char *end = fields[2] + strlen(fields[2]); end; end = strrchr(fields[2], '/')) {
            *end = '\0';
            g_autofree char *folder = g_build_filename(root, fields[1], fields[2], NULL);
            const int own = own_quota(folder);
            cores = MIN(cores, own);
        }
    }
    return cores;
}
