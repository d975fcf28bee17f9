/* How busy other programs keep the processor. */
#pragma once

#include <glib.h>

/* Sleeps for a moment, and returns the threads that wanted to run meanwhile, for each 100 of the
 * cores that this process may use. 0 when the system does not say. */
gint64 os_watch_load(void);
