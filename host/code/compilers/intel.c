/* Intel's GPU compiler, through its program ocloc. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "code/compilers/backend.h"
#include "code/compilers/tool.h"
#include "code/readers/intel_resources.h"
#include "code/readers/line_table.h"
#include "code/readers/reader.h"
#include "os/library.h"

#define NO_DISASSEMBLER "ocloc cannot disassemble without libiga64.so (apt install libigc-dev)"

typedef struct {
    char *program, *chip;
} Ocloc;

static void close_ocloc(void *compiler)
{
    Ocloc *ocloc = compiler;
    g_free(ocloc->program);
    g_free(ocloc->chip);
    g_free(ocloc);
}

/* Older versions write NAME_KernelHeap.asm, and newer ones .text.NAME.asm. */
static char *kernel_of(const char *file)
{
    static const char OLD[] = "_KernelHeap.asm", NEW[] = ".text.";
    if (g_str_has_suffix(file, OLD))
        return g_strndup(file, strlen(file) - strlen(OLD));
    return g_str_has_prefix(file, NEW) && g_str_has_suffix(file, ".asm")
               ? g_strndup(file + strlen(NEW), strlen(file) - strlen(NEW) - strlen("asm") - 1)
               : NULL;
}

static Listing *read_dump(const char *dump)
{
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GDir) files = g_dir_open(dump, 0, NULL);
    for (const char *file; files && (file = g_dir_read_name(files));) {
        g_autofree char *kernel = kernel_of(file);
        g_autofree char *text = kernel ? tool_read(dump, file) : NULL;
        if (text)
            g_string_append_printf(all, ".kernel %s\n%s\n", kernel, text);
    }
    Listing *listing = read_gen(all->str);
    g_autofree char *tokens = tool_read(dump, "PTM.txt"), *info = tool_read(dump, ".ze_info");
    intel_read_tokens(listing, tokens ? tokens : "");
    intel_read_info(listing, info ? info : "");
    return listing;
}

/* Returns the path of the binary that it makes in `folder`. */
static char *run_compiler(const Ocloc *ocloc, const char *folder, const char *options,
                          GError **error)
{
    /* It runs in the user's folder, which a relative -I is counted from. */
    g_autofree char *input = g_build_filename(folder, "probe.cl", NULL);
    g_autofree char *log = tool_run(
        (const char *const[]){ocloc->program, "compile", "-file", input, "-device", ocloc->chip,
                              "-out_dir", folder, "-output", "probe", "-output_no_suffix",
                              *options ? "-options" : NULL, options, NULL},
        NULL, error);
    if (!log)
        return NULL;
    g_autofree char *bare = g_build_filename(folder, "probe", NULL);
    return g_strconcat(bare, g_file_test(bare, G_FILE_TEST_EXISTS) ? "" : ".bin",
                       NULL); /* newer versions */
}

/* Without a chip, ocloc goes by what the binary says. */
static Listing *read_binary(const Ocloc *ocloc, const char *folder, const char *binary,
                            GError **error)
{
    g_autofree char *remarks =
        tool_run((const char *const[]){ocloc->program, "disasm", "-file", binary, "-dump", "dump",
                                       ocloc->chip ? "-device" : NULL, ocloc->chip, NULL},
                 folder, error);
    g_autofree char *dump = g_build_filename(folder, "dump", NULL);
    Listing *listing = remarks ? read_dump(dump) : NULL;
    g_autofree char *bundle = g_build_filename(folder, "probe.dbg", NULL), *bytes = NULL;
    size_t size = 0;
    if (listing && g_file_get_contents(bundle, &bytes, &size, NULL))
        line_table_read_bundle(listing, bytes, size);
    else if (listing && g_file_get_contents(binary, &bytes, &size, NULL))
        line_table_read_elf(listing, bytes, size);
    return listing;
}

static Listing *compile(void *compiler, const char *source, const char *options, bool with_lines,
                        GError **error)
{
    g_autoptr(ToolFolder) folder = tool_folder_new("probe.cl", source, -1, error);
    g_autofree char *all = g_strconcat(with_lines ? "-gline-tables-only " : "", options, NULL);
    g_autofree char *binary = folder ? run_compiler(compiler, folder, all, error) : NULL;
    return binary ? read_binary(compiler, folder, binary, error) : NULL;
}

