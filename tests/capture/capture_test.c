/* What `clprobe capture` writes, for the scenes of application/ on PoCL. */
#include <glib/gstdio.h>

#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

#define CAPTURE(...) CLPROBE("capture", "-o", "mine", __VA_ARGS__)
#define ALONE(...) run_program((const char *const[]){APPLICATION, __VA_ARGS__, NULL})

/* All scenes share most of their kernels, so one cache of PoCL's serves the application. */
static void set_up(void)
{
    use_pocl();
    g_setenv("POCL_CACHE_DIR", BINARY_DIR "/tests/application-cache", TRUE);
}

static Outcome *replay(void)
{
    return CLPROBE("mine", "--check-only", "--timeout=600", "--format=csv");
}

static void assert_probes(const char *expected)
{
    g_autoptr(GPtrArray) files = files_under("mine");
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *name = (char *)files->pdata[i] + strlen("mine/");
        if (!strchr(name, '/') && g_str_has_suffix(name, ".cl"))
            g_string_append_printf(names, "%s%.*s", names->len ? " " : "", (int)strlen(name) - 3,
                                   name);
    }
    ck_assert_str_eq(names->str, expected);
}

static const struct {
    const char *scene, *probes;
    const char *file, *part; /* that it holds */
} replayed[] = {
    {"plain", "add-128 add-256", "add-256.cl", "launches: 3\n"},
    {"values", "values-16x4", "values-16x4.cl",
     "arg: s struct {tag char -3; scale float4 1 2 3 0.1; steps int[2] 4 5}\narg: v int3 7 8 -9\n"
     "arg: big ulong 18446744073709551615\narg: odd bytes 3412c07f\narg: none null\n"
     "arg: shared float[8] local\n"},
    {"aliases", "add-128 add-256 add-64", "add-128.cl",
     "arg: out float[2048] within around_in 4096\n"},
    {"late-alias", "add-256", "add-256.cl", "overlaps: in out\n"},
    {"warm-up", "add-256", "add-256.cl", "arg: amount float 2\n"},
    {"images", "blend-16", "blend-16.cl", "arg: s sampler_t nearest normalized repeat\n"},
    {"headers", "add-256", "add-256.cl", "options: -D GIVEN=5 -DFOLDER=link\n"},
    {"odd-text", "add-256", "sources/add/source.cl", "/* caf\xe9 */\r\nkernel"},
    {"chosen-real", "add-256", "add-256.cl", "arg: out float[256] file"},
    {"linked", "add-256", "add-256.cl", "plain-build: linked 2\n"},
    {"user-event", "add-256", "add-256.cl", "expect: out"},
    {"threads", "add-128 add-192 add-256 add-32 add-64 add-96", "add-128.cl", "launches: 200\n"},
    {"mapped", "add-256", "add-256.cl", "share: 100\n"},
    {"children", "add-128 add-256", "add-256.cl", "launches: 4\n"},
};

START_TEST(a_scene_plays_as_it_does_alone_and_replays_exactly)
{
    set_up();
    g_autoptr(Outcome) alone = ALONE(replayed[_i].scene);
    g_autoptr(Outcome) captured = CAPTURE("--", APPLICATION, replayed[_i].scene);
    assert_status(alone, 0);
    assert_status(captured, 0);
    ck_assert_str_eq(captured->out, alone->out);
    assert_probes(replayed[_i].probes);
    g_autofree char *path = g_build_filename("mine", replayed[_i].file, NULL);
    g_autofree char *text = read_file(path);
    assert_holds(text, replayed[_i].part);

    g_autoptr(Outcome) outcome = replay();
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_gt(rows->len, 0);
    for (guint i = 0; i < rows->len; i++)
        ck_assert_msg(g_str_has_prefix(csv_value(rows, i, "note"), "the outputs agree") &&
                          !strstr(csv_value(rows, i, "note"), "application"),
                      "%.3000s", outcome->out);
}
END_TEST

