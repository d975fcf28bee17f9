/* One device's results, for people. */
#pragma once

#include "format/page.h"
#include "report/sheet.h"

typedef enum {
    DIGEST_SUMMARY, /* each family's counts and the costliest misses, unless the rows are few */
    DIGEST_ROWS,    /* every row */
    DIGEST_COSTS,   /* every cell with its costs and resources, and no answer */
} Depth;

void digest_sheet(Page *page, const Sheet *sheet, Depth depth);

/* A line for each group (GPtrArray of Row *) with how many of its rows have each standing. `names`
 * has a text for each group. */
Grid *digest_counts(const char *title, const GPtrArray *names, const GPtrArray *groups);
