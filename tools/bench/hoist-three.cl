/*!
about: a kernel with three findings: a call, a load with a division, and a sum in memory
global: 256
arg: in    float[256*1024] random 0.5 1.5
arg: gains float[4]        random 0.5 1.5
arg: out   float[256]      random 0 1
arg: angle float           0.7
arg: count int             1024
!*/
kernel void three(global const float *in, global const float *gains, global float *out, float angle,
                  int count)
{
    const int id = get_global_id(0);
    for (int i = 0; i < count; i++)
        out[id] += (in[i * 256 + id] + sin(angle)) / (i + gains[0] / gains[1]);
}
