/* The loader layer that records an application's launches. It lives inside the application, so it
 * uses the C library alone, prints nothing, and lets every call through whatever goes wrong. */
#pragma once

#include <CL/cl_layer.h>

/* The functions below this layer. */
extern cl_icd_dispatch next;

/* Each part puts its own functions into the layer's table. */
void hook_programs(cl_icd_dispatch *table);
void hook_memory(cl_icd_dispatch *table);
void hook_kernels(cl_icd_dispatch *table);
void hook_queues(cl_icd_dispatch *table);
void hook_events(cl_icd_dispatch *table);
void hook_timing(cl_icd_dispatch *table);
void hook_launches(cl_icd_dispatch *table);
void hook_extensions(cl_icd_dispatch *table);
