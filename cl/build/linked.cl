/*!
about:  What does a kernel lose when its helper is compiled apart and linked?
advice: Build hot helpers in the same unit as their kernels, with #include.
plain:  match
hand:   match
plain-build: linked 2
global: 64
local:  64
arg: left  float[64*64] random 0 1
arg: right float[64*64] random 0 1
arg: out   float[64]    output
arg: rows  uint         trips
!*/
#include "stereo.h"