static GBytes *build(void *compiler, const char *source, const char *options, GError **error)
{
    g_autoptr(ToolFolder) folder = tool_folder_new("probe.cl", source, -1, error);
    g_autofree char *binary = folder ? run_compiler(compiler, folder, options, error) : NULL;
    char *bytes = NULL;
    size_t size = 0;
    return binary && g_file_get_contents(binary, &bytes, &size, error)
               ? g_bytes_new_take(bytes, size)
               : NULL;
}

static Listing *disassemble(void *compiler, GBytes *binary, GError **error)
{
    g_autoptr(ToolFolder) folder = tool_folder_new("probe.bin", g_bytes_get_data(binary, NULL),
                                                   (gssize)g_bytes_get_size(binary), error);
    g_autofree char *path = folder ? g_build_filename(folder, "probe.bin", NULL) : NULL;
    g_autoptr(Listing) listing = path ? read_binary(compiler, folder, path, error) : NULL;
    if (!listing || listing->instructions->len > 0)
        return g_steal_pointer(&listing);
    fail(error, ERROR_UNSUPPORTED, NO_DISASSEMBLER);
    return NULL;
}

static char *query_version(const Ocloc *ocloc, GError **error)
{
    static const char QUERY[] = "OCL_DRIVER_VERSION";
    g_autoptr(ToolFolder) folder = tool_folder_new(QUERY, "unknown", -1, error);
    g_autofree char *printed =
        folder
            ? tool_run((const char *const[]){ocloc->program, "query", QUERY, NULL}, folder, error)
            : NULL;
    /* The answer is a file, which ends in a NUL. */
    g_autofree char *path = printed ? g_build_filename(folder, QUERY, NULL) : NULL;
    g_autofree char *version = NULL;
    return path && g_file_get_contents(path, &version, NULL, error)
               ? g_strstrip(text_one_line(version))
               : NULL;
}

static bool try_compiler(Ocloc *ocloc, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(Listing) listing =
        compile(ocloc, "kernel void trial(void) {}\n", "", false, &problem);
    if (!listing)
        return fail(error, problem->code == ERROR_BUILD ? ERROR_INPUT : ERROR_DRIVER,
                    "ocloc cannot compile for the one device '%s'; `ocloc compile --help` lists "
                    "the devices\n%s",
                    ocloc->chip, problem->message);
    return listing->instructions->len > 0 || fail(error, ERROR_MISSING, NO_DISASSEMBLER);
}

static void *open_ocloc(const char *chip, Device *device, GError **error)
{
    const char *named = g_getenv("CLPROBE_OCLOC");
    g_autofree char *found = g_find_program_in_path(named && *named ? named : "ocloc");
    if (!found) {
        fail(error, ERROR_MISSING,
             "Intel's compiler %s was not found (apt install intel-opencl-icd libigc-dev, or give "
             "--ocloc)",
             named && *named ? named : "ocloc");
        return NULL;
    }
    Ocloc *ocloc = g_new(Ocloc, 1);
    *ocloc = (Ocloc){g_canonicalize_filename(found, NULL), g_strdup(chip)};
    if (!chip)
        return ocloc;
    g_autofree char *version = try_compiler(ocloc, error) ? query_version(ocloc, error) : NULL;
    if (!version) {
        close_ocloc(ocloc);
        return NULL;
    }
    /* Its own version leaves out that of the compiler, a library that it loads as this does. */
    if (!library_open("libigc.so.2", BIND_LAZILY, NULL))
        library_open("libigc.so.1", BIND_LAZILY, NULL);
    g_autofree char *igc = library_version("libigc.so.", (const char *const[]){NULL});
    text_take(&device->driver,
              g_strconcat("ocloc ", version, igc ? " (IGC " : NULL, igc, ")", NULL));
    return ocloc;
}

const Backend intel_backend = {"intel", open_ocloc, compile, build, disassemble, close_ocloc};
