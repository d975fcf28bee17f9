/*!
about:    Is the founding term of six powr calls hoisted from a loop without loads?
advice:   Compute the term once, above the loop, and keep it in a double.
kind:     double built-ins
requires: cl_khr_fp64
!*/
#include "founding.h"

#define TERM(x, y) (float)FOUNDING_TERM((uint)((x) * 2.0f))
#include "term.h"
