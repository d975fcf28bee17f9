#include "hoist/analysis/tokens.h"

#include <string.h>

#include "os/file.h"

/* Whether a line ends between two tokens, other than after a backslash. */
static bool line_ends(const char *from, const char *to)
{
    bool escaped = false;
    for (; from < to; from++) {
        if (*from == '\n' && !escaped)
            return true;
        escaped = *from == '\\' || (escaped && *from != '\n');
    }
    return false;
}

static void find_directives(File *file)
{
    bool starts_line = true;
    int directive = -1;
    for (int i = 0; i < file->count; i++) {
        Token *token = &file->tokens[i];
        if (i > 0 && line_ends(file->text + token[-1].end, file->text + token->start)) {
            starts_line = true;
            directive = -1;
        }
        if (starts_line && is_one_of(token->text, "# %: ?\?="))
            directive = i;
        token->directive = directive;
        starts_line = starts_line && token->kind == TOKEN_COMMENT;
    }
}

static void find_skipped(File *file, CXTranslationUnit unit)
{
    CXSourceRangeList *list = clang.getSkippedRanges(unit, file->handle);
    for (unsigned i = 0; i < list->count; i++) {
        unsigned start = 0, end = 0;
        clang.getFileLocation(clang.getRangeStart(list->ranges[i]), NULL, NULL, NULL, &start);
        clang.getFileLocation(clang.getRangeEnd(list->ranges[i]), NULL, NULL, NULL, &end);
        for (int at = token_at(file, start); at < file->count && file->tokens[at].start < end; at++)
            file->tokens[at].skipped = true;
    }
    clang.disposeSourceRangeList(list);
}

static void read_tokens(Unit *unit, CXTranslationUnit parsed, File *file)
{
    static const TokenKind kinds[] = {[CXToken_Punctuation] = TOKEN_PUNCTUATION,
                                      [CXToken_Keyword] = TOKEN_WORD,
                                      [CXToken_Identifier] = TOKEN_WORD,
                                      [CXToken_Literal] = TOKEN_LITERAL,
                                      [CXToken_Comment] = TOKEN_COMMENT};
    const CXSourceRange all =
        clang.getRange(clang.getLocationForOffset(parsed, file->handle, 0),
                       clang.getLocationForOffset(parsed, file->handle, (unsigned)file->length));
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang.tokenize(parsed, all, &tokens, &count);
    file->count = (int)count;
    file->tokens = unit_alloc(unit, (count + 1) * sizeof(Token));
    unsigned line = 1, counted = 0;
    for (unsigned i = 0; i < count; i++) {
        Token *token = &file->tokens[i];
        const CXSourceRange extent = clang.getTokenExtent(parsed, tokens[i]);
        clang.getFileLocation(clang.getRangeStart(extent), NULL, NULL, NULL, &token->start);
        clang.getFileLocation(clang.getRangeEnd(extent), NULL, NULL, NULL, &token->end);
        for (; counted < token->start; counted++)
            line += file->text[counted] == '\n';
        token->line = line;
        token->kind = kinds[clang.getTokenKind(tokens[i])];
        /* A token that starts a continued line has the backslash before it. */
        const char *text =
            unit_keep(unit, libclang_text(clang.getTokenSpelling(parsed, tokens[i])));
        token->text = text + (*text == '\\' ? strspn(text, "\\\r\n") : 0);
        token->partner = token->invocation = token->through = -1;
    }
    clang.disposeTokens(parsed, tokens, count);
}

File *tokens_file(Unit *unit, const Syntax *syntax, CXFile handle)
{
    for (guint i = 0; i < unit->files->len; i++)
        if (((const File *)unit->files->pdata[i])->handle == handle)
            return unit->files->pdata[i];
    if (clang.Location_isInSystemHeader(clang.getLocationForOffset(syntax->unit, handle, 0)))
        return NULL;
    File *file = unit_alloc(unit, sizeof *file);
    file->handle = handle;
    g_autofree char *name = libclang_text(clang.getFileName(handle));
    file->path = unit_keep(unit, file_destination(name));
    const char *text = clang.getFileContents(syntax->unit, handle, &file->length);
    file->text = g_string_chunk_insert_len(unit->texts, text ? text : "", (gssize)file->length);
    g_ptr_array_add(unit->files, file);
    read_tokens(unit, syntax->unit, file);
    find_directives(file);
    find_skipped(file, syntax->unit);
    return file;
}

static bool is_code(const Token *token)
{
    return token->directive < 0 && !token->skipped;
}

static void pair_parentheses(const File *file)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < file->count; i++) {
        if (is_code(&file->tokens[i]) && token_is(file, i, "(")) {
            g_array_append_val(open, i);
        } else if (is_code(&file->tokens[i]) && token_is(file, i, ")") && open->len > 0) {
            file->tokens[i].partner = g_array_index(open, int, open->len - 1);
            file->tokens[file->tokens[i].partner].partner = i;
            g_array_set_size(open, open->len - 1);
        }
    }
}

