#include "report/kernels.h"

#include <string.h>

#include "format/page.h"
#include "report/data.h"
#include "report/listing.h"
#include "run/detail.h"
#include "run/identity.h"

/* One kernel on one target. */
typedef struct {
    const Run *run;
    const Cell *cell;
    Role role;
    guint probe; /* its place in the run, which is the same for every target */
    char *title, *target;
    Detail *detail; /* without its listing; or NULL */
} Kernel;

char *target_title(const Run *run)
{
    return run->device.type == DEVICE_TARGET
               ? g_strconcat(run->device.vendor, ":", run->device.name, NULL)
               : device_title(&run->device);
}

static void kernel_clear(void *data)
{
    Kernel *kernel = data;
    g_free(kernel->title);
    g_free(kernel->target);
    g_clear_pointer(&kernel->detail, detail_free);
}

static char *kernel_title(const Run *run, const Cell *cell, Role role)
{
    const char *kernel = cell->variants[role].kernel;
    const ProbeInfo *first = run->probes->pdata[0],
                    *last = run->probes->pdata[run->probes->len - 1];
    g_autofree char *suffix = g_strconcat("/", kernel, NULL);
    const bool is_named = !kernel || g_str_has_suffix(cell->probe, suffix);
    const bool alone =
        kernel && g_str_equal(first->file, last->file) && (is_named || first == last);
    return g_strconcat(alone ? kernel : cell->probe, alone || is_named ? "" : suffix,
                       *cell->options ? " " : "", cell->options, NULL);
}

static int compare_kernels(gconstpointer a, gconstpointer b)
{
    const Kernel *first = a, *second = b;
    return first->probe != second->probe ? (int)first->probe - (int)second->probe
                                         : (int)first->role - (int)second->role;
}

static GArray *kernels_of(const GPtrArray *runs)
{
    GArray *kernels = g_array_new(FALSE, FALSE, sizeof(Kernel));
    g_array_set_clear_func(kernels, kernel_clear);
    for (guint r = 0; r < runs->len; r++) {
        const Run *run = runs->pdata[r];
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            const Role roles =
                cell->status == STATUS_OK ? MIN(cell_variant_count(cell), ROLE_CONTROL) : 1;
            for (Role role = 0; role < roles; role++) {
                const Kernel kernel = {run,
                                       cell,
                                       role,
                                       i,
                                       kernel_title(run, cell, role),
                                       target_title(run),
                                       detail_of(&cell->variants[role])};
                if (kernel.detail)
                    g_clear_pointer(&kernel.detail->rows, g_free);
                g_array_append_val(kernels, kernel);
            }
        }
    }
    g_array_sort(kernels, compare_kernels);
    return kernels;
}

static bool begins_kernel(const GArray *kernels, guint index)
{
    return index == 0 || compare_kernels(&g_array_index(kernels, Kernel, index - 1),
                                         &g_array_index(kernels, Kernel, index)) != 0;
}

static void add_figure(Grid *grid, gint64 figure, Tone tone)
{
    if (figure == UNKNOWN)
        grid_add(grid, "", tone);
    else
        grid_add_printf(grid, figure > 0 ? tone : TONE_PLAIN, "%" G_GINT64_FORMAT, figure);
}

static void add_resources(Grid *grid, const Resources *resources)
{
    add_figure(grid, resources->registers, TONE_PLAIN);
    add_figure(grid, resources->spill_bytes, TONE_BAD);
    if (resources_private_at_most(resources) != resources->private_bytes)
        grid_add_printf(grid, TONE_MIXED, "<=%" G_GINT64_FORMAT,
                        resources_private_at_most(resources));
    else
        add_figure(grid, resources->private_bytes, TONE_MIXED);
    add_figure(grid, resources->local_bytes, TONE_PLAIN);
    add_figure(grid, resources->simd_width, TONE_PLAIN);
    add_figure(grid, resources->code_bytes, TONE_PLAIN);
    const OccupancyLimit limit = resources->occupancy_limit;
    if (limit == LIMIT_UNKNOWN)
        add_figure(grid, resources->occupancy, TONE_PLAIN);
    else
        grid_add_printf(grid, limit == LIMIT_NONE ? TONE_PLAIN : TONE_MIXED,
                        "%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT "%s%s", resources->occupancy,
                        resources->most_occupancy, limit == LIMIT_NONE ? "" : " ",
                        limit == LIMIT_NONE ? "" : occupancy_limit_names[limit]);
}

