#include "code/code.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "code/analysis/work.h"
#include "code/compilers/backend.h"
#include "code/compilers/nvidia.h"
#include "os/system.h"

#define LACKS "the target lacks "

/* Each variant of a launch may have its own. A driver's are read ahead, for all the jobs that a
 * worker holds. */
enum { KEPT_PROGRAMS = VARIANT_LIMIT + 1, KEPT_DRIVER_PROGRAMS = 32, READING_THREADS = 2 };

const char *const code_default_targets[] = {"amd:gfx1030", "intel:tgllp", NULL};

static const Backend *const backends[] = {&amd_backend, &intel_backend};

/* What came of compiling a source with some options. */
typedef struct {
    char *source, *options;
    bool omits_detail;
    Compiled *compiled; /* NULL after a failure */
    GError *error;
    GBytes *binary, *with_lines; /* a driver's, until they have been read */
    GAsyncQueue *read;           /* gets an item then; NULL when there is nothing to wait for */
} Program;

struct CodeCompiler {
    const Backend *backend; /* NULL for NVIDIA's driver */
    void *state;
    DriverBuild *build; /* NULL for an offline compiler */
    const void *driver;
    GThreadPool *readers; /* they run the disassembler, while the worker times other kernels */
    bool omits_detail;
    GQueue programs; /* Program *, the one last used first */
};

static const Backend *backend_of(const char *vendor)
{
    for (size_t i = 0; i < G_N_ELEMENTS(backends); i++)
        if (g_str_equal(backends[i]->vendor, vendor))
            return backends[i];
    return NULL;
}

CodeCompiler *code_compiler_open(const char *target, Device *device, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(target, -1));
    g_auto(GStrv) parts = g_strsplit(lower, ":", 2);
    const Backend *backend = parts[0] && parts[1] && *parts[1] ? backend_of(parts[0]) : NULL;
    if (!backend) {
        fail(error, ERROR_INPUT,
             "a target is amd:CHIP or intel:CHIP, such as %s or %s; NVIDIA's code comes from its "
             "device, with -d nvidia",
             code_default_targets[0], code_default_targets[1]);
        return NULL;
    }
    const CodeCompiler compiler = {.backend = backend,
                                   .state = backend->open(parts[1], device, error)};
    text_take(&device->vendor, g_strdup(parts[0]));
    text_take(&device->name, g_strdup(parts[1]));
    device->type = DEVICE_TARGET;
    return compiler.state ? g_memdup2(&compiler, sizeof compiler) : NULL;
}

CodeCompiler *code_compiler_of_driver(const char *vendor, DriverBuild *build, const void *driver)
{
    CodeCompiler compiler = {.backend = backend_of(vendor), .build = build, .driver = driver};
    if (compiler.backend)
        compiler.state = compiler.backend->open(NULL, NULL, NULL);
    return compiler.state || g_str_equal(vendor, "nvidia") ? g_memdup2(&compiler, sizeof compiler)
                                                           : NULL;
}

static void program_await(Program *program)
{
    if (program->read)
        g_async_queue_pop(program->read);
    g_clear_pointer(&program->read, g_async_queue_unref);
    g_clear_pointer(&program->binary, g_bytes_unref);
    g_clear_pointer(&program->with_lines, g_bytes_unref);
}

void code_compiler_omit_detail(CodeCompiler *compiler, bool omits)
{
    compiler->omits_detail = omits;
}

static void program_free(void *data)
{
    Program *program = data;
    program_await(program);
    g_free(program->source);
    g_free(program->options);
    g_clear_pointer(&program->compiled, compiled_free);
    g_clear_error(&program->error);
    g_free(program);
}

void code_compiler_close(CodeCompiler *compiler)
{
    g_queue_clear_full(&compiler->programs, program_free);
    if (compiler->readers)
        g_thread_pool_free(compiler->readers, FALSE, TRUE);
    if (compiler->backend)
        compiler->backend->close(compiler->state);
    g_free(compiler);
}

/* A compiler has options that write files and load code, and a probe may be a stranger's. Compilers
 * differ in how they read quotes, so each word is judged as if there were none. */
