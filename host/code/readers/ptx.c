#include <string.h>

#include "base/text.h"
#include "code/readers/reader.h"

static const OpcodeRow opcodes[] = {
    {"brx", OP_OTHER, FLOW_UNKNOWN},
    {"bra", OP_OTHER, FLOW_JUMP},
    {"call", OP_OTHER, FLOW_CALL},
    {"ret exit trap", OP_OTHER, FLOW_END},
    {"ld.param", OP_ARGUMENT, FLOW_NEXT},
    {"st.param", OP_FREE, FLOW_NEXT},
    {"ld. ldu. st. atom. red. tex. tld4. suld. sust. bar membar", OP_MEMORY, FLOW_NEXT},
    {"mov. add.s add.u cvt.u64.u32 cvt.s64.s32 cvt.u32.u64", OP_ADD, FLOW_NEXT},
    {"setp.", OP_COMPARE, FLOW_NEXT},
    {"and.b", OP_AND, FLOW_NEXT},
    {"shr.u", OP_SHIFT_DOWN, FLOW_NEXT},
    {"mul. mad. shl. shr.", OP_SCALE, FLOW_NEXT},
    {NULL, OP_OTHER, FLOW_NEXT},
};

static const EffectOpcodes effects = {"st. atom. red. sust.", "ld. ldu. tex. tld4. suld.",
                                      "div. rem. rcp."};

typedef struct {
    Listing *listing;
    GHashTable *registers; /* name -> its number */
} Reading;

static Register parse_register(Reading *reading, const char *word)
{
    const char *name = word + strspn(word, "@!");
    if (*name != '%')
        return NO_REGISTER;
    if (!g_hash_table_contains(reading->registers, name))
        g_hash_table_insert(reading->registers, g_strdup(name),
                            GUINT_TO_POINTER(g_hash_table_size(reading->registers) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(reading->registers, name));
}

/* "call (result), function, (arguments)", where either list may be absent. */
static const char *called_name(char *const *operands)
{
    const guint place = operands[0] && *operands[0] == '(' ? 1 : 0;
    return operands[place];
}

static void read_instruction(Reading *reading, const char *statement)
{
    g_auto(GStrv) words = text_words(statement, " ,|");
    const bool guarded = words[0] && *words[0] == '@';
    if (!words[0] || !words[guarded])
        return;
    Instruction *instruction = listing_add(reading->listing, statement, words[guarded]);
    reader_classify(instruction, opcodes);
    if (!strstr(instruction->opcode, ".param"))
        instruction->effect = reader_effect(instruction->opcode, &effects);
    instruction->guard = guarded ? parse_register(reading, words[0]) : NO_REGISTER;
    char **operands = words + guarded + 1;
    if (instruction->flow != FLOW_NEXT) {
        const char *target = called_name(operands);
        instruction->target = target ? listing_keep(reading->listing, target) : NULL;
        return;
    }
    if (instruction->operation == OP_ARGUMENT && strstr(statement, "[retval"))
        instruction->operation = OP_MEMORY;
    /* The result is one register, or several in braces. */
    bool result = true;
    for (char **operand = operands; *operand; operand++) {
        const bool more = result && *operands[0] == '{' && !strchr(*operand, '}');
        g_autofree char *word = g_strdup(*operand + strspn(*operand, "{"));
        const Register named = parse_register(reading, reader_cut(word, "}"));
        if (result)
            instruction_writes(instruction, (Span){named, 1});
        else if (!instruction_constant(instruction, word))
            instruction_reads(instruction, named);
        result = more;
    }
    /* A float, or an address. */
    if (instruction->operation == OP_ADD && !instruction->read_count && !instruction->has_constant)
        instruction->operation = OP_OTHER;
}

/* ".entry name(" or ".func (.param .b32 result) name(". */
static void read_heading(Listing *listing, char *line)
{
    char *entry = strstr(line, ".entry "), *function = strstr(line, ".func ");
    if (!entry && !function)
        return;
    char *name = strchr(entry ? entry : function, ' ') + 1;
    if (*name == '(' && strchr(name, ')'))
        name = strchr(name, ')') + 1;
    listing_add_label(listing, reader_cut(name, "("));
    listing->next_position = (Position){};
    if (entry)
        listing_add_kernel(listing, name);
}

Listing *read_ptx(const char *text)
{
    g_autoptr(GHashTable) registers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reading reading = {listing_new("ptx"), registers};
    g_auto(GStrv) lines = reader_lines(text);
    g_autoptr(GHashTable) files = reader_files(lines);
    g_autoptr(GString) statement = g_string_new(NULL);
    for (char **at = lines; *at; at++) {
        char *line = reader_cut(*at, "//");
        line += statement->len ? 0 : strspn(line, "{} ");
        if (statement->len == 0 && g_str_has_suffix(line, ":")) {
            reader_label(reading.listing, line);
        } else if (statement->len == 0 && *line != '@' && !g_ascii_isalpha(*line)) {
            if (!reader_position(reading.listing, files, line))
                read_heading(reading.listing, line);
        } else {
            g_string_append_printf(statement, " %s", line);
            if (strchr(line, ';')) {
                read_instruction(&reading, reader_cut(statement->str, ";"));
                g_string_truncate(statement, 0);
            }
        }
    }
    return reading.listing;
}
