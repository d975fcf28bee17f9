/* The driver's objects. The loader requires that each starts with the dispatch table. A context
 * and a queue are their device again, since neither has any state of its own. */
#pragma once

#include <CL/cl_icd.h>

#include "script.h"

enum { MOST_ARGS = 64 };

typedef struct {
    const cl_icd_dispatch *dispatch;
    const Line *line;
    GPtrArray *devices;
} Platform;

typedef struct {
    const cl_icd_dispatch *dispatch;
    const Line *line;
    const char *name;
    Platform *platform;
} Device;

typedef struct {
    const cl_icd_dispatch *dispatch;
    const Device *device;
    const char *source, *options, *log; /* interned */
    int references;
} Program;

typedef struct {
    const cl_icd_dispatch *dispatch;
    size_t size;
    guint8 bytes[];
} Buffer;

typedef struct {
    const cl_icd_dispatch *dispatch;
    Moment moment;
    cl_uint arg_count;
    int trips_arg;
    bool is_output[MOST_ARGS];
    Buffer *outputs[MOST_ARGS];
    bool launched;
    bool is_idle; /* clprobe's own kernel, which it really computes */
} Kernel;

extern cl_icd_dispatch dispatch;

/* Each file fills in its own part of the table. */
void add_program_calls(void);
void add_launch_calls(void);

/* The last three arguments of every clGet...Info call. */
typedef struct {
    size_t room;
    void *value;
    size_t *size;
} Query;

cl_int answer(Query query, const void *value, size_t size);
cl_int answer_text(Query query, const char *text);
#define ANSWER(query, type, value) answer(query, &(type){value}, sizeof(type))

/* Stores the status where the caller wants it, and returns the object unless that is an error. */
void *created(void *object, cl_int status, cl_int *place);
