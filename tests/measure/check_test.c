/* What the output check must catch, and what it must let pass, on a real driver. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

#define LOOPING "global const float *in, global float *out, uint trips, uint zero"

/* A loop that is nearly free, so that it is timed at a great many trips. */
#define SPIN "uint s = 0; for (uint i = 0; i < trips; i++) s ^= i * (zero + 3); "

/* `difference` is a regular expression for the note of a mismatch, or NULL for agreement. */
static const struct {
    const char *header, *arguments, *plain, *hand, *difference;
} pairs[] = {
    /* Values that equal either fill. */
    {"global: 1\narg: o uchar[2] output", "global uchar *o", "o[0] = 1; o[1] = 0x5A;", "o[0] = 1;",
     "o\\[1\\] differs: plain gives 90, hand gives nothing"},
    {"global: 1\narg: o uchar[2] output", "global uchar *o", "o[0] = 1; o[1] = 0xA5;", "o[0] = 1;",
     "plain gives 165, hand gives nothing"},
    {"global: 1\narg: o uint[2] output", "global uint *o", "o[0] = 1;",
     "o[0] = 1; o[1] = 0xA5A5A5A5;", "plain gives nothing, hand gives 2779096485"},
    {"global: 1\narg: o float[2] output", "global float *o", "o[0] = 9; o[1] = 0;", "o[0] = 9;",
     "plain gives 0, hand gives nothing"},
    {"global: 1\narg: o uchar[2] output", "global uchar *o", "o[0] = 0xA5;", "o[0] = 0xA5;", NULL},

    /* A small value beside large ones, with inputs that can be moved and without. */
    {"global: 1\narg: o float4[1] output", "global float4 *o",
     "*o = (float4)(4e6f, 4e6f, 4e6f, 0.5f);", "*o = (float4)(4e6f, 4e6f, 4e6f, -0.5f);",
     "o\\[0\\].s3 differs"},
    {"global: 64\narg: a float[64] random 1 2\narg: o float4[64] output",
     "global float *a, global float4 *o", "o[ID] = a[ID] * (float4)(9e6f, 9e6f, 9e6f, 1);",
     "o[ID] = a[ID] * (float4)(9e6f, 9e6f, 9e6f, 1.01f);", "64 of 256 values differ"},
    {"global: 1\ntolerance: 0 1e-6\narg: o float[1] output", "global float *o", "*o = 1e-7f;",
     "*o = -1e-7f;", NULL},

    /* Rounding near zero that no moved input shows. */
    {"global: 4096\narg: a uchar[4098] random 0 256\narg: o float[4096] output",
     "global uchar *a, global float *o",
     "o[ID] = a[ID] / 255.0f + a[ID + 2] / 255.0f - 2 * (a[ID + 1] / 255.0f);",
     "o[ID] = (a[ID] + a[ID + 2] - 2 * a[ID + 1]) / 255.0f;", NULL},
    {"global: 256\narg: a float[256] sequence 0 1\narg: o float[256] output",
     "global float *a, global float *o", "o[ID] = (a[ID] - 130) / 0.7f;",
     "o[ID] = fma(a[ID], 1 / 0.7f, -130 / 0.7f);", NULL},
    {"global: 64\narg: o float[64] output", "global float *o", "o[ID] = sin(M_PI_F * ID / 16);",
     "o[ID] = sinpi(ID / 16.0f);", NULL},
    {"global: 4096\narg: a float[4096] random -1 1\narg: o float[4096] output",
     "global float *a, global float *o", "o[ID] = tanh(a[ID]);",
     "o[ID] = 1 - 2 / (exp(2 * a[ID]) + 1);", NULL},

    /* A sub-buffer's values are of its own type. */
    {"global: 64\narg: w float[2048] values 0\narg: o int[64] within w 4096\nplain-args: "
     "o\nhand-args: o",
     "global int *o", "o[ID] = 1000000 + ID;", "o[ID] = 1000063 - ID;", "o\\[0\\] differs"},
    {"global: 64\narg: w uchar[8192] values 0\narg: o float[64] within w 4096\nplain-args: "
     "o\nhand-args: o",
     "global float *o", "o[ID] = 1;", "o[ID] = 1.000001f;", NULL},

    /* The default input is updated, beyond its first 4,096 values too. */
    {"global: 8192", "global float *in, global float *out, uint trips, uint zero",
     "out[ID] = ++in[ID];", "out[ID] = ++in[ID];", NULL},
    {"global: 1\narg: a int[1] output\narg: b int[1] output\nexpect: a a.bin",
     "global int *a, global int *b", "*a = 0x41414141;", "*a = 0x41414141;", "b was never written"},

    /* An error that sets in late, against roundings that gather. */
    {"", LOOPING, SPIN "out[ID] = in[ID] + (s & zero);",
     SPIN "out[ID] = (in[ID] + (s & zero)) * (trips > 700 ? 1.002f : 1);", "at 701 trips"},
    {"arg: out float[2] output\narg: trips uint trips\narg: zero uint 0",
     "global float *out, uint trips, uint zero", SPIN "out[0] = 1 + (s & zero); out[1] = 1e6f;",
     SPIN "out[0] = (trips > 700 ? 1.002f : 1) + (s & zero); out[1] = 1e6f + 0.0625f;",
     "at 701 trips"},
    {"max-trips: 400000", LOOPING,
     "float s = 0; for (uint i = 0; i < trips; i++) s += 0.1f; out[ID] = s;",
     SPIN "out[ID] = 0.1f * trips + (s & zero);", NULL},
};

