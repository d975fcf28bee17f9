/* Every form of argument reaches the kernel as the header says, in clprobe and in its reproducer.
 */
#include <zstd.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

enum { RESULTS = 4 };

static void write_bytes(const char *path, const void *bytes, size_t size)
{
    ck_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void write_data_files(void)
{
    const float values[] = {1.5F, 2.5F, -3, 4};
    write_file("data/.keep", "");
    write_bytes("data/raw values.bin", values, sizeof values);

    char packed[256];
    write_bytes("data/v.zst", packed,
                ZSTD_compress(packed, sizeof packed, values, sizeof values, 1));

    g_autoptr(GString) npy = g_string_new_len("\x93NUMPY\1\0\166\0", 10);
    g_string_append_printf(npy, "%-117s\n",
                           "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }");
    g_string_append_len(npy, (const char *)values, sizeof values);
    write_bytes("data/v.npy", npy->str, npy->len);

    write_bytes("data/pixel.bin", (const guint8[]){255, 0, 51, 255}, 4);
    write_file("inc/scale.h", "#include <more.h>\n#define SCALE (MORE * FACTOR)\n");
    write_file("inc/more.h", "#define MORE 3\n");
}

/* Each kernel also takes `o`, for four floats. */
static const struct {
    const char *header, *prelude, *arguments, *body;
    float results[RESULTS];
} forms[] = {
    {"arg: a float[4] file data/raw values.bin\narg: b float2[] file data/v.npy\n"
     "arg: c float[4] file \"data\\v.zst\"",
     "",
     "global float *a, global float2 *b, global float *c",
     "a[1], b[1].x, b[1].y, c[0]",
     {2.5F, -3, 4, 1.5F}},
    {"arg: a uint[9] sequence 8 -1\narg: b float3[2] sequence 0.5 0.25",
     "",
     "global uint *a, global float3 *b",
     "a[0], a[8], b[0].z, b[1].x",
     {8, 0, 1, 1.25F}},
    {"arg: a int[2] values 5\narg: b same a\narg: c same b\narg: n null",
     "",
     "global int *a, global uint *b, global int *c, global int *n",
     "(a[0] += 2), b[0], c[1], n == 0",
     {7, 7, 5, 1}},
    {"arg: whole int[2048] sequence 0 1\narg: part int[8] within whole 4096\n"
     "arg: wide int[2048] within whole 0\nplain-args: part wide o",
     "",
     "global int *part, global int *wide",
     "part[0], part[7], wide[3], wide[1025]",
     {1024, 1031, 3, 1025}},
    {"arg: s struct {c char 1; v float3 2 3 4\n  in struct {a short[3] 5 6 7; b long 8}\n  z char "
     "9\n}",
     "typedef struct { char c; float3 v; struct { short a[3]; long b; } in; char z; } S;",
     "S s",
     "s.v.z, s.in.a[2], s.in.b, s.z + s.c",
     {4, 7, 8, 10}},
    {"arg: p struct packed {c char 1; n int 2}\narg: u bytes 0000C03F",
     "typedef struct __attribute__((packed)) { char c; int n; } P; typedef union { float f; int i; "
     "} U;",
     "P p, U u",
     "p.c, p.n, u.f, sizeof p",
     {1, 2, 1.5F, 5}},
    {"offset: 7", "", "int unused", NULL, {7, 7, 0, 1}},
    {"arg: i uchar4[1,1] image bgra unorm_int8 file data/pixel.bin",
     "",
     "read_only image2d_t i",
     "read_imagef(i, (int2)0)",
     {0.2F, 0, 1, 1}},
    {"arg: i int4[2,2,3] image array sequence 0 1\narg: s sampler_t none",
     "",
     "read_only image2d_array_t i, sampler_t s",
     "convert_float4(read_imagei(i, s, (int4)(1, 0, 2, 0)))",
     {36, 37, 38, 39}},
    {"arg: i float4[4] image buffer sequence 0 1",
     "",
     "read_only image1d_buffer_t i",
     "read_imagef(i, 2)",
     {8, 9, 10, 11}},
    {"options: -I inc -DFACTOR=2\narg: x float 1",
     "#include \"scale.h\"",
     "float x",
     "x * SCALE",
     {6, 6, 6, 6}},
};

static void write_form(size_t i, float error)
{
    const bool shifted = !forms[i].body;
    g_autofree char *probe =
        g_strdup_printf("/*!\nsource: kernels/k%zu.cl\nglobal: 1\n%s%s\narg: o float4[1] output\n"
                        "expect: o data/o%zu.bin\n!*/\n",
                        i, forms[i].header, shifted ? "\narg: unused int 0" : "", i);
    g_autofree char *kernel = g_strdup_printf(
        "%s\nkernel void k(%s, global float4 *o) { *o = (float4)(%s); }\n", forms[i].prelude,
        forms[i].arguments,
        shifted ? "get_global_id(0), get_global_offset(0), get_group_id(0), get_global_size(0)"
                : forms[i].body);
    g_autofree char *probe_path = g_strdup_printf("p%zu.cl", i);
    g_autofree char *kernel_path = g_strdup_printf("kernels/k%zu.cl", i);
    g_autofree char *results_path = g_strdup_printf("data/o%zu.bin", i);
    write_file(probe_path, probe);
    write_file(kernel_path, kernel);
    float results[RESULTS];
    memcpy(results, forms[i].results, sizeof results);
    results[RESULTS - 1] += error;
    write_bytes(results_path, results, sizeof results);
}

START_TEST(a_folder_of_single_kernels_gets_its_inputs)
{
    use_pocl();
    if (_i == 1 && !use_extra_driver("intel-2026"))
        return;
    write_data_files();
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        write_form(i, 0);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=600", "--results=runs", ".");
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_eq(rows->len, G_N_ELEMENTS(forms));
    for (guint i = 0; i < rows->len; i++) {
        ck_assert_msg(g_str_equal(csv_value(rows, i, "status"), "ok"), "%s",
                      csv_value(rows, i, "note"));
        ck_assert_str_eq(csv_value(rows, i, "verdict"), "");
        ck_assert_double_gt(g_ascii_strtod(csv_value(rows, i, "plain_cost"), NULL), 0);
    }
    g_autoptr(Outcome) stored = CLPROBE("report", "--format=csv", "runs");
    ck_assert_double_eq(probe_figure(stored, "p0", "plain_cost"),
                        probe_figure(outcome, "p0", "plain_cost"));
}
END_TEST

static Outcome *reproduce(const char *probe)
{
    expect(0, "wrote", "repro", probe, "--timeout=600", "--output=out");
    /* Nothing outside its own folder may be needed. */
    return run_program((const char *const[]){
        "sh", "-c",
        "rm -r data inc kernels && cd out && cc -Wall -Wextra -Werror main.c -lOpenCL && ./a.out",
        NULL});
}

START_TEST(the_reproducer_gives_the_same_inputs)
{
    use_pocl();
    write_data_files();
    write_form((size_t)_i, 0);
    g_autofree char *probe = g_strdup_printf("p%d.cl", _i);
    g_autoptr(Outcome) outcome = reproduce(probe);
    assert_status(outcome, 0);
    assert_holds(outcome->out, "plain: o is as expected");
    ck_assert(!file_holds("out/main.c", "-I"));
}
END_TEST

START_TEST(another_output_than_the_expected_is_a_mismatch)
{
    use_pocl();
    write_data_files();
    write_form(0, 0.25F);
    expect(1, "o[0].s3 differs: k gives 1.5, the expected value is 1.75", "--timeout=600", "p0.cl");
    g_autoptr(Outcome) outcome = reproduce("p0.cl");
    assert_status(outcome, 1);
    assert_holds(outcome->out, "plain: o is NOT as expected");
}
END_TEST

START_TEST(variants_have_their_own_sources_options_and_arguments)
{
    use_pocl();
    write_file("old.cl", "kernel void k(global uint *o, uint d) { o[0] = 42 / d * ONE; }\n");
    write_file("new.cl", "kernel void k(uint q, global uint *o) { o[0] = q + NONE; }\n");
    write_file("p.cl", "/*!\nplain: k\nsource: old.cl\nhand-source: new.cl\nglobal: 1\n"
                       "plain-options: -DONE=1\nhand-options: -DNONE=0\nsweep: Q 6 5\n"
                       "arg: o uint[1] output\narg: d uint 7\narg: q uint $Q\n"
                       "plain-args: o d\nhand-args: q, o\n!*/\n");
    g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--format=csv", "--timeout=600", "p.cl");
    assert_note(outcome, "p/6", "the outputs agree");
    assert_note(outcome, "p/5", "plain gives 6, hand gives 5");
}
END_TEST

static const struct {
    const char *header, *arguments, *reason;
} beyond_the_device[] = {
    {"arg: w int[99] values 1\narg: a int[4] within w 4\nplain-args: a", "global int *a",
     "a sub-buffer begins at a multiple of"},
    {"arg: a uchar3[4,4] image srgb unorm_int8 values 1", "read_only image2d_t a",
     "no image2d_t of the format srgb unorm_int8"},
    {"local: 1048576\narg: a int[4] values 1", "global int *a", "takes at most"},
};

START_TEST(a_launch_that_the_device_cannot_take_is_skipped)
{
    use_pocl();
    g_autofree char *text =
        g_strdup_printf("/*!\nglobal: 1048576\n%s\n!*/\nkernel void k(%s) {}\n",
                        beyond_the_device[_i].header, beyond_the_device[_i].arguments);
    write_file("p.cl", text);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=600", "p.cl");
    assert_findings(outcome, "p", "skipped");
    assert_note(outcome, "p", beyond_the_device[_i].reason);
}
END_TEST

/* Past the size at which the host keeps its copies in a file, and not a whole number of pieces. */
START_TEST(one_wrong_value_is_found_in_a_large_buffer)
{
    use_pocl();
    write_file("p.cl",
               "/*!\nglobal: 2\narg: a ulong[7000001] sequence 0 1\n!*/\n"
               "kernel void plain(global ulong *a) { a[get_global_id(0) * 7000000] += 1; }\n"
               "kernel void hand(global ulong *a) { a[0] = 1; }\n");
    expect(1, "a[7000000] differs: plain gives 7000001, hand gives 7000000; 1 of 7000001",
           "--check-only", "--timeout=600", "p.cl");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_folder_of_single_kernels_gets_its_inputs, 0, 2);
    tcase_add_loop_test(tests, the_reproducer_gives_the_same_inputs, 0, (int)G_N_ELEMENTS(forms));
    tcase_add_test(tests, another_output_than_the_expected_is_a_mismatch);
    tcase_add_test(tests, variants_have_their_own_sources_options_and_arguments);
    tcase_add_loop_test(tests, a_launch_that_the_device_cannot_take_is_skipped, 0,
                        (int)G_N_ELEMENTS(beyond_the_device));
    tcase_add_test(tests, one_wrong_value_is_found_in_a_large_buffer);
}
