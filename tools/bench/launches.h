/* Builds probes and launches their kernels, with no checks and no statistics: what the floor and
 * the peer share. It uses the loader's first device, and ends the program on any failure. */
#pragma once

#include <stddef.h>

typedef struct Launches Launches;

/* Reads a probe file, or the catalogue when `file` is NULL. Starts no driver. */
Launches *launches_new(const char *file);
unsigned launches_count(const Launches *launches);
const char *launches_name(const Launches *launches, unsigned probe);

/* Compiles as many of these probes as can share one program. */
void launches_merge(Launches *launches, const unsigned *probes, unsigned count);

/* Builds a probe. Returns its number of variants, or 0 when the device cannot run it. */
unsigned launches_build(Launches *launches, unsigned probe);

/* Readies the built probe for one of the shapes 0 (single), 1 (parallel) and 2 (fixed). False when
 * it has no such shape. */
bool launches_shape(Launches *launches, unsigned shape);

/* The most trips that the built probe takes; 1 when it has no such argument. */
size_t launches_most_trips(const Launches *launches);

/* Launches variant 0 (plain), 1 (hand) or 2 (control), and returns its event's seconds. */
double launches_run(const Launches *launches, unsigned variant, size_t trips);
