/*!
about:  Is invariant float arithmetic ($KIND) computed once?
advice: Compute the expression above the loop and keep it in a variable.
kind:   float arithmetic
sweep:  KIND polynomial division square_root choice
!*/
#define polynomial(x, y) POLYNOMIAL(x)
#define division(x, y) (x / (y + x / (y + x / (y + x / y))))
#define square_root(x, y) sqrt(x + sqrt(y + sqrt(x + sqrt(y))))
#define choice(x, y) (x < y ? POLYNOMIAL(x) : POLYNOMIAL(y) * x)

#define TERM KIND
#include "term.h"
