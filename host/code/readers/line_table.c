#include "code/readers/line_table.h"

#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

static const char TEXT[] = ".text.";

/* Every kernel starts at address 0, so each is given its own range of addresses here. */
enum { KERNEL_SHIFT = 32, ADDRESS_RELOCATION = 1 };

static const char *section_name(Elf *elf, size_t index)
{
    size_t names = 0;
    GElf_Shdr header;
    const char *name =
        elf_getshdrstrndx(elf, &names) == 0 && gelf_getshdr(elf_getscn(elf, index), &header)
            ? elf_strptr(elf, names, header.sh_name)
            : NULL;
    return name ? name : "";
}

/* The kernel that a symbol lies in or is named after, counted from 1; or 0. */
static guint64 kernel_number(const Listing *listing, Elf *elf, size_t strings,
                             const GElf_Sym *symbol)
{
    const char *name = elf_strptr(elf, strings, symbol->st_name);
    if (!name || !g_str_has_prefix(name, TEXT))
        name = section_name(elf, symbol->st_shndx);
    guint index = 0;
    return g_str_has_prefix(name, TEXT) &&
                   g_ptr_array_find(listing->kernels, listing_kernel(listing, name + strlen(TEXT)),
                                    &index)
               ? index + 1
               : 0;
}

/* libdw relocates only for the processors that it knows. */
static void relocate(const Listing *listing, Elf *elf, Elf_Scn *section, const GElf_Shdr *header)
{
    GElf_Shdr table;
    Elf_Scn *symbols = elf_getscn(elf, header->sh_link);
    Elf_Data *lines = elf_getdata(elf_getscn(elf, header->sh_info), NULL);
    if (!lines || !lines->d_buf || lines->d_size < sizeof(guint64) ||
        !gelf_getshdr(symbols, &table))
        return;
    GElf_Rela entry;
    GElf_Sym symbol;
    for (int i = 0; gelf_getrela(elf_getdata(section, NULL), i, &entry); i++) {
        if (GELF_R_TYPE(entry.r_info) != ADDRESS_RELOCATION ||
            entry.r_offset > lines->d_size - sizeof(guint64) ||
            !gelf_getsym(elf_getdata(symbols, NULL), (int)GELF_R_SYM(entry.r_info), &symbol))
            continue;
        const guint64 address =
            GUINT64_TO_LE((kernel_number(listing, elf, table.sh_link, &symbol) << KERNEL_SHIFT) +
                          symbol.st_value + (guint64)entry.r_addend);
        memcpy((char *)lines->d_buf + entry.r_offset, &address, sizeof address);
    }
}

/* A row holds from its address to the next row's. */
static void apply_rows(Listing *listing, const ListedKernel *only, Dwarf_Lines *rows, size_t count)
{
    const ListedKernel *kernel = NULL;
    guint next = 0, end = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        Dwarf_Addr from = 0, to = 0;
        int line = 0, column = 0;
        bool ends = false;
        dwarf_lineaddr(row, &from);
        dwarf_lineaddr(dwarf_onesrcline(rows, i + 1), &to);
        dwarf_lineendsequence(row, &ends);
        const guint64 number = from >> KERNEL_SHIFT;
        const ListedKernel *own = number > 0 && number <= listing->kernels->len
                                      ? listing->kernels->pdata[number - 1]
                                      : only;
        if (ends || !own || dwarf_lineno(row, &line) != 0 || dwarf_linecol(row, &column) != 0)
            continue;
        if (own != kernel) {
            const Span extent = listing_extent(listing, kernel = own);
            next = extent.first;
            end = extent.first + extent.count;
        }
        const Position position =
            listing_position(listing, dwarf_linesrc(row, NULL, NULL), (guint)line, (guint)column);
        for (; next < end && listing_at(listing, next)->address < (guint32)to; next++)
            if (listing_at(listing, next)->address >= (guint32)from)
                g_array_index(listing->instructions, Instruction, next).position = position;
    }
}

static void read_tables(Listing *listing, const ListedKernel *only, char *bytes, size_t size)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(bytes, size);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_RELA &&
            g_str_equal(section_name(elf, header.sh_info), ".debug_line"))
            relocate(listing, elf, section, &header);
    Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    Dwarf_CU *unit = NULL;
    Dwarf_Lines *rows = NULL;
    size_t count = 0;
    for (Dwarf_Off at = 0;
         dwarf && dwarf_next_lines(dwarf, at, &at, &unit, NULL, NULL, &rows, &count) == 0;)
        apply_rows(listing, only, rows, count);
    dwarf_end(dwarf);
    elf_end(elf);
}

void line_table_read_elf(Listing *listing, char *bytes, size_t size)
{
    read_tables(listing, NULL, bytes, size);
}

/* program_debug_data.h of Intel's compiler has the layout. */
void line_table_read_bundle(Listing *listing, char *bytes, size_t size)
{
    struct {
        guint32 name, elf, other;
    } sizes;
    for (size_t at = 7 * sizeof(guint32); at + sizeof sizes <= size;) {
        memcpy(&sizes, bytes + at, sizeof sizes);
        at += sizeof sizes;
        if ((size_t)sizes.name + sizes.elf > size - at)
            return;
        g_autofree char *name = g_strndup(bytes + at, sizes.name);
        g_autofree char *aligned = g_memdup2(bytes + at + sizes.name, sizes.elf);
        read_tables(listing, listing_kernel(listing, name), aligned, sizes.elf);
        at += (size_t)sizes.name + sizes.elf + sizes.other;
    }
}
