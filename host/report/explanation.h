/* All that is known of one probe file, for a terminal. */
#pragma once

#include "report/report.h"

/* `questions` holds the Question * of one file, with their sources; the survey has details. */
char *explanation(const GPtrArray *questions, const Survey *survey, const Style *style);
