#include "repro/program.h"

#include <string.h>

#include "base/embedded.h"
#include "launch/compare.h"
#include "launch/inputs.h"
#include "measure/check.h"
#include "measure/expect.h"
#include "measure/reorder.h"
#include "measure/shape.h"
#include "opencl/program.h"
#include "worker/environment.h"

/* For a cell that was not timed. */
enum { TARGET_UNITS = 8 };

static const char UNWRITTEN_FILE[] = "unwritten.bin";

typedef struct {
    GHashTable *files;
    const Launch *launch;
    const Run *run;
    GString *tables;
    bool mismatched; /* then no allowance may hide what clprobe has found */
} Writer;

/* Octal escapes keep any bytes text, trigraphs included. */
static void append_bytes(GString *out, const void *bytes, size_t size)
{
    g_string_append_c(out, '"');
    for (const guint8 *at = bytes; at < (const guint8 *)bytes + size; at++)
        g_string_append_printf(out, g_ascii_isprint(*at) && !strchr("\"\\?", *at) ? "%c" : "\\%03o",
                               *at);
    g_string_append_c(out, '"');
}

static void append_text(GString *out, const char *before, const char *text)
{
    append_bytes(g_string_append(out, before), text, strlen(text));
}

static void append_sizes(GString *out, const char *before, const size_t sizes[3])
{
    g_string_append_printf(out, "%s{%zu, %zu, %zu}", before, sizes[0], sizes[1], sizes[2]);
}

static Range range_of(const Writer *writer, const Cell *cell)
{
    const Device *device = &writer->run->device;
    Range range =
        shape_usual_range(writer->launch, cell->shape, device->type,
                          device->compute_units > 0 ? (size_t)device->compute_units : TARGET_UNITS);
    for (guint i = 0; i < cell->global->len; i++)
        range.global[i] = (size_t)g_array_index(cell->global, gint64, i);
    for (guint i = 0; i < cell->local->len; i++)
        range.local[i] = (size_t)g_array_index(cell->local, gint64, i);
    return range;
}

/* A longer file begins with the same values, so it serves every launch. */
static void add_file(const Writer *writer, const char *name, Block *block)
{
    GBytes *held = g_hash_table_lookup(writer->files, name);
    if (!held || g_bytes_get_size(held) < block->size)
        g_hash_table_insert(writer->files, g_strdup(name),
                            g_bytes_new_with_free_func(block->data, block->size,
                                                       (GDestroyNotify)block_unref,
                                                       block_ref(block)));
}

static void append_tolerance(const Writer *writer, Values values, const Values *before)
{
    const Tolerance allowed =
        compare_tolerance(values, before, writer->launch->tolerance, writer->mismatched);
    g_string_append_printf(writer->tables, ", .relative = %g, .absolute = %g", allowed.relative,
                           allowed.absolute);
}

static bool append_expectation(const Writer *writer, guint position, const Range *range,
                               GError **error)
{
    const Arg *arg = launch_arg(writer->launch, position);
    g_autoptr(Block) block = inputs_expected(arg, range, error);
    g_autoptr(Block) initial =
        block ? inputs_make(writer->launch, launch_owner(writer->launch, position), range,
                            (guint32)writer->run->seed, 0, error)
              : NULL;
    if (!initial)
        return false;
    const Values before = {arg, initial, arg->offset, block->size};
    g_autofree char *name =
        g_strdup_printf("%u-%s-expected-%zu.bin", position + 1, arg->name, range_items(range));
    add_file(writer, name, block);
    append_text(writer->tables, ",\n     .expected = ", name);
    append_tolerance(writer, (Values){arg, block, 0, block->size}, &before);
    const Launch *launch = writer->launch;
    if (launch->captured && variant_tells_order(&launch->variants[0]))
        g_string_append(writer->tables, ", .any_order = 1");
    return true;
}

static bool append_contents(const Writer *writer, guint position, const Range *range,
                            GError **error)
{
    const Arg *arg = launch_arg(writer->launch, position);
    if (arg->fill == FILL_OUTPUT) {
        g_hash_table_insert(writer->files, g_strdup(UNWRITTEN_FILE),
                            g_bytes_new((const guint8[]){UNWRITTEN_BYTE}, 1));
        g_string_append(writer->tables, ", .value = UNWRITTEN");
        return true;
    }
    g_autoptr(Block) block =
        inputs_make(writer->launch, position, range, (guint32)writer->run->seed, 0, error);
    if (!block)
        return false;
    if (arg_owns_memory(arg)) {
        g_autofree char *name = g_strdup_printf("%u-%s.bin", position + 1, arg->name);
        add_file(writer, name, block);
        append_text(writer->tables, ", .value = ", name);
        return true;
    }
    append_bytes(g_string_append(writer->tables, ", .value = "), block->data, block->size);
    if (arg->kind == ARG_SCALAR)
        g_string_append_printf(writer->tables, " /* %Lg */", type_load(arg->type, block->data));
    return true;
}

