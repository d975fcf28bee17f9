/* Just enough of C's lexical rules to tell code from comments and literals. */
#pragma once

#include <glib.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* The end of the comment, string or character literal that starts at `at`; else `at` itself. */
const char *skip_comment_or_literal(const char *at);

int count_lines(const char *from, const char *to);
