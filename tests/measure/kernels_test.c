/* Users' kernels of every kind, on a real driver. */
#include <stdio.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

/* Writes one body as both kernels. In it, HAND is 0 in plain and 1 in hand. */
static void write_pair(const char *header, const char *arguments, const char *body)
{
    g_autofree char *text = g_strdup_printf(
        "/*!\n%s\n!*/\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define ID get_global_id(0)\n"
        "kernel void plain(%s) { const int HAND = 0; %s }\n"
        "kernel void hand(%s) { const int HAND = 1; %s }\n",
        header, arguments, body, arguments, body);
    write_file("pair.cl", text);
}

/* Each body is right while WRONG is 0. */
static const struct {
    const char *header, *arguments, *body, *difference;
} kinds[] = {
    {"arg: a char16[items] random -9 9\narg: k ushort2 3 4\narg: o long3[items] output",
     "global char16 *a, ushort2 k, global long3 *o", "o[ID] = (long3)(a[ID].sf, k.x, k.y + WRONG);",
     "o[0].s2 differs: plain gives 4, hand gives 5"},
    {"arg: a half[items] values 1.5\narg: o double[items] output",
     "global half *a, global double *o", "o[ID] = vload_half(ID, a) + WRONG;",
     "plain gives 1.5, hand gives 2.5"},
    {"global: 8\nlocal: 4\narg: s int[group] local\narg: o int[items] output",
     "local int *s, global int *o",
     "s[get_local_id(0)] = ID; barrier(CLK_LOCAL_MEM_FENCE); o[ID] = s[3] + WRONG;",
     "plain gives 3, hand gives 4"},
    {"global: 2 3 4\narg: o uint[items] output", "global uint *o",
     "uint z = get_global_id(2); o[(z * 3 + get_global_id(1)) * 2 + ID] = z + WRONG * (z == 3);",
     "o[18] differs"},
    {"global: 4 4\narg: i float4[4,4] image values 1 2 3 4\narg: s sampler_t nearest edge\narg: o "
     "float4[4,4] image output",
     "read_only image2d_t i, sampler_t s, write_only image2d_t o",
     "int2 at = (int2)(ID, get_global_id(1)); write_imagef(o, at, read_imagef(i, s, at + 1) + "
     "WRONG);",
     "o[0].s0 differs"},
    {"arg: a float[items] values 2\narg: n uint items", "global float *a, uint n",
     "if (ID < n) a[ID] = a[ID] * 3 + WRONG;", "a[0] differs: plain gives 6, hand gives 7"},
    {"arg: a int[items] values 2", "global int *a", "a[ID] = 1; a[ID + WRONG] = 1;",
     "hand writes past the end of a"},
    {"global: 512\narg: a float[512*512] random -1 1\narg: o float[512] output",
     "global float *a, global float *o",
     "float s = 0; for (int k = 0; k < 512; k++) s += a[ID * 512 + (HAND ? 511 - k : k)]; o[ID] = "
     "s * (1 + WRONG * 1e-3f);",
     "give a `tolerance`"},
    {"", "global const float *in, global float *out, uint trips, uint zero",
     "out[ID] = in[ID] + WRONG * (trips > 5);", "at 11 trips, out[0] differs"},
};

START_TEST(right_outputs_of_every_kind_agree)
{
    use_pocl();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        write_pair(kinds[i].header, kinds[i].arguments, kinds[i].body);
        g_autofree char *path = g_strdup_printf("%zu.cl", i);
        ck_assert_int_eq(rename("pair.cl", path), 0);
    }
    g_autoptr(Outcome) outcome =
        CLPROBE("--check-only", "--format=csv", "--timeout=600", "--options=-DWRONG=0", ".");
    assert_status(outcome, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *probe = g_strdup_printf("%zu", i);
        assert_note(outcome, probe, "the outputs agree");
    }
}
END_TEST

START_TEST(wrong_outputs_of_every_kind_are_found)
{
    use_pocl();
    write_pair(kinds[_i].header, kinds[_i].arguments, kinds[_i].body);
    expect(1, kinds[_i].difference, "--check-only", "--timeout=600", "--options=-DWRONG=HAND",
           "pair.cl");
}
END_TEST

START_TEST(the_founding_flaw_is_a_mismatch_when_p_is_one)
{
    use_pocl();
    assert_shell(
        "cp '" SOURCE_DIR
        "'/cl/licm/founding.* . && sed -i 's/const double term/const uint term/' founding.cl",
        "");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=600", "founding.cl");
    assert_status(outcome, 1);
    assert_findings(outcome, "founding", "mismatch");
    assert_note(outcome, "founding", "c\\[0\\] differs: plain gives [-0-9.]+, hand gives [-0-9.]+");
}
END_TEST

START_TEST(a_compilers_message_has_the_users_file_and_line)
{
    use_pocl();
    write_file("sub/helper.h", "\n\nfloat twice(float x) { return 2 * x; }\n");
    write_file("sub/mine.cl",
               "#include \"helper.h\"\r\n\r\nkernel void plain(void) { nonsense; }\r\n");
    expect(1, "mine.cl:3:", "--timeout=600", "sub/mine.cl");
}
END_TEST