static const struct {
    const char *scene, *option, *probe, *reason;
} missed[] = {
    {"svm", "--kernel=follow", "follow-1", "its shared virtual memory (SVM) has pointers inside"},
    {"svm", "--kernel=back", "back-1", "an argument points past the start"},
    {"rival-headers", "--", "add-256",
     "the working folder and an -I folder hold different headers"},
    {"unit-options", "--", "add-256", "its units were compiled or linked with different options"},
    {"link-options", "--", "add-256", "its units were compiled or linked with different options"},
    {"command-buffer", "--", "add", "it is launched from a command buffer"},
    {"odd-options", "--", "add-256", "its build options hold text"},
    {"never-started", "--", "add-256", "the application ended before it could start"},
    {"cancelled", "--", "add-256", "reading its memory gave"},
    {"late-alias", "--max-size=1k", "add-256", "its data would take the capture past --max-size"},
};

START_TEST(what_cannot_be_replayed_is_named_at_capture_and_in_a_run)
{
    set_up();
    g_autoptr(Outcome) captured = CAPTURE(missed[_i].option, APPLICATION, missed[_i].scene);
    assert_status(captured, 0);
    g_autofree char *said =
        g_strconcat(missed[_i].probe, " was not captured: ", missed[_i].reason, NULL);
    assert_holds(captured->err, said);
    g_autoptr(Outcome) outcome = replay();
    g_autofree char *row = g_strconcat(missed[_i].probe, ",skipped", NULL);
    assert_columns(outcome, "probe status", row);
    assert_holds(outcome->out, missed[_i].reason);
}
END_TEST

static const struct {
    const char *driver, *scene, *said;
} elsewhere[] = {
    {"pocl-7.1", "blocked-callback", "captured 1 of 1"},
    {"pocl-7.1", "device-options", "its program was built with other options for another device"},
    {"intel-2026", "device-queue", "its program enqueues kernels on the device"},
    {"intel-2026", "unified-memory", "or was set through an extension"},
};

START_TEST(a_scene_that_needs_another_driver_plays_as_it_does_alone)
{
    enter_sandbox();
    if (!use_extra_driver(elsewhere[_i].driver))
        return;
    g_setenv("POCL_DEVICES", "cpu cpu", TRUE);
    g_autoptr(Outcome) alone = ALONE(elsewhere[_i].scene);
    g_autoptr(Outcome) captured = CAPTURE("--", APPLICATION, elsewhere[_i].scene);
    assert_status(alone, 0);
    assert_status(captured, 0);
    ck_assert_str_eq(captured->out, alone->out);
    assert_holds(captured->err, elsewhere[_i].said);
}
END_TEST

START_TEST(a_library_that_is_only_named_like_a_loader_keeps_its_functions)
{
    set_up();
    g_free(shell(
        "echo 'int helper(void) { return 7; }' | cc -xc -shared -fPIC -o libOpenCLUtils.so - &&"
        "echo 'int helper(void); int main(void) { return helper(); }' |"
        "cc -xc - -L. -lOpenCLUtils -Wl,-rpath,\"$PWD\" -o user"));
    expect(7, "nothing was captured", "capture", "-o", "mine", "./user");
}
END_TEST

static const char *const contested[] = {"two-queues", "out-of-order", "callback"};

START_TEST(a_launch_that_other_commands_can_overtake_expects_nothing)
{
    set_up();
    g_autoptr(Outcome) alone = ALONE(contested[_i]);
    g_autoptr(Outcome) captured = CAPTURE("--", APPLICATION, contested[_i]);
    assert_status(captured, 0);
    ck_assert_str_eq(captured->out, alone->out);
    assert_holds(captured->err, "add-256 could run beside other commands");
    ck_assert(!file_holds("mine/add-256.cl", "expect:"));
    expect(0, "it ran", "mine", "--check-only", "--timeout=600", "--format=csv");
}
END_TEST

START_TEST(shared_virtual_memory_without_pointers_is_a_buffer)
{
    set_up();
    expect(0, "captured 1 of 3 launches", "capture", "-o", "mine", "--kernel=TW*", APPLICATION,
           "svm");
    g_autoptr(Outcome) outcome = replay();
    assert_columns(outcome, "probe status", "twice-256,ok");
}
END_TEST

