/* The decision: what became of one cell between two runs. It is a pure function of the two.
 * docs/gate.md gives the rules. */
#pragma once

#include "gate/cost.h"
#include "verdict/verdict.h"

/* From the most to the least pressing. */
typedef enum {
    CHANGE_REGRESSED,
    CHANGE_LOST,
    CHANGE_UNCLEAR,
    CHANGE_IMPROVED,
    CHANGE_INCOMPARABLE,
    CHANGE_NEW,
    CHANGE_UNCHANGED,
    CHANGE_COUNT,
} Change;

/* Whether the kernel's outputs are still the baseline's, from the least to the most pressing. */
typedef enum {
    RESULT_NONE, /* a side has no outputs; its name is "" */
    RESULT_SAME,
    RESULT_VARIES, /* from launch to launch on one driver, so nobody is to blame */
    RESULT_UNCLEAR,
    RESULT_LOST, /* the values that would tell are missing or damaged */
    RESULT_CHANGED,
} ResultChange;

extern const char *const change_names[];
extern const char *const result_names[];

/* How the reason for a changed result begins. */
extern const char CHANGED_RESULT[];

/* A cell with the run that holds it. All NULL where a run has no such cell. */
typedef struct RunCell {
    const Run *run;
    const ProbeInfo *probe;
    const Cell *cell;
    char *fingerprint;
    /* Where a run of format 1 is the baseline: the first later one that kept outputs; or NULL. */
    const Run *outputs_run;
    const Cell *outputs_cell;
    /* Where this is an accepted failure or skip: the baseline that it had before; or NULL. */
    struct RunCell *working;
} RunCell;

/* The cell whose outputs stand for this one's. */
RunCell run_cell_outputs(const RunCell *side);

/* The seed of its inputs. */
guint32 run_cell_seed(const RunCell *side);

/* A kernel that someone would ship, before and after. NAN stands for no figure. */
typedef struct {
    double before, after;
    CostUnit unit;
    double slowdown; /* after over before; across machines, the growth of plain over hand */
} KernelChange;

typedef struct {
    Change change;
    ResultChange result; /* a changed one is always a regression */
    char *reason;        /* may be "" */
    KernelChange kernels[SHIPPED_ROLES];
    double threshold;  /* the factor that they were held to; 0 where they were not compared */
    Role worst;        /* the kernel that fared worst */
    bool by_ratio;     /* the times themselves do not compare */
    bool looks_slower; /* by its second best pass, whatever the baseline's noise */
    bool untimeable;   /* it had a time, and now has none that means anything */
    Judgement old_judgement, judgement;
    bool verdict_worse;
} Comparison;

/* At least one side has a cell. `result` and its words, which may be NULL, come from
 * outputs_compare(). `threshold` is the factor that fails, or 0 for the default. */
Comparison compare_cells(const RunCell *before, const RunCell *after, ResultChange result,
                         const char *result_words, double threshold);
void comparison_clear(Comparison *comparison);

/* The slowdown of the kernel that fared worst, or NAN. */
double comparison_slowdown(const Comparison *comparison);

/* The factor that fails by default. A device that is timed by the host has a CPU's. */
double device_threshold(const Device *device);

/* Whether both have a cell, of the same probe. */
bool same_probe(const RunCell *a, const RunCell *b);

/* Whether both launched as many work-items. */
bool same_range(const Cell *a, const Cell *b);

/* Whether the cell fails, and nobody has accepted that it does. */
bool failure_is_open(const RunCell *before, const RunCell *after);

/* Whether the run's failures were accepted. A run passes the gate only with such. */
bool run_failures_stand(const Run *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)