static void append_image(GString *out, const Image *image)
{
    const cl_image_desc shape = image_description(image);
    g_string_append_printf(out,
                           ",\n     .format = {%#x, %#x}, .image = {.image_type = %#x, "
                           ".image_width = %zu, .image_height = %zu, .image_depth = %zu, "
                           ".image_array_size = %zu}",
                           image->format.image_channel_order, image->format.image_channel_data_type,
                           shape.image_type, shape.image_width, shape.image_height,
                           shape.image_depth, shape.image_array_size);
    append_sizes(out, ", .extent = ", image->extent);
}

static bool append_argument(const Writer *writer, guint position, const Range *range,
                            GError **error)
{
    /* A kernel is handed what `same` names, so that row is never used. */
    static const char *const kinds[] = {
        [ARG_SCALAR] = "VALUE",      [ARG_STRUCT] = "VALUE",      [ARG_BUFFER] = "BUFFER",
        [ARG_LOCAL] = "LOCAL",       [ARG_IMAGE] = "IMAGE",       [ARG_SAMPLER] = "SAMPLER",
        [ARG_NULL] = "NULL_POINTER", [ARG_SAME] = "NULL_POINTER", [ARG_SUB_BUFFER] = "SUB_BUFFER"};
    const Arg *arg = launch_arg(writer->launch, position);
    GString *out = writer->tables;
    g_string_append_printf(out, "    {.name = \"%s\", .kind = %s, .bytes = %zu", arg->name,
                           arg->fill == FILL_TRIPS ? "TRIPS" : kinds[arg->kind],
                           arg_bytes(arg, range) * inputs_copies(arg, range));
    const bool is_value = arg->kind == ARG_SCALAR || arg->kind == ARG_STRUCT;
    if ((arg_owns_memory(arg) || (is_value && arg->fill != FILL_TRIPS)) &&
        !append_contents(writer, position, range, error))
        return false;
    if (arg_owns_memory(arg) || arg->kind == ARG_SUB_BUFFER)
        g_string_append_printf(out, ", .number = '%c', .size = %zu%s", "iuf"[arg->type->kind],
                               arg->type->size,
                               arg_stride(arg) > arg->lanes ? ", .padded = 1" : "");
    if (arg->kind == ARG_SUB_BUFFER)
        g_string_append_printf(out, ", .parent = %u, .offset = %zu", arg->other, arg->offset);
    if (arg->kind == ARG_IMAGE)
        append_image(out, &arg->image);
    if (arg->kind == ARG_SAMPLER)
        g_string_append_printf(out, ", .sampler = {%d, %#x, %#x}", arg->sampler.normalized,
                               arg->sampler.addressing, arg->sampler.filter);
    if (arg->expected && !append_expectation(writer, position, range, error))
        return false;
    if (!arg->expected && arg_owns_memory(arg))
        append_tolerance(writer, (Values){.arg = arg}, NULL);
    g_string_append(out, "},\n");
    return true;
}

static bool is_held_to_baseline(const Launch *launch, const Cell *cell)
{
    return cell->output_trips != UNKNOWN && launch_has_expectations(launch);
}

static bool append_launch(const Writer *writer, const Cell *cell, GString *launches, GError **error)
{
    const Launch *launch = writer->launch;
    const Range range = range_of(writer, cell);
    const char *name = shape_names[cell->shape];
    g_string_append_printf(writer->tables, "static const Argument %s[] = {\n", name);
    for (guint i = 0; i < launch->args->len; i++)
        if (!append_argument(writer, i, &range, error))
            return false;
    g_string_append(writer->tables, "};\n");

    g_string_append_printf(launches, "    {\"%s\", %u", name, range.dimensions);
    append_sizes(launches, ", ", range.global);
    append_sizes(launches, ", ", range.local);
    append_sizes(launches, ", ", range.offset);
    const size_t usual = launch_has_trips(launch) ? MIN(FIRST_TRIPS, launch->max_trips) : 0;
    const size_t failing = usual && cell->note ? check_trips_in(cell->note) : 0;
    const size_t checked = failing ? failing : usual;
    g_string_append_printf(launches, ", %zu",
                           is_held_to_baseline(launch, cell) ? (size_t)cell->output_trips
                                                             : checked);
    size_t timed[VARIANT_LIMIT];
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        timed[i] = cell->variants[i].trips ? (size_t)cell->variants[i].trips : usual;
    append_sizes(launches, ", ", timed);
    g_string_append_printf(launches, ", %s, %d, %d},\n", name, cell->clock == CLOCK_HOST,
                           cell->status == STATUS_MISMATCH);
    return true;
}

