/* Just enough of C's lexical rules to tell code from comments and literals. */
#pragma once

#include <glib.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* The end of the comment, string or character literal that starts at `at`; else `at` itself. */
const char *skip_comment_or_literal(const char *at);

/* What follows "#word" in the first such line, from the one that starts at `line`; else NULL. */
const char *next_directive(const char *line, const char *word);

int count_lines(const char *from, const char *to);

bool is_identifier(const char *word);

/* Whether there is anything but comments and white space. */
bool has_code(const char *text);

/* Whether the code says "kernel" anywhere, as a qualifier or in the name of a macro for one. */
bool may_hold_kernel(const char *text);
