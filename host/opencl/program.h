/* Building programs. A failure to compile is ERROR_BUILD, with the log below its first line. */
#pragma once

#include "opencl/runtime.h"

cl_program program_build(const Runtime *runtime, const char *source, const char *options,
                         GError **error);

/* Compiles each of the NULL-ended `sources` apart, and links them. */
cl_program program_link(const Runtime *runtime, const char *const *sources, const char *options,
                        GError **error);

cl_program program_load(const Runtime *runtime, GBytes *binary, const char *options,
                        GError **error);

GBytes *program_binary(cl_program program, GError **error);
char *program_log(const Runtime *runtime, cl_program program);

GStrv program_kernel_names(cl_program program, GError **error);

cl_program program_retain(cl_program program);
void program_release(cl_program program);

/* Those of the build options that the specification also gives the linker. */
char *program_link_options(const char *options);
