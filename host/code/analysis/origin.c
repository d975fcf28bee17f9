#include "code/analysis/origin.h"

enum { MOST_UNROLLING = 128 };

/* Of a loop's work, this share must come in whole multiples for it to count as unrolled. */
static constexpr double COPIED_SHARE = 0.7;
/* And this share must be found again in the code for the trips that are left over. */
static constexpr double SHARED_SHARE = 0.5;

static bool same_line(Position a, Position b)
{
    return a.line == b.line && a.file == b.file;
}

bool opens_loop(const char *line)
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
    Position best = {};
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

/* What a `for` line says of its loop in plain numbers. Each is 0 where it does not. */
typedef struct {
    gint64 step, trips;
} Heading;

static gint64 number_in(const char *line, const char *pattern, gint64 otherwise)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, line, G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_ascii_strtoll(parts[1], NULL, 10) : otherwise;
}

static Heading read_heading(const char *line)
{
#define FOR "\\bfor\\s*\\("
#define NUMBER "\\s*(\\d{1,9})[uU]?\\s*"
    const gint64 step =
        number_in(line, FOR ".*;.*;[^;)]*[-+]=" NUMBER "\\)",
                  g_regex_match_simple(FOR ".*;.*;[^;)]*(\\+\\+|--)", line, G_REGEX_RAW, 0));
    const gint64 first = number_in(line, FOR "[^;,]*=" NUMBER ";", -1);
    const gint64 end = number_in(line, FOR "[^;]*;\\s*\\w+\\s*<" NUMBER ";", 0);
    return (Heading){step,
                     step > 0 && first >= 0 && end > first ? (end - first + step - 1) / step : 0};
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

/* How many such instructions of a set of blocks come from each place in the source. */
static GHashTable *count_copies(const Graph *graph, const bool *blocks, Work work)
{
    GHashTable *copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < graph->blocks->len; i++) {
        const Block *block = graph->blocks->pdata[i];
        for (guint at = block->first; blocks[i] && at < block->end; at++) {
            const Instruction *instruction = listing_at(graph->listing, at);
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

/* The share of the copies that come in whole multiples of `factor`, from places that `among` has
 * too. */
static double copied_share(GHashTable *copies, guint factor, GHashTable *among)
{
    guint all = 0, copied = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, copies);
    for (void *place, *value; g_hash_table_iter_next(&each, &place, &value);) {
        const guint count = GPOINTER_TO_UINT(value);
        all += count;
        copied += count % factor == 0 && g_hash_table_contains(among, place) ? count : 0;
    }
    return all > 0 ? (double)copied / all : 0;
}

/* A loop of any length can be unrolled only if it tests in every trip, or if there is more of its
 * body outside it, for the trips that are left over. */
static bool can_end_early(const Graph *graph, const Loop *loop)
{
    guint exits = 0;
    g_autofree bool *outside = graph_new_set(graph);
    for (guint i = 0; i < graph->blocks->len; i++) {
        exits += loop_exits_at(loop, graph->blocks->pdata[i]);
        outside[i] = !loop->holds[i];
    }
    g_autoptr(GHashTable) body = count_copies(graph, loop->holds, WORK_ALL);
    g_autoptr(GHashTable) rest = count_copies(graph, outside, WORK_ALL);
    return exits > 1 || copied_share(body, 1, rest) >= SHARED_SHARE;
}

static bool are_one_loop(const Origin *origins, const Loop *loop, const Loop *other)
{
    return loop->parent == other->parent &&
           same_line(origins[loop->number].position, origins[other->number].position);
}

static bool has_remainder(const Function *function, const Origin *origins, const Loop *loop)
{
    for (guint i = 0; i < function->loops->len; i++)
        if (function->bounds[i].kind == BOUND_REMAINDER &&
            are_one_loop(origins, loop, function->loops->pdata[i]))
            return true;
    return false;
}

static guint count_bodies(const Graph *graph, const Loop *loop, gint64 step)
{
    guint found = 1;
    for (Work work = 0; work < WORK_KINDS; work++) {
        g_autoptr(GHashTable) copies = count_copies(graph, loop->holds, work);
        for (guint factor = (guint)MIN(step, MOST_UNROLLING); factor > found; factor--)
            if (step % factor == 0 && copied_share(copies, factor, copies) >= COPIED_SHARE)
                found = factor;
        if (work == WORK_LESS_SUMS && g_hash_table_size(copies) > 0)
            break;
    }
    return found;
}

/* A counter may also count bytes, so its step is only the most that the unrolling can be. And the
 * parts of a vector look like copies of the body, so those are the last resort. */
static guint find_unrolling(const Function *function, const Origin *origins, const Loop *loop,
                            const char *line)
{
    const Bound *bound = &function->bounds[loop->number];
    if (bound->step == 1)
        return 1;
    const Heading heading = read_heading(line);
    if (bound->kind == BOUND_CONSTANT && heading.trips > 0 && heading.trips % bound->passes == 0 &&
        bound->step % (heading.trips / bound->passes) == 0)
        return (guint)(heading.trips / bound->passes);
    if (bound->kind != BOUND_CONSTANT && !heading.step && !can_end_early(function->graph, loop))
        return 1;
    if (!heading.step || bound->step % heading.step != 0)
        return count_bodies(function->graph, loop, bound->step);
    const gint64 step = bound->step / heading.step;
    return bound->kind == BOUND_ARGUMENT && !bound->scaled && step <= MOST_UNROLLING &&
                   has_remainder(function, origins, loop)
               ? (guint)step
               : count_bodies(function->graph, loop, step);
}

Origin *origins_find(const Compiled *compiled, const Function *function)
{
    const GPtrArray *loops = function->loops;
    Origin *origins = g_new0(Origin, loops->len + 1);
    for (guint i = loops->len; i-- > 0;) {
        origins[i].position = find_position(compiled, function, origins, loops->pdata[i]);
        origins[i].written = opens_loop(compiled_line(compiled, origins[i].position));
    }
    for (guint i = 0; i < loops->len; i++)
        origins[i].unrolled = find_unrolling(function, origins, loops->pdata[i],
                                             compiled_line(compiled, origins[i].position));
    for (guint i = 0; i < loops->len; i++)
        for (guint k = 0; k < loops->len; k++)
            origins[i].leftover |=
                origins[k].unrolled > origins[i].unrolled &&
                are_one_loop(origins, loops->pdata[i], loops->pdata[k]) &&
                (origins[i].position.line || function->bounds[i].kind == BOUND_REMAINDER);
    return origins;
}
