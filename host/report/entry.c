#include "report/entry.h"

#include <math.h>
#include <string.h>

#include "verdict/timing.h"

const char *intern_text(GStringChunk *texts, const char *text)
{
    return text ? g_string_chunk_insert_const(texts, text) : NULL;
}

Origin *origin_new(const Run *run, GStringChunk *texts)
{
    /* Of two copies of one run, the later has more cells, is complete, or is past the gate. */
    g_autofree char *age = g_strdup_printf("%s %s %010u %d %d", run->started, run->id,
                                           run->cells->len, run->complete, run->gate);
    Origin *origin = g_new(Origin, 1);
    *origin = (Origin){.id = intern_text(texts, run->id),
                       .started = intern_text(texts, run->started),
                       .host = intern_text(texts, run->host.id),
                       .age = intern_text(texts, age),
                       .complete = run->complete,
                       .gate = run->gate};
    return origin;
}

Question *question_new(const ProbeInfo *probe, const char *source, GStringChunk *texts)
{
    g_autofree char *family = g_strndup(probe->file, strcspn(probe->file, "/"));
    Question *question = g_new(Question, 1);
    *question = (Question){.name = intern_text(texts, probe->name),
                           .hash = intern_text(texts, probe->hash),
                           .family = intern_text(texts, family),
                           .about = intern_text(texts, probe->about),
                           .advice = intern_text(texts, probe->advice),
                           .illegal = intern_text(texts, probe->illegal),
                           .axis = intern_text(texts, probe->axis),
                           .defines = intern_text(texts, source ? probe->defines : ""),
                           .source = intern_text(texts, source ? source : ""),
                           .position = probe->position,
                           .growth = probe->growth,
                           .hoisting = g_str_has_prefix(probe->file, "licm/")};
    return question;
}

Entry *entry_new(const Cell *cell, const ProbeInfo *probe, bool details, GStringChunk *texts)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.shape = cell->shape,
                     .evidence = cell->evidence,
                     .status = cell->status,
                     .clock = cell->clock,
                     .by_the_trip = cell->variants[ROLE_PLAIN].trips > 0,
                     .judgement = judge_cell(cell),
                     .log = intern_text(texts, cell->log),
                     .isa = intern_text(texts, cell->isa),
                     .rounds = cell->variants[ROLE_PLAIN].samples->len,
                     .machines = 1};
    g_autofree char *note = judgement_note(&entry->judgement, cell, probe);
    entry->note = intern_text(texts, note);
    entry->judgement.reason = NULL;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Measurement *variant = &cell->variants[role];
        const bool plotted = details && isfinite(entry->judgement.cost[role]);
        const bool listed = details && role != ROLE_CONTROL;
        entry->variants[role] =
            (Figures){.kernel = intern_text(texts, variant->kernel),
                      .resources = variant->resources,
                      .listing = listed ? intern_text(texts, variant->listing) : NULL,
                      .samples = plotted ? timing_sample_costs(variant) : NULL};
    }
    return entry;
}

void entry_free(Entry *entry)
{
    for (Role role = 0; entry && role < ROLE_COUNT; role++)
        g_free(entry->variants[role].samples);
    g_free(entry);
}

void entry_add_note(Entry *entry, const char *remark, GStringChunk *texts)
{
    g_autofree char *note = g_strconcat(entry->note, *entry->note ? "; " : "", remark, NULL);
    entry->note = intern_text(texts, note);
}

bool entry_failed(const Entry *entry)
{
    return cell_failed(&(Cell){.status = entry->status});
}
