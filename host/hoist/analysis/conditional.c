#include "hoist/analysis/conditional.h"

#include "hoist/analysis/contraction.h"
#include "hoist/analysis/tokens.h"

bool conditional_is_wild_macro(const Unit *unit, const Token *token)
{
    return !token->skipped && token->kind == TOKEN_WORD &&
           g_hash_table_contains(unit->wild_names, token->text) &&
           !g_hash_table_contains(unit->global_names, token->text);
}

bool conditional_varies(const Unit *unit, Span span)
{
    for (int at = span.first; span.file && at <= span.last; at++)
        if (g_hash_table_contains(unit->open_names, span.file->tokens[at].text))
            return true;
    return !span.file;
}

bool conditional_covers(Span earlier, Span later)
{
    const File *file = earlier.file;
    if (file != later.file)
        return !file->tokens[earlier.first].open;
    for (int at = earlier.first, depth = 0; at < later.first; at++) {
        const char *word = file->tokens[at].directive == at ? token_directive(file, at) : "";
        if (depth == 0 && file->tokens[at].open && is_one_of(word, "endif"))
            return false;
        depth = MAX(depth + is_one_of(word, "if ifdef ifndef") - is_one_of(word, "endif"), 0);
    }
    return true;
}

/* Hidden code just before a loop may be its pragma, or the `if` that it belongs to. */
static bool follows_statement(const File *file, int loop)
{
    bool checked_branch = false;
    for (int at = token_beside(file, loop, -1); at >= 0; at = token_beside(file, at, -1)) {
        const Token *token = &file->tokens[at];
        if (token->directive >= 0) {
            if (is_one_of(token_directive(file, at), "pragma") && (token->open || !token->skipped))
                return false;
            checked_branch = false;
        } else if (!token->skipped) {
            return token_beside(file, at, 1) == loop || token_is(file, at, "; { }");
        } else if (token->open && !checked_branch) {
            checked_branch = token_is(file, at, "; }");
            if (!checked_branch)
                return false;
        }
    }
    return true;
}

const char *conditional_obstacle(Unit *unit, const Node *loop)
{
    const Span span = loop->span;
    /* A macro just before the loop may be its pragma, or its `if`. */
    int first = token_beside(span.file, span.first, -1);
    if (span.file->tokens[first].invocation >= 0)
        first = span.file->tokens[first].invocation;
    for (int at = first; at <= span.last; at++) {
        const Token *token = &span.file->tokens[at];
        if (conditional_is_wild_macro(unit, token))
            return unit_printf(unit, "the macro %s at line %u has another definition under #if",
                               token->text, token->line);
        if (at >= span.first && contraction_is_set_by(unit, span.file, at))
            return unit_printf(unit, "the pragma at line %u sets how the loop rounds", token->line);
        if (token->directive != at || at < span.first)
            continue;
        const char *word = token_directive(span.file, at);
        const bool is_conditional = is_one_of(word, "if ifdef ifndef elif else endif");
        const bool is_hint =
            is_one_of(word, "pragma") &&
            token_is(span.file, directive_operand(span.file, at), "unroll nounroll ivdep vector");
        if (is_conditional && token->open)
            return unit_printf(unit,
                               "the loop has code under the #%s at line %u, which a driver "
                               "or an option may switch",
                               word, token->line);
        if (!is_conditional && !is_hint && !token->skipped)
            return unit_printf(unit, "the loop has a #%s at line %u", word, token->line);
    }
    return follows_statement(span.file, span.first) ? NULL : "the loop's head is under #if";
}