START_TEST(arg_lines_that_do_not_fit_are_placed)
{
    use_pocl();
    write_pair("arg: o int[items] output", "global float *o", "o[ID] = 1;");
    expect(1, "pair.cl:2: the arg lines do not fit: argument 1", "--timeout=600", "pair.cl");
    write_pair("arg: b float 1\narg: o float[items] output\narg: a float 2",
               "float a, global float *o, float b", "o[ID] = a - b;");
    expect(1, "argument 1 of 'plain' is 'a'", "--timeout=600", "pair.cl");
    write_pair("hand: other\narg: o float[items] output", "global float *o", "o[ID] = 1;");
    expect(1, "no kernel named 'other' (it has: plain, hand)", "--timeout=600", "pair.cl");
}
END_TEST

START_TEST(a_real_crash_and_a_real_hang_cost_only_their_probe)
{
    use_pocl();
    write_probe("good.cl");
    write_pair("arg: o ulong[1] output\narg: zero ulong 0", "global ulong *o, ulong zero",
               "o[0] = *(volatile global ulong *)zero;");
    g_autoptr(Outcome) outcome =
        CLPROBE("--format=csv", "--shape=single", "--timeout=600", "pair.cl", "good.cl");
    assert_findings(outcome, "pair", "crashed");
    check_column(outcome, "good", "status", "^ok$", __FILE__, __LINE__);
    write_pair("arg: o int[1] output", "volatile global int *o", "while (o[0] != 1) {}");
    /* On a busy machine the time may run out before it launches, which shows nothing. */
    g_autoptr(Outcome) hung = NULL;
    for (int seconds = 3; !hung || !strstr(hung->out, "while running"); seconds *= 2) {
        ck_assert_int_lt(seconds, 200);
        g_autofree char *limit = g_strdup_printf("--timeout=%d", seconds);
        g_clear_pointer(&hung, outcome_free);
        hung = CLPROBE("--format=csv", "--shape=single", limit, "pair.cl");
    }
    assert_findings(hung, "pair", "timeout");
    assert_note(hung, "pair", "while running");
}
END_TEST

/* The work differs a thousandfold, which no load on the machine can hide. */
START_TEST(long_kernels_without_trips_are_timed)
{
    use_pocl();
    write_pair("global: 1\narg: o float[1] output\narg: x float 1", "global float *o, float x",
               "float acc = 0; for (int i = 0; i < (HAND ? 100000 : 100000000); i++) acc = acc * "
               "0.5f + x; o[0] = acc;");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=600", "pair.cl");
    assert_findings(outcome, "pair", "faster");
}
END_TEST

START_TEST(a_linked_program_takes_maths_options)
{
    use_pocl();
    expect(0, "the outputs agree", "--check-only", "--format=csv", "--timeout=600",
           "--probe=build/linked", "--options=-cl-fast-relaxed-math");
}
END_TEST

START_TEST(a_long_sum_that_cancels_may_be_regrouped)
{
    use_pocl();
    write_pair(
        "global: 65536\narg: a float[66000] random -1 1\narg: o float[items] output",
        "global float *a, global float *o",
        "float s = 0; for (int k = 0; k < 400; k++) s += a[ID + (HAND ? 399 - k : k)]; o[ID] = s;");
    expect(0, "the outputs agree", "--check-only", "--format=csv", "--timeout=600", "pair.cl");
}
END_TEST

/* Mounts a noexec file system on the sandbox's TMPDIR, for this command alone. */
static Outcome *run_with_noexec_tmpdir(const char *program, const char *argument)
{
    return run_program((const char *const[]){"unshare", "--map-root-user", "--mount", "sh", "-c",
                                             "mount -t tmpfs -o noexec none tmp && exec \"$@\"",
                                             "sh", program, "--timeout=600", argument, NULL});
}

START_TEST(a_noexec_tmpdir_is_avoided_or_named)
{
    use_pocl();
    g_autoptr(Outcome) tried = run_with_noexec_tmpdir("true", "");
    if (!have(tried->status == 0, "mount namespaces"))
        return;
    write_pair("global: 1\narg: o int[1] output", "global int *o", "o[0] = 1;");
    g_autofree char *elsewhere = g_canonicalize_filename("cache", NULL);
    g_setenv("XDG_CACHE_HOME", elsewhere, TRUE);
    g_autoptr(Outcome) avoided = run_with_noexec_tmpdir(CLPROBE_BINARY, "pair.cl");
    assert_status(avoided, 0);
    g_setenv("XDG_CACHE_HOME", g_getenv("TMPDIR"), TRUE);
    g_autoptr(Outcome) named = run_with_noexec_tmpdir(CLPROBE_BINARY, "pair.cl");
    assert_status(named, 1);
    assert_holds(named->err, "tmp is mounted noexec");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_noexec_tmpdir_is_avoided_or_named);
    tcase_add_test(tests, a_long_sum_that_cancels_may_be_regrouped);
    tcase_add_test(tests, a_linked_program_takes_maths_options);
    tcase_add_test(tests, right_outputs_of_every_kind_agree);
    tcase_add_loop_test(tests, wrong_outputs_of_every_kind_are_found, 0, (int)G_N_ELEMENTS(kinds));
    tcase_add_test(tests, the_founding_flaw_is_a_mismatch_when_p_is_one);
    tcase_add_test(tests, a_compilers_message_has_the_users_file_and_line);
    tcase_add_test(tests, arg_lines_that_do_not_fit_are_placed);
    tcase_add_test(tests, a_real_crash_and_a_real_hang_cost_only_their_probe);
    tcase_add_test(tests, long_kernels_without_trips_are_timed);
}
