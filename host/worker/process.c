#include "worker/process.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "os/interrupt.h"
#include "os/system.h"
#include "worker/environment.h"

enum { TAIL_LIMIT = 2048, READ_SIZE = 1 << 16 };
/* A process stuck inside a GPU driver cannot be killed; it is given up on. */
enum { REAP_MICROSECONDS = 3000000, REAP_STEP_MICROSECONDS = 200 };

struct Worker {
    GPid pid; /* 0 once it has been reaped */
    int channel, printed;
    char *folder;
    bool verbose, waiting, dismissed;
    GString *outbox, *inbox;
    GString *tail; /* the last that it printed during this request */
    gint64 deadline;
    json_t *reply;
    GError *failure;
};

/* A group of its own keeps Ctrl-C from it, and lets one signal reach the compilers it starts. */
static void prepare_child(void *unused)
{
    (void)unused;
    setpgid(0, 0);
    os_die_with_parent();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static bool spawn(Worker *worker, const char *library, GError **error)
{
    g_auto(GStrv) environment = environment_for_worker(worker->folder, library, error);
    int ends[2];
    if (!environment)
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return fail(error, ERROR_DRIVER, "%s", g_strerror(errno));
    worker->channel = ends[0];
    const char *const arguments[] = {os_own_executable(), "clprobe", WORKER_ARGUMENT, NULL};
    const GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDOUT_TO_DEV_NULL;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, arguments, (const char *const *)environment, flags, prepare_child, NULL, -1, -1, -1,
        &ends[1], (const int[]){CHANNEL_FD}, 1, &worker->pid, NULL, NULL, &worker->printed, error);
    close(ends[1]);
    return started && g_unix_set_fd_nonblocking(worker->channel, TRUE, error) &&
           g_unix_set_fd_nonblocking(worker->printed, TRUE, error);
}

Worker *worker_start(const WorkerSettings *settings, const char *library)
{
    static unsigned started;
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.channel = -1,
                       .printed = -1,
                       .folder = g_strdup_printf("%s/%u", settings->scratch, started++),
                       .verbose = settings->verbose,
                       .outbox = g_string_new(NULL),
                       .inbox = g_string_new(NULL),
                       .tail = g_string_new(NULL)};
    g_autoptr(GError) error = NULL;
    if (!spawn(worker, library, &error))
        fail(&worker->failure, ERROR_DRIVER, "cannot start a worker: %s", error->message);
    return worker;
}

double worker_start_limit(const WorkerSettings *settings)
{
    return MAX(5, settings->timeout / 2);
}

static void begin_waiting(Worker *worker, double seconds)
{
    worker->waiting = true;
    worker->deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    g_string_truncate(worker->tail, 0);
}

static void send_outbox(Worker *worker)
{
    const ssize_t sent =
        send(worker->channel, worker->outbox->str, worker->outbox->len, MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN)
        g_string_erase(worker->outbox, 0, sent);
}

void worker_ask(Worker *worker, json_t *request, double seconds)
{
    message_append(worker->outbox, request);
    json_decref(request);
    begin_waiting(worker, seconds);
    send_outbox(worker);
}

void worker_dismiss(Worker *worker, double seconds)
{
    worker->dismissed = true;
    shutdown(worker->channel, SHUT_WR);
    begin_waiting(worker, seconds);
}

static void read_printed(Worker *worker)
{
    char piece[READ_SIZE + 1];
    const ssize_t size = read(worker->printed, piece, READ_SIZE);
    if (size == 0) {
        close(worker->printed);
        worker->printed = -1;
    }
    if (size <= 0)
        return;
    piece[size] = '\0';
    g_string_append(worker->tail, piece);
    if (worker->tail->len > TAIL_LIMIT)
        g_string_erase(worker->tail, 0, (gssize)(worker->tail->len - TAIL_LIMIT));
    if (worker->verbose) {
        g_autofree char *shown = text_printable(piece);
        fputs(shown, stderr);
    }
}

/* Returns the wait status. A process that is already exiting keeps the status that it chose. */
static int kill_and_reap(Worker *worker)
{
    int status = 0;
    if (worker->pid == 0)
        return status;
    kill(-worker->pid, SIGKILL);
    const gint64 deadline = g_get_monotonic_time() + REAP_MICROSECONDS;
    while (waitpid(worker->pid, &status, WNOHANG) == 0 && g_get_monotonic_time() < deadline)
        g_usleep(REAP_STEP_MICROSECONDS);
    worker->pid = 0;
    return status;
}

