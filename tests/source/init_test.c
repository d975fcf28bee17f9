/* `clprobe init` sees each parameter for what it is, with any libclang, and its paths hold. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "support/cli.h"
#include "support/mutate.h"
#include "support/scripted.h"
#include "support/suite.h"

static const char TYPES[] = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                            "typedef float real;\n"
                            "typedef real quad __attribute__((ext_vector_type(4)));\n"
                            "typedef global real *reals;\n"
                            "typedef image2d_t picture;\n"
                            "typedef enum {BACK = -1, ON} Way;\n"
                            "typedef struct {char a; long b;} Pair;\n"
                            "typedef struct {float4 at, speed; float mass;} Body;\n"
                            "struct __attribute__((packed)) Tight {char c; int i;};\n"
                            "typedef struct {char c; int i __attribute__((aligned(8)));} Loose;\n"
                            "typedef union {int i; char c[5];} Either;\n"
                            "void put(global float *to) { to[1] = 2; }\n"
                            "uint4 get(picture from) { return read_imageui(from, (int2)0); }\n";

/* Each parameter is called p. */
static const struct {
    const char *parameter, *body, *arg;
} parameters[] = {
    {"const real p", "", "float ?"},
    {"quad p", "", "float4 ?"},
    {"unsigned long p", "", "ulong ?"},
    {"signed char p", "", "char ?"},
    {"half p", "", "half ?"},
    {"Way p", "", "int ?"},
    {"Pair p", "", "struct {a char ?; b long ?}"},
    {"struct Tight p", "", "struct packed {c char ?; i int ?}"},
    {"Loose p", "", "struct packed {c char ?; _pad1 uchar[7] 0; i int ?; _pad12 uchar[4] 0}"},
    {"Either p", "", "struct packed {c char[5] ?; _pad5 uchar[3] 0}"},
    {"struct A {short m[2][3]; float3 Half;} p", "", "struct {m short[6] ?; Half_ float3 ?}"},
    {"struct B {struct Tight t[2];} p", "",
     "struct {t_0 struct packed {c char ?; i int ?}; t_1 struct packed {c char ?; i int ?}}"},
    {"struct C {int k; union {float f; int i;};} p", "",
     "struct {k int ?; _at4 struct {f float ?}}"},
    {"global const quad *restrict p", "", "float4[?] random ? ?"},
    {"constant Way *p", "", "int[?] random ? ?"},
    {"reals p", "p[0] = 1;", "float[?] output"},
    {"global float p[]", "*(p + 1) = 1;", "float[?] output"},
    {"global float *p", "put(p + 1);", "float[?] output"},
    {"global float *p", "vstore2((float2)1, 0, p);", "float[?] output"},
    {"global float4 *p", "p[0].x = 1;", "float4[?] output"},
    {"global float *p", "p[0] += 1;", "float[?] random ? ?"},
    {"global float *p", "p[0] = p[1] * 2;", "float[?] random ? ?"},
    {"global int *p", "p[0] = 1; atomic_inc(p);", "int[?] random ? ?"},
    {"global int *p", "p[0] = 1; global int *q = p; q[1] = *q;", "int[?] random ? ?"},
    {"global Body *p", "p->mass = p[1].at.x;", "float[?*12] random ? ?"},
    {"global const Pair *p", "", "uchar[?*16] file ?"},
    {"global const void *p", "", "uchar[?] file ?"},
    {"global int (*p)[3]", "", "int[?*3] random ? ?"},
    {"local real *p", "", "float[?] local"},
    {"local int p[4]", "", "int[?] local"},
    {"local Pair *p", "", "uchar[?*16] local"},
    {"picture p", "get(p);", "uint4[?,?] image random ? ?"},
    {"write_only image2d_t p", "write_imagei(p, (int2)0, (int4)0);", "int4[?,?] image output"},
    {"image3d_t p", "", "float4[?,?,?] image random ? ?"},
    {"image2d_array_t p", "", "float4[?,?,?] image array random ? ?"},
    {"image1d_buffer_t p", "", "float4[?] image buffer random ? ?"},
    {"sampler_t p", "", "sampler_t ?"},
};

