/* What `clprobe` and `clprobe inspect` share: probes go to each handle in turn, and the runs are
 * stored, compared and printed. */
#pragma once

#include "cli/commands.h"
#include "gate/gate.h"
#include "os/temporary.h"
#include "report/report.h"
#include "runner/census.h"

typedef struct Invocation {
    const Options *options;
    GPtrArray *probes;
    const char *results; /* NULL when nothing is stored */
    Gatekeeper *gate;    /* NULL without --baseline */
    Scratch *scratch;
    PoolSettings pool;
    bool driver_failed;
    FileCensus *census; /* or NULL */
    /* Prints the runs (Run *) in place of the usual report; or NULL. */
    char *(*view)(const struct Invocation *invocation, const GPtrArray *runs, const Style *style);
    void (*finish_run)(Run *run); /* or NULL */
} Invocation;

/* Reads the probes and proves that all can be written, before anything is measured. */
Invocation *invocation_new(const Options *options, GError **error);
/* The same for probes (Probe *) that come from elsewhere; it takes them. */
Invocation *invocation_of_probes(const Options *options, GPtrArray *probes, GError **error);
void invocation_free(Invocation *invocation);

/* `handles` holds DeviceHandle *: devices of `inventory`, or compilers' targets when that is NULL.
 */
ExitStatus invocation_run(Invocation *invocation, const GPtrArray *handles,
                          const Inventory *inventory, Wanted wanted, GError **error);

/* Adds a DeviceHandle * for each of the NULL-ended targets. One that is missing is an error when it
 * was `asked` for. In cli/inspect.c. */
bool invocation_add_targets(Invocation *invocation, const char *const *targets, bool asked,
                            GPtrArray *handles, GError **error);

/* Finds the devices, and says which drivers do not load. In cli/run.c. */
Inventory *invocation_discover(Invocation *invocation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_free)
