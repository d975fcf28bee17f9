/* The words and figures that stand for a result or a device, the same in every view. */
#pragma once

#include "format/grid.h"
#include "report/rating.h"

/* Returned by value, so that a figure can be an argument: ratio_text(9.61).text is "9.6x". */
typedef struct {
    char text[40];
} Figure;

Figure ratio_text(double ratio);
Figure interval_text(Interval ratio);
Figure amount_text(double value, const char *unit);
Figure time_text(double nanoseconds);

/* "12.5 ns" or "3.1 ms" for a timing, "169 ins" for code; "" where there is none. */
Figure cost_text(const Result *result, Role role);

/* "ns/trip", "ns/launch" or "instructions/trip". */
const char *cost_unit(const Result *result);

/* Its rating's name, or which failure it is. */
const char *result_word(const Result *result);

/* What writing it by hand changes: "9.6x" for a timing, "+168 ins" for code; "" for nothing. */
Figure result_figure(const Result *result);

/* The word and the figure, and "(!)" when machines disagree. */
char *result_text(const Result *result);

Tone rating_tone(Rating rating);
const char *rating_meaning(Rating rating);

/* Adds the result's text as the grid's next field; NULL is an empty one. */
void grid_add_result(Grid *grid, const Result *result);
/* Adds four fields: registers, and the bytes of spills, of private memory and of code. */
void grid_add_resources(Grid *grid, const Measurement *variant);

/* The options, or "no options". */
const char *options_text(const char *options);

/* "s", unless the count is one. */
const char *plural(guint count);

/* For each DeviceResults *, the shortest label that tells it from the others. */
GStrv device_labels(const GPtrArray *devices);

/* "NVIDIA H100 (nvidia 580.95)" */
char *device_heading(const DeviceResults *device);
