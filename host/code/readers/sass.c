#include <string.h>

#include "base/text.h"
#include "code/readers/reader.h"

/* Before sm_70 an instruction has 8 bytes, and every fourth or eighth word steers the others. */
enum {
    FILE_SIZE = 2048,
    CONDITION_CODE = 1 + 4 * FILE_SIZE,
    INSTRUCTION_BYTES = 16,
    OLD_INSTRUCTION_BYTES = 8
};

/* Those chips also keep a stack of places where lanes meet again. An instruction that goes to the
 * top one names it in such a remark. */
static const char TARGET_REMARK[] = "(*\"BRANCH_TARGETS ";

static const OpcodeRow opcodes[] = {
    {"BRX JMX JMP", OP_OTHER, FLOW_UNKNOWN},
    {"BRA", OP_OTHER, FLOW_JUMP},
    {"CAL JCAL", OP_OTHER, FLOW_CALL},
    {"EXIT RET BPT", OP_OTHER, FLOW_END},
    {"NOP DEPBAR TEXDEPBAR", OP_FREE, FLOW_NEXT},
    {"LDC ULDC", OP_OTHER, FLOW_NEXT},
    {"LD ST ATOM RED TEX TLD SULD SUST BAR MEMBAR", OP_MEMORY, FLOW_NEXT},
    {"IADD3.X UIADD3.X IADD.X IADD32I.X IADD3.RS", OP_OTHER, FLOW_NEXT},
    {"MOV UMOV IADD UIADD VIADD. IMAD.MOV R2UR CS2R", OP_ADD, FLOW_NEXT},
    {"ISETP UISETP", OP_COMPARE, FLOW_NEXT},
    {"SHF.R.U32 USHF.R.U32 SHR.U32", OP_SHIFT_DOWN, FLOW_NEXT},
    {"LOP.AND LOP32I.AND", OP_AND, FLOW_NEXT},
    {"IMAD UIMAD SHF USHF LEA ULEA XMAD IMUL ISCADD SHL SHR", OP_SCALE, FLOW_NEXT},
    {NULL, OP_OTHER, FLOW_NEXT},
};

static const EffectOpcodes effects = {"ST ATOM RED. REDG SUST", "LD TEX TLD SULD", "MUFU.RCP"};

/* "R4", "-UR4", "!P0" or "|R2|.reuse". RZ and PT are constants, not registers. */
static Register parse_register(const char *word)
{
    static const char *const files[] = {"R", "UR", "P", "UP"};
    const char *name = word + strspn(word, "@!-~|");
    for (guint file = 0; file < G_N_ELEMENTS(files); file++)
        if (g_str_has_prefix(name, files[file]) && g_ascii_isdigit(name[strlen(files[file])]))
            return 1 + file * FILE_SIZE + reader_index(name + strlen(files[file]));
    return NO_REGISTER;
}

static bool is_predicate(const char *word)
{
    return reader_starts(word, "P UP");
}

/* The first operand, and the predicates that follow it; "LOP3 P0, R2, ..." has them swapped. */
static guint count_results(const Instruction *instruction, char *const *operands)
{
    const char *opcode = instruction->opcode;
    if (!operands[0] || instruction->flow != FLOW_NEXT || reader_starts(opcode, "ST RED BAR"))
        return 0;
    if (!operands[1])
        return 1;
    if (is_predicate(operands[0]) && !reader_starts(opcode, "FCHK R2P"))
        return 2;
    return is_predicate(operands[1]) ? 2 : 1;
}

static guint result_width(const char *opcode)
{
    if (strstr(opcode, ".128"))
        return 4;
    const bool pair = strstr(opcode, ".64") || strstr(opcode, ".WIDE") ||
                      reader_starts(opcode, "DADD DMUL DFMA CS2R F2F.F64 I2F.F64");
    return pair ? 2 : 1;
}

/* ptxas spells copies, sums and masks in many ways, to spread them over the pipelines. */
static void see_through_idioms(Instruction *instruction)
{
    const char *opcode = instruction->opcode, *text = instruction->text;
    if (g_str_equal(opcode, "VIADD") || (reader_starts(opcode, "IMAD") && strstr(text, "RZ, RZ,")))
        instruction->operation = OP_ADD;
    if (reader_starts(opcode, "HFMA2") && g_str_has_suffix(text, "-RZ, RZ, 0, 0"))
        instruction->operation = OP_ADD;
    if (reader_starts(opcode, "IMAD.IADD"))
        instruction->operation = OP_OTHER;
    if (reader_starts(opcode, "LOP3 ULOP3") && strstr(text, "RZ, 0xc0,"))
        instruction->operation = OP_AND;
    if (instruction->operation == OP_ADD && !reader_starts(opcode, "HFMA2") &&
        (strstr(text, "-R") || strstr(text, "-UR")))
        instruction->operation = OP_OTHER;
}

