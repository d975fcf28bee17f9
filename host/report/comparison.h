/* Several devices and drivers side by side, for people. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* Without `all_rows`, a long matrix has only rows in which the drivers differ. */
void comparison_page(Page *page, const Index *index, bool all_rows);

/* Whether the index's devices differ in this row's probe and options. */
bool comparison_differs(const Index *index, const Row *row);

/* What the words in a table mean. */
void comparison_key(Page *page);
