/* Tells whether two runs measured the same probe. Comments, spacing and the header lines that only
 * describe a probe do not make it another. */
#pragma once

#include "run/record.h"

/* The source without all that; equal for sources that compile and launch alike. */
char *fingerprint_source(const char *source);

/* The name of each of the run's probes, borrowed -> its fingerprint. */
GHashTable *fingerprints_of(const Run *run);
