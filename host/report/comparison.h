/* Several devices and drivers side by side, for people. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* Without `all_rows`, a long table has only the rows in which the newest drivers differ most. */
void comparison_page(Page *page, const Index *index, bool all_rows);
