#include "report/report.h"

#include "report/application.h"
#include "report/comparison.h"
#include "report/data.h"
#include "report/device.h"
#include "report/device_text.h"
#include "report/headline.h"
#include "report/html.h"
#include "report/tables.h"
#include "report/text.h"

const char REPORT_TITLE[] = "What each OpenCL compiler optimises";

char *report_devices(const Index *index, const Style *style)
{
    if (style->format == FORMAT_CSV)
        return data_csv(index);
    if (style->format == FORMAT_JSON)
        return data_json(index);
    if (style->format == FORMAT_HTML)
        return html_end(html_begin(REPORT_TITLE), index);
    const GPtrArray *devices = index->devices;
    const DeviceView view = {.all_rows = style->all_rows || style->format == FORMAT_MD,
                             .headline = devices->len == 1,
                             .failures_told = style->failures_told};
    Page page = page_begin(style->format, style->colour, REPORT_TITLE);
    if (devices->len > 1) {
        g_autoptr(GPtrArray) kernels = kernels_in(index->rows);
        if (index->rows->len > 1)
            headline_page(&page, devices);
        kernels_compare(&page, devices, kernels);
    }
    for (guint i = 0; i < devices->len; i++)
        device_page(&page, devices->pdata[i], view);
    table_key(&page);
    return page_end(&page);
}

char *report_comparison(const Index *index, const Style *style)
{
    const Format format = style->format;
    if (format != FORMAT_MD && (format != FORMAT_TABLE || index->devices->len == 1))
        return report_devices(index, style);
    Page page = page_begin(format, style->colour, REPORT_TITLE);
    comparison_page(&page, index, style->all_rows || format == FORMAT_MD);
    table_key(&page);
    return page_end(&page);
}

static void add_expression(Page *page, const Index *index, const Row *model, const Style *style)
{
    g_autofree char *title = row_title(model);
    page_paragraph(page, TONE_PLAIN, "%s: %s", title, row_question(model));
    if (index->devices->len > 1) {
        table_of_drivers(page, index->devices, model);
    } else {
        g_autofree char *answer = row_answer(model);
        page_paragraph(page, TONE_STRONG, "%s", answer);
        table_of_costs(page, model);
    }
    g_auto(GStrv) labels = device_labels(index->devices);
    for (guint d = 0; d < index->devices->len; d++) {
        const Result *result = row_result(
            device_row(index->devices->pdata[d], row_probe(model), model->options), BASIS_MANY);
        if (result && *result->note && !(style->failures_told && cell_failed(result->cell)))
            page_paragraph(page, TONE_PLAIN, "On %s: %s.", labels[d], result->note);
    }
}

char *report_expressions(const Index *index, const Style *style)
{
    if (style->format != FORMAT_TABLE && style->format != FORMAT_MD)
        return report_devices(index, style);
    Page page = page_begin(style->format, style->colour, "Is it hoisted?");
    if (index->devices->len == 1)
        device_heading_page(&page, index->devices->pdata[0]);
    for (guint i = 0; i < index->rows->len; i++)
        add_expression(&page, index, index->rows->pdata[i], style);
    table_key(&page);
    return page_end(&page);
}

char *report_checks(const GPtrArray *runs, const Style *style)
{
    Page page = page_begin(style->format, style->colour, "Whether the variants' outputs agree");
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = runs->pdata[r];
        guint failed = 0, skipped = 0, partly = 0;
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            failed += cell_failed(cell);
            skipped += cell->status == STATUS_SKIPPED;
            partly += cell->status == STATUS_OK && cell->partly_checked;
        }
        page_paragraph(
            &page, failed ? TONE_BAD : TONE_GOOD,
            "%s: the outputs agree in %u of %u cells; %u failed and %u skipped. Nothing was timed.",
            run->device.name, run->cells->len - failed - skipped - partly, run->cells->len, failed,
            skipped);
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            if (cell->status == STATUS_OK && cell->partly_checked && cell->note)
                page_paragraph(&page, TONE_MIXED, "%s was checked only in part: %s.", cell->probe,
                               cell->note);
        }
    }
    return page_end(&page);
}
