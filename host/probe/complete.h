/* What a header leaves unsaid, and the checks that need more than one of its lines. */
#pragma once

#include "probe/probe.h"

/* Finishes the launch's last argument, once the range is known. */
bool complete_arg(const Launch *launch, Arg *arg, GError **error);

/* Whether the data file holds just what the argument does. */
bool complete_check_file(const Launch *launch, const Arg *arg, const char *path, GError **error);

/* Gives a launch without arguments the usual four. */
bool complete_default_args(Launch *launch, GError **error);

/* Which roles the header has a line for: of any key, for the kernel, and for the source. */
typedef struct {
    bool any[ROLE_COUNT], kernel[ROLE_COUNT], source[ROLE_COUNT];
} RoleLines;

/* Decides which variants there must be, and gives each its source and its arguments. */
bool complete_variants(Probe *probe, const RoleLines *given, int *line, GError **error);
