/* A launch as a worker is sent it. Data files travel as their paths, and seeded inputs as their
 * rules. Both ends are the same binary, so nothing is checked on the way in. */
#pragma once

#include <jansson.h>

#include "launch/launch.h"

json_t *launch_to_json(const Launch *launch);
Launch *launch_from_json(const json_t *json);

/* The copy shares the sources' text. */
Launch *launch_copy(const Launch *launch);
