/* What a run records: raw evidence only, so that verdicts can be recomputed. See
 * docs/run-files.md. Strings are owned, valid UTF-8, and NULL only where a comment says so. */
#pragma once

#include <glib.h>

#include "run/role.h"

/* Each names[] array is indexed by its enum and ends with NULL. */
typedef enum { SHAPE_SINGLE, SHAPE_PARALLEL, SHAPE_FIXED, SHAPE_COUNT } Shape;
typedef enum { EVIDENCE_TIMING, EVIDENCE_CODE } Evidence;
typedef enum { CLOCK_EVENTS, CLOCK_HOST } Clock;
typedef enum {
    STATUS_OK,
    STATUS_SKIPPED,
    STATUS_MISMATCH,
    STATUS_BUILD_FAILED,
    STATUS_CRASHED,
    STATUS_TIMEOUT,
} Status;
/* DEVICE_TARGET is a compiler's target: no hardware ran anything. */
typedef enum { DEVICE_GPU, DEVICE_CPU, DEVICE_OTHER, DEVICE_TARGET } DeviceType;
/* A run made with --baseline is pending until the comparison ends. */
typedef enum { GATE_NONE, GATE_PENDING, GATE_PASSED, GATE_FAILED, GATE_ACCEPTED } Gate;

extern const char *const shape_names[];
extern const char *const evidence_names[];
extern const char *const clock_names[];
extern const char *const status_names[];
extern const char *const device_type_names[];
extern const char *const gate_names[];

/* A figure that the driver or compiler does not report. */
enum { UNKNOWN = -1 };

/* The passes of a stored run. A GPU needs fewer, since it has no neighbours on its cores. */
enum { CPU_PASSES = 8, GPU_PASSES = 4 };

/* What keeps a kernel's occupancy below the chip's most. */
typedef enum { LIMIT_UNKNOWN, LIMIT_NONE, LIMIT_REGISTERS, LIMIT_LOCAL_MEMORY } OccupancyLimit;
extern const char *const occupancy_limit_names[];

/* What a kernel takes; each figure may be UNKNOWN. docs/code-evidence.md gives their units. */
typedef struct {
    gint64 registers, spill_bytes, private_bytes, code_bytes;
    gint64 scalar_registers, scratch_bytes, local_bytes, simd_width;
    gint64 occupancy, most_occupancy; /* waves that a SIMD unit holds at once */
    OccupancyLimit occupancy_limit;
} Resources;

extern const Resources UNKNOWN_RESOURCES;

/* private_bytes, or else a work-item's share of the scratch space that holds them; or UNKNOWN. */
gint64 resources_private_at_most(const Resources *resources);

/* What a launch left in one buffer or image. */
typedef struct {
    char *name, *type; /* the argument's, such as "float4" */
    gint64 bytes;
    char *within;        /* a sub-buffer's parent, which is an output too; or NULL */
    gint64 offset;       /* there, in bytes */
    gint64 channel_type; /* an image's cl_channel_type; 0 for a buffer */
    char *digest;
    char *sample;   /* in base64: a few elements, from the first on */
    gint64 step;    /* between those elements */
    bool whole;     /* all of it was stored, under its digest */
    char *movement; /* the digest of how far each value moves with the inputs' rounding, or NULL */
    double unmoved; /* the largest input that could not be moved */
    bool varies;    /* from one launch to the next */
    bool expected;  /* the probe has a file of what it must be, so no values are kept */
    bool in_place;  /* it is an input, which the launch changed */
    char *effect;   /* how it changed that by more than the tolerance, in words; or NULL */
    double usual_size;         /* of the reals that it wrote in place; or 0 */
    double relative, absolute; /* the probe's tolerance */
} Output;

/* One of a cell's kernels. Arrays hold gint64 and are never NULL. */
typedef struct {
    char *kernel;          /* NULL when the probe has no such variant, or it was never built */
    gint64 trips;          /* the loop count that was timed; 0 for a kernel without one */
    GArray *samples;       /* nanoseconds a launch; index i is round i in every variant */
    GArray *overhead;      /* nanoseconds at one trip, or of an empty kernel when trips is 0 */
    bool flat;             /* its time did not grow with the trip count */
    GArray *passes;        /* the median launch of each pass; passes lie apart in time */
    gint64 least_overhead; /* of all passes */
    GPtrArray *outputs;    /* Output *; only the first variant has them, unless it is a mismatch */

    Resources resources;

    /* Code evidence. The figures are for one trip, or UNKNOWN. */
    double loop_work, loop_least; /* instructions on the dearest and on the cheapest path */
    double loop_accesses;         /* of memory */
    bool loop_guessed;            /* they include a loop whose count is not in the code */
    char *detail;                 /* its loops and its listing, packed (run/detail.h); or NULL */
    char *listing;                /* format 1's instead; detail_of() reads either */
} Measurement;

