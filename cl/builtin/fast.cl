/*!
about:  Is $FN(x) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN native_sin native_cos native_tan native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_recip native_rsqrt native_sqrt half_sin half_cos half_tan half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sqrt
# These promise little accuracy, and a compiler may choose another form in a loop.
tolerance: 0.01
!*/
#define TERM(x, y) (FN(x * 0.75f) * 0.1f + 0.25f)
#define AMPLIFIED
#include "../licm/term.h"
