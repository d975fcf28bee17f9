/* Programs and kernels. Nothing is compiled: a kernel exists when the code names it, and its
 * arguments are those of the probe's header. */
#include <string.h>

#include "objects.h"

static void *new_program(const Device *device, const char *source, cl_int *status)
{
    Program *program = g_new(Program, 1);
    *program = (Program){&dispatch, device, g_intern_string(source), "", "", 1};
    return created(program, CL_SUCCESS, status);
}

static Moment moment_of(const Program *program, const char *stage)
{
    return (Moment){.stage = stage,
                    .device = program->device->name,
                    .source = program->source,
                    .options = program->options};
}

static cl_program from_source(cl_context context, cl_uint, const char **texts, const size_t *,
                              cl_int *status)
{
    return new_program((Device *)context, texts[0], status);
}

/* A binary is its source. */
static cl_program from_binary(cl_context context, cl_uint, const cl_device_id *, const size_t *,
                              const unsigned char **binaries, cl_int *statuses, cl_int *status)
{
    created(NULL, CL_SUCCESS, statuses);
    return new_program((Device *)context, (const char *)binaries[0], status);
}

static cl_int build(cl_program id, cl_uint, const cl_device_id *, const char *options,
                    void (*)(cl_program, void *), void *)
{
    Program *program = (Program *)id;
    program->options = g_intern_string(options);
    const Moment moment = moment_of(program, "build");
    const cl_int status = script_play(&moment);
    program->log = status == CL_BUILD_PROGRAM_FAILURE ? "error: the script refuses it" : "";
    return status;
}

static cl_int compile(cl_program id, cl_uint count, const cl_device_id *devices,
                      const char *options, cl_uint, const cl_program *, const char **,
                      void (*notify)(cl_program, void *), void *data)
{
    return build(id, count, devices, options, notify, data);
}

static cl_program link_units(cl_context, cl_uint, const cl_device_id *, const char *, cl_uint,
                             const cl_program *units, void (*)(cl_program, void *), void *,
                             cl_int *status)
{
    return created(g_memdup2(units[0], sizeof(Program)), CL_SUCCESS, status);
}

static cl_int retain_program(cl_program id)
{
    ((Program *)id)->references++;
    return CL_SUCCESS;
}

static cl_int release_program(cl_program id)
{
    if (--((Program *)id)->references > 0)
        return CL_SUCCESS;
    const Moment moment = moment_of((Program *)id, "release");
    g_free(id);
    return script_play(&moment);
}

static char *kernel_names(const char *source);

/* The file that a `binary` line names, or else the source. */
static GBytes *binary_of(const Program *program)
{
    g_autoptr(Line) settings = script_settings("binary", &(Moment){.device = program->device->name,
                                                                   .source = program->source,
                                                                   .options = program->options});
    const char *path = line_text(settings, "file", NULL);
    char *bytes = NULL;
    size_t size = 0;
    if (path && !g_file_get_contents(path, &bytes, &size, NULL))
        g_error("the script's binary %s cannot be read", path);
    return path ? g_bytes_new_take(bytes, size)
                : g_bytes_new(program->source, strlen(program->source) + 1);
}

static cl_int program_info(cl_program id, cl_program_info name, size_t room, void *value,
                           size_t *size)
{
    const char *source = ((Program *)id)->source;
    g_autofree char *kernels = name == CL_PROGRAM_KERNEL_NAMES ? kernel_names(source) : NULL;
    if (kernels)
        return answer_text((Query){room, value, size}, kernels);
    if (name != CL_PROGRAM_BINARY_SIZES && name != CL_PROGRAM_BINARIES)
        return CL_INVALID_VALUE;
    g_autoptr(GBytes) binary = binary_of((Program *)id);
    if (name == CL_PROGRAM_BINARY_SIZES)
        return ANSWER(((Query){room, value, size}), size_t, g_bytes_get_size(binary));
    return answer((Query){SIZE_MAX, *(void **)value, NULL}, g_bytes_get_data(binary, NULL),
                  g_bytes_get_size(binary));
}

static cl_int build_info(cl_program id, cl_device_id, cl_program_build_info name, size_t room,
                         void *value, size_t *size)
{
    return name == CL_PROGRAM_BUILD_LOG
               ? answer_text((Query){room, value, size}, ((Program *)id)->log)
               : CL_INVALID_VALUE;
}

static bool code_names(const char *source, const char *name)
{
    g_autofree char *outside_comments =
        g_strdup_printf("(?:/\\*.*?\\*/|//[^\\n]*|\"[^\"]*\"|#ifndef \\w+|#define \\w+ probe\\d+_)"
                        "(*SKIP)(*FAIL)|\\b%s\\b",
                        name);
    return g_regex_match_simple(outside_comments, source, G_REGEX_DOTALL, 0);
}

static void read_args(Kernel *kernel)
{
    g_auto(GStrv) lines = g_strsplit(kernel->moment.source, "\n", -1);
    for (char **line = lines; *line && kernel->arg_count < MOST_ARGS; line++) {
        if (!g_str_has_prefix(g_strstrip(*line), "arg:"))
            continue;
        if (g_str_has_suffix(*line, " trips"))
            kernel->trips_arg = (int)kernel->arg_count;
        kernel->is_output[kernel->arg_count++] = g_str_has_suffix(*line, " output");
    }
    if (kernel->is_idle) {
        kernel->arg_count = 2;
        kernel->is_output[0] = true;
        kernel->trips_arg = 1;
    } else if (kernel->arg_count == 0) {
        kernel->arg_count = 4;
        kernel->is_output[1] = true;
        /* A float's bits would be a billion trips. */
        const bool third_is_float = g_regex_match_simple(
            "kernel void \\w+\\([^,)]*,[^,)]*,\\s*float\\b", kernel->moment.source, 0, 0);
        kernel->trips_arg = third_is_float ? -1 : 2;
    }
}

