/* A probe's kernels, built for one device with one set of options. */
#pragma once

#include "measure/empty_kernel.h"
#include "probe/probe.h"

/* The fewest rounds that can give a 99.8% interval. */
enum { FIRST_ROUNDS = 10 };

typedef struct {
    const Runtime *runtime;
    const Probe *probe;
    Role roles;                      /* ROLE_CONTROL when there is no control */
    cl_program programs[ROLE_COUNT]; /* variants with one recipe share one */
    cl_kernel kernels[ROLE_COUNT];
    /* For a first-launch variant: FIRST_ROUNDS kernels that have never run, each in a program of
     * its own, for each shape. */
    GPtrArray *unlaunched[ROLE_COUNT];
    const EmptyKernel *empty; /* lent by the caller to a probe without trips; else NULL */
    GPtrArray *owned_programs;
} Build;

/* A probe's place in a program that it shares with others; see probe/merge.h. */
typedef struct {
    cl_program program;
    unsigned place;
} Share;

/* One program of all the Probe * in `probes`, which have the same options of their own. */
cl_program build_merged(const Runtime *runtime, const GPtrArray *probes, const char *options,
                        GError **error);

/* Takes its kernels from `share` where that is not NULL and serves; else compiles the probe. */
Build *build_probe(const Runtime *runtime, const Probe *probe, const char *options,
                   const Share *share, GError **error);
void build_free(Build *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
