#include "base/lexer.h"

#include <glib.h>
#include <string.h>

#include "base/directive.h"

const char *skip_comment_or_literal(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at != '"' && *at != '\'')
        return at;
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return *end == *at ? end + 1 : end;
}

const char *next_directive(const char *line, const char *word)
{
    for (; *line; line += strspn(line, "\r\n")) {
        const char *rest = after_directive(line, word);
        if (rest)
            return rest;
        line = after_blanks(line);
        line += strcspn(line, "\r\n");
    }
    return NULL;
}

int count_lines(const char *from, const char *to)
{
    int lines = 0;
    for (; from < to; from++)
        lines += *from == '\n';
    return lines;
}

bool is_identifier(const char *word)
{
    return *word && !g_ascii_isdigit(*word) && word[strspn(word, NAME_CHARACTERS)] == '\0';
}

bool has_code(const char *text)
{
    for (const char *at = text; *at; at = MAX(skip_comment_or_literal(at), at + 1))
        if (!g_ascii_isspace(*at) && (*at != '/' || skip_comment_or_literal(at) == at))
            return true;
    return false;
}

bool may_hold_kernel(const char *text)
{
    for (const char *at = text; *at; at = MAX(skip_comment_or_literal(at), at + 1))
        if (g_ascii_strncasecmp(at, "kernel", strlen("kernel")) == 0)
            return true;
    return false;
}
