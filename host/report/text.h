/* The words and figures that stand for a result or a device, the same in every view. */
#pragma once

#include "format/page.h"
#include "report/rating.h"

/* Returned by value, so that a figure can be an argument: ratio_text(9.61).text is "9.6x". */
typedef struct {
    char text[40];
} Figure;

Figure ratio_text(double ratio);
Figure interval_text(Interval ratio);
/* "169 bytes", and "12.5 ns" or "3.1 ms"; "" for NAN. */
Figure amount_text(double value, const char *unit);
Figure time_text(double nanoseconds);

/* A variant's cost, in the one unit that suits all three; "" where there is none. */
Figure cost_text(const Result *result, Role role);
/* That unit, such as "us a trip". */
Figure cost_text_unit(const Result *result);
/* The unit of Judgement.cost: "ns/trip", "ns/launch" or "instructions". */
const char *cost_unit(const Result *result);

/* For programs: "single", "parallel", "fixed" or "code". */
const char *result_shape_name(const Result *result);
/* For people, by the place in a Row: "one work-item", "generated code" and so on. */
extern const char *const place_texts[ROW_LENGTH];
const char *result_basis_text(const Result *result);

/* Its rating's name, or which failure it is. */
const char *result_word(const Result *result);
/* What writing it by hand changes, "9.6x" or "+168 instr."; a single kernel's cost; or "". */
Figure result_figure(const Result *result);
/* The word and the figure, and "(!)" when machines disagree. */
char *result_text(const Result *result);
/* A sentence that answers the probe's question. */
char *result_sentence(const Result *result);
/* What to do about it; "" where it gives no grounds for advice. */
const char *result_advice(const Result *result);

/* The probe's own question, or the one that its kernels ask. */
const char *row_question(const Row *row);
/* The same for a table of several rows (Row *). */
const char *rows_question(const GPtrArray *rows);
/* Sentences that answer one, and say where one work-item or the generated code differs. */
char *row_answer(const Row *row);
/* The probe's name and options. */
char *row_title(const Row *row);
/* "cbrt" for builtin/unary/cbrt. */
const char *row_builtin_name(const Row *row);

/* A sentence (char *) for each of the device's sets of options. */
GPtrArray *device_summaries(const DeviceResults *device);

/* Sentences (char *) that a reader of any view must have on the device's newest run. */
GPtrArray *device_warnings(const DeviceResults *device);

Tone rating_tone(Rating rating);
const char *rating_meaning(Rating rating);
/* As the table of kinds has it: "in part" for partial. */
const char *rating_headline_word(Rating rating);

/* For each DeviceResults *, the shortest label that tells it from the others. */
GStrv device_labels(const GPtrArray *devices);
/* "NVIDIA H100 (nvidia 580.95)" */
char *device_heading(const DeviceResults *device);

/* The options, or "no options". */
const char *options_text(const char *options);
/* "s", unless the count is one. */
const char *plural(guint count);
/* Appends `separator` unless the text is empty, and then the formatted item. */
void append_item(GString *list, const char *separator, const char *format, ...) G_GNUC_PRINTF(3, 4);
