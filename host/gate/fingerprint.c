#include "gate/fingerprint.h"

#include <string.h>

#include "base/lexer.h"
#include "probe/header.h"
#include "probe/values.h"

/* A sweep's values are in the probe's defines, and a tolerance only judges what was computed. */
static const char *const IDLE_KEYS[] = {"about",  "advice",    "kind",  "illegal",
                                        "growth", "launches",  "share", "overlaps",
                                        "sweep",  "tolerance", NULL};
/* The name of a guard that stands for #pragma once ends in a hash of the file, comments and all. */
static const char GUARD[] = "CLPROBE_ONCE_";

static bool is_no_key(const char *)
{
    return false;
}

static void append_header(GString *kept, const char *source)
{
    g_autoptr(GPtrArray) lines = header_lines("", source, is_no_key, NULL);
    for (guint i = 0; lines && i < lines->len; i++) {
        const HeaderLine *line = lines->pdata[i];
        if (g_strv_contains(IDLE_KEYS, line->key))
            continue;
        g_auto(GStrv) words = value_words(line->value ? line->value : "");
        g_autofree char *value = g_strjoinv(" ", words);
        g_string_append_printf(kept, "%s:%s\n", line->key, value);
    }
}

static bool is_in_name(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* Whether the two would be read differently without a space between them. */
static bool need_space(char before, char after, bool in_directive)
{
    if (is_in_name(before))
        return is_in_name(after) || (in_directive && after == '(');
    return !is_in_name(after) && !strchr("\n,;()[]{}", before) && !strchr(",;()[]{}", after);
}

/* The end of the space, comment or line continuation that starts here; else `at` itself. */
static const char *skip_blank(const char *at)
{
    if (at[0] == '\\' && at[1] == '\n')
        return at + 2;
    return g_ascii_isspace(*at) ? at + 1 : *at == '/' ? skip_comment_or_literal(at) : at;
}

static void end_line(GString *kept)
{
    if (kept->str[kept->len - 1] != '\n')
        g_string_append_c(kept, '\n');
}

static void append_code(GString *kept, const char *source)
{
    bool spaced = false, line_start = true, in_directive = false;
    for (const char *at = source, *end; *at; at = end) {
        if ((end = skip_blank(at)) > at) {
            if (*at == '\n' && in_directive)
                end_line(kept);
            line_start |= *at == '\n';
            in_directive &= *at != '\n';
            spaced = true;
            continue;
        }
        if (strncmp(at, "#line ", strlen("#line ")) == 0) {
            end = at + strcspn(at, "\n");
            continue;
        }
        if (line_start && *at == '#') {
            end_line(kept);
            in_directive = true;
        }
        if (spaced && need_space(kept->str[kept->len - 1], *at, in_directive))
            g_string_append_c(kept, ' ');
        const bool is_guard = strncmp(at, GUARD, strlen(GUARD)) == 0;
        end =
            is_guard ? at + strspn(at, NAME_CHARACTERS) : MAX(skip_comment_or_literal(at), at + 1);
        g_string_append_len(kept, at, is_guard ? (gssize)strlen(GUARD) : end - at);
        spaced = line_start = false;
    }
}

char *fingerprint_source(const char *source)
{
    GString *kept = g_string_new("\n");
    append_header(kept, source);
    append_code(kept, source);
    end_line(kept);
    return g_string_free(kept, FALSE);
}

static char *digest_of(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

GHashTable *fingerprints_of(const Run *run)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < run->sources->len; i++) {
        const Source *source = run->sources->pdata[i];
        g_autofree char *kept = fingerprint_source(source->text);
        g_hash_table_insert(files, source->file, digest_of(kept));
    }
    GHashTable *prints = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < run->probes->len; i++) {
        const ProbeInfo *probe = run->probes->pdata[i];
        g_autoptr(GString) text = g_string_new(probe->defines);
        g_string_append(text, probe->inputs);
        for (guint s = 0; s <= probe->sources->len; s++) {
            const char *file =
                g_hash_table_lookup(files, s ? probe->sources->pdata[s - 1] : probe->file);
            g_string_append(text, file ? file : probe->hash);
        }
        g_hash_table_insert(prints, probe->name, digest_of(text->str));
    }
    return prints;
}
