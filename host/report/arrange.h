/* Finishes a survey once all its runs are in: what is out of date, the order, and the labels. */
#pragma once

#include "report/survey.h"

/* Without `sort`, sheets and rows stay in the order in which they came. */
void arrange_survey(Survey *survey, bool sort);
