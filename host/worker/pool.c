#include "worker/pool.h"

#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os.h"
#include "base/text.h"
#include "worker/interrupt.h"
#include "worker/task.h"

enum {
    MOST_WORKERS = 16,
    MOST_GPU_WORKERS = 8,      /* each holds a context, which takes time and device memory */
    JOBS_A_GPU_WORKER = 4,     /* fewer do not repay its start */
    BATCH_A_WORKER = 16,       /* jobs built ahead of their timing */
    JOBS_BEFORE_RETIRING = 96, /* drivers leak, so a worker's memory is bounded by its life */
    START_ATTEMPTS = 2,
};
static const double PROGRESS_SECONDS = 0.2;

typedef enum { SEAT_OPENING, SEAT_IDLE, SEAT_WORKING, SEAT_LEAVING } SeatState;

typedef struct {
    Worker *worker;
    SeatState state;
    GQueue held; /* Task *, oldest first */
    guint taken;
    bool retiring; /* takes no more jobs */
    Task *task;    /* while working */
    Step step;
    gint64 began;
} Seat;

typedef struct {
    Subject *subject;
    const PoolSettings *settings;
    Run *run;
    GPtrArray *seats;
    GQueue waiting, suspects; /* Task *; a suspect needs a new worker to itself */
    guint wanted_seats, batch, failed_starts, done;
    bool shares_cores; /* the device is the processor that compiles */
    bool timing_phase; /* on such a device: compiling has stopped so that timing can run */
    bool reads_code;
} Pool;

static void seat_free(void *data)
{
    Seat *seat = data;
    worker_free(seat->worker);
    g_queue_clear(&seat->held);
    g_free(seat);
}

static void add_seat(Pool *pool)
{
    Subject *subject = pool->subject;
    const bool open_already = subject->spare && subject->target;
    Seat *seat = g_new0(Seat, 1);
    seat->worker = subject->spare ? g_steal_pointer(&subject->spare)
                                  : worker_start(&pool->settings->worker, subject->library);
    seat->state = open_already ? SEAT_IDLE : SEAT_OPENING;
    if (!open_already)
        worker_ask(seat->worker, subject_open_request(subject),
                   worker_start_limit(&pool->settings->worker));
    g_ptr_array_add(pool->seats, seat);
}

static Step next_step(const Pool *pool, const Task *task)
{
    return task_next_step(task, pool->shares_cores || pool->settings->check_only);
}

static void begin_step(Pool *pool, Seat *seat, Task *task)
{
    const PoolSettings *settings = pool->settings;
    seat->state = SEAT_WORKING;
    seat->task = task;
    seat->step = next_step(pool, task);
    seat->began = g_get_monotonic_time();
    const double seconds = seat->step.kind == STEP_RELEASE ? worker_start_limit(&settings->worker)
                                                           : settings->worker.timeout - task->spent;
    worker_ask(seat->worker,
               task_request(task, seat->step, settings->seed, settings->check_only, seconds),
               seconds);
}

/* The oldest of its tasks whose next step is, or is not, timing. */
static Task *find_task(const Pool *pool, const Seat *seat, bool timing)
{
    for (const GList *link = seat->held.head; link; link = link->next)
        if ((next_step(pool, link->data).kind == STEP_TIME) == timing)
            return link->data;
    return NULL;
}

typedef struct {
    guint busy, timing, held, ready;
} Census;

static Census take_census(const Pool *pool)
{
    Census census = {0};
    for (guint i = 0; i < pool->seats->len; i++) {
        const Seat *seat = pool->seats->pdata[i];
        census.busy += seat->state != SEAT_IDLE;
        census.timing += seat->state == SEAT_WORKING && seat->step.kind == STEP_TIME;
        census.held += seat->held.length;
        census.ready += find_task(pool, seat, true) != NULL;
    }
    return census;
}

static Task *take_job(Pool *pool, Seat *seat)
{
    const bool suspect = seat->taken == 0 && pool->suspects.length > 0;
    if (seat->retiring || take_census(pool).held >= pool->batch)
        return NULL;
    Task *task = g_queue_pop_head(suspect ? &pool->suspects : &pool->waiting);
    if (!task)
        return NULL;
    task->job.code = task->job.code && pool->reads_code;
    g_queue_push_tail(&seat->held, task);
    seat->retiring = suspect || ++seat->taken >= JOBS_BEFORE_RETIRING;
    return task;
}

