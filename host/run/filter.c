#include "run/filter.h"

#include "base/glob.h"
#include <string.h>

typedef struct {
    const RunFilter *filter;
    GHashTable *files; /* of the probes kept so far; probes come before their sources */
} Sieve;

/* The text that follows `lead` at `at`, as it is written; NULL when `lead` is not there. */
static char *text_after(const char *at, const char *lead)
{
    if (strncmp(at, lead, strlen(lead)) != 0)
        return NULL;
    const char *start = at + strlen(lead), *end = start;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return g_strndup(start, (size_t)(end - start));
}

/* A name with an escape is left for filter_run() to judge. */
static bool may_want(const RunFilter *filter, const char *written)
{
    return strchr(written, '\\') || globs_name(filter->probes, written);
}

static bool keeps_line(const Sieve *sieve, const char *line)
{
    g_autofree char *cell = text_after(line, "{\"probe\":\"");
    if (cell)
        return may_want(sieve->filter, cell);
    g_autofree char *source = text_after(line, "{\"file\":\"");
    if (source)
        return !sieve->filter->without_sources && g_hash_table_contains(sieve->files, source);
    static const char PROBE_LEAD[] = "{\"name\":\"";
    g_autofree char *probe = text_after(line, PROBE_LEAD);
    if (!probe || !may_want(sieve->filter, probe))
        return !probe;
    char *file = text_after(line + strlen(PROBE_LEAD) + strlen(probe), "\",\"file\":\"");
    if (file)
        g_hash_table_add(sieve->files, file);
    return true;
}

char *filter_text(const RunFilter *filter, const char *text)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Sieve sieve = {filter, files};
    GString *kept = g_string_new(NULL);
    for (const char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\n");
        if (*line == ']' && kept->len > 0 && kept->str[kept->len - 1] == ',')
            g_string_truncate(kept, kept->len - 1);
        if (keeps_line(&sieve, line))
            g_string_append_len(kept, line, end - line);
    }
    return g_string_free(kept, FALSE);
}

/* Keeps the order, in linear time. */
static void keep_records(GPtrArray *records, size_t name_offset, GHashTable *names)
{
    guint kept = 0;
    for (guint i = 0; i < records->len; i++) {
        void *record = records->pdata[i];
        if (g_hash_table_contains(names, G_STRUCT_MEMBER(char *, record, name_offset))) {
            records->pdata[i] = records->pdata[kept];
            records->pdata[kept++] = record;
        }
    }
    g_ptr_array_set_size(records, (gint)kept);
}

void filter_run(const RunFilter *filter, Run *run)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++) {
        const ProbeInfo *probe = run->probes->pdata[i];
        if (!globs_name(filter->probes, probe->name))
            continue;
        g_hash_table_add(names, probe->name);
        if (!filter->without_sources)
            g_hash_table_add(files, probe->file);
    }
    keep_records(run->cells, offsetof(Cell, probe), names);
    keep_records(run->sources, offsetof(Source, file), files);
    keep_records(run->probes, offsetof(ProbeInfo, name), names);
    run->filtered = true;
}
