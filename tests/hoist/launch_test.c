/* hoist with a launch, on the real driver, and on generated kernels under Oclgrind. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

/* No compiler can hoist the call, since the store may change what it reads. Its loop makes the gain
 * far larger than any noise. */
#define KERNEL                                                                                     \
    "float slow(global const float *in, int count)\n{\n    float sum = 0;\n"                       \
    "    for (int i = 0; i < count; i++)\n        sum = sum * 0.5f + in[i];\n    return sum;\n}\n" \
    "kernel void k(global const float *in, global float *out, int n)\n{\n"                         \
    "    for (int i = 0; i < n; i++)\n        out[i] = slow(in, n);\n}\n"
#define PROBE(out, more)                                                                           \
    "/*!\nsource: k.cl\nglobal: 1\narg: in float[2000] random 0 1\narg: out " out                  \
    "\narg: n int 2000\n" more "!*/\n"

START_TEST(a_gain_is_timed_and_patched_with_its_contract)
{
    use_pocl();
    write_file("k.cl", KERNEL);
    write_file("probe.cl", PROBE("float[2000] output", ""));
    g_autoptr(Outcome) outcome =
        CLPROBE("hoist", "probe.cl", "--patch", "p", "--format", "csv", "--timeout", "600");
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_str_eq(csv_value(rows, 0, "outcome"), "patched");
    ck_assert_str_eq(csv_value(rows, 0, "file"), "k.cl");
    ck_assert_str_eq(csv_value(rows, 0, "assumes"), "restrict on in and out");
    ck_assert_double_gt(g_ascii_strtod(csv_value(rows, 0, "speedup_low"), NULL), 1.1);
    g_free(shell("patch -p1 < p"));
    ck_assert(file_holds("k.cl", "global const float *restrict in, global float *restrict out"));
}
END_TEST

static const char *const overlapping[] = {
    PROBE("same in", ""),
    PROBE("float[1000] within in 1024", ""),
    PROBE("float[2000] output", "overlaps: in out\n"),
};

START_TEST(any_known_overlap_forbids_restrict)
{
    enter_sandbox();
    write_file("k.cl", KERNEL);
    write_file("apart.cl", PROBE("float[2000] output", ""));
    write_file("together.cl", overlapping[_i]);
    g_autoptr(Outcome) outcome = CLPROBE("hoist", "apart.cl", "together.cl", "--format", "csv");
    assert_status(outcome, 0);
    assert_columns(outcome, "outcome", "refused");
    assert_holds(outcome->out, "a launch overlaps in with out");
}
END_TEST

START_TEST(an_unfinished_probe_forbids_restrict)
{
    enter_sandbox();
    write_file("k.cl", KERNEL);
    write_file("apart.cl", PROBE("float[2000] output", ""));
    write_file("draft.cl", PROBE("float[?] output", "overlaps: in out\n"));
    g_autoptr(Outcome) outcome = CLPROBE("hoist", "apart.cl", "draft.cl", "--format", "csv");
    assert_status(outcome, 0);
    assert_columns(outcome, "outcome", "refused");
    assert_holds(outcome->out, "a probe with a ? may overlap them");
}
END_TEST

START_TEST(no_patch_of_generated_hazards_changes_an_output)
{
    enter_sandbox();
    if (!have_program("oclgrind"))
        return;
    allow_driver_leaks();
    g_autofree char *driver = shell("ls /usr/lib/oclgrind/liboclgrind-rt-icd.so");
    register_driver("oclgrind", g_strstrip(driver));
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){BINARY_DIR "/tests/hazards", "100", NULL});
    assert_status(outcome, 0);
    const char *tally = strstr(outcome->out, "100 kernels");
    ck_assert_ptr_nonnull(tally);
    for (const char *const *kind = (const char *const[]){" invariant ", " load ", " helper ",
                                                         " sum ", " restrict ", " division ", NULL};
         *kind; kind++)
        assert_holds(tally, *kind);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_gain_is_timed_and_patched_with_its_contract);
    tcase_add_loop_test(tests, any_known_overlap_forbids_restrict, 0, G_N_ELEMENTS(overlapping));
    tcase_add_test(tests, an_unfinished_probe_forbids_restrict);
    tcase_add_test(tests, no_patch_of_generated_hazards_changes_an_output);
}
