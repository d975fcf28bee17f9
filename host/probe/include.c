#include "probe/include.h"

#include <string.h>

#include "base/directive.h"
#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "os/file.h"

typedef struct {
    const char *const *folders;
    SourceReader read;
    void *data;
    GString *source;
    GPtrArray *open;    /* the files being included, outermost first */
    GHashTable *placed; /* guarded files that are in the text whatever an #if says */
    bool conditional;   /* an #if may rule out the text that is being added */
} Expansion;

enum { DEPTH_LIMIT = 32, RECURSION_LIMIT = 3 };

/* Headers that include each other multiply. Up to this size each is put in every time, which is
 * right even where a guard is undefined again. */
enum { REPEATS_UP_TO = 1 << 20 };

static bool expand(Expansion *expansion, const char *path, const char *text, GError **error);

/* Only the file's own name: folders can hold a user's name, and runs store the source. */
static void mark_line(GString *source, int line, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(source, "#line %d \"%s\"\n", line, g_strdelimit(name, "\"\\\n\r", '_'));
}

/* The end of a "#pragma once", or NULL when the line is not that. */
static const char *after_pragma_once(const char *line)
{
    const char *rest = after_directive(line, "pragma");
    return rest && g_str_has_prefix(rest, "once") ? rest + strcspn(rest, "/\n") : NULL;
}

/* Whether an #ifndef with its #define encloses all of the text's code. */
static bool has_guard(const char *text)
{
    int depth = 0, directives = 0;
    for (const char *at = text; *at; at = MAX(skip_comment_or_literal(at), at + 1)) {
        if (g_ascii_isspace(*at) || (*at == '/' && skip_comment_or_literal(at) > at))
            continue;
        if (depth == 0 && (directives > 0 || !after_directive(at, "ifndef")))
            return false;
        if (*at != '#')
            continue;
        if ((++directives == 2 && !after_directive(at, "define")) ||
            (depth == 1 && after_directive(at, "el")))
            return false;
        depth += (after_directive(at, "if") != NULL) - (after_directive(at, "endif") != NULL);
        if (depth == 0)
            return !has_code(at + strcspn(at, "/\n"));
    }
    return false;
}

static bool is_included_once(const char *text)
{
    for (const char *rest = text; (rest = next_directive(rest, "pragma"));)
        if (g_str_has_prefix(rest, "once"))
            return true;
    return has_guard(text);
}

static guint times_open(const Expansion *expansion, const char *path)
{
    guint times = 0;
    for (guint i = 0; i < expansion->open->len; i++)
        times += g_str_equal(expansion->open->pdata[i], path);
    return times;
}

static bool put_in_place(Expansion *expansion, const char *path, const char *text, GError **error)
{
    const guint open = times_open(expansion, path);
    const bool is_repeat =
        expansion->source->len > REPEATS_UP_TO && g_hash_table_contains(expansion->placed, path);
    if (is_repeat || (open > 0 && is_included_once(text)))
        return true;
    if (open < RECURSION_LIMIT)
        return expand(expansion, path, text, error);
    g_string_append_printf(expansion->source, "#error a file includes itself more than %d deep\n",
                           RECURSION_LIMIT);
    return true;
}

/* Sets *found when the file is there, and then puts it in place. */
static bool include_from(Expansion *expansion, const char *folder, const char *name, bool *found,
                         GError **error)
{
    g_autofree char *target = file_absolute(name, folder);
    GError *problem = NULL;
    g_autofree char *text = expansion->read(target, expansion->data, &problem);
    if (problem) {
        g_propagate_error(error, problem);
        return false;
    }
    *found = text != NULL;
    return !text || put_in_place(expansion, target, text, error);
}

/* Sets *end past the directive when it included a file. One that is not found is left to the
 * compiler, which knows whether an #if rules it out. */
static bool include_at(Expansion *expansion, const char *path, const char *line, const char **end,
                       GError **error)
{
    const char *quote = after_directive(line, "include");
    if (!quote || (*quote != '"' && *quote != '<'))
        return true;
    const size_t length = strcspn(quote + 1, "\">\n");
    g_autofree char *name = g_strdelimit(g_strndup(quote + 1, length), "\\", '/');
    g_autofree char *beside = g_path_get_dirname(path);

    /* As in C, "name" is looked for beside the file first, and <name> in the folders first. */
    bool found = false;
    if (*quote == '"' && !include_from(expansion, beside, name, &found, error))
        return false;
    for (const char *const *folder = expansion->folders; *folder && !found; folder++)
        if (!include_from(expansion, *folder, name, &found, error))
            return false;
    if (*quote == '<' && !found && !include_from(expansion, beside, name, &found, error))
        return false;
    if (found)
        *end = quote + 1 + length + (strspn(quote + 1 + length, "\">") > 0);
    return true;
}

/* The compiler passes over the #line directives in a branch that it skips, so after an include in
 * a branch the count is set again wherever a branch ends. */
typedef struct {
    int depth;
    bool included, ended;
} Branches;

/* Notes the line that starts here, and returns whether it needs its number given. */
static bool needs_renumbering(Branches *branches, const char *line)
{
    const bool needed = branches->ended;
    const bool is_endif = after_directive(line, "endif");
    branches->depth += (after_directive(line, "if") != NULL) - is_endif;
    branches->ended = branches->included && (is_endif || after_directive(line, "el"));
    return needed;
}

