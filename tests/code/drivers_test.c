/* Code evidence from a GPU's own driver. The scripted one hands out what the vendors' real
 * compilers made. */
#include <sys/wait.h>
#include <unistd.h>

#include "code/compilers/backend.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

#define NVIDIA "platform name='NVIDIA CUDA'\ndevice name=Card extensions=cl_nv_compiler_options\n"

static const struct {
    const Backend *backend;
    const char *chip, *platform;
} gpus[] = {{&amd_backend, "gfx1030", "AMD Accelerated Parallel Processing"},
            {&amd_backend, "gfx90a:xnack-", "AMD Accelerated Parallel Processing"},
            {&intel_backend, "tgllp", "Intel(R) OpenCL Graphics"},
            {&intel_backend, "dg2", "Intel(R) OpenCL Graphics"}};

#define KERNEL(name, x)                                                                            \
    "kernel void " name "(global const float *in, global float *out, uint trips, uint zero)\n"     \
    "{ const float a = in[get_global_id(0) & 4095]; float acc = 0;\n"                              \
    "  for (uint i = 0; i < trips; i++) acc = acc * 0.5f + (" x ");\n"                             \
    "  out[get_global_id(0)] = acc; }\n"

static const char PROBE[] =
    "__attribute__((noinline)) float far(float x) { return 1 / (1 + 2 / (1 + 3 / (1 + x))); "
    "}\n" KERNEL("plain", "far(acc)") KERNEL("hand", "a") KERNEL("control", "far(acc + 1)");

/* In a process of its own, since the compilers leak. */
static bool write_binary(int index)
{
    const pid_t child = check_fork();
    if (child == 0) {
        const Backend *backend = gpus[index].backend;
        void *compiler = backend->open(gpus[index].chip, device_new(), NULL);
        GBytes *binary = compiler ? backend->build(compiler, PROBE, "", NULL) : NULL;
        _exit(!binary || !g_file_set_contents("binary", g_bytes_get_data(binary, NULL),
                                              (gssize)g_bytes_get_size(binary), NULL));
    }
    waitpid(child, NULL, 0);
    return have(g_file_test("binary", G_FILE_TEST_EXISTS), "the offline compilers");
}

static void script_gpu(int index)
{
    g_autofree char *script = g_strdup_printf(
        "platform name='%s'\ndevice name=Card\nbinary file=binary\n", gpus[index].platform);
    script_driver("gpu", script);
    write_file("p.cl", PROBE);
    allow_driver_leaks();
}

/* The offline compiler adds line information for a stored run, and the driver's binary has none. */
START_TEST(a_normal_run_reads_the_code_that_inspect_counts)
{
    enter_sandbox();
    if (!write_binary(_i))
        return;
    script_gpu(_i);
    g_autofree char *target =
        g_strdup_printf("--target=%s:%s", gpus[_i].backend->vendor, gpus[_i].chip);
    g_autoptr(Outcome) offline =
        CLPROBE("inspect", target, "--results=runs", "--format=csv", "--timeout=600", "p.cl");
    g_autoptr(Outcome) run = CLPROBE("--shape=parallel", "--format=csv", "--timeout=600", "p.cl");
    assert_status(run, 0);
    check_column(run, "p", "evidence", "^timing code$", __FILE__, __LINE__);
    assert_findings(offline, "p", "no");
    g_autoptr(GPtrArray) expected = csv_rows(offline->out), found = csv_rows(run->out);
    static const char *const columns[] = {"verdict",           "isa",          "plain_cost",
                                          "hand_cost",         "control_cost", "plain_registers",
                                          "plain_spill_bytes", "simd_width"};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        ck_assert_str_eq(csv_value(found, 1, columns[i]), csv_value(expected, 0, columns[i]));
}
END_TEST

