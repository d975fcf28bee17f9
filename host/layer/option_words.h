/* Splits build options as drivers do. The layer and clprobe both use it, so it is all here. */
#pragma once

#include <string.h>

typedef struct {
    const char *start, *end; /* the whole option */
    char letter;             /* 'I' or 'D' for those two, and otherwise 0 */
    const char *value;       /* where their folder or definition begins; it runs to `end` */
} OptionWord;

static const char OPTION_SPACES[] = " \t\r\n";

static inline const char *option_word_end(const char *at)
{
    for (bool quoted = false; *at && (quoted || !strchr(OPTION_SPACES, *at)); at++)
        quoted ^= *at == '"';
    return at;
}

/* Moves on to the option after `word`, which starts as {.end = options}. False at the end. */
static inline bool option_word_next(OptionWord *word)
{
    const char *start = word->end + strspn(word->end, OPTION_SPACES);
    *word = (OptionWord){.start = start, .value = start};
    if (start[0] == '-' && (start[1] == 'I' || start[1] == 'D')) {
        word->letter = start[1];
        word->value = start + 2 + strspn(start + 2, OPTION_SPACES);
    }
    word->end = option_word_end(word->value);
    return *start;
}