static void end_with(Worker *worker, ErrorCode code, const char *cause)
{
    read_printed(worker);
    g_autofree char *tail = g_strstrip(g_utf8_make_valid(worker->tail->str, -1));
    fail(&worker->failure, code, "%s%s%s", cause, *tail ? "\n" : "", tail);
}

static void note_death(Worker *worker)
{
    const int status = kill_and_reap(worker);
    if (worker->dismissed && status == 0) {
        worker->reply = json_object();
        return;
    }
    g_autofree char *cause =
        WIFSIGNALED(status)
            ? g_strdup_printf("the worker died: %s", g_strsignal(WTERMSIG(status)))
            : g_strdup_printf("the worker exited with status %d", WEXITSTATUS(status));
    end_with(worker, ERROR_DRIVER, cause);
}

static void read_channel(Worker *worker)
{
    char piece[READ_SIZE];
    const ssize_t size = read(worker->channel, piece, sizeof piece);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        note_death(worker);
    if (size <= 0)
        return;
    g_string_append_len(worker->inbox, piece, size);
    if (piece[size - 1] != '\n')
        return;
    worker->reply = json_loadb(worker->inbox->str, worker->inbox->len, 0, NULL);
    g_string_truncate(worker->inbox, 0);
    if (!worker->reply)
        end_with(worker, ERROR_DRIVER, "the worker's reply was garbled");
}

static bool is_busy(const Worker *worker)
{
    return worker->waiting && !worker->reply && !worker->failure;
}

static void poll_once(const GPtrArray *workers, gint64 until)
{
    g_autofree struct pollfd *watched = g_new0(struct pollfd, 2 * workers->len + 1);
    struct pollfd *pair = watched;
    for (guint i = 0; i < workers->len; i++, pair += 2) {
        const Worker *worker = workers->pdata[i];
        pair[0] = (struct pollfd){.fd = is_busy(worker) ? worker->channel : -1,
                                  .events = worker->outbox->len ? POLLIN | POLLOUT : POLLIN};
        pair[1] = (struct pollfd){.fd = worker->printed, .events = POLLIN};
        if (is_busy(worker))
            until = MIN(until, worker->deadline);
    }
    *pair = (struct pollfd){.fd = interrupt_fd(), .events = POLLIN};
    const gint64 now = g_get_monotonic_time();
    poll(watched, 2 * workers->len + 1, (int)(MAX(until - now + 999, 0) / 1000));

    pair = watched;
    for (guint i = 0; i < workers->len; i++, pair += 2) {
        Worker *worker = workers->pdata[i];
        if (pair[1].revents)
            read_printed(worker);
        if (pair[0].revents & POLLOUT)
            send_outbox(worker);
        if (pair[0].revents & ~POLLOUT) {
            read_channel(worker);
        } else if (is_busy(worker) && now >= worker->deadline) {
            kill_and_reap(worker);
            end_with(worker, ERROR_TIMEOUT, "no answer within the time limit");
        }
    }
}

Worker *workers_wait(const GPtrArray *workers, double seconds)
{
    const gint64 until = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    for (bool expired = false; !interrupted(); expired = g_get_monotonic_time() >= until) {
        for (guint i = 0; i < workers->len; i++) {
            Worker *worker = workers->pdata[i];
            if (worker->waiting && !is_busy(worker))
                return worker;
        }
        if (expired)
            break;
        poll_once(workers, until);
    }
    return NULL;
}

json_t *worker_outcome(Worker *worker, GError **error)
{
    g_autoptr(json_t) reply = g_steal_pointer(&worker->reply);
    worker->waiting = false;
    if (worker->failure) {
        g_propagate_error(error, g_error_copy(worker->failure));
        return NULL;
    }
    return message_is_error(reply, error) ? NULL : g_steal_pointer(&reply);
}

void worker_free(Worker *worker)
{
    kill_and_reap(worker);
    if (worker->channel >= 0)
        close(worker->channel);
    if (worker->printed >= 0)
        close(worker->printed);
    os_remove_tree(worker->folder);
    g_free(worker->folder);
    g_string_free(worker->outbox, TRUE);
    g_string_free(worker->inbox, TRUE);
    g_string_free(worker->tail, TRUE);
    json_decref(worker->reply);
    g_clear_error(&worker->failure);
    g_free(worker);
}
