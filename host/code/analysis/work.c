#include "code/analysis/work.h"

#include "code/analysis/describe.h"

/* Loops of which one runs: a compiler makes several of one when it moves a test out of it. */
typedef struct {
    const Loop *first;
    Cost trip; /* over the loops, as over the sides of a branch */
    bool scaled;
} Stage;

static bool runs_on_an_argument(const Function *function, const Loop *loop)
{
    return function->bounds[loop->number].kind == BOUND_ARGUMENT;
}

static bool is_candidate(const Function *function, const Loop *loop)
{
    for (const Loop *outer = loop->parent; outer; outer = outer->parent)
        if (runs_on_an_argument(function, outer))
            return false;
    return runs_on_an_argument(function, loop);
}

/* One trip, in every pass of the loops around it. */
static Cost trip_cost(const Function *function, const Loop *loop)
{
    double factor = 1 / (double)function->bounds[loop->number].step;
    Cost pass = function->passes[loop->number];
    for (const Loop *outer = loop->parent; outer; outer = outer->parent) {
        const gint64 passes = function->bounds[outer->number].passes;
        factor *= (double)MAX(passes, 1);
        pass.guessed |= passes == 0;
    }
    return cost_times(pass, factor);
}

static void join_stage(Stage *stage, const Function *function, const Loop *loop)
{
    stage->trip = cost_either(stage->first ? stage->trip : NO_WAY, trip_cost(function, loop));
    stage->first = stage->first ? stage->first : loop;
    stage->scaled |= function->bounds[loop->number].scaled;
}

/* The outermost loops that an argument bounds, by how many such loops can still follow: the last
 * stage comes first. */
static GArray *find_stages(const Function *function)
{
    const GPtrArray *loops = function->loops;
    GArray *stages = g_array_new(FALSE, TRUE, sizeof(Stage));
    for (guint i = 0; i < loops->len; i++) {
        const Loop *loop = loops->pdata[i];
        if (!is_candidate(function, loop))
            continue;
        g_autofree bool *ahead = graph_reach(function->graph, loop->header, FORWARD, NULL);
        guint later = 0;
        for (guint k = 0; k < loops->len; k++)
            later += k != i && is_candidate(function, loops->pdata[k]) &&
                     ahead[((const Loop *)loops->pdata[k])->header->number];
        g_array_set_size(stages, MAX(stages->len, later + 1));
        join_stage(&g_array_index(stages, Stage, later), function, loop);
    }
    for (guint i = stages->len; i-- > 0;)
        if (!g_array_index(stages, Stage, i).first)
            g_array_remove_index(stages, i);
    return stages;
}

static void record_cost(Measurement *variant, Cost cost)
{
    variant->loop_work = cost.most;
    variant->loop_least = cost.least;
    variant->loop_guessed = cost.guessed;
    variant->loop_accesses = cost.accesses;
}

static void doubt(Cell *cell, Role role, const char *why)
{
    if (!cell->doubt)
        cell->doubt = g_strdup_printf(
            "the code of %s cannot be judged: %s",
            cell->variants[ROLE_HAND].kernel ? role_names[role] : cell->variants[role].kernel, why);
}

/* A loop that only some variants have, before the others, is hoisted work. Only a control can show
 * that leaving it out left the right loops to compare. */
static void record_loops(Function *const functions[ROLE_COUNT], Role roles, Cell *cell)
{
    GArray *stages[ROLE_COUNT] = {};
    guint shared = G_MAXUINT;
    for (Role role = 0; role < roles; role++) {
        stages[role] = find_stages(functions[role]);
        shared = MIN(shared, stages[role]->len);
        if (stages[role]->len == 0)
            doubt(cell, role, "no loop was found that counts up to an argument");
    }
    for (Role role = 0; role < roles && shared > 0; role++) {
        const Stage *last = &g_array_index(stages[role], Stage, 0);
        Cost trip = {};
        for (guint i = 0; i < shared; i++)
            trip = cost_add(trip, g_array_index(stages[role], Stage, i).trip);
        record_cost(&cell->variants[role], trip);
        if (stages[role]->len > shared &&
            (roles < ROLE_COUNT || stages[ROLE_CONTROL]->len > shared))
            doubt(cell, role, "it has more loops than another variant, and any may be the probe's");
        if (last->scaled != g_array_index(stages[ROLE_PLAIN], Stage, 0).scaled)
            doubt(cell, role, "its loop counts in other units than that of plain");
    }
    for (Role role = 0; role < roles; role++)
        g_array_unref(stages[role]);
}

void work_record(const Compiled *const programs[ROLE_COUNT], bool has_trips, Cell *cell)
{
    Role roles = 0;
    Function *functions[ROLE_COUNT] = {};
    bool readable = true;
    for (; roles < ROLE_COUNT && cell->variants[roles].kernel; roles++) {
        Measurement *variant = &cell->variants[roles];
        const Listing *listing = programs[roles]->listing;
        const ListedKernel *kernel = listing_kernel(listing, variant->kernel);
        variant->resources = kernel->resources;
        g_autoptr(GError) error = NULL;
        Function *function = functions[roles] = function_new(listing, variant->kernel, &error);
        if (!function) {
            doubt(cell, roles, error->message);
            readable = false;
        } else if (!has_trips) {
            record_cost(variant, function->whole);
        }
        /* Nobody asks what is in a control's loop, and it is the longest. */
        g_autoptr(Detail) detail = roles == ROLE_CONTROL || !programs[roles]->lines
                                       ? NULL
                                       : describe_kernel(programs[roles], kernel, function);
        if (detail)
            detail_store(detail, variant);
    }
    if (has_trips && readable)
        record_loops(functions, roles, cell);
    for (Role role = 0; role < roles; role++)
        g_clear_pointer(&functions[role], function_free);
}