static void employ(Pool *pool, Seat *seat)
{
    const bool may_time = pool->shares_cores ? pool->timing_phase : true;
    Task *task = may_time && take_census(pool).timing == 0 ? find_task(pool, seat, true) : NULL;
    if (!task && !pool->timing_phase)
        task = find_task(pool, seat, false);
    if (!task && !pool->timing_phase)
        task = take_job(pool, seat);
    if (task) {
        begin_step(pool, seat, task);
        return;
    }
    /* On a GPU, a context that is torn down would disturb the worker that is being timed. */
    const bool spent = seat->retiring ||
                       (pool->waiting.length == 0 && pool->suspects.length > 0 && seat->taken > 0);
    const bool all_done =
        pool->waiting.length + pool->suspects.length + take_census(pool).held == 0;
    if (seat->held.length == 0 && !pool->timing_phase && (spent || all_done)) {
        seat->state = SEAT_LEAVING;
        worker_dismiss(seat->worker, worker_start_limit(&pool->settings->worker));
    }
}

static void employ_all(Pool *pool)
{
    for (guint i = 0; i < pool->seats->len; i++)
        if (((Seat *)pool->seats->pdata[i])->state == SEAT_IDLE)
            employ(pool, pool->seats->pdata[i]);
}

static void schedule(Pool *pool)
{
    if (pool->timing_phase && take_census(pool).ready + take_census(pool).busy == 0)
        pool->timing_phase = false;
    const guint queued = pool->waiting.length + pool->suspects.length;
    while (!pool->timing_phase && queued > 0 && pool->seats->len < pool->wanted_seats)
        add_seat(pool);
    employ_all(pool);
    if (pool->shares_cores && take_census(pool).busy == 0) {
        pool->timing_phase = true;
        employ_all(pool);
    }
}

G_GNUC_PRINTF(2, 3) static void add_fault(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(pool->run->faults, text_one_line(text));
}

static void finish_task(Pool *pool, Seat *seat, Task *task)
{
    g_queue_remove(&seat->held, task);
    pool->done++;
    if (task->suspicion)
        add_fault(pool, "%s; alone it ran cleanly, so the driver or an earlier probe is at fault",
                  task->suspicion);
    g_clear_pointer(&task->suspicion, g_free);
}

/* Its other jobs go back to be built again, so fewer are built ahead from now on. */
static void lose_seat(Pool *pool, Seat *seat)
{
    for (Task *task; (task = g_queue_peek_tail(&seat->held));) {
        if (!task_is_open(task)) {
            finish_task(pool, seat, task);
            continue;
        }
        task_reset(g_queue_pop_tail(&seat->held));
        g_queue_push_head(task->suspicion ? &pool->suspects : &pool->waiting, task);
    }
    pool->batch = MAX(pool->batch / 2, pool->wanted_seats);
    g_ptr_array_remove(pool->seats, seat);
}

static void handle_failure(Pool *pool, Seat *seat, GError *error)
{
    Task *task = seat->task;
    const char *name = task->job.probe->name;
    const bool fatal = error->code == ERROR_DRIVER || error->code == ERROR_TIMEOUT;
    if (fatal)
        g_prefix_error(&error, "while %s %s: ", step_activity(seat->step), name);

    if (seat->step.kind == STEP_RELEASE) {
        add_fault(pool, "%s", error->message);
    } else if (error->code == ERROR_DRIVER && seat->taken > 1) {
        /* Another probe may have damaged this process, so this one gets a process of its own. */
        task->suspicion = g_strdup(error->message);
    } else {
        /* A timeout uses up the limit of the whole probe. */
        task_fail(task, error->code == ERROR_TIMEOUT ? (Step){.kind = STEP_BUILD} : seat->step,
                  error, pool->run);
        if (fatal)
            g_clear_pointer(&task->suspicion, g_free);
    }
    if (fatal)
        lose_seat(pool, seat);
    else if (seat->step.kind == STEP_BUILD)
        finish_task(pool, seat, task);
}

/* A device may allow only one context, so a failed start first means making do with fewer. */
static void handle_failed_start(Pool *pool, Seat *seat, GError *error)
{
    g_ptr_array_remove(pool->seats, seat);
    if (pool->seats->len > 0) {
        pool->wanted_seats = pool->seats->len;
        return;
    }
    if (++pool->failed_starts < START_ATTEMPTS && error->code != ERROR_TIMEOUT)
        return;
    g_prefix_error(&error, "the device does not open: ");
    for (Task *task;
         (task = g_queue_pop_head(pool->suspects.length ? &pool->suspects : &pool->waiting));) {
        task->job.code = task->job.code && pool->reads_code;
        task_fail(task, (Step){.kind = STEP_BUILD}, error, pool->run);
        pool->done++;
    }
}

