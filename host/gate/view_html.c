#include "gate/view.h"
#include "report/html.h"
#include "run/identity.h"

static int compare_rows(gconstpointer a, gconstpointer b)
{
    return diff_row_order(*(DiffRow *const *)a, *(DiffRow *const *)b);
}

static json_t *side_json(Html *html, const RunCell *side)
{
    g_autoptr(Result) result = side->cell ? result_new(side->run, side->probe, side->cell) : NULL;
    return html_result(html, result);
}

static json_t *row_json(Html *html, const DiffRow *row)
{
    const Role role = diff_row_role(row);
    const KernelChange *kernel = &row->comparison.kernels[role];
    const Device *device = &diff_row_side(row)->run->device;
    g_autofree char *title = device_title(device),
                    *label = g_strconcat(device->vendor, " ", title, NULL);
    g_autofree char *name = diff_row_name(row), *verdicts = diff_row_verdicts(row),
                    *times = diff_row_times(row);
    g_autofree char *before = diff_cost_text(kernel->before, kernel->unit);
    g_autofree char *after = diff_cost_text(kernel->after, kernel->unit);
    g_autofree char *factor = diff_factor_text(kernel->slowdown);
    Tone tone = TONE_PLAIN;
    const char *group = diff_row_group(row, &tone);
    return json_pack("{s:s,s:s,s:s,s:s,s:b,s:s,s:s,s:s,s:s,s:o*,s:s,s:s,s:s,s:o,s:o}", "name", name,
                     "device", label, "group", group, "tone", tone_names[tone], "unchanged",
                     tone == TONE_FAINT, "kernel", *times ? diff_row_kernel(row, role) : "", "old",
                     before, "new", after, "factor", factor, "slowdown",
                     json_real(kernel->slowdown), "times", times, "verdicts", verdicts, "why",
                     diff_row_grounds(row), "before", side_json(html, &row->before), "after",
                     side_json(html, &row->after));
}

char *diff_html(const Diff *diff)
{
    Html *html = html_begin(DIFF_TITLE);
    diff_preface(html_page(html), diff);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint d = 0; d < diff->devices->len; d++) {
        GArray *own = ((const DeviceDiff *)diff->devices->pdata[d])->rows;
        for (guint i = 0; i < own->len; i++)
            g_ptr_array_add(rows, &g_array_index(own, DiffRow, i));
    }
    g_ptr_array_sort(rows, compare_rows);
    json_t *changes = json_array();
    for (guint i = 0; i < rows->len; i++)
        json_array_append_new(changes, row_json(html, rows->pdata[i]));
    html_section(html, "changes", changes);
    return html_end(html, NULL);
}
