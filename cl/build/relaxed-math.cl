/*!
about:  What does the same kernel gain in a file built with -cl-fast-relaxed-math?
advice: Compare the build options of both files before you compare their times.
plain:  match
hand:   match
hand-options: -cl-fast-relaxed-math
global: 64
local:  64
arg: left  float[64*64] random 0 1
arg: right float[64*64] random 0 1
arg: out   float[64]    output
arg: rows  uint         trips
!*/
#include "stereo.h"
