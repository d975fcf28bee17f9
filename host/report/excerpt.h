/* The loops of a probe's plain and hand kernels, as a person would write them. */
#pragma once

#include "probe/probe.h"
#include "results/index.h"

/* Each text may be "". */
typedef struct {
    char *plain, *hand; /* hand is "" where there is none, or it is the same code */
    char *helpers;      /* the probe's own functions that those call */
    char *glossary;     /* sentences on what they leave out or take for granted */
} Excerpt;

/* `sources` (char *) are the files that the probe names, in the order of their roles, and then its
 * own. `kernels` are plain and hand, which may be NULL. NULL where they cannot be found. */
Excerpt *excerpt_new(const ProbeInfo *probe, const GPtrArray *sources,
                     const char *const kernels[2]);

/* The same for a probe that has been loaded. */
Excerpt *excerpt_of_probe(const Probe *probe);

/* The same from the result's run. */
Excerpt *excerpt_of_result(const Result *result);

/* Its sources (char *), in the order that excerpt_new() takes. */
GPtrArray *probe_sources(const Probe *probe);
GPtrArray *result_sources(const Result *result);

void excerpt_free(Excerpt *excerpt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Excerpt, excerpt_free)
