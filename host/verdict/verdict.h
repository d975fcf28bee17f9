/* From a cell's evidence to its verdict. docs/verdicts.md gives the rule and its error rates. */
#pragma once

#include "run/record.h"
#include "stats/stats.h"

typedef enum {
    VERDICT_NONE, /* the cell is not ok, or is of a single kernel; its name is "" */
    VERDICT_YES,
    VERDICT_PARTIAL,
    VERDICT_NO,
    VERDICT_FASTER,
    VERDICT_SAME,
    VERDICT_SLOWER,
    VERDICT_UNCLEAR,
} Verdict;

extern const char *const verdict_names[];

typedef struct {
    Verdict verdict;
    const char *reason; /* why it is unclear or has no cost, or NULL; lives as long as the cell */
    bool settled;       /* more samples would not change it */
    bool has_speedup;   /* only timing has one */
    Interval speedup;   /* plain's cost over hand's; finite when has_speedup */
    /* A variant's median cost: nanoseconds a trip (a launch, without trips), or instructions a
     * trip for code evidence. NAN where there is none. */
    double cost[ROLE_COUNT];
} Judgement;

Judgement judge_cell(const Cell *cell);

/* The one-line note that stands beside a verdict; may be "". */
char *judgement_note(const Judgement *judgement, const Cell *cell, const ProbeInfo *probe);