/* Failures were told on standard error, with their logs. */
static void add_reasons_for_skips(Page *page, const GArray *kernels)
{
    for (guint i = 0; i < kernels->len; i++) {
        const Kernel *kernel = &g_array_index(kernels, Kernel, i);
        if (kernel->cell->status == STATUS_SKIPPED && kernel->cell->note)
            page_paragraph(page, TONE_PLAIN, "%s is skipped on %s: %s.", kernel->title,
                           kernel->target, kernel->cell->note);
    }
}

static void add_resource_table(Page *page, const GArray *kernels)
{
    g_autoptr(Grid) grid = grid_new();
    grid->has_headings = grid->unsplit = true;
    grid_add_column(grid, "kernel and target", COLUMN_TEXT);
    grid_add_columns(grid, "regs spill private local width code", COLUMN_FIGURE);
    grid_add_column(grid, "occupancy", COLUMN_TEXT);
    for (guint i = 0; i < kernels->len; i++) {
        const Kernel *kernel = &g_array_index(kernels, Kernel, i);
        for (guint column = 0; begins_kernel(kernels, i) && column < grid->columns->len; column++)
            grid_add(grid, column ? "" : kernel->title, TONE_STRONG);
        grid_add_printf(grid, TONE_PLAIN, "- %s", kernel->target);
        if (kernel->cell->status == STATUS_OK) {
            add_resources(grid, &kernel->cell->variants[kernel->role].resources);
            continue;
        }
        for (guint column = 2; column < grid->columns->len; column++)
            grid_add(grid, "", TONE_PLAIN);
        grid_add(grid, status_names[kernel->cell->status],
                 cell_failed(kernel->cell) ? TONE_BAD : TONE_FAINT);
    }
    page_heading(page, "What each kernel takes");
    page_grid(page, grid);
    add_reasons_for_skips(page, kernels);
    page_paragraph(
        page, TONE_FAINT,
        "regs are registers, and width is the work-items that run as one wave. spill, "
        "private, local and code are bytes. occupancy is the waves that a SIMD unit holds, "
        "of its most, and what limits it. A figure that a compiler does not give is empty.");
}

/* One loop of a kernel on one target. */
typedef struct {
    const Kernel *kernel;
    const CountedLoop *loop;
} LoopRow;