/* Stands in for #pragma once. The test goes at `start`, or here for -1: it must not begin inside
 * one of the file's own branches. */
static void guard_once(GString *source, gssize start, const char *text)
{
    g_autofree char *test = g_strdup_printf("#ifndef CLPROBE_ONCE_%x\n", g_str_hash(text));
    g_string_insert(source, start, test);
    g_string_append_printf(source, "#define CLPROBE_ONCE_%x\n", g_str_hash(text));
}

/* A backslash joins the next line to its own. */
static bool starts_line(const char *text, const char *at)
{
    return at == text || (at[-1] == '\n' && (at == text + 1 || at[-2] != '\\'));
}

static bool expand(Expansion *expansion, const char *path, const char *text, GError **error)
{
    GString *source = expansion->source;
    if (expansion->open->len >= DEPTH_LIMIT)
        return fail(error, ERROR_INPUT, "includes nest deeper than the limit of %d", DEPTH_LIMIT);
    g_ptr_array_add(expansion->open, file_absolute(path, "."));
    const gssize start = (gssize)source->len;
    mark_line(source, 1, path);
    const bool conditional = expansion->conditional;
    const int guard_depth = has_guard(text);

    Branches branches = {};
    bool guarded = false;
    int line = 1;
    for (const char *at = text, *end; *at; line += count_lines(at, end), at = end) {
        end = at;
        const bool line_start = starts_line(text, at);
        if (line_start && needs_renumbering(&branches, at))
            mark_line(source, line, path);
        expansion->conditional = conditional || branches.depth > guard_depth;
        if (line_start && !include_at(expansion, path, at, &end, error))
            return false;
        if (line_start && !guarded && after_pragma_once(at)) {
            guard_once(source, branches.depth > 0 ? start : -1, text);
            guarded = true;
            end = after_pragma_once(at);
        }
        if (end > at) {
            branches.included |= branches.depth > 0;
            mark_line(source, line + count_lines(at, end), path);
        } else {
            end = MAX(skip_comment_or_literal(at), at + 1);
            g_string_append_len(source, at, end - at);
        }
        if (source->len > SOURCE_LIMIT)
            return fail(error, ERROR_INPUT, "with its includes it is past the limit of %d MiB",
                        SOURCE_LIMIT >> 20);
    }
    if (source->str[source->len - 1] != '\n')
        g_string_append_c(source, '\n');
    if (guarded)
        g_string_append(source, "#endif\n");
    if (!conditional && is_included_once(text))
        g_hash_table_add(expansion->placed, g_strdup(path));
    g_ptr_array_remove_index(expansion->open, expansion->open->len - 1);
    return true;
}

char *include_files(const char *path, const char *text, const char *const *folders,
                    SourceReader read, void *data, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) placed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Expansion expansion = {folders, read, data, g_string_new(NULL), open, placed, false};
    const bool expanded = expand(&expansion, path, text, error);
    if (!expanded)
        g_prefix_error(error, "%s: ", path);
    return g_string_free(expansion.source, !expanded);
}

bool include_is_computed(const char *source)
{
    for (const char *rest = source; (rest = next_directive(rest, "include"));)
        if (strspn(rest, NAME_CHARACTERS) > 0)
            return true;
    return false;
}

static void append_directives(GString *text, const char *source, const char *word)
{
    for (const char *rest = source; (rest = next_directive(rest, word));)
        g_string_append_printf(text, " %.*s", (int)strcspn(rest, "\r\n"), rest);
}

GStrv include_candidates(const char *source, const char *options)
{
    g_autoptr(GString) text = g_string_new(options);
    append_directives(text, source, "define");
    append_directives(text, source, "include");
    g_auto(GStrv) words = text_words(text->str, " \t\"'<>(),=\\");
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (g_regex_match_simple("\\w\\.[A-Za-z]\\w*$", *word, G_REGEX_RAW, 0))
            g_strv_builder_add(names, *word);
    return g_strv_builder_end(names);
}

/* The end of the option at `at`, in which quotes may hold spaces. */
static const char *option_end(const char *at)
{
    while (*at && *at != ' ')
        at = *at == '"' || *at == '\'' ? skip_comment_or_literal(at) : at + 1;
    return at;
}

static char *find_folder(const char *written, const char *base)
{
    g_auto(GStrv) pieces = g_strsplit_set(written, "\"'", -1);
    g_autofree char *name = g_strdelimit(g_strjoinv("", pieces), "\\", '/');
    g_autofree char *folder = file_absolute(name, base);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) || !g_file_test(name, G_FILE_TEST_IS_DIR)
               ? g_steal_pointer(&folder)
               : file_absolute(name, ".");
}

char *include_take_folders(const char *options, const char *base, GPtrArray *folders)
{
    GString *rest = g_string_new(NULL);
    for (const char *at = options, *end; *(at += strspn(at, " ")); at = end) {
        const bool is_folder = g_str_has_prefix(at, "-I") && at[2 + strspn(at + 2, " ")];
        if (is_folder)
            at += 2 + strspn(at + 2, " ");
        end = option_end(at);
        g_autofree char *word = g_strndup(at, (size_t)(end - at));
        if (is_folder)
            g_ptr_array_add(folders, find_folder(word, base));
        else
            g_string_append_printf(rest, "%s%s", rest->len ? " " : "", word);
    }
    return g_string_free(rest, FALSE);
}