START_TEST(a_binary_that_cannot_be_read_fails_nothing)
{
    enter_sandbox();
    script_gpu(_i);
    write_file("binary", "\177ELF and nothing more");
    g_autoptr(Outcome) outcome =
        CLPROBE("--shape=parallel", "--format=csv", "--timeout=600", "p.cl");
    assert_status(outcome, 0);
    assert_findings(outcome, "p", "yes( skipped)?");
}
END_TEST

START_TEST(without_the_disassembler_a_run_has_only_timings)
{
    enter_sandbox();
    script_gpu(_i);
    g_setenv("CLPROBE_COMGR", "/no/such.so", TRUE);
    g_setenv("CLPROBE_OCLOC", "/no/such", TRUE);
    g_autoptr(Outcome) outcome = CLPROBE("--shape=parallel", "--format=csv", "p.cl");
    assert_findings(outcome, "p", "yes");
    expect(3, "ocloc", "--evidence=code", "p.cl");
}
END_TEST

/* gemm.ptx is what NVIDIA's driver made of gemm.cl, with line information. An option that ptxas
 * refuses stands for a toolkit that is older than the driver. */
START_TEST(nvidias_ptx_gives_the_line_and_the_store)
{
    static const char *const cases[][2] = {{"--options=", "sass"},
                                           {"--options=-cl-nv-opt-level=x", "ptx"}};
    g_autofree char *cuda = extra_driver("cuda");
    if (!cuda)
        return;
    enter_sandbox();
    g_autofree char *tools = g_build_filename(cuda, "bin", NULL);
    g_setenv("PATH", tools, TRUE);
    script_driver("gpu", NVIDIA "binary file='" SOURCE_DIR "'/tests/code/listings/gemm.ptx\n");
    const char *gemm = SOURCE_DIR "/tests/code/listings/gemm.cl";
    expect(0, "gemm.cl:8 has a store in every trip on Card", "inspect", "-d", "nvidia",
           cases[_i][0], "--timeout=600", gemm);
    g_autoptr(Outcome) outcome =
        CLPROBE("inspect", "-d", "nvidia", cases[_i][0], "--format=csv", "--timeout=600", gemm);
    check_column(outcome, "gemm/gemm", "isa", cases[_i][1], __FILE__, __LINE__);
    check_column(outcome, "gemm/gemm", "occupancy", _i == 0 ? "^16$" : "^$", __FILE__, __LINE__);
}
END_TEST

START_TEST(line_information_that_changes_the_code_is_not_used)
{
    enter_sandbox();
    g_autofree char *ptx = read_file(SOURCE_DIR "/tests/code/listings/gemm.ptx");
    g_autoptr(GString) other = g_string_new(ptx);
    ck_assert(g_string_replace(other, "fma.rn.f32", "mad.rn.f32", 0) > 0);
    write_file("lines.ptx", other->str);
    script_driver("gpu", NVIDIA
                  "binary file='" SOURCE_DIR
                  "'/tests/code/listings/gemm.ptx\nbinary options=-nv-line-info file=lines.ptx\n");
    g_autoptr(Outcome) outcome = CLPROBE("inspect", "-d", "nvidia", "--options=-cl-nv-opt-level=x",
                                         "--all-rows", SOURCE_DIR "/tests/code/listings/gemm.cl");
    assert_holds(outcome->out, "fma.rn.f32");
    assert_lacks(outcome->out, "mad.rn.f32");
}
END_TEST

void add_tests(TCase *tests)
{
    const int count = (int)G_N_ELEMENTS(gpus);
    tcase_add_loop_test(tests, a_normal_run_reads_the_code_that_inspect_counts, 0, count);
    tcase_add_loop_test(tests, a_binary_that_cannot_be_read_fails_nothing, 1, count - 1);
    tcase_add_loop_test(tests, without_the_disassembler_a_run_has_only_timings, 1, count - 1);
    tcase_add_loop_test(tests, nvidias_ptx_gives_the_line_and_the_store, 0, 2);
    tcase_add_test(tests, line_information_that_changes_the_code_is_not_used);
}
