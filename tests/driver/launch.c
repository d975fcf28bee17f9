/* Buffers, launches and their events. A launch really takes the time that it plays, and its event
 * shows exactly that time, so verdicts from events do not depend on the machine's load. */
#include <math.h>
#include <string.h>

#include "objects.h"

enum { BURST_LAUNCHES = 7, BURST_PERIOD = 41 };

typedef struct {
    const cl_icd_dispatch *dispatch;
    cl_int outcome;
    bool has_stamps;
    cl_ulong start, end;
} Event;

static size_t live_buffers;

static cl_mem create_buffer(cl_context context, cl_mem_flags, size_t size, void *, cl_int *status)
{
    const cl_int outcome =
        script_play(&(Moment){.stage = "buffer", .device = ((Device *)context)->name});
    Buffer *buffer = outcome ? NULL : g_malloc0(sizeof *buffer + size);
    if (buffer)
        *buffer = (Buffer){&dispatch, size};
    live_buffers += buffer != NULL;
    return created(buffer, outcome, status);
}

static cl_int release_buffer(cl_mem id)
{
    live_buffers--;
    g_free(id);
    return CL_SUCCESS;
}

static cl_int write_buffer(cl_command_queue, cl_mem id, cl_bool, size_t offset, size_t size,
                           const void *from, cl_uint, const cl_event *, cl_event *)
{
    memcpy(((Buffer *)id)->bytes + offset, from, size);
    return CL_SUCCESS;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem id, cl_bool, size_t offset, size_t size,
                          void *to, cl_uint, const cl_event *, cl_event *)
{
    memcpy(to, ((Buffer *)id)->bytes + offset, size);
    return script_play(&(Moment){.stage = "read", .device = ((Device *)queue)->name});
}

static double trips_made(const Kernel *kernel, const Line *cost)
{
    return MIN((double)kernel->moment.trips, line_number(cost, "limit", INFINITY));
}

static void compute_idle(const Kernel *kernel, const Line *cost)
{
    const cl_uint count = (cl_uint)trips_made(kernel, cost);
    cl_uint x = 1;
    for (cl_uint i = 0; i < count; i++)
        x = x * 3 + i;
    if (count > 0)
        memcpy(kernel->outputs[0]->bytes, &x, sizeof x);
}

/* What clprobe puts after the end of a buffer. */
enum { GUARD_BYTE = 0xC3 };

static void write_outputs(const Kernel *kernel)
{
    g_autoptr(Line) output = script_settings("output", &kernel->moment);
    static guint launches;
    const float value =
        (float)(line_number(output, "value", 1) + line_number(output, "drift", 0) * ++launches);
    if (g_str_equal(line_text(output, "value", ""), "none"))
        return;
    for (cl_uint i = 0; i < kernel->arg_count; i++) {
        Buffer *buffer = kernel->outputs[i];
        for (size_t at = 0; buffer && at < buffer->size && buffer->bytes[at] != GUARD_BYTE;
             at += sizeof value)
            memcpy(buffer->bytes + at, &value, MIN(sizeof value, buffer->size - at));
    }
}

static gint64 duration(const Kernel *kernel, const Line *cost)
{
    static GRand *random;
    static guint launches;
    if (!random)
        random = g_rand_new_with_seed(1);
    launches++;

    const double usual = g_str_equal(kernel->moment.kernel, "control") ? 1000 : 100;
    const double trip = kernel->is_idle ? 1 : line_number(cost, "trip", usual);
    const double time = line_number(cost, "launch", 2000) + trips_made(kernel, cost) * trip +
                        (kernel->launched ? 0 : line_number(cost, "first", 0));
    const double noise = 1 + line_number(cost, "noise", 0) * g_rand_double_range(random, -1, 1);
    const double drift = 1 + line_number(cost, "drift", 0) * launches;
    const double burst =
        launches % BURST_PERIOD < BURST_LAUNCHES ? line_number(cost, "burst", 1) : 1;
    const double hump = g_rand_boolean(random) ? line_number(cost, "hump", 1) : 1;
    static bool stutters;
    stutters ^= kernel->moment.trips > 1 && line_text(cost, "stutter", NULL);
    return (gint64)(time * line_number(cost, "factor", 1) * noise * drift * burst * hump *
                    (stutters ? line_number(cost, "stutter", 1) : 1));
}

