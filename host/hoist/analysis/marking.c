#include "hoist/analysis/marking.h"

#include <string.h>

#include "hoist/analysis/conditional.h"
#include "hoist/analysis/declarations.h"
#include "hoist/analysis/macro.h"
#include "hoist/analysis/tokens.h"
#include "hoist/analysis/type_words.h"

typedef struct {
    Unit *unit;
    GArray *definitions;
    GHashTable *namesakes; /* the same by name, each a GArray */
} Macros;

static bool add_name(GHashTable *set, const char *name)
{
    return g_hash_table_add(set, GSIZE_TO_POINTER(name));
}

static void find_definitions(Macros *macros, const File *file)
{
    for (int at = 0; at < file->count; at++) {
        if (file->tokens[at].directive != at ||
            !is_one_of(token_directive(file, at), "define undef"))
            continue;
        const int name = directive_operand(file, at), end = directive_end(file, at);
        if (name >= end)
            continue;
        int body = name + 1;
        if (token_is(file, body, "(") && file->tokens[body].start == file->tokens[name].end)
            while (body < end && !token_is(file, body - 1, ")"))
                body++;
        const Definition definition = {file, name, body, end};
        g_array_append_val(macros->definitions, definition);
        const char *word = file->tokens[name].text;
        if (!g_hash_table_contains(macros->namesakes, word))
            g_hash_table_insert(macros->namesakes, GSIZE_TO_POINTER(word),
                                unit_array(macros->unit, sizeof(Definition)));
        g_array_append_vals(g_hash_table_lookup(macros->namesakes, word), &definition, 1);
    }
}

static bool has_value(const Definition *definition)
{
    return token_beside(definition->file, definition->name, 1) < definition->end;
}

/* An #ifndef G whose next line is a bare #define G. */
static bool is_include_guard(const Definition *definition, const File *file, int hash)
{
    return definition->file == file && !has_value(definition) &&
           file->tokens[definition->name].directive ==
               token_beside(file, directive_end(file, hash) - 1, 1);
}

/* Whether the files have defined or undefined the name by the time that this directive tests it. */
static bool is_decided(const Macros *macros, const File *file, int hash, const char *name)
{
    const GArray *namesakes = g_hash_table_lookup(macros->namesakes, name);
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Definition *definition = &g_array_index(namesakes, Definition, i);
        if (!definition->file->tokens[definition->name].skipped &&
            (token_precedes(definition->file, definition->name, file, hash) ||
             is_include_guard(definition, file, hash)))
            return true;
    }
    return false;
}

static bool tests_open_name(const Macros *macros, const File *file, int hash)
{
    for (int at = directive_operand(file, hash); at < directive_end(file, hash); at++) {
        const char *word = file->tokens[at].text;
        if (file->tokens[at].kind == TOKEN_WORD && strcmp(word, "defined") != 0 &&
            (!is_decided(macros, file, hash, word) ||
             g_hash_table_contains(macros->unit->open_names, word)))
            return true;
    }
    return false;
}

/* A value that a conditional gives to a name that it tests is a default, as with `#ifndef N` and
 * `#define N 16`. An option overrides it, unless the files themselves have. */
static void note_defaults(const Macros *macros, const File *file, int hash, int end)
{
    for (int at = directive_operand(file, hash); at < directive_end(file, hash); at++) {
        const char *word = file->tokens[at].text;
        const GArray *namesakes = g_hash_table_lookup(macros->namesakes, word);
        for (guint i = 0; namesakes && i < namesakes->len; i++) {
            const Definition *definition = &g_array_index(namesakes, Definition, i);
            if (definition->file == file && hash < definition->name && definition->name < end &&
                has_value(definition))
                add_name(macros->unit->defaults, word);
        }
    }
}

/* A file that another branch includes may define this branch's macros and functions in any way. */
static void note_rivalled_names(const Macros *macros, Span group)
{
    const Unit *unit = macros->unit;
    for (int at = group.first; at <= group.last; at++)
        if (group.file->tokens[at].directive == at && !group.file->tokens[at].skipped &&
            is_one_of(token_directive(group.file, at), "define"))
            add_name(unit->wild_names, group.file->tokens[directive_operand(group.file, at)].text);
    for (guint i = 0; i < unit->functions->len; i++) {
        const Function *function = unit->functions->pdata[i];
        if (function->extent.file == group.file && group.first <= function->extent.first &&
            function->extent.first <= group.last)
            add_name(unit->wild_names, function->name);
    }
}

