/* A file such as a user would write, which is not in the catalogue. */
kernel void plain(global const float *in, global float *out, uint trips, uint zero)
{
    const float x = in[get_global_id(0) & 4095];
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + tanh(x) * cbrt(x);
    out[get_global_id(0)] = acc;
}

kernel void hand(global const float *in, global float *out, uint trips, uint zero)
{
    const float x = in[get_global_id(0) & 4095];
    const float term = tanh(x) * cbrt(x);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + term;
    out[get_global_id(0)] = acc;
}
