#include "gate/diff_answers.h"

#include "run/identity.h"

typedef struct {
    Answer answer;  /* first, so that an Entry * is an Answer * */
    bool contested; /* a run that the gate did not pass has asked this since */
} Entry;

/* Whether `later` takes the entry's place; the entry has no cell for a new question. */
typedef bool Succession(Entry *entry, const Answer *later);

bool run_can_be_baseline(const Run *run)
{
    return run->gate == GATE_ACCEPTED ||
           (run->complete && run->gate != GATE_PENDING && run->gate != GATE_FAILED);
}

bool track_is_expected(const Track *track)
{
    for (guint i = track->len; i-- > 0;)
        if (run_can_be_baseline(track->pdata[i]))
            return !run_marks_absence(track->pdata[i]);
    return false;
}

bool track_has_gone(const Track *track, GPtrArray *matches)
{
    return !g_ptr_array_find(matches, track, NULL) && track_is_expected(track);
}

static void offer_run(Answers *answers, const Run *run, Succession *succeeds)
{
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++)
        g_hash_table_insert(probes, ((ProbeInfo *)run->probes->pdata[i])->name,
                            run->probes->pdata[i]);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        const Answer later = {run, g_hash_table_lookup(probes, cell->probe), cell,
                              judge_cell(cell)};
        g_autofree char *key = cell_key(cell);
        Entry *entry = g_hash_table_lookup(answers->by_key, key);
        if (!succeeds(entry ? entry : &(Entry){0}, &later))
            continue;
        if (!entry) {
            entry = g_new(Entry, 1);
            g_ptr_array_add(answers->list, entry);
            g_hash_table_insert(answers->by_key, g_steal_pointer(&key), entry);
        }
        *entry = (Entry){.answer = later};
        answers->newest = run;
    }
}

static Answers *answers_new(void)
{
    Answers *answers = g_new(Answers, 1);
    *answers = (Answers){g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), NULL};
    return answers;
}

/* Noise, or evidence that could not be read, says nothing about the compiler. */
static bool is_inconclusive(const Answer *answer)
{
    const Judgement *judgement = &answer->judgement;
    return judgement->verdict == VERDICT_UNCLEAR &&
           (!judgement->settled || !(judgement->cost[ROLE_HAND] > 0) ||
            (answer->cell->evidence == EVIDENCE_TIMING && !judgement->has_speedup));
}

/* Two things would let a regression in unseen: a run made without the gate, which fails or looks
 * into an alarm; and a noisy run between the last good one and the first bad one. */
static bool becomes_expected(Entry *entry, const Answer *later)
{
    const Gate gate = later->run->gate;
    if (!run_can_be_baseline(later->run)) {
        entry->contested = entry->contested || gate == GATE_FAILED || gate == GATE_PENDING;
        return false;
    }
    const Answer *held = &entry->answer;
    if (gate == GATE_ACCEPTED || !answers_share_source(held, later))
        return true;
    if (gate == GATE_NONE && (entry->contested || cell_failed(later->cell)))
        return false;
    return held->cell->status != STATUS_OK || !is_inconclusive(later) || is_inconclusive(held);
}

static void offer_baseline(Answers *answers, const Track *track)
{
    for (guint i = 0; i < track->len; i++)
        offer_run(answers, track->pdata[i], becomes_expected);
}

Answers *answers_expected(const GPtrArray *tracks, const Track *own, const Run *device)
{
    Answers *answers = answers_new();
    /* A device that began at the gate, such as a fresh CI runner's, has leant on others' runs from
     * the start; its own first few must not shadow those. */
    if (!own || ((const Run *)own->pdata[0])->gate != GATE_NONE) {
        g_autoptr(GPtrArray) stand_ins = tracks_like(tracks, device);
        for (guint i = 0; i < stand_ins->len; i++)
            if (stand_ins->pdata[i] != own)
                offer_baseline(answers, stand_ins->pdata[i]);
    }
    if (own)
        offer_baseline(answers, own);
    return answers;
}

static bool always(Entry *entry, const Answer *later)
{
    (void)entry, (void)later;
    return true;
}

Answers *answers_latest(const Track *track)
{
    guint first = track->len;
    while (first > 0 && run_same_driver(track->pdata[first - 1], track_newest(track)) &&
           !run_marks_absence(track->pdata[first - 1]))
        first--;
    Answers *answers = answers_new();
    for (guint i = first; i < track->len; i++)
        offer_run(answers, track->pdata[i], always);
    return answers;
}

Answers *answers_of_run(const Run *run)
{
    Answers *answers = answers_new();
    offer_run(answers, run, always);
    return answers;
}

const Answer *answers_find(const Answers *answers, const Cell *cell)
{
    static const Answer none;
    g_autofree char *key = cell_key(cell);
    const Answer *found = g_hash_table_lookup(answers->by_key, key);
    return found ? found : &none;
}

void answers_free(Answers *answers)
{
    g_ptr_array_unref(answers->list);
    g_hash_table_unref(answers->by_key);
    g_free(answers);
}
