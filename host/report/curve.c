#include "report/curve.h"

#include <math.h>
#include <string.h>

#include "report/standing.h"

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
        if (!row->question->axis)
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

static double fit(const GPtrArray *curve, int lane)
{
    g_autofree double *positions = g_new(double, curve->len), *costs = g_new(double, curve->len);
    for (guint i = 0; i < curve->len; i++) {
        const Row *row = curve->pdata[i];
        const Entry *entry = row->lanes[lane];
        positions[i] = row->question->position;
        costs[i] = entry && entry->judgement.has_speedup ? entry->judgement.cost[ROLE_PLAIN] : 0;
    }
    return stats_growth_exponent(positions, costs, curve->len);
}

char *curve_growth(const GPtrArray *curve)
{
    const Question *question = first_row(curve)->question;
    g_autoptr(GString) fits = g_string_new(NULL);
    for (int lane = 0; question->growth >= 0 && lane < LANE_CODE; lane++) {
        const double exponent = fit(curve, lane);
        if (isfinite(exponent))
            g_string_append_printf(fits, "%s%s^%.2f (%s)", fits->len ? " and " : "", question->axis,
                                   exponent, lane_name(lane));
    }
    g_autofree char *name = curve_name(curve);
    return fits->len ? g_strdup_printf("%s: plain's time grows as %s; %s^%g was expected.", name,
                                       fits->str, question->axis, question->growth)
                     : NULL;
}
