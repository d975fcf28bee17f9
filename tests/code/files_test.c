/* `inspect` on files that are no probes, with the vendors' real compilers. */
#include <jansson.h>

#include "base/schema.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/suite.h"

#define INSPECT(...) CLPROBE("inspect", targets[_i], "--timeout=600", __VA_ARGS__)
#define expect_inspect(status, part, ...)                                                          \
    expect(status, part, "inspect", targets[_i], "--timeout=600", __VA_ARGS__)

enum { AMD, INTEL, TARGET_COUNT };
static const char *const targets[] = {"--target=amd:gfx1030", "--target=intel:tgllp"};

#define SMALL(name) "kernel void " name "(global int *a) { a[get_global_id(0)] += 1; }\n"

/* LIVE values stay alive through a loop. */
static const char LIVE[] = "#define EACH _Pragma(\"unroll\") for (int i = 0; i < LIVE; i++)\n"
                           "kernel void live(global float *a, int n)\n"
                           "{\n"
                           "    float v[LIVE];\n"
                           "    EACH v[i] = a[get_global_id(0) + i * 1024];\n"
                           "    for (int k = 0; k < n; k++)\n"
                           "        EACH v[i] = v[i] * v[(i + 7) % LIVE] + 0.5f;\n"
                           "    EACH a[get_global_id(0) + i * 1024] = v[i];\n"
                           "}\n";

static bool enter(int _i)
{
    enter_sandbox();
    allow_driver_leaks();
    g_autofree char *gemm = read_file(SOURCE_DIR "/tests/code/listings/gemm.cl");
    write_file("gemm.cl", gemm);
    if (_i == INTEL)
        return have_program("ocloc");
    write_file("trial.cl", SMALL("trial"));
    g_autoptr(Outcome) outcome = INSPECT("--format=csv", "trial.cl");
    return have(outcome->status != 3, "AMD's compiler");
}

/* The one loop that the JSON has for this line of the source. */
static const json_t *loop_at(const json_t *document, int line)
{
    const json_t *loops = json_object_get(document, "loops"), *found = NULL;
    for (size_t i = 0; i < json_array_size(loops); i++) {
        if (json_integer_value(json_object_get(json_array_get(loops, i), "line")) != line)
            continue;
        ck_assert_msg(!found, "line %d has two loops", line);
        found = json_array_get(loops, i);
    }
    ck_assert_msg(found, "line %d has no loop", line);
    return found;
}

static double figure(const json_t *loop, const char *key)
{
    return json_number_value(json_object_get(loop, key));
}

START_TEST(a_sum_in_memory_is_named_by_its_line)
{
    if (!enter(_i))
        return;
    g_autoptr(Outcome) outcome = INSPECT("--all-rows", "gemm.cl");
    assert_status(outcome, 0);
    assert_holds(outcome->out, "gemm.cl:7: for (int k = 0; k < n; k++)");
    assert_holds(outcome->out, "gemm.cl:8 has a store in every trip");
    assert_holds(outcome->out, "; gemm.cl:8  c[i * n + j] += alpha");
    assert_holds(outcome->out, _i == AMD ? "s_endpgm" : "end of thread");
}
END_TEST