static void stamp(Event *event, const Moment *moment, gint64 start, gint64 end)
{
    g_autoptr(Line) clock = script_settings("clock", moment);
    const char *fault = line_text(clock, "fault", "");
    const double scale = line_number(clock, "scale", 1);
    const cl_ulong tick = (cl_ulong)line_number(clock, "tick", 1);
    const cl_ulong first = (cl_ulong)((long double)start * scale) / tick * tick;
    const cl_ulong last = (cl_ulong)((long double)end * scale) / tick * tick;
    const struct {
        const char *fault;
        cl_ulong start, end;
    } rows[] = {{"", first, last},
                {"missing", 0, 0},
                {"zero", 0, 0},
                {"constant", 2, 3},
                {"reversed", last, first},
                {"fixed", first, first + (cl_ulong)line_number(clock, "duration", 1000)}};
    size_t row = 0;
    while (!g_str_equal(rows[row].fault, fault))
        if (++row == G_N_ELEMENTS(rows))
            g_error("the script has the unknown clock fault '%s'", fault);
    event->has_stamps = !g_str_equal(fault, "missing");
    event->start = rows[row].start;
    event->end = rows[row].end;
}

static cl_int launch(cl_command_queue, cl_kernel id, cl_uint dimensions, const size_t *,
                     const size_t *global, const size_t *, cl_uint, const cl_event *,
                     cl_event *made)
{
    Kernel *kernel = (Kernel *)id;
    Moment *moment = &kernel->moment;
    moment->buffers = live_buffers;
    moment->items = 1;
    for (cl_uint i = 0; i < dimensions; i++)
        moment->items *= global[i];
    moment->stage = "launch";
    const cl_int status = script_play(moment);
    if (status != CL_SUCCESS)
        return status;

    Event event = {.dispatch = &dispatch};
    const gint64 start = now_nanoseconds();
    g_autoptr(Line) cost = script_settings("cost", moment);
    const gint64 end = start + duration(kernel, cost);
    kernel->launched = true;
    if (kernel->is_idle)
        compute_idle(kernel, cost);
    else
        write_outputs(kernel);
    stamp(&event, moment, start, end);
    wait_until(end);
    moment->stage = "wait";
    event.outcome = script_play(moment);
    if (made)
        *made = g_memdup2(&event, sizeof event);
    return CL_SUCCESS;
}

/* Like some real drivers, it reports a kernel's failure only in the event. */
static cl_int wait_for_events(cl_uint, const cl_event *)
{
    return CL_SUCCESS;
}

static cl_int event_info(cl_event id, cl_event_info name, size_t room, void *value, size_t *size)
{
    const Query query = {room, value, size};
    return name == CL_EVENT_COMMAND_EXECUTION_STATUS ? ANSWER(query, cl_int, ((Event *)id)->outcome)
                                                     : CL_INVALID_VALUE;
}

static cl_int profiling_info(cl_event id, cl_profiling_info name, size_t room, void *value,
                             size_t *size)
{
    const Event *event = (Event *)id;
    const Query query = {room, value, size};
    if (!event->has_stamps)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    return ANSWER(query, cl_ulong, name == CL_PROFILING_COMMAND_END ? event->end : event->start);
}

static cl_int release_event(cl_event id)
{
    g_free(id);
    return CL_SUCCESS;
}

void add_launch_calls(void)
{
    dispatch.clCreateBuffer = create_buffer;
    dispatch.clReleaseMemObject = release_buffer;
    dispatch.clEnqueueWriteBuffer = write_buffer;
    dispatch.clEnqueueReadBuffer = read_buffer;
    dispatch.clEnqueueNDRangeKernel = launch;
    dispatch.clWaitForEvents = wait_for_events;
    dispatch.clGetEventInfo = event_info;
    dispatch.clGetEventProfilingInfo = profiling_info;
    dispatch.clReleaseEvent = release_event;
}
