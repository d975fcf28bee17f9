#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "os/interrupt.h"
#include "os/system.h"

enum { CHANNEL_FD = 3, READ_SIZE = 1 << 16 };

/* A process stuck inside a GPU driver cannot be killed; it is given up on. */
enum { REAP_MICROSECONDS = 3000000, REAP_STEP_MICROSECONDS = 200 };

/* A group of its own keeps Ctrl-C from it, and lets one signal reach the compilers it starts. */
static void prepare_child(void *)
{
    setpgid(0, 0);
    os_die_with_parent();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

bool child_start(ChildProcess *child, const char *argument, const char *const *environment,
                 GError **error)
{
    *child = (ChildProcess){.channel = -1, .printed = -1};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return fail(error, ERROR_DRIVER, "%s", g_strerror(errno));
    child->channel = ends[0];

    const char *const arguments[] = {os_own_executable(), "clprobe", argument, NULL};
    const GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, arguments, environment, flags, prepare_child, NULL, -1, -1, -1, &ends[1],
        (const int[]){CHANNEL_FD}, 1, &child->pid, NULL, NULL, &child->printed, error);
    close(ends[1]);
    return started && g_unix_set_fd_nonblocking(child->channel, TRUE, error) &&
           g_unix_set_fd_nonblocking(child->printed, TRUE, error);
}

void child_send(const ChildProcess *child, GString *bytes)
{
    const ssize_t sent = send(child->channel, bytes->str, bytes->len, MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN)
        g_string_erase(bytes, 0, sent);
}

void child_end_input(const ChildProcess *child)
{
    shutdown(child->channel, SHUT_WR);
}

bool child_receive(const ChildProcess *child, GString *bytes)
{
    char piece[READ_SIZE];
    const ssize_t size = read(child->channel, piece, sizeof piece);
    g_string_append_len(bytes, piece, MAX(size, 0));
    return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

char *child_take_printed(ChildProcess *child)
{
    char piece[READ_SIZE];
    const ssize_t size = read(child->printed, piece, sizeof piece);
    if (size == 0)
        close_fd(&child->printed);
    return g_strndup(piece, (size_t)MAX(size, 0));
}

void children_wait(ChildWait *waits, guint count, gint64 microseconds)
{
    g_autofree struct pollfd *watched = g_new0(struct pollfd, 2 * count + 1);
    struct pollfd *pair = watched;
    for (const ChildWait *each = waits; each < waits + count; each++, pair += 2) {
        pair[0] = (struct pollfd){.fd = each->receiving ? each->child->channel : -1,
                                  .events = each->sending ? POLLIN | POLLOUT : POLLIN};
        pair[1] = (struct pollfd){.fd = each->child->printed, .events = POLLIN};
    }
    *pair = (struct pollfd){.fd = interrupt_fd(), .events = POLLIN};
    poll(watched, 2 * count + 1, (int)(MAX(microseconds + 999, 0) / 1000));

    pair = watched;
    for (ChildWait *each = waits; each < waits + count; each++, pair += 2) {
        each->can_receive = (pair[0].revents & ~POLLOUT) != 0;
        each->can_send = (pair[0].revents & POLLOUT) != 0;
        each->has_printed = pair[1].revents != 0;
    }
}

int child_kill(ChildProcess *child)
{
    int status = 0;
    if (child->pid == 0)
        return status;
    kill(-child->pid, SIGKILL);
    const gint64 deadline = g_get_monotonic_time() + REAP_MICROSECONDS;
    while (waitpid(child->pid, &status, WNOHANG) == 0 && g_get_monotonic_time() < deadline)
        g_usleep(REAP_STEP_MICROSECONDS);
    child->pid = 0;
    return status;
}

void child_close(ChildProcess *child)
{
    child_kill(child);
    close_fd(&child->channel);
    close_fd(&child->printed);
}

char *child_ending(int status)
{
    return child_died(status) ? g_strdup_printf("died: %s", g_strsignal(WTERMSIG(status)))
                              : g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

bool child_died(int status)
{
    return WIFSIGNALED(status);
}

bool child_open_channel(FILE **input, FILE **output)
{
    /* Programs that a driver starts must not hold the channel open after a crash. */
    *input = fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) == 0 ? fdopen(CHANNEL_FD, "r") : NULL;
    *output = *input ? fdopen(fcntl(CHANNEL_FD, F_DUPFD_CLOEXEC, 0), "w") : NULL;
    return *output != NULL;
}
