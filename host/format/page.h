/* A document of headings, paragraphs and grids, as terminal text, Markdown or one HTML file. */
#pragma once

#include "format/format.h"
#include "format/grid.h"

typedef struct {
    Format format; /* FORMAT_TABLE, FORMAT_MD or FORMAT_HTML */
    bool colour;
    GString *text;
} Page;

/* A terminal shows no title. All text is escaped here. */
Page page_begin(Format format, bool colour, const char *title);
void page_heading(Page *page, const char *text);
void page_paragraph(Page *page, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_grid(Page *page, const Grid *grid); /* one without rows is left out */
char *page_end(Page *page);

/* A page that is one grid, in any of the five formats. */
char *page_of_grid(const Grid *grid, Format format, bool colour, const char *title);
