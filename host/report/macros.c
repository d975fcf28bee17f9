#include "report/macros.h"

#include <string.h>

#include "base/lexer.h"

/* The bytes that expanding may move, what each macro counts for beyond that, and how deep they
 * nest. */
enum { WORK_LIMIT = 32 << 20, MACRO_WORK = 1024, DEPTH_LIMIT = 64 };

/* These take the place of the catalogue's own definitions. */
static const char *const abridged[] = {"POLYNOMIAL(x) poly(x)",
                                       "HORNER24(x) poly(x)",
                                       "HORNER8(p, x) poly(p, x)",
                                       "INPUT(n) in[id + n]",
                                       "REPEAT4(F, k) F(k) /* 4 times */",
                                       "REPEAT8(F, k) F(k) /* 8 times */",
                                       "REPEAT16(F, k) F(k) /* 16 times */",
                                       "REPEAT64(F, k) F(k) /* 64 times */",
                                       "REPEAT320(F) F(0) /* 320 times */"};

typedef struct {
    GStrv parameters; /* NULL when it takes none */
    char *body;
} Macro;

typedef struct {
    GHashTable *macros; /* by name */
    gssize work_left;
    int conditions;    /* the #if lines that are open */
    int skipping_from; /* the one of them that is false, from 1; or 0 */
} Expander;

static void macro_free(void *data)
{
    Macro *macro = data;
    g_strfreev(macro->parameters);
    g_free(macro->body);
    g_free(macro);
}

const char *closing_bracket(const char *open)
{
    const char *at = open;
    for (int depth = 0; *at; at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (depth == 0)
            break;
    }
    return at;
}

/* The items in the brackets at `open`. */
static GStrv split_list(const char *open)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    const char *end = closing_bracket(open);
    for (const char *start = open + 1, *at = start; at <= end; at++) {
        if (at == end || *at == ',') {
            g_autofree char *item = g_strndup(start, (size_t)(at - start));
            g_strv_builder_add(items, g_strstrip(item));
            start = at + 1;
        } else if (strchr("([{", *at)) {
            at = MIN(closing_bracket(at), end - 1);
        }
    }
    return g_strv_builder_end(items);
}

/* The first definition of a name stands. */
static void define(Expander *expander, const char *text)
{
    const char *rest = text + strspn(text, NAME_CHARACTERS);
    g_autofree char *name = g_strndup(text, (size_t)(rest - text));
    if (g_hash_table_contains(expander->macros, name) || (*rest == '(' && !*closing_bracket(rest)))
        return;
    Macro *macro = g_new(Macro, 1);
    *macro = (Macro){*rest == '(' ? split_list(rest) : NULL,
                     g_strstrip(g_strdup(*rest == '(' ? closing_bracket(rest) + 1 : rest))};
    g_hash_table_insert(expander->macros, g_steal_pointer(&name), macro);
}

static char *expand_text(Expander *expander, const char *text, int depth);

static char *substitute(Expander *expander, const Macro *macro, GStrv arguments, int depth)
{
    GString *out = g_string_new(NULL);
    for (const char *at = macro->body; *at && expander->work_left > 0;) {
        const size_t length = strspn(at, NAME_CHARACTERS);
        if (g_str_has_prefix(at, "##")) {
            g_string_truncate(out, strlen(g_strchomp(out->str)));
            at += 2 + strspn(at + 2, " ");
            continue;
        }
        g_autofree char *word = g_strndup(at, MAX(length, 1));
        guint i = 0;
        while (macro->parameters[i] && !g_str_equal(macro->parameters[i], word))
            i++;
        g_autofree char *value =
            macro->parameters[i] ? expand_text(expander, arguments[i], depth + 1) : NULL;
        g_string_append(out, value ? value : word);
        at += strlen(word);
    }
    return g_string_free(out, FALSE);
}

/* What the macro whose name ends at *end stands for; moves *end past its arguments. */
static char *replacement(Expander *expander, const Macro *macro, const char **end, int depth)
{
    if (!macro->parameters)
        return g_strdup(macro->body);
    const char *open = *end + strspn(*end, " \t\n");
    if (*open != '(' || !*closing_bracket(open))
        return NULL;
    g_auto(GStrv) arguments = split_list(open);
    if (g_strv_length(arguments) != g_strv_length(macro->parameters))
        return NULL;
    *end = closing_bracket(open) + 1;
    return substitute(expander, macro, arguments, depth);
}

