/* The layer's system calls. It cannot use host/os, which would bring GLib into the application. */
#pragma once

#include <stddef.h>

/* Shared memory of exactly this size, or NULL. */
void *system_attach(int id, size_t size);

/* Keeps the library that holds `address` loaded, even if the application closes it. */
void system_pin_library(const void *address);

typedef enum { LOCK_OBJECTS, LOCK_QUEUES, LOCK_EVENTS, LOCK_COUNT } Lock;
void system_lock(Lock lock);
void system_unlock(Lock lock);

/* Starts a thread that takes no signal. The process's exit waits until it has returned, since the
 * driver is then taken down. */
bool system_start_thread(void (*run)(void));
bool system_is_exiting(void);

/* Sleeps a little, the longer the more *waited has grown. False once it has reached a limit that
 * no wait of the layer's may pass, since the application may be what it is waiting for. */
bool system_pause(long *waited);

/* A regular file's bytes, to be freed; NULL when it cannot be read or is past `limit`. */
char *system_read(const char *path, size_t limit, size_t *size);

/* These return 0 or an errno. The first adds to a private file that holds `held` bytes so far. */
int system_append(const char *path, size_t held, const void *bytes, size_t size);
/* EEXIST when `to` exists. `from` is gone in any case. */
int system_move(const char *from, const char *to);

bool system_matches(const char *glob, const char *name);
