#include "code/analysis/describe.h"

#include <string.h>

#include "base/text.h"
#include "code/analysis/origin.h"

typedef struct {
    const Compiled *compiled;
    const Function *function; /* the kernel, then each that it calls */
    const Origin *origins;
    Detail *detail;
    GString *rows;
    GHashTable *quoted; /* the places whose text is in a row already */
} Description;

static void set_quote(const Description *description, Quote *quote, Position position)
{
    text_take(&quote->file, g_strdup(position.line ? position.file : ""));
    text_take(&quote->text, g_strdup(compiled_line(description->compiled, position)));
    quote->line = position.line;
}

static void add_counts(Counts *counts, Cost pass, guint unrolled)
{
    const Cost trip = cost_times(pass, 1.0 / unrolled);
    counts->instructions += trip.most;
    counts->loads += trip.loads;
    counts->stores += trip.stores;
    counts->divisions += trip.divisions;
    counts->calls += trip.calls;
}

static LoopLine *line_for(const Description *description, CountedLoop *counted, Position position)
{
    guint index = 0;
    for (; index < counted->lines->len; index++) {
        LoopLine *line = counted->lines->pdata[index];
        if (line->at.line == position.line &&
            (!position.line || g_str_equal(line->at.file, position.file)))
            return line;
        if (line->at.line > position.line)
            break;
    }
    LoopLine *line = schema_new(&loop_line_schema);
    set_quote(description, &line->at, position);
    g_ptr_array_insert(counted->lines, (gint)index, line);
    return line;
}

static void add_column(GArray *columns, gint64 column)
{
    for (guint i = 0; i < columns->len; i++)
        if (g_array_index(columns, gint64, i) == column)
            return;
    if (column > 0)
        g_array_append_val(columns, column);
}

static void add_lines(const Description *description, const Loop *loop, CountedLoop *counted)
{
    const Graph *graph = description->function->graph;
    for (guint i = 0; i < graph->blocks->len; i++) {
        const Block *block = graph->blocks->pdata[i];
        for (guint at = block->first; block->loop == loop && at < block->end; at++) {
            const Instruction *instruction = listing_at(graph->listing, at);
            const Cost cost = instruction_cost(instruction);
            if (cost.most == 0)
                continue;
            LoopLine *line = line_for(description, counted, instruction->position);
            add_counts(&line->trip, cost, (guint)counted->unrolled);
            /* A copy only keeps a value at hand. */
            if (instruction->operation != OP_ADD || instruction->read_count > 1)
                add_column(line->columns, instruction->position.column);
            if (cost.stores > 0 && !instruction->guard && !line->always_stores)
                line->always_stores = loop_always_runs(graph, loop, block);
        }
    }
}

static void add_loops(Description *description, const Loop *parent, gint64 depth)
{
    const Function *function = description->function;
    for (guint i = 0; i < function->loops->len; i++) {
        const Loop *loop = function->loops->pdata[i];
        const Origin *origin = &description->origins[i];
        if (loop->parent != parent || origin->leftover)
            continue;
        CountedLoop *counted = schema_new(&counted_loop_schema);
        set_quote(description, &counted->at, origin->position);
        counted->depth = depth;
        counted->unrolled = origin->unrolled;
        add_counts(&counted->trip, function->own_passes[i], origin->unrolled);
        counted->written = origin->written;
        add_lines(description, loop, counted);
        g_ptr_array_add(description->detail->loops, counted);
        add_loops(description, loop, depth + 1);
    }
}

static void add_rows(Description *description, Span extent, const Loop *loop)
{
    ListingRow row = {.unrolled = 1};
    for (const Loop *outer = loop; outer; outer = outer->parent) {
        row.depth++;
        row.unrolled *= description->origins[outer->number].unrolled;
    }
    for (guint at = extent.first; at < extent.first + extent.count; at++) {
        const Instruction *instruction = listing_at(description->compiled->listing, at);
        if (instruction->label) {
            /* Intel's labels begin with their kernel's name here. */
            const char *space = strrchr(instruction->label, ' ');
            g_autofree char *label = g_strconcat(space ? space + 1 : instruction->label, ":", NULL);
            detail_append_row(description->rows,
                              &(ListingRow){row.depth, row.unrolled, label, "", ""});
        }
        g_autofree char *place = position_place(instruction->position);
        row.code = instruction->text;
        row.place = place;
        row.source = g_hash_table_add(description->quoted, g_strdup(place))
                         ? compiled_line(description->compiled, instruction->position)
                         : "";
        detail_append_row(description->rows, &row);
    }
}

static void add_function(Description *description, const Function *function)
{
    g_autofree Origin *origins = origins_find(description->compiled, function);
    description->function = function;
    description->origins = origins;
    add_loops(description, NULL, 1);
    for (guint i = 0; i < function->graph->blocks->len; i++) {
        const Block *block = function->graph->blocks->pdata[i];
        add_rows(description, (Span){block->first, block->end - block->first}, block->loop);
    }
    description->origins = NULL;
}

Detail *describe_kernel(const Compiled *compiled, const ListedKernel *kernel,
                        const Function *function)
{
    g_autoptr(GHashTable) quoted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Description description = {.compiled = compiled,
                               .detail = schema_new(&detail_schema),
                               .rows = g_string_new(NULL),
                               .quoted = quoted};
    if (function)
        add_function(&description, function);
    else
        add_rows(&description, listing_extent(compiled->listing, kernel), NULL);
    for (guint i = 0; function && i < function->callees->len; i++)
        add_function(&description, function->callees->pdata[i]);
    text_take(&description.detail->rows, g_string_free(description.rows, FALSE));
    return description.detail;
}
