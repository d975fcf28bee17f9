/* Kernels and what the driver says about them. */
#pragma once

#include "opencl/runtime.h"

/* Sets *kernel to NULL, without an error, when the program has none of that name. */
bool kernel_create(cl_program program, const char *name, cl_kernel *kernel, GError **error);
void kernel_release(cl_kernel kernel);

typedef enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_LOCAL } AddressSpace;

typedef struct {
    AddressSpace space; /* constant memory and images count as global */
    bool has_access; /* it is read_only, write_only or read_write, as only images and pipes are */
    char type[128];  /* such as "float4*" */
    char name[128];  /* "" where the driver does not say */
} KernelArg;

unsigned kernel_arg_count(cl_kernel kernel);
/* False where the driver does not say, as it need not for a linked or loaded program. */
bool kernel_arg_describe(cl_kernel kernel, unsigned index, KernelArg *arg);
bool kernel_arg_set(cl_kernel kernel, unsigned index, size_t size, const void *value,
                    GError **error);

size_t kernel_group_limit(const Runtime *runtime, cl_kernel kernel);
/* With the local arguments that are set; 0 where the driver does not say. */
size_t kernel_local_bytes(const Runtime *runtime, cl_kernel kernel);
/* Its reqd_work_group_size; false when it has none. */
bool kernel_required_group(const Runtime *runtime, cl_kernel kernel, size_t local[3]);

/* Fills in private bytes and spills where the driver's figures are real. */
void kernel_record_resources(const Runtime *runtime, cl_kernel kernel, Measurement *variant);
