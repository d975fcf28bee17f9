/* Compares two versions of one buffer's contents. Pure functions of the bytes. */
#pragma once

#include "launch/launch.h"
#include "os/block.h"

/* `size` bytes of a block from `offset` on, read as the argument's type. */
typedef struct {
    const Arg *arg;
    const Block *block;
    size_t offset, size;
} Values;

typedef struct {
    Tolerance tolerance;
    size_t roundings; /* that a long sum may have gathered, beyond a type's default tolerance */
    /* A real that is near zero because larger ones cancelled may differ by more than its own size
     * allows. Only as far as it moves when the inputs move by a rounding, which `movement` holds as
     * a float for each value, or NULL. `any_movement` grants the most that any could earn. */
    const Block *movement;
    bool any_movement;
    /* The same for how far each value moves with the order of the work-items, which has no cap. */
    const Block *spread;
    /* The largest input that cannot be moved, such as a pixel or a whole number; or 0. */
    double unmoved_input;
    double usual_size;     /* compare_usual_size(), for a comparison without `before`; or 0 */
    const Block *gathered; /* a float for each value: how far it differed one trip earlier */
    const GArray *holes;   /* Values: parts that are compared by themselves, as another type */
} Allowance;

typedef struct {
    size_t index; /* in scalars */
    long double values[2];
    bool unwritten[2];
} DifferingPair;

typedef struct {
    const Arg *arg;
    size_t count, total; /* of the values that differ by more than is allowed, and of all */
    size_t inexact;      /* those that differ at all */
    DifferingPair first, worst;
    double largest; /* the largest finite difference, allowed or not */
    bool near_zero; /* the worst pair is within what rounding can leave near zero */
} Difference;

/* `before` is what the buffer held when a's launch began, or NULL when that is not known. */
Difference compare_values(Values a, Values b, const Values *before, const Allowance *allowance);

/* Of the values that a launch wrote. What it left alone may be anything, such as 1e30. */
double compare_usual_size(const Values *values, const Values *before);

/* One tolerance for all these values: the most that any of them could be allowed, or with
 * `narrowest` what each is allowed however little it moves. Values without a block are not known
 * yet, and get nothing for being near zero. */
Tolerance compare_tolerance(Values values, const Values *before, Tolerance asked, bool narrowest);

/* Names the argument, the index and both values. Each of `sides` is such as "plain gives". */
char *difference_text(const Difference *difference, const char *const sides[2]);

/* A float of 0 for each of the values, and how many of such floats are no longer 0. */
Block *compare_new_movement(Values values);
size_t compare_count_moved(const Block *movement);

/* The values that differ from those of the first of these results in exactly one other. */
size_t compare_count_lone(const Values *results, guint count);

/* `parts` are what two parts of a launch leave, each alone and then one after the other. A value
 * that both change, and not simply to one constant, is raced for, and gets the largest movement. */
void compare_note_races(Values before, const Values parts[3], Block *movement);

/* Such as "3 of 8 values, most of all out[5]: 1.5 in place of 0". */
char *difference_summary(const Difference *difference, const char *between);

/* Raises each float of `movement` to the distance between its two values. */
void compare_note_movement(Values a, Values b, Block *movement);

typedef enum { WROTE_NOTHING, WROTE_ONLY_NAN, WROTE_ONLY_NOT_FINITE, WROTE_NUMBERS } Written;

Written compare_written(Values before, Values after);

/* Whether some value consists of this byte alone. */
bool compare_finds_fill(Values values, guint8 fill);
