/* The words, sizes, numbers and paths that header lines are made of. */
#pragma once

#include "launch/arg.h"

/* The words of a value. People separate them with ", " too; a comma inside a word stays, since it
 * might be a decimal comma. */
GStrv value_words(const char *value);

/* Whether `word`, which may be NULL, is this keyword in any letter case. */
bool is_word(const char *word, const char *keyword);

/* Moves *text past its first word, if that is this keyword. */
bool skip_word(const char **text, const char *keyword);

/* Reads a product of positive whole numbers, `items` and `group`, such as "64*items". */
bool parse_count(const char *text, Count *count, GError **error);

/* The same for numbers alone. */
bool parse_size(const char *text, size_t *size, GError **error);

/* Reads a type such as "float4". */
bool parse_type(const char *word, const ScalarType **type, unsigned *lanes, GError **error);

/* Appends the NULL-ended literals to `bytes`. */
bool parse_values(const ScalarType *type, char *const *words, GByteArray *bytes, GError **error);

/* The file that `text` names from the probe at `probe_path`. It may be in quotes, or have
 * Windows' backslashes. */
char *parse_path(const char *text, const char *probe_path, GError **error);
