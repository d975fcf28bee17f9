/* All that is known of one probe file, for a terminal: the answer first. */
#pragma once

#include "report/excerpt.h"
#include "report/report.h"

/* `probes` (Probe *) are of one file, and the index has only their rows. */
char *explain_probes(const GPtrArray *probes, const Index *index, const Style *style);

/* From the stored rows alone; NULL unless there are some, all of one file. */
char *explain_stored(const Index *index, const Style *style);
