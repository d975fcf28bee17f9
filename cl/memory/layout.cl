/*!
about:  What does reading $FIELDS fields of a record item-major cost, against field-major?
advice: On a GPU, store each field in an array of its own, so that neighbours read neighbours.
sweep:  FIELDS 4 16
arg: table float[4096*16] values 0.5 0.75 1 1.25 1.5
arg: out   float[items]   output
arg: trips uint           trips
!*/
#include "../common.h"
#include "../layout.h"

#define ARGS global const float *table, global float *out, uint trips
#define LOOP(LAYOUT)                                                                               \
    float acc = 0;                                                                                 \
    for (uint i = 0; i < trips; i++) {                                                             \
        float sum = 0;                                                                             \
        for (uint field = 0; field < FIELDS; field++)                                              \
            sum = STEP(sum, table[LAYOUT(field)]);                                                 \
        acc = STEP(acc, sum);                                                                      \
    }                                                                                              \
    out[get_global_id(0)] = acc

kernel void plain(ARGS)
{
    LOOP(ITEM_MAJOR);
}

kernel void hand(ARGS)
{
    LOOP(FIELD_MAJOR);
}
