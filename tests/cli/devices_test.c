/* Every registered driver is found, or explained. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

START_TEST(drivers_without_devices_are_shown_with_the_reason)
{
    set_scene("device name=Card\n");
    script_driver("empty", "platform name=Bare\n");
    register_driver("broken", "/no/such/libdriver.so");
    g_autoptr(Outcome) outcome = CLPROBE("devices");
    assert_status(outcome, 1);
    assert_holds(outcome->out, "Card");
    assert_holds(outcome->out, "no device");
    assert_holds(outcome->out, "does not load: /no/such/libdriver.so: cannot open");
}
END_TEST

static const char *const stages[] = {"crash at=load",     "crash at=platforms", "hang at=platforms",
                                     "quit at=platforms", "crash at=devices",   "error at=devices"};

START_TEST(a_driver_that_takes_enumeration_down_hides_no_other)
{
    set_scene("device name=Card\n");
    g_autofree char *script =
        g_strconcat("platform name=Bad\ndevice name=Other\n", stages[_i], NULL);
    script_driver("bad", script);
    g_autoptr(Outcome) outcome = CLPROBE("--all-platforms", "--format=csv", "--timeout=20", "a.cl");
    assert_status(outcome, 1);
    assert_findings(outcome, "a", "yes yes");
    ck_assert(strstr(outcome->err, "bad.so") || strstr(outcome->err, "platform Bad"));
}
END_TEST

START_TEST(the_parent_loads_no_driver_and_workers_have_no_cache)
{
    set_scene("device\njournal at=load name=CUDA_CACHE_DISABLE\n");
    Background run = START_CLPROBE("a.cl");
    g_autofree char *loaded_by_a_child = g_strdup_printf(" %d 0 1\n", run.pid);
    g_autoptr(Outcome) outcome = finish_program(&run);
    assert_status(outcome, 0);
    g_autofree char *journal = driver_journal("acme");
    assert_holds(journal, loaded_by_a_child);
    ck_assert_ptr_eq(strchr(journal, '\n'), strrchr(journal, '\n'));
}
END_TEST

START_TEST(every_device_of_clinfo_is_listed_under_its_number)
{
    set_scene("device name=First\ndevice name=Second\n");
    allow_driver_leaks();
    assert_shell("cp /etc/OpenCL/vendors/pocl.icd drivers\n"
                 "clinfo -l --raw | sed -nE 's/^([0-9]+)\\.([0-9]+): /\\1:\\2,/p' >theirs\n"
                 "$CLPROBE devices --format csv | tail -n +2 | cut -d, -f1,4 | diff - theirs && wc "
                 "-l <theirs",
                 "3");
}
END_TEST

/* Loaded after Debian's PoCL, Intel's runtime vanishes. Loaders go by the folder's own order. */
START_TEST(pocl_and_intel_are_both_probed_in_either_order)
{
    g_autofree char *intel = extra_driver("intel-2026");
    if (!intel)
        return;
    use_pocl();
    g_autofree char *entry = g_build_filename(intel, "etc/OpenCL/vendors", NULL);
    g_setenv("INTEL", entry, TRUE);
    g_autofree char *library = shell("head -n 1 \"$INTEL\"/*.icd");
    g_autofree char *pocl = shell("cat /etc/OpenCL/vendors/pocl.icd");
    register_driver("a", _i ? library : pocl);
    register_driver("b", _i ? pocl : library);
    write_probe("a.cl");
    assert_shell("$CLPROBE --all-platforms --shape single --timeout 600 --format csv a.cl | tail "
                 "-n +2 | cut -d, -f1,8 | sort | xargs",
                 "intel,ok pocl,ok");
}
END_TEST

START_TEST(the_cuda_loader_and_its_variable_work)
{
    g_autofree char *cuda = extra_driver("cuda");
    if (!cuda)
        return;
    set_scene("device name=Card\n");
    g_setenv("CUDA", cuda, TRUE);
    assert_shell(
        "mkdir loader && cp -L \"$CUDA\"/lib/libOpenCL.so.1 loader && rm drivers/acme.icd\n"
        "LD_LIBRARY_PATH=$PWD/loader OCL_ICD_FILENAMES=$PWD/drivers/acme.so "
        "$CLPROBE --shape single --format csv a.cl | tail -n +2 | cut -d, -f2,9",
        "Card,yes");
}
END_TEST

START_TEST(a_library_registered_under_two_names_is_probed_once)
{
    set_scene("device name=Card\n");
    assert_shell("ln -s acme.so drivers/alias.so\n"
                 "LD_LIBRARY_PATH=$PWD/drivers OCL_ICD_FILENAMES=alias.so $CLPROBE --all-platforms "
                 "--shape single --format csv a.cl | tail -n +2 | cut -d, -f2,9",
                 "Card,yes");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_library_registered_under_two_names_is_probed_once);
    tcase_add_test(tests, drivers_without_devices_are_shown_with_the_reason);
    tcase_add_loop_test(tests, a_driver_that_takes_enumeration_down_hides_no_other, 0,
                        (int)G_N_ELEMENTS(stages));
    tcase_add_test(tests, the_parent_loads_no_driver_and_workers_have_no_cache);
    tcase_add_test(tests, every_device_of_clinfo_is_listed_under_its_number);
    tcase_add_loop_test(tests, pocl_and_intel_are_both_probed_in_either_order, 0, 2);
    tcase_add_test(tests, the_cuda_loader_and_its_variable_work);
}
