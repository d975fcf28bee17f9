/* Numbers as people read them. */
#pragma once

#include <glib.h>

#include "stats/stats.h"

/* Returned by value, so that a figure can be an argument: ratio_text(9.61).text is "9.6x". */
typedef struct {
    char text[40];
} Figure;

Figure figure(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Three digits, or more before the point; "" for NAN. */
Figure number_text(double value);
Figure ratio_text(double ratio);
Figure interval_text(Interval ratio);
/* "169 bytes", and "12.5 ns" or "3.1 ms"; "" for NAN. */
Figure amount_text(double value, const char *unit);
Figure time_text(double nanoseconds);

/* Each is a thousand of the one before, from nanoseconds on. */
extern const char *const time_units[];
size_t time_unit_for(double nanoseconds);
