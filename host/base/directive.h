/* Finds a preprocessing directive. The layer uses this too, so it needs only the C library. */
#pragma once

#include <string.h>

/* To the preprocessor a comment is a space. */
static inline const char *after_blanks(const char *at)
{
    for (const char *end;; at = end + strlen("*/")) {
        at += strspn(at, " \t");
        if (strncmp(at, "/*", strlen("/*")) != 0 || !(end = strstr(at + strlen("/*"), "*/")))
            return at;
    }
}

/* What follows "#word" and its spaces, or NULL when the line at `at` is not that directive. */
static inline const char *after_directive(const char *at, const char *word)
{
    at = after_blanks(at);
    if (*at != '#')
        return NULL;
    at = after_blanks(at + 1);
    return strncmp(at, word, strlen(word)) == 0 ? after_blanks(at + strlen(word)) : NULL;
}
