/* The founding question's term. The macros spell powr out six times. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define W(p) powr((double)(p) * (p) + (p), 10.0)
#define Z(p) (W(p) / (W(p) + 1.0))
#define FOUNDING_TERM(p) (Z(p) + Z(p) * Z(p))
