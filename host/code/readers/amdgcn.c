#include <string.h>

#include "base/text.h"
#include "code/readers/reader.h"

enum { SCC = 1, VCC = 2, EXEC = 3, SCALARS = 2048, VECTORS = 4096, REGISTER_BYTES = 4 };

static const OpcodeRow opcodes[] = {
    {"s_branch s_cbranch_", OP_OTHER, FLOW_JUMP},
    {"s_swappc s_call", OP_OTHER, FLOW_CALL},
    {"s_endpgm s_setpc", OP_OTHER, FLOW_END},
    {"s_wait s_nop s_clause s_delay_alu s_inst_prefetch s_set_inst_prefetch s_code_end v_nop",
     OP_FREE, FLOW_NEXT},
    {"s_load_", OP_ARGUMENT, FLOW_NEXT},
    {"global_ flat_ buffer_ tbuffer_ scratch_ ds_ image_ s_buffer_ s_barrier", OP_MEMORY,
     FLOW_NEXT},
    {"s_mov_ s_movk_ s_add_i s_add_u s_add_co_i s_add_co_u s_add_nc_ s_addk_ s_sub_i s_sub_u "
     "s_sub_co_i v_mov_b v_dual_mov_ v_add_u v_add_nc_ v_add_co_u v_dual_add_nc_ v_readfirstlane",
     OP_ADD, FLOW_NEXT},
    {"s_cmp v_cmp", OP_COMPARE, FLOW_NEXT},
    {"s_and_b v_and_b", OP_AND, FLOW_NEXT},
    {"s_lshr v_lshr", OP_SHIFT_DOWN, FLOW_NEXT},
    {"s_mul s_lsh s_ashr v_mul_ v_mad_ v_lsh v_ashr", OP_SCALE, FLOW_NEXT},
    {NULL, OP_OTHER, FLOW_NEXT},
};

/* Every division, of floats or of integers, is built around one reciprocal. */
static Effect effect_of(const Instruction *instruction)
{
    const char *opcode = instruction->opcode;
    if (reader_starts(opcode, "v_rcp_ v_s_rcp_"))
        return EFFECT_DIVISION;
    if (instruction->operation != OP_MEMORY && instruction->operation != OP_ARGUMENT)
        return EFFECT_NONE;
    if (strstr(opcode, "_load") || reader_starts(opcode, "ds_read image_sample image_gather"))
        return EFFECT_LOAD;
    return strstr(opcode, "_store") || strstr(opcode, "_atomic") ||
                   reader_starts(opcode, "ds_write ds_add ds_sub ds_inc ds_dec ds_min ds_max "
                                         "ds_and ds_or ds_xor ds_cmp ds_wrxchg")
               ? EFFECT_STORE
               : EFFECT_NONE;
}

/* "s4", "v[0:1]", "-|v2|" or "vcc_lo". */
static Span parse_register(const char *word)
{
    const char *name = word + strspn(word, "-|");
    if (reader_starts(name, "vcc exec"))
        return (Span){*name == 'v' ? VCC : EXEC, 1};
    if (*name != 's' && *name != 'v')
        return (Span){NO_REGISTER, 0};
    const char *digits = name + 1 + (name[1] == '[');
    if (!g_ascii_isdigit(*digits))
        return (Span){NO_REGISTER, 0};
    const char *colon = strchr(digits, ':');
    const guint first = reader_index(digits), last = colon ? reader_index(colon + 1) : first;
    return (Span){(*name == 's' ? SCALARS : VECTORS) + first, MAX(last, first) - first + 1};
}

static guint count_results(const char *opcode)
{
    if (reader_starts(opcode, "s_cmp s_bitcmp s_setpc s_setreg v_cmpx ds_write") ||
        strstr(opcode, "_store"))
        return 0;
    const bool carries = strstr(opcode, "_co_") || reader_starts(opcode, "v_mad_u64 v_mad_i64");
    return *opcode == 'v' && carries ? 2 : 1;
}

static bool sets_condition(const char *opcode)
{
    return reader_starts(opcode,
                         "s_cmp s_bitcmp s_add s_sub s_and s_or s_xor s_nand s_nor s_xnor "
                         "s_not s_lsh s_ashr s_bfe s_abs s_min_i s_min_u s_max_i s_max_u") &&
           !reader_starts(opcode, "s_add_nc_ s_sub_nc_ s_add_f s_sub_f");
}

static bool takes_carry(const char *opcode)
{
    return reader_starts(opcode, "s_addc s_subb s_add_co_ci_ s_sub_co_ci_");
}

/* The registers that the opcode names in place of an operand. */
static void add_implied(Instruction *instruction)
{
    const char *opcode = instruction->opcode;
    if (sets_condition(opcode))
        instruction_writes(instruction, (Span){SCC, 1});
    if (strstr(opcode, "saveexec") || reader_starts(opcode, "v_cmpx"))
        instruction_writes(instruction, (Span){EXEC, 1});
    if (reader_starts(opcode, "s_cselect") || takes_carry(opcode))
        instruction_reads(instruction, SCC);
    if (reader_starts(opcode, "s_addk s_mulk v_fmac v_mac v_writelane"))
        instruction_reads(instruction, instruction->writes[0].first);
    if (reader_starts(opcode, "s_cbranch_"))
        instruction->guard = strstr(opcode, "_exec") ? EXEC : strstr(opcode, "_vcc") ? VCC : SCC;
}

