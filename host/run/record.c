#include "run/record.h"

#include <string.h>

#include "base/error.h"
#include "run/fields.h"

const char *const shape_names[] = {"single", "parallel", "fixed", NULL};
const char *const evidence_names[] = {"timing", "code", NULL};
const char *const clock_names[] = {"events", "host", NULL};
const char *const status_names[] = {"ok",      "skipped", "mismatch", "build-failed",
                                    "crashed", "timeout", NULL};
const char *const device_type_names[] = {"gpu", "cpu", "other", "target", NULL};
const char *const gate_names[] = {"none", "pending", "passed", "failed", "accepted", NULL};
const char *const occupancy_limit_names[] = {"", "none", "registers", "local memory", NULL};

const Resources UNKNOWN_RESOURCES = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN,      UNKNOWN,
                                     UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, LIMIT_UNKNOWN};

enum { LOG_LIMIT = 16 << 10 };

gint64 resources_private_at_most(const Resources *resources)
{
    return resources->private_bytes == UNKNOWN && resources->scratch_bytes > 0 &&
                   resources->simd_width > 0
               ? resources->scratch_bytes / resources->simd_width
               : resources->private_bytes;
}

Cell *cell_new(const char *probe, const char *options, Shape shape, Evidence evidence)
{
    Cell *cell = schema_new(&cell_schema);
    g_free(cell->probe);
    g_free(cell->options);
    cell->probe = g_strdup(probe);
    cell->options = g_strdup(options);
    cell->shape = shape;
    cell->evidence = evidence;
    return cell;
}

void cell_free(Cell *cell)
{
    schema_free(&cell_schema, cell);
}

static Status status_of(const GError *error)
{
    if (g_error_matches(error, CLPROBE_ERROR, ERROR_UNSUPPORTED))
        return STATUS_SKIPPED;
    if (g_error_matches(error, CLPROBE_ERROR, ERROR_BUILD))
        return STATUS_BUILD_FAILED;
    if (g_error_matches(error, CLPROBE_ERROR, ERROR_MISMATCH))
        return STATUS_MISMATCH;
    return g_error_matches(error, CLPROBE_ERROR, ERROR_TIMEOUT) ? STATUS_TIMEOUT : STATUS_CRASHED;
}

void cell_fail(Cell *cell, const GError *error)
{
    const char *line_end = error->message + strcspn(error->message, "\n");
    g_free(cell->note);
    g_free(cell->log);
    cell->status = status_of(error);
    cell->note = g_utf8_make_valid(error->message, MIN(line_end - error->message, LOG_LIMIT));
    cell->log = *line_end
                    ? g_utf8_make_valid(line_end + 1, (gssize)strnlen(line_end + 1, LOG_LIMIT))
                    : NULL;
}

bool cell_failed(const Cell *cell)
{
    return cell->status != STATUS_OK && cell->status != STATUS_SKIPPED;
}

bool cell_has_control(const Cell *cell)
{
    return cell->variants[ROLE_CONTROL].kernel != NULL;
}

guint cell_variant_count(const Cell *cell)
{
    guint count = 0;
    while (count < ROLE_COUNT && cell->variants[count].kernel)
        count++;
    return count;
}

char *cell_key(const Cell *cell)
{
    return g_strjoin("\n", cell->probe, cell->options, evidence_names[cell->evidence],
                     shape_names[cell->shape], NULL);
}

Device *device_new(void)
{
    return schema_new(&device_schema);
}

void device_copy(Device *to, const Device *from)
{
    g_autoptr(json_t) json = schema_write(&device_schema, from);
    schema_read(&device_schema, json, to, NULL);
}

void device_free(Device *device)
{
    schema_free(&device_schema, device);
}

ProbeInfo *probe_info_new(void)
{
    return schema_new(&probe_info_schema);
}

ProbeInfo *probe_info_copy(const ProbeInfo *info)
{
    g_autoptr(json_t) json = schema_write(&probe_info_schema, info);
    ProbeInfo *copy = probe_info_new();
    schema_read(&probe_info_schema, json, copy, NULL);
    return copy;
}

Source *source_new(void)
{
    return schema_new(&source_schema);
}

Output *output_new(void)
{
    return schema_new(&output_schema);
}

Run *run_new(void)
{
    return schema_new(&run_schema);
}

void run_free(Run *run)
{
    if (run) {
        g_free(run->path);
        g_free(run->outputs_folder);
    }
    schema_free(&run_schema, run);
}

const char *run_source(const Run *run, const char *file)
{
    for (guint i = 0; i < run->sources->len; i++) {
        const Source *source = run->sources->pdata[i];
        if (g_str_equal(source->file, file))
            return source->text;
    }
    return NULL;
}
