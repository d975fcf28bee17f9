#include <string.h>

#include "base/text.h"
#include "code/readers/gen_usage.h"
#include "code/readers/reader.h"

/* A register's number here is that of one of its 32-bit parts: scalars share a register. */
enum { PARTS = 16, FLAGS = 1, GENERAL = 2048, PART_BYTES = 4 };
enum { INSTRUCTION_BYTES = 16, COMPACTED_BYTES = 8 };

static const OpcodeRow opcodes[] = {
    {"brc brd calla", OP_OTHER, FLOW_UNKNOWN},
    {"if else while break cont goto jmpi", OP_OTHER, FLOW_JUMP},
    {"call", OP_OTHER, FLOW_CALL},
    {"ret halt illegal", OP_OTHER, FLOW_END},
    {"send sync.bar wait", OP_MEMORY, FLOW_NEXT},
    {"sync nop endif join", OP_FREE, FLOW_NEXT},
    {"add3 movi", OP_OTHER, FLOW_NEXT},
    /* An unrolled loop gets the numbers of its further trips by setting low bits. */
    {"mov add or", OP_ADD, FLOW_NEXT},
    {"cmp", OP_COMPARE, FLOW_NEXT},
    {"and", OP_AND, FLOW_NEXT},
    {"shr", OP_SHIFT_DOWN, FLOW_NEXT},
    {"mul mach mad shl asr", OP_SCALE, FLOW_NEXT},
    {NULL, OP_OTHER, FLOW_NEXT},
};

typedef struct {
    Listing *listing;
    const char *kernel; /* labels are numbered afresh in each */
    guint address;
} Reading;

/* "r8.4<0;1,0>:d", "-(abs)r86.0<8;1>:f", "(W&~f1.0.any32h)" or "(lt)f0.1". */
static Register parse_register(const char *word)
{
    for (const char *at = word; *at && *at != '<' && *at != '['; at++) {
        if (!strchr("rf", *at) || !g_ascii_isdigit(at[1]) || (at > word && g_ascii_isalnum(at[-1])))
            continue;
        const char *dot = at + 1 + strspn(at + 1, G_CSET_DIGITS);
        const guint number = reader_index(at + 1), part = *dot == '.' ? reader_index(dot + 1) : 0;
        return *at == 'f'
                   ? FLAGS + number * 2 + part % 2
                   : GENERAL + number * PARTS + part * gen_type_bytes(word) / PART_BYTES % PARTS;
    }
    return NO_REGISTER;
}

/* Only a register's first lane is ever followed, so a write need not reach the next register. */
static Span written_span(const char *word, guint lanes)
{
    const Register first = parse_register(word);
    if (first < GENERAL)
        return (Span){first, 1};
    const guint room = PARTS - (first - GENERAL) % PARTS;
    const guint parts = (lanes * gen_type_bytes(word) + PART_BYTES - 1) / PART_BYTES;
    return (Span){first, MIN(parts, room)};
}

static const char *own_label(Reading *reading, const char *label, const char *suffix)
{
    g_autofree char *name = g_strconcat(reading->kernel, " ", label, suffix, NULL);
    return listing_keep(reading->listing, name);
}

/* Of two labels, `if` and `else` go to the first. For the others that is where the hardware looks
 * for waiting lanes, and the lanes that jump go on at the second: for `break`, just past it. */
static void read_jump(Reading *reading, Instruction *instruction, char *const *operands)
{
    for (char *const *operand = operands; *operand; operand++) {
        if (**operand != 'L' ||
            (instruction->target && reader_starts(instruction->opcode, "if else")))
            continue;
        instruction->target =
            own_label(reading, *operand, reader_starts(instruction->opcode, "break") ? "+" : "");
    }
}

static void read_operands(Instruction *instruction, char **operands, guint lanes)
{
    /* Upper lanes have their own bits of a flag. */
    if (!instruction->repeats && *operands && **operands == '(' &&
        parse_register(*operands) < GENERAL && parse_register(*operands) != NO_REGISTER &&
        !reader_starts(instruction->opcode, "sel csel"))
        instruction_writes(instruction, (Span){parse_register(*operands), 1});
    operands += *operands && **operands == '(' && !strchr(*operands, '<');
    if (!*operands)
        return;
    instruction_writes(instruction, written_span(*operands, lanes));
    for (operands++; *operands; operands++) {
        const Register source = parse_register(*operands);
        instruction_reads(instruction, source);
        /* Zero is often written as a float, whatever it is for. */
        const bool zero = g_str_has_prefix(*operands, "0.0:");
        const bool constant =
            instruction_constant(instruction, zero ? "0" : reader_cut(*operands, ":"));
        if (instruction->operation == OP_ADD && !constant && (!source || **operands == '-'))
            instruction->operation = OP_OTHER;
    }
}

