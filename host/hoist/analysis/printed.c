#include "hoist/analysis/printed.h"

#include <string.h>

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (c & 0x80);
}

/* Past the word, number, quoted text or single character at `at`. */
static const char *step_over(const char *at)
{
    const char first = *at++;
    if (first == '"' || first == '\'') {
        while (*at && *at != first)
            at += at[0] == '\\' && at[1] ? 2 : 1;
        return *at ? at + 1 : at;
    }
    while (is_word_character(first) &&
           (is_word_character(*at) || (g_ascii_isdigit(first) && *at == '.')))
        at++;
    return at;
}

/* The first `end` outside any parentheses that open after `at`. */
static const char *find_outside(const char *at, char end)
{
    for (int depth = 0; *at && (depth > 0 || *at != end); at = step_over(at))
        depth += (*at == '(') - (*at == ')');
    return at;
}

static char *for_mark(const char *header)
{
    char *mark = g_strdup("for000");
    for (int clause = 0; clause < 3 && *header; clause++) {
        const char *start = header + 1 + strspn(header + 1, " ");
        header = find_outside(start, clause < 2 ? ';' : ')');
        mark[3 + clause] = header > start ? '1' : '0';
    }
    return mark;
}

/* Only a binary operator has a space on both sides, but for the first sign of `a * - -b`. */
static size_t binary_operator_length(const char *at, bool follows_operand)
{
    const size_t length = strspn(at, "+-*/%<>=!&|^,");
    return follows_operand && at[-1] == ' ' && at[length] == ' ' ? length : 0;
}

GPtrArray *printed_marks(const char *printed)
{
    GPtrArray *marks = g_ptr_array_new_with_free_func(g_free);
    bool follows_operand = false;
    for (const char *at = find_outside(printed, '{'); *at;) {
        const char *next = step_over(at);
        const size_t length = binary_operator_length(at, follows_operand);
        if (length) {
            g_ptr_array_add(marks, g_strndup(at, length));
            next = at + length;
        } else if (*at == '#') {
            next = at + strcspn(at, "\n");
        } else if (g_str_has_prefix(at, "__attribute__((")) {
            next = find_outside(next + 1, ')');
        } else if (g_str_has_prefix(at, "for (")) {
            g_ptr_array_add(marks, for_mark(next + 1));
        } else if ((*at == '.' || (*at == '>' && at[-1] == '-')) && is_word_character(*next)) {
            const char *name = next;
            next = step_over(name);
            g_ptr_array_add(marks, g_strdup_printf(".%.*s", (int)(next - name), name));
        }
        if (*at != ' ')
            follows_operand = !length && !strchr("?:,;", *at) && !g_str_has_prefix(at, "return ") &&
                              !g_str_has_prefix(at, "case ");
        at = next;
    }
    return marks;
}
