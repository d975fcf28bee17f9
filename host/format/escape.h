/* Appends text from users and drivers so that it stays text in each format. */
#pragma once

#include <glib.h>

/* One field, on one line. What a spreadsheet would run as a formula gets a leading apostrophe. */
void escape_csv(GString *out, const char *text);

/* One line, fit for a paragraph, a heading or a table cell. */
void escape_markdown(GString *out, const char *text);

/* XML or HTML content, or a quoted attribute's value. Line ends are kept. */
void escape_markup(GString *out, const char *text);
