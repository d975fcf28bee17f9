/* Keeps what a launch computed, so that a run on another driver can be held to it. */
#pragma once

#include "measure/binding.h"

typedef struct {
    const char *folder; /* for whole buffers; NULL to keep only a digest and a sample of each */
    /* To spend on how far values move with their inputs, where that is not quickly found; or 0. */
    double seconds;
} Keeping;

/* The trips to keep them at: an earlier run's, or 0, unless that launch would now be too long. */
size_t outputs_trips(const Binding *binding, size_t earlier);

/* Appends an Output * for each buffer and image that the variant writes, or is meant to. */
bool outputs_keep(Binding *binding, guint variant, size_t trips, const Keeping *keeping,
                  GPtrArray *outputs, GError **error);
