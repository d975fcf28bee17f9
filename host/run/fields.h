/* The records' fields, under the keys that run files and workers' messages use. */
#pragma once

#include "base/schema.h"

extern const Schema cell_schema, device_schema, probe_info_schema, source_schema, output_schema,
    run_schema;
