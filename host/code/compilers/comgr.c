#include "code/compilers/comgr.h"

#include <dlfcn.h>
#include <string.h>

#include "base/error.h"
#include "os/system.h"

#define TRIPLE "amdgcn-amd-amdhsa--"

enum { SUCCESS = 0, OPENCL_1_2 = 1, OPENCL_2_0 = 2, KIND_SOURCE = 1, KIND_LOG = 5 };

/* Data, a set of data, or an action's settings. */
typedef struct {
    guint64 handle;
} Handle;

typedef struct {
    void (*get_version)(size_t *major, size_t *minor);
    int (*get_isa_count)(size_t *count);
    int (*get_isa_name)(size_t index, const char **name);
    int (*create_data)(int kind, Handle *data);
    int (*set_data)(Handle data, size_t size, const char *bytes);
    int (*set_data_name)(Handle data, const char *name);
    int (*get_data)(Handle data, size_t *size, char *bytes);
    int (*release_data)(Handle data);
    int (*create_data_set)(Handle *set);
    int (*data_set_add)(Handle set, Handle data);
    int (*action_data_get_data)(Handle set, int kind, size_t index, Handle *data);
    int (*destroy_data_set)(Handle set);
    int (*create_action_info)(Handle *info);
    int (*action_info_set_isa_name)(Handle info, const char *name);
    int (*action_info_set_language)(Handle info, int language);
    int (*action_info_set_option_list)(Handle info, void *options, size_t count);
    int (*action_info_set_logging)(Handle info, bool logging);
    int (*destroy_action_info)(Handle info);
    int (*do_action)(int action, Handle info, Handle input, Handle output);
} Functions;

/* In the order of Functions. */
static const char *const function_names[] = {"get_version",
                                             "get_isa_count",
                                             "get_isa_name",
                                             "create_data",
                                             "set_data",
                                             "set_data_name",
                                             "get_data",
                                             "release_data",
                                             "create_data_set",
                                             "data_set_add",
                                             "action_data_get_data",
                                             "destroy_data_set",
                                             "create_action_info",
                                             "action_info_set_isa_name",
                                             "action_info_set_language",
                                             "action_info_set_option_list",
                                             "action_info_set_logging",
                                             "destroy_action_info",
                                             "do_action"};
G_STATIC_ASSERT(sizeof(Functions) == sizeof function_names);

struct Comgr {
    Functions call;
    unsigned version;
    char *path;
    Handle info;
};

static void *load_library(GError **error)
{
    static const char *const usual[] = {"libamd_comgr.so.3", "libamd_comgr.so.2",
                                        "/opt/rocm/lib/libamd_comgr.so.3",
                                        "/opt/rocm/lib/libamd_comgr.so.2", NULL};
    const char *const named[] = {g_getenv("CLPROBE_COMGR"), NULL};
    const bool is_named = named[0] && *named[0];
    void *library = NULL;
    for (const char *const *name = is_named ? named : usual; *name && !library; name++)
        library = dlopen(*name, RTLD_NOW);
    if (!library)
        fail(error, ERROR_MISSING,
             "AMD's compiler does not load: %s (apt install libamd-comgr-dev rocm-device-libs, or "
             "give --comgr)",
             is_named ? dlerror() : "libamd_comgr was not found");
    return library;
}

static bool find_functions(Comgr *comgr, void *library, GError **error)
{
    void *found[G_N_ELEMENTS(function_names)];
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        g_autofree char *name = g_strconcat("amd_comgr_", function_names[i], NULL);
        if (!(found[i] = dlsym(library, name))) {
            fail(error, ERROR_MISSING, "the library is not AMD's comgr: it lacks %s", name);
            return false;
        }
    }
    memcpy(&comgr->call, (const void *)found, sizeof found);
    comgr->path = os_library_of(found[0]);
    size_t major = 0, minor = 0;
    comgr->call.get_version(&major, &minor);
    comgr->version = (unsigned)(major * 100 + minor);
    return major == 2 || major == 3 ||
           fail(error, ERROR_MISSING, "clprobe knows comgr 2 and 3, but this is %zu", major);
}

