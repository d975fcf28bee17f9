/* A launch's kernels, built for one device. */
#pragma once

#include "launch/launch.h"
#include "measure/empty_kernel.h"
#include "opencl/runtime.h"
#include "stats/stats.h"

typedef struct {
    cl_kernel handle;
    const Variant *variant;
} Kernel;

/* A launch's place in a program that it shares with others; see launch/merge.h. */
typedef struct {
    cl_program program; /* NULL for none */
    GRefString *source; /* of them all */
    unsigned place;
} Share;

typedef struct {
    const Runtime *runtime;
    Share share;
    Launch *launch;                     /* a copy, with only the variants that there are */
    cl_program programs[VARIANT_LIMIT]; /* variants that are built alike share one */
    Kernel kernels[VARIANT_LIMIT];
    /* For a first-launch variant: FIRST_ROUNDS cl_kernel that have never run, each in a program of
     * its own, for each shape. */
    GPtrArray *unlaunched[VARIANT_LIMIT];
    const EmptyKernel *empty; /* lent by the caller where build_needs_empty_kernel(); else NULL */
    GPtrArray *owned_programs;
} Build;

/* One program of all the Launch * in `launches`, which have the same options. It has no program
 * when they do not compile together. */
Share build_merged(const Runtime *runtime, const GPtrArray *launches);
Share share_at(const Share *merged, unsigned place);
void share_clear(Share *share);

/* Keeps the programs of launches that share their source. Free it with g_hash_table_unref(). */
typedef GHashTable ProgramCache;
ProgramCache *program_cache_new(void);

/* Takes its kernels from `share` where that serves; else compiles them, unless `cache` has them.
 * Both may be NULL. */
Build *build_launch(const Runtime *runtime, const Launch *launch, const Share *share,
                    ProgramCache *cache, GError **error);
void build_free(Build *build);

/* What the variant's kernel is called in its program. */
char *build_kernel_name(const Build *build, guint variant);

/* Without trips, variants can be told from launch overhead only by a kernel that does nothing. */
bool build_needs_empty_kernel(const Build *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
