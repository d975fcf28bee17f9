/* A document of headings, paragraphs and grids, as terminal text, Markdown or one HTML file. */
#pragma once

#include "format/format.h"
#include "format/grid.h"

typedef struct {
    Format format; /* FORMAT_TABLE, FORMAT_MD or FORMAT_HTML */
    bool colour;
    GString *text;
    GString *table_text; /* each title and field so far on a line, for a key to look at */
} Page;

/* A terminal shows no title. All text is escaped here. */
Page page_begin(Format format, bool colour, const char *title);
void page_heading(Page *page, const char *text);
void page_paragraph(Page *page, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_grid(Page *page, const Grid *grid); /* one without rows is left out */
/* Two texts of code under their titles: side by side where they fit, or else one below the other.
 * `right` may be NULL. */
void page_code(Page *page, const char *const titles[2], const char *left, const char *right);
/* Lines of printable text as they are, however long, for a terminal or Markdown. */
void page_listing(Page *page, const char *text);
char *page_end(Page *page);

/* A page that is one grid, in any of the five formats. */
char *page_of_grid(const Grid *grid, Format format, bool colour, const char *title);
