/* The gate's decision, and what makes a probe the same probe. Both are pure functions. */
#include <math.h>

#include "gate/compare.h"
#include "gate/fingerprint.h"
#include "support/cli.h"
#include "support/suite.h"

enum { TRIPS = 1001, OVERHEAD = 2000, ROUNDS = 12 };

/* One side of a comparison. Costs are nanoseconds a trip unless it says otherwise. */
typedef struct {
    double plain, hand, control; /* 0 for no such kernel */
    Status status;
    bool cpu, code, no_trips, flat, one_pass, host_clock, other_machine, edited, guessed, absent;
    int load, spills;
    double burst;  /* slows all its passes but two */
    double places; /* with twelve passes, speeds up two */
    double luck;   /* speeds up one pass */
} Side;

/* A row leaves out what is 0. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
static const struct {
    const char *name;
    Side before, after;
    Change change;
    double slowdown; /* 0 for none */
    double threshold;
    ResultChange result;
    bool verdict_worse;
} cases[] = {
    /* clang-format off */
    {"the same", {100, 100, 900}, {100, 100, 900}, CHANGE_UNCHANGED, 1},
    {"a GPU within 10%", {100, 100}, {109, 100}, CHANGE_UNCHANGED, 1.09},
    {"a GPU past 10%", {100, 100}, {111, 111}, CHANGE_REGRESSED, 1.11},
    {"more passes find luckier places", {100}, {115, .places = 1.14}, CHANGE_REGRESSED, 1.15},
    {"hand alone", {100, 100}, {100, 120}, CHANGE_REGRESSED, 1.2},
    {"hand slower, plain faster", {900, 100}, {120, 120}, CHANGE_REGRESSED, 1.2},
    {"the control alone", {100, 100, 900}, {100, 100, 9000}, CHANGE_UNCHANGED, 1},
    {"a `no` gets worse", {900, 100, 900}, {9e4, 100, 9e4}, CHANGE_REGRESSED, 100},
    {"a `partial` gets worse", {300, 100, 9000}, {900, 100, 9000}, CHANGE_REGRESSED, 3},
    {"a single kernel", {100}, {120}, CHANGE_REGRESSED, 1.2},
    {"faster", {900, 100}, {100, 100}, CHANGE_IMPROVED, 1},
    {"only hand gets faster", {900, 900, 2000}, {900, 100, 900}, CHANGE_IMPROVED, 1, .verdict_worse = true},
    {"a threshold above", {100}, {140}, CHANGE_UNCHANGED, 1.4, .threshold = 1.5},
    {"a threshold below", {100, .cpu = true}, {106, .cpu = true}, CHANGE_REGRESSED, 1.06, 1.05},

    {"a CPU within 35%", {100, .cpu = true}, {134, .cpu = true}, CHANGE_UNCHANGED, 1.34},
    {"a CPU past 35%", {100, .cpu = true}, {136, .cpu = true}, CHANGE_REGRESSED, 1.36},
    {"the host's clock", {100}, {130, .host_clock = true}, CHANGE_UNCHANGED, 1.3},
    {"a burst now", {100, .cpu = true}, {100, .cpu = true, .burst = 2}, CHANGE_UNCHANGED, 1},
    {"a burst then", {100, .cpu = true, .burst = 2}, {150, .cpu = true}, CHANGE_REGRESSED, 1.5},
    {"a lucky pass then", {140, .cpu = true, .luck = 1.4}, {140, .cpu = true}, CHANGE_UNCLEAR, 1.4},
    {"a lucky pass now", {100, .cpu = true}, {150, .cpu = true, .luck = 1.25}, CHANGE_UNCLEAR, 1.2},
    {"one pass", {100, .cpu = true}, {180, .cpu = true, .one_pass = true}, CHANGE_UNCLEAR, 1.8},
    {"one pass, far slower", {382, .cpu = true, .one_pass = true}, {985, .cpu = true, .one_pass = true}, CHANGE_REGRESSED, 985. / 382},
    {"load, and slower", {100, .cpu = true}, {190, .cpu = true, .load = 100}, CHANGE_UNCLEAR, 1.9},
    {"load, and no slower", {100, .cpu = true}, {120, .cpu = true, .load = 100}, CHANGE_UNCHANGED, 1.2},
    {"more than load explains", {100, .cpu = true}, {400, .cpu = true, .load = 100}, CHANGE_REGRESSED, 4},
    {"long launches take turns", {1e4, .cpu = true}, {5e4, .cpu = true, .load = 300}, CHANGE_UNCLEAR, 5},
    {"a loaded baseline", {150, .cpu = true, .load = 100}, {150, .cpu = true}, CHANGE_UNCLEAR, 1},
    {"slower than even that", {150, .cpu = true, .load = 100}, {300, .cpu = true}, CHANGE_REGRESSED, 2},
    {"a GPU beside a loaded host", {100}, {120, .load = 400}, CHANGE_REGRESSED, 1.2},

    {"a launch", {1e5, .no_trips = true}, {1.15e5, .no_trips = true}, CHANGE_REGRESSED, 1.15},
    {"a tiny launch", {2500, .no_trips = true}, {3000, .no_trips = true}, CHANGE_UNCLEAR, 1.2},
    {"a loop is cut short", {100}, {1, .flat = true}, CHANGE_UNCLEAR, 0.03},
    {"a loop is no longer deleted", {1, .flat = true}, {300}, CHANGE_REGRESSED, 100.1},
    {"a loop stays deleted", {1, .flat = true}, {1, .flat = true}, CHANGE_UNCHANGED, 1},

    {"a slower machine", {100, 100}, {300, 300, .other_machine = true}, CHANGE_UNCHANGED, 1},
    {"its ratio grows", {100, 100}, {90, 30, .other_machine = true}, CHANGE_REGRESSED, 3, .verdict_worse = true},
    {"it has no ratio", {100}, {300, .other_machine = true}, CHANGE_INCOMPARABLE},

    {"more instructions", {20, 20, .code = true}, {20, 24, .code = true}, CHANGE_REGRESSED, 1.2},
    {"one more", {4, 4, .code = true}, {5, 5, .code = true}, CHANGE_UNCHANGED, 1.25},
    {"code on another machine", {20, .code = true}, {30, .code = true, .other_machine = true}, CHANGE_REGRESSED, 1.5},
    {"a guessed count", {20, .code = true}, {30, .code = true, .guessed = true}, CHANGE_UNCLEAR, 1.5},
    {"spills begin", {20, .code = true}, {20, .code = true, .spills = 64}, CHANGE_REGRESSED, 1},
    {"spills that cost no time", {100}, {100, .spills = 64}, CHANGE_UNCHANGED, 1},

    {"a changed result", {100}, {50}, CHANGE_REGRESSED, 0.5, .result = RESULT_CHANGED},
    {"changed, and a mismatch", {.status = STATUS_MISMATCH}, {.status = STATUS_MISMATCH}, CHANGE_REGRESSED, .result = RESULT_CHANGED},
    {"outputs that vary", {100}, {100}, CHANGE_UNCHANGED, 1, .result = RESULT_VARIES},
    {"outputs that cannot be compared", {100}, {100}, CHANGE_UNCLEAR, 1, .result = RESULT_UNCLEAR},
    {"a new failure", {100}, {.status = STATUS_CRASHED}, CHANGE_REGRESSED},
    {"a new failure after an edit", {100, 100}, {.status = STATUS_MISMATCH, .edited = true}, CHANGE_REGRESSED},
    {"an old failure", {.status = STATUS_CRASHED}, {.status = STATUS_TIMEOUT}, CHANGE_UNCHANGED},
    {"a mended failure", {.status = STATUS_CRASHED}, {100}, CHANGE_IMPROVED},
    {"an edit", {100}, {900, .edited = true}, CHANGE_INCOMPARABLE},
    {"now skipped", {100}, {.status = STATUS_SKIPPED}, CHANGE_LOST},
    {"gone", {100}, {.absent = true}, CHANGE_LOST},
    {"new", {.absent = true}, {100}, CHANGE_NEW},
    /* clang-format on */
};

