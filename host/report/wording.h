/* The words and figures that stand for a cell, the same in every report. */
#pragma once

#include "format/grid.h"
#include "report/standing.h"

/* Returned by value, so that a figure can be an argument: ratio_text(9.61).text is "9.6x". */
typedef struct {
    char text[40];
} Figure;

Figure ratio_text(double ratio);
Figure interval_text(Interval ratio);

/* "12.5 ns" or "3.1 ms" for a timing, "169 ins" for code; "" where there is none. */
Figure cost_text(const Entry *entry, Role role);

/* "ns/trip", "ns/launch" or "instructions/trip". */
const char *cost_unit(const Entry *entry);

/* Its standing's name, or which failure it is. */
const char *entry_word(const Entry *entry);

/* What writing it by hand changes: "9.6x" for a timing, "+168 ins" for code; "" for nothing. */
Figure entry_figure(const Entry *entry);

/* The word and the figure, and "(!)" when machines disagree. */
char *entry_text(const Entry *entry);

Tone standing_tone(Standing standing);
const char *standing_meaning(Standing standing);

/* Adds the entry's text as the grid's next field; NULL is an empty one. */
void grid_add_entry(Grid *grid, const Entry *entry);
/* Adds four fields: registers, and the bytes of spills, of private memory and of code. */
void grid_add_resources(Grid *grid, const Figures *figures);

/* The options, or "no options". */
const char *options_text(const char *options);

/* "s", unless the count is one. */
const char *plural(guint count);
