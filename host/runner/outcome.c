/* Takes in workers' answers, and gives each failure to the probe or the driver that caused it. */
#include "base/error.h"
#include "base/text.h"
#include "runner/state.h"
#include "worker/message.h"

enum { START_ATTEMPTS = 2, LOAD_STAYS_MICROSECONDS = 500000 };

/* Failing this step fails all of a job's open cells. */
static const Step WHOLE_JOB = {.kind = STEP_BUILD};

static void add_fault(Pool *pool, const char *before, const char *message, const char *after)
{
    g_autofree char *text = g_strconcat(before, message, after, NULL);
    g_ptr_array_add(pool->run->faults, text_one_line(text));
}

static void finish_task(Pool *pool, PoolWorker *member, Task *task)
{
    g_queue_remove(&member->held, task);
    pool->done++;
    if (task->suspicion)
        add_fault(pool, "", task->suspicion,
                  "; it ran cleanly alone, so the driver or an earlier probe is at fault");
    g_clear_pointer(&task->suspicion, g_free);
}

/* Its other jobs go back to be built again, so fewer are built ahead from now on. */
static void lose_member(Pool *pool, PoolWorker *member)
{
    for (Task *task; (task = g_queue_peek_tail(&member->held));) {
        if (!task_is_open(task)) {
            finish_task(pool, member, task);
            continue;
        }
        task_reset(g_queue_pop_tail(&member->held));
        g_queue_push_head(task->suspicion ? &pool->suspects : &pool->waiting, task);
    }
    pool->ahead = MAX(pool->ahead / 2, 1);
    pool->lost_member = true;
    g_ptr_array_remove(pool->members, member);
}

static void record_failure(Pool *pool, Task *task, Step step, const GError *error)
{
    task_fail(task, step, error, pool->settings, pool->run);
    if (error->code == ERROR_TIMEOUT)
        task_fail(task, WHOLE_JOB, error, pool->settings, pool->run);
    /* The outputs could not be written. */
    if (step.kind == STEP_KEEP && error->code == ERROR_INPUT)
        add_fault(pool, "", error->message, "");
}

static void handle_failure(Pool *pool, PoolWorker *member, GError *error)
{
    Task *task = member->task;
    const StepKind kind = member->step.kind;
    const bool fatal = error->code == ERROR_DRIVER || error->code == ERROR_TIMEOUT;
    /* Another probe may have done the damage, so this one gets a worker, and the device, to itself.
     */
    const bool grave = fatal || error->code == ERROR_MISMATCH;
    const bool retried =
        grave && (member->taken > 1 || (fatal && pool->shares_faults && pool->members->len > 1));
    if (fatal)
        g_prefix_error(&error, "while %s %s: ", step_activity(member->step),
                       task->job.probe->info->name);

    if (kind == STEP_MERGE) {
        /* Building each alone shows which of them, if any, is to blame. */
        for (GList *link = g_queue_find(&member->held, task); link; link = link->next)
            ((Task *)link->data)->mergeable = false;
    } else if (kind == STEP_RELEASE) {
        add_fault(pool, "", error->message, "");
    } else if (retried) {
        text_take(&task->suspicion,
                  g_strdup_printf("%s%s%s", fatal ? "" : task->job.probe->info->name,
                                  fatal ? "" : ": ", error->message));
    } else {
        record_failure(pool, task, member->step, error);
        if (grave)
            g_clear_pointer(&task->suspicion, g_free);
    }
    pool->hung |=
        error->code == ERROR_TIMEOUT && (kind == STEP_CHECK || step_is_exclusive(member->step));
    if (fatal || retried)
        lose_member(pool, member);
    else if (kind == STEP_BUILD)
        finish_task(pool, member, task);
}

static void fail_queue(Pool *pool, GQueue *queue, const GError *error)
{
    for (Task *task; (task = g_queue_pop_head(queue)); pool->done++) {
        task->job.code = task->job.code && pool->reads_code;
        task_fail(task, WHOLE_JOB, error, pool->settings, pool->run);
    }
}

/* A device may allow only one context, so a failed start first means making do with fewer. */
static void handle_failed_start(Pool *pool, PoolWorker *member, GError *error)
{
    g_ptr_array_remove(pool->members, member);
    if (pool->members->len > 0) {
        pool->wanted_members = pool->members->len;
    } else if (++pool->failed_starts >= START_ATTEMPTS || error->code == ERROR_TIMEOUT) {
        g_prefix_error(&error, "the device does not open: ");
        fail_queue(pool, &pool->suspects, error);
        fail_queue(pool, &pool->waiting, error);
    }
}

/* Whether the step took samples in which the processor's load shows. */
static bool load_counts(const Pool *pool, const PoolWorker *member, const json_t *reply)
{
    const StepKind kind = member->step.kind;
    const char *clock = message_text(json_object_get(reply, "cell"), "clock");
    return pool->settings->passes.count > 0 && (kind == STEP_TIME || kind == STEP_PASS) &&
           (pool->shares_cores || g_str_equal(clock, clock_names[CLOCK_HOST]));
}

static void handle_reply(Pool *pool, PoolWorker *member, const json_t *reply)
{
    const double seconds = (double)message_number(reply, "microseconds") / G_USEC_PER_SEC;
    if (pool->settings->worker.verbose)
        say("%8.1f ms  %-7s %s", seconds * 1e3, step_names[member->step.kind],
            member->task->job.probe->info->name);
    if (member->step.kind != STEP_MERGE && !step_is_extra(member->step))
        member->task->spent += seconds;
    if (step_is_exclusive(member->step))
        pool->device_used = g_get_monotonic_time();
    const bool counts = load_counts(pool, member, reply);
    if (counts && g_get_monotonic_time() - pool->load_seen > LOAD_STAYS_MICROSECONDS)
        pool_watch_load(pool);
    task_advance(member->task, member->step, reply, pool->settings, counts ? pool->load : 0,
                 pool->run);
    if (member->step.kind == STEP_RELEASE)
        finish_task(pool, member, member->task);
}

void handle_outcome(Pool *pool, PoolWorker *member)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) reply = worker_outcome(member->worker, &error);
    const WorkerState state = member->state;
    member->state = WORKER_IDLE;
    if (state == WORKER_LEAVING) {
        if (error)
            add_fault(pool, "on exit: ", error->message, "");
        g_ptr_array_remove(pool->members, member);
    } else if (state == WORKER_OPENING && error) {
        handle_failed_start(pool, member, error);
    } else if (state == WORKER_OPENING) {
        pool->failed_starts = 0;
        pool->reads_code = json_is_true(json_object_get(reply, "reads_code"));
    } else if (error) {
        handle_failure(pool, member, error);
    } else {
        handle_reply(pool, member, reply);
    }
}
