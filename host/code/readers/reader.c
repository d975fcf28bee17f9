#include "code/readers/reader.h"

#include <stdlib.h>
#include <string.h>

enum { INDEX_LIMIT = 1023 };

GStrv reader_lines(const char *text)
{
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at)) {
            if (line->len > 0 && g_ascii_isspace(at[-1]))
                g_string_append_c(line, ' ');
            g_string_append_c(line, *at);
        }
        if (line->len > 0 && (at[1] == '\n' || !at[1])) {
            g_ptr_array_add(lines, g_strdup(line->str));
            g_string_truncate(line, 0);
        }
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

char *reader_cut(char *line, const char *mark)
{
    char *found = strstr(line, mark);
    if (found)
        *found = '\0';
    return g_strstrip(line);
}

bool reader_starts(const char *word, const char *prefixes)
{
    for (const char *at = prefixes; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (*word == *at && strncmp(word, at, length) == 0)
            return true;
        at += length;
    }
    return false;
}

bool reader_figure(const char *line, const char *key, gint64 *figure)
{
    if (!g_str_has_prefix(line, key))
        return false;
    const gint64 number = g_ascii_strtoll(line + strlen(key), NULL, 10);
    *figure = CLAMP(number, 0, G_MAXINT32);
    return true;
}

guint reader_index(const char *digits)
{
    const guint64 number = g_ascii_strtoull(digits, NULL, 10);
    return (guint)MIN(number, INDEX_LIMIT);
}

void reader_classify(Instruction *instruction, const OpcodeRow *table)
{
    const OpcodeRow *row = table;
    while (row->prefixes && !reader_starts(instruction->opcode, row->prefixes))
        row++;
    instruction->operation = row->operation;
    instruction->flow = row->flow;
}

Effect reader_effect(const char *opcode, const EffectOpcodes *opcodes)
{
    if (reader_starts(opcode, opcodes->stores))
        return EFFECT_STORE;
    if (reader_starts(opcode, opcodes->loads))
        return EFFECT_LOAD;
    return reader_starts(opcode, opcodes->divisions) ? EFFECT_DIVISION : EFFECT_NONE;
}

/* `.file 1 "NAME"` or `.file 1 "FOLDER" "NAME"`, with octal escapes. */
GHashTable *reader_files(char *const *lines)
{
    GHashTable *files = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (char *const *line = lines; *line; line++) {
        gint64 number = 0;
        if (!reader_figure(*line, ".file ", &number))
            continue;
        g_auto(GStrv) parts = g_strsplit(*line, "\"", 5);
        const guint count = g_strv_length(parts);
        if (count >= 3 && !g_str_has_suffix(parts[count - 2], "\\"))
            g_hash_table_insert(files, GUINT_TO_POINTER(number), g_strcompress(parts[count - 2]));
    }
    return files;
}

bool reader_position(Listing *listing, GHashTable *files, const char *line)
{
    if (!g_str_has_prefix(line, ".loc "))
        return false;
    char *rest = NULL;
    const guint file = (guint)strtoul(line + strlen(".loc "), &rest, 10);
    const guint number = (guint)strtoul(rest, &rest, 10), column = (guint)strtoul(rest, NULL, 10);
    listing->next_position = listing_position(
        listing, g_hash_table_lookup(files, GUINT_TO_POINTER(file)), number, column);
    return true;
}

void reader_label(Listing *listing, char *line)
{
    if (!reader_starts(line, ".Ltmp .Lfunc_ $L__tmp $L__func_ $L__info_"))
        listing_add_label(listing, reader_cut(line, ":"));
}
