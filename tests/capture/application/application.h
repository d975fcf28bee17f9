/* An OpenCL application for `clprobe capture` to record. `application SCENE` plays one scene, and
 * prints what it computes, so that a run under capture can be compared with one without. */
#pragma once

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 256 };

typedef struct {
    const char *name;
    void (*play)(void);
} Scene;

/* Each ends with a NULL name. */
extern const Scene argument_scenes[], program_scenes[], queue_scenes[], result_scenes[];

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern cl_int status;
extern const char *scene_argument; /* "" when there is none */

#define must(call) check(call, #call)
void check(cl_int result, const char *call);

/* Of ADD_SOURCE's kernel `add`: out[i] = in[i] + amount. */
extern const char ADD_SOURCE[];
cl_kernel make_add(cl_program program, cl_mem in, cl_mem out, float amount);

cl_program from_source(const char *source);
cl_program build(const char *source, const char *options);
cl_kernel kernel_of(cl_program program, const char *name);

/* `count` floats that rise from `first`. */
cl_mem ramp(size_t count, float first, cl_mem_flags flags);
cl_mem part_of(cl_mem whole, size_t first, size_t count);
void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory);
#define SET(kernel, index, type, ...)                                                              \
    must(clSetKernelArg(kernel, index, sizeof(type), &(type){__VA_ARGS__}))

/* On `queue`. A `local` of 0 leaves it to the driver. */
void launch(cl_kernel kernel, size_t global, size_t local);

/* Prints a hash of the buffer. */
void show(cl_mem buffer);
