/* What people read in a terminal: the answers first, and nothing unexplained. */
#include "format/terminal.h"
#include "probe/catalogue.h"
#include "report/excerpt.h"
#include "report/rating.h"
#include "support/cli.h"
#include "support/mutate.h"
#include "support/scripted.h"
#include "support/stored.h"
#include "support/suite.h"

/* The first `count` lines, with each run of spaces and line ends as one space. */
static char *top_of(const char *text, guint count)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) top = g_string_new(NULL);
    for (guint i = 0; lines[i] && i < count; i++) {
        ck_assert_msg(terminal_width(lines[i]) <= TERMINAL_COLUMNS, "too wide: %s", lines[i]);
        g_string_append_printf(top, "%s ", lines[i]);
    }
    g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);
    return g_regex_replace_literal(spaces, top->str, -1, 0, " ", 0, NULL);
}

static guint occurrences(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return *text ? g_strv_length(pieces) - 1 : 0;
}

START_TEST(a_run_opens_with_the_kinds_for_many_work_items)
{
    set_scene("device\ncost kernel=plain source='#define FN sin' shape=parallel trip=1000\n"
              "cost kernel=plain source=guarded.cl shape=parallel trip=900\n"
              "cost kernel=plain source=address.cl shape=single trip=1000\n");
    g_autoptr(Outcome) outcome = CLPROBE("--probe=licm/guarded", "--probe=licm/address",
                                         "--probe=licm/float", "--probe=builtin/inverse");
    g_autofree char *top = top_of(outcome->out, 24), *whole = top_of(outcome->out, G_MAXUINT);
    assert_holds(top, "hoist it out of a loop, or must you?");
    assert_holds(top, "loads under an if no 0 of 1 9.0x yes ");
    assert_holds(top, "integer work yes 1 of 1 no ");
    assert_holds(top, "sin, cos, tan in part 2 of 3 10x yes ");
    assert_holds(top, "exp, log yes 2 of 2 ");
    assert_holds(top, "licm/float/sin 10x Call sin above the loop");
    assert_holds(whole, "hoists invariant work in 8 of 10 cases; it hoists 7 of 7 built-ins.");
    ck_assert(file_holds("results/README.md", "| kind of work |"));
    ck_assert(file_holds("results/acme/README.md", "| kind of work |"));
}
END_TEST

START_TEST(the_stored_runs_answer_in_24_lines_and_the_readme_has_them)
{
    g_autoptr(Outcome) outcome = CLPROBE("report", SOURCE_DIR "/results");
    g_autofree char *top = top_of(outcome->out, 24), *whole = top_of(outcome->out, G_MAXUINT);
    g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
    for (guint i = 0; i < probes->len; i++)
        assert_holds(top, ((const Probe *)probes->pdata[i])->info->kind);
    assert_holds(top, "(code): from generated code");
    assert_holds(whole, "do these by hand first");

    static const char COMMAND[] = "$ build/clprobe report\n";
    g_autofree char *readme = read_file(SOURCE_DIR "/README.md");
    assert_holds(readme, COMMAND);
    char *table = strstr(readme, COMMAND) + strlen(COMMAND);
    *strstr(table, "```") = '\0';
    ck_assert_uint_gt(occurrences(table, "\n"), 12);
    ck_assert_msg(g_str_has_prefix(outcome->out, table),
                  "the README's table is old; run tools/refresh");
}
END_TEST

START_TEST(runs_without_kinds_get_the_catalogues)
{
    g_autoptr(Outcome) outcome = CLPROBE("report", SOURCE_DIR "/tests/run/format-1.json");
    g_autofree char *top = top_of(outcome->out, 12);
    assert_holds(top, "exp, log yes 1 of 1");
    assert_holds(top, "loads under an if no 0 of 1");
}
END_TEST

