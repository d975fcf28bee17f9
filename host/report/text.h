/* The words and figures that stand for a result or a row, the same in every view. */
#pragma once

#include "format/figure.h"
#include "format/page.h"
#include "report/rating.h"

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

/* What must be said of what was not timed as people launch; or "". */
const char *caveat_text(bool untimed, bool only_one);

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

Tone rating_tone(Rating rating);
const char *rating_meaning(Rating rating);
/* As the table of kinds has it: "in part" for partial. */
const char *rating_headline_word(Rating rating);

/* The options, or "no options". */
const char *options_text(const char *options);
