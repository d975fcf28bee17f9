#include "verdict/verdict.h"

#include <math.h>

#include "verdict/code.h"
#include "verdict/timing.h"

const char *const verdict_names[] = {"",     "yes",    "partial", "no", "faster",
                                     "same", "slower", "unclear", NULL};

Judgement judge_cell(const Cell *cell)
{
    Judgement judgement = {.settled = true, .cost = {NAN, NAN, NAN}};
    if (cell->status != STATUS_OK)
        return judgement;
    judgement.verdict = cell_variant_count(cell) == 1 ? VERDICT_NONE : VERDICT_UNCLEAR;
    if (cell->doubt)
        judgement.reason = cell->doubt;
    else if (cell->evidence == EVIDENCE_TIMING)
        judge_timing(cell, &judgement);
    else
        judge_code(cell, &judgement);
    return judgement;
}

static void add_remark(GString *note, const char *lead, const char *remark)
{
    if (remark)
        g_string_append_printf(note, "%s%s%s", note->len ? "; " : "", lead, remark);
}

char *judgement_note(const Judgement *judgement, const Cell *cell, const ProbeInfo *probe)
{
    GString *note = g_string_new(judgement->reason);
    if (cell->status == STATUS_OK && probe)
        add_remark(note,
                   judgement->verdict == VERDICT_YES
                       ? "optimised, which is illegal without a run-time check: "
                       : "illegal for the compiler to do: ",
                   probe->illegal);
    if (judgement->has_speedup && cell->variants[ROLE_HAND].flat)
        add_remark(note, "", "hand's time does not grow with trips, so the speedup is a floor");
    add_remark(note, "", cell->note);
    return g_string_free(note, FALSE);
}
