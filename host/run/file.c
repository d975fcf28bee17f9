#include "run/file.h"

#include <string.h>

#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"
#include "run/fields.h"

static const char FORMAT_NAME[] = "clprobe-run";

char *run_to_text(const Run *run)
{
    g_autoptr(json_t) head = json_pack("{s:s,s:i}", "format", FORMAT_NAME, "version", RUN_FORMAT);
    json_object_update_new(head, schema_write(&run_schema, run));

    g_autoptr(GString) lists = g_string_new(NULL);
    for (const Field *field = run_schema.fields; field->key; field++) {
        const json_t *list = json_object_get(head, field->key);
        if (field->kind != FIELD_RECORDS || !list)
            continue;
        g_string_append_printf(lists, ",\n\"%s\":[", field->key);
        for (size_t i = 0; i < json_array_size(list); i++)
            append_json(g_string_append(lists, i ? ",\n" : "\n"), json_array_get(list, i));
        g_string_append(lists, "\n]");
        json_object_del(head, field->key);
    }
    GString *text = g_string_new(NULL);
    append_json(text, head);
    g_string_insert(text, (gssize)text->len - 1, lists->str); /* before the closing brace */
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

static bool check_format(const json_t *json, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(json, "format")), FORMAT_NAME) != 0)
        return fail(error, ERROR_UNSUPPORTED, "not a clprobe run file");
    const json_int_t version = json_integer_value(json_object_get(json, "version"));
    if (version > RUN_FORMAT)
        return fail(error, ERROR_INPUT,
                    "run-file format %lld is newer than format %d, which this clprobe reads; "
                    "update clprobe",
                    (long long)version, RUN_FORMAT);
    return version >= 1 || fail(error, ERROR_INPUT, "\"version\" is not a format's number");
}

static bool rounds_are_whole(const Cell *cell)
{
    const guint rounds = cell->variants[ROLE_PLAIN].samples->len;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (cell->variants[role].samples->len != (role < cell_variant_count(cell) ? rounds : 0))
            return false;
    return true;
}

static bool check_cells(const Run *run, GError **error)
{
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < run->probes->len; i++) {
        const ProbeInfo *probe = run->probes->pdata[i];
        if (!g_hash_table_add(probes, probe->name))
            return fail(error, ERROR_INPUT, "\"probes\" has %s twice", probe->name);
    }
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if (!g_hash_table_contains(probes, cell->probe))
            return fail(error, ERROR_INPUT, "cell %u: \"probes\" lacks %s", i + 1, cell->probe);
        if (!g_hash_table_add(cells, cell_key(cell)))
            return fail(error, ERROR_INPUT, "cell %u repeats a cell of %s", i + 1, cell->probe);
        if (cell_has_control(cell) && cell_variant_count(cell) != ROLE_COUNT)
            return fail(error, ERROR_INPUT, "cell %u: it has a control, but no plain or no hand",
                        i + 1);
        if (!rounds_are_whole(cell))
            return fail(error, ERROR_INPUT, "cell %u: its variants' samples differ in number",
                        i + 1);
    }
    return true;
}

Run *run_from_text(const char *name, const char *text, GError **error)
{
    json_error_t syntax;
    g_autoptr(json_t) json = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    if (!json) {
        fail(error, ERROR_INPUT, "%s:%d: %s: %s", name, syntax.line,
             *text == '{' ? "damaged run file"
                          : "not a run file, which is the JSON that --results stores",
             syntax.text);
        return NULL;
    }
    g_autoptr(Run) run = run_new();
    if (check_format(json, error) && schema_read(&run_schema, json, run, error) &&
        check_cells(run, error))
        return g_steal_pointer(&run);
    g_prefix_error(error, "%s: ", name);
    return NULL;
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

static void filter_run(const RunFilter *filter, Run *run)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++) {
        const ProbeInfo *probe = run->probes->pdata[i];
        if (!globs_name(filter->probes, probe->name))
            continue;
        g_hash_table_add(names, probe->name);
        if (filter->without_sources)
            continue;
        g_hash_table_add(files, probe->file);
        for (guint s = 0; s < probe->sources->len; s++)
            g_hash_table_add(files, probe->sources->pdata[s]);
    }
    keep_records(run->cells, offsetof(Cell, probe), names);
    keep_records(run->sources, offsetof(Source, file), files);
    keep_records(run->probes, offsetof(ProbeInfo, name), names);
    run->filtered = true;
}

/* Parsing is nearly all the cost of reading. run_to_text() gives each record a line, and one that
 * lacks `mention` need not be parsed. */
static char *lines_that_mention(const char *text, const char *mention)
{
    GString *kept = g_string_new(NULL);
    for (const char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\n");
        g_autofree char *copy = g_strndup(line, (size_t)(end - line));
        if (*line == ']' && kept->len > 0 && kept->str[kept->len - 1] == ',')
            g_string_truncate(kept, kept->len - 1);
        if (line == text || *line != '{' || strstr(copy, mention))
            g_string_append(kept, copy);
    }
    return g_string_free(kept, FALSE);
}

Run *run_part_from_text(const char *name, const char *text, const RunFilter *filter, GError **error)
{
    g_autofree char *part =
        filter && filter->mention ? lines_that_mention(text, filter->mention) : NULL;
    Run *run = part ? run_from_text(name, part, NULL) : NULL;
    /* An error's line and item numbers come from the whole text. */
    if (!run)
        run = run_from_text(name, text, error);
    if (run && filter)
        filter_run(filter, run);
    return run;
}

Run *run_read(const char *path, GError **error)
{
    return run_read_part(path, NULL, error);
}

Run *run_read_part(const char *path, const RunFilter *filter, GError **error)
{
    g_autofree char *text = text_read(path, RUN_FILE_LIMIT, error);
    Run *run = text ? run_part_from_text(path, text, filter, error) : NULL;
    if (run)
        run->path = g_strdup(path);
    return run;
}

bool run_file_is_at(const char *path)
{
    g_autofree char *text = text_read(path, RUN_FILE_LIMIT, NULL);
    g_autofree char *mark = g_strdup_printf("\"format\"\\s*:\\s*\"%s\"", FORMAT_NAME);
    return text && g_regex_match_simple(mark, text, G_REGEX_RAW, 0);
}
