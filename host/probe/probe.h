/* A probe: one file's launch at one point of its sweeps. docs/probes.md gives the format. */
#pragma once

#include <glib.h>

#include "launch/launch.h"
#include "probe/sources.h"
#include "run/record.h"

enum { SWEEP_LIMIT = 1024, ITEMS_LIMIT = 1 << 30 };

/* What the probes of one file share; counted references. */
typedef struct {
    char *name; /* "licm/float", or a user's file name less ".cl" */
    char *path;
    char *text;         /* as written */
    GRefString *source; /* the cache's, with the includes that lie beside it in place */
    SourceCache *cache; /* reads the other files that it names */
} ProbeFile;

typedef struct {
    ProbeFile *file;
    ProbeInfo *info; /* what a run records of it */
    /* Its variants stand at their Role, and have only their own options and no source yet;
     * probe_launch() completes them. */
    Launch *launch;
    char *options;                  /* for every variant; may be "" */
    char *source_paths[ROLE_COUNT]; /* the file with each role's kernel: its own, unless named */
    GPtrArray *sources;  /* GRefString, the cache's: the texts that info->sources names */
    GPtrArray *overlaps; /* GStrv: arguments that some launch passed overlapping */
    bool has_header;
    char *unfinished; /* "PATH:LINE" of its first `?`, and then it has no range or args; or NULL */
} Probe;

ProbeFile *probe_file_new(const char *name, const char *path, const char *text, SourceCache *cache,
                          GError **error);
void probe_file_unref(ProbeFile *file);

/* Appends a Probe * for each point of the file's sweeps. Errors give the file and the line. The
 * NULL-ended `option_sets` are those of the run: what their -I finds is part of the source. */
bool probe_file_expand(ProbeFile *file, const char *const *option_sets, GPtrArray *probes,
                       GError **error);

/* For the parser: one with no keys applied, and the last step once they all are. */
Probe *probe_new(ProbeFile *file, const char *name);
bool probe_identify(Probe *probe, const char *const *option_sets, GError **error);

void probe_free(Probe *probe);

/* Its launch under a run's options. It cannot fail for a set that the probe was loaded with. */
Launch *probe_launch(const Probe *probe, const char *run_options, GError **error);

/* The same, with the source files read through another cache, as for edited copies of them. */
Launch *probe_launch_from(const Probe *probe, const char *run_options, SourceCache *cache,
                          GError **error);

/* A role's options for a compiler that reads source_paths[role] itself: the probe's, the role's
 * and the run's, with each -I folder made absolute. */
char *probe_build_options(const Probe *probe, Role role, const char *run_options);

/* Refuses a probe that still has a `?`. */
bool probe_check_finished(const Probe *probe, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeFile, probe_file_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)
