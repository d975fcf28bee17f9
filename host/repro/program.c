#include "repro/program.h"

#include <string.h>

#include "base/embedded.h"
#include "measure/check.h"
#include "measure/inputs.h"
#include "measure/range.h"
#include "opencl/program.h"

/* For a cell that was not timed. */
enum { TARGET_UNITS = 8 };

typedef struct {
    GHashTable *files;
    const Probe *probe;
    const Run *run;
    GString *tables;
} Writer;

/* Octal escapes keep any bytes text, trigraphs included. */
static void append_literal(GString *out, const void *bytes, size_t size)
{
    g_string_append_c(out, '"');
    for (const guint8 *at = bytes; at < (const guint8 *)bytes + size; at++)
        g_string_append_printf(out, g_ascii_isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o",
                               *at);
    g_string_append_c(out, '"');
}

static Range range_of(const Writer *writer, const Cell *cell)
{
    const Device *device = &writer->run->device;
    Range range =
        range_usual(writer->probe, cell->shape, device->type,
                    device->compute_units > 0 ? (size_t)device->compute_units : TARGET_UNITS);
    for (guint i = 0; i < cell->global->len; i++)
        range.global[i] = (size_t)g_array_index(cell->global, gint64, i);
    for (guint i = 0; i < cell->local->len; i++)
        range.local[i] = (size_t)g_array_index(cell->local, gint64, i);
    return range;
}

static void append_memory(const Writer *writer, const Arg *arg, unsigned position,
                          const Range *range)
{
    const size_t items = range_items(range), size = arg_bytes(arg, items, range_group(range));
    const size_t stored = arg->fill == FILL_OUTPUT ? 1 : size;
    g_autofree char *name = g_strdup_printf("%u-%s.bin", position + 1, arg->name);
    /* A longer file begins with the same values, so it serves every launch. */
    GBytes *held = g_hash_table_lookup(writer->files, name);
    if (!held || g_bytes_get_size(held) < stored) {
        void *bytes = g_malloc(stored);
        inputs_fill(arg, position, (guint32)writer->run->seed, bytes, stored);
        g_hash_table_insert(writer->files, g_strdup(name), g_bytes_new_take(bytes, stored));
    }
    const bool real = arg->type->kind == NUMBER_REAL && arg->type->size >= 4;
    g_string_append_printf(writer->tables, "%s, .bytes = %zu, .value = \"%s\", .real = %zu",
                           arg->kind == ARG_IMAGE ? "IMAGE" : "BUFFER",
                           inputs_repeat(arg) ? MAX(size, items * arg->type->size) : size, name,
                           real ? arg->type->size : 0);
    if (arg->kind != ARG_IMAGE)
        return;
    const cl_image_format format = inputs_image_format(arg);
    g_string_append_printf(
        writer->tables,
        ",\n     .format = {%#x, %#x}, .image = {.image_type = CL_MEM_OBJECT_IMAGE%uD, "
        ".image_width = %zu, .image_height = %zu, .image_depth = %zu}",
        format.image_channel_order, format.image_channel_data_type, arg->dimensions, arg->extent[0],
        MAX(arg->extent[1], 1), MAX(arg->extent[2], 1));
}

static void append_argument(const Writer *writer, unsigned position, const Range *range)
{
    const Arg *arg = writer->probe->args->pdata[position];
    const size_t size = arg_bytes(arg, range_items(range), range_group(range));
    GString *out = writer->tables;
    g_string_append_printf(out, "    {.name = \"%s\", .kind = ", arg->name);
    if (arg->kind == ARG_BUFFER || arg->kind == ARG_IMAGE) {
        append_memory(writer, arg, position, range);
    } else if (arg->kind == ARG_SAMPLER) {
        g_string_append_printf(out, "SAMPLER, .sampler = {%d, %#x, CL_FILTER_%s}",
                               arg->sampler.normalized, inputs_addressing(arg),
                               arg->sampler.linear ? "LINEAR" : "NEAREST");
    } else if (arg->kind == ARG_LOCAL || arg->fill == FILL_TRIPS) {
        g_string_append_printf(out, "%s, .bytes = %zu", arg->kind == ARG_LOCAL ? "LOCAL" : "TRIPS",
                               size);
    } else {
        g_autofree guint8 *value = g_malloc0(size);
        if (arg->fill == FILL_ITEMS)
            type_store(arg->type, range_items(range), value);
        else
            inputs_fill(arg, position, 0, value, size);
        g_string_append_printf(out, "SCALAR, .bytes = %zu, .value = ", size);
        append_literal(out, value, size);
        g_string_append_printf(out, " /* %Lg */", type_load(arg->type, value));
    }
    g_string_append(out, "},\n");
}

