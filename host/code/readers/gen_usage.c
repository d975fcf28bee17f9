#include "code/readers/gen_usage.h"

#include <string.h>

#include "code/readers/reader.h"

/* A register has 32 bytes, or from Xe-HPC on 64. An operand covers at most two. */
enum { NARROW = 32, WIDE = 64, MOST_REGISTERS = 512 };
/* A scratch message gives its place and its length in units of 32 bytes. */
enum { SCRATCH_UNIT = 32, SCRATCH_PLACE = 0xfff };

guint gen_type_bytes(const char *operand)
{
    const char *type = operand + strcspn(operand, ": ");
    if (*type != ':')
        return 4;
    type += 1 + (type[1] == 'u');
    if (*type == 'q' || g_str_has_prefix(type, "df"))
        return 8;
    if (*type == 'b')
        return type[1] == 'f' ? 2 : 1;
    return *type == 'w' || *type == 'h' ? 2 : 4;
}

static guint number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? reader_index(found + strlen(key)) : 0;
}

/* The next general register that the text names, or NULL. */
static const char *next_operand(const char *text)
{
    for (const char *at = text; *at && *at != '/'; at++)
        if (at[0] != '\0' && strchr(" )-~", at[0]) && at[1] == 'r' && g_ascii_isdigit(at[2]))
            return at + 1;
    return NULL;
}

static guint lanes_of(const Instruction *instruction)
{
    const char *bar = strstr(instruction->text, "|M");
    while (bar && bar > instruction->text && g_ascii_isdigit(bar[-1]))
        bar--;
    return bar ? MAX(reader_index(bar), 1) : 1;
}

/* Its bytes, from the start of its register. A region is <STRIDE> or <ROW;WIDTH,STRIDE>, and in
 * instructions with three sources <ROW;STRIDE>. */
static Span operand_bytes(const char *operand, guint lanes)
{
    const char *at = operand + 1 + strspn(operand + 1, G_CSET_DIGITS);
    const guint size = gen_type_bytes(operand), first = *at == '.' ? reader_index(at + 1) : 0;
    guint region[3] = {1, 0, 0}, count = 0;
    for (at += strspn(at, "." G_CSET_DIGITS); count < 3 && *at && strchr("<;,", *at); count++) {
        region[count] = reader_index(at + 1);
        at += 1 + strspn(at + 1, G_CSET_DIGITS);
    }
    const guint stride = region[MAX(count, 1) - 1];
    const guint width = count == 3             ? region[1]
                        : count == 2 && stride ? region[0] / stride
                        : count == 2           ? 1
                                               : lanes;
    const guint row = CLAMP(width, 1, lanes);
    const guint last = (lanes / row - 1) * region[0] + (row - 1) * stride;
    return (Span){first * size, (last + 1) * size};
}

/* The listing does not name its chip, but wide registers show in operands that narrow ones could
 * not have, and in the copy of r0 that a kernel begins with. */
static guint register_bytes(const Listing *listing)
{
    for (guint i = 0; i < listing->instructions->len; i++) {
        const Instruction *instruction = listing_at(listing, i);
        if (instruction->operation == OP_MEMORY || instruction->flow != FLOW_NEXT ||
            reader_starts(instruction->opcode, "dpas"))
            continue;
        for (const char *at = instruction->text; (at = next_operand(at));) {
            const Span bytes = operand_bytes(at, lanes_of(instruction));
            if (bytes.first >= NARROW || bytes.count > 2 * NARROW ||
                (g_str_has_prefix(at, "r0.0<1;1,0>:ud") && bytes.count == WIDE))
                return WIDE;
        }
    }
    return NARROW;
}

static void mark(bool *used, guint first, guint count)
{
    for (guint i = first; i < first + count && i < MOST_REGISTERS; i++)
        used[i] = true;
}

/* A message's remark gives the lengths of its operands, as in "wr:2h+1, rd:4". */
static void mark_message(bool *used, const char *text)
{
    const char *operand = strchr(strstr(text, "|M"), ')'), *remark = strstr(text, "wr:");
    const guint lengths[] = {number_after(remark, "rd:"), number_after(remark, "wr:"),
                             number_after(remark, "+")};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths) && operand && (operand = strchr(operand + 1, ' '));
         i++) {
        const char *colon = operand + 1 + strcspn(operand + 1, ": ");
        const guint stated = *colon == ':' ? reader_index(colon + 1) : 0;
        if (next_operand(operand) == operand + 1)
            mark(used, reader_index(operand + 2), MAX(MAX(lengths[i], stated), 1));
    }
}

void gen_count_registers(Listing *listing)
{
    const guint size = register_bytes(listing);
    for (guint k = 0; k < listing->kernels->len; k++) {
        ListedKernel *kernel = listing->kernels->pdata[k];
        const Span extent = listing_extent(listing, kernel);
        bool used[MOST_REGISTERS] = {false};
        for (guint i = extent.first; i < extent.first + extent.count; i++) {
            const Instruction *instruction = listing_at(listing, i);
            if (strstr(instruction->text, "wr:") && strstr(instruction->text, "|M")) {
                mark_message(used, instruction->text);
                continue;
            }
            for (const char *at = instruction->text; (at = next_operand(at));) {
                const Span bytes = operand_bytes(at, lanes_of(instruction));
                mark(used, reader_index(at + 1), bytes.first + bytes.count > size ? 2 : 1);
            }
        }
        kernel->resources.registers = 0;
        for (guint i = 0; i < MOST_REGISTERS; i++)
            kernel->resources.registers += used[i];
    }
}

Spills gen_spills(const Listing *listing, const ListedKernel *kernel)
{
    const Span extent = listing_extent(listing, kernel);
    gint64 start = G_MAXINT64, end = 0;
    bool hidden = false;
    for (guint i = extent.first; i < extent.first + extent.count; i++) {
        const char *text = listing_at(listing, i)->text,
                   *kind = strstr(text, "hword scratch block ");
        const char *descriptor = kind ? g_strrstr_len(text, kind - text, " 0x") : NULL;
        hidden |= strstr(text, ".ss[") != NULL;
        if (!descriptor)
            continue;
        const gint64 place = (gint64)(g_ascii_strtoull(descriptor, NULL, 16) & SCRATCH_PLACE);
        start = MIN(start, place);
        end = MAX(end, place + number_after(kind, " x"));
    }
    return end > start ? (Spills){start * SCRATCH_UNIT, (end - start) * SCRATCH_UNIT, hidden}
                       : (Spills){0, 0, hidden};
}
