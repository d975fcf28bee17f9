/* `clprobe ask`. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

START_TEST(each_expression_gets_its_own_answer_and_nothing_is_stored)
{
    set_scene("device\ncost kernel=plain source=cbrt trip=1000\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("ask", "--format=csv", "atan2(x, y) * cbrt(x)", "x / y", "x  /  y");
    assert_status(outcome, 0);
    assert_findings(outcome, "atan2(x, y) * cbrt(x)", "no no");
    assert_findings(outcome, "x / y", "yes yes");
    assert_lacks(outcome->out, "amplified");
    expect(0, "No: the compiler does not hoist this, and by hand it is 10x as fast.", "ask",
           "cbrt(x)");
    ck_assert(!g_file_test("results", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(an_expression_may_begin_with_a_minus_sign)
{
    set_scene("device\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("ask", "-hypot(x, y)", "-x", "-DF(x)=x", "-j1", "--shape=single", "--format=csv");
    assert_columns(outcome, "probe", "'-hypot(x, y) -x");
}
END_TEST

START_TEST(a_cheap_expression_is_judged_by_work_that_depends_on_it)
{
    set_scene("device\ncost kernel=control trip=100\ncost kernel=control source='#define "
              "AMPLIFIED' trip=1000\n");
    g_autoptr(Outcome) outcome = CLPROBE("ask", "--format=csv", "x + y");
    assert_findings(outcome, "x + y", "yes yes");
    assert_note(outcome, "x + y", "too cheap to judge alone");
}
END_TEST

/* Nanoseconds a trip of the expression alone, where hand takes 100. Amplified, it is not hoisted.
 */
static const struct {
    int plain, control;
    const char *verdict;
} beside_the_disguise[] = {
    {100, 160, "no"}, {160, 250, "no"}, {100, 1000, "yes"}, {500, 1000, "partial"}};

START_TEST(only_a_costly_expression_is_believed_against_the_work_that_depends_on_it)
{
    set_scene("device\ncost kernel=plain trip=%d\ncost kernel=control trip=%d\n"
              "cost kernel=plain source='#define AMPLIFIED' trip=2000\n"
              "cost kernel=control source='#define AMPLIFIED' trip=2000\n",
              beside_the_disguise[_i].plain, beside_the_disguise[_i].control);
    g_autoptr(Outcome) outcome = CLPROBE("ask", "--format=csv", "sign(x)");
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_str_eq(csv_value(rows, 0, "verdict"), beside_the_disguise[_i].verdict);
}
END_TEST

START_TEST(a_type_that_the_device_lacks_is_skipped)
{
    set_scene("device\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("ask", "--format=csv", "--type=half", "--type=Double2", "sin(x)");
    assert_findings(outcome, "sin(x) in half", "skipped skipped");
    assert_findings(outcome, "sin(x) in double2", "yes yes");
}
END_TEST

static const char *const refused[][3] = {{"sin(x", "--type=float", "brackets that do not match"},
                                         {"x) + (y", "--type=float", "brackets that do not match"},
                                         {"x; y", "--type=float", "not one expression"},
                                         {"x /* y", "--type=float", "not one expression"},
                                         {"%:undef x", "--type=float", "not one expression"},
                                         {"?\?=undef x", "--type=float", "not one expression"},
                                         {"(<% x %>)", "--type=float", "not one expression"},
                                         {"x \u2212 y", "--type=float", "plain ASCII"},
                                         {"sin(x), cos(y)", "--type=float", "is a list"},
                                         {"exp(2.0f)", "--type=float", "uses neither x nor y"},
                                         {"", "--type=float", "uses neither x nor y"},
                                         {"x", "--type=int", "--type takes float"},
                                         {"x", "--type=float5", "--type takes float"}};

START_TEST(bad_input_is_refused_with_its_cause)
{
    set_scene("device\n");
    expect(2, refused[_i][2], "ask", refused[_i][0], refused[_i][1]);
}
END_TEST

START_TEST(the_kernels_build_and_agree_on_a_real_driver)
{
    use_pocl();
    g_autoptr(Outcome) outcome = CLPROBE("ask", "--format=csv", "--timeout=600", "--shape=single",
                                         "--type=float", "--type=double3", "length(x) + sqrt(-y)");
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_eq(rows->len, 2);
    for (guint i = 0; i < rows->len; i++)
        ck_assert_str_eq(csv_value(rows, i, "status"), "ok");
    expect(1, "undeclared identifier 'i'", "ask", "--timeout=600", "x * i");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_expression_gets_its_own_answer_and_nothing_is_stored);
    tcase_add_test(tests, a_cheap_expression_is_judged_by_work_that_depends_on_it);
    tcase_add_loop_test(tests,
                        only_a_costly_expression_is_believed_against_the_work_that_depends_on_it, 0,
                        (int)G_N_ELEMENTS(beside_the_disguise));
    tcase_add_test(tests, an_expression_may_begin_with_a_minus_sign);
    tcase_add_test(tests, a_type_that_the_device_lacks_is_skipped);
    tcase_add_loop_test(tests, bad_input_is_refused_with_its_cause, 0, (int)G_N_ELEMENTS(refused));
    tcase_add_test(tests, the_kernels_build_and_agree_on_a_real_driver);
}
