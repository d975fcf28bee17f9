/* A user's file with heavy built-ins, which are slow to compile, and with a control. */
#define ARGS global const float *in, global float *out, uint trips, uint zero
#define TERM(x, y) (atan2(x, y) * lgamma(x) + pow(y, x) - tan(y) * erfc(x))
#define VARYING(v) as_float(as_uint(v) ^ (i & zero))

kernel void plain(ARGS)
{
    const float x = in[get_global_id(0)], y = in[7];
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(x, y);
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    const float x = in[get_global_id(0)], y = in[7], term = TERM(x, y);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + term;
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    const float x = in[get_global_id(0)], y = in[7];
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(VARYING(x), VARYING(y));
    out[get_global_id(0)] = acc;
}
