/* What moves a baseline, and what must not. */
#include "base/text.h"
#include "results/store.h"
#include "run/identity.h"
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

#define RUN "--results=results", "--shape=single", "a.cl", "c.cl"
#define GATE RUN, "--baseline=results"

static void update(const char *driver, double factor)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *script =
        g_strdup_printf("device driver=%s\ncost source=a.cl factor=%s\n", driver,
                        g_ascii_dtostr(number, sizeof number, factor));
    script_driver("acme", script);
}

static void begin(void)
{
    set_scene("device driver=1\n");
    expect(0, "", RUN);
}

/* The first stored run of this driver. */
static Run *stored_run(const char *driver)
{
    g_autofree char *folder = g_strconcat("results/acme/scripted-gpu/", driver, NULL);
    g_autoptr(GPtrArray) files = store_list((const char *const[]){folder, NULL}, NULL);
    return run_read(files->pdata[0], NULL);
}

static void save(Run *run)
{
    ck_assert(store_save("results", run, NULL));
}

static void append(const char *path, const char *more)
{
    g_autofree char *text = read_file(path);
    g_autofree char *longer = g_strconcat(text, more, NULL);
    write_file(path, longer);
}

START_TEST(small_steps_add_up)
{
    begin();
    update("2", 1.06);
    expect(0, "Passed", GATE);
    update("3", 1.12);
    g_autoptr(Run) first = stored_run("1");
    expect(1, first->id, GATE);
    expect(1, first->id, GATE, "--format=csv");
}
END_TEST

START_TEST(an_ordinary_run_moves_nothing_until_it_is_accepted)
{
    begin();
    update("2", 3);
    expect(0, "", RUN);
    expect(1, "Driver 1 -> 2", GATE, "--no-store");
    expect(0, "driver 2", "accept");
    expect(0, "Passed", GATE, "--no-store");
    expect(0, "nothing to accept", "accept");

    g_autoptr(Run) first = stored_run("1");
    expect(0, "driver 1", "accept", first->path);
    expect(1, "Driver 1 -> 2", GATE, "--no-store");
}
END_TEST

static const char *const remarks[] = {"// a remark\n",
                                      "/*!\nabout: More.\nadvice: Less.\nkind: sums\n!*/\n"};

START_TEST(an_edited_comment_does_not_adopt_a_slowdown)
{
    begin();
    update("1", 50);
    append("a.cl", remarks[_i]);
    expect(1, "50x", GATE);
}
END_TEST

START_TEST(an_edited_probe_begins_anew_and_keeps_its_old_baseline)
{
    begin();
    update("1", 2);
    append("a.cl", "#define EDITED\n");
    expect(0, "the probe was edited", GATE);
    update("1", 4);
    expect(1, "2.0x", GATE);
    write_probe("a.cl");
    expect(1, "4.0x", GATE);
}
END_TEST

START_TEST(running_the_gate_again_does_not_pass_it)
{
    begin();
    append("a.cl", "#define EDITED\n");
    for (int attempt = 0; attempt < 2; attempt++)
        expect(1, "nothing in common", GATE, "--probe=a");
    expect(0, "accepted", "accept");
    expect(0, "1 unchanged", GATE, "--probe=a");
}
END_TEST

START_TEST(an_edit_excuses_no_failure)
{
    begin();
    append("a.cl", "#define EDITED\n");
    script_driver("acme", "device\noutput kernel=hand source=a.cl value=2\n");
    expect(1, "mismatch", RUN, "--results=new");
    expect(1, "yes -> mismatch", "diff", "results", "new");
}
END_TEST

/* As a machine whose clock was in the year 2099 would have stored it, with or without an order. */
START_TEST(a_run_from_the_future_neither_yields_nor_blocks)
{
    begin();
    g_autoptr(Run) run = stored_run("1");
    text_take(&run->started, g_strdup("2099-01-01T00:00:00.000000Z"));
    run->order = 0;
    run->order = _i ? run_order(run) : 0;
    save(run);
    update("2", 3);
    expect(0, "", RUN);
    expect(1, "Driver 1 -> 2", GATE);
    expect(0, "driver 2", "accept");
    expect(0, "Passed", GATE);
}
END_TEST

/* Stores the driver's run again as the release would have. */
static void make_format_1(const char *driver, Gate gate)
{
    g_autoptr(Run) run = stored_run(driver);
    run->order = 0;
    run->gate = gate;
    text_take(&run->scope, g_strdup(""));
    for (guint i = 0; i < run->cells->len; i++) {
        Cell *cell = run->cells->pdata[i];
        cell->output_trips = UNKNOWN;
        for (Role role = 0; role < ROLE_COUNT; role++) {
            g_array_set_size(cell->variants[role].passes, 0);
            cell->variants[role].least_overhead = 0;
            g_ptr_array_set_size(cell->variants[role].outputs, 0);
        }
    }
    save(run);
}

