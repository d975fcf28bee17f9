#include "report/excerpt.h"

#include <string.h>

#include "base/lexer.h"
#include "base/text.h"
#include "report/macros.h"
#include "report/text.h"

enum { HALF_WIDTH = TERMINAL_COLUMNS / 2 - 2, MOST_STATEMENTS = 40, DEEPEST = 8, MOST_HELPERS = 4 };

typedef struct {
    char *text;
    int depth;
    bool in_loop;
} Statement;

static void statement_clear(void *data)
{
    g_free(((Statement *)data)->text);
}

#define BRACKETED "(\\((?:[^()]++|(?-1))*+\\))"

static gboolean take_branch(const GMatchInfo *match, GString *out, void *)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const bool holds = g_ascii_strtoull(parts[1], NULL, 10) & g_ascii_strtoull(parts[2], NULL, 10);
    g_string_append(out, parts[holds ? 3 : 5]);
    return FALSE;
}

/* A macro that takes flags leaves "1 & 4 ? a : b". */
static char *with_flags_settled(const char *code)
{
    static GRegex *choice;
    if (!choice)
        choice = g_regex_new("(?<=[(=] |\\()(\\d+) & (\\d+) \\? ((?:[^():?]++|" BRACKETED
                             ")*+): ((?:[^();]++|" BRACKETED ")*+)",
                             G_REGEX_RAW, 0, NULL);
    char *settled = g_regex_replace_eval(choice, code, -1, 0, 0, take_branch, NULL, NULL);
    return settled ? settled : g_strdup(code);
}

/* Expansion leaves brackets that nobody would write. */
static char *tidied(const char *code, bool expanded)
{
#define GROUPING "(?<![\\w\\])])(?<!if |while |switch |for )"
    static const char *const rules[][2] = {
        {"^\\s+|\\s+$|(?<=\\()\\s+|\\s+(?=[;,)])", ""},
        {"\\s+", " "},
        {"\\bconst (?=\\w+ \\w+ =)", ""},
        {"\\(" BRACKETED "\\)", "\\1"},
        {GROUPING "\\((?!(?:u?int|u?long|u?char|u?short|float|double)\\d*\\))([\\w.]+)\\)", "\\1"},
        {GROUPING "\\((\\w+" BRACKETED ")\\)", "\\1"},
        {"= \\(((?:[^(),]++|" BRACKETED ")*+)\\)(?=[;,])", "= \\1"},
        {"_Pragma\\(\"unroll\"\\) ?", ""},
        {" \\+ 0\\]", "]"}};
    static GRegex *compiled[G_N_ELEMENTS(rules)];
    char *text = g_strdup(code);
    for (int round = 0; round < (expanded ? 4 : 1); round++) {
        for (size_t i = 0; i < (expanded ? G_N_ELEMENTS(rules) : 2); i++) {
            if (!compiled[i])
                compiled[i] = g_regex_new(rules[i][0], G_REGEX_RAW, 0, NULL);
            char *next = g_regex_replace(compiled[i], text, -1, 0, rules[i][1], 0, NULL);
            if (next)
                text_take(&text, next);
        }
        if (expanded)
            text_take(&text, with_flags_settled(text));
    }
    return text;
}

static bool starts_with_word(const char *text, const char *word)
{
    return g_str_has_prefix(text, word) && strspn(text, NAME_CHARACTERS) == strlen(word);
}

static bool starts_loop(const char *text)
{
    return starts_with_word(text, "for") || starts_with_word(text, "while") ||
           starts_with_word(text, "do");
}

static const char *past(const char *at)
{
    return *at ? at + 1 : at;
}

/* The end of the statement, the brace, or the head of a loop or branch that starts at `at`. */
static const char *statement_end(const char *at, bool *is_head)
{
    *is_head = starts_loop(at) || starts_with_word(at, "if") || starts_with_word(at, "else") ||
               starts_with_word(at, "switch");
    const char *end = at + strspn(at, G_CSET_a_2_z);
    end += strspn(end, " \n");
    if (*at == '#')
        return at + strcspn(at, "\n");
    if (g_str_has_prefix(at, "/*") && strstr(at, "*/"))
        return strstr(at, "*/") + 2;
    if (*at == '{' || *at == '}')
        return at + 1;
    if (!*is_head) {
        for (end = at; *end && *end != ';' && *end != '}'; end = past(end))
            end = strchr("([{", *end) ? closing_bracket(end) : end;
        return *end == ';' ? end + 1 : end;
    }
    if (*end == '(' && !starts_with_word(at, "else") && !starts_with_word(at, "do"))
        end = past(closing_bracket(end));
    const char *next = end + strspn(end, " \n");
    *is_head = *next != '{' && *next != ';';
    return *is_head ? end : next + 1;
}

