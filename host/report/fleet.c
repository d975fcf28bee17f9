#include "report/fleet.h"

#include <string.h>

enum { HOSTS_NAMED = 3, FINDINGS = VERDICT_UNCLEAR + STATUS_TIMEOUT + 1 };

typedef struct {
    const Origin *origin; /* NULL for a machine without a result */
    const Question *question;
    Status status;
    Verdict verdict;
} Vote;

bool fleet_wants(const Row *row, int lane, guint machine, const Origin *origin)
{
    const GArray *votes = row->votes[lane];
    const Origin *held =
        votes && machine < votes->len ? g_array_index(votes, Vote, machine).origin : NULL;
    return !held || strcmp(origin->age, held->age) >= 0;
}

void fleet_vote(Row *row, int lane, guint machine, const Entry *entry)
{
    if (!row->votes[lane])
        row->votes[lane] = g_array_new(FALSE, TRUE, sizeof(Vote));
    GArray *votes = row->votes[lane];
    g_array_set_size(votes, MAX(votes->len, machine + 1));
    g_array_index(votes, Vote, machine) =
        (Vote){entry->origin, entry->question, entry->status, entry->judgement.verdict};
}

/* The machines that gave one verdict, or one failure. */
typedef struct {
    const char *word;
    guint count;
    const char *hosts[HOSTS_NAMED + 1];
} Party;

static void join_party(Party *parties, const Vote *vote)
{
    if (vote->status == STATUS_SKIPPED || vote->verdict == VERDICT_UNCLEAR)
        return;
    const bool ok = vote->status == STATUS_OK;
    Party *party = &parties[ok ? vote->verdict : VERDICT_UNCLEAR + vote->status];
    party->word = ok ? verdict_names[vote->verdict] : status_names[vote->status];
    if (party->count < HOSTS_NAMED)
        party->hosts[party->count] = *vote->origin->host ? vote->origin->host : "no id";
    party->count++;
}

static void note_dispute(Entry *entry, const Party *parties, GStringChunk *texts)
{
    g_autoptr(GString) note = g_string_new("machines disagree:");
    int count = 0;
    for (const Party *party = parties; party < parties + FINDINGS; party++) {
        if (party->count == 0)
            continue;
        g_string_append_printf(note, "%s %s on %u", count++ ? "," : "", party->word, party->count);
        for (guint i = 0; party->count <= HOSTS_NAMED && i < party->count; i++)
            g_string_append_printf(note, "%s%s%s", i ? ", " : " (", party->hosts[i],
                                   i + 1 == party->count ? ")" : "");
    }
    /* These two overlap at their border, so one compiler may earn either. */
    if (parties[VERDICT_NO].count && parties[VERDICT_PARTIAL].count)
        count--;
    entry->disputed = count > 1;
    if (entry->disputed)
        entry_add_note(entry, note->str, texts);
}

static void count_votes(Entry *entry, const GArray *votes, GStringChunk *texts)
{
    Party parties[FINDINGS] = {0};
    entry->machines = 0;
    for (guint i = 0; i < votes->len; i++) {
        const Vote *vote = &g_array_index(votes, Vote, i);
        if (vote->question == entry->question) {
            entry->machines++;
            join_party(parties, vote);
        }
    }
    if (entry->machines > 1)
        note_dispute(entry, parties, texts);
}

void fleet_count(Row *row, GStringChunk *texts)
{
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        if (row->lanes[lane])
            count_votes(row->lanes[lane], row->votes[lane], texts);
        g_clear_pointer(&row->votes[lane], g_array_unref);
    }
}
