/* A probe: one file's kernels at one point of its sweeps. docs/probes.md gives the format. */
#pragma once

#include "probe/arg.h"
#include "run/role.h"

enum { SWEEP_LIMIT = 1024, ITEMS_LIMIT = 1 << 28 };

/* What the probes of one file share; counted references. */
typedef struct {
    char *name;   /* "licm/float", or a user's file name less ".cl" */
    char *path;   /* for messages */
    char *text;   /* as written */
    char *source; /* with includes in place */
    char *hash;   /* of the source */
} ProbeFile;

typedef enum {
    BUILD_SOURCE,
    BUILD_LINKED,       /* each unit through clCompileProgram, then clLinkProgram */
    BUILD_BINARY,       /* built, then loaded again from its binary */
    BUILD_FIRST_LAUNCH, /* every sample is the first launch of a new program */
} BuildMode;

/* How one variant is made. */
typedef struct {
    char *kernel;
    bool required; /* false for a control that the header does not name: it may be absent */
    char *options; /* beyond the probe's own; may be "" */
    BuildMode mode;
    unsigned units; /* BUILD_LINKED: compiled with CLPROBE_UNIT defined as 1 to units */
} Recipe;

typedef struct {
    ProbeFile *file;
    unsigned index; /* among the file's probes */
    char *name;     /* the file's, then "/VALUE" for each sweep */
    char *defines;  /* a #define line for each sweep; may be "" */
    char *axis;     /* the last sweep's name when its value is a number, or NULL */
    double position;

    char *about, *advice; /* may be "" */
    char *illegal;        /* why the compiler may not do this, or NULL */
    char *options;        /* may be "" */
    GStrv requires;
    Recipe recipes[ROLE_COUNT];
    GPtrArray *args;     /* Arg * */
    unsigned dimensions; /* of a fixed launch; 0 when clprobe chooses the shape */
    size_t global[3];
    size_t local[3];  /* all 0 when the driver chooses */
    size_t max_trips; /* the most that the kernels can take */
    double tolerance; /* negative for each type's default */
    double growth;    /* negative when none is expected */
} Probe;

ProbeFile *probe_file_new(const char *name, const char *path, const char *text, const char *source);
void probe_file_unref(ProbeFile *file);

/* Appends a Probe * for each point of the file's sweeps. Errors give the file and the line. */
bool probe_file_expand(ProbeFile *file, GPtrArray *probes, GError **error);

/* Only the probe with this index. */
Probe *probe_file_pick(ProbeFile *file, unsigned index, GError **error);

void probe_free(Probe *probe);

/* The text to compile: the sweeps' #define lines, then the source. */
char *probe_source(const Probe *probe);

/* A variant's build options: the probe's, the variant's own, then the run's. */
char *probe_build_options(const Probe *probe, Role role, const char *run_options);

/* Fails with ERROR_BUILD. `present` lists the kernels that there are; it may be NULL. */
bool probe_lacks_kernel(const Probe *probe, Role role, const char *present, GError **error);

/* The position of the first argument whose value is `trips`, or -1. */
int probe_trips_arg(const Probe *probe);

/* Whether the buffers and images of such a launch stay within BUFFER_BYTES_LIMIT. */
bool probe_check_memory(const Probe *probe, size_t items, size_t group, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeFile, probe_file_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)