static void handle_outcome(Pool *pool, Seat *seat)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) reply = worker_outcome(seat->worker, &error);
    const SeatState state = seat->state;
    seat->state = SEAT_IDLE;
    if (state == SEAT_LEAVING) {
        if (error)
            add_fault(pool, "on exit: %s", error->message);
        g_ptr_array_remove(pool->seats, seat);
    } else if (state == SEAT_OPENING && error) {
        handle_failed_start(pool, seat, error);
    } else if (state == SEAT_OPENING) {
        pool->failed_starts = 0;
        pool->reads_code = json_is_true(json_object_get(reply, "reads_code"));
    } else if (error) {
        handle_failure(pool, seat, error);
    } else {
        seat->task->spent += (double)(g_get_monotonic_time() - seat->began) / G_USEC_PER_SEC;
        task_advance(seat->task, seat->step, reply, pool->run);
        if (seat->step.kind == STEP_RELEASE)
            finish_task(pool, seat, seat->task);
    }
}

static void await_outcome(Pool *pool)
{
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    for (guint i = 0; i < pool->seats->len; i++)
        g_ptr_array_add(workers, ((Seat *)pool->seats->pdata[i])->worker);
    guint index = 0;
    if (g_ptr_array_find(workers, workers_wait(workers, PROGRESS_SECONDS), &index))
        handle_outcome(pool, pool->seats->pdata[index]);
}

static guint choose_seats(const Subject *subject, const PoolSettings *settings, guint jobs)
{
    const guint cores = (guint)os_usable_cores();
    if (settings->workers > 0)
        return MIN((guint)settings->workers, jobs);
    if (subject->target || subject->device->type == DEVICE_CPU)
        return MIN(MIN(cores, MOST_WORKERS), jobs);
    /* One core stays free for the worker that drives the device. */
    return MAX(MIN(MIN(cores - 1, MOST_GPU_WORKERS), jobs / JOBS_A_GPU_WORKER), 1);
}

/* Waits until no other clprobe uses the device. All CPU devices are the same cores. */
static int lock_device(const Subject *subject)
{
    const Device *device = subject->device;
    g_autofree char *name =
        device->type == DEVICE_CPU
            ? g_strdup("clprobe/cpu")
            : g_strdup_printf("clprobe/%" G_GINT64_FORMAT "/%s", device->slot, device->name);
    int lock = -1;
    for (bool told = false; !subject->target && !interrupted() && !os_try_lock_name(name, &lock);
         told = true) {
        if (!told)
            say("waiting for another clprobe to finish with %s", device->name);
        g_usleep(G_USEC_PER_SEC / 20);
    }
    return lock;
}

void pool_run(Subject *subject, const GArray *jobs, const PoolSettings *settings, Run *run)
{
    g_autofree Task *tasks = g_new0(Task, jobs->len);
    g_autoptr(GPtrArray) seats = g_ptr_array_new_with_free_func(seat_free);
    Pool pool = {.subject = subject,
                 .settings = settings,
                 .run = run,
                 .seats = seats,
                 .wanted_seats = choose_seats(subject, settings, jobs->len),
                 .shares_cores = subject->device->type == DEVICE_CPU,
                 .reads_code = subject->target != NULL};
    pool.batch = pool.wanted_seats * BATCH_A_WORKER;
    for (guint i = 0; i < jobs->len; i++) {
        tasks[i] = (Task){.job = g_array_index(jobs, Job, i), .number = i};
        g_queue_push_tail(&pool.waiting, &tasks[i]);
    }

    const int lock = lock_device(subject);
    while (!interrupted() && (pool.done < jobs->len || seats->len > 0)) {
        schedule(&pool);
        await_outcome(&pool);
        if (settings->progress)
            settings->progress(run, pool.done, jobs->len, settings->data);
    }
    g_ptr_array_set_size(seats, 0);
    if (lock >= 0)
        close(lock);

    run->complete = pool.done == jobs->len;
    plan_sort_cells(jobs, run->cells);
    g_queue_clear(&pool.waiting);
    g_queue_clear(&pool.suspects);
    for (guint i = 0; i < jobs->len; i++)
        g_free(tasks[i].suspicion);
}