START_TEST(several_ratings_never_come_to_a_yes_or_a_no_that_one_of_them_denies)
{
    const unsigned misses = 1U << RATING_PARTIAL | 1U << RATING_NO | 1U << RATING_ILLEGAL;
    for (unsigned set = 1; set < 1U << RATING_NONE; set++) {
        const Rating together = ratings_together(set);
        ck_assert(together != RATING_YES || !(set & (misses | 1U << RATING_FASTER)));
        ck_assert(together != RATING_NO || !(set & (1U << RATING_YES | 1U << RATING_PARTIAL)));
        ck_assert(together == RATING_PARTIAL || set >> together & 1);
        ck_assert(together != RATING_YES ||
                  ratings_have_gaps(set) == !!(set & (1U << RATING_UNCLEAR | 1U << RATING_FAILED)));
    }
}
END_TEST

START_TEST(a_users_file_gets_a_question_units_and_a_key)
{
    set_scene("device\ncost kernel=plain trip=2000\ncost kernel=control trip=2000\n");
    g_autoptr(Outcome) outcome = CLPROBE("a.cl");
    g_autofree char *text = top_of(outcome->out, G_MAXUINT);
    assert_holds(text,
                 "a: Does the compiler make by itself the optimisation that hand makes? No: ");
    assert_holds(text, " 2000 100 2000 ns a trip");
    assert_holds(text, "trip: one turn of the loop");
    assert_holds(text, "control: written so");
    expect(0, "--results", "explain", "a.cl");
}
END_TEST

START_TEST(a_failure_is_explained_once)
{
    set_scene("device\ncrash at=build source=bad.cl\n");
    g_autoptr(Outcome) outcome = CLPROBE("--results=results", THREE_PROBES);
    ck_assert_msg(occurrences(outcome->err, "crashed") == 1, "%s", outcome->err);
    ck_assert_uint_eq(occurrences(outcome->out, "crashed"), 1);
    assert_lacks(outcome->out, "the worker");
    expect(0, "the worker", "report");
}
END_TEST

static const struct {
    const char *script, *answer, *advice;
} advised[] = {{"device\n", "Yes: the compiler hoists this for you.", "Advice: Leave it"},
               {"device\ncost kernel=plain trip=1000\n", "No: the compiler does not hoist",
                "Advice: Call sin above"},
               {"device\ncost kernel=plain shape=single trip=1000\n",
                "From one work-item the answer is 'no'", "Advice, where hand gains: Call sin"},
               {"device\ncrash at=launch\n", "No answer: the probe failed (crashed).", NULL}};

START_TEST(explain_has_the_answer_then_the_loops_then_advice_that_fits)
{
    set_scene("%s", advised[_i].script);
    outcome_free(CLPROBE("--probe=licm/float/sin"));
    g_autoptr(Outcome) outcome = CLPROBE("explain", "licm/float/sin");
    g_autofree char *top = top_of(outcome->out, 5), *screen = top_of(outcome->out, 18);
    assert_holds(top, advised[_i].answer);
    assert_holds(screen,
                 "for (uint i = 0; i < trips; i++) { | float value = sin(x), term = value;");
    assert_holds(screen, "acc = acc * 0.5f + value;");
    assert_lacks(outcome->out, "#define");
    ck_assert(advised[_i].advice ? strstr(screen, advised[_i].advice) != NULL
                                 : !strstr(outcome->out, "Advice"));
    expect(0, "kernel void control(", "explain", "--all-rows", "licm/float/sin");
}
END_TEST

START_TEST(explain_finds_kernels_in_the_files_that_a_probe_names)
{
    set_scene("device\n");
    write_file("old.cl", "#define N 4\nkernel void k(ARGS) { out[0] = slow(N); }\n");
    write_file("new.cl", "kernel void k(ARGS) { out[0] = quick(); }\n");
#define LAUNCH "plain: k\n!*/\n"
    write_file("one.cl", "/*!\nsource: old.cl\n" LAUNCH);
    write_file("two.cl", "/*!\nplain-source: old.cl\nhand-source: new.cl\nhand: k\n" LAUNCH);
    expect(0, "The kernel:\nout[0] = slow(N);\n", "explain", "one.cl");
    expect(0, "", "--results=results", "one.cl", "two.cl");
    expect(0, "The kernel:\nout[0] = slow(N);\n", "explain", "one");
    g_autoptr(Outcome) outcome = CLPROBE("explain", "two");
    g_autofree char *text = top_of(outcome->out, 12);
    assert_holds(text, "out[0] = slow(N); | out[0] = quick();");
}
END_TEST