/* In a merged program, probeN_NAME is the kernel NAME of the Nth probe's part of the source. That
 * part begins with the first such name, and ends where the next part begins. */
static void find_in_merge(Moment *moment)
{
    if (!g_regex_match_simple("^probe\\d+_", moment->kernel, 0, 0))
        return;
    char *rest = NULL;
    const unsigned place = (unsigned)g_ascii_strtoull(moment->kernel + strlen("probe"), &rest, 10);
    g_autofree char *own = g_strdup_printf(" probe%u_", place);
    g_autofree char *next = g_strdup_printf(" probe%u_", place + 1);
    const char *start = strstr(moment->source, own);
    if (!start)
        return;
    const char *end = strstr(start, next);
    const size_t length =
        end ? (size_t)(g_strrstr_len(start, end - start, "\n") - start) : strlen(start);
    g_autofree char *part = g_strndup(start, length);
    moment->source = g_intern_string(part);
    moment->kernel = rest + 1;
}

/* Those that the code declares, and the three roles wherever it names them. */
static char *kernel_names(const char *source)
{
    static GHashTable *known; /* a merged program is asked once for each of its probes */
    if (!known)
        known = g_hash_table_new(NULL, NULL);
    const char *answer = g_hash_table_lookup(known, source);
    if (answer)
        return g_strdup(answer);

    const bool merged = strstr(source, " probe0_") != NULL;
    g_autoptr(GRegex) regex = g_regex_new(
        merged ? " (probe\\d+_\\w+)" : "(?|kernel void (\\w+)|\\b(plain|hand|control)\\b)", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) names = g_string_new(";");
    for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *listed = g_strconcat(";", name, ";", NULL);
        Moment moment = {.source = source, .kernel = name};
        find_in_merge(&moment);
        if (!strstr(names->str, listed) && code_names(moment.source, moment.kernel))
            g_string_append(names, listed + 1);
    }
    g_hash_table_insert(known, (void *)source, (void *)g_intern_string(names->str + 1));
    return g_strdup(names->str + 1);
}

static cl_kernel create_kernel(cl_program id, const char *name, cl_int *status)
{
    Kernel kernel = {&dispatch, moment_of((Program *)id, "kernel"), .trips_arg = -1};
    kernel.moment.kernel = g_intern_string(name);
    kernel.is_idle = g_str_equal(name, "clprobe_idle");
    find_in_merge(&kernel.moment);
    read_args(&kernel);
    const cl_int outcome = code_names(kernel.moment.source, kernel.moment.kernel)
                               ? script_play(&kernel.moment)
                               : CL_INVALID_KERNEL_NAME;
    return created(outcome ? NULL : g_memdup2(&kernel, sizeof kernel), outcome, status);
}

static cl_int release_kernel(cl_kernel id)
{
    g_free(id);
    return CL_SUCCESS;
}

static cl_int set_arg(cl_kernel id, cl_uint index, size_t size, const void *value)
{
    Kernel *kernel = (Kernel *)id;
    if (index >= kernel->arg_count)
        return CL_INVALID_ARG_INDEX;
    if ((int)index == kernel->trips_arg) {
        guint64 trips = 0;
        memcpy(&trips, value, MIN(size, sizeof trips));
        kernel->moment.trips = GUINT64_FROM_LE(trips);
    }
    if (kernel->is_output[index])
        kernel->outputs[index] = *(Buffer *const *)value;
    return CL_SUCCESS;
}

static cl_int kernel_info(cl_kernel id, cl_kernel_info name, size_t room, void *value, size_t *size)
{
    const Query query = {room, value, size};
    return name == CL_KERNEL_NUM_ARGS ? ANSWER(query, cl_uint, ((Kernel *)id)->arg_count)
                                      : CL_INVALID_VALUE;
}

static cl_int arg_info(cl_kernel, cl_uint, cl_kernel_arg_info, size_t room, void *value,
                       size_t *size)
{
    answer_text((Query){room, value, size}, "");
    return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
}

static cl_int group_info(cl_kernel, cl_device_id, cl_kernel_work_group_info name, size_t room,
                         void *value, size_t *size)
{
    const Query query = {room, value, size};
    return name == CL_KERNEL_WORK_GROUP_SIZE ? ANSWER(query, size_t, 64) : CL_INVALID_VALUE;
}

void add_program_calls(void)
{
    dispatch.clCreateProgramWithSource = from_source;
    dispatch.clCreateProgramWithBinary = from_binary;
    dispatch.clBuildProgram = build;
    dispatch.clCompileProgram = compile;
    dispatch.clLinkProgram = link_units;
    dispatch.clRetainProgram = retain_program;
    dispatch.clReleaseProgram = release_program;
    dispatch.clGetProgramInfo = program_info;
    dispatch.clGetProgramBuildInfo = build_info;
    dispatch.clCreateKernel = create_kernel;
    dispatch.clReleaseKernel = release_kernel;
    dispatch.clSetKernelArg = set_arg;
    dispatch.clGetKernelInfo = kernel_info;
    dispatch.clGetKernelArgInfo = arg_info;
    dispatch.clGetKernelWorkGroupInfo = group_info;
}
