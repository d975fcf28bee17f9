#include "report/curve.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "report/text.h"

const char *row_curve(const Row *row)
{
    if (!row->probe->axis)
        return NULL;
    const char *name = row_probe(row), *slash = strrchr(name, '/');
    g_autofree char *curve = g_strdup_printf("%.*s%s%s", slash ? (int)(slash - name) : 0, name,
                                             *row->options ? " " : "", row->options);
    return g_intern_string(curve);
}

GPtrArray *curves_of(const GPtrArray *rows)
{
    GPtrArray *curves = group_rows(rows, row_curve);
    for (guint i = curves->len; i-- > 0;)
        if (((const GPtrArray *)curves->pdata[i])->len < 2)
            g_ptr_array_remove_index(curves, i);
    return curves;
}

const char *curve_axis(const GPtrArray *curve)
{
    /* A sweep has only a macro's name, which for a user's own is the best there is. */
    static const char *const titles[][2] = {{"memory/layout", "fields read of each record"},
                                            {"memory/runge-kutta", "points in the chain"},
                                            {"registers/runge-kutta", "points in the chain"},
                                            {"registers/live", "floats alive at once"},
                                            {"scaling/size", "cells in the grid"},
                                            {"strength/divide-constant", "divisor"},
                                            {"unroll/fixed", "trips of the fixed loop"},
                                            {"unroll/pragma", "trips of the fixed loop"}};
    const ProbeInfo *probe = first_row(curve)->probe;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_str_equal(probe->file, titles[i][0]))
            return titles[i][1];
    return probe->axis;
}

static double fit(const GPtrArray *curve, int place)
{
    g_autofree double *positions = g_new(double, curve->len), *costs = g_new(double, curve->len);
    for (guint i = 0; i < curve->len; i++) {
        const Row *row = curve->pdata[i];
        const Result *result = row->results[place];
        positions[i] = row->probe->position;
        costs[i] = result && result->judgement.has_speedup ? result->judgement.cost[ROLE_PLAIN] : 0;
    }
    return stats_growth_exponent(positions, costs, curve->len);
}

char *curve_growth(const GPtrArray *curve)
{
    const ProbeInfo *probe = first_row(curve)->probe;
    g_autoptr(GString) fits = g_string_new(NULL);
    for (int place = 0; probe->growth >= 0 && place < ROW_CODE; place++) {
        const double exponent = fit(curve, place);
        if (isfinite(exponent))
            append_item(fits, " and ", "%s^%.2f (%s)", probe->axis, exponent,
                        result_basis_text(first_row(curve)->results[place]));
    }
    if (fits->len == 0)
        return NULL;
    g_string_append_printf(fits, "; %s^%g was expected.", probe->axis, probe->growth);
    if (curve_axis(curve) != probe->axis)
        g_string_append_printf(fits, " %s counts the %s.", probe->axis, curve_axis(curve));
    return g_strdup_printf("%s: plain's time grows as %s", row_curve(first_row(curve)), fits->str);
}
