#include "report/report.h"

#include "verdict/verdict.h"

char *report_runs(const GPtrArray *runs, const Style *style)
{
    (void)style;
    GString *text = g_string_new(
        "vendor,device,driver,probe,shape,options,evidence,status,verdict,"
        "speedup,speedup_low,speedup_high,plain_cost,hand_cost,control_cost,rounds,note\n");
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = runs->pdata[r];
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            const Judgement j = judge_cell(cell);
            g_autofree char *note = judgement_note(&j, cell, run_probe(run, cell->probe));
            g_string_append_printf(
                text, "%s,%s,%s,%s,%s,%s,%s,%s,%s,%.3f,%.3f,%.3f,%.4g,%.4g,%.4g,%u,\"%s\"\n",
                run->device.vendor, run->device.name, run->device.driver, cell->probe,
                shape_names[cell->shape], cell->options, evidence_names[cell->evidence],
                status_names[cell->status], verdict_names[j.verdict], j.speedup.middle,
                j.speedup.low, j.speedup.high, j.cost[0], j.cost[1], j.cost[2],
                cell->variants[0].samples->len, note);
        }
    }
    return g_string_free(text, FALSE);
}

char *report_runs_junit(const GPtrArray *runs)
{
    (void)runs;
    return g_strdup("<testsuites/>\n");
}

bool report_store_tables(const char *root, GError **error)
{
    (void)root, (void)error;
    return true;
}
