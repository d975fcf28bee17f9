/* Who made a run: the host, the moment, and which device it is across driver updates. */
#pragma once

#include "run/record.h"

/* A new run of `device` on this host, starting now. */
Run *run_begin(const Device *device, guint32 seed);

/* Equal for the runs that one invocation of clprobe made. */
char *run_invocation(const Run *run);

/* Equal for one device before and after a driver update that renames it; different for two
 * identical cards in one machine. Like machines share it: host.id tells those apart. */
char *run_lineage(const Run *run);

/* Whether their boards or chips are known to differ, though they may share a lineage. Runs of
 * format 1 name no board, so a lineage cannot hold it. */
bool devices_are_other_products(const Device *a, const Device *b);

bool run_same_machine(const Run *a, const Run *b);

/* Whether both have the same version of one driver. */
bool devices_share_driver(const Device *a, const Device *b);

/* Whether both name the same device under the same version of its driver. */
bool run_same_driver(const Run *a, const Run *b);

/* Whether `name` is the device's vendor, or part of its, its board's or its platform's name, in any
 * case. */
bool device_answers_to(const Device *device, const char *name);

/* Its `order`, or where it has none, its start in the same unit. */
gint64 run_order(const Run *run);

/* Orders Run ** from oldest to newest. */
int run_compare_age(gconstpointer a, gconstpointer b);

/* The device's board and name, with " #2" for the second of identical cards. */
char *device_title(const Device *device);

/* The recorded variables on one line; may be "". */
char *run_environment(const Run *run);
