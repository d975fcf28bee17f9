/* Turns a file's header into probes, one for each point of its sweeps. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "probe/header.h"
#include "probe/keys.h"
#include "probe/probe.h"
#include "probe/values.h"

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
        return fail(error, ERROR_INPUT,
                    "unknown key '%s'; the usual ones are source, plain (the kernel's name), hand, "
                    "control, options, global, local, arg and expect",
                    entry->key);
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

/* The probe at this point, named after it; fills `values`. The last sweep changes fastest. */
static Probe *probe_at_point(const Header *header, unsigned index, GHashTable *values)
{
    g_autoptr(GString) name = g_string_new(header->file->name);
    g_autoptr(GString) defines = g_string_new(NULL);
    const char *axis = NULL;
    double position = 0;
    unsigned stride = header->points;
    for (guint i = 0; i < header->sweeps->len; i++) {
        GStrv sweep = header->sweeps->pdata[i];
        const unsigned count = g_strv_length(sweep + 1);
        stride /= count;
        char *value = sweep[1 + index / stride % count];
        g_hash_table_insert(values, sweep[0], value);
        g_string_append_printf(name, "/%s", value);
        g_string_append_printf(defines, "#define %s %s\n", sweep[0], value);

        char *end = NULL;
        position = g_ascii_strtod(value, &end);
        axis = !*end && isfinite(position) ? sweep[0] : NULL;
    }
    Probe *probe = probe_new(header->file, name->str);
    text_take(&probe->info->defines, g_strdup(defines->str));
    text_take(&probe->launch->defines, g_strdup(defines->str));
    probe->info->axis = g_strdup(axis);
    probe->info->position = axis ? position : 0;
    probe->has_header = header->entries->len > 0;
    return probe;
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

static bool count_expansion(Header *header, const char *value, GError **error)
{
    header->expanded += strlen(value);
    return header->expanded <= EXPANSION_LIMIT ||
           fail(error, ERROR_INPUT, "over all its sweeps the header is past the limit of %d MiB",
                EXPANSION_LIMIT >> 20);
}

/* A file that is empty, or is not OpenCL C at all. */
static bool check_has_kernel(const Probe *probe, GError **error)
{
    const char *own = probe->file->source;
    return probe->sources->len > 0 || may_hold_kernel(own) || may_hold_kernel(probe->options) ||
           strstr(own, "#include") || probe->launch->skip ||
           fail(error, ERROR_INPUT,
                "there is no kernel in this file, so it is no probe; leave it out, or give its "
                "folder, in which such files are passed over");
}

static Probe *probe_at(Header *header, unsigned index, const char *const *option_sets,
                       GError **error)
{
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Probe) probe = probe_at_point(header, index, values);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(header_line_free);
    int line = 0;
    bool sound = true;
    for (guint i = 0; sound && i < header->entries->len; i++) {
        const HeaderLine *written = header->entries->pdata[i];
        if (g_str_equal(written->key, "sweep"))
            continue;
        const HeaderLine replaced = {g_strdup(written->key),
                                     replace_swept_names(written->value, values), written->line};
        g_ptr_array_add(lines, g_memdup2(&replaced, sizeof replaced));
        line = written->line;
        sound = count_expansion(header, replaced.value, error);
    }
    if (sound && keys_apply(probe, lines, &line, error) &&
        probe_identify(probe, option_sets, error) && check_has_kernel(probe, error))
        return g_steal_pointer(&probe);
    fail_at(header, line, error);
    return NULL;
}

bool probe_file_expand(ProbeFile *file, const char *const *option_sets, GPtrArray *probes,
                       GError **error)
{
    g_auto(Header) header = {};
    if (!header_read(&header, file, error))
        return false;
    for (unsigned index = 0; index < header.points; index++) {
        Probe *probe = probe_at(&header, index, option_sets, error);
        if (!probe)
            return false;
        g_ptr_array_add(probes, probe);
    }
    return true;
}
