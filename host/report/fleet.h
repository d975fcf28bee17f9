/* Like machines share a sheet. Each one's newest result is kept as a vote, so that the machine that
 * happened to run last cannot hide one that differs. */
#pragma once

#include "report/sheet.h"

/* Whether this machine has no result from a newer run in the row's lane. */
bool fleet_wants(const Row *row, int lane, guint machine, const Origin *origin);
void fleet_vote(Row *row, int lane, guint machine, const Entry *entry);

/* Tells each of the row's cells how many machines have run it and whether they disagree. */
void fleet_count(Row *row, GStringChunk *texts);
