/* Runs, as tables for people and for programs. */
#pragma once

#include "report/format.h"
#include "report/survey.h"

typedef struct {
    Format format;
    bool all_rows;
    bool colour;
} Style;

/* Each device by itself, as after a run. */
char *report_devices(const Survey *survey, const Style *style);

/* The devices side by side. HTML needs a survey with details. */
char *report_comparison(const Survey *survey, const Style *style);
