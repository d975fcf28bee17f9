#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "layer/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { SHORTEST_PAUSE = 20, LONGEST_PAUSE = 2000, PATIENCE = 20000000 }; /* microseconds */

static pthread_mutex_t locks[LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                            PTHREAD_MUTEX_INITIALIZER};

/* A child must not inherit a lock from a thread that it does not have. */
static void lock_all(void)
{
    for (Lock lock = LOCK_COUNT; lock-- > 0;)
        system_lock(lock);
}

static void unlock_all(void)
{
    for (Lock lock = 0; lock < LOCK_COUNT; lock++)
        system_unlock(lock);
}

__attribute__((constructor)) static void prepare_for_forks(void)
{
    pthread_atfork(lock_all, unlock_all, unlock_all);
}

void system_lock(Lock lock)
{
    pthread_mutex_lock(&locks[lock]);
}

void system_unlock(Lock lock)
{
    pthread_mutex_unlock(&locks[lock]);
}

void *system_attach(int id, size_t size)
{
    struct shmid_ds status;
    if (shmctl(id, IPC_STAT, &status) != 0 || status.shm_segsz != size)
        return NULL;
    void *memory = shmat(id, NULL, 0);
    return (intptr_t)memory == -1 ? NULL : memory;
}

void system_pin_library(const void *address)
{
    Dl_info place;
    if (dladdr(address, &place) && !dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD))
        dlerror(); /* it is the program itself, and the application must not find our error */
}

bool system_pause(long *waited)
{
    const long wanted = SHORTEST_PAUSE + *waited / 8;
    const long pause = wanted < LONGEST_PAUSE ? wanted : LONGEST_PAUSE;
    nanosleep(&(struct timespec){.tv_nsec = pause * 1000}, NULL);
    *waited += pause;
    return *waited < PATIENCE;
}

char *system_read(const char *path, size_t limit, size_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size > limit)
        return NULL;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    char *bytes = malloc((size_t)status.st_size + 1);
    *size = bytes ? fread(bytes, 1, (size_t)status.st_size, file) : 0;
    fclose(file);
    return bytes;
}

int system_append(const char *path, size_t held, const void *bytes, size_t size)
{
    /* A write past this limit would raise a signal that ends the application. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && held + size > limit.rlim_cur)
        return EFBIG;
    const int fd = open(path, O_WRONLY | O_CLOEXEC | (held ? O_APPEND : O_CREAT | O_EXCL), 0600);
    int cause = fd < 0 ? errno : 0;
    for (size_t done = 0; !cause && done < size;) {
        const ssize_t written = write(fd, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            cause = errno;
    }
    if (fd >= 0 && close(fd) != 0 && !cause)
        cause = errno;
    return cause;
}

int system_move(const char *from, const char *to)
{
    const int cause = access(to, F_OK) == 0 ? EEXIST : rename(from, to) == 0 ? 0 : errno;
    if (cause)
        unlink(from);
    return cause;
}

bool system_matches(const char *glob, const char *name)
{
    return fnmatch(glob, name, FNM_CASEFOLD) == 0;
}
