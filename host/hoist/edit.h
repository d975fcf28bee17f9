/* Changes to the user's files, which can be combined. */
#pragma once

#include "base/schema.h"

/* Replaces the bytes from `start` up to `end`; an insertion has none. */
typedef struct {
    char *path; /* real, so that one file has one name */
    gint64 start, end;
    double order; /* of the insertions at one place */
    char *text;
} Edit;

extern const Schema edit_schema;

bool edits_contain(const GPtrArray *edits, const Edit *edit);
bool edits_equal(const GPtrArray *a, const GPtrArray *b);

/* Adds to `set`, which borrows them, the edits that it lacks. When one clashes with the set, by
 * changing the same text in another way, this adds none and returns false. */
bool edits_merge(GPtrArray *set, const GPtrArray *edits);

/* The new text of each file that is edited, by path. `originals` has the old ones. */
GHashTable *edits_apply(const GPtrArray *edits, GHashTable *originals);

/* The bytes that they remove and add. */
gint64 edits_size(const GPtrArray *edits);
