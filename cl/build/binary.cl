/*!
about:  Does a program loaded from its binary run as fast as one built from source?
advice: Build from source where the binary is slower, and rebuild binaries after a driver update.
plain:  match
hand:   match
plain-build: binary
global: 64
local:  64
arg: left  float[64*64] random 0 1
arg: right float[64*64] random 0 1
arg: out   float[64]    output
arg: rows  uint         trips
!*/
#include "stereo.h"
