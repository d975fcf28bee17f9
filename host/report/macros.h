/* Expands a probe's macros for people to read. No compiler ever sees the result, so it knows only
 * as much of the preprocessor as the catalogue uses. */
#pragma once

/* The source without comments and directives, but for #pragma. With `expand`, macros are written
 * out, except that long repetitions are abridged; NULL when that would give too much text. */
char *source_for_reading(const char *source, bool expand);

/* The bracket that closes the one at `open`, or the text's end. */
const char *closing_bracket(const char *open);
