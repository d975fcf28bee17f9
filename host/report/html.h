/* The interactive page: results as data, and the scripts in web/ that draw them. Every word, figure
 * and rule of counting comes from here, so the page cannot disagree with the terminal. */
#pragma once

#include "format/page.h"
#include "results/index.h"

typedef struct Html Html;

Html *html_begin(const char *title);

/* For paragraphs that stand above every view. */
Page *html_page(Html *html);

/* A result with all its evidence, for a section to hold. NULL gives null. */
json_t *html_result(Html *html, const Result *result);

/* Gives the page the view of this name: "changes" or "findings", which web/views.js draws. It opens
 * with the first. Takes the reference. */
void html_section(Html *html, const char *name, json_t *data);

/* Adds the views of the index, which may be NULL; frees `html`, and returns the document. */
char *html_end(Html *html, const Index *index);
