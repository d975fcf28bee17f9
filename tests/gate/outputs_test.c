/* Changed results. On PoCL, POCL_EXTRA_BUILD_FLAGS plays the update that changes them. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

/* These tests are about values, whatever the machine's load does to times. */
#define ANY_TIME "--threshold=1e9"
#define GATE "--results=results", "--baseline=results", ANY_TIME

/* NEW is 0 before the update and 1 after it. */
static const struct {
    const char *name, *header, *body;
    const char *result, *reason;
} kernels[] = {
    {"sign", "", "out[i] = NEW ? -in[i] : in[i];", "changed", "4096 of 4096 values differ"},
    {"one-real", "", "out[i] = in[i] + (NEW && i == 2001);", "changed", "out[2001] differs"},
    {"one-integer", "", "out[i] = in[i]; count[i] = 1000000000 + (NEW && i == 7);", "changed",
     "count[7] differs: the baseline gave 1000000000, this driver gives 1000000001"},
    {"rounding", "", "out[i] = in[i] * (1 + NEW * 2e-6f);", "same", ""},
    {"tolerated", "tolerance: 0.1\n", "out[i] = in[i] * (1 + NEW * 0.05f);", "same", ""},
    {"cancelled", "",
     "out[i] = i ? in[i] : in[1] * (1 + NEW * 2e-7f) - (in[1] * 1.5f - in[1] * 0.5f) + in[2] * 3 - "
     "(in[2] * 2.9999f + in[2] * 0.0001f);",
     "same", ""},
    {"small", "", "out[i] = i ? 7e6f : NEW ? -0.9f : 0.9f;", "changed", "out[0] differs"},
    /* Too slow to try its rounding until that is in question. */
    {"small-and-slow", "",
     "float x = 2; for (int n = i ? 0 : 1 << 22; n; n--) x = x * 0.5f + in[0];"
     "out[i] = i ? 7e6f : (x > 0) * (NEW ? -0.9f : 0.9f);",
     "changed", "out[0] differs"},
    {"unwritten", "", "if (!NEW) out[i] = in[i];", "changed", "this driver gives nothing"},
    {"untouched", "", "out[i] = 1; if (!NEW && i < 3) count[i] = i + 1;", "changed",
     "baseline changed 3 of 4096 values, most of all count[2]: 3 in place of 0"},
    {"twice", "hand: k\n", "if (!NEW) out[i] = in[i];", "changed", "this driver gives nothing"},
};

static void write_kernels(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        g_autofree char *path = g_strdup_printf("probes/%s.cl", kernels[i].name);
        g_autofree char *text = g_strdup_printf(
            "/*!\nplain: k\n%sglobal: 4096\nlocal: 64\narg: in float[4096] random 1 2\n"
            "arg: out float[4096] output\narg: count int[4096] values 0\n!*/\n"
            "kernel void k(global const float *in, global float *out, global int *count)\n"
            "{ const int i = get_global_id(0); %s }\n",
            kernels[i].header, kernels[i].body);
        write_file(path, text);
    }
}

static void assert_results(const Outcome *outcome)
{
    assert_status(outcome, 1);
    assert_lacks(outcome->out, "proves nothing");
    assert_lacks(outcome->err, "proves nothing");
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_eq(rows->len, G_N_ELEMENTS(kernels));
    for (guint row = 0; row < rows->len; row++) {
        size_t i = 0;
        while (!g_str_equal(kernels[i].name, csv_value(rows, row, "probe")))
            i++;
        const char *reason = csv_value(rows, row, "reason");
        ck_assert_msg(g_str_equal(csv_value(rows, row, "result"), kernels[i].result) &&
                          strstr(reason, kernels[i].reason),
                      "%s: %s: %s", kernels[i].name, csv_value(rows, row, "result"), reason);
        ck_assert(g_str_equal(csv_value(rows, row, "change"), "regressed") ==
                  (*kernels[i].reason != 0));
    }
}

START_TEST(outputs_are_held_to_the_baselines)
{
    use_pocl();
    write_kernels();
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-DNEW=0", TRUE);
    expect(0, "", "--results=results", "--seed=5", "--timeout=600", "probes");
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-DNEW=1", TRUE);
    g_autoptr(Outcome) gated = CLPROBE("--baseline=results", "--results=new", ANY_TIME,
                                       "--timeout=600", "--format=csv", "probes");
    assert_results(gated);
    g_autoptr(Outcome) stored = CLPROBE("diff", "results", "new", ANY_TIME, "--format=csv");
    assert_results(stored);
}
END_TEST

static const struct {
    const char *whole, *start, *part, *value, *result;
} parts[] = {{"float", "1e30", "float", "1 + NEW", "changed"},
             {"float", "1", "int", "0x40000000 + NEW", "changed"},
             {"int", "1", "float", "2 + NEW * 2e-6f", "same"}};

