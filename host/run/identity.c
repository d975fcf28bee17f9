#include "run/identity.h"

#include <string.h>

#include "base/private.h"
#include "base/text.h"
#include "os/system.h"

/* Prefixes of the variables that change what a driver's compiler generates. */
static const char *const code_variables[] = {
    "POCL_EXTRA_BUILD_FLAGS=",
    "POCL_WORK_GROUP_",
    "POCL_VECTORIZER_",
    "POCL_LLVM_CPU_NAME=",
    "POCL_KERNELLIB_NAME=",
    "AMD_COMGR_DRIVER_OPTIONS_APPEND=",
    "AMD_OCL_BUILD_OPTIONS",
    "AMD_OCL_LINK_OPTIONS",
    "GPU_ENABLE_WAVE32_MODE=",
    "CL_CONFIG_USE_",
    "CL_CONFIG_CPU_",
    "IGC_",
    "RUSTICL_FEATURES=",
    "RUSTICL_DEBUG=",
    "LP_NATIVE_VECTOR_WIDTH=",
    "GALLIVM_PERF=",
    "RUSTICL_ENABLE=",
    "GPU_ENABLE_WGP_MODE=",
    "AMD_GPU_FORCE_SINGLE_FP_DENORM=",
    "HSA_OVERRIDE_GFX_VERSION=",
    "InjectInternalBuildOptions=",
    "InjectApiBuildOptions=",
    "NEO_Inject",
    "NEO_FP64_EMULATION=",
    "OverrideDefaultFP64Settings=",
};

static void record_environment(Run *run)
{
    g_auto(GStrv) environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(code_variables); i++)
        for (char **variable = environment; *variable; variable++)
            if (g_str_has_prefix(*variable, code_variables[i])) {
                g_autofree char *valid = g_utf8_make_valid(*variable, -1);
                g_ptr_array_add(run->environment, without_private_names(valid));
            }
}

static void record_host(Host *host)
{
    char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    if (system)
        text_take(&host->system, system);
    text_take(&host->arch, os_architecture());
    text_take(&host->cpu, os_cpu_model());
    host->cores = os_usable_cores();

    g_autofree char *secret = os_machine_secret();
    if (*secret) {
        text_take(&host->id, g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret,
                                                       strlen(secret), "clprobe", -1));
        host->id[12] = '\0';
    }
}

/* STAMP-INVOCATION-N: the middle tells which devices were present together. */
static char *next_id(GDateTime *now)
{
    static guint64 invocation;
    static unsigned count;
    if (count == 0)
        invocation = (guint64)g_random_int() << 16 ^ g_random_int();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%dT%H%M%SZ");
    return g_strdup_printf("%s-%012" G_GINT64_MODIFIER "x-%u", stamp, invocation, ++count);
}

char *run_invocation(const Run *run)
{
    const char *first = strchr(run->id, '-'), *last = strrchr(run->id, '-');
    return first == last ? g_strdup(run->id) : g_strndup(first, (size_t)(last - first));
}

Run *run_begin(const Device *device, guint32 seed)
{
    Run *run = run_new();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    text_take(&run->id, next_id(now));
    text_take(&run->started, g_date_time_format(now, "%Y-%m-%dT%H:%M:%S.%fZ"));
    text_take(&run->clprobe, g_strdup(CLPROBE_VERSION));
    run->seed = seed;
    device_copy(&run->device, device);
    record_host(&run->host);
    record_environment(run);
    return run;
}

/* Drivers put versions in brackets: "llvmpipe (LLVM 15.0.6, 256 bits)". */
static char *without_brackets(const char *name)
{
    GString *kept = g_string_new(NULL);
    int depth = 0;
    for (const char *c = name; *c; c++) {
        if (*c == '(' || *c == '[')
            depth++;
        else if ((*c == ')' || *c == ']') && depth > 0)
            depth--;
        else if (depth == 0)
            g_string_append_c(kept, *c);
    }
    return g_string_free(kept, FALSE);
}

