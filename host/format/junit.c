#include "format/junit.h"

#include "base/text.h"
#include "format/escape.h"

/* An element's attributes count its cases, so it is written when it ends. */
typedef struct {
    char *name;
    GString *content;
    guint counts[JUNIT_OUTCOMES];
} Group;

struct Junit {
    Group all, suite;
};

static void append_attribute(GString *out, const char *key, const char *value)
{
    g_autofree char *line = text_one_line(value);
    g_string_append_printf(out, " %s=\"", key);
    escape_markup(out, line);
    g_string_append_c(out, '"');
}

static void end_group(Group *group, const char *tag, GString *out)
{
    if (!group->name)
        return;
    const guint *counts = group->counts;
    g_string_append_printf(out, "<%s", tag);
    append_attribute(out, "name", group->name);
    g_string_append_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                           counts[JUNIT_PASSED] + counts[JUNIT_FAILURE] + counts[JUNIT_ERROR] +
                               counts[JUNIT_SKIPPED],
                           counts[JUNIT_FAILURE], counts[JUNIT_ERROR]);
    /* Jenkins's schema allows this attribute only on a single suite. */
    if (g_str_equal(tag, "testsuite"))
        g_string_append_printf(out, " skipped=\"%u\"", counts[JUNIT_SKIPPED]);
    g_string_append_printf(out, ">\n%s</%s>\n", group->content->str, tag);
    g_free(group->name);
    g_string_free(group->content, TRUE);
}

Junit *junit_begin(const char *name)
{
    Junit *junit = g_new0(Junit, 1);
    junit->all = (Group){.name = g_strdup(name), .content = g_string_new(NULL)};
    return junit;
}

void junit_suite(Junit *junit, const char *name)
{
    end_group(&junit->suite, "testsuite", junit->all.content);
    junit->suite = (Group){.name = g_strdup(name), .content = g_string_new(NULL)};
}

void junit_case(Junit *junit, JunitCase test)
{
    static const char *const tags[] = {"system-out", "failure", "error", "skipped"};
    GString *out = junit->suite.content;
    junit->all.counts[test.outcome]++;
    junit->suite.counts[test.outcome]++;
    g_string_append(out, "  <testcase");
    append_attribute(out, "classname", junit->suite.name);
    append_attribute(out, "name", test.name);
    g_string_append_printf(out, "><%s", tags[test.outcome]);
    if (test.message && test.outcome != JUNIT_PASSED)
        append_attribute(out, "message", test.message);
    g_string_append_c(out, '>');
    escape_markup(out, test.message ? test.message : "");
    if (test.details) {
        g_string_append_c(out, '\n');
        escape_markup(out, test.details);
    }
    g_string_append_printf(out, "</%s></testcase>\n", tags[test.outcome]);
}

char *junit_end(Junit *junit)
{
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    end_group(&junit->suite, "testsuite", junit->all.content);
    end_group(&junit->all, "testsuites", out);
    g_free(junit);
    return g_string_free(out, FALSE);
}

void junit_driver_failure(Junit *junit)
{
    junit_suite(junit, "drivers");
    junit_case(junit, (JunitCase){"loading", JUNIT_ERROR, "a driver does not load", NULL});
}
