/* Stereo matching, one work-item a pixel, with a row in local memory. Both variants are this kernel,
 * built in different ways. In a linked build, unit 1 holds the kernel and unit 2 its helper. No
 * branch depends on the data: a CPU would learn it, and the kernel would speed up as it is timed. */
#define WIDTH 64
#define WINDOW 8
#define DISPARITIES 8

float penalty(float difference);

#if !defined(CLPROBE_UNIT) || CLPROBE_UNIT == 2
float penalty(float difference)
{
    return difference * difference / (1 + difference * difference);
}
#endif

#if !defined(CLPROBE_UNIT) || CLPROBE_UNIT == 1
kernel void match(global const float *left, global const float *right, global float *out, uint rows)
{
    local float row[WIDTH];
    const uint x = get_local_id(0);
    float acc = 0;
    for (uint i = 0; i < rows; i++) {
        const uint start = i % 64 * WIDTH;
        row[x] = right[start + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        float best = WINDOW;
        for (uint shift = 0; shift < DISPARITIES; shift++) {
            float cost = 0;
            for (uint k = 0; k < WINDOW; k++)
                cost += penalty(left[start + (x + k) % WIDTH] - row[(x + k + shift) % WIDTH]);
            best = fmin(best, cost);
        }
        acc = acc * 0.5f + best;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[x] = acc;
}
#endif