static bool choose_chip(Comgr *comgr, const char *chip, GError **error)
{
    const Functions *call = &comgr->call;
    g_autofree char *isa = g_strconcat(TRIPLE, chip, NULL);
    call->create_action_info(&comgr->info);
    call->action_info_set_logging(comgr->info, true);
    if (call->action_info_set_isa_name(comgr->info, isa) == SUCCESS)
        return true;
    call->destroy_action_info(comgr->info);
    g_autoptr(GString) known = g_string_new(NULL);
    size_t count = 0;
    call->get_isa_count(&count);
    const char *name = NULL;
    for (size_t i = 0; i < count && call->get_isa_name(i, &name) == SUCCESS; i++)
        g_string_append_printf(known, " %s",
                               g_str_has_prefix(name, TRIPLE) ? name + strlen(TRIPLE) : name);
    return fail(error, ERROR_INPUT, "this comgr does not know '%s'; it knows%s", chip, known->str);
}

Comgr *comgr_open(const char *chip, GError **error)
{
    /* The library is never closed: LLVM does not unload cleanly. */
    void *library = load_library(error);
    g_autofree Comgr *comgr = g_new0(Comgr, 1);
    if (library && find_functions(comgr, library, error) && choose_chip(comgr, chip, error))
        return g_steal_pointer(&comgr);
    g_free(comgr->path);
    return NULL;
}

void comgr_close(Comgr *comgr)
{
    comgr->call.destroy_action_info(comgr->info);
    g_free(comgr->path);
    g_free(comgr);
}

unsigned comgr_version(const Comgr *comgr)
{
    return comgr->version;
}

const char *comgr_path(const Comgr *comgr)
{
    return comgr->path;
}

/* "" when the set has no data of that kind. */
static char *text_in(const Functions *call, Handle set, int kind)
{
    Handle data;
    size_t size = 0;
    if (call->action_data_get_data(set, kind, 0, &data) != SUCCESS)
        return g_strdup("");
    call->get_data(data, &size, NULL);
    g_autofree char *bytes = g_malloc0(size + 1);
    call->get_data(data, &size, bytes);
    call->release_data(data);
    return g_utf8_make_valid(bytes, -1);
}

static Handle set_of_source(const Functions *call, const char *source)
{
    Handle set, data;
    call->create_data_set(&set);
    call->create_data(KIND_SOURCE, &data);
    call->set_data(data, strlen(source), source);
    call->set_data_name(data, "probe.cl");
    call->data_set_add(set, data);
    call->release_data(data);
    return set;
}

char *comgr_run(const Comgr *comgr, const char *source, bool opencl_2, const ComgrStep *steps,
                size_t count, GError **error)
{
    /* By ComgrAction, for versions 2 and 3. */
    static const int numbers[2][COMGR_ASSEMBLY + 1] = {{1, 2, 3, 4, 15, 7}, {1, 2, -1, 3, 12, 5}};
    const Functions *call = &comgr->call;
    call->action_info_set_language(comgr->info, opencl_2 ? OPENCL_2_0 : OPENCL_1_2);
    Handle set = set_of_source(call, source);
    bool done = true;
    for (const ComgrStep *step = steps; done && step < steps + count; step++) {
        const Handle input = set;
        call->create_data_set(&set);
        call->action_info_set_option_list(comgr->info,
                                          step->options ? (void *)step->options->pdata : NULL,
                                          step->options ? step->options->len : 0);
        done = call->do_action(numbers[comgr->version >= 300][step->action], comgr->info, input,
                               set) == SUCCESS;
        call->destroy_data_set(input);
    }
    g_autofree char *text = text_in(call, set, done ? KIND_SOURCE : KIND_LOG);
    call->destroy_data_set(set);
    if (done)
        return g_steal_pointer(&text);
    fail(error, ERROR_BUILD, "%s", g_strstrip(text));
    return NULL;
}