static int compare_loops(gconstpointer a, gconstpointer b)
{
    const Quote *first = &((const LoopRow *)a)->loop->at, *second = &((const LoopRow *)b)->loop->at;
    const int order = strcmp(first->file, second->file);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

/* A function that is inlined twice gives equal rows. */
static bool repeats(const GArray *rows, guint index)
{
    const LoopRow *row = &g_array_index(rows, LoopRow, index);
    for (const LoopRow *other = row; index-- > 0 && compare_loops(--other, row) == 0;)
        if (other->kernel == row->kernel &&
            other->loop->trip.instructions == row->loop->trip.instructions)
            return true;
    return false;
}

static void add_loop_row(Grid *grid, const LoopRow *row)
{
    const Counts *trip = &row->loop->trip;
    const double counts[] = {trip->instructions, trip->loads, trip->stores,
                             trip->divisions,    trip->calls, (double)row->loop->unrolled};
    grid_add(grid, row->kernel->target, TONE_PLAIN);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        grid_add_printf(grid, TONE_PLAIN, "%.*g",
                        counts[i] < 10     ? 3
                        : counts[i] < 1000 ? 4
                                           : 9,
                        counts[i]);
}

static bool always_stores(const CountedLoop *loop, const Quote *at)
{
    for (guint i = 0; i < loop->lines->len; i++) {
        const LoopLine *line = loop->lines->pdata[i];
        if (line->always_stores && line->at.line == at->line &&
            g_str_equal(line->at.file, at->file))
            return true;
    }
    return false;
}

/* Tells of the line when `rows[first]` is the first in which it stores in every trip. */
static void add_store(Page *page, const LoopRow *rows, guint count, guint first, const Quote *at)
{
    g_autoptr(GString) targets = g_string_new(NULL);
    const Kernel *last = NULL;
    for (guint i = 0; i < count; i++) {
        if (!always_stores(rows[i].loop, at) || rows[i].kernel == last)
            continue;
        if (i < first)
            return;
        last = rows[i].kernel;
        g_string_append_printf(targets, "%s%s", targets->len ? ", " : "", last->target);
    }
    page_paragraph(page, TONE_MIXED, "%s:%" G_GINT64_FORMAT " has a store in every trip on %s: %s",
                   at->file, at->line, targets->str, at->text);
}

/* The rows are those of one loop of the source. */
static void add_loop(Page *page, const GArray *rows, guint first, guint end)
{
    const LoopRow *own = &g_array_index(rows, LoopRow, first);
    const Quote *at = &own->loop->at;
    if (at->line)
        page_paragraph(page, TONE_STRONG, "%s:%" G_GINT64_FORMAT ": %s", at->file, at->line,
                       at->text);
    else
        page_paragraph(page, TONE_STRONG, "Loops whose line the code does not give");
    g_autoptr(Grid) grid = grid_new();
    grid_add_column(grid, "in a trip", COLUMN_TEXT);
    grid_add_columns(grid, "instructions loads stores divisions calls unrolled", COLUMN_FIGURE);
    for (guint i = first; i < end; i++)
        if (!repeats(rows, i))
            add_loop_row(grid, &g_array_index(rows, LoopRow, i));
    page_grid(page, grid);
    for (guint r = 0; r < end - first; r++) {
        for (guint i = 0; i < own[r].loop->lines->len; i++) {
            const LoopLine *line = own[r].loop->lines->pdata[i];
            if (line->always_stores && line->at.line > 0)
                add_store(page, own, end - first, r, &line->at);
        }
    }
}

static void add_loops(Page *page, const Kernel *kernels, guint count)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(LoopRow));
    bool doubted = false;
    for (const Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        for (guint i = 0; kernel->detail && i < kernel->detail->loops->len; i++)
            g_array_append_vals(rows, &(LoopRow){kernel, kernel->detail->loops->pdata[i]}, 1);
        doubted |= kernel->cell->doubt && cell_variant_count(kernel->cell) == 1;
    }
    if (rows->len == 0 && !doubted)
        return;
    g_array_sort(rows, compare_loops);
    g_autofree char *heading = g_strconcat("The loops of ", kernels->title, NULL);
    page_heading(page, heading);
    for (guint first = 0, end = 0; first < rows->len; first = end) {
        while (end < rows->len && compare_loops(&g_array_index(rows, LoopRow, first),
                                                &g_array_index(rows, LoopRow, end)) == 0)
            end++;
        add_loop(page, rows, first, end);
    }
    for (const Kernel *kernel = kernels; doubted && kernel < kernels + count; kernel++)
        if (kernel->cell->doubt)
            page_paragraph(page, TONE_MIXED, "On %s %s.", kernel->target, kernel->cell->doubt);
}

