/* The process that holds libclang. Each request gets a fresh one, with limits on its time and
 * memory, so no source file can crash or hang the caller. */
#pragma once

#include "base/schema.h"

/* The argument that makes the binary that process. */
#define SOURCE_ARGUMENT "--internal-source"

/* Sends `request`, which it takes, to the handler called `name`, and returns the reply. Otherwise
 * NULL, with the handler's error, ERROR_MISSING without libclang, ERROR_TIMEOUT, or ERROR_DRIVER
 * for a crash. A NULL request stands for one that JSON cannot hold, and is ERROR_INPUT. */
json_t *source_ask(const char *name, json_t *request, GError **error);

/* Runs in that process, with libclang loaded. Returns any JSON value, or NULL with an error. */
typedef json_t *SourceHandler(const json_t *request, GError **error);

typedef struct {
    const char *name;
    SourceHandler *handle;
} SourceRequest;

/* That process's main function. The table, which is in cli/source_requests.c, ends with a NULL
 * name. */
int source_serve(const SourceRequest *requests);
