/* What a run is made on: a device of one driver, or a target of a vendor's compiler. */
#pragma once

#include "run/record.h"
#include "worker/process.h"

typedef struct {
    Device *device;
    char *label;   /* "P:D", or the target */
    char *target;  /* NULL for a device */
    char *address; /* see device_address(); or NULL */
    char *library; /* the driver, loaded alone; NULL for whatever the loader finds */
    guint platform_index, device_index, device_count; /* as that worker sees them */
    /* The worker that found it, kept because some drivers take over a second to start; or NULL.
     * A target's has its compiler open already. */
    Worker *spare;
    guint spare_jobs; /* that it has run; after any, it has the device open */
} DeviceHandle;

/* Loads the compiler in a worker. Errors are those of code_compiler_open(), or the worker's. */
DeviceHandle *handle_for_target(const WorkerSettings *settings, const char *target, GError **error);
void handle_free(DeviceHandle *handle);

/* The request that opens it in a worker. With `prove`, the device must also run a kernel. */
json_t *handle_open_request(const DeviceHandle *handle, bool prove);
