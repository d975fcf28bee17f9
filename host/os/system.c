#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "os/quota.h"

char *os_architecture(void)
{
    struct utsname system;
    return g_strdup(uname(&system) == 0 ? system.machine : "");
}

char *os_cpu_model(void)
{
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL);
    const char *line = text ? strstr(text, "model name") : NULL;
    const char *colon = line ? strchr(line, ':') : NULL;
    return colon ? g_strstrip(g_strndup(colon + 1, strcspn(colon + 1, "\n"))) : g_strdup("");
}

char *os_machine_secret(void)
{
    char *text = NULL;
    return g_file_get_contents("/etc/machine-id", &text, NULL, NULL) ? g_strstrip(text)
                                                                     : g_strdup("");
}

int os_usable_cores(void)
{
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : (int)g_get_num_processors();
    g_autofree char *membership = NULL;
    g_file_get_contents("/proc/self/cgroup", &membership, NULL, NULL);
    const int quota = quota_in_cores("/sys/fs/cgroup", membership ? membership : "");
    return MIN(cores, quota);
}

void os_for_each_on_all_cores(const GPtrArray *items, GFunc work, void *data)
{
    GThreadPool *pool =
        g_thread_pool_new(work, data, MIN(os_usable_cores(), MAX((int)items->len, 1)), TRUE, NULL);
    for (guint i = 0; i < items->len; i++)
        g_thread_pool_push(pool, items->pdata[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

const char *os_own_executable(void)
{
    return "/proc/self/exe";
}

char *os_library_of(const void *symbol)
{
    Dl_info place;
    char path[PATH_MAX];
    return g_strdup(dladdr(symbol, &place) && realpath(place.dli_fname, path) ? path : "");
}

void os_die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool os_try_lock_file(int fd)
{
    return flock(fd, LOCK_EX | LOCK_NB) == 0;
}

bool os_try_lock_name(const char *name, int *fd)
{
    /* The leading NUL makes the address abstract: all users see it, and no file is left. */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path + 1, name, sizeof address.sun_path - 1);
    *fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (*fd < 0 || bind(*fd, (const struct sockaddr *)&address, sizeof address) == 0 ||
        errno != EADDRINUSE)
        return true;
    close(*fd);
    *fd = -1;
    return false;
}

void os_unlock_name(int fd)
{
    if (fd >= 0)
        close(fd);
}

void os_lower_thread_priority(void)
{
    enum { LOW_PRIORITY = 10 };
    setpriority(PRIO_PROCESS, (id_t)gettid(), LOW_PRIORITY);
}

bool os_forbids_execution(const char *folder)
{
    struct statvfs system;
    return statvfs(folder, &system) == 0 && system.f_flag & ST_NOEXEC;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    remove(path);
    return 0;
}

void os_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

gint64 os_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (gint64)now.tv_sec * 1000000000 + now.tv_nsec;
}

int os_terminal_columns(FILE *stream)
{
    const int fd = fileno(stream);
    struct winsize size;
    if (!isatty(fd))
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}
