/* The parent's handle on one worker process. Nothing here waits on a worker without a limit. */
#pragma once

#include "worker/message.h"

typedef struct {
    const char *scratch; /* a folder for the workers' caches and temporary files */
    double timeout;      /* seconds for one probe */
    bool verbose;        /* pass on what drivers print */
} WorkerSettings;

typedef struct Worker Worker;

/* Starts a worker that sees only the driver `library`; with NULL, whatever the loader finds. A
 * failure to start shows as the outcome of its first request. */
Worker *worker_start(const WorkerSettings *settings, const char *library);

/* The seconds that a driver gets to load, to open a device and to exit. */
double worker_start_limit(const WorkerSettings *settings);

/* Sends a request, which it takes. */
void worker_ask(Worker *worker, json_t *request, double seconds);
/* Asks it to exit; a clean exit is an empty reply. */
void worker_dismiss(Worker *worker, double seconds);

/* Returns one of the Worker * in `workers` that has an outcome, or NULL after `seconds` or an
 * interrupt. */
Worker *workers_wait(const GPtrArray *workers, double seconds);

/* The reply. Otherwise NULL, with the worker's own error, ERROR_DRIVER for its death or
 * ERROR_TIMEOUT; what the driver last printed follows the first line. */
json_t *worker_outcome(Worker *worker, GError **error);

/* Kills it and all that it started. */
void worker_free(Worker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_free)
