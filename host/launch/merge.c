#include "launch/merge.h"

#include <string.h>

#include "base/lexer.h"

/* Sets of names, which own them. */
typedef struct {
    GHashTable *macros, *declared;
    bool reaches_out; /* it holds something that outlasts its text or escapes renaming */
} Names;

static void names_clear(Names *names)
{
    g_hash_table_unref(names->macros);
    g_hash_table_unref(names->declared);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

/* Returns the word at or after *at, and moves past it. */
static char *next_word(const char **at)
{
    const char *start = *at + strspn(*at, " \t");
    *at = start + strspn(start, NAME_CHARACTERS);
    return g_strndup(start, (size_t)(*at - start));
}

static bool is_one_of(const char *word, const char *const *words)
{
    return g_strv_contains(words, word);
}

static bool pragma_is_local(const char *at)
{
    g_autofree char *line = g_strstrip(g_strndup(at, strcspn(at, "\n")));
    return g_str_has_prefix(line, "unroll") || g_str_has_prefix(line, "nounroll") ||
           (g_str_has_prefix(line, "OPENCL EXTENSION") && g_str_has_suffix(line, "enable"));
}

static void note_directive(Names *names, const char *at)
{
    g_autofree char *directive = next_word(&at);
    if (is_one_of(directive, (const char *const[]){"define", "undef", NULL}))
        g_hash_table_add(names->macros, next_word(&at));
    else if (g_str_equal(directive, "include") ||
             (g_str_equal(directive, "pragma") && !pragma_is_local(at)))
        names->reaches_out = true;
}

/* Outside all brackets, the name before one of these marks is being declared. */
static void note_word(Names *names, const char **at, bool at_file_scope)
{
    g_autofree char *word = next_word(at);
    const char mark = (*at)[strspn(*at, " \t\n")];
    if (is_one_of(word, (const char *const[]){"enum", "overloadable", "__overloadable__", "_Pragma",
                                              "__COUNTER__", NULL}))
        names->reaches_out = true;
    else if (at_file_scope && mark && strchr("([{=;,", mark) && is_identifier(word) &&
             !g_str_has_prefix(word, "__") &&
             !is_one_of(word, (const char *const[]){"struct", "union", "sizeof", NULL}))
        g_hash_table_add(names->declared, g_steal_pointer(&word));
}

static Names scan(const char *source)
{
    Names names = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), false};
    int depth = 0;
    bool in_directive = false, in_initialiser = false;
    for (const char *at = source; *at;) {
        const char *past = skip_comment_or_literal(at);
        if (past > at) {
            at = past;
        } else if (strchr(NAME_CHARACTERS, *at)) {
            note_word(&names, &at, depth == 0 && !in_directive && !in_initialiser);
        } else if (in_directive) {
            in_directive = *at != '\n' || at[-1] == '\\';
            at++;
        } else {
            in_directive = *at == '#';
            if (in_directive)
                note_directive(&names, at + 1);
            depth += (strchr("({[", *at) != NULL) - (strchr(")}]", *at) != NULL);
            if (depth == 0 && strchr("=;", *at))
                in_initialiser = *at == '=';
            at++;
        }
    }
    names.reaches_out = names.reaches_out || depth != 0;
    return names;
}

bool merge_allows(const Launch *launch)
{
    const Variant *variants = launch->variants;
    bool allowed = !launch->shares_source;
    for (guint i = 0; i < launch->count; i++)
        allowed = allowed && variants[i].mode == BUILD_SOURCE &&
                  variants_share_program(&variants[0], &variants[i]);
    if (!allowed)
        return false;
    g_autofree char *source = variant_source(launch, &variants[0]);
    g_auto(Names) names = scan(source);
    for (guint i = 0; i < launch->count; i++)
        allowed = allowed && !g_hash_table_contains(names.macros, variants[i].kernel);
    return allowed && !names.reaches_out;
}

char *merged_name(unsigned place, const char *name)
{
    return g_strdup_printf("probe%u_%s", place, name);
}

char *unmerged_text(const char *text)
{
    g_autoptr(GRegex) prefix = g_regex_new("\\bprobe[0-9]+_", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(prefix, text, -1, 0, "", 0, NULL);
}

static void append_launch(GString *merged, unsigned place, const Launch *launch)
{
    g_autofree char *source = variant_source(launch, &launch->variants[0]);
    g_auto(Names) names = scan(source);
    for (guint i = 0; i < launch->count; i++)
        g_hash_table_add(names.declared, g_strdup(launch->variants[i].kernel));

    /* Drivers define some built-ins as macros, so each name gets back what it meant before. */
    g_autoptr(GString) restore = g_string_new(NULL);
    GHashTable *const sets[] = {names.macros, names.declared};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        GHashTableIter each;
        g_hash_table_iter_init(&each, sets[i]);
        for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
            const char *name = key;
            if (sets[i] == names.declared && g_hash_table_contains(names.macros, name))
                continue;
            g_string_append_printf(merged, "#pragma push_macro(\"%s\")\n", name);
            g_string_append_printf(restore, "#pragma pop_macro(\"%s\")\n", name);
            g_autofree char *renamed = merged_name(place, name);
            if (sets[i] == names.declared)
                g_string_append_printf(merged, "#ifndef %s\n#define %s %s\n#endif\n", name, name,
                                       renamed);
        }
    }
    g_string_append_printf(merged, "%s\n%s", source, restore->str);
}

char *merge_sources(const GPtrArray *launches)
{
    GString *merged = g_string_new(NULL);
    for (guint i = 0; i < launches->len; i++)
        append_launch(merged, i, launches->pdata[i]);
    return g_string_free(merged, FALSE);
}
