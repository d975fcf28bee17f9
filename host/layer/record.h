/* The layer's side of the ledger. */
#pragma once

#include "layer/ledger.h"

extern Ledger *ledger;

/* Finds the ledger of the `clprobe capture` that started this process; false when there is none. */
bool record_attach(void);

uint64_t record_hash(const void *bytes, size_t size);

/* Zeroed room in the heap. `at` is 0 when the heap is full. */
Span record_reserve(size_t size);
/* Equal bytes get the same span, in every process. */
Span record_bytes(const void *bytes, size_t size);
Span record_text(const char *text);
void *record_at(Span span);

typedef enum { FIND, FIND_OR_ADD } Lookup;

/* The row with this key in a table whose rows begin with theirs, or NULL. Sets *added for the one
 * caller that is to fill the row in. */
void *record_row(void *table, size_t row_size, size_t rows, uint64_t key, Lookup lookup,
                 bool *added);
#define RECORD_ROW(table, key, lookup, added)                                                      \
    record_row(table, sizeof *(table), sizeof(table) / sizeof *(table), key, lookup, added)

/* The first gap of a launch is the one that stays. */
void record_gap(LaunchRecord *launch, Gap gap, int cause);
