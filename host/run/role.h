/* The three versions of a probe's kernel. */
#pragma once

typedef enum { ROLE_PLAIN, ROLE_HAND, ROLE_CONTROL, ROLE_COUNT } Role;

/* The kernels that someone would ship come first: plain, or a single kernel, and hand. */
#define SHIPPED_ROLES ROLE_CONTROL

extern const char *const role_names[];
