/* Each machine's newest verdict on a cell is kept as a vote, so that the machine that happened to
 * run last cannot hide one that differs. */
#pragma once

#include "results/index.h"

/* Its texts are interned. */
typedef struct {
    const char *age; /* of its run, sorting from oldest to newest; NULL for no vote */
    const char *host, *probe_hash;
    Status status;
    Verdict verdict;
} Vote;

/* Counts the votes (Vote) on the result's own version of the probe. Returns the remark to add to
 * its note when they disagree, or NULL. */
char *fleet_count(Result *result, const GArray *votes);