/* One line for each statement, whatever lines the macros left it on. */
static GArray *statements_of(const char *body, bool expanded)
{
    GArray *statements = g_array_new(FALSE, FALSE, sizeof(Statement));
    g_array_set_clear_func(statements, statement_clear);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(int)); /* each open brace's depth */
    int depth = 0, loop_depth = G_MAXINT;
    for (const char *at = body + strspn(body, " \n;"); *at; at += strspn(at, " \n;")) {
        bool is_head = false;
        const char *end = statement_end(at, &is_head);
        g_autofree char *raw = g_strndup(at, (size_t)(end - at));
        if (*at == '}' && blocks->len > 0) {
            depth = g_array_index(blocks, int, blocks->len - 1);
            g_array_set_size(blocks, blocks->len - 1);
        }
        if (depth <= loop_depth && *at != '}')
            loop_depth = starts_loop(at) || g_str_has_prefix(at, "#pragma") ? depth : G_MAXINT;
        const Statement statement = {tidied(raw, expanded), depth, depth >= loop_depth};
        g_array_append_val(statements, statement);
        if (end[-1] == '{')
            g_array_append_val(blocks, depth);
        if (end[-1] == '{' || is_head)
            depth++;
        else if (*at != '#')
            depth = blocks->len ? g_array_index(blocks, int, blocks->len - 1) + 1 : 0;
        at = end;
    }
    return statements;
}

/* The statements of the function `name`, or NULL; and its parameters, if they are wanted. */
static GArray *function_in(const char *code, const char *name, bool expanded, char **parameters)
{
    for (const char *at = code; *at; at = past(at)) {
        const bool begins = at == code || (!g_ascii_isalnum(at[-1]) && at[-1] != '_');
        if (*at == '{' || *at == '(')
            at = closing_bracket(at);
        if (!begins || !starts_with_word(at, name))
            continue;
        const char *open = at + strlen(name) + strspn(at + strlen(name), " \n");
        const char *close = *open == '(' ? past(closing_bracket(open)) : "";
        const char *brace = close + strspn(close, " \n");
        if (*brace != '{')
            continue;
        if (parameters)
            *parameters = g_strndup(open, (size_t)(close - open));
        g_autofree char *body = g_strndup(brace + 1, (size_t)(closing_bracket(brace) - brace - 1));
        return statements_of(body, expanded);
    }
    return NULL;
}

static bool has_statement(const GArray *statements, const Statement *wanted)
{
    for (guint i = 0; i < statements->len; i++) {
        const Statement *own = &g_array_index(statements, Statement, i);
        if (!own->in_loop && g_str_equal(own->text, wanted->text))
            return true;
    }
    return false;
}

static bool has_loop(const GArray *statements)
{
    for (guint i = 0; i < statements->len; i++)
        if (g_array_index(statements, Statement, i).in_loop)
            return true;
    return false;
}

/* Leaves out the simple statements that `other`, which may be NULL, also has outside its loops.
 * Counts in *wrapped the lines that took more than two of `width`. */
static char *laid_out(const GArray *statements, const GArray *other, int width, int *wrapped)
{
    GString *out = g_string_new(NULL);
    guint shown = 0;
    for (guint i = 0; i < statements->len && shown <= MOST_STATEMENTS; i++) {
        const Statement *statement = &g_array_index(statements, Statement, i);
        if (other && !statement->in_loop && statement->depth == 0 &&
            g_str_has_suffix(statement->text, ";") && has_statement(other, statement))
            continue;
        const int indent = 2 * MIN(statement->depth, DEEPEST);
        const char *text = shown++ == MOST_STATEMENTS ? "..." : statement->text;
        const bool fits = indent + (int)strlen(text) <= width;
        g_auto(GStrv) lines = terminal_lines(text, width - indent - (fits ? 0 : 4));
        for (char **line = lines; *line; line++)
            g_string_append_printf(out, "%*s%s\n", indent + (line > lines ? 4 : 0), "", *line);
        *wrapped += g_strv_length(lines) > 2;
    }
    return g_string_free(out, FALSE);
}

