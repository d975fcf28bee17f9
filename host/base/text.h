/* Reading text files, and making text from users and drivers safe to show or to use as a path. */
#pragma once

#include <glib.h>

/* A file's text as valid UTF-8 with LF line ends and no BOM. Refuses more than `limit` bytes. */
char *text_read(const char *path, size_t limit, GError **error);

/* The same clean-up for bytes in memory; `name` is for the error message. */
char *text_from_bytes(const char *name, const char *bytes, size_t length, GError **error);

/* Valid UTF-8 without control characters, except for line ends and tabs. */
char *text_printable(const char *text);

/* The same on one line: line ends and tabs become spaces. */
char *text_one_line(const char *text);

/* One path component of lower-case ASCII letters, digits, '.', '+' and '-'; never empty or "..". */
char *text_slug(const char *text);

/* The words of `text`, split at any run of `separators`. */
GStrv text_words(const char *text, const char *separators);

/* The position of `word` in the NULL-ended `names`, in any letter case, or -1. */
int text_index(const char *const *names, const char *word);

/* Whether `text` ends in `suffix`, in any letter case. */
bool text_has_suffix(const char *text, const char *suffix);

/* Prints "clprobe: ..." and a line end to standard error, as printable text. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Replaces an owned string with `value`, which it takes. */
void text_take(char **text, char *value);

/* "s", unless the count is one. */
const char *plural(guint count);
/* Appends `separator` unless the text is empty, and then the formatted item. */
void append_item(GString *list, const char *separator, const char *format, ...) G_GNUC_PRINTF(3, 4);
