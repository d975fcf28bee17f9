/* What `clprobe` and `clprobe inspect` share: probes go to each subject in turn, and the runs are
 * stored, compared and printed. */
#pragma once

#include "base/temporary.h"
#include "cli/commands.h"
#include "cli/gate.h"
#include "worker/pool.h"

typedef struct {
    const Options *options;
    GPtrArray *probes;
    const char *results; /* NULL when nothing is stored */
    Gatekeeper *gate;    /* NULL without --baseline */
    Scratch *scratch;
    PoolSettings pool;
    bool driver_failed;
} Campaign;

/* Reads the probes and proves that all can be written, before anything is measured. */
Campaign *campaign_new(const Options *options, GError **error);
void campaign_free(Campaign *campaign);

/* `subjects` holds Subject *: devices of `inventory`, or compilers' targets when that is NULL. */
ExitStatus campaign_run(Campaign *campaign, const GPtrArray *subjects, const Inventory *inventory,
                        Wanted wanted, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_free)
