/* The vendors' real compilers. */
#include "base/text.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

static const struct {
    const char *target, *library, *sine;
} compilers[] = {{"--target=amd:gfx1030", NULL, "^yes$"},
                 {"--target=AMD:gfx90a", "comgr-6.3.3", "^yes$"},
                 {"--target=intel:tgllp", NULL, "^(partial|no)$"},
                 {"--target=intel:dg2", NULL, "^(partial|no)$"}};

static bool use_compiler(int index)
{
    enter_sandbox();
    allow_driver_leaks();
    if (compilers[index].library) {
        g_autofree char *prefix = extra_driver(compilers[index].library);
        g_autofree char *library =
            prefix ? g_build_filename(prefix, "lib/libamd_comgr.so", NULL) : NULL;
        if (!library || !g_setenv("CLPROBE_COMGR", library, TRUE))
            return false;
    }
    write_probe("a.cl");
    g_autoptr(Outcome) outcome =
        CLPROBE("inspect", compilers[index].target, "--format=csv", "--timeout=600", "a.cl");
    if (!have(outcome->status != 3, "the offline compilers"))
        return false;
    assert_findings(outcome, "a", "yes");
    return true;
}

START_TEST(known_answers_come_from_the_code)
{
    if (!use_compiler(_i))
        return;
    g_autoptr(Outcome) outcome = CLPROBE(
        "inspect", compilers[_i].target, "--format=csv", "--timeout=600", "--probe=licm/nested/sin",
        "--probe=licm/guarded", "--probe=registers/live/320", "--probe=build/linked");
    assert_status(outcome, 0);
    check_column(outcome, "licm/nested/sin", "finding", compilers[_i].sine, __FILE__, __LINE__);
    assert_findings(outcome, "licm/guarded", "no");
    assert_findings(outcome, "build/linked", "skipped");
    check_column(outcome, "licm/guarded", "speedup", "^$", __FILE__, __LINE__);
    ck_assert(probe_figure(outcome, "licm/guarded", "plain_registers") > 0);
    ck_assert(probe_figure(outcome, "licm/guarded", "plain_code_bytes") > 0);
    ck_assert(probe_figure(outcome, "registers/live/320", "plain_spill_bytes") > 0 ||
              probe_figure(outcome, "registers/live/320", "plain_registers") > 320);
    expect(0, "The generated code of licm/guarded", "explain", "licm/guarded");
    expect(0, "Passed", "inspect", compilers[_i].target, "--timeout=600", "--probe=licm/guarded",
           "--baseline=results");
    expect(0, "wrote", "repro", "licm/guarded", compilers[_i].target, "--timeout=600",
           "--output=out");
    assert_shell("test -s out/plain.txt && test -s out/hand.txt && ls -A tmp", "");
}
END_TEST

START_TEST(a_failure_names_its_cause)
{
    if (!use_compiler(_i))
        return;
    write_file("broken.cl", "\nkernel void plain(void) { nonsense; }\n");
    expect(1, "broken.cl:2:", "inspect", compilers[_i].target, "--timeout=600", "broken.cl");
    write_file("needs.cl", "/*!\nrequires: cl_khr_unheard_of\n!*/\nkernel void plain(), hand();\n");
    expect(0, "lacks cl_khr_unheard_of", "inspect", compilers[_i].target, "--timeout=600",
           "needs.cl");
    g_autofree char *unknown = g_strconcat(compilers[_i].target, "x", NULL);
    expect(2, "x'", "inspect", unknown, "--timeout=600", "a.cl");
}
END_TEST

START_TEST(a_missing_compiler_names_its_package)
{
    set_scene("device\n");
    expect(3, "libamd-comgr-dev", "inspect", "--target=amd:gfx1030", "--comgr=/no/such.so", "a.cl");
    expect(3, "intel-opencl-icd", "inspect", "--comgr=/no/such.so", "--ocloc=/no/such", "a.cl");
}
END_TEST

START_TEST(options_that_imply_each_other_compile)
{
    if (use_compiler(_i))
        expect(0, "ok,yes", "inspect", compilers[_i].target, "--format=csv", "--timeout=600",
               "--options=-cl-fast-relaxed-math -cl-finite-math-only", "a.cl");
}
END_TEST

/* The two loops run n and n / 16 times, and neither count is in the code. */
START_TEST(loops_of_unknown_length_decide_nothing)
{
    if (!use_compiler(_i))
        return;
    write_file("blocks.cl",
               "/*!\nglobal: 64\narg: o float[64] random 0 1\narg: n int 128\n!*/\n"
               "#define STEP s = s * s + 0.1f\n#define FOUR STEP; STEP; STEP; STEP\n"
               "#define KERNEL(name, count, body) kernel void name(global float *o, int n) { float "
               "s = o[get_global_id(0)]; for (int k = 0; k < count; k++) { body; } "
               "o[get_global_id(0)] = s; }\n"
               "KERNEL(plain, n, STEP)\nKERNEL(hand, n / 16, FOUR; FOUR; FOUR; FOUR)\n");
    expect(0, "ok,unclear,,,,\"it depends on how often a loop runs", "inspect",
           compilers[_i].target, "--format=csv", "--timeout=600", "blocks.cl");
}
END_TEST

START_TEST(a_probes_options_cannot_write_a_file)
{
    static const char *const options[] = {"-MD -MF notes", "-Wp,-MD,notes", "@more",
                                          "-DA=\"1 -MD -MF notes -DB=\""};
    if (!use_compiler(_i))
        return;
    write_file("notes", "kept");
    write_file("more", "-MD -MF notes");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *text = g_strdup_printf(
            "/*!\noptions: %s\n!*/\nkernel void k(global float *out) { *out = 1; }\n", options[i]);
        write_file("k.cl", text);
        g_autoptr(Outcome) outcome =
            CLPROBE("inspect", compilers[_i].target, "--format=csv", "--timeout=600", "k.cl");
        assert_holds(outcome->out, "is not known to be safe");
        ck_assert(file_holds("notes", "kept"));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_probes_options_cannot_write_a_file);
    tcase_add_loop_test(tests, loops_of_unknown_length_decide_nothing, 0,
                        (int)G_N_ELEMENTS(compilers));
    tcase_add_loop_test(tests, options_that_imply_each_other_compile, 0,
                        (int)G_N_ELEMENTS(compilers));
    tcase_add_loop_test(tests, known_answers_come_from_the_code, 0, (int)G_N_ELEMENTS(compilers));
    tcase_add_loop_test(tests, a_failure_names_its_cause, 0, (int)G_N_ELEMENTS(compilers));
    tcase_add_test(tests, a_missing_compiler_names_its_package);
}
