/* The rewrites of one group that are tried and kept, and what is then said of each. */
#pragma once

#include "hoist/contest.h"

typedef struct {
    Finding *finding;
    const Contest *alone, *control;
    const Contest *beside; /* what it adds to the others that were kept */
} Candidate;

typedef struct {
    Group *group;
    GArray *candidates;    /* Candidate; unrolling is not among them */
    GPtrArray *kept;       /* Finding * */
    const Contest *launch; /* the original against itself, after a failure */
    const Contest *whole;  /* the kept ones against the original, measured afresh */
} Choice;

Candidate *choice_candidate(const Choice *choice, guint index);
bool choice_keeps(const Choice *choice, const Finding *finding);

/* Whether the rewrite is tried on the chance of a gain, and not for work that was found. */
bool finding_is_guess(const Finding *finding);

/* Whether the findings of `set` already make all of its edits. */
bool finding_adds_nothing(const GPtrArray *set, const Finding *finding);

/* Gives each candidate its ruling on each device, and the survey the gains of the whole. */
void choice_record(const Choice *choice);
