/*!
about:  Is invariant float arithmetic ($KIND) computed once?
advice: Compute the expression above the loop and keep it in a variable.
sweep:  KIND polynomial division square_root
!*/
#include "../polynomial.h"

#define polynomial(x, y) POLYNOMIAL(x)
#define division(x, y) ((x) / ((y) + (x) / ((y) + (x) / ((y) + (x) / (y)))))
#define square_root(x, y) sqrt((x) + sqrt((y) + sqrt((x) + sqrt(y))))

#define TERM KIND
#include "term.h"
