#include "code/analysis/bound.h"

#include <stdlib.h>

/* Copies and sums in a row; an unrolled loop may add to its counter once for each trip. */
enum { CHAIN_LIMIT = 512, SHIFT_LIMIT = 7 };

/* `offset` more than what `root` computes, or than 0 when that is NULL. */
typedef struct {
    const Instruction *root;
    gint64 offset;
    bool known;
} Value;

/* A value that changes by `step` with each pass. */
typedef struct {
    Value first;
    gint64 step;
} Counter;

static bool is_offset(const Instruction *instruction)
{
    return instruction->operation == OP_ADD && instruction->read_count <= 1 &&
           !instruction->uses_argument && !instruction->guard;
}

/* What the instruction at `site` computes. */
static Value value_of(const Tracer *tracer, Site site)
{
    Value value = {.known = true};
    for (guint links = 0; links < CHAIN_LIMIT; links++) {
        value.root = site_instruction(tracer, site);
        if (!is_offset(value.root))
            return value;
        if (value.root->read_count == 0)
            return (Value){NULL, value.offset + value.root->constant, true};
        bool unwritten = false;
        g_autoptr(GArray) writers = trace_writers(tracer, site, value.root->reads[0], &unwritten);
        if (writers->len != 1 || unwritten)
            return value;
        value.offset += value.root->constant;
        site = g_array_index(writers, Site, 0);
    }
    return (Value){};
}

/* The writers of a register, by whether they are in the loop. */
typedef struct {
    Site inside;   /* its block is NULL when there is none */
    bool conflict; /* there are several inside, and they differ */
    bool enters;   /* a value from before the loop arrives too */
    Value before;
} Writers;

static Writers find_writers(const Tracer *tracer, const Loop *loop, Site reader, Register source)
{
    Writers found = {};
    g_autoptr(GArray) writers = trace_writers(tracer, reader, source, &found.enters);
    for (guint i = 0; i < writers->len; i++) {
        const Site site = g_array_index(writers, Site, i);
        if (loop->holds[site.block->number]) {
            found.conflict |=
                found.inside.block && !g_str_equal(site_instruction(tracer, site)->text,
                                                   site_instruction(tracer, found.inside)->text);
            found.inside = site;
        } else {
            const Value value = value_of(tracer, site);
            const bool agrees = found.before.known && found.before.root == value.root &&
                                found.before.offset == value.offset;
            found.before = !found.enters || agrees ? value : (Value){};
            found.enters = true;
        }
    }
    return found;
}

/* Walks back from `reader` to the loop's start, then once round the loop. */
static bool find_counter(const Tracer *tracer, const Loop *loop, Site reader, Register source,
                         Counter *counter)
{
    const Block *carried_by = NULL;
    guint carrier = 0;
    gint64 sum = 0;
    for (guint links = 0; links < CHAIN_LIMIT; links++) {
        const Writers writers = find_writers(tracer, loop, reader, source);
        if (!writers.inside.block || writers.conflict)
            return false;
        if (writers.enters && carried_by) {
            counter->step = sum;
            return writers.inside.index == carrier && sum != 0;
        }
        if (writers.enters) {
            counter->first = writers.before;
            counter->first.offset += sum;
            carried_by = writers.inside.block;
            carrier = writers.inside.index;
            sum = 0;
        }
        reader = writers.inside;
        const Instruction *instruction = site_instruction(tracer, reader);
        if (!is_offset(instruction) || instruction->read_count != 1)
            return false;
        sum += instruction->constant;
        source = instruction->reads[0];
    }
    return false;
}

/* What the counter in read number `place` is compared with. */
static Value find_limit(const Tracer *tracer, const Loop *loop, Site test, guint place)
{
    const Instruction *compare = site_instruction(tracer, test);
    if (compare->operation != OP_COMPARE || compare->uses_argument || compare->read_count > 2)
        return (Value){};
    if (compare->read_count == 1)
        return (Value){NULL, compare->constant, true};
    const Writers writers = find_writers(tracer, loop, test, compare->reads[1 - place]);
    if (!writers.inside.block)
        return writers.before;
    const Value inside = value_of(tracer, writers.inside);
    return writers.enters || writers.conflict || inside.root ? (Value){} : inside;
}

