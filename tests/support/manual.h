/* The manual's pages, split into prose and fenced blocks. */
#pragma once

#include <glib.h>

typedef struct {
    char *language;
    char *file; /* from `file=NAME` after the language, or NULL */
    GString *text;
    int line; /* of the first line inside the fence */
} ManualBlock;

typedef struct {
    GString *prose;
    GPtrArray *blocks;
} ManualPage;

/* The Markdown files at the top and in docs/, sorted, as paths from the top. */
GPtrArray *manual_pages(void);

/* `path` is absolute, or from the top. */
ManualPage *manual_read(const char *path);
void manual_page_free(ManualPage *page);

/* The first group of each match; ^ and $ hold at every line. */
GPtrArray *captures(const char *pattern, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ManualPage, manual_page_free)
