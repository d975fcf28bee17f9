#include "code/compilers/amd_binary.h"

#include <gelf.h>
#include <string.h>

#include "base/error.h"
#include "code/readers/reader.h"

enum { WORD_BYTES = 4 };

typedef struct {
    const char *name, *code;
    guint64 address, size;
} Symbol;

typedef struct {
    guint64 address;
    char *text;
} Decoded;

static void add_function(Elf *elf, size_t strings, const GElf_Sym *entry, GArray *functions)
{
    GElf_Shdr header;
    Elf_Scn *section = elf_getscn(elf, entry->st_shndx);
    const Elf_Data *data = elf_getdata(section, NULL);
    const char *name = elf_strptr(elf, strings, entry->st_name);
    if (!name || !data || !data->d_buf || !gelf_getshdr(section, &header))
        return;
    const guint64 offset = entry->st_value - header.sh_addr;
    if (offset > data->d_size || entry->st_size > data->d_size - offset)
        return;
    const Symbol function = {name, (const char *)data->d_buf + offset, entry->st_value,
                             entry->st_size};
    g_array_append_val(functions, function);
}

static GArray *find_functions(Elf *elf)
{
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(Symbol));
    GElf_Shdr header;
    GElf_Sym entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &entry); i++)
            if (GELF_ST_TYPE(entry.st_info) == STT_FUNC)
                add_function(elf, header.sh_link, &entry, functions);
    }
    return functions;
}

/* Puts `operand` in the place of the last one. */
static void replace_last(Decoded *instruction, char *operand)
{
    char *old = instruction->text;
    instruction->text = g_strdup_printf("%.*s %s", (int)(strrchr(old, ' ') - old), old, operand);
    g_free(old);
    g_free(operand);
}

/* A jump counts words from the next instruction. A call adds bytes to what s_getpc gave. */
static void name_targets(GArray *code, const GArray *functions, GHashTable *targets)
{
    guint64 counter = 0;
    for (guint i = 0; i < code->len; i++) {
        Decoded *instruction = &g_array_index(code, Decoded, i);
        const char *last = strrchr(instruction->text, ' ');
        const gint64 number = last ? g_ascii_strtoll(last, NULL, 0) : 0;
        if (last && reader_starts(instruction->text, "s_branch s_cbranch_")) {
            const guint target =
                (guint)((gint64)instruction->address + WORD_BYTES * (1 + (gint64)(gint16)number));
            g_hash_table_add(targets, GUINT_TO_POINTER(target));
            replace_last(instruction, g_strdup_printf(".L%x", target));
        } else if (reader_starts(instruction->text, "s_getpc")) {
            counter = instruction->address + WORD_BYTES;
        } else if (last && counter && reader_starts(instruction->text, "s_add_u32 s_add_co_u32")) {
            for (guint k = 0; k < functions->len; k++)
                if (g_array_index(functions, Symbol, k).address ==
                    counter + (guint64)(gint32)number)
                    replace_last(instruction, g_strconcat(g_array_index(functions, Symbol, k).name,
                                                          "@rel32@lo", NULL));
            counter = 0;
        }
    }
}

static void decoded_clear(void *data)
{
    g_free(((Decoded *)data)->text);
}

static bool append_function(GString *out, const ComgrObject *object, const GArray *functions,
                            const Symbol *function, GError **error)
{
    g_autoptr(GArray) code = g_array_new(FALSE, FALSE, sizeof(Decoded));
    g_array_set_clear_func(code, decoded_clear);
    for (size_t at = 0, size = 0; at < function->size; at += size) {
        const Decoded next = {
            function->address + at,
            comgr_object_decode(object, function->code + at, function->size - at, &size)};
        if (!next.text)
            return fail(error, ERROR_UNSUPPORTED, "comgr cannot disassemble %s", function->name);
        g_array_append_val(code, next);
    }
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    name_targets(code, functions, targets);
    g_string_append_printf(out, "%s:\n", function->name);
    for (guint i = 0; i < code->len; i++) {
        const Decoded *instruction = &g_array_index(code, Decoded, i);
        if (g_hash_table_contains(targets, GUINT_TO_POINTER((guint)instruction->address)))
            g_string_append_printf(out, ".L%x:\n", (guint)instruction->address);
        g_string_append_printf(out, "%s\n", instruction->text);
    }
    return true;
}

static void append_kernels(GString *out, const ComgrObject *object, const GArray *functions)
{
    static const char *const keys[] = {".group_segment_fixed_size",
                                       ".private_segment_fixed_size",
                                       ".sgpr_count",
                                       ".symbol",
                                       ".vgpr_count",
                                       ".vgpr_spill_count",
                                       ".wavefront_size"};
    g_autoptr(GString) metadata = g_string_new(".amdgpu_metadata\n");
    for (size_t kernel = 0;; kernel++) {
        g_autofree char *name = comgr_object_value(object, kernel, ".name");
        if (!name)
            break;
        for (guint i = 0; i < functions->len; i++)
            if (g_str_equal(g_array_index(functions, Symbol, i).name, name))
                g_string_append_printf(
                    out, ".amdhsa_kernel %s\n; codeLenInByte = %" G_GUINT64_FORMAT "\n", name,
                    g_array_index(functions, Symbol, i).size);
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            g_autofree char *value = comgr_object_value(object, kernel, keys[i]);
            if (value)
                g_string_append_printf(metadata, "%s: %s\n", keys[i], value);
        }
    }
    g_string_append(out, metadata->str);
}

char *amd_binary_to_assembly(const Comgr *comgr, GBytes *binary, GError **error)
{
    g_autoptr(ComgrObject) object = comgr_object_open(comgr, binary, error);
    if (!object)
        return NULL;
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(binary, NULL), g_bytes_get_size(binary));
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(bytes, g_bytes_get_size(binary));
    g_autoptr(GArray) functions = find_functions(elf);
    GString *out = g_string_new(NULL);
    bool whole = true;
    for (guint i = 0; whole && i < functions->len; i++)
        whole =
            append_function(out, object, functions, &g_array_index(functions, Symbol, i), error);
    append_kernels(out, object, functions);
    elf_end(elf);
    return g_string_free(out, !whole);
}