static void mark_open_conditionals(const Macros *macros, const File *file)
{
    typedef struct {
        int start;
        bool is_open, skips_include;
    } Group;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    for (int at = 0; at < file->count; at++) {
        const char *word = file->tokens[at].directive == at ? token_directive(file, at) : "";
        if (is_one_of(word, "if ifdef ifndef"))
            g_array_append_vals(groups, &(Group){.start = at}, 1);
        if (groups->len == 0 || !*word)
            continue;
        Group *group = &g_array_index(groups, Group, groups->len - 1);
        if (is_one_of(word, "if ifdef ifndef elif elifdef elifndef"))
            group->is_open = group->is_open || tests_open_name(macros, file, at);
        group->skips_include |= is_one_of(word, "include") && file->tokens[at].skipped;
        if (is_one_of(word, "endif")) {
            if (group->is_open && group->skips_include)
                note_rivalled_names(macros, (Span){file, group->start, at});
            const int end = directive_end(file, at);
            if (group->is_open)
                note_defaults(macros, file, group->start, end);
            for (int i = group->start; group->is_open && i < end; i++)
                file->tokens[i].open = true;
            g_array_set_size(groups, groups->len - 1);
        }
    }
}

static bool names_any(const Definition *definition, GHashTable *names)
{
    const File *file = definition->file;
    for (int at = definition->body; at < definition->end; at++)
        if (g_hash_table_contains(names, file->tokens[at].text) &&
            !tokens_have(file, definition->name + 1, definition->body, file->tokens[at].text))
            return true;
    return false;
}

/* Adds each macro that is written with one in the set; true when there was any. */
static bool spread(const Macros *macros, GHashTable *names)
{
    bool grew = false;
    for (bool again = true; again;) {
        again = false;
        for (guint i = 0; i < macros->definitions->len; i++) {
            const Definition *definition = &g_array_index(macros->definitions, Definition, i);
            const char *name = definition->file->tokens[definition->name].text;
            if (!g_hash_table_contains(names, name) && names_any(definition, names))
                grew = again = add_name(names, name);
        }
    }
    return grew;
}

static void find_open_names(const Macros *macros)
{
    const Unit *unit = macros->unit;
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = 0; i < unit->files->len; i++)
            mark_open_conditionals(macros, unit->files->pdata[i]);
        for (guint i = 0; i < macros->definitions->len; i++) {
            const Definition *definition = &g_array_index(macros->definitions, Definition, i);
            const Token *name = &definition->file->tokens[definition->name];
            grew |= name->open && add_name(unit->open_names, name->text);
        }
        grew |= spread(macros, unit->open_names);
    }
}

static void find_retyped_macros(const Macros *macros)
{
    Unit *unit = macros->unit;
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < macros->definitions->len; i++) {
        const Definition *definition = &g_array_index(macros->definitions, Definition, i);
        const char *name = definition->file->tokens[definition->name].text;
        if (definition->body == definition->end || !g_hash_table_contains(unit->open_names, name))
            continue;
        const char *types = macro_types(unit, definition),
                   *other = g_hash_table_lookup(known, name);
        if (other && strcmp(types, other) != 0)
            add_name(unit->retyped, name);
        g_hash_table_insert(known, GSIZE_TO_POINTER(name), GSIZE_TO_POINTER(types));
    }
    spread(macros, unit->defaults);
}

static void find_open_types(const Macros *macros)
{
    const Unit *unit = macros->unit;
    GHashTableIter names;
    g_hash_table_iter_init(&names, unit->open_names);
    for (void *name = NULL; g_hash_table_iter_next(&names, &name, NULL);)
        if (type_word_gives_type(unit, name))
            add_name(unit->open_types, name);
    spread(macros, unit->open_types);
}

/* Whether the file is included by a conditional, in a unit where another includes what we lack. */
static bool has_hidden_rival(const Unit *unit, const File *included)
{
    g_autofree char *name = g_path_get_basename(included->path);
    bool is_conditional = false, has_hidden = false;
    for (guint i = 0; i < unit->files->len; i++) {
        const File *file = unit->files->pdata[i];
        for (int at = 0; at < file->count; at++) {
            if (!file->tokens[at].open || !is_one_of(token_directive(file, at), "include"))
                continue;
            has_hidden |= file->tokens[at].skipped;
            is_conditional |= !file->tokens[at].skipped && strstr(file->tokens[at].text, name);
        }
    }
    return is_conditional && has_hidden;
}

