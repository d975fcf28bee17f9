#include "measure/calls.h"

#include <string.h>

#include "base/lexer.h"
#include "base/text.h"

/* The names in the body of each function and macro. */
typedef struct {
    GStringChunk *names; /* each once, so that they compare as pointers */
    GHashTable *bodies;  /* a name -> GPtrArray of names */
} Uses;

static void note_use(Uses *uses, char *user, char *name, bool for_value)
{
    if (!g_hash_table_contains(uses->bodies, user))
        g_hash_table_insert(uses->bodies, user, g_ptr_array_new());
    GPtrArray *body = g_hash_table_lookup(uses->bodies, user);
    g_ptr_array_add(body, name);
    g_autofree char *marked = for_value ? g_strconcat(CALL_FOR_VALUE, name, NULL) : NULL;
    if (marked)
        g_ptr_array_add(body, g_string_chunk_insert_const(uses->names, marked));
}

/* Moves past a comment, a literal, a name or one character. Returns the name, or NULL. */
static char *next_name(Uses *uses, const char **at)
{
    const size_t length = strspn(*at, NAME_CHARACTERS);
    g_autofree char *name = length ? g_strndup(*at, length) : NULL;
    *at = length ? *at + length : MAX(skip_comment_or_literal(*at), *at + 1);
    return name ? g_string_chunk_insert_const(uses->names, name) : NULL;
}

/* Returns the directive's end. */
static const char *read_directive(Uses *uses, const char *at)
{
    char *directive = NULL, *macro = NULL;
    while (*at && *at != '\n') {
        if (*at == '\\' && strspn(at + 1, "\r\n")) {
            at += 1 + (at[1] == '\r' && at[2] == '\n') + 1;
            continue;
        }
        char *name = next_name(uses, &at);
        if (!directive)
            directive = name;
        else if (!macro)
            macro = name;
        else if (name && g_str_equal(directive, "define"))
            note_use(uses, macro, name, true);
    }
    return at;
}

/* Follows a text token by token, to know where a statement begins. */
typedef struct {
    bool begins;  /* at the next token */
    bool in_head; /* of an if, a for or a while */
    int brackets;
} Statement;

static void pass_token(Statement *statement, char first, const char *name)
{
    if (g_ascii_isspace(first))
        return;
    statement->brackets = MAX(statement->brackets + (first == '(') - (first == ')'), 0);
    if (statement->brackets > 0) {
        statement->begins = false;
        return;
    }
    statement->begins = name ? g_str_equal(name, "else")
                             : strchr(";{}", first) || (first == ')' && statement->in_head);
    statement->in_head =
        name && text_index((const char *const[]){"if", "for", "while", NULL}, name) >= 0;
}

/* A body belongs to every name before it that is followed by a bracket, or that stands alone in
 * brackets, as in KERNEL(name). */
static void read_source(Uses *uses, const char *at)
{
    g_autoptr(GPtrArray) heads = g_ptr_array_new();
    Statement statement = {};
    for (int depth = 0; *at;) {
        const char first = *at;
        if (first == '#') {
            at = read_directive(uses, at);
            continue;
        }
        const char *start = at;
        char *name = next_name(uses, &at);
        for (guint i = 0; name && depth > 0 && i < heads->len; i++)
            note_use(uses, heads->pdata[i], name, !statement.begins);
        if (first != '/' || at == start + 1) /* no comment */
            pass_token(&statement, first, name);
        if (name && depth == 0 && !g_str_has_prefix(name, "__attribute") &&
            (at[strspn(at, " \t\r\n")] == '(' || (*at == ')' && heads->len && start[-1] == '(')))
            g_ptr_array_add(heads, name);
        depth = MAX(depth + (first == '{') - (first == '}'), 0);
        if (depth == 0 && (first == '}' || first == ';'))
            g_ptr_array_set_size(heads, 0);
    }
}

/* Its source, after a #define line for each -D among its options. */
static char *whole_text(const Variant *variant)
{
    g_autoptr(GRegex) option =
        g_regex_new("(?<!\\S)-D *((?:\"[^\"]*\"|\\S)+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *text = g_string_new(NULL);
    for (g_regex_match(option, variant->options, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *definition = g_match_info_fetch(match, 1);
        g_string_append_printf(text, "#define %s\n", g_strdelimit(definition, "\"'", ' '));
    }
    return g_string_free(g_string_append(text, variant->source), FALSE);
}

bool variant_calls(const Variant *variant, const char *pattern)
{
    g_autofree char *source = whole_text(variant);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(GHashTable) bodies =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    read_source(&(Uses){names, bodies}, source);
    g_autoptr(GRegex) wanted = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, g_string_chunk_insert_const(names, variant->kernel));
    if (!g_hash_table_contains(bodies, reached->pdata[0]))
        return g_regex_match_simple(pattern + strspn(pattern, CALL_FOR_VALUE), source, G_REGEX_RAW,
                                    0);
    for (guint i = 0; i < reached->len; i++) {
        if (i > 0 && g_regex_match(wanted, reached->pdata[i], 0, NULL))
            return true;
        GPtrArray *body = g_hash_table_lookup(bodies, reached->pdata[i]);
        if (body)
            g_ptr_array_extend(reached, body, NULL, NULL);
        g_hash_table_remove(bodies, reached->pdata[i]);
    }
    return false;
}
