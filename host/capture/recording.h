/* One capture while it is made: its folder, its ledger, and the application's environment. */
#pragma once

#include <glib.h>

#include "layer/ledger.h"

typedef struct {
    char *folder;
    bool made_folder;
    char *spool; /* buffers' raw bytes, until they are compressed */
    char *libraries;
    Ledger *ledger;
    int ledger_id;
} Recording;

/* The settings' `spool` is filled in here. */
Recording *recording_new(const char *folder, const LedgerSettings *settings, GError **error);
/* Removes the spool, and a folder of its own making that has stayed empty. */
void recording_free(Recording *recording);

/* This process's, with the layer in it and without the caches that would hide a source. */
GStrv recording_environment(const Recording *recording);

/* The application can write all over the ledger, so a span outside the heap gives no bytes. */
const void *ledger_bytes(const Ledger *ledger, Span span, size_t item_size, size_t *count);
const char *ledger_text(const Ledger *ledger, Span span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)
