#include "results/fleet.h"

enum { HOSTS_NAMED = 3, PARTIES = (unsigned)VERDICT_UNCLEAR + STATUS_TIMEOUT + 1 };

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
    Party *party =
        &parties[ok ? (unsigned)vote->verdict : (unsigned)VERDICT_UNCLEAR + vote->status];
    party->word = ok ? verdict_names[vote->verdict] : status_names[vote->status];
    if (party->count < HOSTS_NAMED)
        party->hosts[party->count] = *vote->host ? vote->host : "no id";
    party->count++;
}

char *fleet_count(Result *result, const GArray *votes)
{
    Party parties[PARTIES] = {};
    result->machines = 0;
    for (guint i = 0; i < votes->len; i++) {
        const Vote *vote = &g_array_index(votes, Vote, i);
        if (vote->age && g_str_equal(vote->probe_hash, result->probe->hash)) {
            result->machines++;
            join_party(parties, vote);
        }
    }
    GString *note = g_string_new("machines disagree:");
    int count = 0;
    for (const Party *party = parties; party < parties + PARTIES; party++) {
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
    result->disputed = count > 1;
    return g_string_free(note, !result->disputed);
}
