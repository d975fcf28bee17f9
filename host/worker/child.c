#include "worker/child.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "code/readers/ptxas_log.h"
#include "launch/json.h"
#include "measure/measure.h"
#include "measure/replay_build.h"
#include "measure/shape.h"
#include "opencl/platforms.h"
#include "opencl/program.h"
#include "os/child.h"
#include "worker/environment.h"
#include "worker/read.h"
#include "worker/steps.h"

static_assert((size_t)VARIANT_LIMIT == (size_t)ROLE_COUNT, "a cell has a place for each variant");

static void held_free(void *data)
{
    Held *held = data;
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        g_slist_free_full(held->bindings[shape], (GDestroyNotify)binding_free);
    g_clear_pointer(&held->build, build_free);
    launch_free(held->launch);
    g_free(held->options);
    g_free(held);
}

static Launch *launch_of(const json_t *request)
{
    return launch_from_json(json_object_get(request, "launch"));
}

static json_t *describe_platform(cl_platform_id platform)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GArray) ids = platform_device_ids(platform, &problem);
    json_t *devices = json_array();
    for (guint i = 0; ids && i < ids->len; i++) {
        g_autoptr(Device) device = device_describe(platform, g_array_index(ids, cl_device_id, i));
        g_autofree char *address = device_address(g_array_index(ids, cl_device_id, i));
        json_t *json = schema_write(&device_schema, device);
        json_object_set_new(json, "address", json_string(address));
        json_array_append_new(devices, json);
    }
    g_autofree char *name = platform_text(platform, CL_PLATFORM_NAME);
    g_autofree char *version = platform_text(platform, CL_PLATFORM_VERSION);
    g_autofree char *path = platform_library(platform);
    g_autofree char *file = g_utf8_make_valid(path, -1);
    return json_pack("{s:s,s:s,s:s,s:o,s:s*}", "name", name, "version", version, "file", file,
                     "devices", devices, "problem", problem ? problem->message : NULL);
}

static json_t *do_list(Child *, const json_t *request, GError **error)
{
    g_autoptr(GArray) ids = platform_ids(error);
    if (!ids)
        return NULL;
    json_t *platforms = json_array();
    for (guint i = 0; i < ids->len; i++)
        json_array_append_new(platforms, describe_platform(g_array_index(ids, cl_platform_id, i)));
    const char *library = message_text(request, "library");
    g_autofree char *problem = ids->len == 0 && *library ? driver_load_problem(library) : NULL;
    return json_pack("{s:o,s:s*}", "platforms", platforms, "problem", problem);
}

static json_t *do_open(Child *child, const json_t *request, GError **error)
{
    if (json_object_get(request, "target")) {
        g_autoptr(Device) device = device_new();
        child->compiler = code_compiler_open(message_text(request, "target"), device, error);
        return child->compiler ? json_pack("{s:o,s:b}", "device",
                                           schema_write(&device_schema, device), "reads_code", true)
                               : NULL;
    }
    child->runtime = runtime_open((guint)message_number(request, "platform"),
                                  (guint)message_number(request, "device"),
                                  (guint)message_number(request, "of"), error);
    if (!child->runtime || !environment_cut_start_cache(error))
        return NULL;
    if (json_is_true(json_object_get(request, "prove")) &&
        !((child->empty = empty_kernel_new(child->runtime, error)) &&
          empty_kernel_launch(child->empty, &(Range){1, {1}, {1}, {}}, &(LaunchTimes){}, error)))
        return NULL;
    child->compiler = read_open(child->runtime);
    return json_pack("{s:b}", "reads_code", child->compiler != NULL);
}

static void share_free(void *data)
{
    share_clear(data);
    g_free(data);
}

/* A merge that does not compile is no error: each probe is then built alone. */
static json_t *do_merge(Child *child, const json_t *request, GError **)
{
    const json_t *jobs = json_object_get(request, "jobs");
    g_autoptr(GPtrArray) launches = g_ptr_array_new_with_free_func((GDestroyNotify)launch_free);
    for (size_t i = 0; i < json_array_size(jobs); i++)
        g_ptr_array_add(launches, launch_of(json_array_get(jobs, i)));

    Share merged = build_merged(child->runtime, launches);
    for (unsigned i = 0; merged.program && i < launches->len; i++) {
        const Share share = share_at(&merged, i);
        g_hash_table_insert(child->shares, request_job(json_array_get(jobs, i)),
                            g_memdup2(&share, sizeof share));
    }
    share_clear(&merged);
    return json_object();
}

/* NVIDIA cuts a build log off at 4 KB, and with it the registers of a merged program's kernels. */
static bool lacks_resources(const Build *build)
{
    g_autofree char *log = program_log(build->runtime, build->programs[0]);
    bool lacks = false;
    for (guint i = 0; strstr(log, " registers") && i < build->launch->count; i++) {
        g_autofree char *name = build_kernel_name(build, i);
        Resources resources = {.registers = UNKNOWN};
        ptxas_log_read(log, name, &resources);
        lacks |= resources.registers == UNKNOWN;
    }
    return lacks;
}

