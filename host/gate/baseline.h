/* Which stored run stands for each cell of a device: as its baseline, or as its newest. */
#pragma once

#include "gate/cell_set.h"
#include "gate/match.h"
#include "results/history.h"

/* The runs (Run *) that `device` is held to, the foremost first: the accepted ones, latest first,
 * and then the others, earliest first. `own` is its track among `tracks`, or NULL. */
GPtrArray *baseline_runs(const GPtrArray *tracks, const Track *own, const Run *device);

/* Each cell from the foremost of `runs` that measured it. `prints` holds the fingerprints of the
 * probes as they are now; an edited probe's cells begin anew. */
CellSet *baseline_cells(History *history, const GPtrArray *runs, GHashTable *prints);

/* The newest cells that the device's newest driver gave. */
CellSet *newest_cells(History *history, const Track *track);

/* Whether the track has a baseline, and its device's going has not been accepted. */
bool track_is_expected(const Track *track);

/* Whether it is expected, and no device continues it; `matches` is from tracks_match(). */
bool track_has_gone(const Track *track, GPtrArray *matches);

/* The runs (Run *) that `accept` makes the baseline, oldest first. These are the last gated runs of
 * the devices that fail the gate; or, when none does, the newest runs of every device. */
GPtrArray *runs_to_accept(History *history);
