#include "hoist/analysis/declarations.h"

#include <string.h>

#include "hoist/analysis/tokens.h"

static bool is_in_function(const Unit *unit, const File *file, int at)
{
    for (guint i = 0; i < unit->functions->len; i++) {
        const Span extent = ((const Function *)unit->functions->pdata[i])->extent;
        if (extent.file == file && extent.first <= at && at <= extent.last)
            return true;
    }
    return false;
}

/* A name of program scope that hidden code declares too: a function, a type or a table. */
static void find_rival_declarations(const Unit *unit, const File *file)
{
    int depth = 0;
    for (int at = 0; at < file->count; at++) {
        const Token *token = &file->tokens[at];
        if (!token_is_hidden(token) || token->directive >= 0) {
            depth = token->skipped ? depth : 0;
            continue;
        }
        depth += token_is(file, at, "{ (") - token_is(file, at, "} )");
        const int next = token_beside(file, at, 1);
        if (depth > 0 || !g_hash_table_contains(unit->global_names, token->text) ||
            !token_is(file, next, "( ; [ =") || is_in_function(unit, file, at))
            continue;
        g_hash_table_add(unit->open_names, GSIZE_TO_POINTER(token->text));
        if (token_is(file, next, "("))
            g_hash_table_add(unit->wild_names, GSIZE_TO_POINTER(token->text));
    }
}

static void note_call(const Unit *unit, const char *name)
{
    for (guint i = 0; i < unit->functions->len; i++) {
        Function *function = unit->functions->pdata[i];
        function->is_called |= strcmp(function->name, name) == 0;
    }
}

static bool is_declared(const Unit *unit, const File *file, int at)
{
    const int before = token_beside(file, at, -1);
    return before >= 0 && token_is(file, token_beside(file, at, 1), "; , [ =") &&
           (file->tokens[before].kind == TOKEN_WORD || !is_in_function(unit, file, at));
}

/* Any function may use such a type, through other typedefs and through fields. */
static void note_volatile_typedef(const Unit *unit, const File *file, int at)
{
    while (at < file->count && !token_is(file, at, "; volatile"))
        at++;
    for (guint i = 0; token_is(file, at, "volatile") && i < unit->functions->len; i++)
        ((Function *)unit->functions->pdata[i])->obstacle =
            "another build may make a typedef volatile";
}

void declarations_find_hidden(const Unit *unit, const File *file)
{
    find_rival_declarations(unit, file);
    for (int at = 0; at < file->count; at++) {
        const Token *token = &file->tokens[at];
        if (token->kind != TOKEN_WORD)
            continue;
        if ((token_is_hidden(token) || token->directive >= 0) &&
            g_hash_table_contains(unit->global_names, token->text))
            note_call(unit, token->text);
        if (token_is_hidden(token) && token_is(file, at, "typedef"))
            note_volatile_typedef(unit, file, at);
        if (token_is_hidden(token) && token->directive < 0 && is_declared(unit, file, at))
            g_hash_table_add(unit->redeclared, GSIZE_TO_POINTER(token->text));
    }
}

static bool names_floating_type(Span span)
{
    for (int at = span.first; at <= span.last; at++)
        if (word_is_floating_type(span.file->tokens[at].text))
            return true;
    return false;
}

/* A variable of its name could not hold a product with 0.5f in every build. */
static bool is_retyped(const Unit *unit, Span declaration, const char *name)
{
    bool is_builtin = false;
    for (int at = declaration.first; at <= declaration.last; at++) {
        const char *word = declaration.file->tokens[at].text;
        if (strcmp(word, "{") == 0)
            return false;
        if (g_hash_table_contains(unit->retyped, word))
            return true;
        is_builtin |= word_is_builtin_type(word);
    }
    if (!is_builtin)
        return false;
    const char *kind = names_floating_type(declaration) ? "floating" : "integer";
    const char *other = g_hash_table_lookup(unit->typedef_kinds, name);
    g_hash_table_insert(unit->typedef_kinds, GSIZE_TO_POINTER(name), GSIZE_TO_POINTER(kind));
    return other && strcmp(other, kind) != 0;
}

static bool open_type_names(const Unit *unit, Span declaration)
{
    const File *file = declaration.file;
    bool grew = false;
    for (int at = declaration.first; at <= declaration.last; at++) {
        const char *word = file->tokens[at].text;
        if (g_hash_table_contains(unit->type_names, word) &&
            token_is(file, token_beside(file, at, 1), "; , [ = } # __attribute__")) {
            grew |= g_hash_table_add(unit->open_names, GSIZE_TO_POINTER(word));
            if (is_retyped(unit, declaration, word))
                grew |= g_hash_table_add(unit->retyped, GSIZE_TO_POINTER(word));
        }
    }
    return grew;
}

bool declarations_spread(const Unit *unit, const File *file)
{
    bool grew = false, is_open = false;
    int first = -1, depth = 0;
    for (int at = 0; at < file->count; at++) {
        const Token *token = &file->tokens[at];
        if (token->directive >= 0 || (token->skipped && !token->open))
            continue;
        if (first < 0 && token_is(file, at, "typedef enum")) {
            first = at;
            depth = 0;
            is_open = false;
        }
        is_open |= token->open || g_hash_table_contains(unit->open_names, token->text);
        depth += token_is(file, at, "{") - token_is(file, at, "}");
        if (first >= 0 && ((depth <= 0 && token_is(file, at, ";")) || at == file->count - 1)) {
            grew |= is_open && open_type_names(unit, (Span){file, first, at});
            first = -1;
        }
    }
    return grew;
}