static void read_source(Listing *listing, Instruction *instruction, char *word)
{
    const Register source = parse_register(word).first;
    if (strstr(word, "@rel32") || strstr(word, "@gotpcrel"))
        instruction->target = listing_keep(listing, reader_cut(word, "@"));
    /* The mask of active lanes says who computes, not what. */
    else if (source != EXEC && !instruction_constant(instruction, word))
        instruction_reads(instruction, source);
}

/* Whether the last instruction comes right after a wide sum, but for hints and waits. */
static bool follows_carry(const Listing *listing)
{
    for (guint i = listing->instructions->len - 1; i-- > 0;)
        if (listing_at(listing, i)->operation != OP_FREE)
            return takes_carry(listing_at(listing, i)->opcode);
    return false;
}

static void read_instruction(Listing *listing, const char *line)
{
    g_auto(GStrv) words = text_words(line, " ,");
    if (!words[0])
        return;
    Instruction *instruction = listing_add(listing, line, words[0]);
    reader_classify(instruction, opcodes);
    instruction->effect = effect_of(instruction);
    if (instruction->flow == FLOW_JUMP && words[1])
        instruction->target = listing_keep(listing, words[1]);
    const guint results = count_results(words[0]);
    for (guint i = 1; words[i]; i++) {
        if (i <= results)
            instruction_writes(instruction, parse_register(words[i]));
        else
            read_source(listing, instruction, words[i]);
    }
    add_implied(instruction);

    const bool short_constant = reader_starts(words[0], "s_addk s_movk s_cmpk_eq_i s_cmpk_lg_i");
    if (short_constant)
        instruction->constant = (gint16)instruction->constant;
    if (reader_starts(words[0], "s_sub")) {
        instruction->constant = -instruction->constant;
        if (!instruction->has_constant || !parse_register(words[g_strv_length(words) / 2]).first)
            instruction->operation = OP_OTHER;
    }
    /* Right after an address was computed, it is a far jump or a tail call, and no return. */
    if (reader_starts(words[0], "s_setpc") && follows_carry(listing))
        instruction->flow = FLOW_UNKNOWN;
}

/* A kernel's entry in the metadata that ends the listing has its keys in alphabetical order. */
static void read_metadata(Listing *listing, char *const *lines)
{
    Resources found = UNKNOWN_RESOURCES;
    ListedKernel *kernel = NULL;
    gint64 spills = 0;
    for (char *const *at = lines; *at; at++) {
        char *line = *at + strspn(*at, "- ");
        if (g_str_has_prefix(line, ".symbol: "))
            kernel = listing_kernel(listing, reader_cut(line + strlen(".symbol: "), ".kd"));
        reader_figure(line, ".group_segment_fixed_size:", &found.local_bytes);
        reader_figure(line, ".private_segment_fixed_size:", &found.private_bytes);
        reader_figure(line, ".sgpr_count:", &found.scalar_registers);
        reader_figure(line, ".vgpr_count:", &found.registers);
        reader_figure(line, ".vgpr_spill_count:", &spills);
        if (!reader_figure(line, ".wavefront_size:", &found.simd_width) || !kernel)
            continue;
        /* It counts spills, of which several may share a place. */
        found.spill_bytes = MIN(spills * REGISTER_BYTES, found.private_bytes);
        found.code_bytes = kernel->resources.code_bytes;
        found.occupancy = kernel->resources.occupancy;
        kernel->resources = found;
        kernel = NULL;
    }
}

/* Comments below a kernel give two more figures. Other functions have the first too. */
static ListedKernel *read_remark(ListedKernel *kernel, const char *line)
{
    gint64 waves = 0;
    if (kernel->resources.code_bytes == UNKNOWN)
        reader_figure(line, "; codeLenInByte =", &kernel->resources.code_bytes);
    if (!reader_figure(line, "; Occupancy:", &waves))
        return kernel;
    kernel->resources.occupancy = waves > 0 ? waves : UNKNOWN;
    return NULL;
}

Listing *read_amdgcn(const char *text)
{
    Listing *listing = listing_new("amdgcn");
    g_auto(GStrv) lines = reader_lines(text);
    g_autoptr(GHashTable) files = reader_files(lines);
    ListedKernel *kernel = NULL;
    char **at = lines;
    for (; *at && !g_str_equal(*at, ".amdgpu_metadata"); at++) {
        kernel = kernel ? read_remark(kernel, *at) : NULL;
        char *line = reader_cut(*at, ";");
        if (g_str_has_prefix(line, ".amdhsa_kernel ")) {
            kernel = listing_add_kernel(listing, line + strlen(".amdhsa_kernel "));
            listing->next_position = (Position){};
        } else if (g_str_has_suffix(line, ":")) {
            reader_label(listing, line);
        } else if (!reader_position(listing, files, line) && *line != '.') {
            /* RDNA 3 issues two instructions on one line. */
            g_auto(GStrv) halves = g_strsplit(line, " :: ", 2);
            for (char **half = halves; *half; half++)
                read_instruction(listing, *half);
        }
    }
    read_metadata(listing, at);
    return listing;
}