START_TEST(loops_are_counted_by_the_trips_of_the_source)
{
    if (!enter(_i))
        return;
    write_file("loops.cl", "__attribute__((noinline)) float far(float x) { return x * x + 1; }\n"
                           "kernel void loops(global float *a, global float *b, int n)\n"
                           "{\n"
                           "    const int id = get_global_id(0);\n"
                           "    _Pragma(\"unroll 4\") for (int i = 0; i < n; i++)\n"
                           "        a[i * 64 + id] = b[i * 64 + id] * 3;\n"
                           "    _Pragma(\"unroll 1\") for (int i = 0; i < n; i += 4) {\n"
                           "        if (b[i + id] > 0)\n"
                           "            a[i + id] = b[id] / a[id];\n"
                           "    }\n"
                           "    _Pragma(\"unroll 1\") for (int i = 0; i < n; i++)\n"
                           "        _Pragma(\"unroll 1\") for (int k = 0; k < i; k++)\n"
                           "            a[id] = far(b[k * 64 + id]);\n"
                           "}\n");
    static const struct {
        int line;
        double depth, loads, stores, divisions, calls, always;
    } loops[] = {{5, 1, 1, 1, 0, 0, 1},
                 {7, 1, 3, 1, 1, 0, 0},
                 {11, 1, 0, 0, 0, 0, 0},
                 {12, 2, 1, 1, 0, 1, 1}};
    g_autoptr(Outcome) outcome = INSPECT("--format=json", "loops.cl");
    g_autoptr(json_t) document = json_loads(outcome->out, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        const json_t *loop = loop_at(document, loops[i].line);
        const double found[] = {
            figure(loop, "depth"),
            figure(loop, "loads"),
            figure(loop, "stores"),
            figure(loop, "divisions"),
            figure(loop, "calls"),
            (double)json_array_size(json_object_get(loop, "lines_storing_every_trip"))};
        const double wanted[] = {loops[i].depth,     loops[i].loads, loops[i].stores,
                                 loops[i].divisions, loops[i].calls, loops[i].always};
        for (size_t k = 0; k < G_N_ELEMENTS(found); k++)
            ck_assert_msg(found[k] == wanted[k], "line %d, figure %zu: %g", loops[i].line, k,
                          found[k]);
    }
}
END_TEST

START_TEST(each_kernel_has_a_row_with_its_own_figures)
{
    if (!enter(_i))
        return;
    write_file("include/size.h", "#define SIZE (COUNT * 256)\n");
    write_file("two.cl", "#include <size.h>\n" SMALL(
                             "small") "kernel void shared(global int *a)\n"
                                      "{ local int t[SIZE]; t[a[0]] = a[get_global_id(0)]; "
                                      "barrier(CLK_LOCAL_MEM_FENCE); a[1] = t[a[2]]; }\n");
    g_autoptr(Outcome) outcome =
        INSPECT("--format=csv", "-I", "include", "-D", "COUNT=60", "two.cl");
    assert_status(outcome, 0);
    check_column(outcome, "two/shared", "kernel", "^shared$", __FILE__, __LINE__);
    check_column(outcome, "two/small", "verdict", "^$", __FILE__, __LINE__);
    ck_assert_double_eq(probe_figure(outcome, "two/shared", "local_bytes"), 60 * 1024);
    ck_assert_double_eq(probe_figure(outcome, "two/small", "local_bytes"), 0);
    ck_assert_double_eq(probe_figure(outcome, "two/small", "simd_width"), 32);
    ck_assert_double_eq(probe_figure(outcome, "two/small", "plain_spill_bytes"), 0);
    ck_assert_double_lt(probe_figure(outcome, "two/small", "plain_registers"), 64);
    check_column(outcome, "two/small", "occupancy", _i == AMD ? "^16$" : "^$", __FILE__, __LINE__);
    check_column(outcome, "two/shared", "occupancy_limit", _i == AMD ? "^local memory$" : "^$",
                 __FILE__, __LINE__);
}
END_TEST

START_TEST(intels_spills_and_width_are_those_that_ocloc_prints)
{
    if (!enter(_i))
        return;
    write_file("live.cl", LIVE);
    g_autofree char *printed =
        shell("ocloc compile -file live.cl -device tgllp -options -DLIVE=120");
    g_auto(GStrv) parts =
        g_regex_split_simple("compiled SIMD(\\d+) .* spilled around (\\d+)", printed, 0, 0);
    ck_assert_msg(g_strv_length(parts) == 4, "%s", printed);
    g_autoptr(Outcome) outcome = INSPECT("--format=csv", "-DLIVE=120", "live.cl");
    ck_assert_double_eq(probe_figure(outcome, "live/live", "simd_width"),
                        g_ascii_strtod(parts[1], NULL));
    ck_assert_double_eq(probe_figure(outcome, "live/live", "plain_spill_bytes"),
                        32 * g_ascii_strtod(parts[2], NULL));
}
END_TEST

