#include "runner/pool.h"

#include "base/text.h"
#include "launch/merge.h"
#include "os/interrupt.h"
#include "os/load.h"
#include "os/system.h"
#include "runner/state.h"

static constexpr double PROGRESS_SECONDS = 0.2;

static void member_free(void *data)
{
    PoolWorker *member = data;
    g_clear_pointer(&member->worker, worker_free);
    g_queue_clear(&member->held);
    g_free(member);
}

void pool_watch_load(Pool *pool)
{
    pool->load = os_watch_load();
    pool->load_seen = g_get_monotonic_time();
}

/* How long to wait for a worker before something else is due. */
static double patience(Pool *pool)
{
    const double pause = schedule_pause(pool);
    if (!schedule_is_idle(pool))
        return pause > 0 ? MIN(pause, PROGRESS_SECONDS) : PROGRESS_SECONDS;
    /* Waiting for a pass, the machine can be watched for nothing. */
    if (pool->shares_cores && pause > 0 && pause < PROGRESS_SECONDS) {
        pool_watch_load(pool);
        return MAX(schedule_pause(pool), 0);
    }
    return CLAMP(pause, 0, PROGRESS_SECONDS);
}

static void await_outcome(Pool *pool)
{
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    for (guint i = 0; i < pool->members->len; i++)
        g_ptr_array_add(workers, ((PoolWorker *)pool->members->pdata[i])->worker);
    guint index = 0;
    if (g_ptr_array_find(workers, workers_wait(workers, patience(pool)), &index))
        handle_outcome(pool, pool->members->pdata[index]);
}

/* The one that has run the most jobs has the most programs. */
static void keep_worker(Pool *pool)
{
    PoolWorker *kept = NULL;
    for (guint i = 0; i < pool->members->len; i++) {
        PoolWorker *member = pool->members->pdata[i];
        if (member->state == WORKER_IDLE && !member->retiring &&
            member->taken > (kept ? kept->taken : 0))
            kept = member;
    }
    if (!kept || pool->handle->spare)
        return;
    pool->handle->spare = g_steal_pointer(&kept->worker);
    pool->handle->spare_jobs = kept->taken;
    g_ptr_array_remove(pool->members, kept);
}

/* Waits until no other clprobe uses the device. All CPU devices are the same cores. A card's slot
 * changes with CUDA_VISIBLE_DEVICES and its like, so it serves only without an address. */
static int lock_device(const DeviceHandle *handle)
{
    const Device *device = handle->device;
    g_autofree char *name = device->type == DEVICE_CPU ? g_strdup("clprobe/cpu")
                            : handle->address ? g_strconcat("clprobe/", handle->address, NULL)
                                              : g_strdup_printf("clprobe/%" G_GINT64_FORMAT "/%s",
                                                                device->slot, device->name);
    int lock = -1;
    for (bool told = false; !handle->target && !interrupted() && !os_try_lock_name(name, &lock);
         told = true) {
        if (!told)
            say("waiting for another clprobe to finish with %s", device->name);
        g_usleep(G_USEC_PER_SEC / 20);
    }
    return lock;
}

void pool_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings, Run *run)
{
    g_autofree Task *tasks = g_new0(Task, jobs->len);
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(member_free);
    Pool pool = {.handle = handle,
                 .settings = settings,
                 .run = run,
                 .members = members,

                 .reads_code = handle->target != NULL};
    if (settings->outputs_folder)
        text_take(&run->outputs_folder, g_strdup(settings->outputs_folder));
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        tasks[i] = (Task){.job = *job, .number = i, .mergeable = merge_allows(job->launch)};
        tasks[i].job.omits_detail |= settings->omits_detail;
        g_queue_push_tail(&pool.waiting, &tasks[i]);
    }
    schedule_begin(&pool);

    const int lock = lock_device(handle);
    while (!interrupted() && (pool.done < jobs->len || members->len > 0)) {
        schedule(&pool);
        await_outcome(&pool);
        if (settings->keeps_worker && pool.done == jobs->len)
            keep_worker(&pool);
        if (settings->progress)
            settings->progress(run, pool.done, jobs->len, settings->data);
    }
    g_ptr_array_set_size(members, 0);
    os_unlock_name(lock);

    run->complete = pool.done == jobs->len;
    plan_sort_cells(jobs, run->cells);
    g_queue_clear(&pool.waiting);
    g_queue_clear(&pool.suspects);
    for (guint i = 0; i < jobs->len; i++) {
        g_free(tasks[i].suspicion);
        json_decref(tasks[i].plans);
    }
}
