#include "code/compilers/nvidia.h"

#include <string.h>

#include "base/error.h"
#include "code/compilers/tool.h"
#include "code/readers/ptxas_log.h"
#include "code/readers/reader.h"

static char *find_tool(const char *name)
{
    char *found = g_find_program_in_path(name);
    g_autofree char *usual = g_build_filename("/usr/local/cuda/bin", name, NULL);
    return found ? found : g_find_program_in_path(usual);
}

/* `prefix` and the word that follows `key` in `text`; `otherwise` when there is no such key. */
static char *pass_on(const char *text, const char *key, const char *prefix, const char *otherwise)
{
    const char *found = strstr(text, key);
    if (!found)
        return g_strdup(otherwise);
    const char *value = found + strlen(key);
    return g_strdup_printf("%s%.*s", prefix, (int)strcspn(value, ", \t\n"), value);
}

static bool same_code(const char *ptx, const char *other)
{
    g_autoptr(Listing) first = read_ptx(ptx), second = read_ptx(other);
    bool same = first->instructions->len == second->instructions->len;
    for (guint i = 0; same && i < first->instructions->len; i++)
        same = g_str_equal(listing_at(first, i)->text, listing_at(second, i)->text);
    return same;
}

/* nvdisasm prints no columns. So each `.loc` is given a line of its own, counted from 1, and its
 * real place goes into `places`. Equal places keep equal lines. */
