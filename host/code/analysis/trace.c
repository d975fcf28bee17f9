#include "code/analysis/trace.h"

/* No compiler unrolls further than this. */
enum { MASK_LIMIT = 127 };
/* Once data go into a slice, only its nearest instructions are still of interest. */
enum { SITES_PAST_DATA = 48 };

const Instruction *site_instruction(const Tracer *tracer, Site site)
{
    return listing_at(tracer->graph->listing, site.index);
}

static bool writes(const Instruction *instruction, Register target)
{
    for (guint i = 0; i < instruction->write_count; i++)
        if (target >= instruction->writes[i].first &&
            target - instruction->writes[i].first < instruction->writes[i].count)
            return true;
    return false;
}

static void add_site(GArray *sites, Site site)
{
    for (guint i = 0; i < sites->len; i++)
        if (g_array_index(sites, Site, i).index == site.index)
            return;
    g_array_append_val(sites, site);
}

/* Looks up the block from just before `from`. False when a write hides all before it. */
static bool search_block(const Tracer *tracer, Site from, Register source, GArray *writers)
{
    for (Site site = from; site.index-- > site.block->first;) {
        if ((*tracer->budget -= 1 + writers->len) < 0)
            return false;
        const Instruction *instruction = site_instruction(tracer, site);
        if (!writes(instruction, source))
            continue;
        add_site(writers, site);
        if (!instruction->guard)
            return false;
    }
    return true;
}

GArray *trace_writers(const Tracer *tracer, Site reader, Register source, bool *unwritten)
{
    GArray *writers = g_array_new(FALSE, FALSE, sizeof(Site));
    g_autofree bool *seen = graph_new_set(tracer->graph);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Site));
    g_array_append_val(pending, reader);
    for (guint i = 0; i < pending->len; i++) {
        const Site from = g_array_index(pending, Site, i);
        if (!search_block(tracer, from, source, writers))
            continue;
        *unwritten |= from.block == tracer->graph->entry;
        for (guint k = 0; k < from.block->predecessors->len; k++) {
            const Block *before = from.block->predecessors->pdata[k];
            const Site end = {before, before->end};
            if (!seen[before->number])
                g_array_append_val(pending, end);
            seen[before->number] = true;
        }
    }
    return writers;
}

static bool is_small_mask(const Instruction *instruction)
{
    const gint64 mask = instruction->constant;
    return instruction->operation == OP_AND && mask > 0 && mask <= MASK_LIMIT &&
           (mask & (mask + 1)) == 0;
}

typedef struct {
    const Tracer *tracer;
    Slice slice;
    GHashTable *seen; /* the indices of its sites */
} Search;

static void add_writers(Search *search, Site reader, Register source)
{
    bool unwritten = false;
    g_autoptr(GArray) writers = trace_writers(search->tracer, reader, source, &unwritten);
    search->slice.argument |= unwritten && search->tracer->graph->listing->arguments_arrive;
    for (guint i = 0; i < writers->len; i++) {
        const Site writer = g_array_index(writers, Site, i);
        if (g_hash_table_add(search->seen, GUINT_TO_POINTER(writer.index)))
            g_array_append_val(search->slice.sites, writer);
    }
}

/* The address of the arguments is there from the start, or a copy of what was. A load through any
 * other is a load of data. */
static bool loads_argument(const Tracer *tracer, Site site)
{
    for (const Instruction *at = site_instruction(tracer, site); at->read_count > 0;) {
        bool unwritten = false;
        g_autoptr(GArray) writers = trace_writers(tracer, site, at->reads[0], &unwritten);
        if (writers->len != 1)
            return writers->len == 0;
        site = g_array_index(writers, Site, 0);
        at = site_instruction(tracer, site);
        if (at->operation != OP_ADD || at->read_count != 1)
            return false;
    }
    return true;
}

static void visit(Search *search, Site site, bool is_start)
{
    const Instruction *instruction = site_instruction(search->tracer, site);
    Slice *slice = &search->slice;
    if (instruction->operation == OP_ARGUMENT && loads_argument(search->tracer, site)) {
        slice->argument = true;
    } else if (instruction->operation == OP_ARGUMENT || instruction->operation == OP_MEMORY) {
        slice->data = true;
    } else if (is_small_mask(instruction)) {
        slice->masked = true;
    } else {
        slice->argument |= instruction->uses_argument;
        for (guint i = 0; i < instruction->read_count; i++)
            add_writers(search, site, instruction->reads[i]);
        /* What is compared does not depend on which lanes compare it. */
        if (instruction->guard && (!is_start || instruction->operation != OP_COMPARE))
            add_writers(search, site, instruction->guard);
    }
}

Slice trace_slice(const Tracer *tracer, Site start)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {tracer, {.sites = g_array_new(FALSE, FALSE, sizeof(Site))}, seen};
    g_array_append_val(search.slice.sites, start);
    for (guint i = 0; i < search.slice.sites->len && (!search.slice.data || i < SITES_PAST_DATA);
         i++)
        visit(&search, g_array_index(search.slice.sites, Site, i), i == 0);
    return search.slice;
}

void slice_clear(Slice *slice)
{
    g_clear_pointer(&slice->sites, g_array_unref);
}
