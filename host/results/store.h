/* The results folder: ROOT/VENDOR/DEVICE/DRIVER/RUN.json. */
#pragma once

#include "run/file.h"

/* VENDOR, DEVICE and DRIVER. */
enum { STORE_LEVELS = 3 };

/* Makes `root`, proves that it can be written, and deletes what killed runs left in it. */
bool store_prepare(const char *root, GError **error);

/* Proves that a run of `device` can be stored: its folder may be someone else's. */
bool store_check(const char *root, const Device *device, GError **error);

/* Writes the run, whole or not at all. The first call chooses run->path; later ones replace it. */
bool store_save(const char *root, Run *run, GError **error);

/* The absolute path of ROOT/outputs, where users' kernels' outputs are kept whole, each once. */
char *store_outputs(const char *root);

/* The nearest such folder above a run file, or NULL. */
char *store_outputs_beside(const char *run_path);

/* The paths of the JSON files in and below each of the NULL-ended `paths`, sorted, each once. A
 * path that is itself a file is taken whatever its name. Fails when a path does not exist. */
GPtrArray *store_list(const char *const *paths, GError **error);

/* Takes ownership of the run. */
typedef void (*RunVisitor)(Run *run, void *data);

/* Reads what `filter` wants of each run under `paths`, on all cores, and hands the runs to `visit`
 * one at a time in the order of store_list(); copies of one run count once. A file in a folder that
 * cannot be read is named on standard error and counted in *damaged, and hides no other. Fails when
 * a path given by name cannot be read. */
bool store_visit(const char *const *paths, const RunFilter *filter, RunVisitor visit, void *data,
                 int *damaged, GError **error);
