/* Which differences from the application's result are a mismatch. An edit of the captured source
 * plays another device, or a faulty driver. */
#include "measure/calls.h"
#include "measure/reorder.h"
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

/* Turns the work-items round, as another schedule would. */
#define BACKWARDS "#define I get_global_id(0)", "#define I (4095 - get_global_id(0))"

static void edit(const char *path, const char *old, const char *new)
{
    g_autofree char *text = read_file(path);
    g_autoptr(GString) edited = g_string_new(text);
    ck_assert_msg(g_string_replace(edited, old, new, 0) > 0, "no '%s' in %s", old, path);
    write_file(path, edited->str);
}

/* Returns the probe's path. With one thread, PoCL runs the groups in order. */
static char *capture(const char *scene, const char *kernel)
{
    use_pocl();
    g_setenv("POCL_CACHE_DIR", BINARY_DIR "/tests/application-cache", TRUE);
    g_setenv("POCL_MAX_PTHREAD_COUNT", "1", TRUE);
    expect(0, "captured 1 of", "capture", "-o", "mine", "--kernel", kernel, APPLICATION, scene);
    return g_strdup_printf("mine/%s-4096.cl", kernel);
}

static const struct {
    const char *scene, *kernel, *old, *new, *status, *note;
} edits[] = {
    {"atomics", "compact", BACKWARDS, "ok", "out holds the application's values in another order"},
    {"atomics", "compact", "* 2", "* 3", "mismatch",
     "compact gives 3, the application got 2; 1024 of 8192"},
    {"atomics", "compact", "in[I] * 2", "I ? in[I] * 2 : -7", "mismatch",
     "it has 1 value that the application did not get, such as -7, and lacks 2"},
    {"atomics", "counted", BACKWARDS, "ok", "checked only in part"},
    {"atomics", "counted", "I == 0) out[1000] = 5", "I == 0) out[1000] = 6", "mismatch",
     "out[1000]: 6 in place of 5"},
    {"atomics", "histogram", "16, 3", "16, 2", "mismatch", "16 of 16 values differ"},
    {"atomics", "shifted", "#define I", "#undef barrier\n#define barrier(x)\n#define I", "mismatch",
     "out[0] differs"},
    {"races", "last_wins", BACKWARDS, "ok",
     "1 of 8192 values of out differ from the application's and could not be checked"},
    {"races", "last_wins", "* 5", "* (I == 9 ? 6 : 5)", "mismatch", "out[10] differs"},
    {"races", "last_wins", "out[0] = I; out[1 + I] = in[I] * 5;", "", "mismatch",
     "it wrote nothing there"},
    /* As on a GPU, where nearly every update is lost. */
    {"races", "lost_updates", "+= 1", "+= I % 2048 < 16", "ok", "depend on the order"},
    {"odd-buffers", "pairs", "out[I] = pair;", "out[I] = pair; (&out[I].tag)[1] = 77;", "ok",
     "could not be checked, as they are bytes between the fields"},
    {"atomics", "points", BACKWARDS, "ok", "out holds the application's values in another order"},
    {"atomics", "points", "(I, 5000 + I)", "(5000 + I, I)", "ok", "checked only in part"},
    {"odd-buffers", "doubles", "(long)I + 1", "(long)I + 2", "ok", "or wrong integers"},
    {"odd-buffers", "tagged", "(int)I + 1", "(int)I + 2", "ok", "or wrong integers"},
    {"arena", "arena", "0x3f800000", "0x3f800001", "mismatch", "part[0] differs"},
    {"arena", "arena", "(int)I + 1", "(int)I + 2", "ok", "or wrong integers"},
    {"arena", "arena", "(2, I,", "(1, I,", "mismatch", "pixels[0].s0 differs"},
    {"in-place", "convert", "0x3f800000", "0x3f800001", "mismatch", "out[0] differs"},
    {"atomics", "listed", "in[I]; out[2 * at + 1] = as_float((int)I + 1)",
     "in[4095 - I]; out[2 * at + 1] = as_float((int)I + 2)", "ok", "or wrong integers"},
    {"odd-buffers", "pixels", "I | 1", "0", "mismatch", "out[0].s0 differs"},
    {"odd-buffers", "channels", "I | 1", "0", "ok", "or pixels with a wrong channel"},
    {"atomics", "capped", BACKWARDS, "ok", "the outputs were checked only in part"},
    {"odd-buffers", "pairs", "1.0f", "1.000001f", "ok",
     "values of out@4 differ from the application's, by at most"},
    {"odd-buffers", "pairs", "tag = I", "tag = I + (I == 5)", "mismatch", "out@0[5] differs"},
    {"odd-buffers", "cast", "1.0f", "1.000001f", "ok",
     "((float *)out) differ from the application's, by at most"},
    {"odd-buffers", "cast", "1.0f", "1.01f", "mismatch", "((float *)out)[0] differs"},
    {"odd-buffers", "unchanged", "out[I] = 1;", "; else count[1] = 1;", "mismatch",
     "count[1] differs"},
    {"odd-buffers", "unchanged", "typedef", "#error needs cl_nv_pragma_unroll\ntypedef", "skipped",
     "the device lacks cl_nv_pragma_unroll"},
    {"odd-buffers", "unchanged", "typedef", "typo", "build-failed", "typo"},
};

