/*!
about:  Does a count of one letter in 1,000 bytes vanish when a constant is stored in its place?
advice: A kernel that stores a constant has lost its loop: time it only with its real result.
arg: in    float[4096]  random 0.5 1.5
arg: out   float[items] output
arg: trips uint         trips
arg: zero  uint         0
arg: text  uchar[16384] random 97 123
!*/
#define ARGS DEFAULT_ARGS, global const uchar *text
#define WORK(result, v)                                                                            \
    uint count = 0;                                                                                \
    for (uint k = 0; k < 1000; k++)                                                                \
        count += text[((get_global_id(0) + i) & 255) + k * 16] == 'e';                             \
    result = count
#include "dead.h"
