#include "code/compilers/comgr.h"

#include <string.h>

#include "base/error.h"
#include "os/library.h"
#include "os/system.h"

#define TRIPLE "amdgcn-amd-amdhsa--"

enum {
    SUCCESS = 0,
    OPENCL_1_2 = 1,
    OPENCL_2_0 = 2,
    KIND_SOURCE = 1,
    KIND_LOG = 5,
    KIND_EXECUTABLE = 8
};

/* Data, a set of data, or an action's settings. */
typedef struct {
    guint64 handle;
} Handle;

typedef guint64 ReadCode(guint64 from, char *to, guint64 size, void *data);
typedef void TakeText(const char *text, void *data);
typedef void TakeAddress(guint64 address, void *data);

#define FUNCTIONS(F)                                                                               \
    F(void, get_version, size_t *major, size_t *minor)                                             \
    F(int, get_isa_count, size_t *count)                                                           \
    F(int, get_isa_name, size_t index, const char **name)                                          \
    F(int, create_data, int kind, Handle *data)                                                    \
    F(int, set_data, Handle data, size_t size, const char *bytes)                                  \
    F(int, set_data_name, Handle data, const char *name)                                           \
    F(int, get_data, Handle data, size_t *size, char *bytes)                                       \
    F(int, get_data_isa_name, Handle data, size_t *size, char *name)                               \
    F(int, release_data, Handle data)                                                              \
    F(int, create_data_set, Handle *set)                                                           \
    F(int, data_set_add, Handle set, Handle data)                                                  \
    F(int, action_data_get_data, Handle set, int kind, size_t index, Handle *data)                 \
    F(int, destroy_data_set, Handle set)                                                           \
    F(int, create_action_info, Handle *info)                                                       \
    F(int, action_info_set_isa_name, Handle info, const char *name)                                \
    F(int, action_info_set_language, Handle info, int language)                                    \
    F(int, action_info_set_option_list, Handle info, void *options, size_t count)                  \
    F(int, action_info_set_logging, Handle info, bool logging)                                     \
    F(int, destroy_action_info, Handle info)                                                       \
    F(int, do_action, int action, Handle info, Handle input, Handle output)                        \
    F(int, get_data_metadata, Handle data, Handle *node)                                           \
    F(int, metadata_lookup, Handle node, const char *key, Handle *value)                           \
    F(int, index_list_metadata, Handle node, size_t index, Handle *value)                          \
    F(int, get_metadata_list_size, Handle node, size_t *size)                                      \
    F(int, get_metadata_string, Handle node, size_t *size, char *text)                             \
    F(int, destroy_metadata, Handle node)                                                          \
    F(int, create_disassembly_info, const char *isa, ReadCode *read, TakeText *text,               \
      TakeAddress *address, Handle *info)                                                          \
    F(int, disassemble_instruction, Handle info, guint64 address, void *data, guint64 *size)       \
    F(int, destroy_disassembly_info, Handle info)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
#define NAME(result, name, ...) #name,

typedef struct {
    FUNCTIONS(MEMBER)
} Functions;

static const char *const function_names[] = {FUNCTIONS(NAME)};
static_assert(sizeof(Functions) == sizeof function_names);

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
    /* ROCm's driver has its own loaded, and two versions must not meet. */
    for (const char *const *name = usual; *name && !library && !is_named; name++)
        library = library_open(*name, BIND_IF_LOADED, NULL);
    g_autoptr(GError) problem = NULL;
    for (const char *const *name = is_named ? named : usual; *name && !library; name++)
        library = library_open(*name, BIND_NOW, is_named ? &problem : NULL);
    if (!library)
        fail(error, ERROR_MISSING,
             "AMD's compiler does not load: %s (apt install libamd-comgr-dev rocm-device-libs, or "
             "give --comgr)",
             problem ? problem->message : "libamd_comgr was not found");
    return library;
}

