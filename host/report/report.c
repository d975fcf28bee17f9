#include "report/report.h"

#include "report/data.h"

char *report_runs(const GPtrArray *runs, const Style *style)
{
    g_autoptr(Survey) survey = survey_of_runs(runs);
    return style->format == FORMAT_JSON ? data_json(survey) : data_csv(survey);
}

char *report_runs_junit(const GPtrArray *runs)
{
    g_autoptr(Survey) survey = survey_of_runs(runs);
    return data_junit(survey);
}

bool report_store_tables(const char *root, GError **error)
{
    (void)root, (void)error;
    return true;
}
