/* Follows a register back to the instructions that gave it its value. */
#pragma once

#include "code/analysis/graph.h"

/* An instruction of a graph. */
typedef struct {
    const Block *block;
    guint index;
} Site;

typedef struct {
    const Graph *graph;
    /* The instructions that may still be visited, which bounds the time for any listing. Once it
     * is spent, nothing more is found. */
    gint64 *budget;
} Tracer;

const Instruction *site_instruction(const Tracer *tracer, Site site);

/* The Sites whose write of `source` can reach `reader`. Sets *unwritten if the value that it had
 * at the function's start can too. */
GArray *trace_writers(const Tracer *tracer, Site reader, Register source, bool *unwritten);

/* All that goes into an instruction. The search ends at loads and at small masks. */
typedef struct {
    GArray *sites; /* the nearest first */
    bool argument; /* an argument of the kernel */
    bool data;     /* something read from memory */
    bool masked;   /* a few low bits of something, such as what unrolling leaves over */
} Slice;

Slice trace_slice(const Tracer *tracer, Site start);
void slice_clear(Slice *slice);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Slice, slice_clear)