START_TEST(a_wrong_kernel_is_told_from_a_right_one)
{
    use_pocl();
    g_autofree char *text =
        g_strdup_printf("/*!\n%s\n!*/\n#define ID get_global_id(0)\nkernel void plain(%s) { %s }\n"
                        "kernel void hand(%s) { %s }\n",
                        pairs[_i].header, pairs[_i].arguments, pairs[_i].plain, pairs[_i].arguments,
                        pairs[_i].hand);
    write_file("p.cl", text);
    write_file("a.bin", "AAAA");
    g_autoptr(Outcome) outcome =
        CLPROBE("--format=csv", "--timeout=600", "p.cl",
                strstr(text, "global:") ? "--check-only" : "--shape=single");
    check_column(outcome, "p", "status", pairs[_i].difference ? "^mismatch$" : "^ok$", __FILE__,
                 __LINE__);
    if (pairs[_i].difference)
        assert_note(outcome, "p", pairs[_i].difference);
}
END_TEST

START_TEST(a_mismatch_that_comes_once_is_not_tried_until_it_passes)
{
    set_scene("device\noutput kernel=hand value=2 times=1\n");
    write_file("p.cl", "/*!\nglobal: 4\narg: o uchar[4] output\n!*/\n"
                       "kernel void plain(); kernel void hand();\n");
    expect(1, "mismatch", "--check-only", "p.cl");
}
END_TEST

/* The journal's fourth word is the trips. */
static guint64 most_trips_launched(void)
{
    g_autofree char *journal = driver_journal("acme");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(journal), "\n", -1);
    guint64 most = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        const guint64 trips = g_ascii_strtoull(words[3], NULL, 10);
        most = MAX(most, trips);
    }
    return most;
}

START_TEST(a_slow_trip_is_launched_twice_at_most)
{
    set_scene("device type=cpu\ncost trip=120000000\njournal at=launch name=X\n");
    write_file("p.cl", "kernel void plain(); kernel void hand();\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=600", "p.cl");
    assert_findings(outcome, "p", "(same skipped|skipped same)");
    assert_note(outcome, "p", "give a trip less work");
    ck_assert_uint_eq(most_trips_launched(), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wrong_kernel_is_told_from_a_right_one, 0,
                        (int)G_N_ELEMENTS(pairs));
    tcase_add_test(tests, a_mismatch_that_comes_once_is_not_tried_until_it_passes);
    tcase_add_test(tests, a_slow_trip_is_launched_twice_at_most);
}