static void read_source(Listing *listing, Instruction *instruction, char *word)
{
    if (*word == '`' && word[1] == '(') {
        instruction->target = listing_keep(listing, reader_cut(word + 2, ")"));
    } else if (strstr(word, "c[0x0]")) {
        instruction->uses_argument = true;
    } else if (reader_starts(word, "c[") && strchr(word, 'R')) {
        instruction->operation = OP_MEMORY;
    } else if (instruction->flow == FLOW_JUMP && parse_register(word)) {
        instruction->guard = parse_register(word);
    } else if (instruction->flow != FLOW_NEXT && g_str_has_prefix(word, "CC.")) {
        instruction->guard = CONDITION_CODE;
    } else if (instruction->has_constant || !instruction_constant(instruction, word)) {
        instruction_reads(instruction, parse_register(word));
    }
}

/* SYNC, BRK and CONT, and before sm_50 any opcode with .S, go to the top of that stack. */
static void read_meeting(Listing *listing, Instruction *instruction, char *target)
{
    const char *opcode = instruction->opcode;
    if (instruction->flow != FLOW_NEXT ||
        (!reader_starts(opcode, "SYNC BRK CONT") && !g_str_has_suffix(opcode, ".S")))
        return;
    instruction->flow = target && !strchr(target, ',') ? FLOW_JUMP : FLOW_UNKNOWN;
    instruction->target = target ? listing_keep(listing, reader_cut(target, "\"")) : NULL;
}

static void read_instruction(Listing *listing, char *line)
{
    char *remark = strstr(line, TARGET_REMARK);
    if (remark)
        *remark = '\0';
    /* Braces join two instructions that are issued together. */
    line = reader_cut(line + strspn(line, " {"), "}");
    g_auto(GStrv) words = text_words(line, " ,");
    const bool guarded = words[0] && *words[0] == '@';
    if (!words[0] || !words[guarded])
        return;
    Instruction *instruction = listing_add(listing, line, words[guarded]);
    reader_classify(instruction, opcodes);
    see_through_idioms(instruction);
    instruction->guard = guarded ? parse_register(words[0]) : NO_REGISTER;
    char **operands = words + guarded + 1;
    const guint results = count_results(instruction, operands);
    for (guint i = 0; operands[i]; i++) {
        const guint width = is_predicate(operands[i]) ? 1 : result_width(instruction->opcode);
        if (i < results)
            instruction_writes(instruction, (Span){parse_register(operands[i]), width});
        else
            read_source(listing, instruction, operands[i]);
    }
    if (operands[0] && g_str_has_suffix(operands[0], ".CC"))
        instruction_writes(instruction, (Span){CONDITION_CODE, 1});
    if (instruction->operation == OP_MEMORY || instruction->opcode[0] == 'M')
        instruction->effect = reader_effect(instruction->opcode, &effects);
    if (!reader_starts(instruction->opcode, "SYNCS"))
        read_meeting(listing, instruction, remark ? remark + strlen(TARGET_REMARK) : NULL);
    /* A call of a plain label never returns: ptxas leaves long loops that way. */
    if (instruction->flow == FLOW_CALL && instruction->target &&
        g_str_has_prefix(instruction->target, ".L"))
        instruction->flow = FLOW_JUMP;
}

/* `File "NAME", line N` */
static void read_position(Listing *listing, char *line)
{
    gint64 number = 0;
    char *name = strchr(line, '"') + 1, *end = strchr(name, '"');
    if (!end || !reader_figure(end, "\", line ", &number))
        return;
    *end = '\0';
    listing->next_position = listing_position(listing, name, (guint)number, 0);
}

Listing *read_sass(const char *text)
{
    Listing *listing = listing_new("sass");
    g_auto(GStrv) lines = reader_lines(text);
    ListedKernel *kernel = NULL;
    guint32 size = INSTRUCTION_BYTES;
    for (char **at = lines; *at; at++) {
        char *line = *at, *past_address = strstr(line, "*/ ");
        if (g_str_has_prefix(line, ".section .text.")) {
            kernel = listing_add_kernel(listing, reader_cut(line + strlen(".section .text."), ","));
            listing->next_position = (Position){};
        } else if (g_str_has_prefix(line, "//## File \"")) {
            read_position(listing, line);
        } else if (g_str_has_prefix(line, "/*") && past_address && kernel) {
            const guint32 address = (guint32)g_ascii_strtoull(line + 2, NULL, 16);
            size = address % INSTRUCTION_BYTES ? OLD_INSTRUCTION_BYTES : size;
            kernel->resources.code_bytes = (gint64)address + size;
            read_instruction(listing, reader_cut(past_address + 2, ";"));
        } else if (g_str_has_suffix(line, ":")) {
            listing_add_label(listing, reader_cut(line, ":"));
        }
    }
    return listing;
}