START_TEST(a_plain_file_is_stored_and_gated)
{
    if (!enter(_i))
        return;
    write_file("k.cl", "#include \"live.h\"\n" SMALL("small"));
    write_file("live.h", LIVE);
    expect_inspect(0, "small", "-DLIVE=4", "--results=runs", "k.cl");
    expect_inspect(0, "Passed", "-DLIVE=4", "--results=runs", "--baseline=runs", "k.cl");
    expect(0, "; live.h:7", "explain", "--all-rows", "k/live", "runs");
    write_file("k.cl", "#include \"live.h\"\nnonsense\n");
    expect_inspect(1, "k.cl:2", "-DLIVE=4", "--results=runs", "--baseline=runs", "k.cl");
}
END_TEST

START_TEST(a_kernel_that_one_compiler_lacks_has_its_reason)
{
    if (!enter(AMD) || !have_program("ocloc"))
        return;
    write_file("one.cl", SMALL("both") "#ifdef __AMDGCN__\n" SMALL("only") "#endif\n");
    write_file("two.cl", SMALL("fine") "#ifndef __AMDGCN__\n#error not here\n#endif\n");
    write_file("none.cl", "#ifdef __AMDGCN__\n" SMALL("only") "#endif\n");
    g_autoptr(Outcome) outcome =
        INSPECT(targets[INTEL], "--format=csv", "one.cl", "two.cl", "none.cl");
    check_column(outcome, "none/only", "status", "^ok skipped$", __FILE__, __LINE__);
    assert_status(outcome, 1);
    check_column(outcome, "one/both", "status", "^ok ok$", __FILE__, __LINE__);
    check_column(outcome, "one/only", "status", "^ok skipped$", __FILE__, __LINE__);
    check_column(outcome, "two/fine", "status", "^ok build-failed$", __FILE__, __LINE__);
    assert_note(outcome, "two/fine", "not here");
}
END_TEST

START_TEST(probes_that_share_a_source_compile_it_once)
{
    if (!enter(_i))
        return;
    write_file(
        "counting",
        "#!/bin/sh\n[ $1 != compile ] || cat \"$3\" >>\"${0%/*}/sources\"\nexec ocloc \"$@\"\n");
    g_free(shell("chmod +x counting"));
    write_file("app/program.cl", SMALL("a") SMALL("b") SMALL("c"));
    for (const char *kernel = "abc"; *kernel; kernel++) {
        g_autofree char *path = g_strdup_printf("app/%c.cl", *kernel);
        g_autofree char *text = g_strdup_printf(
            "/*!\nsource: program.cl\nplain: %c\nglobal: 64\narg: a int[64] output\n!*/\n",
            *kernel);
        write_file(path, text);
    }
    g_autoptr(Outcome) outcome = INSPECT("--format=csv", "--ocloc=./counting", "--jobs=3", "app");
    check_column(outcome, "c", "kernel", "^c$", __FILE__, __LINE__);
    assert_shell("grep -c 'void b' sources", "1");
}
END_TEST

START_TEST(equal_counts_with_a_store_do_not_promise_little_to_gain)
{
    if (!enter(_i))
        return;
    write_file("sum.cl",
               "#define KERNEL(name, start, step, end) kernel void name(global float *in, global "
               "float *out, uint trips, uint zero) "
               "{ const int id = get_global_id(0); start; _Pragma(\"unroll 1\") for (uint i = 0; i "
               "< trips; i++) step += sqrt(in[i * 64 + id]) / in[i + id]; end; }\n"
               "KERNEL(plain, , out[id], )\nKERNEL(hand, float sum = out[id], sum, out[id] = "
               "sum)\nKERNEL(control, , out[id], )\n");
    g_autoptr(Outcome) outcome = INSPECT("--format=csv", "sum.cl");
    assert_note(outcome, "sum", "plain has more memory accesses in a trip than hand");
    expect_inspect(0, _i == AMD ? "- |   global_store_dword" : "- |   send", "--all-rows",
                   "sum.cl");
}
END_TEST

static const char INVARIANTS[] =
    "float series(float x, int m)\n{\n    float s = 0;\n"
    "    _Pragma(\"unroll 1\") for (int j = 0; j < m; j++)\n        s = s * x + 1;\n    return "
    "s;\n}\n"
    "kernel void k(global float *a, global const float *s, float x, int n, int m)\n{\n"
    "    const int id = get_global_id(0);\n"
    "    for (int i = 0; i < n; i++) {\n"
    "        a[i * 64 + id] *= s[0] + ((x * x + 3) * x + 5) * x;\n"
    "        a[i * 64 + id] += series(x, m);\n"
    "    }\n}\n";