/* "" is whichever one clprobe finds; the others are tried where they are installed. */
static const char *const libraries[] = {"", "libclang-14.so.1", "libclang-15.so.1",
                                        "libclang-16.so.1", "libclang-19.so.1"};

START_TEST(each_kind_of_parameter_gets_its_arg_line)
{
    enter_sandbox();
    g_setenv("CLPROBE_LIBCLANG", libraries[_i], TRUE);
    g_autoptr(GString) list = g_string_new(NULL), body = g_string_new(NULL);
    g_autoptr(GRegex) name = g_regex_new("\\bp\\b", 0, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++) {
        g_autofree char *own = g_strdup_printf("p%02zu", i);
        g_autofree char *parameter =
            g_regex_replace_literal(name, parameters[i].parameter, -1, 0, own, 0, NULL);
        g_autofree char *use =
            g_regex_replace_literal(name, parameters[i].body, -1, 0, own, 0, NULL);
        g_string_append_printf(list, "%s%s", i ? ",\n" : "", parameter);
        g_string_append_printf(body, "{%s}\n", use);
    }
    g_autofree char *text =
        g_strdup_printf("%skernel void k(%s) {%s}", TYPES, list->str, body->str);
    write_file("k.cl", text);
    g_autoptr(Outcome) outcome = CLPROBE("init", "k.cl");
    if (_i > 0 && outcome->status == 3)
        return;
    assert_status(outcome, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++) {
        g_autofree char *line = g_strdup_printf("\narg: p%02zu %s\n", i, parameters[i].arg);
        assert_holds(outcome->out, line);
    }
}
END_TEST

static const struct {
    const char *source, *range;
} ranges[] = {
    {"kernel void k(int x) { get_global_id(0); }", "global: ?\narg"},
    {"int y() { return get_global_id(1); }\nkernel void k(int x) { y(); }", "global: ? ?\narg"},
    {"kernel void k(int x) { get_group_id(2); }", "global: ? ? ?\nlocal: ? ? ?\n"},
    {"kernel void k(int x) { barrier(CLK_LOCAL_MEM_FENCE); }", "global: ?\nlocal: ?\n"},
    {"#define W 4\n#define KERNEL __kernel __attribute__((reqd_work_group_size(W * W, 2, 1)))\n"
     "KERNEL void k(int x) {}",
     "global: ? ?\nlocal: 16 2\n"},
    {"enum { E = 3 };\nkernel __attribute__((reqd_work_group_size((8), E, sizeof(short)))) "
     "void k(int x) {} // \\",
     "global: ? ? ?\nlocal: 8 3 2\n"},
    {"kernel __attribute__((reqd_work_group_size(64, 1, 1))) void k(int x);\nvoid k(int x) {}",
     "global: ?\nlocal: 64\n"},
    {"\xEF\xBB\xBF// caf\xE9\r\nkernel void k(int x)\r\n{\tget_global_id(1); }\r\n",
     "global: ? ?\n"},
};

START_TEST(the_range_has_the_dimensions_and_the_group_that_the_kernel_asks_for)
{
    enter_sandbox();
    write_file("k.cl", ranges[_i].source);
    expect(0, ranges[_i].range, "init", "k.cl");
}
END_TEST

static void write_project(void)
{
    set_scene("device\n");
    write_file("app/my headers/real.h", "typedef REAL real;\n");
    write_file("app/src/k.cl", "#include <real.h>\nkernel void k(real x) {}\n");
    ck_assert_int_eq(g_mkdir_with_parents("probes/deep", 0777), 0);
    ck_assert_int_eq(symlink("probes/deep", "link"), 0);
}