static bool check_options(const char *options, GError **error)
{
    static const char KNOWN[] =
        "^-([DUI].*|(cl|ze)-[\\w.,=+-]+|W[\\w=-]+|O[0-3sz]?|w|g|gline-tables-only|include|"
        "m(no-)?(wavefrontsize64|cumode)|f(no-)?(fast-math|unroll-loops)|ffp-contract=\\w+)$";
    g_auto(GStrv) pieces = g_strsplit_set(options, "\"'\\", -1);
    g_autofree char *bare = g_strjoinv("", pieces);
    g_auto(GStrv) words = text_words(bare, " \t\n\v\f\r");
    for (char **word = words; *word; word++)
        if (strspn(*word, "-@") && !g_regex_match_simple(KNOWN, *word, G_REGEX_RAW, 0))
            return fail(error, ERROR_UNSUPPORTED,
                        "the option %s is not known to be safe, so no offline compiler is given it",
                        *word);
    return true;
}

static Listing *compile_offline(const CodeCompiler *compiler, const Program *program,
                                GError **error)
{
    if (!check_options(program->options, error))
        return NULL;
    g_autoptr(GError) problem = NULL;
    Listing *listing = compiler->backend->compile(
        compiler->state, program->source, program->options, !program->omits_detail, &problem);
    if (problem && problem->code == ERROR_BUILD)
        fail_with_log(error, ERROR_BUILD, "the compiler failed", problem->message);
    else if (problem)
        g_propagate_error(error, g_steal_pointer(&problem));
    return listing;
}

static Listing *disassemble(const CodeCompiler *compiler, const Program *program, GError **error)
{
    if (!compiler->backend)
        return nvidia_read(program->binary, program->with_lines, program->options, error);
    /* A disassembler's failure is no fault of the probe's or the driver's. */
    Listing *listing = compiler->backend->disassemble(compiler->state, program->binary, error);
    if (!listing && (*error)->code != ERROR_UNSUPPORTED) {
        (*error)->code = ERROR_UNSUPPORTED;
        g_prefix_error(error, "the driver's program binary cannot be disassembled\n");
    }
    return listing;
}

static void take_listing(Program *program, Listing *listing)
{
    program->compiled =
        listing ? compiled_new(listing, program->omits_detail ? NULL : program->source) : NULL;
}

static void read_program(void *task, void *compiler)
{
    Program *program = task;
    os_lower_thread_priority(); /* the device waits for builds, but not for listings */
    take_listing(program, disassemble(compiler, program, &program->error));
    g_async_queue_push(program->read, program);
}

/* What is read is always the code of the build that is timed, which has no line information. */
static void begin_reading(CodeCompiler *compiler, Program *program, GBytes *built)
{
    program->binary = built ? g_bytes_ref(built)
                            : compiler->build(compiler->driver, program->source, program->options,
                                              &program->error);
    if (!program->binary)
        return;
    if (!compiler->backend) {
        g_autofree char *options = g_strconcat(program->options, " " NVIDIA_LINE_OPTION, NULL);
        program->with_lines =
            program->omits_detail
                ? NULL
                : compiler->build(compiler->driver, program->source, options, NULL);
    }
    /* NVIDIA's tools are programs. Another vendor's may be a library, which gets one thread. */
    if (!compiler->readers)
        compiler->readers = g_thread_pool_new(read_program, compiler,
                                              compiler->backend ? 1 : READING_THREADS, FALSE, NULL);
    program->read = g_async_queue_new();
    g_thread_pool_push(compiler->readers, program, NULL);
}

static int compare_programs(gconstpointer a, gconstpointer b)
{
    const Program *first = a, *second = b;
    return first->omits_detail != second->omits_detail ||
           !g_str_equal(first->options, second->options) ||
           !g_str_equal(first->source, second->source);
}

/* The compiler itself says whether its target has the extensions. */
static char *source_of(const Launch *launch, const Variant *variant)
{
    g_autofree char *own = variant_source(launch, variant);
    GString *source = g_string_new(NULL);
    for (char **name = launch->requires; *name; name++)
        g_string_append_printf(source, "#ifndef %s\n#error " LACKS "%s\n#endif\n", *name, *name);
    return g_string_free(g_string_append(source, own), FALSE);
}