/* A replacement is scanned again with what follows it, but its own macro rests until it ends. */
static char *expand_text(Expander *expander, const char *text, int depth)
{
    GString *out = g_string_new(text);
    g_autoptr(GPtrArray) resting = g_ptr_array_new();
    size_t bytes_after[DEPTH_LIMIT]; /* each resting macro's replacement */
    if (depth > DEPTH_LIMIT)
        expander->work_left = 0;
    for (size_t at = 0; at < out->len && expander->work_left > 0;) {
        while (resting->len > 0 && out->len - at <= bytes_after[resting->len - 1])
            g_ptr_array_set_size(resting, (gint)resting->len - 1);
        const size_t length = strspn(out->str + at, NAME_CHARACTERS);
        g_autofree char *word = g_strndup(out->str + at, length);
        Macro *macro = g_hash_table_lookup(expander->macros, word);
        const char *end = out->str + at + length;
        g_autofree char *value =
            macro && resting->len < DEPTH_LIMIT && !g_ptr_array_find(resting, macro, NULL)
                ? replacement(expander, macro, &end, depth)
                : NULL;
        expander->work_left -= (gssize)(macro ? out->len - at + MACRO_WORK : length);
        if (!value) {
            at += MAX(length, 1);
            continue;
        }
        g_string_erase(out, (gssize)at, end - out->str - (gssize)at);
        /* A name whose arguments lie past the end of a replacement has left it. */
        while (resting->len > 0 && bytes_after[resting->len - 1] > out->len - at)
            g_ptr_array_set_size(resting, (gint)resting->len - 1);
        bytes_after[resting->len] = out->len - at;
        g_ptr_array_add(resting, macro);
        g_string_insert(out, (gssize)at, value);
    }
    return g_string_free(out, FALSE);
}

static GStrv logical_lines(const char *source)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = source; *at;) {
        const char *past = g_str_has_prefix(at, "\\\n") ? at + 2 : skip_comment_or_literal(at);
        if (past > at && (*at == '/' || *at == '\\'))
            g_string_append_c(text, ' ');
        else
            g_string_append_len(text, at, MAX(past - at, 1));
        at = MAX(past, at + 1);
    }
    return g_strsplit(text->str, "\n", -1);
}

/* A condition that is more than a name or a number counts as true. */
static bool holds(Expander *expander, const char *directive, const char *rest)
{
    if (!g_str_equal(directive, "if"))
        return g_hash_table_contains(expander->macros, rest) == g_str_equal(directive, "ifdef");
    g_autofree char *value = expand_text(expander, rest, 0);
    return !g_str_equal(g_strstrip(value), "0");
}

static void follow(Expander *expander, const char *directive, const char *rest)
{
    const bool skipping = expander->skipping_from != 0;
    const bool innermost_is_false = skipping && expander->skipping_from == expander->conditions;
    if (g_str_has_prefix(directive, "if")) {
        expander->conditions++;
        if (!skipping && !holds(expander, directive, rest))
            expander->skipping_from = expander->conditions;
    } else if (g_str_equal(directive, "else") && (!skipping || innermost_is_false)) {
        expander->skipping_from = skipping ? 0 : expander->conditions;
    } else if (g_str_equal(directive, "endif")) {
        expander->conditions--;
        expander->skipping_from = innermost_is_false ? 0 : expander->skipping_from;
    } else if (!skipping && g_str_equal(directive, "define")) {
        define(expander, rest);
    }
}

char *source_for_reading(const char *source, bool expand)
{
    g_autoptr(GHashTable) macros =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, macro_free);
    Expander expander = {.macros = macros, .work_left = WORK_LIMIT};
    for (size_t i = 0; i < G_N_ELEMENTS(abridged); i++)
        define(&expander, abridged[i]);
    g_autoptr(GString) code = g_string_new(NULL);
    g_auto(GStrv) lines = logical_lines(source);
    for (char **line = lines; *line; line++) {
        const char *text = g_strstrip(*line);
        const char *name = *text == '#' ? text + 1 + strspn(text + 1, " \t") : "";
        g_autofree char *directive = g_strndup(name, strspn(name, NAME_CHARACTERS));
        const char *rest = name + strlen(directive) + strspn(name + strlen(directive), " \t");
        const bool shapes_text = g_str_equal(directive, "define") || g_str_equal(directive, "line");
        if (!expand || *text != '#' || g_str_equal(directive, "pragma")) {
            if (!expander.skipping_from && !shapes_text)
                g_string_append_c(g_string_append(code, text), '\n');
        } else {
            follow(&expander, directive, rest);
        }
    }
    g_autofree char *text = expand ? expand_text(&expander, code->str, 0) : g_strdup(code->str);
    return expander.work_left > 0 ? g_steal_pointer(&text) : NULL;
}