/* A macro may expand to the name of another, so each list that follows may be its arguments. */
static void find_invocations(const Unit *unit, const File *file)
{
    int current = -1;
    for (int i = 0; i < file->count; i++) {
        Token *token = &file->tokens[i];
        while (current >= 0 && file->tokens[current].through < i)
            current = file->tokens[current].invocation;
        token->invocation = current;
        if (!is_code(token) || token->kind != TOKEN_WORD ||
            !g_hash_table_contains(unit->macros, token->text))
            continue;
        token->through = i;
        for (int next = token_beside(file, i, 1);
             token_is(file, next, "(") && file->tokens[next].partner >= 0;
             next = token_beside(file, token->through, 1))
            token->through = file->tokens[next].partner;
        current = i;
    }
}

typedef struct {
    Unit *unit;
    const Syntax *syntax;
    GHashTable *seen;
} Visit;

static void visit_file(CXFile handle, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    const Visit *visit = data;
    File *file = tokens_file(visit->unit, visit->syntax, handle);
    if (!file || !g_hash_table_add(visit->seen, file) || depth == 0)
        return;
    CXFile includer = NULL;
    unsigned offset = 0;
    clang.getFileLocation(stack[0], &includer, NULL, NULL, &offset);
    file->includer = includer ? tokens_file(visit->unit, visit->syntax, includer) : NULL;
    file->included_at = file->includer ? token_at(file->includer, offset) : 0;
}

static int include_depth(const File *file)
{
    return file->includer ? include_depth(file->includer) + 1 : 0;
}

bool token_precedes(const File *file, int at, const File *other, int other_at)
{
    if (file == other)
        return at < other_at;
    if (include_depth(file) > include_depth(other))
        return token_precedes(file->includer, file->included_at, other, other_at);
    return other->includer && token_precedes(file, at, other->includer, other->included_at);
}

void tokens_finish(Unit *unit, const Syntax *syntax)
{
    clang.getInclusions(syntax->unit, visit_file,
                        &(Visit){unit, syntax, unit_table(unit, NULL, NULL)});
    for (guint i = 0; i < unit->files->len; i++) {
        pair_parentheses(unit->files->pdata[i]);
        find_invocations(unit, unit->files->pdata[i]);
    }
}

int token_at(const File *file, unsigned offset)
{
    int low = 0, high = file->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (file->tokens[middle].end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool token_is(const File *file, int at, const char *texts)
{
    return file && at >= 0 && at < file->count && file->tokens[at].kind != TOKEN_COMMENT &&
           is_one_of(file->tokens[at].text, texts);
}

int token_beside(const File *file, int at, int direction)
{
    do
        at += direction;
    while (at >= 0 && at < file->count && file->tokens[at].kind == TOKEN_COMMENT);
    return at;
}

const char *token_directive(const File *file, int at)
{
    const int hash = file->tokens[at].directive;
    const int word = hash < 0 ? file->count : token_beside(file, hash, 1);
    return word < file->count && file->tokens[word].directive == hash ? file->tokens[word].text
                                                                      : "";
}

bool token_is_hidden(const Token *token)
{
    return token->skipped && token->open && token->kind != TOKEN_COMMENT;
}

Span tokens_between(const File *file, unsigned start, unsigned end)
{
    if (!file || file->count == 0)
        return (Span){};
    const int first = MIN(token_at(file, start), file->count - 1);
    /* An end inside a macro's body comes as the start of the macro's name. */
    int last = token_at(file, end);
    const bool at_macro =
        last < file->count && file->tokens[last].start == end && file->tokens[last].through >= 0;
    if (!at_macro)
        last = MAX(last - 1, 0);
    return (Span){file, MIN(first, last), MAX(first, last)};
}

bool span_equal(Span a, Span b)
{
    return a.file == b.file && a.first == b.first && a.last == b.last;
}

unsigned span_start(Span span)
{
    return span.file->tokens[span.first].start;
}

unsigned span_end(Span span)
{
    return span.file->tokens[span.last].end;
}

bool word_is_qualifier(const char *word)
{
    return is_one_of(word + (g_str_has_prefix(word, "__") ? 2 : 0),
                     "const global local constant private generic restrict restrict__ static "
                     "inline read_only write_only");
}

bool word_is_builtin_type(const char *word)
{
    g_autofree char *scalar = g_strndup(word, strcspn(word, "123468"));
    return is_one_of(scalar, "char uchar short ushort int uint long ulong half float double bool "
                             "unsigned signed size_t") &&
           (!word[strlen(scalar)] || is_one_of(word + strlen(scalar), "2 3 4 8 16"));
}

bool word_is_type_or_conversion(const char *word)
{
    return word_is_builtin_type(word) || g_str_has_prefix(word, "convert_") ||
           g_str_has_prefix(word, "as_");
}

bool word_is_floating_type(const char *word)
{
    return word_is_builtin_type(word) && strchr("hfd", *word); /* half, float and double */
}

bool tokens_have(const File *file, int from, int to, const char *word)
{
    for (int at = from; at < to; at++)
        if (token_is(file, at, word))
            return true;
    return false;
}

int directive_end(const File *file, int at)
{
    const int hash = file->tokens[at].directive;
    while (at < file->count && file->tokens[at].directive == hash)
        at++;
    return at;
}

int directive_operand(const File *file, int hash)
{
    return token_beside(file, token_beside(file, hash, 1), 1);
}
