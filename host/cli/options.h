/* The command line, parsed. */
#pragma once

#include <glib.h>

#include "device/select.h"
#include "format/format.h"

#define DEFAULT_RESULTS "results"

/* Each option belongs to a set; a command says which sets it takes and refuses the others. */
typedef enum {
    TAKES_DEVICE = 1 << 0,     /* --device, --all-platforms */
    TAKES_TARGET = 1 << 1,     /* --target, --comgr, --ocloc */
    TAKES_PROBE = 1 << 2,      /* --probe */
    TAKES_CELLS = 1 << 3,      /* --shape, --seed, and those of TAKES_BUILD */
    TAKES_WORKERS = 1 << 4,    /* --timeout, --jobs, --verbose */
    TAKES_TIMING = 1 << 5,     /* --evidence, --check-only */
    TAKES_STORE = 1 << 6,      /* --results, --no-store, --baseline */
    TAKES_FORMAT = 1 << 7,     /* --format */
    TAKES_OUTPUT = 1 << 8,     /* --output */
    TAKES_ROWS = 1 << 9,       /* --all-rows */
    TAKES_JUNIT = 1 << 10,     /* --junit */
    TAKES_THRESHOLD = 1 << 11, /* --threshold */
    TAKES_CAPTURE = 1 << 12,   /* --output, --kernel, --launch, --max-size, --refuse-binaries */
    TAKES_BUILD = 1 << 13,     /* --options, -I, -D */
    TAKES_TYPE = 1 << 14,      /* --type */
    TAKES_READMES = 1 << 15,   /* --write-readmes */
    TAKES_PATCH = 1 << 16,     /* --patch */
    TAKES_EXPECTED = 1 << 17,  /* --baseline, for a reproducer */
} OptionSets;

typedef struct {
    GStrv operands;    /* this and the other lists are never NULL */
    GStrv option_sets; /* at least one, each with -I and -D; "" stands for no options */
    GStrv devices, targets, probes, types;
    gboolean write_readmes, all_platforms, no_store, all_rows, check_only, verbose;
    bool single, parallel;                     /* the shapes asked for */
    bool timing, code;                         /* the evidence asked for */
    char *results, *output, *baseline, *junit; /* NULL when not given */
    Format format;
    double timeout;
    int jobs; /* 0 to choose by the number of cores */
    guint32 seed;
    bool seed_given;
    double threshold;        /* the factor of slowdown that fails; 0 for the device's default */
    GStrv kernels, launches; /* these and the next are NULL when not given */
    char *max_size, *patch;
    gboolean refuse_binaries;
} Options;

/* Parses `arguments` (the program's name first, the command's name taken out). `usage` and
 * `summary` are for --help, which prints and exits. */
Options *options_parse(GStrv *arguments, OptionSets sets, const char *usage, const char *summary,
                       GError **error);
void options_free(Options *options);

DeviceChoice options_devices(const Options *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)