static void add_times(GArray *times, double time, guint count)
{
    const gint64 whole = llround(time);
    for (guint i = 0; i < count; i++)
        g_array_append_val(times, whole);
}

static void fill_variant(const Side *side, double cost, Measurement *variant)
{
    variant->kernel = g_strdup("k");
    variant->resources.spill_bytes = side->spills;
    if (side->code) {
        variant->loop_work = variant->loop_least = cost;
        variant->loop_guessed = side->guessed;
        return;
    }
    variant->trips = side->no_trips ? 0 : TRIPS;
    variant->flat = side->flat;
    const double launch = side->no_trips ? cost : OVERHEAD + cost * (TRIPS - 1);
    add_times(variant->samples, launch * MAX(side->burst, 1), ROUNDS);
    add_times(variant->overhead, OVERHEAD, ROUNDS);
    add_times(variant->passes, launch * MAX(side->burst, 1), side->one_pass ? 0 : 3);
    add_times(variant->passes, launch, side->one_pass ? 0 : 2);
    add_times(variant->passes, OVERHEAD + (launch - OVERHEAD) / MAX(side->luck, 1), side->luck > 0);
    add_times(variant->passes, launch, side->places > 0 ? 5 : 0);
    add_times(variant->passes, launch / MAX(side->places, 1), side->places > 0 ? 2 : 0);
    variant->least_overhead = OVERHEAD;
}

/* The run owns the cell. */
static RunCell cell_for(const Side *side, Run *run)
{
    static char original[] = "original", edited[] = "edited";
    if (side->absent)
        return (RunCell){};
    Cell *cell = cell_new("a", "", SHAPE_SINGLE, side->code ? EVIDENCE_CODE : EVIDENCE_TIMING);
    g_ptr_array_add(run->cells, cell);
    run->device.type = side->cpu ? DEVICE_CPU : DEVICE_GPU;
    g_free(run->host.id);
    run->host.id = g_strdup(side->other_machine ? "other" : "own");
    cell->status = side->status;
    cell->load = side->load;
    cell->clock = side->host_clock ? CLOCK_HOST : CLOCK_EVENTS;
    const double costs[] = {side->plain, side->hand, side->control};
    for (Role role = 0; role < ROLE_COUNT && costs[role] > 0; role++)
        fill_variant(side, costs[role], &cell->variants[role]);
    return (RunCell){.run = run, .cell = cell, .fingerprint = side->edited ? edited : original};
}