typedef struct {
    char *probe;
    char *options; /* the --options set; "" for none */
    Shape shape;
    Evidence evidence;
    Status status;
    char *note;  /* one line: why the status is not ok, or a remark on the method; or NULL */
    char *log;   /* the compiler's or the driver's own words after a failure, or NULL */
    char *doubt; /* why this evidence cannot carry a verdict, or NULL */
    /* Of a captured launch: some values differ from the application's and could not be checked;
     * and that is because they depend on the order of the work-items. */
    bool partly_checked, order_excused;

    Clock clock;
    gint64 tick; /* the clock's step in nanoseconds */
    bool serial; /* its work-items ran one after another on a core */
    gint64 load; /* other programs' busy threads for each 100 cores, during its passes */
    gint64 seed; /* of its inputs, where that is its baseline's and not its run's; else UNKNOWN */
    gint64 output_trips;    /* at which its outputs were kept; UNKNOWN when none were */
    GArray *global, *local; /* gint64, one for each dimension; local may be empty */
    char *isa;              /* code evidence: what was read, such as "sass"; or NULL */
    Measurement variants[ROLE_COUNT];
} Cell;

typedef struct {
    char *vendor; /* who made the compiler: "nvidia", "pocl", ... */
    char *name;
    char *board; /* the product, where `name` is only its chip's, as with AMD; or "" */
    char *driver;
    char *platform;
    char *platform_version;
    char *version;
    DeviceType type;
    gint64 slot; /* tells identical cards apart: 0 for the platform's first of this name */
    gint64 compute_units, clock_mhz, memory_bytes; /* or UNKNOWN */
} Device;

typedef struct {
    char *system; /* such as "Debian GNU/Linux 12 (bookworm)" */
    char *arch;
    char *cpu;
    gint64 cores;
    char *id; /* a keyed hash that tells machines apart without naming them; may be "" */
} Host;

/* A probe that the run was asked for, whether or not its cells were reached. */
typedef struct {
    char *name;
    char *file;    /* its name less the sweep values; the key of its Source */
    char *hash;    /* of its sources, its sweep values and its data files */
    char *defines; /* the #define lines of its sweep values; may be "" */
    char *about;   /* may be "" */
    char *advice;  /* may be "" */
    char *kind;    /* the kind of work that it stands for; may be "" */
    char *inputs;  /* a digest of its data files; "" without any */
    GPtrArray
        *sources;    /* char *: the keys of the Source records that it compiles, if not its own */
    gint64 launches; /* how often a captured application launched it; or 0 */
    double share;    /* of that application's kernel time, from 0 to 1; or UNKNOWN */
    char *illegal;   /* why the compiler may not optimise it, or NULL */
    char *axis;      /* the name of its last sweep when that is numeric, or NULL */
    double position; /* its value on that axis */
    double growth;   /* time is expected to grow as position^growth; or UNKNOWN */
} ProbeInfo;

typedef struct {
    char *file;
    char *text; /* with includes in place */
} Source;

/* One device's part of one invocation. */
typedef struct {
    char *id;      /* unique; the file's name less ".json" */
    char *started; /* ISO 8601 in UTC with microseconds, so that it sorts as text */
    char *clprobe; /* the version that made it */
    bool complete; /* false when it was interrupted */
    Gate gate;
    /* When it was stored and when accepted, in microseconds since 1970; but always later than all
     * that its folder held by then, whatever the clock said. 0 for never. */
    gint64 order, accepted;
    char *scope; /* equal for runs of the same cells of the same probes; may be "" */
    gint64 seed;
    Device device;
    Host host;
    GPtrArray *environment; /* "NAME=value" for each variable that changes generated code */
    GPtrArray *faults;      /* char *: driver failures that belong to no one cell */
    GPtrArray *probes;      /* ProbeInfo * */
    GPtrArray *sources;     /* Source * */
    GPtrArray *cells;       /* Cell * */
    char *path;             /* where it is stored, or NULL; not part of the file */
    char *outputs_folder;   /* where its whole outputs went, while it is new; else NULL */
    bool filtered;          /* only part of it was read, so it cannot be stored again */
} Run;

Cell *cell_new(const char *probe, const char *options, Shape shape, Evidence evidence);
void cell_free(Cell *cell);
/* Takes the status from the error's code, the note from its first line and the log from the rest.
 */
void cell_fail(Cell *cell, const GError *error);
bool cell_failed(const Cell *cell); /* neither ok nor skipped */
bool cell_has_control(const Cell *cell);

/* 1 for a single kernel; 0 where nothing was built. */
guint cell_variant_count(const Cell *cell);
/* Equal for the cells of different runs that ask the same question. */
char *cell_key(const Cell *cell);

Device *device_new(void);
void device_copy(Device *to, const Device *from);
void device_free(Device *device);

ProbeInfo *probe_info_new(void);
ProbeInfo *probe_info_copy(const ProbeInfo *info);
Source *source_new(void);
Output *output_new(void);

/* An empty run; run_begin() in run/identity.h makes one for this host and this moment. */
Run *run_new(void);
void run_free(Run *run);
/* NULL when there is none. */
const char *run_source(const Run *run, const char *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cell, cell_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