#define INIT_PROJECT "init", "app/src/k.cl", "-I", "app/my headers", "-DREAL=double"

static const struct {
    const char *output, *lines;
} places[] = {
    {"p.cl", "source: app/src/k.cl\nplain: k\noptions: -I \"app/my headers\" -DREAL=double\n"},
    {"app/src/p.cl", "source: k.cl\nplain: k\noptions: -I \"../my headers\" -DREAL=double\n"},
    {"probes/deep/p.cl", "source: ../../app/src/k.cl\n"},
    {"link/p.cl", "source: ../../app/src/k.cl\n"},
};

START_TEST(paths_are_right_from_where_the_probe_is_saved)
{
    write_project();
    expect(0, "", INIT_PROJECT, "-o", places[_i].output);
    g_autofree char *probe = read_file(places[_i].output);
    assert_holds(probe, places[_i].lines);
    assert_holds(probe, "arg: x double ?\n");
    expect(0, "typedef REAL real;", "explain", places[_i].output, "--all-rows");
}
END_TEST

START_TEST(a_redirection_to_a_probe_file_counts_as_its_place)
{
    write_project();
    assert_shell("$CLPROBE init app/src/k.cl -I 'app/my headers' -D REAL=int >probes/p.cl", "");
    ck_assert(file_holds("probes/p.cl", "source: ../app/src/k.cl\n"));
}
END_TEST

START_TEST(a_probe_with_marks_is_not_launched)
{
    write_project();
    script_driver("acme", "device\njournal at=launch\n");
    expect(0, "", INIT_PROJECT, "-o", "p.cl");
    expect(2, "p.cl:7", "p.cl");
    g_autofree char *journal = driver_journal("acme");
    ck_assert_str_eq(journal, "");
}
END_TEST

static const struct {
    const char *source, *argument, *cause;
} refusals[] = {
    {"kernel void a() {}\nvoid f() {}\nkernel void b() {}", NULL,
     "2 kernels; name one after the file:\n  a\n  b\n"},
    {"kernel void a() {}", "b", "no kernel named 'b'; it has:\n  a\n"},
    {"#ifdef ON\nkernel void a() {}\n#endif", NULL, "k.cl defines no kernel"},
    {"#include \"bad.h\"\n", NULL, "builds it with\nbad.h:2:1: error: unknown type name 'REAL'"},
    {"\n#include \"gone.h\"\n", NULL, "k.cl:2:10: error: 'gone.h' file not found"},
    {"kernel void a(pipe int p) {}", "--options=-cl-std=CL2.0",
     "cannot pass the read_only pipe int"},
    {"kernel void a() {}", "--options=-cl-std=CL9", "with the options -cl-std=CL9"},
    {"kernel void a() {}", NULL, "takes no arguments"},
    {"kernel void a(int x) {}", "-DEND=*/", "a header cannot hold"},
    {"kernel void a() {}", "--output=k.cl", "k.cl is a source or an input"},
    {"#include \"table.txt\"\nkernel void a(int x) {}", "--output=table.txt",
     "is a source or an input"},
    {"#pragma clang __debug crash\nkernel void a() {}", NULL, "libclang"},
};

START_TEST(what_cannot_be_drafted_is_refused_with_the_cause)
{
    enter_sandbox();
    write_file("k.cl", refusals[_i].source);
    write_file("bad.h", "\nREAL f();\n");
    write_file("table.txt", "\n");
    g_autoptr(Outcome) outcome = CLPROBE("init", "k.cl", refusals[_i].argument);
    assert_status(outcome, 2);
    assert_holds(outcome->err, refusals[_i].cause);
    ck_assert_str_eq(outcome->out, "");
    ck_assert(file_holds("k.cl", refusals[_i].source));
}
END_TEST