START_TEST(a_cell_is_judged_by_the_rules)
{
    g_autoptr(Run) old_run = run_new();
    g_autoptr(Run) new_run = run_new();
    const RunCell before = cell_for(&cases[_i].before, old_run),
                  after = cell_for(&cases[_i].after, new_run);
    g_auto(Comparison) found =
        compare_cells(&before, &after, cases[_i].result, NULL, cases[_i].threshold);
    const double slowdown = comparison_slowdown(&found), wanted = cases[_i].slowdown;
    ck_assert_msg(found.change == cases[_i].change, "%s: %s (%s)", cases[_i].name,
                  change_names[found.change], found.reason);
    ck_assert_msg(wanted ? fabs(slowdown / wanted - 1) < 0.005 : isnan(slowdown), "%s: slowdown %g",
                  cases[_i].name, slowdown);
    ck_assert_msg(found.verdict_worse == cases[_i].verdict_worse, "%s: verdicts", cases[_i].name);
    ck_assert_msg(found.change != CHANGE_UNCLEAR || cases[_i].result || *found.reason,
                  "%s: unclear without a reason", cases[_i].name);
}
END_TEST

/* Load of any weight on either side, which slows a kernel by as much as the rules allow for. */
START_TEST(load_causes_no_alarm_and_hides_no_slowdown)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int i = 0; i < 2000; i++) {
        const double cost = exp(g_rand_double_range(random, 0, 10));
        const double truth = g_rand_boolean(random) ? 1 : g_rand_double_range(random, 1.36, 20);
        Side sides[2];
        for (int s = 0; s < 2; s++) {
            const int load = g_rand_boolean(random) ? g_rand_int_range(random, 50, 800) : 0;
            const double noise = load ? g_rand_double_range(random, 1, 2) : 1;
            sides[s] = (Side){cost * (s ? truth : 1) * noise, .cpu = true, .load = load};
        }
        g_autoptr(Run) old_run = run_new();
        g_autoptr(Run) new_run = run_new();
        const RunCell before = cell_for(&sides[0], old_run), after = cell_for(&sides[1], new_run);
        g_auto(Comparison) found = compare_cells(&before, &after, RESULT_SAME, NULL, 0);
        ck_assert_msg(found.change == CHANGE_UNCLEAR
                          ? sides[0].load + sides[1].load > 0
                          : found.change == (truth > 1 ? CHANGE_REGRESSED : CHANGE_UNCHANGED),
                      "trial %d: %gx reads %s", i, truth, change_names[found.change]);
    }
}
END_TEST

static const struct {
    const char *one, *other;
    bool same;
} sources[] = {
    {"int a;\n", "// new\nint a; /* more\nlines */\n", true},
    {"f(a,b);", "f(a /* first */,\n\tb) ;", true},
    {"int a;", "int/**/a;", true},
    {"#define A 1\nint a;", "#define A 1 // one\n\n\nint a;", true},
    {"#line 1 \"a.h\"\nint a;\n#line 2 \"a.cl\"\nint b;",
     "#line 1 \"a.h\"\nint a;\n#line 9 \"a.cl\"\nint b;", true},
    {"#ifndef CLPROBE_ONCE_1f\n#endif", "#ifndef CLPROBE_ONCE_2e0\n#endif", true},
    {"int a;", "/*!\nabout: It is.\nadvice: Do.\nkind: sums\ntolerance: 0.1\n!*/ int a;", true},
    {"/*!\nglobal: 8\n!*/", "/*!\n# a remark\nGlobal:   8\n!*/", true},
    {"/*!\nsweep: N 1 2\n!*/", "/*!\nsweep: N 1 2 3\n!*/", true},
    {"/*!\nglobal: 8\n!*/", "/*!\nglobal: 16\n!*/", false},
    {"int a;", "inta;", false},
    {"a - -b", "a --b", false},
    {"#define F (x)", "#define F(x)", false},
    {"#define A 1\n+ 2", "#define A 1 + 2", false},
    {"printf(\"// a\");", "printf(\"// b\");", false},
    {"printf(\"a b\");", "printf(\"a  b\");", false},
};

START_TEST(only_what_is_compiled_and_launched_makes_another_probe)
{
    g_autofree char *one = fingerprint_source(sources[_i].one);
    g_autofree char *other = fingerprint_source(sources[_i].other);
    ck_assert_msg(g_str_equal(one, other) == sources[_i].same, "%s\n--\n%s", one, other);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_cell_is_judged_by_the_rules, 0, (int)G_N_ELEMENTS(cases));
    tcase_add_test(tests, load_causes_no_alarm_and_hides_no_slowdown);
    tcase_add_loop_test(tests, only_what_is_compiled_and_launched_makes_another_probe, 0,
                        (int)G_N_ELEMENTS(sources));
}
