#include "runner/bundles.h"

#include <string.h>

enum {
    GPU_MERGED = 4, /* NVIDIA's build log has room for the registers of 13 kernels */
    MOST_MERGED = 32,
    MERGE_SEARCH = 128,         /* how far down the queue to look for jobs to merge */
    JOBS_BEFORE_RETIRING = 128, /* drivers leak, so a worker's memory is bounded by its life */
};

static int compare_lengths(gconstpointer a, gconstpointer b, void *)
{
    const size_t first = strlen(((const Task *)a)->job.launch->variants[0].source),
                 second = strlen(((const Task *)b)->job.launch->variants[0].source);
    return (first < second) - (first > second);
}

void bundles_order_for_gpu(GQueue *waiting)
{
    GQueue later = G_QUEUE_INIT;
    while (later.length < waiting->length)
        g_queue_push_head_link(&later, g_queue_pop_tail_link(waiting));
    g_queue_sort(&later, compare_lengths, NULL);
    while (later.length > 0)
        g_queue_push_tail_link(waiting, g_queue_pop_head_link(&later));
}

static void take(Pool *pool, PoolWorker *member, GQueue *queue, GList *link)
{
    Task *task = link->data;
    g_queue_delete_link(queue, link);
    g_queue_push_tail(&member->held, task);
    task->job.code = task->job.code && pool->reads_code;
    member->taken++;
    member->retiring = queue == &pool->suspects || member->taken >= JOBS_BEFORE_RETIRING;
    pool->quota -= pool->quota > 0;
}

/* On a CPU, bundles shrink towards the end, so that the workers finish together. A GPU is still
 * being timed then, and gets its first job alone so as to begin early. */
static guint bundle_size(const Pool *pool, const Task *first)
{
    if (pool->handle->target || (pool->shares_cores && first->job.code))
        return 1;
    if (!pool->shares_cores)
        return first->number == 0 ? 1 : GPU_MERGED;
    const guint room = 1 + MIN(pool->quota, pool->waiting.length);
    return MIN((room + pool->wanted_members - 1) / pool->wanted_members, MOST_MERGED);
}

static void take_companions(Pool *pool, PoolWorker *member, const Task *first)
{
    guint wanted = bundle_size(pool, first);
    GList *link = pool->waiting.head;
    for (int i = 0; link && i < MERGE_SEARCH && wanted > 1 && !member->retiring; i++) {
        GList *next = link->next;
        if (tasks_can_merge(first, link->data)) {
            take(pool, member, &pool->waiting, link);
            wanted--;
        }
        link = next;
    }
}

void bundle_take_fellow_readers(Pool *pool, PoolWorker *member, const Task *first)
{
    for (GList *link = pool->waiting.head, *next; link && !member->retiring; link = next) {
        next = link->next;
        if (tasks_read_one_program(first, link->data))
            take(pool, member, &pool->waiting, link);
    }
}

const GList *bundle_take(Pool *pool, PoolWorker *member, GQueue *queue)
{
    take(pool, member, queue, queue->head);
    const GList *first = member->held.tail;
    take_companions(pool, member, first->data);
    return first;
}
