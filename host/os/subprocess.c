#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/subprocess.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "os/child.h"
#include "os/interrupt.h"
#include "os/system.h"

enum { READ_SIZE = 1 << 16, PRINTED_LIMIT = 1024 };

/* Unlike a pipe, it never makes either side wait. */
static int file_in_memory(const char *bytes, size_t length)
{
    const int fd = memfd_create("clprobe", MFD_CLOEXEC);
    if (fd < 0 || pwrite(fd, bytes, length, 0) == (ssize_t)length)
        return fd;
    close(fd);
    return -1;
}

/* False when the time is up first. */
static bool read_to_end(int fd, double seconds, GString *bytes)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN},
                               {.fd = interrupt_fd(), .events = POLLIN}};
    while (!interrupted()) {
        const gint64 left = MAX(deadline - g_get_monotonic_time(), 0);
        const int ready = poll(watched, G_N_ELEMENTS(watched), (int)(left / 1000));
        if (ready == 0)
            break;
        if (ready < 0 || !watched[0].revents)
            continue;
        char piece[READ_SIZE];
        const ssize_t size = read(fd, piece, sizeof piece);
        if (size <= 0)
            return true;
        g_string_append_len(bytes, piece, size);
    }
    return false;
}

static void fail_with_death(GError **error, const char *name, int status, int printed)
{
    char bytes[PRINTED_LIMIT];
    const ssize_t size = pread(printed, bytes, sizeof bytes, 0);
    g_autofree char *text = g_strstrip(g_utf8_make_valid(bytes, MAX(size, 0)));
    g_autofree char *cause = child_ending(status);
    fail(error, ERROR_DRIVER, "%s %s%s%s", name, cause, *text ? "\n" : "", text);
}

static GString *run_with_files(const char *name, const char *argument, int input, int printed,
                               double seconds, GError **error)
{
    const char *const arguments[] = {os_own_executable(), "clprobe", argument, NULL};
    GPid pid = 0;
    int answer = -1;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO, NULL,
            NULL, input, -1, printed, NULL, NULL, 0, &pid, NULL, &answer, NULL, error))
        return NULL;
    g_autoptr(GString) output = g_string_new(NULL);
    const bool ended = read_to_end(answer, seconds, output);
    close(answer);
    if (!ended)
        kill(pid, SIGKILL);
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!ended)
        fail(error, ERROR_TIMEOUT, "%s did not finish within %g s", name, seconds);
    else if (status != 0)
        fail_with_death(error, name, status, printed);
    else
        return g_steal_pointer(&output);
    return NULL;
}

GString *subprocess_run(const char *name, const char *argument, const GString *input,
                        double seconds, GError **error)
{
    const int files[] = {file_in_memory(input->str, input->len), file_in_memory("", 0)};
    GString *output = NULL;
    if (files[0] < 0 || files[1] < 0)
        fail(error, ERROR_DRIVER, "cannot start %s: %s", name, g_strerror(errno));
    else
        output = run_with_files(name, argument, files[0], files[1], seconds, error);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] >= 0)
            close(files[i]);
    return output;
}

void subprocess_confine(size_t bytes)
{
    os_die_with_parent();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Counted from here, because a sanitiser has reserved terabytes by now. */
    g_autofree char *pages = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
        return;
    const rlim_t limit = g_ascii_strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + bytes;
    setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
}