static void append_launch(const Writer *writer, const Cell *cell, GString *launches)
{
    const Range range = range_of(writer, cell);
    const char *name = shape_names[cell->shape];
    g_string_append_printf(writer->tables, "static const Argument %s[] = {\n", name);
    for (unsigned i = 0; i < writer->probe->args->len; i++)
        append_argument(writer, i, &range);
    g_string_append(writer->tables, "};\n");
    g_string_append_printf(launches, "    {\"%s\", %u, {%zu, %zu, %zu}, {%zu, %zu, %zu}, {", name,
                           range.dimensions, range.global[0], range.global[1], range.global[2],
                           range.local[0], range.local[1], range.local[2]);
    const size_t usual =
        probe_trips_arg(writer->probe) < 0 ? 0 : MIN(FIRST_TRIPS, writer->probe->max_trips);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const size_t timed = (size_t)cell->variants[role].trips;
        g_string_append_printf(launches, "%s%zu", role ? ", " : "", timed ? timed : usual);
    }
    g_string_append_printf(launches, "}, %s, %d},\n", name, cell->clock == CLOCK_HOST);
}

static void append_variants(const Writer *writer)
{
    static const char *const modes[] = {"SOURCE", "LINKED", "BINARY", "FIRST_LAUNCH"};
    const GPtrArray *cells = writer->run->cells;
    bool has_control = writer->probe->recipes[ROLE_CONTROL].required;
    for (guint i = 0; i < cells->len; i++)
        has_control |= cell_has_control(cells->pdata[i]);
    g_string_append(writer->tables, "static const Measurement variants[] = {\n");
    for (Role role = 0; role < (has_control ? ROLE_COUNT : ROLE_CONTROL); role++) {
        const Recipe *recipe = &writer->probe->recipes[role];
        g_autofree char *options =
            probe_build_options(writer->probe, role, ((const Cell *)cells->pdata[0])->options);
        g_string_append_printf(writer->tables, "    {\"%s\", \"%s\", ", role_names[role],
                               recipe->kernel);
        append_literal(writer->tables, options, strlen(options));
        g_autofree char *linking = program_link_options(options);
        g_string_append_printf(writer->tables, ", \"%s\", %s, %u},\n", linking, modes[recipe->mode],
                               recipe->units);
    }
    g_string_append(writer->tables, "};\n");
}

void repro_add_program(GHashTable *files, const Probe *probe, const Run *run)
{
    g_autoptr(GString) tables = g_string_new("static const char DEVICE[] = ");
    const Writer writer = {files, probe, run, tables};
    append_literal(tables, run->device.name, strlen(run->device.name));
    g_string_append(tables, ";\nstatic const char DRIVER[] = ");
    append_literal(tables, run->device.driver, strlen(run->device.driver));
    g_string_append_printf(tables, ";\nenum { ARGUMENTS = %u };\n", probe->args->len);
    append_variants(&writer);
    g_autoptr(GString) launches = g_string_new(NULL);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        /* A code cell comes last, and stands in only where nothing was timed. */
        if (cell->evidence == EVIDENCE_TIMING || i == 0)
            append_launch(&writer, cell, launches);
    }
    g_string_append_printf(tables, "static const Launch launches[] = {\n%s};\n", launches->str);
    GString *program = g_string_new(embedded_text("host/repro/main.c.in"));
    g_string_replace(program, "@TABLES@", tables->str, 1);
    g_hash_table_insert(files, g_strdup("main.c"), g_string_free_to_bytes(program));
}