static char *helpers_of(const Excerpt *excerpt, const char *code, bool expanded)
{
    GString *out = g_string_new(NULL);
    g_autofree char *both = g_strconcat(excerpt->plain, excerpt->hand, NULL);
    g_autoptr(GRegex) call = g_regex_new("\\b(?!for|if|while)\\w+(?=\\()", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(call, both, 0, &match);
    for (int found = 0, wrapped = 0; found < MOST_HELPERS && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *name = g_match_info_fetch(match, 0);
        g_autofree char *parameters = NULL;
        g_autoptr(GArray) body =
            g_hash_table_add(seen, name) ? function_in(code, name, expanded, &parameters) : NULL;
        if (!body)
            continue;
        for (guint i = 0; i < body->len; i++)
            g_array_index(body, Statement, i).depth++;
        g_autofree char *head = tidied(parameters, false);
        g_autofree char *text = laid_out(body, NULL, TERMINAL_COLUMNS, &wrapped);
        g_string_append_printf(out, "%s%s {\n%s}\n", name, head, text);
        found++;
    }
    return g_string_free(out, FALSE);
}

static char *glossary_of(const Excerpt *excerpt, const char *first, bool ours)
{
    static const char *const terms[][2] = {
        {"poly(", "poly() stands for a long chain of multiply-adds."},
        {"zero", "zero is 0, which the compiler cannot know."},
        {"[id", "id is the work-item's number."}};
    GString *out = g_string_new(first);
    g_autofree char *all = g_strconcat(excerpt->plain, excerpt->hand, excerpt->helpers, NULL);
    for (size_t i = 0; ours && i < G_N_ELEMENTS(terms); i++)
        if (strstr(all, terms[i][0]))
            append_item(out, " ", "%s", terms[i][1]);
    return g_string_free(out, FALSE);
}

/* The statements of `kernel` in the first of the codes, from *place on, that has it. */
static GArray *kernel_in(const GPtrArray *codes, guint *place, const char *kernel, bool expanded)
{
    for (; *place < codes->len; ++*place) {
        GArray *statements = function_in(codes->pdata[*place], kernel, expanded, NULL);
        if (statements)
            return statements;
    }
    return NULL;
}

static Excerpt *excerpt_from(const GPtrArray *codes, const char *const kernels[2], bool expanded,
                             bool ours)
{
    guint first = 0;
    g_autoptr(GArray) plain = kernel_in(codes, &first, kernels[0], expanded);
    const bool one_name = g_strcmp0(kernels[0], kernels[1]) == 0;
    guint second = one_name ? first + 1 : 0;
    g_autoptr(GArray) hand = kernels[1] ? kernel_in(codes, &second, kernels[1], expanded) : NULL;
    /* Of one name in the probe's own file and in another, nothing says which is whose. */
    if (!plain || (one_name ? second + 1 == codes->len : kernels[1] && !hand))
        return NULL;
    const bool pair = hand != NULL;
    const bool abridged = pair && has_loop(plain) && has_loop(hand);
    Excerpt *excerpt = g_new0(Excerpt, 1);
    for (int width = pair ? HALF_WIDTH : TERMINAL_COLUMNS;; width = TERMINAL_COLUMNS) {
        int wrapped = 0;
        text_take(&excerpt->plain, laid_out(plain, abridged ? hand : NULL, width, &wrapped));
        text_take(&excerpt->hand,
                  pair ? laid_out(hand, abridged ? plain : NULL, width, &wrapped) : g_strdup(""));
        if (wrapped <= 2 || width == TERMINAL_COLUMNS)
            break;
    }
    excerpt->helpers = helpers_of(excerpt, codes->pdata[first], expanded);
    excerpt->glossary = glossary_of(
        excerpt,
        abridged            ? "What both kernels do outside their loops is left out."
        : one_name && !pair ? "Plain and hand are both this kernel, built in different ways."
                            : "",
        ours);
    return excerpt;
}

/* A user's macros are left as they were written, unless they hide the kernels themselves. */
Excerpt *excerpt_new(const ProbeInfo *probe, const GPtrArray *sources, const char *const kernels[2])
{
    const bool ours = probe_is_in_catalogue(probe);
    Excerpt *excerpt = NULL;
    for (int expand = ours; !excerpt && expand <= 1; expand++) {
        g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < sources->len; i++) {
            g_autofree char *whole = g_strconcat(probe->defines, sources->pdata[i], NULL);
            char *code = source_for_reading(whole, expand);
            g_ptr_array_add(codes, code ? code : g_strdup(""));
        }
        excerpt = excerpt_from(codes, kernels, expand, ours);
    }
    return excerpt;
}

GPtrArray *probe_sources(const Probe *probe)
{
    GPtrArray *sources = g_ptr_array_copy(probe->sources, NULL, NULL);
    g_ptr_array_add(sources, probe->file->source);
    return sources;
}

Excerpt *excerpt_of_probe(const Probe *probe)
{
    g_autoptr(GPtrArray) sources = probe_sources(probe);
    const Variant *variants = probe->launch->variants;
    const char *const kernels[] = {variants[ROLE_PLAIN].kernel,
                                   probe->launch->count > 1 ? variants[ROLE_HAND].kernel : NULL};
    Excerpt *excerpt = excerpt_new(probe->info, sources, kernels);
    if (!excerpt && kernels[1] && variants[ROLE_HAND].optional)
        return excerpt_new(probe->info, sources, (const char *const[]){kernels[0], NULL});
    return excerpt;
}

GPtrArray *result_sources(const Result *result)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *keys = result->probe->sources;
    for (guint i = 0; i <= keys->len; i++) {
        const char *text =
            run_source(result->run, i < keys->len ? keys->pdata[i] : result->probe->file);
        g_ptr_array_add(sources, g_strdup(text ? text : ""));
    }
    return sources;
}

/* A cell that was never built does not name its kernels. */
Excerpt *excerpt_of_result(const Result *result)
{
    const Measurement *variants = result->cell->variants;
    const char *const kernels[] = {variants[ROLE_PLAIN].kernel, variants[ROLE_HAND].kernel};
    g_autoptr(GPtrArray) sources = result_sources(result);
    return excerpt_new(result->probe, sources, kernels[0] ? kernels : role_names);
}

void excerpt_free(Excerpt *excerpt)
{
    g_free(excerpt->plain);
    g_free(excerpt->hand);
    g_free(excerpt->helpers);
    g_free(excerpt->glossary);
    g_free(excerpt);
}
