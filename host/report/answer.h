/* The plain sentence that a table comes down to. */
#pragma once

#include "report/sheet.h"

/* A sentence (char *) for each of the sheet's sets of options. */
GPtrArray *sheet_answers(const Sheet *sheet);
