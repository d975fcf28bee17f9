#include "code/readers/listing.h"

#include <string.h>

Listing *listing_new(const char *isa)
{
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){.isa = isa,
                         .instructions = g_array_new(FALSE, FALSE, sizeof(Instruction)),
                         .labels = g_hash_table_new(g_str_hash, g_str_equal),
                         .kernels = g_ptr_array_new_with_free_func(g_free),
                         .strings = g_string_chunk_new(1 << 16)};
    return listing;
}

void listing_free(Listing *listing)
{
    g_array_unref(listing->instructions);
    g_hash_table_unref(listing->labels);
    g_ptr_array_unref(listing->kernels);
    g_string_chunk_free(listing->strings);
    g_free(listing);
}

const Instruction *listing_at(const Listing *listing, guint index)
{
    return &g_array_index(listing->instructions, Instruction, index);
}

bool listing_find(const Listing *listing, const char *label, guint *index)
{
    void *found = NULL;
    if (!label || !g_hash_table_lookup_extended(listing->labels, label, NULL, &found))
        return false;
    *index = GPOINTER_TO_UINT(found);
    return *index < listing->instructions->len;
}

ListedKernel *listing_kernel(const Listing *listing, const char *name)
{
    for (guint i = 0; i < listing->kernels->len; i++) {
        ListedKernel *kernel = listing->kernels->pdata[i];
        if (g_str_equal(kernel->name, name))
            return kernel;
    }
    return NULL;
}

Span listing_extent(const Listing *listing, const ListedKernel *kernel)
{
    guint first = 0, end = listing->instructions->len;
    if (!listing_find(listing, kernel->name, &first))
        return (Span){0, 0};
    for (guint i = 0, start = 0; i < listing->kernels->len; i++)
        if (listing_find(listing, ((const ListedKernel *)listing->kernels->pdata[i])->name,
                         &start) &&
            start > first)
            end = MIN(end, start);
    return (Span){first, end - first};
}

Position listing_position(Listing *listing, const char *path, guint line, guint column)
{
    if (!path || line == 0)
        return (Position){};
    const char *slash = strrchr(path, '/');
    return (Position){g_string_chunk_insert_const(listing->strings, slash ? slash + 1 : path), line,
                      column};
}

const char *listing_keep(Listing *listing, const char *text)
{
    return g_string_chunk_insert(listing->strings, text);
}

void listing_add_label(Listing *listing, const char *name)
{
    char *kept = g_string_chunk_insert(listing->strings, name);
    g_hash_table_insert(listing->labels, kept, GUINT_TO_POINTER(listing->instructions->len));
    listing->next_label = kept;
}

ListedKernel *listing_add_kernel(Listing *listing, const char *name)
{
    ListedKernel *kernel = g_new(ListedKernel, 1);
    *kernel = (ListedKernel){listing_keep(listing, name), UNKNOWN_RESOURCES};
    g_ptr_array_add(listing->kernels, kernel);
    return kernel;
}

Instruction *listing_add(Listing *listing, const char *text, const char *opcode)
{
    const Instruction instruction = {.text = listing_keep(listing, text),
                                     .opcode = listing_keep(listing, opcode),
                                     .label = g_steal_pointer(&listing->next_label),
                                     .position = listing->next_position};
    g_array_append_val(listing->instructions, instruction);
    return &g_array_index(listing->instructions, Instruction, listing->instructions->len - 1);
}

void instruction_reads(Instruction *instruction, Register source)
{
    if (source != NO_REGISTER && instruction->read_count < READ_LIMIT)
        instruction->reads[instruction->read_count++] = source;
}

void instruction_writes(Instruction *instruction, Span span)
{
    if (span.first != NO_REGISTER && instruction->write_count < WRITE_LIMIT)
        instruction->writes[instruction->write_count++] = span;
}

bool instruction_constant(Instruction *instruction, const char *word)
{
    char *end = NULL;
    const guint64 bits = g_ascii_strtoull(word, &end, 0);
    if (end == word || *end)
        return false;
    /* Counters are 32 bits wide, and listings spell -4 as 0xfffffffc too. */
    instruction->constant = (gint32)(guint32)bits;
    instruction->has_constant = true;
    return true;
}
