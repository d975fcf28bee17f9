/* Seeded damage, for property tests. */
#pragma once

#include <glib.h>

/* `text` with a few pieces of it deleted, copied elsewhere, or overwritten. */
char *mutate(GRand *random, const char *text);
