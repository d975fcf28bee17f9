#include "report/curve.h"

#include <math.h>
#include <string.h>

#include "report/text.h"

static char *name_less_position(const Row *row)
{
    const char *name = row_probe(row), *slash = strrchr(name, '/');
    return g_strdup_printf("%.*s%s%s", slash ? (int)(slash - name) : 0, name,
                           *row->options ? " " : "", row->options);
}

GPtrArray *curves_of(const GPtrArray *rows)
{
    GPtrArray *curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < rows->len; i++) {
        Row *row = rows->pdata[i];
        if (!row->probe->axis)
            continue;
        g_autofree char *name = name_less_position(row);
        GPtrArray *curve = g_hash_table_lookup(by_name, name);
        if (!curve) {
            curve = g_ptr_array_new();
            g_hash_table_insert(by_name, g_steal_pointer(&name), curve);
        }
        g_ptr_array_add(curve, row);
        if (curve->len == 2)
            g_ptr_array_add(curves, g_ptr_array_ref(curve));
    }
    return curves;
}

char *curve_name(const GPtrArray *curve)
{
    return name_less_position(first_row(curve));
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
            g_string_append_printf(fits, "%s%s^%.2f (%s)", fits->len ? " and " : "", probe->axis,
                                   exponent, result_basis_text(first_row(curve)->results[place]));
    }
    g_autofree char *name = curve_name(curve);
    return fits->len ? g_strdup_printf("%s: plain's time grows as %s; %s^%g was expected.", name,
                                       fits->str, probe->axis, probe->growth)
                     : NULL;
}
