/* --baseline: holds the runs that are being made to the stored ones. */
#pragma once

#include "device/discover.h"
#include "gate/diff.h"
#include "runner/pool.h"

typedef struct Gatekeeper Gatekeeper;

/* What the command line asks of the gate; all borrowed. */
typedef struct {
    const char *baseline;
    double threshold;                            /* a factor, or 0 for the default */
    const char *const *devices, *const *targets; /* by name; NULL-ended */
    bool all_platforms;
} GateRequest;

/* Finds the stored runs. */
Gatekeeper *gate_new(const GateRequest *request, GError **error);
void gate_free(Gatekeeper *gate);

/* Whether the baseline has a device that the command line asks for. */
bool gate_expects_a_device(const Gatekeeper *gate);

/* Those of the --device names that a device of the baseline answers to. */
GStrv gate_known_names(const Gatekeeper *gate);

/* Pairs the baseline's devices with those that are here: the chosen `handles` (DeviceHandle *), and
 * the others in `inventory`, which is NULL for targets. Reads their baselines. Borrows the jobs. */
bool gate_begin(Gatekeeper *gate, const GPtrArray *handles, const Inventory *inventory,
                const GArray *jobs, GError **error);

/* What a chosen device is held to. */
const CellSet *gate_baseline(const Gatekeeper *gate, const DeviceHandle *handle);

/* Points the jobs at that baseline, for the trips that it was measured at and the seeds of its
 * inputs. */
void gate_guide(const Gatekeeper *gate, const DeviceHandle *handle, bool with_seeds, GArray *jobs);

/* Compares a complete run of `handle`. What seems to have changed is measured again. */
void gate_check(Gatekeeper *gate, DeviceHandle *handle, const PoolSettings *settings, Run *run);

/* Marks each checked run as passed or failed, and appends to `runs` one without probes for each
 * lost device. After an interruption they stay pending, and the diff fails. The gate owns the diff.
 */
const Diff *gate_finish(Gatekeeper *gate, GPtrArray *runs, bool driver_failed);

/* Tells the user how to accept a failure; `results` is where the runs went, or NULL. */
void gate_advise(const Gatekeeper *gate, const char *results);

/* Says so when a stored run is too noisy to show later that nothing changed, while there is still
 * time to make another. */
void gate_warn_of_load(const Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gatekeeper, gate_free)
