/* Turns a file's header into probes, one for each point of its sweeps. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "probe/header.h"
#include "probe/keys.h"
#include "probe/lexer.h"
#include "probe/probe.h"

enum { SWEEP_WORD_LIMIT = 64, EXPANSION_LIMIT = 4 << 20 };

typedef struct {
    ProbeFile *file;
    GPtrArray *entries;
    GHashTable *lines; /* key -> the line that first gave it */
    GPtrArray *sweeps; /* GStrv: the name, then the values */
    unsigned points;
    size_t expanded; /* bytes of values, over all the points so far */
} Header;

static void header_clear(Header *header)
{
    g_clear_pointer(&header->entries, g_ptr_array_unref);
    g_clear_pointer(&header->lines, g_hash_table_unref);
    g_clear_pointer(&header->sweeps, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

static bool fail_at(const Header *header, int line, GError **error)
{
    g_prefix_error(error, "%s:%d: ", header->file->path, MAX(line, 1));
    return false;
}

static bool add_sweep(Header *header, const char *value, GError **error)
{
    GStrv words = value_words(value);
    g_ptr_array_add(header->sweeps, words);
    if (!words[0] || !words[1] || !is_identifier(words[0]))
        return fail(error, ERROR_INPUT, "expected sweep: NAME VALUE...");
    for (guint i = 0; i + 1 < header->sweeps->len; i++)
        if (g_str_equal(((GStrv)header->sweeps->pdata[i])[0], words[0]))
            return fail(error, ERROR_INPUT, "the sweep of %s is repeated", words[0]);
    header->points *= g_strv_length(words + 1);
    if (header->points > SWEEP_LIMIT || header->sweeps->len > ARG_LIMIT)
        return fail(error, ERROR_INPUT, "the sweeps give more than the limit of %d probes",
                    SWEEP_LIMIT);
    for (char **word = words + 1; *word; word++) {
        if (strlen(*word) > SWEEP_WORD_LIMIT || (*word)[strspn(*word, NAME_CHARACTERS ".+-")])
            return fail(error, ERROR_INPUT,
                        "'%s' is not a sweep value: up to %d letters, digits and _ . + -", *word,
                        SWEEP_WORD_LIMIT);
        if (g_strv_contains((const char *const *)word + 1, *word))
            return fail(error, ERROR_INPUT, "the sweep value %s is repeated", *word);
    }
    return true;
}

static bool note_entry(Header *header, const HeaderLine *entry, GError **error)
{
    if (!entry->value)
        return fail(error, ERROR_INPUT, "expected 'key: value' on one line");
    if (!key_is_known(entry->key))
        return fail(error, ERROR_INPUT, "unknown key '%s'", entry->key);
    const int first = GPOINTER_TO_INT(g_hash_table_lookup(header->lines, entry->key));
    if (first && !key_may_repeat(entry->key))
        return fail(error, ERROR_INPUT, "the key '%s' is repeated; line %d gave it", entry->key,
                    first);
    if (!first)
        g_hash_table_insert(header->lines, entry->key, GINT_TO_POINTER(entry->line));
    return !g_str_equal(entry->key, "sweep") || add_sweep(header, entry->value, error);
}

static bool header_read(Header *header, ProbeFile *file, GError **error)
{
    *header = (Header){file,
                       header_lines(file->path, file->text, key_is_known, error),
                       g_hash_table_new(g_str_hash, g_str_equal),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                       1,
                       0};
    for (guint i = 0; header->entries && i < header->entries->len; i++) {
        const HeaderLine *entry = header->entries->pdata[i];
        if (!note_entry(header, entry, error))
            return fail_at(header, entry->line, error);
    }
    return header->entries != NULL;
}

/* Names the probe after its point and fills `values`. The last sweep changes fastest. */
static void take_point(const Header *header, Probe *probe, GHashTable *values)
{
    GString *name = g_string_new(header->file->name);
    GString *defines = g_string_new(NULL);
    unsigned stride = header->points;
    for (guint i = 0; i < header->sweeps->len; i++) {
        GStrv sweep = header->sweeps->pdata[i];
        const unsigned count = g_strv_length(sweep + 1);
        stride /= count;
        char *value = sweep[1 + probe->index / stride % count];
        g_hash_table_insert(values, sweep[0], value);
        g_string_append_printf(name, "/%s", value);
        g_string_append_printf(defines, "#define %s %s\n", sweep[0], value);

        char *end = NULL;
        const double position = g_ascii_strtod(value, &end);
        const bool numeric = !*end && isfinite(position);
        probe->position = numeric ? position : 0;
        text_take(&probe->axis, numeric ? g_strdup(sweep[0]) : NULL);
    }
    probe->name = g_string_free(name, FALSE);
    probe->defines = g_string_free(defines, FALSE);
}

static char *replace_swept_names(const char *text, GHashTable *values)
{
    GString *replaced = g_string_new(NULL);
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        const size_t length = strspn(dollar + 1, NAME_CHARACTERS);
        g_autofree char *name = g_strndup(dollar + 1, length);
        const char *value = g_hash_table_lookup(values, name);
        g_string_append_len(replaced, text, dollar - text);
        g_string_append_printf(replaced, "%s%s", value ? "" : "$", value ? value : name);
        text = dollar + 1 + length;
    }
    return g_string_free(g_string_append(replaced, text), FALSE);
}

static Probe *probe_with_defaults(ProbeFile *file, unsigned index)
{
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){.file = g_rc_box_acquire(file),
                     .index = index,
                     .about = g_strdup(""),
                     .advice = g_strdup(""),
                     .options = g_strdup(""),
                     .requires = g_new0(char *, 1),
                     .args = g_ptr_array_new_with_free_func((GDestroyNotify)arg_free),
                     .max_trips = 1 << 24,
                     .tolerance = -1,
                     .growth = -1};
    for (Role role = 0; role < ROLE_COUNT; role++)
        probe->recipes[role] = (Recipe){g_strdup(role_names[role]), role != ROLE_CONTROL,
                                        g_strdup(""), BUILD_SOURCE, 1};
    return probe;
}