START_TEST(only_a_difference_that_the_kernel_allows_is_excused)
{
    g_autofree char *probe = capture(edits[_i].scene, edits[_i].kernel);
    g_autofree char *source = g_strdup_printf("mine/sources/%s/source.cl", edits[_i].kernel);
    edit(source, edits[_i].old, edits[_i].new);
    edit(probe, ", driver ", ", driver before ");
    g_autoptr(Outcome) outcome = CLPROBE(probe, "--check-only", "--timeout=600", "--format=csv");
    assert_columns(outcome, "status", edits[_i].status);
    assert_holds(outcome->out, edits[_i].note);
}
END_TEST

START_TEST(a_driver_cannot_excuse_what_the_baseline_got_right)
{
    g_autofree char *probe = capture("atomics", "highest");
    expect(0, "highest", probe, "--results=runs", "--timeout=600");
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-D__BROKEN", TRUE);
    expect(1, "the baseline steadily gave", probe, "--baseline=runs", "--timeout=600");
}
END_TEST

/* As OpenCV's Canny does, it reads what the group before it has left in local memory. */
START_TEST(what_varied_on_the_applications_driver_is_no_mismatch_after_an_update)
{
    g_autofree char *probe = capture("races", "stale");
    edit("mine/sources/stale/source.cl", BACKWARDS);
    expect(0, "checked only in part", probe, "--check-only", "--timeout=600", "--format=csv");
    expect(0, "stale", probe, "--results=runs", "--timeout=600");
    if (!use_extra_driver("pocl-7.1"))
        return;
    g_unsetenv("POCL_CACHE_DIR");
    expect(1, "mismatch", probe, "--check-only", "--timeout=600");
    g_autoptr(Outcome) outcome =
        CLPROBE(probe, "--baseline=runs", "--threshold=1000", "--timeout=600", "--format=csv");
    assert_columns(outcome, "status", "ok");
}
END_TEST

START_TEST(bytes_that_a_layout_does_not_reach_must_be_equal)
{
    g_autofree char *probe = capture("atomics", "histogram");
    edit(probe, "expect: count", "layout: count 999999 int@0\nexpect: count");
    edit("mine/sources/histogram/source.cl", "16, 3", "16, 2");
    expect(1, "after its last whole struct", probe, "--check-only", "--timeout=600");
}
END_TEST

START_TEST(an_expect_line_that_was_not_captured_is_strict)
{
    g_autofree char *probe = capture("atomics", "compact");
    edit("mine/sources/compact/source.cl", BACKWARDS);
    edit(probe, "captured:", "# captured:");
    expect(1, "the expected value is", probe, "--check-only", "--timeout=600");
}
END_TEST

START_TEST(another_vendors_option_is_a_reason_to_skip)
{
    g_autofree char *probe = capture("races", "last_wins");
    edit(probe, "global:", "options: -cl-nv-maxrregcount=32\nglobal:");
    g_autoptr(Outcome) outcome = CLPROBE(probe, "--check-only", "--timeout=600", "--format=csv");
    assert_columns(outcome, "status", "skipped");
    assert_holds(outcome->out, "the driver refuses the option");
}
END_TEST

static const struct {
    char *source;
    bool calls;
} callers[] = {
    {"kernel void k(global int *n) { atomic_inc(n); }", true},
    {"void f(int *n) { atomic_inc(n); } kernel void k(int *n) { if (n) { f(n); } }", true},
    {"#define INC \\\r\n atomic_inc\n#define F(n) INC(n)\nkernel void k(int *n) { F(n); }", true},
    {"#define K kernel void k(int *n) { atomic_inc(n); }\nK", true},
    {"kernel void k(global int *n) { GIVEN(n); }", true},
    {"kernel void other(int *n) { atomic_inc(n); } kernel void k(int *n) { *n = 1; }", false},
    {"KERNEL(k) { *n = 1; } KERNEL(other) { atomic_inc(n); }", false},
    {"#define UNUSED atomic_inc\nkernel void k(int *n) { /* atomic_inc(n); */ *n = '{'; }", false},
};