static Excerpt *excerpt_of(const Probe *probe, const char *source)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(sources, g_strdup(source));
    return excerpt_new(probe->info, sources, role_names);
}

START_TEST(every_probe_of_the_catalogue_reads_without_our_macros)
{
    g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        g_autoptr(Excerpt) excerpt = excerpt_of_probe(probe);
        ck_assert_msg(excerpt && *excerpt->plain, "%s", probe->info->name);
        g_autofree char *text = g_strconcat(excerpt->plain, excerpt->hand, excerpt->helpers, NULL);
        ck_assert_msg(!g_regex_match_simple("\\b(?!CLK_)[A-Z][A-Z_]", text, 0, 0), "%s: %.900s",
                      probe->info->name, text);
        if (g_str_has_prefix(probe->info->name, "builtin/")) {
            g_autofree char *call = g_strconcat(strrchr(probe->info->name, '/') + 1, "(", NULL);
            assert_holds(text, call);
        }
    }
}
END_TEST

START_TEST(damaged_and_explosive_sources_give_an_excerpt_or_none)
{
    g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int found = 0;
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        g_autofree char *damaged = mutate(random, probe->file->source),
                        *valid = g_utf8_make_valid(damaged, -1);
        g_autoptr(Excerpt) excerpt = excerpt_of(probe, valid);
        found += excerpt != NULL;
    }
    ck_assert_int_gt(found, 10);
    g_autoptr(GString) bomb = g_string_new("#define A0 x\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(bomb, "#define A%d A%d A%d\n", i, i - 1, i - 1);
    ck_assert_ptr_null(
        excerpt_of(probes->pdata[probes->len - 1], g_string_append(bomb, "A59")->str));
}
END_TEST

START_TEST(every_builtin_of_opencl_c_has_a_probe)
{
    g_auto(GStrv) names = g_strsplit("acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi "
                                     "atan2pi cbrt ceil copysign cos cosh cospi erfc erf "
                                     "exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod "
                                     "fract frexp hypot ilogb ldexp lgamma lgamma_r log log2 "
                                     "log10 log1p logb mad maxmag minmag modf nan nextafter pow "
                                     "pown powr remainder remquo rint rootn round rsqrt sin "
                                     "sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc clamp "
                                     "degrees max min mix radians step smoothstep sign cross "
                                     "dot distance length normalize fast_distance fast_length "
                                     "fast_normalize half_divide native_recip",
                                     " ", -1);
    g_autoptr(Outcome) outcome = CLPROBE("probes", "--probe=builtin");
    for (char **name = names; *name; name++) {
        g_autofree char *end = g_strconcat("/", *name, " ", NULL);
        ck_assert_msg(occurrences(outcome->out, end) == 1, "%s", *name);
    }
    ck_assert_uint_eq(occurrences(outcome->out, "\n"), 112);
    enter_sandbox();
    expect(0, "cbrt(x)", "explain", "cbrt");
}
END_TEST