START_TEST(options_that_only_a_driver_knows_are_kept_but_not_given_to_libclang)
{
    enter_sandbox();
    write_file("k.cl", "#if __FAST_RELAXED_MATH__ && __OPENCL_VERSION__ >= 200\n"
                       "kernel void k(T x) {}\n#endif\n");
    g_autoptr(Outcome) outcome = CLPROBE(
        "init", "k.cl", "--options=-cl-nv-verbose -cl-std=CL2.0 -D T=int -cl-fast-relaxed-math");
    assert_holds(outcome->out, "options: -cl-nv-verbose -cl-std=CL2.0 -D T=int -cl-fast");
    assert_holds(outcome->out, "arg: x int ?");
}
END_TEST

static const char *const wrong_libraries[][2] = {{"/no/such/libclang.so", "cannot open"},
                                                 {"libm.so.6", "libm.so.6 lacks clang_"}};

START_TEST(without_libclang_it_says_what_to_install)
{
    set_scene("device\n");
    g_setenv("CLPROBE_LIBCLANG", wrong_libraries[_i][0], TRUE);
    g_autoptr(Outcome) outcome = CLPROBE("init", "a.cl", "plain");
    assert_status(outcome, 3);
    assert_holds(outcome->err, wrong_libraries[_i][1]);
    assert_holds(outcome->err, "apt install libclang-dev");
    expect(0, ",ok,yes,", "--format=csv", "a.cl");
}
END_TEST

START_TEST(a_type_with_thousands_of_fields_is_just_bytes)
{
    enter_sandbox();
    g_autoptr(GString) text = g_string_new("typedef char S0;\n");
    for (int i = 0; i < 14; i++)
        g_string_append_printf(text, "typedef struct {S%d a, b;} S%d;\n", i, i + 1);
    g_string_append(text, "kernel void k(global S14 *p) {}");
    write_file("k.cl", text->str);
    expect(0, "arg: p uchar[?*16384] file ?", "init", "k.cl");
}
END_TEST

START_TEST(a_damaged_file_gets_a_probe_that_loads_or_an_error)
{
    enter_sandbox();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *whole =
        g_strconcat(TYPES, "kernel void k(Loose l, reals r, picture p) { put(r); get(p); }", NULL);
    for (int i = 0; i < 20; i++) {
        g_autofree char *text = i ? mutate(random, whole) : g_strdup(whole);
        write_file("k.cl", text);
        g_autoptr(Outcome) outcome = CLPROBE("init", "k.cl");
        ck_assert_msg(outcome->status == 0 || (i && outcome->status == 2), "%s", outcome->err);
        assert_lacks(outcome->err, "libclang");
        write_file("p.cl", outcome->out);
        if (outcome->status == 0)
            expect(0, "p", "probes", "p.cl");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_of_parameter_gets_its_arg_line, 0,
                        (int)G_N_ELEMENTS(libraries));
    tcase_add_loop_test(tests, the_range_has_the_dimensions_and_the_group_that_the_kernel_asks_for,
                        0, (int)G_N_ELEMENTS(ranges));
    tcase_add_loop_test(tests, paths_are_right_from_where_the_probe_is_saved, 0,
                        (int)G_N_ELEMENTS(places));
    tcase_add_test(tests, a_redirection_to_a_probe_file_counts_as_its_place);
    tcase_add_test(tests, a_probe_with_marks_is_not_launched);
    tcase_add_loop_test(tests, what_cannot_be_drafted_is_refused_with_the_cause, 0,
                        (int)G_N_ELEMENTS(refusals));
    tcase_add_test(tests, options_that_only_a_driver_knows_are_kept_but_not_given_to_libclang);
    tcase_add_loop_test(tests, without_libclang_it_says_what_to_install, 0,
                        (int)G_N_ELEMENTS(wrong_libraries));
    tcase_add_test(tests, a_type_with_thousands_of_fields_is_just_bytes);
    tcase_add_test(tests, a_damaged_file_gets_a_probe_that_loads_or_an_error);
}
