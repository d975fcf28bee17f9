#include "layer/keep.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "layer/events.h"
#include "layer/queues.h"
#include "layer/record.h"

enum { INFO_SIZE = 1024 };

cl_int call_forward(const Call *call, cl_event *event)
{
    if (call->task)
        return next.clEnqueueTask(call->queue, call->kernel, call->after.count, call->after.events,
                                  event);
    return next.clEnqueueNDRangeKernel(call->queue, call->kernel, call->dimensions, call->offset,
                                       call->global, call->local, call->after.count,
                                       call->after.events, event);
}

static Span device_text(cl_device_id device, cl_device_info name)
{
    size_t size = 0;
    next.clGetDeviceInfo(device, name, 0, NULL, &size);
    char *text = calloc(1, size + 1);
    if (text)
        next.clGetDeviceInfo(device, name, size, text, NULL);
    const Span span = record_text(text ? text : "");
    free(text);
    return span;
}

static Span parameter_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name)
{
    char text[INFO_SIZE] = "";
    next.clGetKernelArgInfo(kernel, index, name, sizeof text - 1, text, NULL);
    return record_text(text);
}

/* Variables outside any function keep their values from one launch to the next. They came with
 * OpenCL C 2.0; some drivers count constants too, so older programs are not asked about. */
static bool has_global_variables(const Kernel *kernel, cl_kernel handle, cl_device_id device)
{
    const FileRecord *unit = record_at(kernel->program.files);
    const char *standard = strstr(record_at(unit->name), "-cl-std=");
    if (!standard || strncmp(standard, "-cl-std=CL1", strlen("-cl-std=CL1")) == 0)
        return false;
    cl_program program = NULL;
    size_t size = 0;
    next.clGetKernelInfo(handle, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    next.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE,
                               sizeof size, &size, NULL);
    return size > 0;
}

static bool enqueues_kernels(const Kernel *kernel)
{
    const FileRecord *files = record_at(kernel->program.files);
    for (size_t i = 0; queues_any_on_device() && i < kernel->program.files.size / sizeof *files;
         i++)
        if (files[i].text.at && strstr(record_at(files[i].text), "enqueue_kernel"))
            return true;
    return false;
}

static Gap describe_arg(const KernelArg *arg, cl_kernel kernel, cl_uint index, ArgRecord *record)
{
    *record = (ArgRecord){.passed = arg->passed, .size = arg->size};
    if (next.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                sizeof record->address_space, &record->address_space,
                                NULL) == CL_SUCCESS) {
        record->name = parameter_text(kernel, index, CL_KERNEL_ARG_NAME);
        record->type = parameter_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    }
    switch (arg->passed) {
    case PASSED_NOTHING:
        return GAP_FOREIGN_ARG;
    case PASSED_PIPE:
        return GAP_PIPE;
    case PASSED_MEMORY:
        return arg->memory.interior ? GAP_SVM_INTERIOR : GAP_NONE;
    case PASSED_SAMPLER:
        record->sampler = arg->sampler;
        return GAP_NONE;
    case PASSED_VALUE:
        if (memory_holds_svm_pointer(kernel_arg_value(arg), arg->size))
            return GAP_SVM_POINTERS;
        record->value = record_bytes(kernel_arg_value(arg), arg->size);
        return record->value.at ? GAP_NONE : GAP_LEDGER_FULL;
    default:
        return GAP_NONE;
    }
}

/* Until regions are numbered, a part's `region` is its argument's position. */
static int by_place(const void *first, const void *second)
{
    const Memory *a = &((const Part *)first)->memory, *b = &((const Part *)second)->memory;
    if (a->space != b->space)
        return (uintptr_t)a->space < (uintptr_t)b->space ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->size < b->size) - (a->size > b->size);
}

/* Joins overlapping parts into regions. Returns how many regions there are. */
static uint32_t form_regions(LaunchRecord *launch, Part *parts, size_t count)
{
    ArgRecord *args = record_at(launch->args);
    RegionRecord *regions = record_at(launch->regions);
    qsort(parts, count, sizeof *parts, by_place);
    Memory whole = {};
    uint32_t formed = 0;
    for (Part *part = parts; part < parts + count; part++) {
        const Memory *memory = &part->memory;
        const ImageRecord *image = &memory->image;
        const uint64_t size =
            image->type ? image->size[0] * image->size[1] * image->size[2] * image->pixel_size
                        : memory->size;
        if (formed && memory_overlaps(&whole, memory)) {
            if ((image->type || whole.image.type) && memory->handle != whole.handle)
                record_gap(launch, GAP_IMAGE_ALIAS, 0);
            const uint64_t covered = whole.start + whole.size - memory->start;
            part->skip = image->type || covered > size ? size : covered;
            whole.size += size - part->skip;
            regions[formed - 1].size += size - part->skip;
        } else {
            whole = *memory;
            regions[formed++] = (RegionRecord){.size = size, .image = *image};
        }
        ArgRecord *arg = &args[part->region];
        arg->region = part->region = formed - 1;
        arg->offset = memory->start - whole.start;
        arg->size = size;
    }
    return formed;
}

