#include "gate/diff_cell.h"

#include "gate/diff_figures.h"

const char *const change_names[] = {"regressed", "lost",      "improved", "incomparable",
                                    "new",       "unchanged", NULL};

static Change because(Change change, GString *reason, const char *grounds)
{
    g_string_append(reason, grounds ? grounds : "");
    return change;
}

/* A kernel that runs wild ends in one or the other by chance. */
static Status kind_of_failure(const Cell *cell)
{
    return cell->status == STATUS_TIMEOUT ? STATUS_CRASHED : cell->status;
}

static Change diff_status(const Cell *before, const Cell *after, GString *reason)
{
    if (cell_failed(after) && kind_of_failure(before) == kind_of_failure(after))
        return because(CHANGE_UNCHANGED, reason, "it failed in the baseline too");
    if (cell_failed(after))
        return because(CHANGE_REGRESSED, reason, after->note);
    if (after->status == STATUS_OK)
        return cell_failed(before) ? because(CHANGE_IMPROVED, reason, "it no longer fails")
                                   : because(CHANGE_NEW, reason, "it is no longer skipped");
    if (before->status == STATUS_SKIPPED)
        return CHANGE_UNCHANGED;
    return because(cell_failed(before) ? CHANGE_INCOMPARABLE : CHANGE_LOST, reason, after->note);
}

bool answers_share_source(const Answer *a, const Answer *b)
{
    return a->cell && b->cell && g_str_equal(a->probe->hash, b->probe->hash);
}

Change diff_cell(const Answer *before, const Answer *after, GString *reason)
{
    if (!before->cell)
        return CHANGE_NEW;
    if (!after->cell)
        return CHANGE_LOST;
    if (!answers_share_source(before, after))
        return because(CHANGE_INCOMPARABLE, reason, "the probe's source changed");
    if (before->cell->status != STATUS_OK || after->cell->status != STATUS_OK)
        return diff_status(before->cell, after->cell, reason);
    if (cell_has_control(before->cell) != cell_has_control(after->cell))
        return because(CHANGE_INCOMPARABLE, reason, "only one of the two has a control");
    if (g_strcmp0(before->cell->isa, after->cell->isa) != 0)
        return because(CHANGE_INCOMPARABLE, reason, "a different kind of code was read");
    return diff_figures(before, after, reason);
}

bool failure_is_open(const Answer *before, const Answer *after)
{
    if (!after->cell || !cell_failed(after->cell))
        return false;
    /* A run passes only with failures that were accepted, so a passed one hands that on. */
    return !answers_share_source(before, after) || before->run->gate == GATE_NONE ||
           kind_of_failure(before->cell) != kind_of_failure(after->cell);
}

const char *answer_word(const Answer *answer)
{
    if (!answer->cell)
        return "";
    return answer->cell->status == STATUS_OK ? verdict_names[answer->judgement.verdict]
                                             : status_names[answer->cell->status];
}
