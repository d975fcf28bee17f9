/* A built probe with its arguments on the device, ready to launch in one shape. All variants use
 * the same buffers, so that placement in memory cannot favour one. */
#pragma once

#include "measure/build.h"
#include "opencl/memory.h"

typedef struct {
    const Arg *arg;
    size_t size;
    size_t guard;    /* bytes after those, which a kernel must leave alone */
    guint8 *initial; /* NULL for local memory and samplers */
    Memory memory;   /* buffers and images */
    cl_sampler sampler;
} BoundArg;

typedef struct {
    const Build *build;
    Range range;
    unsigned count;
    BoundArg slots[ARG_LIMIT];
    /* A bit for each input that a variant overwrites. Those are restored before every launch, or
     * the values, and with them the times, would drift. */
    guint64 updated;
} Binding;

Binding *binding_new(const Build *build, Shape shape, guint32 seed, GError **error);
void binding_free(Binding *binding);

/* Gives a kernel all its arguments; binding_new() has done so for the build's own. */
bool binding_bind(const Binding *binding, cl_kernel kernel, GError **error);

/* Writes the initial contents of the slots whose bits are set. */
bool binding_restore(const Binding *binding, guint64 slots, GError **error);

/* `trips` is passed over by a probe that has no such argument. */
bool binding_begin(const Binding *binding, cl_kernel kernel, size_t trips, Pending *launch,
                   GError **error);
bool binding_launch(const Binding *binding, cl_kernel kernel, size_t trips, LaunchTimes *times,
                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binding, binding_free)
