#include "code/code.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "code/analysis/work.h"
#include "code/compilers/backend.h"
#include "code/compilers/nvidia.h"
#include "code/readers/reader.h"

#define LACKS "the target lacks "

const char *const code_default_targets[] = {"amd:gfx1030", "intel:tgllp", NULL};

struct CodeCompiler {
    const Backend *backend;
    void *state;
};

CodeCompiler *code_compiler_open(const char *target, Device *device, GError **error)
{
    static const Backend *const backends[] = {&amd_backend, &intel_backend};
    g_autofree char *lower = g_strstrip(g_ascii_strdown(target, -1));
    g_auto(GStrv) parts = g_strsplit(lower, ":", 2);
    for (size_t i = 0; parts[0] && parts[1] && *parts[1] && i < G_N_ELEMENTS(backends); i++) {
        if (!g_str_equal(backends[i]->vendor, parts[0]))
            continue;
        const CodeCompiler compiler = {backends[i], backends[i]->open(parts[1], device, error)};
        text_take(&device->vendor, g_strdup(parts[0]));
        text_take(&device->name, g_strdup(parts[1]));
        device->type = DEVICE_TARGET;
        return compiler.state ? g_memdup2(&compiler, sizeof compiler) : NULL;
    }
    fail(error, ERROR_INPUT,
         "a target is amd:CHIP or intel:CHIP, such as %s or %s; NVIDIA's code comes from a run on "
         "its device",
         code_default_targets[0], code_default_targets[1]);
    return NULL;
}

void code_compiler_close(CodeCompiler *compiler)
{
    compiler->backend->close(compiler->state);
    g_free(compiler);
}

/* Variants with the same options share one. */
typedef struct {
    Listing *of[VARIANT_LIMIT];
    GPtrArray *owned;
} Listings;

static void listings_clear(Listings *listings)
{
    g_clear_pointer(&listings->owned, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listings, listings_clear)

typedef Listing *Maker(const void *from, const Launch *launch, guint variant, GError **error);

static GStrv kernel_names(const Listing *listing)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < listing->kernels->len; i++)
        g_strv_builder_add(names, ((const ListedKernel *)listing->kernels->pdata[i])->name);
    return g_strv_builder_end(names);
}

/* Resolves the launch's variants on the way. */
static bool make_listings(Listings *listings, Maker *make, const void *from, Launch *launch,
                          GError **error)
{
    listings_clear(listings);
    *listings = (Listings){.owned = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free)};
    for (guint i = 0; i < launch->count; i++)
        if (launch->variants[i].mode != BUILD_SOURCE)
            return fail(error, ERROR_UNSUPPORTED,
                        "how a driver links, loads or launches a program shows only in timing");
    for (guint i = 0; i < launch->count; i++) {
        Listing **listing = &listings->of[i];
        for (guint other = 0; other < i; other++)
            if (variants_share_program(&launch->variants[i], &launch->variants[other]))
                *listing = listings->of[other];
        if (!*listing) {
            if (!(*listing = make(from, launch, i, error)))
                return false;
            g_ptr_array_add(listings->owned, *listing);
        }
        g_auto(GStrv) names = kernel_names(*listing);
        if (i == 0)
            launch_resolve(launch, (const char *const *)names);
        if (!listing_kernel(*listing, launch->variants[i].kernel))
            return launch_lacks_kernel(launch, &launch->variants[i], (const char *const *)names,
                                       error);
    }
    return true;
}

static bool record(const Listings *listings, const Launch *launch, const char *isa, Cell *cell)
{
    for (guint i = 0; i < launch->count; i++)
        cell->variants[i].kernel = g_strdup(launch->variants[i].kernel);
    const bool has_trips = launch_has_trips(launch);
    cell->isa = g_strdup(isa);
    work_record(listings->of, has_trips, cell);
    if (!has_trips)
        cell->note = g_strdup("without trips the whole kernel is counted, each loop as 16 passes");
    return true;
}

/* The compiler itself says whether its target has the extensions. */
static Listing *compile_variant(const void *from, const Launch *launch, guint variant,
                                GError **error)
{
    const char *options = launch->variants[variant].options;
    const CodeCompiler *compiler = from;
    g_autofree char *own = variant_source(launch, &launch->variants[variant]);
    g_autoptr(GString) source = g_string_new(NULL);
    for (char **name = launch->requires; *name; name++)
        g_string_append_printf(source, "#ifndef %s\n#error " LACKS "%s\n#endif\n", *name, *name);
    g_autoptr(GError) problem = NULL;
    Listing *listing = compiler->backend->compile(
        compiler->state, g_string_append(source, own)->str, options, &problem);
    if (!problem)
        return listing;
    const char *lack = strstr(problem->message, LACKS);
    if (lack)
        fail(error, ERROR_UNSUPPORTED, "%.*s", (int)strcspn(lack, "\n"), lack);
    else if (g_error_matches(problem, CLPROBE_ERROR, ERROR_BUILD))
        fail_with_log(error, ERROR_BUILD, "the compiler failed", problem->message);
    else
        g_propagate_error(error, g_steal_pointer(&problem));
    return NULL;
}

bool code_inspect(const CodeCompiler *compiler, Launch *launch, Cell *cell, GError **error)
{
    g_auto(Listings) listings = {0};
    return make_listings(&listings, compile_variant, compiler, launch, error) &&
           record(&listings, launch, compiler->backend->isa, cell);
}

static Listing *as_ptx(const void *from, const Launch *launch, guint variant, GError **error)
{
    (void)launch;
    const char *ptx = ((char *const *)from)[variant];
    if (strstr(ptx, ".target "))
        return read_ptx(ptx);
    fail(error, ERROR_UNSUPPORTED, "the driver's program binary is not PTX");
    return NULL;
}

static Listing *as_sass(const void *from, const Launch *launch, guint variant, GError **error)
{
    (void)error;
    return nvidia_assemble(((char *const *)from)[variant], launch->variants[variant].options);
}

bool code_inspect_ptx(char *const ptx[VARIANT_LIMIT], Launch *launch, Cell *cell, GError **error)
{
    g_auto(Listings) listings = {0};
    if (make_listings(&listings, as_sass, ptx, launch, NULL))
        return record(&listings, launch, "sass", cell);
    if (!make_listings(&listings, as_ptx, ptx, launch, error) ||
        !record(&listings, launch, "ptx", cell))
        return false;
    text_take(&cell->note,
              g_strdup("read from PTX, which comes before the last optimiser; ptxas and "
                       "nvdisasm of the driver's CUDA version would give SASS"));
    return true;
}
