/* What the manual points at exists: files, headings and options. */
#include "support/cli.h"
#include "support/manual.h"
#include "support/suite.h"

static char *replace(const char *pattern, const char *text, const char *with)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL);
}

/* Anchors as GitHub makes them. */
static bool has_heading(const char *path, const char *anchor)
{
    g_autoptr(ManualPage) page = manual_read(path);
    g_autoptr(GPtrArray) headings = captures("^#+ (.*)", page->prose->str);
    bool found = false;
    for (guint i = 0; !found && i < headings->len; i++) {
        g_autofree char *lower = g_utf8_strdown(headings->pdata[i], -1);
        g_autofree char *kept = replace("[^\\w -]", lower, "");
        found = g_str_equal(g_strdelimit(kept, " ", '-'), anchor);
    }
    return found;
}

static bool resolves(const char *page, const char *link)
{
    if (g_uri_peek_scheme(link))
        return true;
    g_auto(GStrv) parts = g_strsplit(link, "#", 2);
    g_autofree char *folder = g_path_get_dirname(page);
    g_autofree char *target = *parts[0] ? g_build_filename(SOURCE_DIR, folder, parts[0], NULL)
                                        : g_build_filename(SOURCE_DIR, page, NULL);
    return g_file_test(target, G_FILE_TEST_EXISTS) && (!parts[1] || has_heading(target, parts[1]));
}

START_TEST(links_resolve)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    const char *path = pages->pdata[_i];
    g_autoptr(ManualPage) page = manual_read(path);
    g_autofree char *prose = replace("`[^`]*`", page->prose->str, "");
    g_autoptr(GPtrArray) links = captures("(?:\\]\\(|src=\"|href=\")([^)\" ]+)", prose);
    for (guint i = 0; i < links->len; i++)
        ck_assert_msg(resolves(path, links->pdata[i]), "%s: no %s", path, (char *)links->pdata[i]);
}
END_TEST

START_TEST(a_broken_link_is_caught)
{
    ck_assert(resolves("docs/install.md", "../docs/install.md#with-cmake"));
    ck_assert(!resolves("docs/install.md", "#with-make"));
    ck_assert(!resolves("docs/install.md", "docs/install.md"));
}
END_TEST

START_TEST(the_readme_links_every_page)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    g_autoptr(ManualPage) readme = manual_read("README.md");
    for (guint i = 0; i < pages->len; i++) {
        const char *path = pages->pdata[i];
        g_autofree char *link = g_strconcat("](", path, NULL);
        ck_assert_msg(!g_str_has_prefix(path, "docs/") || strstr(readme->prose->str, link),
                      "README.md does not link %s", path);
    }
}
END_TEST

/* The first long option that `code` gives clprobe and that its command lacks, or NULL. */
static char *unknown_option(const char *code)
{
    g_autofree char *joined = replace("\\\\\n|'[^'\n]*'|\"[^\"\n]*\"", code, " ");
    g_autoptr(GPtrArray) calls = captures("(?:^|[ /])clprobe( [^|;&#)\n]*)", joined);
    for (guint i = 0; i < calls->len; i++) {
        g_autoptr(GPtrArray) command = captures("^ +([a-z]+) ", calls->pdata[i]);
        g_autoptr(GPtrArray) options = captures(" (--[a-z][a-z-]*)", calls->pdata[i]);
        g_autoptr(Outcome) help =
            command->len ? CLPROBE(command->pdata[0], "--help") : CLPROBE("--help");
        for (guint j = 0; j < options->len; j++) {
            g_autofree char *pattern = g_strconcat(" ", options->pdata[j], "[=\\s]", NULL);
            if (!g_regex_match_simple(pattern, help->out, 0, 0))
                return g_strdup(options->pdata[j]);
        }
    }
    return NULL;
}

START_TEST(the_options_named_exist)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    const char *path = pages->pdata[_i];
    g_autoptr(ManualPage) page = manual_read(path);
    g_autoptr(GPtrArray) code = captures("`([^`]*)`", page->prose->str);
    for (guint i = 0; i < page->blocks->len; i++) {
        const ManualBlock *block = page->blocks->pdata[i];
        if (!g_str_equal(block->language, "console"))
            g_ptr_array_add(code, g_strdup(block->text->str));
    }
    for (guint i = 0; i < code->len; i++) {
        g_autofree char *option = unknown_option(code->pdata[i]);
        ck_assert_msg(!option, "%s: no %s in: %.1000s", path, option, (char *)code->pdata[i]);
    }
}
END_TEST

START_TEST(an_option_of_another_command_is_caught)
{
    ck_assert_ptr_null(
        unknown_option("build/clprobe inspect --target amd:gfx1030 | sort --stable"));
    g_autofree char *option = unknown_option("clprobe report --format md \\\n  --target x");
    ck_assert_pstr_eq(option, "--target");
}
END_TEST

void add_tests(TCase *tests)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    tcase_add_loop_test(tests, links_resolve, 0, (int)pages->len);
    tcase_add_test(tests, a_broken_link_is_caught);
    tcase_add_test(tests, the_readme_links_every_page);
    tcase_add_loop_test(tests, the_options_named_exist, 0, (int)pages->len);
    tcase_add_test(tests, an_option_of_another_command_is_caught);
}