static void add_listings(Page *page, const GArray *kernels)
{
    for (guint i = 0; i < kernels->len; i++) {
        const Kernel *kernel = &g_array_index(kernels, Kernel, i);
        g_autofree char *text = kernel->role == ROLE_PLAIN ? listings_text(kernel->cell) : NULL;
        if (!text)
            continue;
        g_autofree char *heading =
            g_strdup_printf("The code of %s on %s", kernel->cell->probe, kernel->target);
        page_heading(page, heading);
        page_listing(page, text);
    }
}

/* The usual document, with a further list. */
static char *json_with_loops(const Index *index, const GArray *kernels)
{
    g_autofree char *usual = data_json(index);
    json_t *document = json_loads(usual, 0, NULL), *loops = json_array();
    for (guint k = 0; k < kernels->len; k++) {
        const Kernel *kernel = &g_array_index(kernels, Kernel, k);
        for (guint i = 0; kernel->detail && i < kernel->detail->loops->len; i++) {
            const CountedLoop *loop = kernel->detail->loops->pdata[i];
            json_t *stores = json_array();
            for (guint n = 0; n < loop->lines->len; n++)
                if (((const LoopLine *)loop->lines->pdata[n])->always_stores)
                    json_array_append_new(
                        stores, json_integer(((const LoopLine *)loop->lines->pdata[n])->at.line));
            json_array_append_new(
                loops, json_pack("{ss ss ss ss ss ss sI sI sI sf sf sf sf sf so}", "vendor",
                                 kernel->run->device.vendor, "device", kernel->run->device.name,
                                 "probe", kernel->cell->probe, "options", kernel->cell->options,
                                 "kernel", kernel->cell->variants[kernel->role].kernel, "file",
                                 loop->at.file, "line", (json_int_t)loop->at.line, "depth",
                                 (json_int_t)loop->depth, "unrolled", (json_int_t)loop->unrolled,
                                 "instructions", loop->trip.instructions, "loads", loop->trip.loads,
                                 "stores", loop->trip.stores, "divisions", loop->trip.divisions,
                                 "calls", loop->trip.calls, "lines_storing_every_trip", stores));
        }
    }
    json_object_set_new(document, "loops", loops);
    GString *text = g_string_new(NULL);
    append_json_indented(text, document);
    return g_string_free(text, FALSE);
}

char *report_kernels(const GPtrArray *runs, const GPtrArray *remarks, const Style *style)
{
    g_autoptr(Index) index = index_of_runs(runs);
    if (style->format == FORMAT_CSV)
        return data_csv(index);
    if (style->format == FORMAT_HTML)
        return report_devices(index, style);
    g_autoptr(GArray) kernels = kernels_of(runs);
    if (style->format == FORMAT_JSON)
        return json_with_loops(index, kernels);

    Page page = page_begin(style->format, style->colour, "What the compilers make of each kernel");
    bool has_pairs = false;
    for (guint i = 0; i < kernels->len; i++)
        has_pairs |= g_array_index(kernels, Kernel, i).role == ROLE_HAND;
    if (has_pairs) {
        g_autofree char *verdicts = report_devices(index, style);
        g_string_assign(page.text, verdicts);
    }
    add_resource_table(&page, kernels);
    for (guint first = 0, end = 1; first < kernels->len; first = end++) {
        while (end < kernels->len && !begins_kernel(kernels, end))
            end++;
        add_loops(&page, &g_array_index(kernels, Kernel, first), end - first);
    }
    if (remarks->len > 0)
        page_heading(&page, "Invariant work that was left in a loop");
    for (guint i = 0; i < remarks->len; i++)
        page_paragraph(&page, TONE_PLAIN, "%s", (const char *)remarks->pdata[i]);
    if (remarks->len > 0)
        page_paragraph(
            &page, TONE_FAINT,
            "`clprobe hoist --target` counts what rewriting it saves, and writes a patch.");
    if (style->all_rows)
        add_listings(&page, kernels);
    else
        page_paragraph(&page, TONE_FAINT, "--all-rows adds the listings.");
    return page_end(&page);
}
