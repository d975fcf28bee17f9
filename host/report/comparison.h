/* Several devices and drivers side by side, for people. */
#pragma once

#include "format/page.h"
#include "report/survey.h"

/* Without `all_rows`, a long matrix has only rows in which the drivers differ. */
void comparison_page(Page *page, const Survey *survey, bool all_rows);

/* Whether the survey's sheets differ in this row's probe and options. */
bool comparison_differs(const Survey *survey, const Row *row);

/* What the words in a table mean. */
void comparison_key(Page *page);
