/* The header's keys that describe the launch: its range and its arguments. keys.c has the table. */
#pragma once

#include "probe/probe.h"

/* One line of a header, and what it applies to. */
typedef struct {
    Probe *probe;
    Launch *launch;
    Role role; /* for the keys of one variant */
    const char *value;
    int line;
} Setting;

typedef bool KeyHandler(const Setting *setting, GError **error);

KeyHandler set_global, set_local, set_offset;
KeyHandler add_arg, set_role_args, add_expectation, add_layout, add_overlap, add_default_args;
