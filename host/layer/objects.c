#include "layer/objects.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "layer/system.h"

typedef struct Object {
    const void *handle;
    struct Object *chain;
    ObjectKind kind;
    atomic_uint references;
    max_align_t data[];
} Object;

enum { BUCKET_BITS = 16 };

static Object *buckets[1 << BUCKET_BITS];

static Object **place_of(const void *handle)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    Object **place = &buckets[(uintptr_t)handle * golden_ratio >> (64 - BUCKET_BITS)];
    while (*place && (*place)->handle != handle)
        place = &(*place)->chain;
    return place;
}

static Object *owner_of(void *data)
{
    return (Object *)((char *)data - offsetof(Object, data));
}

static void replace(const void *handle, Object *object)
{
    system_lock(LOCK_OBJECTS);
    Object **place = place_of(handle);
    Object *old = *place, *rest = old ? old->chain : NULL;
    if (object)
        object->chain = rest;
    *place = object ? object : rest;
    system_unlock(LOCK_OBJECTS);
    free(old);
}

void *object_add(const void *handle, ObjectKind kind, size_t size)
{
    Object *object = handle ? calloc(1, sizeof *object + size) : NULL;
    if (object) {
        object->handle = handle;
        object->kind = kind;
        object->references = 1;
    }
    replace(handle, object);
    return object ? object->data : NULL;
}

void *object_find(const void *handle, ObjectKind kind)
{
    system_lock(LOCK_OBJECTS);
    Object *object = *place_of(handle);
    void *data = object && object->kind == kind ? object->data : NULL;
    system_unlock(LOCK_OBJECTS);
    return data;
}

void object_retain(void *object)
{
    owner_of(object)->references++;
}

bool object_release(void *object)
{
    return --owner_of(object)->references == 0;
}

void object_remove(void *object)
{
    replace(owner_of(object)->handle, NULL);
}
