/* What `clprobe capture` and the layer inside the application share: one block of memory, which
 * all the application's processes write without locks and which outlives any crash of theirs.
 * Buffers' contents are too large for it, and go to files in the spool folder. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Holds the block's System V id. */
#define LEDGER_VARIABLE "CLPROBE_CAPTURE"
#define LEDGER_SIGNATURE "clprobe " CLPROBE_VERSION

enum {
    LEDGER_ARGS = 256,
    LEDGER_CHOICES = 64,
    LEDGER_LAUNCHES = 4096,
    LEDGER_KERNELS = 1 << 13,
    LEDGER_SHAPES = 1 << 16,
    LEDGER_TEXTS = 1 << 17,
    LEDGER_HEAP = 1 << 27,
    DIGEST_LENGTH = 32,
};

/* Bytes in the heap, which a NUL follows. `at` is 0 when there are none. */
typedef struct {
    uint32_t at, size;
} Span;

/* Why a launch cannot be replayed. */
typedef enum {
    GAP_NONE,
    GAP_BINARY,
    GAP_IL,
    GAP_BUILT_IN,
    GAP_COMMAND_BUFFER,
    GAP_GLOBAL_VARIABLES,
    GAP_DEVICE_QUEUE,
    GAP_PIPE,
    GAP_SVM_POINTERS,
    GAP_SVM_INTERIOR,
    GAP_AMBIGUOUS_HEADER,
    GAP_UNIT_OPTIONS,
    GAP_DEVICE_OPTIONS,
    GAP_FOREIGN_ARG,
    GAP_IMAGE_ALIAS,
    GAP_TOO_MANY_ARGS,
    GAP_SIZE_LIMIT,
    GAP_LEDGER_FULL,
    GAP_DRIVER, /* with an OpenCL status */
    GAP_SYSTEM, /* with an errno */
    GAP_COUNT,
} Gap;

/* A translation unit, or a header that an earlier file includes. */
typedef struct {
    Span text;        /* none for a header that a macro names, if it was not found */
    Span name;        /* a unit's build options, or what follows #include, quotes and all */
    int32_t includer; /* -1 for a unit */
} FileRecord;

typedef struct {
    Span files; /* FileRecords; with a gap, anything that tells this program from others */
    uint32_t gap;
} ProgramRecord;

typedef struct {
    _Atomic uint64_t key;
    ProgramRecord program;
} BinaryRecord;

typedef struct {
    _Atomic uint64_t key;
    ProgramRecord program;
    Span name;
    _Atomic uint64_t launches; /* counted only where they are chosen by number */
    _Atomic uint32_t shapes;
    atomic_bool overlapped, in_command_buffer;
} KernelRecord;

typedef struct {
    uint64_t dimensions;
    uint64_t global[3], local[3], offset[3]; /* `local` is 0 where the driver chose */
} RangeRecord;

/* The launches of one kernel with one global and local size. */
typedef struct {
    _Atomic uint64_t key;
    uint32_t kernel;
    RangeRecord range;
    bool pooled; /* it stands for all further shapes with about as many work-items */
    atomic_bool kept;
    _Atomic uint32_t idle_launches; /* that were kept, but changed no memory */
    _Atomic uint64_t launches;
    /* Each timed launch counts for as many launches as it was drawn from. */
    _Atomic uint64_t nanoseconds, timed;
} ShapeRecord;

typedef struct {
    uint32_t type; /* CL_MEM_OBJECT_*; 0 for what is no image */
    uint32_t order, channel_type, pixel_size;
    uint64_t size[3]; /* an array's layers come last; unused sizes are 1 */
} ImageRecord;

typedef struct {
    uint32_t normalized, addressing, filter;
} SamplerRecord;

typedef enum { BEFORE, AFTER, MOMENTS } Moment;

/* An image, or the memory of one buffer argument and of all that overlap it. */
typedef struct {
    uint64_t size;
    ImageRecord image;
    char contents[MOMENTS][DIGEST_LENGTH + 1]; /* files in the spool, named by their digests */
} RegionRecord;

typedef enum {
    PASSED_NOTHING,
    PASSED_VALUE,
    PASSED_LOCAL, /* or a null pointer: both are a size without a value */
    PASSED_SAMPLER,
    PASSED_MEMORY,
    PASSED_PIPE,
} Passed;

typedef struct {
    uint32_t passed, region;
    uint64_t offset, size;
    Span value;
    SamplerRecord sampler;
    /* What the driver says of the parameter, if anything. */
    Span name, type;
    uint32_t address_space;
} ArgRecord;

typedef struct {
    atomic_bool valid; /* false until it is filled in, and again if the driver refuses the launch */
    uint32_t shape;
    uint64_t number; /* among its kernel's launches, from 1; or 0 for the first of its shape */
    RangeRecord range;
    Span device, driver, extensions;
    Span args, regions;
    atomic_bool stored[MOMENTS];
    bool contested; /* other commands may have written its memory before that was read */
    bool idle;      /* it changed no memory */
    _Atomic uint32_t gap;
    int32_t cause;
} LaunchRecord;

typedef struct {
    uint64_t first, last;
} Numbers;

typedef struct {
    char spool[4096];
    uint64_t size_limit;
    bool refuse_binaries;
    uint32_t glob_count, number_count;
    char globs[LEDGER_CHOICES][256];
    Numbers numbers[LEDGER_CHOICES];
} LedgerSettings;

/* The tables with keys are hash tables. Only the pages that are touched take memory. */
typedef struct {
    char signature[32];
    LedgerSettings settings;
    atomic_bool attached, closed, has_command_buffers;
    _Atomic uint32_t launch_count, shape_count;
    _Atomic uint64_t heap_used, spooled_bytes, spooled_files;
    _Atomic uint64_t unrecorded; /* launches for which a table had no room */
    LaunchRecord launches[LEDGER_LAUNCHES];
    KernelRecord kernels[LEDGER_KERNELS];
    BinaryRecord binaries[LEDGER_KERNELS];
    ShapeRecord shapes[LEDGER_SHAPES];
    uint32_t shapes_in_use[LEDGER_SHAPES];
    _Atomic uint64_t texts[LEDGER_TEXTS];
    /* For each kernel and argument, a bit for each later argument that it ever overlapped. */
    _Atomic uint8_t overlaps[LEDGER_KERNELS][LEDGER_ARGS][LEDGER_ARGS / 8];
    alignas(8) char heap[LEDGER_HEAP];
} Ledger;
