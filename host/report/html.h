/* The interactive report: the index as data, and the script in web/ that draws it. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* The index has details. */
void html_report(Page *page, const Index *index);
