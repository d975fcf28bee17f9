#include "hoist/analysis/type_words.h"

#include <string.h>

#include "hoist/analysis/tokens.h"
#include "hoist/analysis/types.h"

/* Of macros within macros, since one may name itself. */
enum { NESTING_LIMIT = 8 };

static void note_partial(const Unit *unit, const char *word)
{
    g_hash_table_add(unit->partial_types, GSIZE_TO_POINTER(word));
}

static bool has_parameters(CXTranslationUnit parsed, const CXToken *tokens, const GPtrArray *texts)
{
    return texts->len > 1 && strcmp(texts->pdata[1], "(") == 0 &&
           clang.equalLocations(clang.getRangeEnd(clang.getTokenExtent(parsed, tokens[0])),
                                clang.getRangeStart(clang.getTokenExtent(parsed, tokens[1])));
}

/* From libclang's tokens, since an option's macro is in no file. */
static GPtrArray *read_macro_body(Unit *unit, CXTranslationUnit parsed, CXCursor cursor)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang.tokenize(parsed, clang.getCursorExtent(cursor), &tokens, &count);
    GPtrArray *texts = unit_list(unit);
    for (unsigned i = 0; i < count; i++)
        if (clang.getTokenKind(tokens[i]) != CXToken_Comment)
            g_ptr_array_add(texts,
                            GSIZE_TO_POINTER(unit_keep(
                                unit, libclang_text(clang.getTokenSpelling(parsed, tokens[i])))));
    guint head_end = 0;
    if (has_parameters(parsed, tokens, texts))
        g_ptr_array_find_with_equal_func(texts, ")", g_str_equal, &head_end);
    clang.disposeTokens(parsed, tokens, count);
    return g_ptr_array_remove_range(texts, 0, MIN(head_end + 1, texts->len));
}

void type_words_define(Unit *unit, const Syntax *syntax, CXCursor cursor, const char *name)
{
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    if (kind == CXCursor_MacroDefinition) {
        if (!g_hash_table_insert(unit->bodies, GSIZE_TO_POINTER(name),
                                 read_macro_body(unit, syntax->unit, cursor)))
            note_partial(unit, name);
    } else if (kind == CXCursor_TypedefDecl) {
        const Type type = type_read(unit, clang.getCursorType(cursor));
        if (!type_is_arithmetic(&type) || type.space != SPACE_NONE)
            note_partial(unit, name);
    }
}

static const GPtrArray *body_of(const Unit *unit, const char *word, int depth)
{
    return depth < NESTING_LIMIT ? g_hash_table_lookup(unit->bodies, word) : NULL;
}

static bool is_specifier(const char *word)
{
    return word_is_qualifier(word) ||
           is_one_of(word, "volatile extern register kernel __kernel __inline__ __attribute__");
}

/* The first token of its expansion that is no qualifier or attribute, or NULL. */
static const char *meaning_of(const Unit *unit, const char *word, int depth)
{
    const GPtrArray *body = body_of(unit, word, depth);
    if (!body)
        return is_specifier(word) ? NULL : word;
    const char *meaning = NULL;
    int nesting = 0;
    for (guint i = 0; i < body->len && !meaning; i++) {
        const char *text = body->pdata[i];
        /* Brackets after a word without a meaning hold an attribute's arguments. */
        nesting += i > 0 && strcmp(text, "(") == 0;
        meaning = nesting ? NULL : meaning_of(unit, text, depth + 1);
        nesting -= strcmp(text, ")") == 0;
    }
    return meaning;
}

/* Of `POINTER(real)`, it is the argument that another build may change. */
static const char *word_in_invocation(const Unit *unit, const File *file, int name)
{
    for (int at = name + 1; at <= file->tokens[name].through; at++) {
        const char *word = file->tokens[at].text;
        if (!word_is_builtin_type(word) && type_word_gives_type(unit, word))
            return word;
    }
    return file->tokens[name].text;
}

const char *type_word_of(const Unit *unit, const File *file, int first, int name)
{
    const char *word = NULL;
    bool is_partial = false;
    for (int at = first; at < name; at = token_beside(file, at, 1)) {
        const Token *token = &file->tokens[at];
        const int next = token_beside(file, at, 1);
        if (token->kind != TOKEN_WORD || token_is(file, next, ", = ["))
            break;
        if (meaning_of(unit, token->text, 0)) {
            is_partial = word || token->through > at; /* as in `unsigned T` */
            if (!word || !word_is_builtin_type(token->text))
                word = word_in_invocation(unit, file, at);
        }
        at = MAX(at, token->through);
        if (token_is(file, at, "__attribute__"))
            at = MAX(at, file->tokens[next].partner);
    }
    /* A macro writes the name too. */
    if (!word && name < file->count && file->tokens[name].through >= 0) {
        word = word_in_invocation(unit, file, name);
        is_partial = true;
    }
    if (is_partial && !word_is_builtin_type(word))
        note_partial(unit, word);
    return word;
}

static bool is_whole(const Unit *unit, const char *word, int depth)
{
    const GPtrArray *body = body_of(unit, word, depth);
    bool is = !g_hash_table_contains(unit->partial_types, word) && !is_specifier(word) &&
              !is_one_of(word, "* struct union enum");
    for (guint i = 0; body && i < body->len && is; i++)
        is = is_whole(unit, body->pdata[i], depth + 1);
    return is;
}

bool type_word_is_whole(const Unit *unit, const char *word)
{
    return is_whole(unit, word, 0);
}

bool type_word_gives_type(const Unit *unit, const char *word)
{
    const char *meaning = meaning_of(unit, word, 0);
    return meaning && (word_is_type_or_conversion(meaning) ||
                       g_hash_table_contains(unit->type_names, meaning));
}
