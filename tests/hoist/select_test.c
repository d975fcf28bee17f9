/* The choice of rewrites, under a judge whose devices follow a script. */
#include <string.h>

#include "hoist/select.h"

#include "support/suite.h"

/* The findings are a, b and c, and a stands in the loop that u unrolls; r is restrict alone. Each
 * is an edit whose text is its letter. */
static const char LETTERS[] = "abcur";

typedef struct {
    /* For each device, "SET=TIME ...": the first set that is all there gives the time, else 100.
     * A time of 0 is a wrong output. "!" stands for a control, and "1" for the first round. */
    const char *scripts[2];
    const char *patch, *outcomes; /* for a, b and c on each device */
} Case;

static const Case cases[] = {
    {{""}, "", "no-gain no-gain no-gain"},
    {{"a=20"}, "a", "patched no-gain no-gain"},
    {{"ab=10 a=50 b=60"}, "ab", "patched patched no-gain"},
    {{"a=20 b=50"}, "a", "patched no-gain no-gain"},
    {{"bc=50"}, "bc", "no-gain patched patched"},
    {{"au=10 a=20"}, "au", "patched no-gain no-gain"},
    {{"u=10 b=50"}, "b", "no-gain patched no-gain"},
    {{"r=20 a=20"}, "r", "no-gain no-gain no-gain"},
    {{"!=400"}, "", "hoisted hoisted hoisted"},
    {{"1a=50"}, "", "no-gain no-gain no-gain"},
    {{"a=0 b=50"}, "b", "refused patched no-gain"},
    {{"a=20", "!=400"}, "a", "patched hoisted no-gain hoisted no-gain hoisted"},
    {{"ab=10 a=20 b=50", "a=130"}, "b", "no-gain no-gain patched no-gain no-gain no-gain"},
};

typedef struct {
    Judge judge;
    const Case *row;
    guint round;
} ScriptedJudge;

static double time_of(const ScriptedJudge *judge, guint device, const GPtrArray *edits)
{
    g_autoptr(GString) present = g_string_new(judge->round == 1 ? "1" : "");
    for (guint i = 0; i < edits->len; i++)
        g_string_append(present, ((const Edit *)edits->pdata[i])->text);
    g_auto(GStrv) rules = g_strsplit(judge->row->scripts[device], " ", -1);
    for (char **rule = rules; *rule; rule++)
        if ((*rule)[strspn(*rule, present->str)] == '=')
            return g_ascii_strtod(strchr(*rule, '=') + 1, NULL);
    return 100;
}

static void answer(Judge *base, const Survey *, Trial *trials, guint count)
{
    ScriptedJudge *judge = (ScriptedJudge *)base;
    judge->round++;
    for (Trial *trial = trials; trial < trials + count; trial++) {
        for (guint d = 0; d < base->devices->len; d++) {
            const double before = time_of(judge, d, trial->edits[0]),
                         after = time_of(judge, d, trial->edits[1]);
            const double ratio = after > 0 ? before / after : 0;
            trial->answers[d] =
                after == 0 ? (Answer){g_strdup("mismatch"), .is_wrong = true}
                           : (Answer){.is_faster = ratio > 1.1,
                                      .is_slower = ratio < 0.9,
                                      .is_hoisted = trial->edits[2] &&
                                                    time_of(judge, d, trial->edits[2]) > 2 * before,
                                      .has_speedup = true,
                                      .speedup = {ratio, ratio, ratio}};
        }
    }
}

static void add_edit(GPtrArray *edits, gint64 start, gint64 length, char letter)
{
    Edit *edit = g_new(Edit, 1);
    *edit = (Edit){g_strdup("k.cl"), start, start + length, 0, g_strnfill(1, letter)};
    g_ptr_array_add(edits, edit);
}

static Survey *survey_of_letters(void)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Survey *survey = survey_new(none, (const char *[]){NULL}, true);
    Workload *workload = g_new(Workload, 1);
    *workload = (Workload){.findings = g_ptr_array_new()};
    g_ptr_array_add(survey->workloads, workload);
    for (gint64 i = 0; LETTERS[i]; i++) {
        Finding *finding = finding_new();
        finding->kind = LETTERS[i] == 'u'   ? KIND_UNROLL
                        : LETTERS[i] == 'r' ? KIND_RESTRICT
                                            : KIND_INVARIANT;
        finding->offset = i;
        finding->loop = LETTERS[i] == 'u' ? 0 : i;
        add_edit(finding->edits, 100 * i, LETTERS[i] == 'r' ? 1 : 50, LETTERS[i]);
        add_edit(finding->control, 100 * i, 1, '!');
        g_ptr_array_add(survey->findings, finding);
        g_ptr_array_add(workload->findings, finding);
    }
    return survey;
}

static int by_offset(const void *a, const void *b)
{
    return (int)((*(const Finding *const *)a)->offset - (*(const Finding *const *)b)->offset);
}

START_TEST(the_smallest_set_that_gains_is_kept)
{
    const Case *row = &cases[_i];
    g_autoptr(GPtrArray) devices = g_ptr_array_new_with_free_func(g_free);
    for (int d = 0; d < 2 && row->scripts[d]; d++)
        g_ptr_array_add(devices, g_strdup_printf("device %d", d));
    ScriptedJudge judge = {{devices, .answer = answer}, row, 0};
    g_autoptr(Survey) survey = survey_of_letters();
    select_findings(survey, &judge.judge);

    g_autoptr(GString) patch = g_string_new(NULL), outcomes = g_string_new(NULL);
    g_ptr_array_sort(survey->findings, by_offset);
    for (guint i = 0; i < survey->findings->len; i++) {
        const Finding *finding = survey->findings->pdata[i];
        if (finding->in_patch)
            g_string_append_c(patch, LETTERS[finding->offset]);
        for (guint d = 0; d < devices->len && finding->kind == KIND_INVARIANT; d++)
            g_string_append_printf(
                outcomes, "%s%s", outcomes->len ? " " : "",
                outcome_names[((const Ruling *)finding->results->pdata[d])->outcome]);
    }
    ck_assert_str_eq(patch->str, row->patch);
    ck_assert_str_eq(outcomes->str, row->outcomes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_smallest_set_that_gains_is_kept, 0, G_N_ELEMENTS(cases));
}