START_TEST(without_libclang_arguments_are_bytes_and_still_replay)
{
    set_up();
    g_setenv("CLPROBE_LIBCLANG", "missing", TRUE);
    expect(0, "captured 1 of 1", "capture", "-o", "mine", APPLICATION, "values");
    ck_assert(file_holds("mine/values-16x4.cl", "arg: arg0 uchar[1024] file"));
    g_unsetenv("CLPROBE_LIBCLANG");
    g_autoptr(Outcome) outcome = replay();
    assert_columns(outcome, "probe status", "values-16x4,ok");
}
END_TEST

START_TEST(launches_are_chosen_by_number)
{
    set_up();
    expect(0, "captured 3 of 4", "capture", "-o", "mine", "--launch=2-3,4", APPLICATION, "plain");
    assert_probes("add-128-launch-4 add-256-launch-2 add-256-launch-3");
    ck_assert(file_holds("mine/add-256-launch-3.cl", "arg: amount float 0.3\n"));
    ck_assert(!file_holds("mine/add-256-launch-3.cl", "overlaps"));
    expect(0, "match none of the application's 4 launches", "capture", "-o", "none", "--launch=5",
           APPLICATION, "plain");
}
END_TEST

START_TEST(many_sizes_of_one_kernel_are_pooled_and_all_counted)
{
    set_up();
    expect(0, "captured 36 of 256 launches", "capture", "-o", "mine", APPLICATION, "many-shapes");
    ck_assert(file_holds("mine/add-128.cl", "several sizes.\nplain: add\nlaunches: 128\n"));
}
END_TEST

START_TEST(a_crash_leaves_the_earlier_launches_and_its_own)
{
    set_up();
    expect(128 + SIGSEGV, "wild-1 did not finish", "capture", "-o", "mine", APPLICATION, "crash");
    g_autoptr(Outcome) outcome = replay();
    assert_holds(outcome->err, "wild-1 on ");
    g_autofree char *rows = csv_columns(outcome->out, "probe status");
    assert_holds(rows, "add-256,ok");
    assert_holds(rows, "wild-1,crashed");
}
END_TEST

/* A limit on a file's size stands for a full disk, and could end the application by a signal too.
 */
START_TEST(the_application_outlives_a_failed_write)
{
    set_up();
    g_autoptr(Outcome) alone = ALONE("large", "20");
    g_autoptr(Outcome) captured =
        run_program((const char *const[]){"prlimit", "--fsize=9000000", CLPROBE_BINARY, "capture",
                                          "-o", "mine", APPLICATION, "large", "20", NULL});
    assert_status(captured, 0);
    ck_assert_str_eq(captured->out, alone->out);
    assert_holds(captured->err,
                 "add-2621440 was not captured: its data could not be stored: File too large");
    g_autoptr(GPtrArray) files = files_under("mine");
    for (guint i = 0; i < files->len; i++)
        assert_lacks((char *)files->pdata[i], "unfinished");
}
END_TEST

START_TEST(a_binary_is_traced_to_its_source_or_named)
{
    set_up();
    expect(0, "captured 1 of 1", "capture", "-o", "cold", APPLICATION, "cached");
    expect(0, "add-256 was not captured: the application gave a binary", "capture", "-o", "warm",
           APPLICATION, "cached");
    expect(0, "captured 1 of 1", "capture", "-o", "refused", "--refuse-binaries", APPLICATION,
           "cached");
}
END_TEST

START_TEST(what_the_application_does_to_its_caches_stays_done)
{
    set_up();
    g_autofree char *caches = g_canonicalize_filename("caches", NULL);
    g_setenv("XDG_CACHE_HOME", caches, TRUE);
    write_file("caches/app/notes", "old");
    write_file("caches/app/kernels/first", "");
    expect(0, "nothing was captured", "capture", "-o", "mine", "sh", "-c",
           "cd $XDG_CACHE_HOME/app && mv notes backup && echo new | tee notes >kernels/second");
    ck_assert(file_holds("caches/app/backup", "old"));
    ck_assert(file_holds("caches/app/kernels/second", "new"));
}
END_TEST

