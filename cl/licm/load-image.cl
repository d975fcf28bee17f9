/*!
about:  Are reads of an image at invariant coordinates hoisted?
advice: Call read_imagef above the loop and keep the pixel in a variable.
kind:   loads, stores
arg: image float4[16,16] image random 0.5 1.5
arg: out   float[items]  output
arg: trips uint          trips
arg: zero  uint          0
!*/
#include "../common.h"

#define ARGS read_only image2d_t image, global float *out, uint trips, uint zero
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE |
                             CLK_FILTER_NEAREST;
#define PIXEL(column, row) read_imagef(image, nearest, (int2)(column, row))
#define TERM(at) (PIXEL(at, 0).x * PIXEL(at, 1).y + PIXEL(at, 2).z * PIXEL(at, 3).w)

kernel void plain(ARGS)
{
    const int x = get_global_id(0) & 15;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, TERM(x));
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    const int x = get_global_id(0) & 15;
    const float term = TERM(x);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, term);
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    const int x = get_global_id(0) & 15;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, TERM(x ^ (int)UNKNOWN));
    out[get_global_id(0)] = acc;
}
