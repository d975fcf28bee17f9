/* The commands. Each returns its exit status; when it sets *error, main() prints that. */
#pragma once

#include "cli/options.h"

typedef enum {
    EXIT_OK,
    EXIT_FINDING, /* a cell or a driver failed, or the comparison found a regression */
    EXIT_USAGE,   /* bad usage, or input that cannot be read */
    EXIT_MISSING, /* no usable device or compiler */
} ExitStatus;

typedef ExitStatus Command(const Options *options, GError **error);

Command command_run, command_inspect, command_devices, command_probes, command_init,
    command_explain, command_report, command_diff, command_accept, command_repro, command_ask,
    command_hoist;

/* It returns only when it cannot begin. Otherwise clprobe ends as the application did. */
Command command_capture;

/* A GStrv as the read-only list that most functions take. */
#define READ_ONLY(list) ((const char *const *)(list))