START_TEST(an_applications_kernels_come_by_share_with_their_cost_on_each_device)
{
    store_an_application();
    g_autoptr(Outcome) both = CLPROBE("report"), one = CLPROBE("report", "results/acme/fast");
    g_autofree char *compared = top_of(both->out, 12), *alone = top_of(one->out, 12);
    assert_holds(
        compared,
        "all kernels 30 ms over 20 ms (1 not timed) often 100 10 ms 20 ms long 2 20 ms crashed");
    assert_holds(alone, "often 100 us 100 10 ms 75.0% long 10 ms 2 20 ms 25.0%");

    g_autoptr(Outcome) csv = CLPROBE("report", "--format=csv", "results/acme/fast");
    g_autoptr(GPtrArray) rows = csv_rows(csv->out);
    static const char *const fields[][2] = {
        {"kernel", "often"}, {"status", "ok"}, {"verdict", ""}, {"hand_cost", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        ck_assert_str_eq(csv_value(rows, 0, fields[i][0]), fields[i][1]);
    ck_assert_double_eq_tol(g_ascii_strtod(csv_value(rows, 0, "plain_cost"), NULL), 1e5, 3e3);
    expect(0, "It takes 100 us a launch.", "explain", "often", "results/acme/fast");
}
END_TEST

START_TEST(a_yes_from_one_work_item_says_so)
{
    set_scene("device\n");
    g_autoptr(Outcome) run = CLPROBE("--shape=single", "--probe=licm/float");
    g_autoptr(Outcome) one = CLPROBE("explain", "licm/float/sin");
    g_autofree char *counts = top_of(run->out, G_MAXUINT), *answer = top_of(one->out, 5);
    assert_holds(counts, "sin, cos, tan yes (one)");
    assert_holds(counts, " cases. This was timed with one work-item");
    assert_holds(answer, "for you. This was timed with one work-item");
}
END_TEST

START_TEST(a_yes_that_lacks_cases_which_others_ran_is_marked)
{
    store_a_whole_and_a_partial_run();
    g_autoptr(Outcome) outcome = CLPROBE("report");
    g_autofree char *text = top_of(outcome->out, G_MAXUINT);
    assert_holds(text, "sin, cos, tan in part 10x yes? (one) ");
    assert_holds(text, "?: some cases gave no answer");
}
END_TEST

START_TEST(a_kernel_that_does_not_build_is_not_taken_for_a_pair)
{
    set_scene("device name=A\n");
    write_file("k.cl", "kernel void k(ARGS) {}\n");
    expect(0, "cost", "--results=results", "k.cl");
    script_driver("acme", "device name=B\ncrash at=build source='void k('\n");
    expect(1, "k: What does it cost?", "--results=results", "k.cl");
    g_autoptr(Outcome) both = CLPROBE("report");
    assert_holds(both->out, "What does a launch of each kernel cost?");
    assert_lacks(both->out, "optimisation");
}
END_TEST

START_TEST(pairs_with_a_given_range_claim_nothing_about_the_compiler_or_the_launch)
{
    set_scene("device\ncost kernel=plain launch=900000\ncost kernel=hand launch=100000\n");
    write_file("p.cl",
               "/*!\nkind: mine\nsweep: N 1 2\nglobal: 1\narg: out float[1] output\n!*/\n"
               "kernel void plain(global float *out) {}\nkernel void hand(global float *out) {}\n");
    g_autoptr(Outcome) outcome = CLPROBE("p.cl");
    g_autofree char *text = top_of(outcome->out, G_MAXUINT);
    assert_holds(text, "mine faster 9");
    assert_holds(text, "the given range: the work-items that");
    assert_lacks(text, "many work-items");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pairs_with_a_given_range_claim_nothing_about_the_compiler_or_the_launch);
    tcase_add_test(tests, a_kernel_that_does_not_build_is_not_taken_for_a_pair);
    tcase_add_test(tests, a_yes_that_lacks_cases_which_others_ran_is_marked);
    tcase_add_test(tests, a_yes_from_one_work_item_says_so);
    tcase_add_test(tests, a_run_opens_with_the_kinds_for_many_work_items);
    tcase_add_test(tests, the_stored_runs_answer_in_24_lines_and_the_readme_has_them);
    tcase_add_test(tests, runs_without_kinds_get_the_catalogues);
    tcase_add_test(tests, several_ratings_never_come_to_a_yes_or_a_no_that_one_of_them_denies);
    tcase_add_test(tests, a_users_file_gets_a_question_units_and_a_key);
    tcase_add_test(tests, a_failure_is_explained_once);
    tcase_add_loop_test(tests, explain_has_the_answer_then_the_loops_then_advice_that_fits, 0,
                        (int)G_N_ELEMENTS(advised));
    tcase_add_test(tests, explain_finds_kernels_in_the_files_that_a_probe_names);
    tcase_add_test(tests, every_probe_of_the_catalogue_reads_without_our_macros);
    tcase_add_test(tests, damaged_and_explosive_sources_give_an_excerpt_or_none);
    tcase_add_test(tests, every_builtin_of_opencl_c_has_a_probe);
    tcase_add_test(tests, an_applications_kernels_come_by_share_with_their_cost_on_each_device);
}