/* Intel's driver puts the chip's number in a name, as "[0x9a49]". NULL without one. */
static const char *chip_number(const Device *device)
{
    return strstr(device->name, "[0x");
}

/* AMD's name ends in the modes that the chip is in, such as ":sramecc+:xnack-". Intel's is the same
 * for all chips that its driver does not list, but for their numbers. */
static char *model_of(const Device *device)
{
    g_autofree char *bare = without_brackets(device->name);
    if (device->type == DEVICE_GPU && g_str_has_prefix(bare, "gfx"))
        bare[strcspn(bare, ":")] = '\0';
    const bool unlisted = g_str_equal(g_strstrip(bare), "Intel Graphics");
    return g_strconcat(bare, unlisted ? chip_number(device) : NULL, NULL);
}

char *run_lineage(const Run *run)
{
    const Device *device = &run->device;
    /* A CPU device is the host's processor, whatever this version of the driver calls it. */
    const bool is_host = device->type == DEVICE_CPU && *run->host.cpu;
    g_autofree char *model = is_host ? without_brackets(run->host.cpu) : model_of(device);
    g_autofree char *slug = text_slug(model);
    return g_strdup_printf("%s/%s/%s/%" G_GINT64_FORMAT, device->vendor,
                           device_type_names[device->type], slug, device->slot);
}

bool devices_are_other_products(const Device *a, const Device *b)
{
    return (*a->board && *b->board && !g_str_equal(a->board, b->board)) ||
           (chip_number(a) && chip_number(b) && !g_str_equal(chip_number(a), chip_number(b)));
}

bool run_same_machine(const Run *a, const Run *b)
{
    /* Containers made from one image share an id, or have none. */
    return g_str_equal(a->host.id, b->host.id) && g_str_equal(a->host.cpu, b->host.cpu);
}

bool devices_share_driver(const Device *a, const Device *b)
{
    return g_str_equal(a->driver, b->driver) && g_str_equal(a->platform, b->platform) &&
           g_str_equal(a->platform_version, b->platform_version);
}

bool run_same_driver(const Run *a, const Run *b)
{
    return g_str_equal(a->device.name, b->device.name) &&
           devices_share_driver(&a->device, &b->device);
}

static bool holds(const char *text, const char *part)
{
    g_autofree char *valid = g_utf8_make_valid(part, -1);
    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    g_autofree char *folded_part = g_utf8_casefold(valid, -1);
    return *part && strstr(folded_text, folded_part);
}

bool device_answers_to(const Device *device, const char *name)
{
    return holds(device->name, name) || holds(device->board, name) ||
           holds(device->platform, name) || g_ascii_strcasecmp(device->vendor, name) == 0 ||
           g_ascii_strcasecmp(device_type_names[device->type], name) == 0;
}

gint64 run_order(const Run *run)
{
    g_autoptr(GDateTime) start =
        run->order ? NULL : g_date_time_new_from_iso8601(run->started, NULL);
    return start ? g_date_time_to_unix(start) * G_USEC_PER_SEC + g_date_time_get_microsecond(start)
                 : run->order;
}

int run_compare_age(gconstpointer a, gconstpointer b)
{
    const Run *first = *(Run *const *)a;
    const Run *second = *(Run *const *)b;
    const gint64 one = run_order(first), other = run_order(second);
    return one < other ? -1 : one > other ? 1 : strcmp(first->id, second->id);
}

char *device_title(const Device *device)
{
    GString *title = g_string_new(device->name);
    if (*device->board && !g_str_equal(device->board, device->name))
        g_string_printf(title, "%s (%s)", device->board, device->name);
    if (device->slot > 0)
        g_string_append_printf(title, " #%" G_GUINT64_FORMAT, (guint64)device->slot + 1);
    return g_string_free(title, FALSE);
}

char *run_environment(const Run *run)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < run->environment->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               (const char *)run->environment->pdata[i]);
    return g_string_free(text, FALSE);
}
