#include "code/analysis/compiled.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Generated source can be all on one line. */
enum { QUOTE_LIMIT = 200 };

/* `#line NUMBER "FILE"`, where the file may be left out. */
static bool read_directive(Listing *listing, const char *line, Position *next)
{
    if (!g_str_has_prefix(line, "#line "))
        return false;
    g_auto(GStrv) parts = g_strsplit(line + strlen("#line "), "\"", 3);
    *next = listing_position(listing, parts[0] && parts[1] ? parts[1] : next->file,
                             parts[0] ? (guint)strtoul(parts[0], NULL, 10) : 0, 0);
    return true;
}

Compiled *compiled_new(Listing *listing, const char *source)
{
    Compiled *compiled = g_new(Compiled, 1);
    *compiled = (Compiled){
        listing, source ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) : NULL};
    Position next = {};
    for (const char *at = source; at && *at; at += *at != '\0') {
        const size_t length = strcspn(at, "\n"), indent = strspn(at, " \t");
        g_autofree char *line = g_strndup(at + indent, MIN(length - indent, QUOTE_LIMIT));
        at += length;
        if (read_directive(listing, line, &next) || !next.file)
            continue;
        g_hash_table_insert(compiled->lines, position_place(next), g_strchomp(text_one_line(line)));
        next.line++;
    }
    return compiled;
}

void compiled_free(Compiled *compiled)
{
    listing_free(compiled->listing);
    g_clear_pointer(&compiled->lines, g_hash_table_unref);
    g_free(compiled);
}

char *position_place(Position position)
{
    return position.line ? g_strdup_printf("%s:%u", position.file, position.line) : g_strdup("");
}

const char *compiled_line(const Compiled *compiled, Position position)
{
    g_autofree char *place = position_place(position);
    const char *text = g_hash_table_lookup(compiled->lines, place);
    return text ? text : "";
}
