#include "worker/subject.h"

#include "base/error.h"

json_t *subject_open_request(const Subject *subject, bool prove)
{
    return json_pack("{s:s,s:s*,s:i,s:i,s:i,s:b}", "do", "open", "target", subject->target,
                     "platform", subject->platform_index, "device", subject->device_index, "of",
                     subject->device_count, "prove", prove);
}

Subject *subject_for_target(const WorkerSettings *settings, const char *target, GError **error)
{
    Subject *subject = g_new(Subject, 1);
    *subject = (Subject){.device = device_new(),
                         .label = g_utf8_make_valid(target, -1),
                         .target = g_utf8_make_valid(target, -1),
                         .spare = worker_start(settings, NULL)};
    const double limit = worker_start_limit(settings);
    worker_ask(subject->spare, subject_open_request(subject, false), limit);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    g_ptr_array_add(workers, subject->spare);

    g_autoptr(json_t) reply = NULL;
    if (workers_wait(workers, 2 * limit))
        reply = worker_outcome(subject->spare, error);
    else
        fail(error, ERROR_DRIVER, "interrupted");
    if (reply &&
        schema_read(&device_schema, json_object_get(reply, "device"), subject->device, error))
        return subject;
    subject_free(subject);
    return NULL;
}

void subject_free(Subject *subject)
{
    g_clear_pointer(&subject->spare, worker_free);
    device_free(subject->device);
    g_free(subject->label);
    g_free(subject->target);
    g_free(subject->library);
    g_free(subject);
}
