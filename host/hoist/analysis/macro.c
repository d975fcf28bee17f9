#include "hoist/analysis/macro.h"

#include <string.h>

#include "hoist/analysis/builtins.h"
#include "hoist/analysis/contraction.h"
#include "hoist/analysis/tokens.h"

/* A word that names nothing here, and is not called, can only be an option's constant. */
static bool is_option(const Unit *unit, const Token *token)
{
    const char *word = token->text;
    bool is_option = !strpbrk(word, "abcdefghijklmnopqrstuvwxyz") &&
                     g_strcmp0(token[1].text, "(") != 0 &&
                     !g_hash_table_contains(unit->global_names, word);
    for (guint i = 0; i < unit->functions->len && is_option; i++) {
        const GPtrArray *variables = ((const Function *)unit->functions->pdata[i])->variables;
        for (guint v = 0; v < variables->len && is_option; v++)
            is_option = strcmp(((const Variable *)variables->pdata[v])->name, word) != 0;
    }
    return is_option;
}

static bool is_tame_word(const Unit *unit, const char *word)
{
    const Builtin builtin = builtin_named(word);
    return (builtin.is_known && !builtin.effects) || word_is_qualifier(word) ||
           g_hash_table_contains(unit->macros, word) ||
           g_hash_table_contains(unit->type_names, word) || word_is_builtin_type(word) ||
           is_one_of(word, "true false _Pragma __attribute__ "
                           "always_inline noinline opencl_unroll_hint");
}

static bool is_pasting_macro(const GArray *definitions, const char *name)
{
    for (guint i = 0; i < definitions->len; i++) {
        const Definition *other = &g_array_index(definitions, Definition, i);
        if (token_is(other->file, other->name, name) &&
            tokens_have(other->file, other->body, other->end, "##"))
            return true;
    }
    return false;
}

/* Whether the body and each argument stay one operand, whatever stands around them. */
static bool is_bracketed(const GArray *definitions, const Definition *definition)
{
    const File *file = definition->file;
    /* Its argument is a number, which takes a suffix. */
    const bool pastes = definition->body > definition->name + 1 &&
                        definition->end - definition->body <= 3 &&
                        is_pasting_macro(definitions, file->tokens[definition->name].text);
    int depth = 0;
    for (int at = definition->body; at < definition->end && !pastes; at++) {
        const Token *token = &file->tokens[at];
        depth += token_is(file, at, "(") - token_is(file, at, ")");
        if (depth == 0 && at > definition->body && token_is(file, at, ", + - * / & | ^ << >>"))
            return false;
        if (token->kind == TOKEN_WORD &&
            tokens_have(file, definition->name + 1, definition->body, token->text) &&
            !(token_is(file, at - 1, "( ,") && token_is(file, at + 1, ") ,")))
            return false;
    }
    return true;
}

/* What a literal's spelling says of its type; "" for an int, and for any other token. */
static const char *literal_type(const Token *token)
{
    const char *text = token->text;
    if (token->kind != TOKEN_LITERAL || strpbrk(text, "'\""))
        return "";
    if (strpbrk(text, strpbrk(text, "xX") ? "pP" : ".eE"))
        return strpbrk(text + strlen(text) - 1, "fFhH") ? "float" : "double";
    return text + strcspn(text, "uUlL");
}

/* An integer division may trap, and so needs a guard. */
static bool may_trap(const Token *token)
{
    return strcmp(token->text, "/") == 0 && !is_one_of(literal_type(token - 1), "float double") &&
           (token[1].kind != TOKEN_LITERAL || g_ascii_strtod(token[1].text, NULL) == 0);
}

bool macro_is_tame(const Unit *unit, const GArray *definitions, const Definition *definition)
{
    const File *file = definition->file;
    for (int at = definition->name + 1; at < definition->body; at++)
        if (file->tokens[at].kind == TOKEN_WORD &&
            !tokens_have(file, definition->body, definition->end, file->tokens[at].text))
            return false;
    for (int at = definition->body; at < definition->end; at++) {
        const Token *token = &file->tokens[at];
        if (token_is(file, at, "##") && token_is(file, at + 1, "f F u U l L") &&
            at + 2 == definition->end)
            break;
        if ((at + 1 < definition->end && may_trap(token)) || contraction_is_set_by(unit, file, at))
            return false;
        const bool follows_operand =
            at > definition->body &&
            (token[-1].kind != TOKEN_PUNCTUATION || token_is(file, at - 1, ")"));
        if (token->kind == TOKEN_PUNCTUATION &&
            !is_one_of(token->text, "( ) , + - / | ^ ~ << >> .") &&
            !(follows_operand && is_one_of(token->text, "* &")))
            return false;
        if (token->kind == TOKEN_WORD && !is_tame_word(unit, token->text) &&
            !is_option(unit, token) &&
            !tokens_have(file, definition->name + 1, definition->body, token->text))
            return false;
    }
    return is_bracketed(definitions, definition);
}

const char *macro_types(Unit *unit, const Definition *definition)
{
    const char *types = "";
    for (int at = definition->body; at < definition->end; at++) {
        const Token *token = &definition->file->tokens[at];
        const bool is_cast =
            token_is(definition->file, at - 1, "(") && word_is_builtin_type(token->text);
        const char *type = is_cast ? token->text : literal_type(token);
        if (!is_cast && word_is_floating_type(token->text))
            type = "floating";
        if (*type && !is_one_of(type, types))
            types = unit_printf(unit, "%s %s", types, type);
    }
    return types;
}