/* Fills in the arguments and regions. Returns how many of `parts` it used. */
static size_t describe(LaunchRecord *launch, const Kernel *kernel, const Call *call, Part *parts)
{
    cl_device_id device = NULL;
    next.clGetCommandQueueInfo(call->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    launch->device = device_text(device, CL_DEVICE_NAME);
    launch->driver = device_text(device, CL_DRIVER_VERSION);
    launch->extensions = device_text(device, CL_DEVICE_EXTENSIONS);
    launch->args = record_reserve(kernel->arg_count * sizeof(ArgRecord));
    launch->regions = record_reserve(kernel->arg_count * sizeof(RegionRecord));
    record_gap(launch, kernel->program.gap, 0);
    record_gap(launch, launch->args.at && launch->regions.at ? GAP_NONE : GAP_LEDGER_FULL, 0);
    record_gap(launch, kernel->arg_count > LEDGER_ARGS ? GAP_TOO_MANY_ARGS : GAP_NONE, 0);
    record_gap(launch, kernel->reaches_svm ? GAP_SVM_POINTERS : GAP_NONE, 0);
    record_gap(launch, parts ? GAP_NONE : GAP_SYSTEM, ENOMEM);
    if (launch->gap || !parts)
        return 0;
    if (has_global_variables(kernel, call->kernel, device))
        record_gap(launch, GAP_GLOBAL_VARIABLES, 0);
    record_gap(launch, enqueues_kernels(kernel) ? GAP_DEVICE_QUEUE : GAP_NONE, 0);

    ArgRecord *args = record_at(launch->args);
    size_t count = 0;
    for (cl_uint i = 0; i < kernel->arg_count; i++) {
        record_gap(launch, describe_arg(&kernel->args[i], call->kernel, i, &args[i]), 0);
        if (kernel->args[i].passed == PASSED_MEMORY)
            parts[count++] = (Part){.memory = kernel->args[i].memory, .region = i};
    }
    const uint32_t formed = form_regions(launch, parts, count);
    launch->regions.size = formed * (uint32_t)sizeof(RegionRecord);
    const RegionRecord *regions = record_at(launch->regions);
    uint64_t needed = ledger->spooled_bytes;
    for (uint32_t i = 0; i < formed; i++)
        needed += MOMENTS * regions[i].size;
    record_gap(launch, needed > ledger->settings.size_limit ? GAP_SIZE_LIMIT : GAP_NONE, 0);
    return count;
}

static cl_int forward_after(const Call *call, cl_event latch, cl_event *launched)
{
    cl_event *events = latch ? calloc(call->after.count + 1, sizeof(cl_event)) : NULL;
    Call latched = *call;
    if (events) {
        for (cl_uint i = 0; i < call->after.count; i++)
            events[i] = call->after.events[i];
        events[call->after.count] = latch;
        latched.after = (WaitList){call->after.count + 1, events};
    }
    const cl_int status = call_forward(&latched, launched);
    free(events);
    if (latch)
        next.clReleaseEvent(latch);
    return status;
}

cl_int keep_launch(LaunchRecord *launch, const Kernel *kernel, const Call *call, cl_event *launched,
                   cl_event *stored)
{
    Part *parts = calloc(kernel->arg_count + 1, sizeof *parts);
    const size_t count = describe(launch, kernel, call, parts);
    launch->valid = true;
    if (!launch->gap) /* a kernel on another queue may be writing another part of a buffer */
        queues_drain();
    cl_event latch = snapshot_take(launch, BEFORE, parts, count, call->queue, call->after);
    const cl_int status = forward_after(call, latch, launched);
    launch->valid = status == CL_SUCCESS;
    *stored = NULL;
    latch = status == CL_SUCCESS
                ? snapshot_take(launch, AFTER, parts, count, call->queue, (WaitList){1, launched})
                : NULL;
    if (latch) {
        launch->contested = queues_may_overtake(call->queue);
        next.clEnqueueMarkerWithWaitList(call->queue, 2, (cl_event[]){*launched, latch}, stored);
        next.clFlush(call->queue);
        next.clReleaseEvent(latch);
    }
    free(parts);
    return status;
}
