/*!
about:  Is an invariant $KIND conversion, with the work that uses it, done once?
advice: Convert above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  KIND saturating long
!*/
#define through_saturating(x) convert_float(convert_uchar_sat_rte(x * 200.0f)) * 0x1p-8f
#define through_long(x) convert_float_rtz(convert_long(x * 0x1p40f) + 1) * 0x1p-40f

#define TERM(x, y) JOIN(through_, KIND)(x)
#define AMPLIFIED
#include "term.h"
