/* Compares what two runs kept of one buffer: all its values, or a sample of them. */
#pragma once

#include "gate/compare.h"
#include "launch/launch.h"

/* One buffer in two runs. */
typedef struct {
    const RunCell *sides[2];
    const Output *outputs[2];
    Arg arg; /* values_compare() fills in what compare_values() reads */
} Pair;

/* Returns `result`, and hands `text` over as its words. */
static inline ResultChange saying(ResultChange result, char **words, char *text)
{
    *words = text;
    return result;
}

/* For a buffer that both runs have, with different digests. */
ResultChange values_compare(Pair *pair, char **words);

/* The file that holds an output whole, or NULL when it is not found. */
char *values_find(const Run *run, const char *digest);