static bool find_functions(Comgr *comgr, void *library, GError **error)
{
    void *found[G_N_ELEMENTS(function_names)];
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        g_autofree char *name = g_strconcat("amd_comgr_", function_names[i], NULL);
        if (!(found[i] = library_symbol(library, name))) {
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
    if (!chip || call->action_info_set_isa_name(comgr->info, isa) == SUCCESS)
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

/* Empty when the set has no data of that kind. A NUL follows its end. */
static GBytes *bytes_in(const Functions *call, Handle set, int kind)
{
    Handle data;
    size_t size = 0;
    if (call->action_data_get_data(set, kind, 0, &data) != SUCCESS)
        return g_bytes_new_static("", 0);
    call->get_data(data, &size, NULL);
    char *bytes = g_malloc0(size + 1);
    call->get_data(data, &size, bytes);
    call->release_data(data);
    return g_bytes_new_take(bytes, size);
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

GBytes *comgr_run(const Comgr *comgr, const char *source, bool opencl_2, const ComgrStep *steps,
                  size_t count, GError **error)
{
    /* By ComgrAction, for versions 2 and 3. */
    static const int numbers[2][COMGR_ACTIONS] = {{1, 2, 3, 4, 15, 7, 6, 9},
                                                  {1, 2, -1, 3, 12, 5, 4, 7}};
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
    const int kind = steps[count - 1].action == COMGR_ASSEMBLY ? KIND_SOURCE : KIND_EXECUTABLE;
    g_autoptr(GBytes) made = bytes_in(call, set, done ? kind : KIND_LOG);
    call->destroy_data_set(set);
    if (done)
        return g_steal_pointer(&made);
    g_autofree char *log = g_utf8_make_valid(g_bytes_get_data(made, NULL), -1);
    fail(error, ERROR_BUILD, "%s", g_strstrip(log));
    return NULL;
}

struct ComgrObject {
    const Functions *call;
    Handle data, metadata, kernels, disassembler; /* each 0 until it is made */
    char isa[256];
};

typedef struct {
    const char *code;
    size_t room;
    char *text;
} Decoding;

static guint64 read_code(guint64 from, char *to, guint64 size, void *data)
{
    const Decoding *decoding = data;
    if (from >= decoding->room)
        return 0;
    size = MIN(size, decoding->room - from);
    memcpy(to, decoding->code + from, size);
    return size;
}

static void take_text(const char *text, void *data)
{
    ((Decoding *)data)->text = g_strstrip(g_strdup(text));
}

static void ignore_address(guint64, void *)
{
}

ComgrObject *comgr_object_open(const Comgr *comgr, GBytes *binary, GError **error)
{
    const Functions *call = &comgr->call;
    g_autoptr(ComgrObject) object = g_new0(ComgrObject, 1);
    object->call = call;
    size_t size = 0;
    if (call->create_data(KIND_EXECUTABLE, &object->data) == SUCCESS &&
        call->set_data(object->data, g_bytes_get_size(binary), g_bytes_get_data(binary, NULL)) ==
            SUCCESS &&
        call->get_data_isa_name(object->data, &size, NULL) == SUCCESS &&
        size < sizeof object->isa &&
        call->get_data_isa_name(object->data, &size, object->isa) == SUCCESS &&
        call->get_data_metadata(object->data, &object->metadata) == SUCCESS &&
        call->metadata_lookup(object->metadata, "amdhsa.kernels", &object->kernels) == SUCCESS &&
        call->create_disassembly_info(object->isa, read_code, take_text, ignore_address,
                                      &object->disassembler) == SUCCESS)
        return g_steal_pointer(&object);
    fail(error, ERROR_UNSUPPORTED, "comgr cannot read the driver's program binary");
    return NULL;
}

void comgr_object_close(ComgrObject *object)
{
    const Functions *call = object->call;
    if (object->disassembler.handle)
        call->destroy_disassembly_info(object->disassembler);
    if (object->kernels.handle)
        call->destroy_metadata(object->kernels);
    if (object->metadata.handle)
        call->destroy_metadata(object->metadata);
    if (object->data.handle)
        call->release_data(object->data);
    g_free(object);
}

char *comgr_object_value(const ComgrObject *object, size_t kernel, const char *key)
{
    const Functions *call = object->call;
    Handle entry, value;
    size_t size = 0;
    char *text = NULL;
    if (call->get_metadata_list_size(object->kernels, &size) != SUCCESS || kernel >= size ||
        call->index_list_metadata(object->kernels, kernel, &entry) != SUCCESS)
        return NULL;
    if (call->metadata_lookup(entry, key, &value) == SUCCESS) {
        if (call->get_metadata_string(value, &size, NULL) == SUCCESS)
            call->get_metadata_string(value, &size, text = g_malloc0(size + 1));
        call->destroy_metadata(value);
    }
    call->destroy_metadata(entry);
    return text;
}

char *comgr_object_decode(const ComgrObject *object, const char *code, size_t room, size_t *size)
{
    Decoding decoding = {code, room, NULL};
    guint64 length = 0;
    if (object->call->disassemble_instruction(object->disassembler, 0, &decoding, &length) !=
            SUCCESS ||
        length == 0)
        g_clear_pointer(&decoding.text, g_free);
    *size = length;
    return decoding.text;
}
