/* A launch and its variants: all that measuring, code evidence and a reproducer know of a probe. */
#pragma once

#include <glib.h>

#include "launch/arg.h"
#include "launch/range.h"

enum { ARG_LIMIT = 256, VARIANT_LIMIT = 3, MEMORY_LIMIT_GIB = 8 };

typedef enum {
    BUILD_SOURCE,
    BUILD_LINKED,       /* each unit through clCompileProgram, then clLinkProgram */
    BUILD_BINARY,       /* built, then loaded again from its binary */
    BUILD_FIRST_LAUNCH, /* every sample is the first launch of a new program */
} BuildMode;

/* One kernel that can be given the launch's arguments. */
typedef struct {
    char *name;         /* for messages, such as "plain" */
    GRefString *source; /* with includes in place; the launch's defines go before it */
    char *kernel;
    char *options; /* all of its build options; may be "" */
    BuildMode mode;
    unsigned units; /* BUILD_LINKED: compiled with CLPROBE_UNIT defined as 1 to units */
    GArray *args;   /* guint: the positions of the arguments that it takes, in its order */
    bool optional;  /* see launch_resolve() */
} Variant;

/* How far two outputs may differ. */
typedef struct {
    double relative; /* negative for each type's default */
    double absolute;
} Tolerance;

typedef struct {
    char *name, *path; /* of the probe and of its file, for messages */
    char *defines;     /* #define lines; may be "" */
    GStrv
        requires;     /* extensions */
    Range range;      /* without dimensions when clprobe chooses the shape */
    GPtrArray *args;  /* Arg * */
    size_t max_trips; /* the most that the kernels can take */
    Tolerance tolerance;
    /* Where an application got its expected files, or NULL; see measure/replay.h. */
    char *captured;
    char *skip;  /* why it can run nowhere, or NULL */
    guint count; /* of variants, at least 1. The others' outputs must equal the first's */
    Variant variants[VARIANT_LIMIT];
    bool takes_only_kernel; /* see launch_resolve() */
    bool shares_source; /* other launches may have its sources, so their programs are worth keeping
                         */
} Launch;

/* One without arguments and variants. */
Launch *launch_new(const char *name, const char *path);
void launch_free(Launch *launch);

/* Appends a variant, built from source with no options, that takes the first one's arguments. */
Variant *launch_add_variant(Launch *launch, const char *name, const char *kernel);

/* Takes the reference. */
void variant_set_source(Variant *variant, GRefString *source);

/* Keeps only the first `count` variants. */
void launch_keep_variants(Launch *launch, guint count);

/* Makes it that of one kernel of its source, with unknown arguments, under the name NAME/KERNEL. It
 * can then be compiled, but not run. */
void launch_choose_kernel(Launch *launch, const char *kernel);

const Arg *launch_arg(const Launch *launch, guint position);

/* The position of the argument with this name, or -1. */
int launch_find_arg(const Launch *launch, const char *name);

/* The position of the argument that owns the memory behind this one, or else its own. */
guint launch_owner(const Launch *launch, guint position);

/* What the variant's kernel gets as its argument `index`, seen through `same`. */
const Arg *variant_arg(const Launch *launch, const Variant *variant, guint index);

/* What Launch.captured is for a capture on this device and driver. */
char *launch_origin(const char *device, const char *driver);

bool launch_has_trips(const Launch *launch);
bool launch_times_first_launch(const Launch *launch);

/* The text to compile. */
char *variant_source(const Launch *launch, const Variant *variant);

/* Whether one program serves both. */
bool variants_share_program(const Variant *a, const Variant *b);

/* Settles which variants there are, given the NULL-ended kernels of the first one's program. An
 * optional variant whose kernel is not among them is dropped, with those after it. With
 * takes_only_kernel, a program's only kernel becomes the only variant. */
void launch_resolve(Launch *launch, const char *const *kernels);

/* Fails with ERROR_BUILD. `kernels` lists those that there are. */
bool launch_lacks_kernel(const Launch *launch, const Variant *variant, const char *const *kernels,
                         GError **error);

/* Whether its memory stays within the limit in such a range, and each sub-buffer within its own. */
bool launch_check_memory(const Launch *launch, const Range *range, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launch, launch_free)
