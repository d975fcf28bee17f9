/* Decides which worker does what next. */
#include <math.h>

#include "os/system.h"
#include "runner/bundles.h"

enum {
    MOST_WORKERS = 16,
    MOST_GPU_WORKERS = 10,      /* they compile more than a GPU can time */
    GPU_WORKER_BYTES = 1 << 30, /* of device memory, since each holds a context */
    JOBS_A_GPU_WORKER = 4,      /* fewer do not repay its start */
    /* The first turn is short, for early results; later ones are long, since workers idle at the
     * end of each. */
    FIRST_AHEAD = 4,
    AHEAD_GROWTH = 16,
    MOST_AHEAD = 64,
    REST_MICROSECONDS = 50000, /* an idle device may have slowed its clock by then */
    GPU_AHEAD = 24,
};

static constexpr double KEEPING_TIMEOUTS = 8;

static guint choose_members(const Pool *pool, guint jobs)
{
    const guint cores = (guint)os_usable_cores();
    if (pool->settings->workers > 0)
        return MIN((guint)pool->settings->workers, jobs);
    if (pool->handle->target || pool->shares_cores)
        return MIN(MIN(cores, MOST_WORKERS), jobs);
    /* One core stays free for the worker that drives the device. */
    const gint64 most =
        CLAMP(pool->handle->device->memory_bytes / GPU_WORKER_BYTES, 2, MOST_GPU_WORKERS);
    return MAX(MIN(MIN(cores - 1, (guint)most), jobs / JOBS_A_GPU_WORKER), 1);
}

void schedule_begin(Pool *pool)
{
    pool->shares_cores = pool->handle->device->type == DEVICE_CPU;
    pool->shares_faults = !pool->shares_cores && !pool->handle->target;
    pool->wanted_members = choose_members(pool, pool->waiting.length);
    pool->ahead = pool->shares_cores ? FIRST_AHEAD : GPU_AHEAD;
    pool->quota = pool->ahead * pool->wanted_members;
    if (pool->shares_faults && pool->wanted_members > 1)
        bundles_order_for_gpu(&pool->waiting);
}

static void add_member(Pool *pool)
{
    DeviceHandle *handle = pool->handle;
    const bool open_already = handle->spare && (handle->target || handle->spare_jobs > 0);
    PoolWorker *member = g_new0(PoolWorker, 1);
    member->taken = handle->spare ? handle->spare_jobs : 0;
    member->worker = handle->spare ? g_steal_pointer(&handle->spare)
                                   : worker_start(&pool->settings->worker, handle->library);
    member->state = open_already ? WORKER_IDLE : WORKER_OPENING;
    if (!open_already)
        worker_ask(member->worker, handle_open_request(handle, pool->hung),
                   worker_start_limit(&pool->settings->worker));
    g_ptr_array_add(pool->members, member);
}

static Step next_step(const Pool *pool, const Task *task)
{
    return task_next_step(task, pool->shares_cores || pool->settings->check_only);
}

static void set_to_work(PoolWorker *member, Task *task, Step step, json_t *request, double seconds)
{
    member->state = WORKER_WORKING;
    member->task = task;
    member->step = step;

    worker_ask(member->worker, request, seconds);
}

static double time_limit(const WorkerSettings *settings, const Task *task, Step step)
{
    if (step.kind == STEP_RELEASE)
        return worker_start_limit(settings);
    /* Its kernel has ended before. Most of this time is the host's, for comparing and packing. */
    if (step.kind == STEP_KEEP)
        return KEEPING_TIMEOUTS * settings->timeout;
    return settings->timeout - (step.kind == STEP_PASS ? 0 : task->spent);
}

static void begin_step(const Pool *pool, PoolWorker *member, Task *task)
{
    const PoolSettings *settings = pool->settings;
    const Step step = next_step(pool, task);
    const double seconds = time_limit(&settings->worker, task, step);
    json_t *request = task_request(task, step, settings, seconds);
    if (step.kind == STEP_PASS && g_get_monotonic_time() - pool->device_used > REST_MICROSECONDS)
        json_object_set_new(request, "rested", json_true());
    set_to_work(member, task, step, request, seconds);
}

/* The oldest of its tasks whose next step can go on beside others. The code of one that was timed
 * is being read in the background, so waiting for that comes last. */
static Task *find_task(const Pool *pool, const PoolWorker *member, bool may_wait)
{
    for (const GList *link = member->held.head; link; link = link->next) {
        Task *task = link->data;
        const Step step = next_step(pool, task);
        const bool waits = json_array_size(task->plans) > 0 && step.kind == STEP_READ;
        if (!step_is_exclusive(step) && (may_wait || !waits))
            return task;
    }
    return NULL;
}

typedef struct {
    PoolWorker *member; /* NULL when no idle worker has anything for the device */
    Task *task;
    gint64 due;
} Turn;

/* Whose turn it is on the device. The step that has waited longest goes first, so that every cell
 * has one pass before any has the next. One on the host's clock waits until no worker compiles. */
static Turn next_turn(const Pool *pool)
{
    const bool is_quiet = schedule_is_idle(pool);
    Turn turn = {.due = G_MAXINT64};
    for (guint i = 0; i < pool->members->len; i++) {
        PoolWorker *member = pool->members->pdata[i];
        for (const GList *link = member->held.head; link && member->state == WORKER_IDLE;
             link = link->next) {
            const Step step = next_step(pool, link->data);
            if (step_is_exclusive(step) && task_due(link->data, step) < turn.due &&
                (is_quiet || !task_uses_host_clock(link->data, step)))
                turn = (Turn){member, link->data, task_due(link->data, step)};
        }
    }
    return turn;
}

