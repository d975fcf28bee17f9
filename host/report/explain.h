/* All that is known of one probe file, for a terminal. */
#pragma once

#include "report/report.h"

/* `probes` holds the ProbeInfo * of the one file that `source` is. */
char *explanation(const GPtrArray *probes, const char *source, const Index *index,
                  const Style *style);