START_TEST(a_part_of_a_buffer_is_judged_by_its_own_type_and_size)
{
    use_pocl();
    g_autofree char *text = g_strdup_printf(
        "/*!\nglobal: 64\narg: all %s[2048] values %s\narg: part %s[64] within all 4096\n!*/\n"
        "kernel void k(global %s *all, global %s *part) { part[get_global_id(0)] = %s; }\n",
        parts[_i].whole, parts[_i].start, parts[_i].part, parts[_i].whole, parts[_i].part,
        parts[_i].value);
    write_file("k.cl", text);
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-DNEW=0", TRUE);
    expect(0, "", "--results=results", "--timeout=600", "k.cl");
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-DNEW=1", TRUE);
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--timeout=600", "--format=csv", "k.cl");
    assert_columns(outcome, "result", parts[_i].result);
}
END_TEST

/* Builds and runs the reproducer in `folder`. */
static Outcome *run_reproducer(const char *folder)
{
    g_autoptr(Outcome) built = run_program((const char *const[]){
        "env", "-C", folder, "cc", "main.c", "-lOpenCL", "-o", "repro", NULL});
    assert_status(built, 0);
    return run_program((const char *const[]){"env", "-C", folder, "./repro", NULL});
}

START_TEST(a_real_miscompilation_is_a_changed_result_that_shows_without_clprobe)
{
    use_pocl();
    write_file(
        "flag.cl",
        "/*!\nplain: plain\nsource: " SOURCE_DIR "/cl/barrier/flag.cl\nglobal: 64\nlocal: 64\n"
        "arg: in float[64] random 1 2\narg: out float[64] values 0\narg: trips uint trips\n!*/\n");
    expect(0, "", "--results=results", "--timeout=600", "flag.cl");
    expect(0, "agrees with them", "repro", "flag.cl", "--baseline=results", "--timeout=600",
           "--output=old");
    g_autoptr(Outcome) sound = run_reproducer("old");
    assert_status(sound, 0);
    assert_holds(sound->out, "out is as expected");
    if (!use_extra_driver("pocl-7.1"))
        return;
    expect(1, "1 changed result", GATE, "--timeout=600", "flag.cl");
    expect(0, "another result", "repro", "flag.cl", "--timeout=600", "--output=new");
    g_autoptr(Outcome) wrong = run_reproducer("new");
    assert_status(wrong, 1);
    assert_holds(wrong->out, "out is NOT as expected");
}
END_TEST

START_TEST(a_reproducer_is_of_the_shape_whose_result_changed)
{
    set_scene("device\n");
    expect(0, "", "--results=mine", "--seed=7", "a.cl");
    script_driver("acme", "device driver=2\noutput shape=parallel value=3\n");
    expect(0, "the baseline gave 1, this driver gives 3", "repro", "a.cl", "--baseline=mine",
           "--output=out");
    g_autoptr(Outcome) ran = run_reproducer("out");
    assert_status(ran, 1);
    assert_lacks(ran->out, "single");
    expect(0, "no whole outputs", "repro", "c.cl", "--baseline=mine", "--output=other");
    expect(2, "nowhere", "repro", "a.cl", "--baseline=nowhere", "--output=third");
}
END_TEST

START_TEST(a_changed_result_comes_first_and_can_be_accepted)
{
    set_scene("device\n");
    expect(0, "", "--results=results", "a.cl", "c.cl");
    script_driver("acme",
                  "device driver=2\ncost source=a.cl factor=100\noutput source=c.cl value=-1\n");
    g_autoptr(Outcome) outcome = CLPROBE("--results=results", "--baseline=results", "a.cl", "c.cl");
    assert_status(outcome, 1);
    ck_assert(strstr(outcome->out, "c (single)") < strstr(outcome->out, "a (single)"));
    assert_holds(outcome->out, "Failed: 2 changed results, 2 regressed.");
    expect(0, "accepted", "accept");
    expect(0, "Passed", GATE, "a.cl", "c.cl");
    expect(0, "Passed", GATE, "--seed=2", "a.cl", "c.cl");
}
END_TEST

START_TEST(equal_outputs_are_stored_once_and_their_loss_is_no_pass)
{
    set_scene("device\n");
    expect(0, "", "--results=results", "a.cl");
    g_autoptr(GPtrArray) first = files_under("results/outputs");
    expect(0, "Passed", GATE, "a.cl", "c.cl");
    g_autoptr(GPtrArray) later = files_under("results/outputs");
    ck_assert(first->len > 0 && later->len == first->len);

    for (guint i = 0; i < later->len; i++)
        write_file(later->pdata[i], "damaged");
    script_driver("acme", "device\noutput value=1.000001\n");
    expect(1, "2 lost", GATE, "a.cl");
    script_driver("acme", "device\noutput value=2\n");
    expect(1, "2 changed results", GATE, "a.cl");

    /* The same values mend their file. */
    script_driver("acme", "device\n");
    expect(0, "Passed", GATE, "a.cl");
    script_driver("acme", "device\noutput value=1.000001\n");
    expect(0, "2 unchanged", GATE, "a.cl");
}
END_TEST

