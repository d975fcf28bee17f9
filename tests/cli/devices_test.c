/* Every registered driver is found, or explained. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/manual.h"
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

/* The value in the journal's only line. */
static char *await_journalled_path(const char *stage)
{
    await(file_holds("drivers/libnvidia-opencl.so.journal", stage));
    g_autofree char *journal = driver_journal("libnvidia-opencl");
    return g_strchomp(g_strdup(strchr(journal, '/')));
}

START_TEST(nvidias_cache_serves_the_context_and_no_build)
{
    static const char *const points[] = {"context", "build"};
    enter_sandbox();
    write_probe("a.cl");
    g_autofree char *home = g_canonicalize_filename("cache", NULL);
    g_setenv("XDG_CACHE_HOME", home, TRUE);
    g_unsetenv("CUDA_CACHE_DISABLE");
    g_autofree char *script = g_strdup_printf(
        "device\njournal at=%s name=CUDA_CACHE_PATH\nhang at=%s\n", points[_i], points[_i]);
    script_driver("libnvidia-opencl", script);
    Background run = START_CLPROBE("--timeout=900", "a.cl");
    g_autofree char *cache = await_journalled_path(points[_i]);
    g_autofree char *entry = g_build_filename(cache, "entry", NULL);
    const bool is_open = g_mkdir_with_parents(entry, 0700) == 0;
    kill(run.pid, SIGTERM);
    outcome_free(finish_program(&run));
    ck_assert_int_eq(is_open, _i == 0);
    ck_assert_int_eq(g_file_test("cache/clprobe/nvidia/entry", G_FILE_TEST_IS_DIR), _i == 0);
}
END_TEST

START_TEST(nvidias_cache_stays_off_where_the_user_turned_it_off)
{
    enter_sandbox();
    write_probe("a.cl");
    g_setenv("CUDA_CACHE_DISABLE", "1", TRUE);
    script_driver("libnvidia-opencl", "device\njournal at=context name=CUDA_CACHE_DISABLE\n");
    expect(0, "yes", "a.cl");
    g_autofree char *journal = driver_journal("libnvidia-opencl");
    assert_holds(journal, " 0 1\n");
}
END_TEST

#define POCL_ENTRY "/etc/OpenCL/vendors/pocl.icd"

static char *library_of_entry(const char *path)
{
    char *text = read_file(path);
    text[strcspn(text, "\n")] = '\0';
    return text;
}

START_TEST(every_device_of_clinfo_is_listed_under_its_number)
{
    set_scene("device name=First\ndevice name=Second\n");
    allow_driver_leaks();
    g_autofree char *pocl = library_of_entry(POCL_ENTRY);
    register_driver("pocl", pocl);
    g_autoptr(Outcome) theirs = run_program((const char *const[]){"clinfo", "-l", "--raw", NULL});
    g_autoptr(GPtrArray) devices = captures("^([0-9]+\\.[0-9]+: .*)", theirs->out);
    g_autoptr(Outcome) ours = CLPROBE("devices", "--format=csv");
    g_autoptr(GPtrArray) rows = csv_rows(ours->out);
    ck_assert_uint_eq(devices->len, 3);
    ck_assert_uint_eq(rows->len, 3);
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *id = g_strdelimit(g_strdup(csv_value(rows, i, "id")), ":", '.');
        g_autofree char *line = g_strconcat(id, ": ", csv_value(rows, i, "device"), NULL);
        ck_assert_str_eq(line, devices->pdata[i]);
    }
}
END_TEST

/* Loaded after Debian's PoCL, Intel's runtime vanishes. Loaders go by the folder's own order. */
START_TEST(pocl_and_intel_are_both_probed_in_either_order)
{
    g_autofree char *intel = extra_driver("intel-2026");
    if (!intel)
        return;
    use_pocl();
    g_autofree char *vendors = g_build_filename(intel, "etc/OpenCL/vendors", NULL);
    g_autoptr(GPtrArray) entries = files_under(vendors);
    guint entry = 0;
    while (entry < entries->len && !g_str_has_suffix(entries->pdata[entry], ".icd"))
        entry++;
    ck_assert_uint_lt(entry, entries->len);
    g_autofree char *library = library_of_entry(entries->pdata[entry]);
    g_autofree char *pocl = library_of_entry(POCL_ENTRY);
    register_driver("a", _i ? library : pocl);
    register_driver("b", _i ? pocl : library);
    write_probe("a.cl");
    g_autoptr(Outcome) outcome =
        CLPROBE("--all-platforms", "--shape=single", "--timeout=600", "--format=csv", "a.cl");
    g_autofree char *found = csv_columns(outcome->out, "vendor status");
    ck_assert_msg(g_str_equal(found, "intel,ok pocl,ok") || g_str_equal(found, "pocl,ok intel,ok"),
                  "%s", found);
}
END_TEST

static void assert_probed_once_through(const char *filenames)
{
    g_autofree char *folder = g_canonicalize_filename("drivers", NULL);
    g_setenv("LD_LIBRARY_PATH", folder, TRUE);
    g_setenv("OCL_ICD_FILENAMES", filenames, TRUE);
    g_autoptr(Outcome) outcome =
        CLPROBE("--all-platforms", "--shape=single", "--format=csv", "a.cl");
    assert_columns(outcome, "device verdict", "Card,yes");
}

START_TEST(the_cuda_loader_and_its_variable_work)
{
    g_autofree char *cuda = extra_driver("cuda");
    if (!cuda)
        return;
    set_scene("device name=Card\n");
    g_autofree char *loader = g_build_filename(cuda, "lib/libOpenCL.so.1", NULL);
    ck_assert(g_file_test(loader, G_FILE_TEST_EXISTS));
    ck_assert_int_eq(symlink(loader, "drivers/libOpenCL.so.1"), 0);
    ck_assert_int_eq(remove("drivers/acme.icd"), 0);
    g_autofree char *driver = g_canonicalize_filename("drivers/acme.so", NULL);
    assert_probed_once_through(driver);
}
END_TEST

START_TEST(a_library_registered_under_two_names_is_probed_once)
{
    set_scene("device name=Card\n");
    ck_assert_int_eq(symlink("acme.so", "drivers/alias.so"), 0);
    assert_probed_once_through("alias.so");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_library_registered_under_two_names_is_probed_once);
    tcase_add_test(tests, drivers_without_devices_are_shown_with_the_reason);
    tcase_add_loop_test(tests, a_driver_that_takes_enumeration_down_hides_no_other, 0,
                        (int)G_N_ELEMENTS(stages));
    tcase_add_loop_test(tests, nvidias_cache_serves_the_context_and_no_build, 0, 2);
    tcase_add_test(tests, nvidias_cache_stays_off_where_the_user_turned_it_off);
    tcase_add_test(tests, the_parent_loads_no_driver_and_workers_have_no_cache);
    tcase_add_test(tests, every_device_of_clinfo_is_listed_under_its_number);
    tcase_add_loop_test(tests, pocl_and_intel_are_both_probed_in_either_order, 0, 2);
    tcase_add_test(tests, the_cuda_loader_and_its_variable_work);
}
