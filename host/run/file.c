#include "run/file.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "run/fields.h"

static const char FORMAT_NAME[] = "clprobe-run";

char *run_to_text(const Run *run)
{
    g_autoptr(json_t) json = json_pack("{s:s,s:i}", "format", FORMAT_NAME, "version", RUN_FORMAT);
    json_object_update_new(json, schema_write(&run_schema, run));
    char *dumped = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(12));
    char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    return text;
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
    return cell->variants[ROLE_HAND].samples->len == rounds &&
           cell->variants[ROLE_CONTROL].samples->len == (cell_has_control(cell) ? rounds : 0);
}

static bool check_cells(const Run *run, GError **error)
{
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++)
        g_hash_table_add(probes, ((ProbeInfo *)run->probes->pdata[i])->name);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if (!g_hash_table_contains(probes, cell->probe))
            return fail(error, ERROR_INPUT, "cell %u: \"probes\" lacks %s", i + 1, cell->probe);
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
        fail(error, ERROR_INPUT, "%s:%d: damaged run file: %s", name, syntax.line, syntax.text);
        return NULL;
    }
    g_autoptr(Run) run = run_new();
    if (check_format(json, error) && schema_read(&run_schema, json, run, error) &&
        check_cells(run, error))
        return g_steal_pointer(&run);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

Run *run_read(const char *path, GError **error)
{
    g_autofree char *text = text_read(path, RUN_FILE_LIMIT, error);
    Run *run = text ? run_from_text(path, text, error) : NULL;
    if (run)
        run->path = g_strdup(path);
    return run;
}
