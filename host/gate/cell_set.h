/* Cells of one device that are gathered from several runs. */
#pragma once

#include "gate/compare.h"

/* At most one cell for each cell_key(). It borrows the runs. */
typedef struct {
    GPtrArray *list;    /* RunCell *, in the order that they were found */
    GHashTable *by_key; /* cell_key() -> RunCell * */
    GPtrArray *runs;    /* const Run *: those that gave a cell, the foremost first */
} CellSet;

/* Whether `offered` takes the place of `held`, which comes from a run further to the fore. It may
 * also add to `held`, and then sets *used. */
typedef bool Succession(RunCell *held, const RunCell *offered, GHashTable *prints, bool *used);

CellSet *cell_set_new(void);

/* Returns whether the run gave any cell. Without `succeeds`, it only fills gaps. */
bool cell_set_offer(CellSet *set, Run *run, Succession *succeeds, GHashTable *prints);

CellSet *cells_of_run(Run *run);

/* Whether two sets of build options are the same but for absolute -I paths. */
bool same_options(const char *a, const char *b);

/* The counterpart of `cell`; one without a cell when there is none. An accepted failure is no
 * counterpart of a cell that works. */
const RunCell *cell_set_find(const CellSet *set, const Cell *cell);

/* Keeps the cells of the probes that the NULL-ended globs name. */
void cell_set_narrow(CellSet *set, const char *const *probes);
void cell_set_free(CellSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cell_set_free)
