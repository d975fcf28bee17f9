/* The interactive report: the survey as data, and the script in web/ that draws it. */
#pragma once

#include "format/page.h"
#include "report/survey.h"

/* The survey has details. */
void html_report(Page *page, const Survey *survey);