START_TEST(a_folder_that_the_release_gated_is_held_to_its_last_accepted_run)
{
    static const Gate gates[] = {GATE_NONE, GATE_ACCEPTED, GATE_PASSED, GATE_FAILED};
    set_scene("device\n");
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++) {
        const char driver[] = {(char)('1' + i), '\0'};
        update(driver, (double)i + 1);
        expect(0, "", RUN);
        make_format_1(driver, gates[i]);
    }
    append("a.cl", remarks[0]);
    expect(1, "Driver 2 -> 4", GATE, "--no-store");
    update("5", 2);
    expect(0, "no outputs", GATE, "--no-store");
    script_driver("acme",
                  "device driver=6\noutput source=c.cl value=none\ncost source=a.cl factor=2\n");
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--no-store", "--format=csv");
    assert_columns(outcome, "probe change result", "c,regressed,changed a,unchanged,");
    assert_lacks(outcome->out, "proves nothing");
}
END_TEST

START_TEST(a_fresh_machine_is_held_to_ratios_by_a_like_one)
{
    begin();
    g_autoptr(Run) run = stored_run("1");
    text_take(&run->host.id, g_strdup("another"));
    save(run);
    update("1", 3);
    expect(0, "only ratios", GATE);
    script_driver("acme", "device\ncost kernel=plain source=a.cl trip=300\n");
    expect(1, "plain/hand 1 -> 3", GATE);
    expect(1, run->id, GATE);
}
END_TEST

static void move_to_machine(const char *driver, const char *id)
{
    g_autoptr(Run) run = stored_run(driver);
    text_take(&run->host.id, g_strdup(id));
    save(run);
}

START_TEST(an_ordinary_run_does_not_move_a_fresh_machines_baseline)
{
    begin();
    move_to_machine("1", "another");
    if (_i) {
        expect(0, "", RUN, "--results=interrupted");
        assert_shell("sed '1s/\"complete\":true/\"complete\":false/' interrupted/*/*/*/*.json "
                     ">results/interrupted.json",
                     "");
    }
    script_driver("acme", "device driver=2\noutput value=2\n");
    expect(0, "", RUN);
    expect(1, "Driver 1 -> 2", GATE);
}
END_TEST

START_TEST(a_failure_that_a_like_machine_has_since_passed_is_not_accepted)
{
    begin();
    move_to_machine("1", "first");
    script_driver("acme", "device driver=2\noutput value=2\n");
    expect(1, "changed result", GATE);
    move_to_machine("2", "retired");
    update("3", 1);
    expect(0, "Passed", GATE);
    g_autoptr(Outcome) outcome = CLPROBE("accept");
    assert_holds(outcome->out, "driver 3");
    assert_lacks(outcome->out, "driver 2");
}
END_TEST

static const char *const failures[] = {
    "device driver=2\ncrash at=build source=a.cl\n",
    "device driver=2\noutput kernel=plain source=a.cl value=2\n"};

START_TEST(an_accepted_failure_excuses_nothing_once_it_is_mended)
{
    begin();
    script_driver("acme", failures[_i]);
    expect(1, "Failed", GATE);
    expect(0, "accepted", "accept");
    expect(0, "Passed, but not every cell could be judged: 1 failing", GATE);
    script_driver("acme", "device driver=3\noutput source=a.cl value=5\n");
    expect(1, "the baseline gave 1, this driver gives 5", GATE);
    update("4", 100);
    expect(1, "100x", GATE);
    update("5", 1);
    expect(0, "2 unchanged", GATE);
    update("6", 100);
    expect(1, "100x", GATE);
    script_driver("acme", failures[_i]);
    expect(1, "Failed", GATE);
}
END_TEST

START_TEST(a_cell_that_never_worked_is_held_to_its_first_run_that_does)
{
    set_scene("%s", failures[0]);
    expect(1, "crashed", RUN);
    update("3", 1);
    expect(0, "no longer fails", GATE);
    update("4", 100);
    expect(1, "100x", GATE);
}
END_TEST

START_TEST(the_first_run_with_outputs_supplies_them_to_a_baseline_of_format_1)
{
    begin();
    make_format_1("1", GATE_NONE);
    update("2", 1);
    expect(0, "Passed", GATE);
    script_driver("acme", "device driver=3\noutput value=-1000\n");
    expect(1, "2 changed results", GATE);
}
END_TEST

START_TEST(each_cell_gets_its_own_baselines_seed)
{
    set_scene("device\n");
    expect(0, "", "--results=results", "--shape=single", "--seed=3", "a.cl");
    expect(0, "", "--results=results", "--shape=single", "--seed=4", "c.cl");
    script_driver("acme", "device driver=2\noutput value=2\n");
    expect(1, "2 changed results", GATE);
    expect(1, "nothing in common", GATE, "--seed=5");
}
END_TEST

