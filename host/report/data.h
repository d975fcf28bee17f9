/* A survey for programs: a record for each cell. docs/reports.md lists the columns. */
#pragma once

#include "report/survey.h"

char *data_csv(const Survey *survey);
char *data_json(const Survey *survey);
char *data_junit(const Survey *survey, bool driver_failed);