static bool count_expansion(Header *header, const char *value, GError **error)
{
    header->expanded += strlen(value);
    return header->expanded <= EXPANSION_LIMIT ||
           fail(error, ERROR_INPUT, "over all its sweeps the header is past the limit of %d MiB",
                EXPANSION_LIMIT >> 20);
}

static Probe *probe_at(Header *header, unsigned index, GError **error)
{
    g_autoptr(Probe) probe = probe_with_defaults(header->file, index);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    take_point(header, probe, values);
    for (guint i = 0; i < header->entries->len; i++) {
        const HeaderLine *entry = header->entries->pdata[i];
        if (g_str_equal(entry->key, "sweep"))
            continue;
        g_autofree char *value = replace_swept_names(entry->value, values);
        if (!count_expansion(header, value, error) ||
            !key_apply(probe, entry->key, value, entry->line, error)) {
            fail_at(header, entry->line, error);
            return NULL;
        }
    }
    const char *key = NULL;
    if (keys_finish(probe, &key, error))
        return g_steal_pointer(&probe);
    fail_at(header, GPOINTER_TO_INT(g_hash_table_lookup(header->lines, key)), error);
    return NULL;
}

bool probe_file_expand(ProbeFile *file, GPtrArray *probes, GError **error)
{
    g_auto(Header) header = {0};
    if (!header_read(&header, file, error))
        return false;
    for (unsigned index = 0; index < header.points; index++) {
        Probe *probe = probe_at(&header, index, error);
        if (!probe)
            return false;
        g_ptr_array_add(probes, probe);
    }
    return true;
}

Probe *probe_file_pick(ProbeFile *file, unsigned index, GError **error)
{
    g_auto(Header) header = {0};
    return header_read(&header, file, error) ? probe_at(&header, index, error) : NULL;
}