static char *number_places(const char *ptx, GPtrArray *places)
{
    GString *numbered = g_string_new(NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = reader_lines(ptx);
    for (char **line = lines; *line; line++) {
        gint64 file = 0;
        if (!reader_figure(*line, ".loc ", &file)) {
            g_string_append_printf(numbered, "%s\n", *line);
            continue;
        }
        if (!g_hash_table_contains(numbers, reader_cut(*line, ","))) {
            g_ptr_array_add(places, g_strdup(*line));
            g_hash_table_insert(numbers, *line, GUINT_TO_POINTER(places->len));
        }
        g_string_append_printf(numbered, ".loc %d %u 0\n", (int)file,
                               GPOINTER_TO_UINT(g_hash_table_lookup(numbers, *line)));
    }
    return g_string_free(numbered, FALSE);
}

static void restore_places(Listing *listing, const char *ptx, const GPtrArray *places)
{
    g_auto(GStrv) lines = reader_lines(ptx);
    g_autoptr(GHashTable) files = reader_files(lines);
    for (guint i = 0; i < listing->instructions->len; i++) {
        Position *position = &g_array_index(listing->instructions, Instruction, i).position;
        const bool known = position->line > 0 && position->line <= places->len &&
                           reader_position(listing, files, places->pdata[position->line - 1]);
        *position = known ? listing->next_position : (Position){};
    }
}

static gint64 capability_of(const char *chip)
{
    return g_ascii_strtoll(chip + strcspn(chip, G_CSET_DIGITS), NULL, 10);
}

/* From the table of compute capabilities in NVIDIA's programming guide. Each of a multiprocessor's
 * four parts has 16,384 registers, of which a thread takes eight at a time. Only whole
 * work-groups fit, and from sm_80 on each has some local memory set aside for the system. */
void nvidia_add_occupancy(const char *chip, Resources *resources)
{
    enum { PARTS = 4, WARP = 32, REGISTERS = 16384, GRANULE = 8, ASSUMED_GROUP = 256 };
    enum { GROUP_WARPS = ASSUMED_GROUP / WARP / PARTS, RESERVES_FROM = 80, RESERVED_BYTES = 1024 };
    static const struct {
        int capability, warps, local_kib;
    } chips[] = {{30, 64, 48},  {35, 64, 48},   {50, 64, 64},  {52, 64, 96},  {53, 64, 64},
                 {60, 64, 64},  {61, 64, 96},   {62, 64, 64},  {70, 64, 96},  {72, 64, 96},
                 {75, 32, 64},  {80, 64, 164},  {86, 48, 100}, {87, 48, 164}, {89, 48, 100},
                 {90, 64, 228}, {100, 64, 228}, {120, 48, 100}};
    const gint64 capability = capability_of(chip);
    resources->simd_width = WARP;
    for (size_t i = 0; i < G_N_ELEMENTS(chips) && resources->registers > 0; i++) {
        if (chips[i].capability != capability)
            continue;
        const gint64 most = chips[i].warps / PARTS;
        const gint64 registers = (resources->registers + GRANULE - 1) / GRANULE * GRANULE;
        const gint64 bytes =
            MAX(resources->local_bytes, 1) + (capability >= RESERVES_FROM ? RESERVED_BYTES : 0);
        const gint64 by_registers = REGISTERS / (registers * WARP * GROUP_WARPS) * GROUP_WARPS;
        const gint64 by_memory = ((gint64)chips[i].local_kib << 10) / bytes * GROUP_WARPS;
        resources->most_occupancy = most;
        resources->occupancy = MIN(most, MIN(by_registers, by_memory));
        resources->occupancy_limit = resources->occupancy == most ? LIMIT_NONE
                                     : by_memory < by_registers   ? LIMIT_LOCAL_MEMORY
                                                                  : LIMIT_REGISTERS;
    }
}

/* nvdisasm's dataflow analysis takes a quarter of its time. It adds the targets of indirect
 * branches, of which the reader follows only those through the branch stack of old chips. */
static char *disassemble(const char *nvdisasm, const char *chip, const char *folder)
{
    enum { STACKLESS_FROM = 70 };
    const char *quick = capability_of(chip) >= STACKLESS_FROM ? "--no-dataflow" : NULL;
    return tool_run((const char *const[]){nvdisasm, "-c", "-g", "probe.cubin", quick, NULL}, folder,
                    NULL);
}

static Listing *assemble(const char *ptx, const char *options)
{
    g_autofree char *ptxas = find_tool("ptxas"), *nvdisasm = find_tool("nvdisasm");
    g_autofree char *chip = pass_on(ptx, "\n.target ", "--gpu-name=", NULL);
    g_autofree char *level = pass_on(options, "-cl-nv-opt-level=", "-O",
                                     strstr(options, "-cl-opt-disable") ? "-O0" : "-O3");
    g_autofree char *registers = pass_on(options, "-cl-nv-maxrregcount=", "--maxrregcount=", NULL);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *numbered = number_places(ptx, places);
    g_autoptr(ToolFolder) folder =
        ptxas && nvdisasm && chip ? tool_folder_new("probe.ptx", numbered, -1, NULL) : NULL;
    g_autofree char *log =
        folder ? tool_run((const char *const[]){ptxas, "-v", places->len ? "-lineinfo" : "-v", chip,
                                                level, "probe.ptx", "-o", "probe.cubin", registers,
                                                NULL},
                          folder, NULL)
               : NULL;
    g_autofree char *sass = log ? disassemble(nvdisasm, chip, folder) : NULL;
    if (!sass)
        return NULL;
    Listing *listing = read_sass(sass);
    restore_places(listing, ptx, places);
    for (guint i = 0; i < listing->kernels->len; i++) {
        ListedKernel *kernel = listing->kernels->pdata[i];
        ptxas_log_read(log, kernel->name, &kernel->resources);
        nvidia_add_occupancy(chip, &kernel->resources);
    }
    return listing;
}

/* PTX ends in NULs, which ptxas rejects. */
static char *text_of(GBytes *binary)
{
    return g_strndup(g_bytes_get_data(binary, NULL), g_bytes_get_size(binary));
}

Listing *nvidia_read(GBytes *binary, GBytes *with_lines, const char *options, GError **error)
{
    g_autofree char *bare = text_of(binary), *placed = with_lines ? text_of(with_lines) : NULL;
    if (!strstr(bare, ".target ")) {
        fail(error, ERROR_UNSUPPORTED, "the driver's program binary is not PTX");
        return NULL;
    }
    const char *ptx = placed && same_code(bare, placed) ? placed : bare;
    Listing *sass = assemble(ptx, options);
    return sass ? sass : read_ptx(ptx);
}