/* Newer chips begin by loading their arguments, through an address in the last register. Leaving
 * that load out makes them look like the older ones, whose arguments arrive in registers. */
static bool loads_arguments(const Instruction *instruction, char *const *operands)
{
    return instruction->operation == OP_MEMORY && g_str_has_prefix(instruction->text, "(W)") &&
           operands[0] && operands[1] && reader_starts(operands[1], "r127 r255") &&
           strstr(instruction->text, "null");
}

/* Only the disassembler's remark tells what a message does. */
static Effect effect_of(const Instruction *instruction, const char *remark)
{
    if (reader_starts(instruction->opcode, "math.inv math.fdiv math.idiv math.iqot math.irem"))
        return EFFECT_DIVISION;
    if (instruction->operation != OP_MEMORY || instruction->flow == FLOW_END ||
        strstr(remark, "fence") || strstr(remark, "barrier"))
        return EFFECT_NONE;
    if (strstr(remark, "write") || strstr(remark, "store") || strstr(remark, "atomic"))
        return EFFECT_STORE;
    return strstr(remark, "rd:") && !strstr(remark, "rd:0") ? EFFECT_LOAD : EFFECT_NONE;
}

static void read_instruction(Reading *reading, char *line, const char *remark)
{
    const bool ends = strstr(line, "EOT") != NULL, compacted = strstr(line, "Compacted") != NULL;
    g_auto(GStrv) words = text_words(reader_cut(line, "{"), " ");
    const bool prefixed = words[0] && *words[0] == '(';
    if (!words[0] || !words[prefixed])
        return;
    g_autofree char *text = g_strconcat(line, *remark ? " //" : "", remark, NULL);
    Instruction *instruction = listing_add(reading->listing, text, words[prefixed]);
    instruction->address = reading->address;
    reading->address += compacted ? COMPACTED_BYTES : INSTRUCTION_BYTES;
    reader_classify(instruction, opcodes);
    instruction->guard = prefixed ? parse_register(words[0]) : NO_REGISTER;
    /* A scalar's guard only works around a fault of the hardware, when no lane is active. But a
     * comparison's joins it to another, as for the halves of a wide number. */
    if (instruction->flow == FLOW_NEXT && instruction->operation != OP_COMPARE &&
        g_str_has_prefix(words[0], "(W&") && !strstr(line, " f"))
        instruction->guard = NO_REGISTER;
    char **operands = words + prefixed + 1;
    const char *size = *operands && **operands == '(' ? *operands++ : "(1|M0)";
    /* A wide kernel repeats each instruction for its upper lanes; variants differ in width. */
    instruction->repeats = !strstr(size, "|M0)") && strchr(size, '|');
    if (ends)
        instruction->flow = FLOW_END;
    instruction->effect = effect_of(instruction, remark);
    if (instruction->flow != FLOW_NEXT)
        read_jump(reading, instruction, operands);
    else if (!loads_arguments(instruction, operands))
        read_operands(instruction, operands, reader_index(size + 1));
    const char *label = instruction->label;
    if (label && g_str_equal(instruction->opcode, "while")) {
        g_autofree char *past = g_strconcat(label, "+", NULL);
        listing_add_label(reading->listing, past);
    }
}

Listing *read_gen(const char *text)
{
    Reading reading = {listing_new("gen"), "", 0};
    reading.listing->arguments_arrive = true;
    g_auto(GStrv) lines = reader_lines(text);
    ListedKernel *kernel = NULL;
    for (char **at = lines; *at; at++) {
        const char *remark = strstr(*at, "//");
        char *line = reader_cut(*at, "//");
        if (g_str_has_prefix(line, ".kernel ")) {
            kernel = listing_add_kernel(reading.listing, line + strlen(".kernel "));
            reading.kernel = kernel->name;
            reading.address = 0;
            listing_add_label(reading.listing, reading.kernel);
        } else if (kernel && g_str_has_suffix(line, ":")) {
            reader_figure(line, "L", &kernel->resources.code_bytes); /* a label is its address */
            reading.address = (guint)MAX(kernel->resources.code_bytes, 0);
            listing_add_label(reading.listing, own_label(&reading, reader_cut(line, ":"), ""));
        } else {
            read_instruction(&reading, line, remark ? remark + 2 : "");
        }
    }
    gen_count_registers(reading.listing);
    return reading.listing;
}