START_TEST(a_workspace_may_move)
{
    set_scene("device\n");
    g_autofree char *first = g_canonicalize_filename("one", NULL),
                    *second = g_canonicalize_filename("two", NULL);
    write_file("one/h.h", "");
    write_file("two/h.h", "");
    expect(0, "", RUN, "-I", first);
    update("2", 3);
    expect(1, "1 regressed, 1 unchanged", GATE, "-I", second);
}
END_TEST

START_TEST(a_long_history_is_not_read)
{
    begin();
    if (_i)
        make_format_1("1", GATE_NONE);
    g_autoptr(Run) run = stored_run("1");
    for (int day = 0; day < 365; day++) {
        text_take(&run->id, g_strdup_printf("later-%d-1", day));
        g_clear_pointer(&run->path, g_free);
        /* Only reading the cells finds that one variant has more rounds than another. */
        g_array_set_size(((Cell *)run->cells->pdata[0])->variants[ROLE_HAND].samples, 1);
        g_autofree char *text = run_to_text(run);
        g_autofree char *path = g_strdup_printf("results/%s.json", run->id);
        write_file(path, text);
    }
    expect(0, "Passed", GATE, "--no-store");
}
END_TEST

START_TEST(accepting_again_does_not_bring_back_an_old_machines_driver)
{
    begin();
    move_to_machine("1", "first");
    script_driver("acme", "device driver=2\noutput value=2\n");
    expect(1, "changed result", GATE);
    move_to_machine("2", "second");
    for (int again = 0; again < 2; again++)
        expect(0, "driver 2", "accept");
    expect(0, "nothing to accept", "accept");
    expect(0, "Driver 2 -> 2", GATE);
}
END_TEST

START_TEST(an_ordinary_run_does_not_adopt_a_driver_beside_the_old_one)
{
    begin();
    script_driver("beside", "device driver=2\noutput value=2\n");
    expect(0, "", RUN, "--all-platforms");
    expect(1, "Driver 1 -> 2", GATE, "--all-platforms");
    expect(0, "driver 2", "accept");
    expect(0, "Passed", GATE, "--all-platforms");

    /* Those that were first run together have a baseline each. */
    expect(0, "", RUN, "--all-platforms", "--results=both");
    expect(0, "Passed", RUN, "--all-platforms", "--results=both", "--baseline=both");
}
END_TEST

START_TEST(a_failure_of_a_driver_that_was_replaced_is_not_accepted)
{
    begin();
    script_driver("acme", _i ? "platform\n" : "device driver=2\noutput value=2\n");
    expect(1, "Failed", GATE);
    update("3", 1);
    expect(0, "", RUN);
    expect(0, "accepted Scripted GPU, driver 3", "accept");
    expect(0, "Passed", GATE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_failure_of_a_driver_that_was_replaced_is_not_accepted, 0, 2);
    tcase_add_test(tests, an_ordinary_run_does_not_adopt_a_driver_beside_the_old_one);
    tcase_add_test(tests, accepting_again_does_not_bring_back_an_old_machines_driver);
    tcase_add_test(tests, small_steps_add_up);
    tcase_add_test(tests, an_ordinary_run_moves_nothing_until_it_is_accepted);
    tcase_add_loop_test(tests, an_edited_comment_does_not_adopt_a_slowdown, 0,
                        (int)G_N_ELEMENTS(remarks));
    tcase_add_test(tests, an_edited_probe_begins_anew_and_keeps_its_old_baseline);
    tcase_add_test(tests, running_the_gate_again_does_not_pass_it);
    tcase_add_test(tests, an_edit_excuses_no_failure);
    tcase_add_loop_test(tests, a_run_from_the_future_neither_yields_nor_blocks, 0, 2);
    tcase_add_test(tests, a_folder_that_the_release_gated_is_held_to_its_last_accepted_run);
    tcase_add_test(tests, a_fresh_machine_is_held_to_ratios_by_a_like_one);
    tcase_add_loop_test(tests, an_ordinary_run_does_not_move_a_fresh_machines_baseline, 0, 2);
    tcase_add_test(tests, a_failure_that_a_like_machine_has_since_passed_is_not_accepted);
    tcase_add_loop_test(tests, an_accepted_failure_excuses_nothing_once_it_is_mended, 0,
                        (int)G_N_ELEMENTS(failures));
    tcase_add_test(tests, a_cell_that_never_worked_is_held_to_its_first_run_that_does);
    tcase_add_test(tests, the_first_run_with_outputs_supplies_them_to_a_baseline_of_format_1);
    tcase_add_test(tests, each_cell_gets_its_own_baselines_seed);
    tcase_add_test(tests, a_workspace_may_move);
    tcase_add_loop_test(tests, a_long_history_is_not_read, 0, 2);
}
