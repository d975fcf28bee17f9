/*!
about:  Are loads from local memory hoisted past a store to global memory?
advice: Load the values into variables above the loop, after the barrier.
kind:   loads, stores
!*/
#define FILL(k) table[k] = in[k];
#define PREPARE                                                                                    \
    local float table[24];                                                                         \
    if (get_local_id(0) == 0) {                                                                    \
        REPEAT16(FILL, 0) REPEAT8(FILL, 16)                                                        \
    }                                                                                              \
    barrier(CLK_LOCAL_MEM_FENCE)
#define TABLE table
#include "load.h"
