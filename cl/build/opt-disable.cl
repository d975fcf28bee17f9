/*!
about:  What does the same kernel lose in a file built with -cl-opt-disable?
advice: Compare the build options of both files before you compare their times.
plain:  match
hand:   match
plain-options: -cl-opt-disable
global: 64
local:  64
arg: left  float[64*64] random 0 1
arg: right float[64*64] random 0 1
arg: out   float[64]    output
arg: rows  uint         trips
!*/
#include "stereo.h"
