/* Writes kernels whose loops are full of work that looks invariant, some of which is not safe to
 * move. Each is valid for the arguments that trial.c passes, with p and q apart or the same. */
#pragma once

#include <glib.h>

/* Every kernel is `hazardN(in, p, q, shared, n, m, k, d, x)`, for one group of ITEMS work-items. */
enum {
    ITEMS = 2,
    INPUTS = 16,    /* uints of `in`, which nothing writes */
    SLICE = 8,      /* uints of p and of q for each work-item; `shared` has as many */
    MOST_TRIPS = 4, /* n and m may be less, 0 or negative; k is any index, and d any divisor */
};

/* It switches on code that hoist does not see. */
#define DRIVER_MACRO "__ACME_DRIVER__"

char *generate_kernels(GRand *random, guint count);
