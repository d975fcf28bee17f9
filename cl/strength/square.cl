/*!
about:  Does pow(x, 2.0f) become x * x?
advice: Write small whole powers as products.
!*/
#define PLAIN(v) pow(v, 2.0f)
#define HAND(v) (v * v)
#define CONTROL(v) pow(v, VARYING(2.0f))
#include "float.h"