typedef struct {
    guint busy, timing, on_host_clock, held;
} Headcount;

static Headcount count_workers(const Pool *pool)
{
    Headcount count = {};
    for (guint i = 0; i < pool->members->len; i++) {
        const PoolWorker *member = pool->members->pdata[i];
        count.busy += member->state != WORKER_IDLE;
        count.timing += member->state == WORKER_WORKING && step_is_exclusive(member->step);
        count.on_host_clock +=
            member->state == WORKER_WORKING && task_uses_host_clock(member->task, member->step);
        count.held += member->held.length;
    }
    return count;
}

/* Where faults are shared, suspects come last, and one at a time. */
static bool may_take_suspect(const Pool *pool, const PoolWorker *member)
{
    return member->taken == 0 && pool->suspects.length > 0 &&
           (!pool->shares_faults || (pool->waiting.length == 0 && pool->members->len == 1));
}

static bool begin_new_job(Pool *pool, PoolWorker *member)
{
    GQueue *queue = may_take_suspect(pool, member) ? &pool->suspects : &pool->waiting;
    const bool has_room = pool->shares_cores ? pool->quota > 0 : member->held.length < pool->ahead;
    if (member->retiring || !has_room || queue->length == 0)
        return false;
    const GList *first = bundle_take(pool, member, queue);
    if (first->next)
        set_to_work(member, first->data, (Step){.kind = STEP_MERGE}, tasks_merge_request(first),
                    pool->settings->worker.timeout);
    else
        begin_step(pool, member, first->data);
    if (((const Task *)first->data)->job.code && pool->handle->device->type != DEVICE_CPU)
        bundle_take_fellow_readers(pool, member, first->data);
    return true;
}

/* Others stay to the end: on a GPU, tearing down a context disturbs the worker being timed. */
static bool should_leave(const Pool *pool, const PoolWorker *member)
{
    if (member->held.length > 0)
        return false;
    if (member->retiring || pool->waiting.length > 0)
        return member->retiring;
    if (pool->suspects.length == 0 || pool->shares_faults)
        return count_workers(pool).held == 0;
    return member->taken > 0;
}

/* Whether any of its tasks is still to have the device. */
static bool has_turns(const Pool *pool, const PoolWorker *member)
{
    for (const GList *link = member->held.head; link; link = link->next)
        if (step_is_exclusive(next_step(pool, link->data)))
            return true;
    return false;
}

static bool is_ready_to_time(const Pool *pool, const PoolWorker *member)
{
    for (const GList *link = member->held.head; link && member->state == WORKER_IDLE;
         link = link->next) {
        const Step step = next_step(pool, link->data);
        if (step.kind == STEP_TIME && !task_uses_host_clock(link->data, step))
            return true;
    }
    return false;
}

/* A worker that compiles cannot be timed, so one with work for a GPU stays free to take over. */
static bool stands_by(const Pool *pool, const PoolWorker *member)
{
    for (guint i = 0; i < pool->members->len; i++)
        if (pool->members->pdata[i] != member && is_ready_to_time(pool, pool->members->pdata[i]))
            return false;
    return !pool->shares_cores && is_ready_to_time(pool, member);
}

static void employ(Pool *pool, PoolWorker *member)
{
    if (pool->timing_turn || count_workers(pool).on_host_clock > 0)
        return;
    Task *task = find_task(pool, member, false);
    if (!task && (stands_by(pool, member) || begin_new_job(pool, member)))
        return;
    task = task ? task
                : find_task(pool, member,
                            member->held.length >= pool->ahead || !has_turns(pool, member));
    if (task) {
        begin_step(pool, member, task);
    } else if (should_leave(pool, member)) {
        member->state = WORKER_LEAVING;
        worker_dismiss(member->worker, worker_start_limit(&pool->settings->worker));
    }
}

static void employ_all(Pool *pool)
{
    const bool may_time =
        (pool->timing_turn || !pool->shares_cores) && count_workers(pool).timing == 0;
    const Turn turn = may_time ? next_turn(pool) : (Turn){};
    if (turn.member && turn.due <= g_get_monotonic_time())
        begin_step(pool, turn.member, turn.task);
    for (guint i = 0; i < pool->members->len; i++)
        if (((PoolWorker *)pool->members->pdata[i])->state == WORKER_IDLE)
            employ(pool, pool->members->pdata[i]);
}

static void begin_compiling_turn(Pool *pool)
{
    if (!pool->lost_member)
        pool->ahead = MIN(pool->ahead * AHEAD_GROWTH, MOST_AHEAD);
    pool->quota = pool->ahead * pool->wanted_members;
    pool->timing_turn = pool->lost_member = false;
}

bool schedule_is_idle(const Pool *pool)
{
    return count_workers(pool).busy == 0;
}

double schedule_pause(const Pool *pool)
{
    const Turn turn = next_turn(pool);
    return turn.member ? (double)(turn.due - g_get_monotonic_time()) / G_USEC_PER_SEC : INFINITY;
}

void schedule(Pool *pool)
{
    /* A second pass starts the other turn when this one has nothing left to do. */
    for (int pass = 0; pass < 2; pass++) {
        const bool queued = pool->waiting.length + pool->suspects.length > 0;
        const guint wanted =
            pool->shares_faults && pool->waiting.length == 0 ? 1 : pool->wanted_members;
        while (!pool->timing_turn && queued && pool->members->len < wanted)
            add_member(pool);
        employ_all(pool);
        if (!pool->shares_cores || !schedule_is_idle(pool))
            return;
        if (schedule_pause(pool) <= 0)
            pool->timing_turn = true;
        else
            begin_compiling_turn(pool);
    }
}
