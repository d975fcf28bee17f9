/* Follows each device through the runs in a folder, although updates change its name, its number
 * and its driver's version. Runs are borrowed throughout. */
#pragma once

#include "run/record.h"

/* One device's runs (Run *), oldest first; never empty. */
typedef GPtrArray Track;

const Run *track_newest(const Track *track);

/* Sorts `runs` into a list of Track *. Versions of a driver that were registered side by side get
 * a track each. */
GPtrArray *tracks_of(const GPtrArray *runs);

/* For each of `devices` (Run *), which are present together, the track of its own machine that it
 * continues, or NULL. Different devices never get the same one. */
GPtrArray *tracks_match(const GPtrArray *tracks, const GPtrArray *devices);

/* The tracks of the same kind of device, on any machine. */
GPtrArray *tracks_like(const GPtrArray *tracks, const Run *device);
