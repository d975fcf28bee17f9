#include "worker/process.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "os/child.h"
#include "os/interrupt.h"
#include "os/system.h"
#include "worker/environment.h"

enum { TAIL_LIMIT = 2048 };

struct Worker {
    ChildProcess child;
    char *folder;
    bool verbose, waiting, dismissed;
    GString *outbox, *inbox;
    GString *tail; /* the last that it printed during this request */
    gint64 deadline;
    json_t *reply;
    GError *failure;
};

Worker *worker_start(const WorkerSettings *settings, const char *library)
{
    static unsigned started;
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.child = {.channel = -1, .printed = -1},
                       .folder = g_strdup_printf("%s/%u", settings->scratch, started++),
                       .verbose = settings->verbose,
                       .outbox = g_string_new(NULL),
                       .inbox = g_string_new(NULL),
                       .tail = g_string_new(NULL)};
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = environment_for_worker(worker->folder, library, &error);
    if (!environment ||
        !child_start(&worker->child, WORKER_ARGUMENT, (const char *const *)environment, &error))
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

void worker_ask(Worker *worker, json_t *request, double seconds)
{
    message_append(worker->outbox, request);
    json_decref(request);
    begin_waiting(worker, seconds);
    child_send(&worker->child, worker->outbox);
}

void worker_dismiss(Worker *worker, double seconds)
{
    worker->dismissed = true;
    child_end_input(&worker->child);
    begin_waiting(worker, seconds);
}

static void read_printed(Worker *worker)
{
    g_autofree char *piece = child_take_printed(&worker->child);
    g_string_append(worker->tail, piece);
    if (worker->tail->len > TAIL_LIMIT)
        g_string_erase(worker->tail, 0, (gssize)(worker->tail->len - TAIL_LIMIT));
    if (worker->verbose) {
        g_autofree char *shown = text_printable(piece);
        fputs(shown, stderr);
    }
}

static void end_with(Worker *worker, ErrorCode code, const char *cause)
{
    read_printed(worker);
    g_autofree char *tail = g_strstrip(g_utf8_make_valid(worker->tail->str, -1));
    fail(&worker->failure, code, "%s%s%s", cause, *tail ? "\n" : "", tail);
}

static void note_death(Worker *worker)
{
    const int status = child_kill(&worker->child);
    if (worker->dismissed && status == 0) {
        worker->reply = json_object();
        return;
    }
    g_autofree char *ending = child_ending(status);
    g_autofree char *cause = g_strconcat("the worker ", ending, NULL);
    end_with(worker, ERROR_DRIVER, cause);
}

static void read_channel(Worker *worker)
{
    if (!child_receive(&worker->child, worker->inbox)) {
        note_death(worker);
        return;
    }
    if (worker->inbox->len == 0 || worker->inbox->str[worker->inbox->len - 1] != '\n')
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
    g_autofree ChildWait *waits = g_new(ChildWait, workers->len);
    for (guint i = 0; i < workers->len; i++) {
        const Worker *worker = workers->pdata[i];
        waits[i] = (ChildWait){&worker->child, is_busy(worker), .sending = worker->outbox->len > 0};
        if (is_busy(worker))
            until = MIN(until, worker->deadline);
    }
    const gint64 now = g_get_monotonic_time();
    children_wait(waits, workers->len, until - now);

    for (guint i = 0; i < workers->len; i++) {
        Worker *worker = workers->pdata[i];
        if (waits[i].has_printed)
            read_printed(worker);
        if (waits[i].can_send)
            child_send(&worker->child, worker->outbox);
        if (waits[i].can_receive) {
            read_channel(worker);
        } else if (is_busy(worker) && now >= worker->deadline) {
            child_kill(&worker->child);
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
    child_close(&worker->child);
    os_remove_tree(worker->folder);
    g_free(worker->folder);
    g_string_free(worker->outbox, TRUE);
    g_string_free(worker->inbox, TRUE);
    g_string_free(worker->tail, TRUE);
    json_decref(worker->reply);
    g_clear_error(&worker->failure);
    g_free(worker);
}