static Build *build_on_device(Child *child, const Launch *launch, const json_t *request,
                              GError **error)
{
    g_autoptr(Build) build = build_launch(child->runtime, launch,
                                          g_hash_table_lookup(child->shares, request_job(request)),
                                          child->programs, error);
    if (!build)
        replay_explain_build(child->runtime, launch, *error);
    if (build && build->share.program && lacks_resources(build)) {
        build_free(build);
        build = build_launch(child->runtime, launch, NULL, child->programs, error);
    }
    if (build && build_needs_empty_kernel(build)) {
        if (!child->empty && !(child->empty = empty_kernel_new(child->runtime, error)))
            return NULL;
        build->empty = child->empty;
    }
    return g_steal_pointer(&build);
}

/* What a cell of this shape says of its launch even if it fails. */
static json_t *describe_launch(const Held *held, Shape shape)
{
    g_autoptr(Cell) cell = cell_new(held->launch->name, held->options, shape, EVIDENCE_TIMING);
    Range range;
    measure_describe_launch(
        held->build, shape_choose_range(held->build, shape, &range, NULL) ? &range : &(Range){},
        cell);
    return schema_write(&cell_schema, cell);
}

static void choose_detail(const Child *child, const json_t *request)
{
    code_compiler_omit_detail(child->compiler,
                              json_is_true(json_object_get(request, "omits_detail")));
}

static json_t *do_build(Child *child, const json_t *request, GError **error)
{
    g_autoptr(Launch) launch = launch_of(request);
    if (launch->skip) {
        fail(error, ERROR_UNSUPPORTED, "%s", launch->skip);
        return NULL;
    }
    const bool runs = !json_is_true(json_object_get(request, "code_only"));
    Build *build = runs ? build_on_device(child, launch, request, error) : NULL;
    g_hash_table_remove(child->shares, request_job(request));
    if (runs && !build)
        return NULL;
    if (build && json_is_true(json_object_get(request, "code"))) {
        choose_detail(child, request);
        read_ahead(child->compiler, build);
    }
    Held *held = g_new(Held, 1);
    *held = (Held){.launch = g_steal_pointer(&launch),
                   .options = g_strdup(message_text(request, "options")),
                   .build = build};
    g_hash_table_insert(child->held, request_job(request), held);
    json_t *plans = json_array();
    for (Shape shape = 0; build && shape < SHAPE_COUNT; shape++)
        json_array_append_new(plans, describe_launch(held, shape));
    return json_pack("{s:o}", "plans", plans);
}

static json_t *do_read(Child *child, const json_t *request, GError **error)
{
    const Held *held = g_hash_table_lookup(child->held, request_job(request));
    g_autoptr(Cell) cell = begin_cell(held, request, EVIDENCE_CODE);
    choose_detail(child, request);
    if (json_is_true(json_object_get(request, "every_kernel")))
        return read_every_kernel(child->compiler, held->launch, cell, error);
    return read_launch(child->compiler, held->launch, held->build, cell, error) ? reply_with(cell)
                                                                                : NULL;
}

static json_t *do_release(Child *child, const json_t *request, GError **)
{
    g_hash_table_remove(child->held, request_job(request));
    return json_object();
}

static json_t *answer(Child *child, const json_t *request)
{
    static const struct {
        const char *name;
        Handler *handle;
    } handlers[] = {{"list", do_list},      {"open", do_open},   {"merge", do_merge},
                    {"build", do_build},    {"check", do_check}, {"time", do_time},
                    {"keep", do_keep},      {"pass", do_pass},   {"read", do_read},
                    {"release", do_release}};
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (g_str_equal(handlers[i].name, message_text(request, "do"))) {
            json_t *reply = handlers[i].handle(child, request, &error);
            return reply ? reply : message_from_error(error);
        }
    }
    fail(&error, ERROR_DRIVER, "the worker got a request that it does not know");
    return message_from_error(error);
}

int child_main(void)
{
    FILE *input = NULL, *output = NULL;
    if (!child_open_channel(&input, &output))
        return EXIT_FAILURE;

    Child child = {.held = g_hash_table_new_full(NULL, NULL, NULL, held_free),
                   .shares = g_hash_table_new_full(NULL, NULL, NULL, share_free),
                   .programs = program_cache_new()};
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, input) > 0;) {
        g_autoptr(json_t) request = json_loads(line, 0, NULL);
        const gint64 began = g_get_monotonic_time();
        g_autoptr(json_t) reply = answer(&child, request);
        json_object_set_new(reply, "microseconds", json_integer(g_get_monotonic_time() - began));
        g_autoptr(GString) bytes = g_string_new(NULL);
        message_append(bytes, reply);
        fputs(bytes->str, output);
        fflush(output);
    }
    free(line);
    g_hash_table_unref(child.held);
    g_hash_table_unref(child.shares);
    g_hash_table_unref(child.programs);
    g_clear_pointer(&child.empty, empty_kernel_free);
    g_clear_pointer(&child.runtime, runtime_close);
    g_clear_pointer(&child.compiler, code_compiler_close);
    /* The channel stays open, so that the parent sees its end only when the process is gone. */
    return EXIT_SUCCESS;
}
