#include "support/manual.h"

#include <check.h>
#include <glob.h>

#include "base/text.h"
#include "support/cli.h"

GPtrArray *manual_pages(void)
{
    GPtrArray *pages = g_ptr_array_new_with_free_func(g_free);
    glob_t found;
    glob(SOURCE_DIR "/*.md", 0, NULL, &found);
    glob(SOURCE_DIR "/docs/*.md", GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_ptr_array_add(pages, g_strdup(found.gl_pathv[i] + strlen(SOURCE_DIR "/")));
    globfree(&found);
    g_assert(pages->len > 0);
    return pages;
}

static void block_free(void *data)
{
    ManualBlock *block = data;
    g_free(block->language);
    g_free(block->file);
    g_string_free(block->text, TRUE);
    g_free(block);
}

static ManualBlock *block_new(const char *label, int line)
{
    g_auto(GStrv) words = text_words(label, " ");
    const bool named = words[0] && words[1] && g_str_has_prefix(words[1], "file=");
    ManualBlock *block = g_new(ManualBlock, 1);
    *block = (ManualBlock){g_strdup(words[0] ? words[0] : ""),
                           named ? g_strdup(words[1] + strlen("file=")) : NULL, g_string_new(NULL),
                           line};
    return block;
}

ManualPage *manual_read(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, SOURCE_DIR);
    g_autofree char *text = read_file(absolute);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    ManualPage *page = g_new(ManualPage, 1);
    *page = (ManualPage){g_string_new(NULL), g_ptr_array_new_with_free_func(block_free)};

    ManualBlock *open = NULL;
    size_t fence_indent = 0;
    for (int i = 0; lines[i]; i++) {
        const size_t indent = strspn(lines[i], " ");
        if (!g_str_has_prefix(lines[i] + indent, "```")) {
            g_string_append_printf(open ? open->text : page->prose, "%s\n",
                                   lines[i] + (open ? MIN(indent, fence_indent) : 0));
        } else if (open) {
            open = NULL;
        } else {
            open = block_new(lines[i] + indent + strlen("```"), i + 2);
            fence_indent = indent;
            g_ptr_array_add(page->blocks, open);
        }
    }
    ck_assert_msg(!open, "%s: a fence is never closed", path);
    return page;
}

void manual_page_free(ManualPage *page)
{
    g_string_free(page->prose, TRUE);
    g_ptr_array_unref(page->blocks);
    g_free(page);
}

GPtrArray *captures(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}
