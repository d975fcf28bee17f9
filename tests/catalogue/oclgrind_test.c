/* No built-in probe leaves its buffers or has a race. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

static bool use_oclgrind(void)
{
    enter_sandbox();
    if (!have_program("oclgrind"))
        return false;
    allow_driver_leaks();
    /* Oclgrind 21.10 deletes its images through the wrong type. */
    g_setenv("ASAN_OPTIONS", "new_delete_type_mismatch=0", TRUE);
    g_autofree char *library = shell("ls /usr/lib/oclgrind/liboclgrind-rt-icd.so");
    register_driver("oclgrind", library);
    g_setenv("OCLGRIND_DATA_RACES", "1", TRUE);
    g_setenv("OCLGRIND_CHECK_API", "0", TRUE);
    /* Two groups of a launch: its first and its last. */
    g_setenv("OCLGRIND_QUICK", "1", TRUE);
    return true;
}

START_TEST(oclgrind_is_heard)
{
    if (!use_oclgrind())
        return;
    write_file("over.cl", "/*!\nhand: plain\narg: out int[1] output\n!*/\nkernel void plain(global "
                          "int *out) { out[0] = out[9]; }\n");
    g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--verbose", "--shape=single", "over.cl");
    assert_holds(outcome->err, "Invalid read");
}
END_TEST

START_TEST(every_probe_is_clean)
{
    if (!runs_long_trials() || !use_oclgrind())
        return;
    g_autoptr(Outcome) outcome =
        CLPROBE("--check-only", "--verbose", "--format=csv", "--timeout=900");
    assert_status(outcome, 0);
    assert_lacks(outcome->out, ",skipped,");
    /* Each of its findings names the kernel. */
    const char *finding = strstr(outcome->err, "Kernel: ");
    ck_assert_msg(!finding, "%.2000s", finding ? MAX(finding - 200, outcome->err) : "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, oclgrind_is_heard);
    tcase_add_test(tests, every_probe_is_clean);
}
