/*!
about:  Does a kernel's first launch take longer than later ones?
advice: Launch once, with the same sizes, before you time anything.
plain:  smooth
hand:   smooth
plain-build: first-launch
global: 64
local:  64
arg: in    float[64] random 0 1
arg: out   float[64] output
arg: steps uint      100000
!*/

/* A small kernel, since every sample needs a program of its own. */
kernel void smooth(global const float *in, global float *out, uint steps)
{
    const float x = in[get_global_id(0)];
    float acc = 0;
    for (uint i = 0; i < steps; i++)
        acc = acc * 0.5f + x;
    out[get_global_id(0)] = acc;
}
