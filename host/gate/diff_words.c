#include "gate/diff_words.h"

const char DIFF_NOTHING_IN_COMMON[] =
    "nothing in common: no probe of the same source on the same device can be compared";

char *diff_row_name(const DiffRow *row)
{
    const Cell *cell = diff_row_answer(row)->cell;
    return g_strdup_printf("%s (%s%s%s)", cell->probe,
                           cell->evidence == EVIDENCE_CODE ? evidence_names[cell->evidence]
                                                           : shape_names[cell->shape],
                           *cell->options ? ", " : "", cell->options);
}

char *diff_row_verdicts(const DiffRow *row)
{
    const char *before = answer_word(&row->before), *after = answer_word(&row->after);
    if (!*before || g_str_equal(before, after))
        return g_strdup(after);
    return *after ? g_strconcat(before, " -> ", after, NULL) : g_strconcat("was ", before, NULL);
}

const char *diff_row_grounds(const DiffRow *row)
{
    const Cell *cell = row->after.cell;
    return !*row->reason && cell && cell->note ? cell->note : row->reason;
}

bool diff_row_is_error(const Diff *diff, const DiffRow *row)
{
    return diff->gated && row->change != CHANGE_REGRESSED &&
           failure_is_open(&row->before, &row->after);
}
