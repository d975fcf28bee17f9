/* The progress bar, which is drawn only when standard error is a terminal. */
#pragma once

#include "run/record.h"

/* It has the form of PoolSettings.progress. */
void progress_draw(Run *run, guint done, guint total, void *unused);
void progress_clear(void);
