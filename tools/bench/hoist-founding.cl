/*!
about: the kernel of the founding question, with nothing beside it
requires: cl_khr_fp64
global: 1
arg: a     double[256*100] random 0 1
arg: b     double[256*100] random 0 1
arg: c     double[256*100] output
arg: seeds uint[10]        values 1
arg: rows  uint            256
!*/
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define W(p) powr((double)(p) * (p) + (p), 10.0)
#define Z(p) (W(p) / (W(p) + 1.0))

kernel void founding(global const double *a, global const double *b, global double *c,
                     global const uint *seeds, uint rows)
{
    uint s[10];
    for (int k = 0; k < 10; k++)
        s[k] = seeds[k];
    for (uint row = 0; row < rows; row++) {
        for (uint column = 0; column < 100; column++) {
            const uint at = row * 100 + column;
            const uint p = s[0] * s[1] * s[2] * s[3] * s[4] * s[5] * s[6] * s[7] * s[8] * s[9];
            c[at] = a[at] - b[at] + (Z(p) + Z(p) * Z(p));
        }
    }
}
