/* A built launch with its arguments on the device, ready to run in one shape. All variants use the
 * same buffers, so that placement in memory cannot favour one. */
#pragma once

#include "measure/build.h"
#include "opencl/memory.h"
#include "run/record.h"

enum { GUARD_BYTES = 256 };

typedef struct {
    const Arg *arg;
    size_t size;
    /* A value, or what memory of its own starts with; else NULL. Bytes beyond `size` are a guard,
     * which a kernel must leave alone. */
    Block *initial;
    Memory memory;
    cl_sampler sampler;
} BoundArg;

/* What checking has found out. It holds for any binding of the same build and shape. */
typedef struct {
    /* The inputs that a variant overwrites. Those are restored before every launch, or the values,
     * and with them the times, would drift. */
    bool updated[ARG_LIMIT];
    bool updates_any;
    bool changes_nothing;
    bool varied_in_baseline; /* with the order of the work-items */
    char remark[400];        /* on a result that differs from the expected one, but rightly */
    bool partly_checked, order_excused; /* see Cell */
    size_t first_trips;                 /* at which the variants were first compared */
    gint64 one_trip; /* nanoseconds that the slowest variant takes for that, at the least */
} Behaviour;

typedef struct {
    const Build *build;
    const Launch *launch;
    Range range;
    guint count;
    BoundArg *args;
    Behaviour behaviour;
} Binding;

Binding *binding_new(const Build *build, Shape shape, guint32 seed, GError **error);
/* The same launch and inputs in new buffers. The kernels serve the new binding from now on. */
Binding *binding_new_like(const Binding *other, GError **error);
void binding_free(Binding *binding);

/* What its buffers and images hold. */
size_t binding_bytes(const Binding *binding);

/* Gives a kernel all its arguments; binding_new() has done so for the build's own. */
bool binding_bind(const Binding *binding, Kernel kernel, GError **error);

typedef enum { RESTORE_OUTPUTS = 1, RESTORE_INPUTS = 2, RESTORE_UPDATED = 4 } Restore;

/* Writes the initial contents of those buffers and images; `which` may be a sum. */
bool binding_restore(const Binding *binding, unsigned which, GError **error);

/* Exchanges what an argument starts with for *block, on the device too. */
bool binding_swap(Binding *binding, guint position, Block **block, GError **error);

/* `trips` is passed over by a launch that has no such argument. */
bool binding_begin(const Binding *binding, Kernel kernel, size_t trips, Pending *launch,
                   GError **error);
bool binding_launch(const Binding *binding, Kernel kernel, size_t trips, LaunchTimes *times,
                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binding, binding_free)
