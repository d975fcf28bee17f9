/*!
about:  Are get_global_id and its kin, with the work that uses them, hoisted?
advice: Call the work-item functions once, at the top of the kernel.
kind:   integer work
!*/
#define PLACE (get_global_id(0) + get_local_id(0) + get_group_id(0) * get_local_size(0))
#define TERM(x, y) x + (float)(int)((PLACE + get_global_size(0)) & 255) * 0x1p-10f
#define AMPLIFIED
#include "term.h"
