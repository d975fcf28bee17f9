#include "support/findings.h"

#include <check.h>

char *probe_column(const Outcome *outcome, const char *probe, const char *column)
{
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        if (!g_str_equal(csv_value(rows, i, "probe"), probe))
            continue;
        const bool ok = g_str_equal(csv_value(rows, i, "status"), "ok");
        const char *wanted = !g_str_equal(column, "finding") ? column : ok ? "verdict" : "status";
        g_string_append_printf(joined, "%s%s", joined->len ? " " : "", csv_value(rows, i, wanted));
    }
    return g_string_free(joined, FALSE);
}

void check_column(const Outcome *outcome, const char *probe, const char *column,
                  const char *pattern, const char *file, int line)
{
    g_autofree char *found = probe_column(outcome, probe, column);
    ck_assert_msg(g_regex_match_simple(pattern, found, 0, 0),
                  "%s:%d: the %s of %s is '%.400s', not '%s'\n%.1500s\n%.1000s", file, line, column,
                  probe, found, pattern, outcome->out, outcome->err);
}

double probe_figure(const Outcome *outcome, const char *probe, const char *column)
{
    g_autofree char *found = probe_column(outcome, probe, column);
    ck_assert_msg(*found, "%s has no %s\n%.1500s", probe, column, outcome->out);
    return g_ascii_strtod(found, NULL);
}
