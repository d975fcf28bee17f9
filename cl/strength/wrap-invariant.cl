/*!
about:  What does replacing ((x % n) + n) % n, for a run-time n, with one test gain?
advice: Where x is within one period, add n if it is negative; or pass n with -D.
!*/
/* No control: only the author knows that x lies between -n and n. */
#define N (128 + (int)zero)
#define X(v) (as_char((uchar)(v)))

#define PLAIN(v) ((X(v) % N + N) % N)
#define HAND(v) (X(v) < 0 ? X(v) + N : X(v))
#include "integer.h"
