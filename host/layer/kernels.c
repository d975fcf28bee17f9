#include "layer/kernels.h"

#include <stdlib.h>
#include <string.h>

#include "layer/objects.h"
#include "layer/programs.h"
#include "layer/record.h"
#include "layer/system.h"

static Span name_of(cl_kernel handle)
{
    size_t size = 0;
    next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    char *name = calloc(1, size + 1);
    if (name)
        next.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    const Span span = record_text(name ? name : "");
    free(name);
    return span;
}

static bool is_chosen(const char *name)
{
    const LedgerSettings *settings = &ledger->settings;
    bool chosen = settings->glob_count == 0;
    for (uint32_t i = 0; !chosen && i < settings->glob_count; i++)
        chosen = system_matches(settings->globs[i], name);
    return chosen;
}

static Kernel *track(cl_kernel handle, ProgramRecord program)
{
    cl_uint count = 0;
    if (handle)
        next.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    Kernel *kernel = object_add(handle, OBJECT_KERNEL, sizeof *kernel + count * sizeof(KernelArg));
    if (kernel) {
        kernel->program = program;
        kernel->name = name_of(handle);
        kernel->chosen = is_chosen(record_at(kernel->name));
        kernel->arg_count = count;
    }
    return kernel;
}

static cl_kernel create(cl_program program, const char *name, cl_int *status)
{
    cl_kernel handle = next.clCreateKernel(program, name, status);
    track(handle, program_record(program));
    return handle;
}

static cl_int create_all(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *count_ret)
{
    cl_uint own = 0, *count = count_ret ? count_ret : &own;
    const cl_int status = next.clCreateKernelsInProgram(program, room, handles, count);
    for (cl_uint i = 0; status == CL_SUCCESS && handles && i < *count && i < room; i++)
        track(handles[i], program_record(program));
    return status;
}

const void *kernel_arg_value(const KernelArg *arg)
{
    return arg->size > sizeof arg->small ? arg->large : arg->small;
}

static void pass_value(KernelArg *arg, const void *value, size_t size)
{
    unsigned char *place = arg->small;
    if (size > sizeof arg->small) {
        free(arg->large);
        place = arg->large = malloc(size);
    }
    arg->passed = place ? PASSED_VALUE : PASSED_NOTHING;
    arg->size = size;
    if (place)
        memcpy(place, value, size);
}

static void pass_memory(Kernel *kernel, KernelArg *arg, const Memory *memory)
{
    arg->passed = memory->pipe ? PASSED_PIPE : PASSED_MEMORY;
    arg->memory = *memory;
    atomic_store_explicit(&kernel->memory_changed, true, memory_order_relaxed);
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *status)
{
    cl_kernel handle = next.clCloneKernel(original, status);
    const Kernel *from = object_find(original, OBJECT_KERNEL);
    Kernel *kernel = from ? track(handle, from->program) : NULL;
    if (!kernel)
        return handle;
    kernel->reaches_svm = from->reaches_svm;
    kernel->memory_changed = true;
    for (cl_uint i = 0; i < kernel->arg_count; i++) {
        kernel->args[i] = from->args[i];
        kernel->args[i].large = NULL;
        if (from->args[i].passed == PASSED_VALUE)
            pass_value(&kernel->args[i], kernel_arg_value(&from->args[i]), from->args[i].size);
    }
    return handle;
}

static cl_int retain(cl_kernel handle)
{
    Kernel *kernel = object_find(handle, OBJECT_KERNEL);
    if (kernel)
        object_retain(kernel);
    return next.clRetainKernel(handle);
}

static cl_int release(cl_kernel handle)
{
    Kernel *kernel = object_find(handle, OBJECT_KERNEL);
    if (kernel && object_release(kernel)) {
        for (cl_uint i = 0; i < kernel->arg_count; i++)
            free(kernel->args[i].large);
        object_remove(kernel);
    }
    return next.clReleaseKernel(handle);
}

