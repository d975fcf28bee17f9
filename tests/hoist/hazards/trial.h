/* Runs generated kernels under Oclgrind, which reports bad accesses and races. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

#include "generator.h"

typedef struct {
    cl_uint in[INPUTS];
    cl_uint written[3][ITEMS * SLICE]; /* p, q and shared */
    cl_int n, m;
    cl_uint k, d;
    cl_float x;
    bool overlaps; /* q is p */
} Arguments;

Arguments arguments_new(GRand *random, bool overlaps);

/* Oclgrind must be the loader's only platform. Its reports go to the file `log`. */
void trial_begin(const char *log);

/* Exits with the compiler's message when it does not build. */
cl_program trial_build(const char *source, const char *options);

/* Leaves the results in `arguments`. False when Oclgrind reported anything. */
bool trial_run(cl_program program, const char *name, Arguments *arguments);
