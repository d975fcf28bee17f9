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

enum { BUCKET_BITS = 16, RECENT = 32 };

static Object *buckets[1 << BUCKET_BITS];
static _Atomic uint64_t changes;

/* A loop of launches asks for the same few objects, which it then gets without the lock. */
typedef struct {
    const void *handle;
    Object *object;
    uint64_t changes;
} Recent;

static thread_local Recent recent[RECENT];

static size_t bucket_of(const void *handle)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (uintptr_t)handle * golden_ratio >> (64 - BUCKET_BITS);
}

static Object **place_of(const void *handle)
{
    Object **place = &buckets[bucket_of(handle)];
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
    changes++;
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
    Recent *known = &recent[bucket_of(handle) % RECENT];
    if (known->handle != handle || known->changes != changes) {
        system_lock(LOCK_OBJECTS);
        *known = (Recent){handle, *place_of(handle), changes};
        system_unlock(LOCK_OBJECTS);
    }
    return known->object && known->object->kind == kind ? known->object->data : NULL;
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
