/* An index for programs: a record for each cell. docs/reports.md lists the columns. */
#pragma once

#include "results/index.h"

char *data_csv(const Index *index);
char *data_json(const Index *index);
char *data_junit(const Index *index, bool driver_failed);