/* 0 when it is not a constant. The kind of comparison is not read, so this may be one short. */
static gint64 count_passes(Counter counter, Value limit)
{
    if (!counter.first.known || !limit.known || counter.first.root != limit.root)
        return 0;
    const gint64 distance = (limit.offset - counter.first.offset) * (counter.step > 0 ? 1 : -1);
    const gint64 step = llabs(counter.step);
    return distance > -step ? (distance + step - 1) / step + 1 : 0;
}

static bool is_related(const Loop *loop, const Loop *other)
{
    return loop->holds[other->header->number] || other->holds[loop->header->number];
}

static Bound classify(const Tracer *tracer, const Loop *loop, const Slice *slice, gint64 step)
{
    Bound bound = {.step = step};
    bool handed_over = false;
    for (guint i = 0; i < slice->sites->len; i++) {
        const Site site = g_array_index(slice->sites, Site, i);
        handed_over |= site.block->loop && !is_related(loop, site.block->loop);
        const Instruction *instruction = site_instruction(tracer, site);
        /* An unrolled loop may count its passes, up to the argument divided by the unrolling. */
        if (instruction->operation == OP_SHIFT_DOWN && instruction->constant > 0 &&
            instruction->constant <= SHIFT_LIMIT && bound.step == step)
            bound.step = step << instruction->constant;
        else
            bound.scaled |=
                instruction->operation == OP_SCALE || instruction->operation == OP_SHIFT_DOWN;
    }
    if (slice->data)
        bound.kind = BOUND_UNKNOWN;
    else if (handed_over || (slice->masked && !slice->argument))
        bound.kind = BOUND_REMAINDER;
    else if (slice->argument)
        bound.kind = BOUND_ARGUMENT;
    return bound;
}

/* The bound, if the instruction at `site` reads the loop's counter. */
static bool bound_at(const Tracer *tracer, const Loop *loop, Site site, Site test, Bound *bound)
{
    const Instruction *instruction = site_instruction(tracer, site);
    for (guint k = 0; site.block->loop == loop && k < instruction->read_count; k++) {
        Counter counter = {};
        if (!find_counter(tracer, loop, site, instruction->reads[k], &counter))
            continue;
        const gint64 passes = count_passes(counter, find_limit(tracer, loop, site, k));
        g_auto(Slice) slice = trace_slice(tracer, test);
        *bound = passes > 0 ? (Bound){BOUND_CONSTANT, llabs(counter.step), passes, false}
                            : classify(tracer, loop, &slice, llabs(counter.step));
        return true;
    }
    return false;
}

/* A comparison of the counter bounds the loop, whatever else may end it sooner. */
static Bound bound_at_exit(const Tracer *tracer, const Loop *loop, const Block *exit)
{
    const Site branch = {exit, exit->end - 1};
    g_auto(Slice) slice = trace_slice(tracer, branch);
    Bound bound = {.step = 1};
    for (int compares = 1; compares >= 0; compares--) {
        for (guint i = 0; i < slice.sites->len; i++) {
            const Site site = g_array_index(slice.sites, Site, i);
            if ((site_instruction(tracer, site)->operation == OP_COMPARE) == compares &&
                bound_at(tracer, loop, site, compares ? site : branch, &bound))
                return bound;
        }
    }
    return bound;
}

Bound bound_of(const Tracer *tracer, const Loop *loop)
{
    const Graph *graph = tracer->graph;
    Bound best = {.step = 1};
    for (guint i = 0; *tracer->budget > 0 && i < graph->blocks->len; i++) {
        const Block *block = graph->blocks->pdata[i];
        if (!loop_exits_at(loop, block))
            continue;
        *tracer->budget -= graph->blocks->len;
        if (!loop_always_runs(graph, loop, block))
            continue;
        const Bound bound = bound_at_exit(tracer, loop, block);
        if (bound.kind >= best.kind)
            best = bound;
    }
    return best;
}
