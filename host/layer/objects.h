/* What the layer knows of each OpenCL object, found by its handle. */
#pragma once

#include <stddef.h>

typedef enum {
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_MEMORY,
    OBJECT_SAMPLER,
    OBJECT_QUEUE,
    OBJECT_EVENT,
} ObjectKind;

/* `size` zeroed bytes with one reference, in place of whatever had this handle before. NULL for a
 * NULL handle, or without memory. */
void *object_add(const void *handle, ObjectKind kind, size_t size);
void *object_find(const void *handle, ObjectKind kind);

void object_retain(void *object);
/* Whether that was the last reference. */
bool object_release(void *object);
void object_remove(void *object);
