#include "code/analysis/origin.h"

enum { MOST_UNROLLING = 128 };

/* Of a loop's work, this share must come in whole multiples for it to count as unrolled. */
static const double COPIED_SHARE = 0.7;

static bool same_line(Position a, Position b)
{
    return a.line == b.line && a.file == b.file;
}

static bool opens_loop(const char *line)
{
    static GRegex *keyword;
    if (!keyword)
        keyword = g_regex_new("\\b(for|while)\\s*\\(", G_REGEX_RAW, 0, NULL);
    return g_regex_match(keyword, line, 0, NULL);
}

static bool is_an_inner_loops(const Function *function, const Origin *origins, const Loop *loop,
                              Position position)
{
    for (guint i = loop->number + 1; i < function->loops->len; i++)
        if (((const Loop *)function->loops->pdata[i])->parent == loop &&
            same_line(origins[i].position, position))
            return true;
    return false;
}

/* A compiler gives the jump that closes a loop the place of its `for` or `while`, but not always:
 * then the next best sign is a comparison from such a line. The inner loops' are known by now. */
static Position find_position(const Compiled *compiled, const Function *function,
                              const Origin *origins, const Loop *loop)
{
    enum { ANY = 1, COMPARES = 2, CLOSES = 4, KEYWORD = 8, NOT_INNER = 16 };
    Position best = {0};
    int best_rank = 0;
    for (guint i = 0; i < function->graph->blocks->len; i++) {
        const Block *block = function->graph->blocks->pdata[i];
        if (block->loop != loop)
            continue;
        const bool closes =
            loop_exits_at(loop, block) || g_ptr_array_find(block->successors, loop->header, NULL);
        for (guint at = block->first; at < block->end; at++) {
            const Instruction *instruction = listing_at(compiled->listing, at);
            int rank = ANY + (instruction->operation == OP_COMPARE) * COMPARES +
                       (closes && instruction->flow == FLOW_JUMP) * CLOSES;
            if (!instruction->position.line || rank + KEYWORD + NOT_INNER < best_rank)
                continue;
            if (opens_loop(compiled_line(compiled, instruction->position)))
                rank +=
                    KEYWORD +
                    !is_an_inner_loops(function, origins, loop, instruction->position) * NOT_INNER;
            if (rank >= best_rank) {
                best_rank = rank;
                best = instruction->position;
            }
        }
    }
    return best;
}

/* The N of a `+= N` that ends a `for` line's brackets, or 1. */
static gint64 source_step(const char *line)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "\\bfor\\s*\\(.*;.*;[^;)]*[-+]=\\s*(\\d{1,4})[uU]?\\s*\\)", line, G_REGEX_RAW, 0);
    const gint64 step = parts[0] && parts[1] ? g_ascii_strtoll(parts[1], NULL, 10) : 1;
    return MAX(step, 1);
}

/* The parts of a loop's work that can show its unrolling. Neighbouring loads become one, and
 * unrolling saves comparisons, jumps and the sums that make addresses. */
typedef enum { WORK_STORES, WORK_LESS_SUMS, WORK_ALL, WORK_KINDS } Work;

static bool is_work(const Instruction *instruction, Work work)
{
    if (instruction_cost(instruction).most == 0 || instruction->flow == FLOW_JUMP ||
        instruction->operation == OP_COMPARE || instruction->effect == EFFECT_LOAD)
        return false;
    return work == WORK_STORES ? instruction->effect == EFFECT_STORE
                               : work == WORK_ALL || instruction->operation != OP_ADD;
}

/* How many such instructions of the loop come from each place in the source. */
static GHashTable *count_copies(const Function *function, const Loop *loop, Work work)
{
    GHashTable *copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < function->graph->blocks->len; i++) {
        const Block *block = function->graph->blocks->pdata[i];
        for (guint at = block->first; loop->holds[i] && at < block->end; at++) {
            const Instruction *instruction = listing_at(function->graph->listing, at);
            if (!is_work(instruction, work))
                continue;
            char *key =
                g_strdup_printf("%u:%u", instruction->position.line, instruction->position.column);
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(copies, key));
            g_hash_table_insert(copies, key, GUINT_TO_POINTER(count + 1));
        }
    }
    return copies;
}

static bool comes_in_multiples(GHashTable *copies, guint factor)
{
    guint all = 0, multiples = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, copies);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const guint count = GPOINTER_TO_UINT(value);
        all += count;
        multiples += count % factor == 0 ? count : 0;
    }
    return all > 0 && multiples >= COPIED_SHARE * all;
}

/* A counter may also count bytes, so its step is only the most that the unrolling can be. */
static guint find_unrolling(const Function *function, const Loop *loop, const char *line)
{
    gint64 step = function->bounds[loop->number].step;
    if (step == 1)
        return 1;
    const gint64 written = source_step(line);
    step /= step % written == 0 ? written : 1;
    guint found = 1;
    for (Work work = 0; work < WORK_KINDS; work++) {
        g_autoptr(GHashTable) copies = count_copies(function, loop, work);
        for (guint factor = (guint)MIN(step, MOST_UNROLLING); factor > found; factor--)
            if (step % factor == 0 && comes_in_multiples(copies, factor))
                found = factor;
        if (work == WORK_LESS_SUMS && g_hash_table_size(copies) > 0)
            break;
    }
    return found;
}

Origin *origins_find(const Compiled *compiled, const Function *function)
{
    const GPtrArray *loops = function->loops;
    Origin *origins = g_new0(Origin, loops->len + 1);
    for (guint i = loops->len; i-- > 0;) {
        origins[i].position = find_position(compiled, function, origins, loops->pdata[i]);
        origins[i].written = opens_loop(compiled_line(compiled, origins[i].position));
        origins[i].unrolled =
            find_unrolling(function, loops->pdata[i], compiled_line(compiled, origins[i].position));
    }
    for (guint i = 0; i < loops->len; i++)
        for (guint k = 0; k < loops->len; k++)
            origins[i].leftover |=
                origins[k].unrolled > origins[i].unrolled &&
                ((const Loop *)loops->pdata[k])->parent ==
                    ((const Loop *)loops->pdata[i])->parent &&
                same_line(origins[k].position, origins[i].position) &&
                (origins[i].position.line || function->bounds[i].kind == BOUND_REMAINDER);
    return origins;
}
