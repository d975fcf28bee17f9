/* Whether one cell got worse or better between two runs. docs/gate.md gives the rule. */
#pragma once

#include "verdict/verdict.h"

/* From the most to the least pressing. */
typedef enum {
    CHANGE_REGRESSED,
    CHANGE_LOST,
    CHANGE_IMPROVED,
    CHANGE_INCOMPARABLE,
    CHANGE_NEW,
    CHANGE_UNCHANGED,
    CHANGE_COUNT,
} Change;

extern const char *const change_names[];

/* A cell with the run that holds it. All NULL where a run has no such cell. */
typedef struct {
    const Run *run;
    const ProbeInfo *probe;
    const Cell *cell;
    Judgement judgement;
} Answer;

/* At least one of the two has a cell. Appends the grounds, if there are any, to `reason`. */
Change diff_cell(const Answer *before, const Answer *after, GString *reason);

/* Whether both have a cell, of the same source. */
bool answers_share_source(const Answer *a, const Answer *b);

/* Whether the cell fails, and the user has not accepted that it does. */
bool failure_is_open(const Answer *before, const Answer *after);

/* The cell's verdict, or its status when it has none; "" without a cell. */
const char *answer_word(const Answer *answer);