START_TEST(only_a_kernels_own_atomics_count)
{
    const Variant variant = {
        .source = callers[_i].source, .kernel = "k", .options = "-D GIVEN=atomic_inc"};
    ck_assert(variant_calls(&variant, "atomic_inc") == callers[_i].calls);
}
END_TEST

static const struct {
    const char *body;
    bool used;
} values[] = {
    {"atomic_inc(n); /* a / b */ atomic_inc(n);", false},
    {"if (f(n)) atomic_inc(n); else atomic_inc(n + 1);", false},
    {"for (int i = 0; i < 2; i++)\n// once\natomic_inc(n);", false},
    {"n[1] = (int)atomic_inc(n);", true},
    {"n[atomic_inc(n)] = 1;", true},
    {"for (; atomic_inc(n) < 9;) {}", true},
    {"*n = 4 / atomic_inc(n);", true},
    {"return atomic_inc(n);", true},
    {"INC(n);", true},
    {"n[ATOMIC(inc)(n)] = 1;", true},
};

START_TEST(an_atomic_tells_the_order_only_through_its_value)
{
    g_autofree char *source = g_strdup_printf(
        "#define INC atomic_inc\n#define ATOMIC(op) atomic_##op\nint k(int *n) { %s }",
        values[_i].body);
    ck_assert(variant_tells_order(&(Variant){.source = source, .kernel = "k", .options = ""}) ==
              values[_i].used);
}
END_TEST

START_TEST(a_reproducer_takes_a_list_in_any_order)
{
    g_autofree char *probe = capture("atomics", "compact");
    edit("mine/sources/compact/source.cl", BACKWARDS);
    expect(0, "wrote", "repro", probe, "-o", "case", "--timeout=600");
    assert_shell("cd case && cc main.c -lOpenCL -o repro && ./repro >/dev/null &&"
                 "sed -i 's/\\* 2/* 3/' *.cl && { ./repro | grep -c 'out is NOT' || true; }",
                 "1");
}
END_TEST

static const char *const damages[] = {
    "rm $file",
    "truncate -s -5 $file",
    "printf oops | dd of=$file bs=1 seek=100 conv=notrunc status=none",
};

START_TEST(damaged_data_is_an_error_and_no_mismatch)
{
    g_autofree char *probe = capture("atomics", "compact");
    g_autofree char *line =
        g_strconcat("file=mine/$(sed -n 's/^expect: out //p' mine/*.cl); ", damages[_i], NULL);
    g_free(shell(line));
    g_autoptr(Outcome) outcome = CLPROBE(probe, "--check-only", "--timeout=600");
    assert_status(outcome, 2);
    assert_holds(outcome->err, ".zst");
}
END_TEST

static const char *const bad_layouts[] = {
    "out",          "out 8",        "out 8 float@6", "out 8 float[3]@0", "out 8 float",
    "out 0 char@0", "out 8 real@0", "none 8 char@0", "out 8 char[0]@0"};

START_TEST(a_layout_that_does_not_fit_is_refused)
{
    enter_sandbox();
    g_autofree char *text = g_strdup_printf(
        "/*!\narg: out uchar[64] output\nlayout: %s\n!*/\nkernel void k(global char *out) {}\n",
        bad_layouts[_i]);
    write_file("k.cl", text);
    expect(2, "k.cl:3: ", "probes", "k.cl");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_difference_that_the_kernel_allows_is_excused, 0,
                        (int)G_N_ELEMENTS(edits));
    tcase_add_loop_test(tests, only_a_kernels_own_atomics_count, 0, (int)G_N_ELEMENTS(callers));
    tcase_add_test(tests, a_driver_cannot_excuse_what_the_baseline_got_right);
    tcase_add_test(tests, what_varied_on_the_applications_driver_is_no_mismatch_after_an_update);
    tcase_add_loop_test(tests, an_atomic_tells_the_order_only_through_its_value, 0,
                        (int)G_N_ELEMENTS(values));
    tcase_add_test(tests, a_reproducer_takes_a_list_in_any_order);
    tcase_add_test(tests, bytes_that_a_layout_does_not_reach_must_be_equal);
    tcase_add_test(tests, an_expect_line_that_was_not_captured_is_strict);
    tcase_add_test(tests, another_vendors_option_is_a_reason_to_skip);
    tcase_add_loop_test(tests, damaged_data_is_an_error_and_no_mismatch, 0,
                        (int)G_N_ELEMENTS(damages));
    tcase_add_loop_test(tests, a_layout_that_does_not_fit_is_refused, 0,
                        (int)G_N_ELEMENTS(bad_layouts));
}
