/* Reads an `arg` line. */
#pragma once

#include "launch/launch.h"

/* Parses what follows "arg:". `launch` holds the earlier arguments, and its path places files. */
Arg *arg_parse(const char *text, const Launch *launch, GError **error);

/* Finds the argument that another line names. */
bool arg_position(const Launch *launch, const char *name, guint *position, GError **error);
