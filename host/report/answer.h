/* The plain sentence that a table comes down to. */
#pragma once

#include "report/sheet.h"

/* For rows (Row *) of one device under one set of options; there is at least one. */
char *answer_for(const GPtrArray *rows);

/* A sentence (char *) for each of the sheet's sets of options. */
GPtrArray *sheet_answers(const Sheet *sheet);