static void append_variant(const Writer *writer, const Variant *variant, const char *kernel)
{
    static const char *const modes[] = {"SOURCE", "LINKED", "BINARY", "FIRST_LAUNCH"};
    const Launch *launch = writer->launch;
    const bool shared = g_str_equal(variant->source, launch->variants[0].source);
    char *file = g_strconcat(shared ? "probe" : variant->name, ".cl", NULL);
    char *source = variant_source(launch, variant);
    g_autofree char *linking = program_link_options(variant->options);
    GString *out = writer->tables;
    append_text(out, "    {", variant->name);
    append_text(out, ", ", file);
    append_text(out, ", ", kernel);
    append_text(out, ", ", variant->options);
    append_text(out, ", ", linking);
    g_string_append_printf(out, ", %s, %u, (const int[]){", modes[variant->mode], variant->units);
    for (guint i = 0; i < variant->args->len; i++) {
        const guint position = g_array_index(variant->args, guint, i);
        const Arg *arg = launch_arg(launch, position);
        g_string_append_printf(out, "%u, ", arg->kind == ARG_SAME ? arg->other : position);
    }
    g_string_append(out, "-1}},\n");
    g_hash_table_insert(writer->files, file, g_bytes_new_take(source, strlen(source)));
}

/* The kernels that were built; where the build failed, those that the probe demands. */
static void append_variants(const Writer *writer)
{
    const Cell *cell = writer->run->cells->pdata[0];
    const guint built = cell_variant_count(cell);
    g_string_append(writer->tables, "static const Variant variants[] = {\n");
    for (guint i = 0; i < writer->launch->count; i++) {
        const Variant *variant = &writer->launch->variants[i];
        if (built ? i < built : !variant->optional)
            append_variant(writer, variant, built ? cell->variants[i].kernel : variant->kernel);
    }
    g_string_append(writer->tables, "};\n");
}

static void append_variable(GString *out, const char *setting)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    append_text(out, "    {", parts[0]);
    append_text(out, ", ", parts[1]);
    g_string_append(out, "},\n");
}

static void append_setting(const Writer *writer)
{
    const Run *run = writer->run;
    GString *out = writer->tables;
    append_text(out, "static const char DEVICE[] = ", run->device.name);
    append_text(out, ";\nstatic const char DRIVER[] = ", run->device.driver);
    append_text(out, ";\nstatic const char UNWRITTEN[] = ", UNWRITTEN_FILE);
    g_string_append_printf(out, ";\nenum { SLOT = %" G_GINT64_FORMAT ", ARGUMENTS = %u };\n",
                           run->device.slot, writer->launch->args->len);
    g_string_append_printf(out,
                           "enum { GUARD = %d }; /* bytes after a buffer, which must stay */\n",
                           writer->mismatched ? GUARD_BYTES : 0);
    g_string_append(out, "/* As when it was measured: no compiler's cache, and the same code. */\n"
                         "static const char *const environment[][2] = {\n");
    for (const char *const *setting = environment_caches_off; *setting; setting++)
        append_variable(out, *setting);
    for (guint i = 0; i < run->environment->len; i++)
        append_variable(out, run->environment->pdata[i]);
    g_string_append(out, "};\n");
}

static bool was_run(const Cell *cell)
{
    return cell->evidence == EVIDENCE_TIMING && cell->status != STATUS_SKIPPED;
}

bool repro_add_program(GHashTable *files, const Launch *launch, const Run *run, GError **error)
{
    g_autoptr(GString) tables = g_string_new(NULL);
    Writer writer = {files, launch, run, tables, false};
    bool any_ran = false;
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        writer.mismatched |= cell->status == STATUS_MISMATCH || is_held_to_baseline(launch, cell);
        any_ran |= was_run(cell);
    }
    append_setting(&writer);
    append_variants(&writer);

    g_autoptr(GString) launches = g_string_new(NULL);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if ((any_ran ? was_run(cell) : i == 0) && !append_launch(&writer, cell, launches, error))
            return false;
    }
    g_string_append_printf(tables, "static const Launch launches[] = {\n%s};\n", launches->str);

    GString *program = g_string_new(embedded_text("host/repro/main.c.in"));
    g_string_replace(program, "@TABLES@", tables->str, 1);
    g_hash_table_insert(files, g_strdup("main.c"), g_string_free_to_bytes(program));
    return true;
}
