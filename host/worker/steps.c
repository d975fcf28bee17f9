#include "worker/steps.h"

#include "code/readers/ptxas_log.h"
#include "measure/check.h"
#include "measure/expect.h"
#include "measure/measure.h"
#include "measure/outputs.h"
#include "measure/shape.h"
#include "opencl/program.h"
#include "run/fields.h"
#include "verdict/verdict.h"

/* A worker holds bindings up to that size, and all of them in this share of device memory. */
enum { KEPT_BINDING_BYTES = 2 << 20, KEPT_SHARE = 64 };

void *request_job(const json_t *request)
{
    return GINT_TO_POINTER(message_number(request, "job"));
}

static Binding *new_binding(const Held *held, const json_t *request, GError **error)
{
    const Shape shape = (Shape)message_number(request, "shape");
    const GSList *earlier = held->bindings[shape];
    Binding *binding =
        earlier ? binding_new_like(earlier->data, error)
                : binding_new(held->build, shape, (guint32)message_number(request, "seed"), error);
    if (binding)
        binding->behaviour = held->behaviour[shape];
    return binding;
}

static size_t kept_bytes(const Child *child)
{
    size_t bytes = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, child->held);
    for (void *held; g_hash_table_iter_next(&each, NULL, &held);)
        bytes += ((const Held *)held)->kept_bytes;
    return bytes;
}

/* Where a small buffer lies can change a GPU's time by a fifth, and a driver gives freed memory out
 * again. So such buffers are held, and each pass tries another place. */
static json_t *end_step(const Child *child, Held *held, Binding **binding, const Cell *cell)
{
    held->behaviour[cell->shape] = (*binding)->behaviour;
    const size_t bytes = binding_bytes(*binding);
    if (child->runtime->type != DEVICE_CPU && bytes <= KEPT_BINDING_BYTES &&
        kept_bytes(child) + bytes <= child->runtime->global_bytes / KEPT_SHARE) {
        held->kept_bytes += bytes;
        held->bindings[cell->shape] =
            g_slist_prepend(held->bindings[cell->shape], g_steal_pointer(binding));
    }
    return reply_with(cell);
}

static Binding *checked_binding(Held *held, const json_t *request, GError **error)
{
    const Shape shape = (Shape)message_number(request, "shape");
    if (shape == SHAPE_PARALLEL &&
        !shape_check_parallel(held->build->runtime, held->behaviour[SHAPE_SINGLE].one_trip, error))
        return NULL;
    g_autoptr(Binding) binding = new_binding(held, request, error);
    if (!binding)
        return NULL;
    binding->behaviour.varied_in_baseline |= json_is_true(json_object_get(request, "varied"));
    if (!held->checked[shape] && !check_first(binding, error))
        return NULL;
    held->checked[shape] = true;
    held->behaviour[shape] = binding->behaviour;
    return g_steal_pointer(&binding);
}

Cell *begin_cell(const Held *held, const json_t *request, Evidence evidence)
{
    return cell_new(held->launch->name, held->options, (Shape)message_number(request, "shape"),
                    evidence);
}

static Cell *begin_timing_cell(const Held *held, const Binding *binding, const json_t *request)
{
    Cell *cell = begin_cell(held, request, EVIDENCE_TIMING);
    measure_describe(binding, cell);
    for (guint i = 0; i < binding->launch->count; i++) {
        g_autofree char *log = program_log(held->build->runtime, held->build->programs[i]);
        g_autofree char *name = build_kernel_name(held->build, i);
        ptxas_log_read(log, name, &cell->variants[i].resources);
    }
    return cell;
}

json_t *reply_with(const Cell *cell)
{
    return json_pack("{s:o}", "cell", schema_write(&cell_schema, cell));
}

json_t *do_check(Child *child, const json_t *request, GError **error)
{
    Held *held = g_hash_table_lookup(child->held, request_job(request));
    g_autoptr(Binding) binding = checked_binding(held, request, error);
    if (!binding || !json_is_true(json_object_get(request, "only")))
        return binding ? json_object() : NULL;
    g_autoptr(Cell) cell = begin_timing_cell(held, binding, request);
    const bool compared = binding->launch->count > 1 || launch_has_expectations(binding->launch);
    cell->doubt = g_strconcat(cell->partly_checked ? "the outputs were checked only in part"
                              : compared           ? "the outputs agree"
                                                   : "it ran",
                              "; nothing was timed", NULL);
    return reply_with(cell);
}

static bool is_settled(const Cell *cell, double *spread)
{
    const Judgement judgement = judge_cell(cell);
    const Interval speedup = judgement.speedup;
    *spread = judgement.has_speedup ? (speedup.high - speedup.low) / 2 / speedup.middle : 0;
    return judgement.settled;
}

static gint64 trips_of(const json_t *request, guint variant)
{
    return json_integer_value(json_array_get(json_object_get(request, "trips"), variant));
}

json_t *do_time(Child *child, const json_t *request, GError **error)
{
    Held *held = g_hash_table_lookup(child->held, request_job(request));
    g_autoptr(Binding) binding = checked_binding(held, request, error);
    if (!binding)
        return NULL;
    g_autoptr(Cell) cell = begin_timing_cell(held, binding, request);
    Sampling sampling = {.seed = (guint32)message_number(request, "seed"),
                         .seconds = json_number_value(json_object_get(request, "seconds")),
                         .settled = is_settled};
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        sampling.earlier_trips[i] = trips_of(request, i);
    return measure_cell(binding, &sampling, cell, error) ? end_step(child, held, &binding, cell)
                                                         : NULL;
}

json_t *do_pass(Child *child, const json_t *request, GError **error)
{
    Held *held = g_hash_table_lookup(child->held, request_job(request));
    g_autoptr(Binding) binding = checked_binding(held, request, error);
    g_autoptr(Cell) pass = begin_cell(held, request, EVIDENCE_TIMING);
    pass->clock = (Clock)message_number(request, "clock");
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        pass->variants[i].trips = trips_of(request, i);
    const PassSampling sampling = {
        (guint)message_number(request, "variants"), message_number(request, "longest"),
        message_number(request, "tick"), (guint32)message_number(request, "seed"),
        json_is_true(json_object_get(request, "rested"))};
    return binding && measure_pass(binding, &sampling, pass, error)
               ? end_step(child, held, &binding, pass)
               : NULL;
}

/* Outputs that fail their check are the very ones to keep. */
json_t *do_keep(Child *child, const json_t *request, GError **error)
{
    const Held *held = g_hash_table_lookup(child->held, request_job(request));
    g_autoptr(Cell) cell = begin_cell(held, request, EVIDENCE_TIMING);
    g_autoptr(Binding) binding = new_binding(held, request, error);
    if (!binding)
        return NULL;
    if (!held->checked[cell->shape] && !check_choose_trips(binding, error))
        return NULL;
    measure_describe(binding, cell);
    cell->output_trips = (gint64)outputs_trips(binding, (size_t)trips_of(request, 0));
    /* A path need not be UTF-8, so it comes escaped. */
    g_autofree char *folder =
        g_uri_unescape_string(json_string_value(json_object_get(request, "folder")), NULL);
    /* A capture has its own results, which are private and stay in its folder. */
    const Keeping keeping = {binding->launch->captured ? NULL : folder,
                             json_number_value(json_object_get(request, "spare"))};
    for (guint i = 0; i < MIN(binding->launch->count, message_number(request, "variants")); i++)
        if (!outputs_keep(binding, i, (size_t)cell->output_trips, &keeping,
                          cell->variants[i].outputs, error))
            return NULL;
    return reply_with(cell);
}
