/*!
about: The same work in a fixed launch of many work-groups, as an application's kernels have.
plain: slowed
sweep: BODY chain polynomial division root sine exponential power modulo hash gather vector branch
sweep: COPY 1
global: 1024
local: 64
arg: in    float[4096] random 0.5 1.5
arg: out   float[1024] output
arg: count uint        1
arg: zero  uint        0
!*/
#define LENGTH ROUNDS
#include "slowed.h"
