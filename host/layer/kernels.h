/* Keeps each kernel's arguments as the application last set them. */
#pragma once

#include "layer/memory.h"

typedef struct {
    Passed passed;
    size_t size;
    union {
        Memory memory;
        SamplerRecord sampler;
        unsigned char small[sizeof(Memory)];
    };
    unsigned char *large; /* a value that does not fit `small` */
} KernelArg;

typedef struct {
    ProgramRecord program;
    Span name;
    bool chosen;                  /* by --kernel */
    bool reaches_svm;             /* through pointers that are no arguments */
    atomic_bool memory_changed;   /* since its overlaps were last noted */
    KernelRecord *_Atomic record; /* from its first launch on */
    ShapeRecord *_Atomic last_shape;
    cl_uint arg_count;
    KernelArg args[];
} Kernel;

const void *kernel_arg_value(const KernelArg *arg);

/* Its row in the ledger, or NULL when that is full. Notes which arguments overlap now. */
KernelRecord *kernel_note_launch(Kernel *kernel);
