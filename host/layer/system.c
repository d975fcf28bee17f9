#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "layer/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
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

static atomic_int threads;
static atomic_bool exiting;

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

static void begin_child(void)
{
    threads = 0;
    unlock_all();
}

[[gnu::constructor]] static void prepare_for_forks(void)
{
    pthread_atfork(lock_all, unlock_all, begin_child);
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

static void await_threads(void)
{
    exiting = true;
    for (long waited = 0; threads > 0 && system_pause(&waited);)
        continue;
}

/* So late, the handler runs before those that the driver has registered. */
static void prepare_for_exit(void)
{
    atexit(await_threads);
}

static void *run_thread(void *run)
{
    ((void (*)(void))run)();
    threads--;
    return NULL;
}

bool system_start_thread(void (*run)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_exit);
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    pthread_t thread = 0;
    threads++;
    const bool started = pthread_create(&thread, NULL, run_thread, (void *)run) == 0;
    if (started)
        pthread_detach(thread);
    else
        threads--;
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    return started;
}

bool system_is_exiting(void)
{
    return exiting;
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