/* Drivers need not say what a parameter is, so a value that is a live handle is taken for one. */
static cl_int set_arg(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    const cl_int status = next.clSetKernelArg(handle, index, size, value);
    Kernel *kernel = status == CL_SUCCESS ? object_find(handle, OBJECT_KERNEL) : NULL;
    if (!kernel || index >= kernel->arg_count)
        return status;
    KernelArg *arg = &kernel->args[index];
    const void *object = NULL;
    if (value && size == sizeof object)
        memcpy(&object, value, size);
    const Memory *memory = object ? object_find(object, OBJECT_MEMORY) : NULL;
    const SamplerRecord *sampler = object && !memory ? object_find(object, OBJECT_SAMPLER) : NULL;
    if (memory) {
        pass_memory(kernel, arg, memory);
    } else if (sampler) {
        arg->passed = PASSED_SAMPLER;
        arg->sampler = *sampler;
    } else if (value) {
        pass_value(arg, value, size);
    } else {
        arg->passed = PASSED_LOCAL;
        arg->size = size;
    }
    return status;
}

static cl_int set_svm_arg(cl_kernel handle, cl_uint index, const void *pointer)
{
    const cl_int status = next.clSetKernelArgSVMPointer(handle, index, pointer);
    Kernel *kernel = status == CL_SUCCESS ? object_find(handle, OBJECT_KERNEL) : NULL;
    if (!kernel || index >= kernel->arg_count)
        return status;
    Memory memory;
    if (!pointer)
        pass_value(&kernel->args[index], &pointer, sizeof pointer);
    else if (memory_of_svm(pointer, &memory))
        pass_memory(kernel, &kernel->args[index], &memory);
    else
        kernel->args[index].passed = PASSED_NOTHING;
    return status;
}

static cl_int set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size,
                            const void *value)
{
    const cl_int status = next.clSetKernelExecInfo(handle, name, size, value);
    Kernel *kernel = status == CL_SUCCESS ? object_find(handle, OBJECT_KERNEL) : NULL;
    if (kernel && name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
        kernel->reaches_svm = size > 0;
    return status;
}

static void note_overlaps(const Kernel *kernel, KernelRecord *record)
{
    const cl_uint count = kernel->arg_count < LEDGER_ARGS ? kernel->arg_count : LEDGER_ARGS;
    const KernelArg *args = kernel->args;
    for (cl_uint i = 0; i < count; i++)
        for (cl_uint j = i + 1; args[i].passed == PASSED_MEMORY && j < count; j++)
            if (args[j].passed == PASSED_MEMORY &&
                memory_overlaps(&args[i].memory, &args[j].memory)) {
                ledger->overlaps[record - ledger->kernels][i][j / 8] |= (uint8_t)(1U << j % 8);
                record->overlapped = true;
            }
}

KernelRecord *kernel_note_launch(Kernel *kernel)
{
    KernelRecord *record = kernel->record;
    if (!record) {
        const uint32_t identity[] = {kernel->program.files.at, kernel->program.gap,
                                     kernel->name.at};
        bool added = false;
        record = RECORD_ROW(ledger->kernels, record_hash(identity, sizeof identity), FIND_OR_ADD,
                            &added);
        if (added) {
            record->program = kernel->program;
            record->name = kernel->name;
        }
        kernel->record = record;
    }
    if (record && kernel->memory_changed) {
        atomic_store_explicit(&kernel->memory_changed, false, memory_order_relaxed);
        note_overlaps(kernel, record);
    }
    return record;
}

void hook_kernels(cl_icd_dispatch *table)
{
    table->clCreateKernel = create;
    table->clCreateKernelsInProgram = create_all;
    table->clCloneKernel = clone_kernel;
    table->clRetainKernel = retain;
    table->clReleaseKernel = release;
    table->clSetKernelArg = set_arg;
    table->clSetKernelArgSVMPointer = set_svm_arg;
    table->clSetKernelExecInfo = set_exec_info;
}
