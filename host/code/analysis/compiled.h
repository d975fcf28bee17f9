/* A program's listing, with the source that its positions point into. */
#pragma once

#include "code/readers/listing.h"

typedef struct {
    Listing *listing;
    GHashTable *lines; /* "FILE:LINE" -> its text; NULL when only figures are wanted */
} Compiled;

/* Takes the listing. `source` names its files and lines in #line directives; or is NULL. */
Compiled *compiled_new(Listing *listing, const char *source);
void compiled_free(Compiled *compiled);

/* "FILE:LINE", or "" for a position that is not known. */
char *position_place(Position position);

/* The text of that line without its indentation, or "". */
const char *compiled_line(const Compiled *compiled, Position position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compiled, compiled_free)
