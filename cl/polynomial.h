/* Straight-line work, too long to hide behind a loop's own latency: 24 multiply-adds, which stay
 * between 0.5 and 20 for x in [0, 1.9]. Fed with a cheap operation, it shows what became of that
 * operation: the polynomial can be moved or removed only if the operation was. It is a macro so
 * that inlining plays no part; give it a variable, since it spells x out 24 times. */
#define HORNER2(p, t) (((p) * (t) + 0.75f) * (t) + 1.25f)
#define HORNER8(p, t) HORNER2(HORNER2(HORNER2(HORNER2(p, t), t), t), t)
#define HORNER24(t) HORNER8(HORNER8(HORNER8(0.5f, t), t), t)
#define POLYNOMIAL(x) HORNER24((x) * 0.5f)
