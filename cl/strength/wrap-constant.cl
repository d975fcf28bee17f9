/*!
about:  What does replacing ((x % 128) + 128) % 128 with a mask gain?
advice: For a power of two write x & (n - 1), which wraps negative x too.
!*/
/* No control: a modulus that the compiler cannot see costs far more than two literal ones. */
#define WRAP(x, n) (((x) % (n) + (n)) % (n))

#define PLAIN(v) WRAP(-(int)(v), 128)
#define HAND(v) (-(int)(v) & 127)
#include "integer.h"
