#include "layer/record.h"

#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL /* so that no library comes into the application */
#include <xxhash.h>

#include "layer/system.h"

/* A table counts as full when a key finds no room this near its place. */
enum { PROBES = 256 };

Ledger *ledger;

bool record_attach(void)
{
    const char *id = getenv(LEDGER_VARIABLE);
    Ledger *found = id ? system_attach((int)strtol(id, NULL, 10), sizeof *found) : NULL;
    if (!found || strncmp(found->signature, LEDGER_SIGNATURE, sizeof found->signature) != 0)
        return false;
    ledger = found;
    ledger->attached = true;
    return true;
}

uint64_t record_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

Span record_reserve(size_t size)
{
    const uint64_t room = (size + 8) & ~(uint64_t)7;
    if (size >= LEDGER_HEAP)
        return (Span){};
    const uint64_t at = 8 + atomic_fetch_add(&ledger->heap_used, room);
    return at + room <= LEDGER_HEAP ? (Span){(uint32_t)at, (uint32_t)size} : (Span){};
}

Span record_bytes(const void *bytes, size_t size)
{
    const uint64_t hash = record_hash(bytes, size);
    Span copy = {};
    for (uint64_t step = 0; step < PROBES; step++) {
        _Atomic uint64_t *slot = &ledger->texts[(hash + step) % LEDGER_TEXTS];
        uint64_t packed = *slot;
        if (!packed) {
            if (!copy.at)
                copy = record_reserve(size);
            if (!copy.at)
                break;
            memcpy(record_at(copy), bytes, size);
            if (atomic_compare_exchange_strong(slot, &packed, (uint64_t)copy.at << 32 | copy.size))
                return copy;
        }
        const Span held = {(uint32_t)(packed >> 32), (uint32_t)packed};
        if (held.size == size && memcmp(record_at(held), bytes, size) == 0)
            return held;
    }
    return (Span){};
}

Span record_text(const char *text)
{
    return record_bytes(text, strlen(text));
}

void *record_at(Span span)
{
    return ledger->heap + span.at;
}

void *record_row(void *table, size_t row_size, size_t rows, uint64_t key, Lookup lookup,
                 bool *added)
{
    *added = false;
    key += !key; /* 0 marks a free row */
    for (uint64_t step = 0; step < PROBES; step++) {
        void *row = (char *)table + (key + step) % rows * row_size;
        _Atomic uint64_t *slot = row;
        uint64_t held = *slot;
        if (!held && lookup == FIND)
            break;
        *added = !held && atomic_compare_exchange_strong(slot, &held, key);
        if (*added || held == key)
            return row;
    }
    return NULL;
}

void record_gap(LaunchRecord *launch, Gap gap, int cause)
{
    uint32_t none = GAP_NONE;
    if (gap != GAP_NONE && atomic_compare_exchange_strong(&launch->gap, &none, gap))
        launch->cause = cause;
}
