/*!
about:   Is a flag that each trip sets anew between barriers as cheap as one worked out after the loop?
advice:  After a loop with barriers, work a condition out again; do not carry it out in a flag.
global:  64
local:   64
arg: in    float[4096]  random 0.5 1.5
arg: out   float[items] output
arg: trips uint         trips
!*/
/* A tile is blurred once a trip, and a margin of one to four cells is left out. Only the cells that
 * the last trip blurred are stored. Stencil codes have this shape, and compilers that turn
 * work-items into loops have lost the flag at the exit in the middle. */
#define TILE 64
#define IS_BLURRED(trip) (cell > ((trip) & 3) && cell < TILE - 1 - ((trip) & 3))
#define BLUR (0.25f * tile[cell - 1] + 0.5f * tile[cell] + 0.25f * tile[cell + 1])

kernel void plain(global const float *in, global float *out, uint trips)
{
    local float tile[TILE], blurred[TILE];
    const uint cell = get_local_id(0);
    tile[cell] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    bool changed;
    for (uint i = 0; i < trips; i++) {
        changed = false;
        if (IS_BLURRED(i)) {
            changed = true;
            blurred[cell] = BLUR;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i == trips - 1)
            break;
        if (changed)
            tile[cell] = blurred[cell];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (changed)
        out[get_global_id(0)] = blurred[cell];
}

kernel void hand(global const float *in, global float *out, uint trips)
{
    local float tile[TILE], blurred[TILE];
    const uint cell = get_local_id(0);
    tile[cell] = in[get_global_id(0)];
    for (uint i = 0; i < trips; i++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (IS_BLURRED(i))
            blurred[cell] = BLUR;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (IS_BLURRED(i))
            tile[cell] = blurred[cell];
    }
    if (IS_BLURRED(trips - 1))
        out[get_global_id(0)] = tile[cell];
}
