/* Whether a kernel's outputs are still those that an earlier run kept. */
#pragma once

#include "gate/compare.h"

/* Sets *words to what differs, or to why that cannot be told; or to NULL. */
ResultChange outputs_compare(const RunCell *before, const RunCell *after, char **words);

/* Whether both kept outputs, from the same launch and inputs. */
bool outputs_are_alike(const RunCell *before, const RunCell *after);

/* Two measurements of a cell on one driver: marks each output of `later` that is not what `earlier`
 * had, or that varied in it. */
void outputs_note_variation(const RunCell *earlier, const RunCell *later);
