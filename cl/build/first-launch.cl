/*!
about:  Does a kernel's first launch take longer than later ones?
advice: Launch once, with the same sizes, before you time anything.
plain:  match
hand:   match
plain-build: first-launch
global: 64
local:  64
arg: left  float[64*64] random 0 1
arg: right float[64*64] random 0 1
arg: out   float[64]    output
arg: rows  uint         32
!*/
#include "stereo.h"