START_TEST(values_that_the_probe_expects_are_not_copied_into_the_results)
{
    set_scene("device\noutput value=12.078431\n"); /* the float whose bytes are AAAA */
    write_file("secret.bin", "AAAAAAAA");
    write_file("one.cl", "/*!\nglobal: 2\narg: out float[2] output\nexpect: out secret.bin\n!*/\n"
                         "kernel void k(global float *out) {}\n");
    expect(0, "", "--results=results", "one.cl");
    ck_assert(!g_file_test("results/outputs", G_FILE_TEST_EXISTS));
    g_autoptr(GPtrArray) files = files_under("results");
    for (guint i = 0; i < files->len; i++)
        ck_assert(!file_holds(files->pdata[i], "\"sample\""));
    script_driver("acme", "device\noutput value=12.07844\n");
    expect(0, "1 unchanged", GATE, "one.cl");
    script_driver("acme", "device\noutput value=3\n");
    expect(1, "1 changed result", GATE, "one.cl");
}
END_TEST

START_TEST(the_catalogue_keeps_only_samples)
{
    set_scene("device\n");
    expect(0, "", "--probe=licm/guarded");
    ck_assert(!g_file_test("results/outputs", G_FILE_TEST_EXISTS));
    script_driver("acme", "device\noutput value=1.000001\n");
    expect(0, "2 unchanged", GATE, "--probe=licm/guarded");
    script_driver("acme", "device\noutput value=2\n");
    expect(1, "in a sample", GATE, "--probe=licm/guarded");
}
END_TEST

static const struct {
    const char *before, *after, *columns;
} variations[] = {
    {"output drift=1", "output drift=1 value=7", "unchanged,varies"},
    {"output drift=1", "", "unchanged,varies"},
    {"", "output drift=1", "regressed,changed"},
    /* Steady within each process. */
    {"", "mark at=close name=later\noutput value=2\noutput marked=later value=1",
     "unclear,unclear"},
};

START_TEST(outputs_that_always_varied_blame_nobody)
{
    set_scene("device\n%s\n", variations[_i].before);
    write_file(
        "one.cl",
        "kernel void k(global const float *in, global float *out, uint trips, uint zero) {}\n");
    expect(0, "", "--results=results", "--shape=single", "one.cl");
    g_autofree char *script = g_strconcat("device driver=2\n", variations[_i].after, NULL);
    script_driver("acme", script);
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--shape=single", "--format=csv", "one.cl");
    assert_status(outcome, !*variations[_i].before);
    assert_columns(outcome, "change result", variations[_i].columns);
    assert_holds(outcome->out, "out varies from launch to launch");
    if (*variations[_i].before)
        expect(0, "Passed, but not every cell could be judged: 1 with outputs that vary", GATE,
               "--shape=single", "one.cl");
}
END_TEST

/* Rounding is tested unasked only where a launch is quick. A busy moment may slow the first launch
 * of some of these cells too, but not of all. */
START_TEST(a_slower_recheck_keeps_the_test_of_rounding)
{
    set_scene("device\n");
    expect(0, "", "--results=results", THREE_PROBES);
    script_driver("acme", "device\noutput value=2\nmark at=close name=later\n"
                          "delay at=read marked=later seconds=0.011\n");
    expect(1, "6 changed results", "--baseline=results", "--results=new", ANY_TIME, THREE_PROBES);
    assert_shell("grep -rl --include='*.json' '\"movement\"' new | wc -l", "1");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, outputs_are_held_to_the_baselines);
    tcase_add_loop_test(tests, a_part_of_a_buffer_is_judged_by_its_own_type_and_size, 0,
                        (int)G_N_ELEMENTS(parts));
    tcase_add_test(tests, a_real_miscompilation_is_a_changed_result_that_shows_without_clprobe);
    tcase_add_test(tests, a_reproducer_is_of_the_shape_whose_result_changed);
    tcase_add_test(tests, a_changed_result_comes_first_and_can_be_accepted);
    tcase_add_test(tests, equal_outputs_are_stored_once_and_their_loss_is_no_pass);
    tcase_add_test(tests, values_that_the_probe_expects_are_not_copied_into_the_results);
    tcase_add_test(tests, the_catalogue_keeps_only_samples);
    tcase_add_test(tests, a_slower_recheck_keeps_the_test_of_rounding);
    tcase_add_loop_test(tests, outputs_that_always_varied_blame_nobody, 0,
                        (int)G_N_ELEMENTS(variations));
}
