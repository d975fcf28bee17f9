/*!
about:  Are loads from a private array, indexed at run time, hoisted past a store?
advice: Copy the elements into variables above the loop.
kind:   loads, stores
!*/
#define FILL(k) table[k] = in[k];
#define PREPARE                                                                                    \
    float table[32];                                                                               \
    REPEAT16(FILL, 0) REPEAT16(FILL, 16)
/* The offset keeps the array in memory. */
#define TABLE (table + zero)
#include "load.h"