/* Such a loader is the system's, with the name of its variable spoilt. */
START_TEST(a_loader_without_layers_serves_too)
{
    set_up();
    g_free(shell("mkdir old && sed s/OPENCL_LAYERS/OPENCL_NOTHIN/g "
                 "$(ldd '" APPLICATION "' | grep -o '/.*libOpenCL[^ ]*') >old/libOpenCL.so.1"));
    g_autoptr(Outcome) alone = ALONE("user-event");
    g_autoptr(Outcome) captured = CAPTURE("env", "LD_LIBRARY_PATH=old", APPLICATION, "user-event");
    ck_assert_str_eq(captured->out, alone->out);
    ck_assert(g_str_has_prefix(captured->err, "clprobe: captured 1 of 1"));
}
END_TEST

START_TEST(the_folder_is_private_and_holds_equal_content_once)
{
    set_up();
    ck_assert(g_mkdir("mine", 0755) == 0);
    expect(0, "only you can read it", "capture", "-o", "mine", APPLICATION, "plain");
    g_autoptr(GPtrArray) files = files_under("mine");
    g_ptr_array_add(files, g_strdup("mine"));
    guint data = 0;
    for (guint i = 0; i < files->len; i++) {
        GStatBuf status;
        ck_assert(g_stat(files->pdata[i], &status) == 0);
        ck_assert_msg((status.st_mode & 077) == 0, "%s is not private", (char *)files->pdata[i]);
        data += g_str_has_suffix(files->pdata[i], ".zst");
    }
    /* The input once, and the output before each kept launch and after the first. The second kept
     * launch writes what was there. */
    ck_assert_uint_eq(data, 4);
}
END_TEST

START_TEST(what_is_written_from_a_capture_is_private_too)
{
    set_up();
    umask(022);
    expect(0, "captured 1 of", "capture", "-o", "mine", APPLICATION, "late-alias");
    expect(0, "add-256", "mine", "--results=runs", "--timeout=600");
    expect(0, "wrote", "repro", "mine/add-256.cl", "-o", "case", "--timeout=600");
    assert_shell("find runs case -perm /077", "");
}
END_TEST

START_TEST(the_layer_brings_nothing_but_its_entry_points)
{
    enter_sandbox();
    assert_shell("nm -D --defined-only --just-symbols '" BINARY_DIR "'/layer/layer.so",
                 "clGetLayerInfo\nclInitLayer\nclInitLayerWithProperties");
    g_autofree char *needed = shell("ldd '" BINARY_DIR "'/layer/*.so");
    ck_assert_msg(!g_regex_match_simple("\\slib(?!(c|dl|pthread)\\.so)", needed, 0, 0), "%s",
                  needed);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_scene_plays_as_it_does_alone_and_replays_exactly, 0,
                        (int)G_N_ELEMENTS(replayed));
    tcase_add_loop_test(tests, what_cannot_be_replayed_is_named_at_capture_and_in_a_run, 0,
                        (int)G_N_ELEMENTS(missed));
    tcase_add_loop_test(tests, a_launch_that_other_commands_can_overtake_expects_nothing, 0,
                        (int)G_N_ELEMENTS(contested));
    tcase_add_loop_test(tests, a_scene_that_needs_another_driver_plays_as_it_does_alone, 0,
                        (int)G_N_ELEMENTS(elsewhere));
    tcase_add_test(tests, a_library_that_is_only_named_like_a_loader_keeps_its_functions);
    tcase_add_test(tests, shared_virtual_memory_without_pointers_is_a_buffer);
    tcase_add_test(tests, without_libclang_arguments_are_bytes_and_still_replay);
    tcase_add_test(tests, launches_are_chosen_by_number);
    tcase_add_test(tests, many_sizes_of_one_kernel_are_pooled_and_all_counted);
    tcase_add_test(tests, a_crash_leaves_the_earlier_launches_and_its_own);
    tcase_add_test(tests, the_application_outlives_a_failed_write);
    tcase_add_test(tests, a_binary_is_traced_to_its_source_or_named);
    tcase_add_test(tests, what_the_application_does_to_its_caches_stays_done);
    tcase_add_test(tests, a_loader_without_layers_serves_too);
    tcase_add_test(tests, the_folder_is_private_and_holds_equal_content_once);
    tcase_add_test(tests, what_is_written_from_a_capture_is_private_too);
    tcase_add_test(tests, the_layer_brings_nothing_but_its_entry_points);
}
