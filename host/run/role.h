/* The three versions of a probe's kernel. */
#pragma once

typedef enum { ROLE_PLAIN, ROLE_HAND, ROLE_CONTROL, ROLE_COUNT } Role;

extern const char *const role_names[];
