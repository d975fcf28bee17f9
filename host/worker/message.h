/* What the parent and a worker say to each other: one JSON object a line, on a channel of their
 * own, since drivers and kernels print to standard output. Each request gets one reply.
 *
 *   "do"      with                           reply
 *   list      library                        platforms, or problem
 *   open      platform and device, or target device for a target; reads_code
 *   merge     jobs (job and launch)
 *   build     job, launch, options           plans: for each shape, a cell with only its launch
 *   check     job, shape, seed, only         cell, when only checking
 *   time      job, shape, seed, seconds,     cell
 *             trips
 *   keep      job, shape, seed, variants,    cell, with only its outputs
 *             trips, folder, spare
 *   pass      job, shape, seed, variants,    cell, with only a few samples
 *             trips, clock, longest, rested
 *   read      job, shape                     cell, of code evidence
 *   release   job
 *
 * Any reply may instead hold "error" and its "code". Each holds the "microseconds" that it took:
 * the parent's own clock runs on while Ctrl-Z has it stopped. */
#pragma once

#include <glib.h>

#include "run/fields.h"

/* The argument that makes the binary a worker. */
#define WORKER_ARGUMENT "--internal-worker"

void message_append(GString *bytes, const json_t *message);

/* "" and 0 for a key that is absent. */
const char *message_text(const json_t *message, const char *key);
gint64 message_number(const json_t *message, const char *key);

json_t *message_from_error(const GError *error);
/* True, with *error set, when the message holds one. */
bool message_is_error(const json_t *message, GError **error);
