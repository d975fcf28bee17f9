/* Scenes in which waiting at the wrong moment would deadlock, or read the wrong bytes. */
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "application.h"

enum { THREADS = 4 };

static cl_command_queue new_queue(cl_command_queue_properties properties)
{
    cl_command_queue made = clCreateCommandQueueWithProperties(
        context, device, (cl_queue_properties[]){CL_QUEUE_PROPERTIES, properties, 0}, &status);
    must(status);
    return made;
}

static cl_event enqueue(cl_command_queue on, cl_kernel kernel, size_t global, cl_event after)
{
    cl_event event = NULL;
    must(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &global, NULL, after != NULL,
                                after ? &after : NULL, &event));
    must(clFlush(on));
    return event;
}

/* What an application can ask about a launch. */
static void describe(cl_command_queue on, cl_event event)
{
    cl_command_queue_properties properties = 0;
    cl_command_type type = 0;
    cl_ulong end = 0;
    must(clGetCommandQueueInfo(on, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    must(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    printf("%x %x %d\n", (unsigned)properties, type,
           clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
}

/* The input is written only after the launch is enqueued, and the output is overwritten from
 * the usual queue as soon as the launch's event allows. */
static void gated_on(cl_command_queue own)
{
    cl_mem in = ramp(COUNT, 1, 0), out = ramp(COUNT, 0, 0), copy = ramp(COUNT, 0, 0);
    cl_event start = clCreateUserEvent(context, NULL), written = NULL;
    static float late[COUNT] = {5, 6, 7};
    must(clEnqueueWriteBuffer(own, in, CL_FALSE, 0, sizeof late, late, 1, &start, &written));
    cl_event launched = enqueue(own, make_add(build(ADD_SOURCE, ""), in, out, 1), COUNT, written);
    must(clEnqueueCopyBuffer(queue, out, copy, 0, 0, sizeof late, 1, &launched, NULL));
    must(clEnqueueFillBuffer(queue, out, late, sizeof *late, 0, sizeof late, 0, NULL, NULL));
    must(clSetUserEventStatus(start, CL_COMPLETE));
    show(copy);
    describe(own, launched);
    must(clReleaseEvent(launched));
    fflush(stdout);
    _exit(EXIT_SUCCESS);
}

static void user_event(void)
{
    gated_on(queue);
}

static void two_queues(void)
{
    gated_on(new_queue(0));
}

static void out_of_order(void)
{
    gated_on(new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE));
}

static void never_started(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    enqueue(queue, make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), COUNT,
            clCreateUserEvent(context, NULL));
    _exit(EXIT_SUCCESS);
}

static void cancelled(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    cl_event start = clCreateUserEvent(context, NULL);
    cl_command_queue own = new_queue(0);
    enqueue(own, make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), COUNT, start);
    must(clSetUserEventStatus(start, -1));
    clFinish(own);
    show(buffer);
}

static cl_program shared_program;
static cl_mem shared_buffer;

static void *add_often(void *size)
{
    cl_kernel kernel = make_add(shared_program, shared_buffer, shared_buffer, 1);
    for (int i = 0; i < 200; i++)
        launch(kernel, *(size_t *)size / (i % 2 + 1), 8);
    must(clReleaseKernel(kernel));
    return NULL;
}

/* All update one buffer through one queue. */
static void threads(void)
{
    shared_program = build(ADD_SOURCE, "");
    shared_buffer = ramp(COUNT, 0, 0);
    pthread_t started[THREADS];
    size_t sizes[THREADS] = {64, 128, 192, 256};
    for (int i = 0; i < THREADS; i++)
        pthread_create(&started[i], NULL, add_often, &sizes[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(started[i], NULL);
    show(shared_buffer);
}

static atomic_bool called;

static void CL_CALLBACK launch_next(cl_event, cl_int, void *kernel)
{
    enqueue(queue, kernel, COUNT / 2, NULL);
    called = true;
}

static void callback(void)
{
    cl_program program = build(ADD_SOURCE, "");
    cl_mem buffer = ramp(COUNT, 0, 0);
    cl_event start = clCreateUserEvent(context, NULL);
    cl_event first = enqueue(new_queue(0), make_add(program, buffer, buffer, 1), COUNT, start);
    must(clSetEventCallback(first, CL_COMPLETE, launch_next, make_add(program, buffer, buffer, 2)));
    must(clSetUserEventStatus(start, CL_COMPLETE));
    while (!called)
        usleep(1000);
    show(buffer);
}

static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;

static void CL_CALLBACK take_lock(cl_event, cl_int, void *)
{
    called = true;
    pthread_mutex_lock(&held);
    pthread_mutex_unlock(&held);
}

/* Only for a driver with a thread for callbacks, which this keeps blocked during the launch. */
static void blocked_callback(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    cl_event start = clCreateUserEvent(context, NULL), marker = NULL;
    pthread_mutex_lock(&held);
    must(clEnqueueMarkerWithWaitList(queue, 1, &start, &marker));
    must(clSetEventCallback(marker, CL_COMPLETE, take_lock, NULL));
    must(clSetUserEventStatus(start, CL_COMPLETE));
    while (!called)
        usleep(1000);
    launch(make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), COUNT, 0);
    show(buffer);
    pthread_mutex_unlock(&held);
}

/* One buffer stays mapped for reading during the launch; the other is the host's own memory. */
static void mapped(void)
{
    static alignas(4096) float own[COUNT];
    cl_mem in = ramp(COUNT, 1, CL_MEM_ALLOC_HOST_PTR);
    cl_mem out = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof own, own, &status);
    float *view =
        clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_WRITE, 0, sizeof own, 0, NULL, NULL, NULL);
    view[3] = 99;
    must(clEnqueueUnmapMemObject(queue, in, view, 0, NULL, NULL));
    view = clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_READ, 0, sizeof own, 0, NULL, NULL, NULL);
    cl_event launched = enqueue(queue, make_add(build(ADD_SOURCE, ""), in, out, 1), COUNT, NULL);
    show(out);
    printf("%g\n", view[3]);
    describe(queue, launched);
}

