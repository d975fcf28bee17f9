/* Finds every platform and device. Each driver is loaded alone, since one can hide another or take
 * it down; a worker that loads them all gives only the numbering that clinfo shows. */
#pragma once

#include "device/handle.h"

typedef struct {
    char *name, *version;
    char *file;         /* the driver library that really answered, or "" */
    char *problem;      /* why its devices could not be listed, or NULL */
    bool hidden;        /* clinfo misses it */
    int repeats;        /* the number of the platform that it is a second entry for, or -1 */
    GPtrArray *handles; /* DeviceHandle * */
} Platform;

/* A registered driver that gave no platform. */
typedef struct {
    char *origin, *library;
    char *problem; /* NULL when it loads and merely has nothing to offer */
} SilentDriver;

typedef struct {
    GPtrArray *platforms; /* Platform *; the position is P in P:D */
    GPtrArray *silent;    /* SilentDriver * */
} Inventory;

Inventory *discover(const WorkerSettings *settings);
void inventory_free(Inventory *inventory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)