START_TEST(only_the_invariants_that_are_left_are_marked)
{
    if (!enter(_i))
        return;
    write_file("k.cl", INVARIANTS);
    g_autoptr(Outcome) outcome = INSPECT("k.cl", "gemm.cl");
    if (!have(!strstr(outcome->err, "libclang"), "libclang"))
        return;
    assert_holds(outcome->out, "k.cl:12: `s[0]");
    assert_holds(outcome->out, "k.cl:13: `series(x, m)` is invariant");
    assert_holds(outcome->out, "gemm.cl:8: `c[i * n + j]` could stay in a register");
    write_file(
        "k.cl",
        "kernel void k(global float *a, float x, int n)\n{\n    for (int i = 0; i < n; i++)\n"
        "        a[i + get_global_id(0)] *= sqrt((x * x + 3) / x);\n}\n");
    expect(0, "sqrt", "hoist", "k.cl");
    g_autoptr(Outcome) hoisted = INSPECT("k.cl");
    assert_lacks(hoisted->out, "is invariant");
}
END_TEST

START_TEST(hoist_judges_by_counts_and_says_so)
{
    if (!enter(_i))
        return;
    write_file(
        "k.cl",
        "kernel void k(global float *a, float x, int n)\n{\n    float s = a[get_global_id(0)];\n"
        "    for (int i = 0; i < n; i++)\n        s = s * s + sqrt((x * x + 3) / x);\n    "
        "a[get_global_id(0)] = s;\n}\n");
    g_autoptr(Outcome) outcome = CLPROBE("hoist", targets[_i], "--timeout=600", "--format=csv",
                                         "--patch=p.diff", "gemm.cl", "k.cl");
    if (!have(outcome->status != 3, "libclang"))
        return;
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_str_eq(csv_value(rows, 0, "outcome"), "patched");
    ck_assert_str_eq(csv_value(rows, 0, "speedup"), "");
    assert_holds(csv_value(rows, 0, "note"), "code evidence");
    assert_holds(outcome->out, ",hoisted,");
    assert_shell("patch -sp1 <p.diff && grep -c ^--- p.diff", "1");
    g_autoptr(Outcome) patched = INSPECT("gemm.cl");
    assert_holds(patched->out, "The loops of gemm");
    assert_lacks(patched->out, "has a store in every trip");
}
END_TEST

START_TEST(amd_follows_the_runtimes_wave_size)
{
    if (!enter(_i))
        return;
    g_setenv("GPU_ENABLE_WAVE32_MODE", "0", TRUE);
    g_autoptr(Outcome) outcome = INSPECT("--format=csv", "gemm.cl");
    ck_assert_double_eq(probe_figure(outcome, "gemm/gemm", "simd_width"), 64);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_invariants_that_are_left_are_marked, 0, TARGET_COUNT);
    tcase_add_loop_test(tests, hoist_judges_by_counts_and_says_so, AMD, AMD + 1);
    tcase_add_loop_test(tests, amd_follows_the_runtimes_wave_size, AMD, AMD + 1);
    tcase_add_loop_test(tests, a_sum_in_memory_is_named_by_its_line, 0, TARGET_COUNT);
    tcase_add_loop_test(tests, loops_are_counted_by_the_trips_of_the_source, 0, TARGET_COUNT);
    tcase_add_loop_test(tests, each_kernel_has_a_row_with_its_own_figures, 0, TARGET_COUNT);
    tcase_add_loop_test(tests, intels_spills_and_width_are_those_that_ocloc_prints, INTEL,
                        INTEL + 1);
    tcase_add_loop_test(tests, a_plain_file_is_stored_and_gated, AMD, AMD + 1);
    tcase_add_loop_test(tests, a_kernel_that_one_compiler_lacks_has_its_reason, AMD, AMD + 1);
    tcase_add_loop_test(tests, probes_that_share_a_source_compile_it_once, INTEL, INTEL + 1);
    tcase_add_loop_test(tests, equal_counts_with_a_store_do_not_promise_little_to_gain, 0,
                        TARGET_COUNT);
}