static void find_wild_macros(const Macros *macros, GHashTable *rivalled)
{
    g_autoptr(GHashTable) redefined = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < macros->definitions->len; i++) {
        const Definition *definition = &g_array_index(macros->definitions, Definition, i);
        const Token *name = &definition->file->tokens[definition->name];
        if (token_is_hidden(name))
            add_name(redefined, name->text);
        if (g_hash_table_contains(rivalled, definition->file))
            add_name(macros->unit->wild_names, name->text);
    }
    /* A hidden body may be tame itself, and yet name a macro that is not. */
    g_autoptr(GHashTable) untamed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < macros->definitions->len; i++) {
        const Definition *definition = &g_array_index(macros->definitions, Definition, i);
        if (!macro_is_tame(macros->unit, macros->definitions, definition))
            add_name(untamed, definition->file->tokens[definition->name].text);
    }
    spread(macros, untamed);
    GHashTableIter names;
    g_hash_table_iter_init(&names, redefined);
    for (void *name = NULL; g_hash_table_iter_next(&names, &name, NULL);)
        if (g_hash_table_contains(untamed, name))
            add_name(macros->unit->wild_names, name);
    spread(macros, macros->unit->wild_names);
}

/* Hidden code may point to, or point elsewhere, any variable that it or its macros name. */
static void expose_variables(const Macros *macros, Function *function, const char *word,
                             GHashTable *seen)
{
    if (!add_name(seen, word))
        return;
    if (strcmp(word, "volatile") == 0)
        function->obstacle = "another build may make its variables volatile";
    for (guint i = 0; i < function->variables->len; i++) {
        Variable *variable = function->variables->pdata[i];
        variable->in_memory |= strcmp(variable->name, word) == 0;
    }
    const GArray *namesakes = g_hash_table_lookup(macros->namesakes, word);
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Definition *definition = &g_array_index(namesakes, Definition, i);
        for (int at = definition->body; at < definition->end; at++)
            expose_variables(macros, function, definition->file->tokens[at].text, seen);
    }
}

static void mark_function(const Macros *macros, Function *function, bool is_rivalled)
{
    Unit *unit = macros->unit;
    const Span extent = function->extent;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    if (!extent.file || is_rivalled ||
        g_hash_table_contains(macros->unit->wild_names, function->name))
        function->opaque =
            unit_printf(unit, "another build may define %s otherwise", function->name);
    for (int at = extent.first; extent.file && at <= extent.last; at++) {
        const Token *token = &extent.file->tokens[at];
        if (token->open &&
            is_one_of(token_directive(extent.file, at), "if ifdef ifndef else endif"))
            function->has_conditional = true;
        function->has_retyped |= g_hash_table_contains(unit->retyped, token->text);
        if (token_is_hidden(token)) {
            function->has_conditional = true;
            expose_variables(macros, function, token->text, seen);
        }
        for (int word = at;
             conditional_is_wild_macro(unit, token) && word <= MAX(at, token->through); word++) {
            function->has_conditional = true;
            expose_variables(macros, function, extent.file->tokens[word].text, seen);
        }
        if (!token->skipped && is_one_of(token_directive(extent.file, at), "include"))
            function->obstacle =
                unit_printf(unit, "%s includes a file in its body", function->name);
    }
    if (function->has_conditional && !function->opaque)
        function->opaque = unit_printf(unit, "%s has code under #if", function->name);
}

void mark_conditional_code(Unit *unit)
{
    Macros macros = {unit, unit_array(unit, sizeof(Definition)),
                     unit_table(unit, g_str_hash, g_str_equal)};
    g_autoptr(GHashTable) rivalled = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->files->len; i++)
        find_definitions(&macros, unit->files->pdata[i]);
    find_open_names(&macros);
    for (guint i = 0; i < unit->files->len; i++)
        if (has_hidden_rival(unit, unit->files->pdata[i]))
            g_hash_table_add(rivalled, unit->files->pdata[i]);
    find_wild_macros(&macros, rivalled);
    for (guint i = 0; i < unit->files->len; i++)
        declarations_find_hidden(unit, unit->files->pdata[i]);
    find_retyped_macros(&macros);
    for (bool grew = true; grew;) {
        grew = spread(&macros, unit->open_names);
        for (guint i = 0; i < unit->files->len; i++)
            grew |= declarations_spread(unit, unit->files->pdata[i]);
        grew |= spread(&macros, unit->retyped);
    }
    find_open_types(&macros);
    for (guint i = 0; i < unit->functions->len; i++) {
        Function *function = unit->functions->pdata[i];
        mark_function(&macros, function, g_hash_table_contains(rivalled, function->extent.file));
        for (guint id = 0; id < function->nodes->len; id++) {
            Node *node = function->nodes->pdata[id];
            node->is_open = node->kind < NODE_DECLARATOR && conditional_varies(unit, node->extent);
        }
    }
}
