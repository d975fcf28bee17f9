/* One capture while it is made: its folder, its ledger, and the application's environment. */
#pragma once

#include <glib.h>

#include "layer/ledger.h"

typedef struct {
    char *folder;
    bool made_folder;
    char *spool; /* buffers' raw bytes, until they are compressed */
    char *libraries;
    char *cache_mirror; /* or NULL */
    Ledger *ledger;
    int ledger_id;
} Session;

/* The settings' `spool` is filled in here. */
Session *session_new(const char *folder, const LedgerSettings *settings, GError **error);
/* Removes the spool, and a folder of its own making that has stayed empty. */
void session_free(Session *session);

/* This process's, with the layer in it and without the caches that would hide a source. */
GStrv session_environment(const Session *session);

/* The application can write all over the ledger, so a span outside the heap gives no bytes. */
const void *ledger_bytes(const Ledger *ledger, Span span, size_t item_size, size_t *count);
const char *ledger_text(const Ledger *ledger, Span span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)