/* One child only ends; the other becomes the scene `plain`. */
static void children(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    launch(make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), COUNT, 0);
    show(buffer);
    for (int i = 0; i < 2; i++) {
        if (fork() == 0)
            _exit(i ? execl("/proc/self/exe", "application", "plain", NULL) : 0);
        wait(NULL);
    }
}

/* Only for a CPU's driver, whose kernels run in the application's process. */
static void crash(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    launch(make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), COUNT, 0);
    cl_kernel wild = kernel_of(
        build("kernel void wild(global float *x, ulong far) { x[far] = 1; }\n", ""), "wild");
    set_memory(wild, 0, buffer);
    SET(wild, 1, cl_ulong, (cl_ulong)1 << 58);
    launch(wild, 1, 0);
    show(buffer);
}

/* As many small launches as the argument says, with their arguments set anew each time. */
static void launch_many(unsigned long between_waits)
{
    cl_mem buffers[] = {ramp(COUNT, 0, 0), ramp(COUNT, 0, 0)};
    cl_kernel kernel = make_add(build(ADD_SOURCE, NULL), buffers[0], buffers[1], 1);
    for (unsigned long i = 0, count = strtoul(scene_argument, NULL, 10); i < count; i++) {
        set_memory(kernel, 0, buffers[i % 2]);
        set_memory(kernel, 1, buffers[1 - i % 2]);
        SET(kernel, 2, float, 1);
        launch(kernel, COUNT, COUNT);
        if ((i + 1) % between_waits == 0)
            must(clFinish(queue));
    }
    show(buffers[0]);
}

static void many(void)
{
    launch_many(100);
}

static void many_awaited(void)
{
    launch_many(1);
}

static void many_shapes(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    cl_kernel kernel = make_add(build(ADD_SOURCE, ""), buffer, buffer, 1);
    for (size_t size = 1; size <= COUNT; size++)
        launch(kernel, size, 1);
    show(buffer);
}

const Scene queue_scenes[] = {
    {"user-event", user_event},
    {"two-queues", two_queues},
    {"out-of-order", out_of_order},
    {"never-started", never_started},
    {"cancelled", cancelled},
    {"threads", threads},
    {"callback", callback},
    {"blocked-callback", blocked_callback},
    {"mapped", mapped},
    {"children", children},
    {"crash", crash},
    {"many", many},
    {"many-awaited", many_awaited},
    {"many-shapes", many_shapes},
    {NULL, NULL},
};