static Program *begin_variant(CodeCompiler *compiler, const Launch *launch, guint index,
                              GBytes *built)
{
    const Variant *variant = &launch->variants[index];
    Program *program = g_new(Program, 1);
    *program =
        (Program){.source = built ? variant_source(launch, variant) : source_of(launch, variant),
                  .options = g_strdup(variant->options),
                  .omits_detail = compiler->omits_detail};
    GList *kept = g_queue_find_custom(&compiler->programs, program, compare_programs);
    if (kept) {
        program_free(program);
        program = kept->data;
        g_queue_delete_link(&compiler->programs, kept);
    } else if (compiler->build) {
        begin_reading(compiler, program, built);
    } else {
        take_listing(program, compile_offline(compiler, program, &program->error));
    }
    g_queue_push_head(&compiler->programs, program);
    if (compiler->programs.length > (compiler->build ? KEPT_DRIVER_PROGRAMS : KEPT_PROGRAMS))
        program_free(g_queue_pop_tail(&compiler->programs));
    return program;
}

void code_read_ahead(CodeCompiler *compiler, const Launch *launch, GBytes *const *binaries)
{
    for (guint i = 0; i < launch->count && launch->variants[i].mode == BUILD_SOURCE; i++)
        begin_variant(compiler, launch, i, binaries[i]);
}

static const Compiled *compile_variant(CodeCompiler *compiler, const Launch *launch, guint index,
                                       GBytes *built, GError **error)
{
    Program *program = begin_variant(compiler, launch, index, built);
    program_await(program);

    const char *lack = program->error ? strstr(program->error->message, LACKS) : NULL;
    if (lack)
        fail(error, ERROR_UNSUPPORTED, "%.*s", (int)strcspn(lack, "\n"), lack);
    else if (program->error)
        g_propagate_error(error, g_error_copy(program->error));
    return program->compiled;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv kernel_names(const Listing *listing)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < listing->kernels->len; i++)
        g_ptr_array_add(names, g_strdup(((const ListedKernel *)listing->kernels->pdata[i])->name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

GStrv code_kernels(CodeCompiler *compiler, const Launch *launch, GError **error)
{
    const Compiled *compiled = compile_variant(compiler, launch, 0, NULL, error);
    return compiled ? kernel_names(compiled->listing) : NULL;
}

static const char *note_on(const Launch *launch, const char *isa)
{
    if (g_str_equal(isa, "ptx"))
        return "read from PTX, which comes before the last optimiser; ptxas and nvdisasm of the "
               "driver's CUDA version would give SASS";
    return launch_has_trips(launch)
               ? NULL
               : "without trips the whole kernel is counted, each loop as 16 passes";
}

bool code_inspect(CodeCompiler *compiler, Launch *launch, GBytes *const *binaries, Cell *cell,
                  GError **error)
{
    for (guint i = 0; i < launch->count; i++)
        if (launch->variants[i].mode != BUILD_SOURCE)
            return fail(error, ERROR_UNSUPPORTED,
                        "how a driver links, loads or launches a program shows only in timing");
    const Compiled *programs[VARIANT_LIMIT] = {};
    const char *isa = "";
    for (guint i = 0; i < launch->count; i++) {
        if (!(programs[i] =
                  compile_variant(compiler, launch, i, binaries ? binaries[i] : NULL, error)))
            return false;
        const Listing *listing = programs[i]->listing;
        g_auto(GStrv) names = kernel_names(listing);
        if (i == 0)
            launch_resolve(launch, (const char *const *)names);
        if (!listing_kernel(listing, launch->variants[i].kernel))
            return launch_lacks_kernel(launch, &launch->variants[i], (const char *const *)names,
                                       error);
        if (i > 0 && !g_str_equal(isa, listing->isa))
            return fail(error, ERROR_UNSUPPORTED, "ptxas takes the code of only some variants");
        isa = listing->isa;
    }
    for (guint i = 0; i < launch->count; i++)
        cell->variants[i].kernel = g_strdup(launch->variants[i].kernel);
    cell->isa = g_strdup(isa);
    cell->note = g_strdup(note_on(launch, isa));
    work_record(programs, launch_has_trips(launch), cell);
    return true;
}
