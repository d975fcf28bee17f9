#include "report/report.h"

#include "report/comparison.h"
#include "report/data.h"
#include "report/device.h"
#include "report/html.h"

static const char TITLE[] = "What each OpenCL compiler optimises";

char *report_devices(const Index *index, const Style *style)
{
    if (style->format == FORMAT_CSV)
        return data_csv(index);
    if (style->format == FORMAT_JSON)
        return data_json(index);
    const bool all_rows = style->all_rows || style->format == FORMAT_MD;
    Page page = page_begin(style->format, style->colour, TITLE);
    for (guint i = 0; i < index->devices->len; i++)
        device_page(&page, index->devices->pdata[i], all_rows ? DEPTH_ROWS : DEPTH_SUMMARY);
    if (style->format == FORMAT_MD)
        comparison_key(&page);
    return page_end(&page);
}

char *report_comparison(const Index *index, const Style *style)
{
    const Format format = style->format;
    if (format == FORMAT_CSV || format == FORMAT_JSON ||
        (format == FORMAT_TABLE && index->devices->len == 1))
        return report_devices(index, style);
    Page page = page_begin(format, style->colour, TITLE);
    if (format == FORMAT_HTML)
        html_report(&page, index);
    else
        comparison_page(&page, index, style->all_rows || format == FORMAT_MD);
    return page_end(&page);
}

char *report_checks(const GPtrArray *runs, const Style *style)
{
    Page page = page_begin(style->format, style->colour, "Whether the variants' outputs agree");
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = runs->pdata[r];
        guint failed = 0, skipped = 0;
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            failed += cell_failed(cell);
            skipped += cell->status == STATUS_SKIPPED;
        }
        page_paragraph(
            &page, failed ? TONE_BAD : TONE_GOOD,
            "%s: the outputs agree in %u of %u cells; %u failed and %u skipped. Nothing was timed.",
            run->device.name, run->cells->len - failed - skipped, run->cells->len, failed, skipped);
    }
    return page_end(&page);
}
