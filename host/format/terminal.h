/* Text for a terminal: printable, measured in columns, and never wider than TERMINAL_COLUMNS. */
#pragma once

#include <glib.h>

enum { TERMINAL_COLUMNS = 80 };

typedef enum { TONE_PLAIN, TONE_STRONG, TONE_GOOD, TONE_MIXED, TONE_BAD, TONE_FAINT } Tone;

/* A page's style sheet has a class of each name. */
extern const char *const tone_names[];

/* The columns that one line of printable text takes. */
int terminal_width(const char *line);

/* `text` as printable lines of at most `width` columns, broken at spaces where there are any.
 * There is at least one. */
GStrv terminal_lines(const char *text, int width);

/* `text` as one printable line of at most `width` columns, ending in "..." when it was cut. */
char *terminal_clip(const char *text, int width);

/* Appends printable text, in the tone's colour when `colour` is set. */
void terminal_paint(GString *out, const char *line, Tone tone, bool colour);

/* Appends a wrapped paragraph and a line end, each line `indent` columns in. */
void terminal_paragraph(GString *out, const char *text, int indent, Tone tone, bool colour);
