/* The progress bar, which is drawn only when standard error is a terminal. */
#pragma once

#include <glib.h>

void progress_draw(const char *title, guint done, guint total);
void progress_clear(void);
