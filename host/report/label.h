/* Names for sheets: short ones for the heads of columns, and full ones for headings. */
#pragma once

#include "report/sheet.h"

/* Gives each Sheet * the shortest label that tells it from the others. */
void label_sheets(const GPtrArray *sheets, GStringChunk *texts);

/* "NVIDIA H100 (nvidia 580.95)" */
char *label_heading(const Sheet *sheet);
