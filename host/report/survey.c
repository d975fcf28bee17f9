#include "report/survey.h"

#include <string.h>

#include "report/arrange.h"
#include "report/fleet.h"
#include "run/identity.h"
#include "run/store.h"

typedef struct {
    Survey *survey;
    SurveyScope scope;
    bool merging;          /* runs of one device and driver share a sheet */
    GHashTable *sheets;    /* by sheet_key() */
    GHashTable *questions; /* by name and hash */
} Builder;

static Builder builder_begin(SurveyScope scope, bool merging)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){.sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free),
                       .rows = g_ptr_array_new(),
                       .texts = g_string_chunk_new(1 << 16),
                       .owned = g_ptr_array_new_with_free_func(g_free)};
    return (Builder){survey, scope, merging,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

/* One driver version can be built on different compilers, which the platform's version names. */
static char *sheet_key(const Run *run, const char *environment)
{
    g_autofree char *lineage = run_lineage(run);
    return g_strjoin("\n", lineage, run->device.name, run->device.driver,
                     run->device.platform_version, environment, NULL);
}

static Sheet *sheet_for(Builder *builder, const Run *run)
{
    g_autofree char *environment = run_environment(run);
    g_autofree char *key = sheet_key(run, environment);
    Sheet *sheet = builder->merging ? g_hash_table_lookup(builder->sheets, key) : NULL;
    if (!sheet) {
        sheet = sheet_new(run, builder->survey->texts);
        sheet->environment = intern_text(builder->survey->texts, environment);
        g_ptr_array_add(builder->survey->sheets, sheet);
        g_hash_table_insert(builder->sheets, g_steal_pointer(&key), sheet);
    }
    return sheet;
}

static Question *question_for(Builder *builder, const Run *run, const ProbeInfo *probe)
{
    g_autofree char *key = g_strconcat(probe->name, "\n", probe->hash, NULL);
    Question *question = g_hash_table_lookup(builder->questions, key);
    if (!question) {
        const char *source = builder->scope.details ? run_source(run, probe->file) : NULL;
        question = question_new(probe, source, builder->survey->texts);
        g_ptr_array_add(builder->survey->owned, question);
        g_hash_table_insert(builder->questions, g_steal_pointer(&key), question);
    }
    return question;
}

/* Where the cells of one run go. */
typedef struct {
    Sheet *sheet;
    Origin *origin;
    guint machine;
} Place;

static void add_cell(Builder *builder, const Place *place, const Cell *cell, const ProbeInfo *probe,
                     const Question *question)
{
    GStringChunk *texts = builder->survey->texts;
    const char *options = intern_text(texts, cell->options);
    Row *row = sheet_find(place->sheet, question->name, options);
    if (!row)
        row = sheet_add_row(place->sheet, question, options);
    const int lane = cell->evidence == EVIDENCE_CODE ? LANE_CODE : (int)cell->shape;
    if (!fleet_wants(row, lane, place->machine, place->origin))
        return;

    Entry **held = &row->lanes[lane];
    const bool newest = !*held || strcmp(place->origin->age, (*held)->origin->age) >= 0;
    Entry *entry = entry_new(cell, probe, newest && builder->scope.details, texts);
    entry->origin = place->origin;
    entry->question = question;
    fleet_vote(row, lane, place->machine, entry);
    entry_free(newest ? *held : entry);
    if (newest)
        *held = entry;
}

static void add_run(Builder *builder, const Run *run)
{
    if (run->cells->len == 0)
        return;
    Survey *survey = builder->survey;
    g_autoptr(GHashTable) probes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->probes->len; i++)
        g_hash_table_insert(probes, ((ProbeInfo *)run->probes->pdata[i])->name,
                            run->probes->pdata[i]);
    Place place = {sheet_for(builder, run), origin_new(run, survey->texts), 0};
    place.machine = sheet_note_run(place.sheet, run, place.origin, survey->texts);
    g_ptr_array_add(survey->owned, place.origin);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        const ProbeInfo *probe = g_hash_table_lookup(probes, cell->probe);
        add_cell(builder, &place, cell, probe, question_for(builder, run, probe));
    }
}

static Survey *builder_end(Builder *builder)
{
    g_hash_table_unref(builder->sheets);
    g_hash_table_unref(builder->questions);
    arrange_survey(builder->survey, builder->merging);
    return builder->survey;
}

Survey *survey_of_runs(const GPtrArray *runs)
{
    Builder builder = builder_begin((SurveyScope){0}, false);
    for (guint i = 0; i < runs->len; i++)
        add_run(&builder, runs->pdata[i]);
    return builder_end(&builder);
}

static void take_run(Run *run, void *builder)
{
    add_run(builder, run);
    run_free(run);
}

Survey *survey_read(const char *const *paths, SurveyScope scope, GError **error)
{
    Builder builder = builder_begin(scope, true);
    const RunFilter filter = {scope.probes, !scope.details};
    const bool read =
        store_visit(paths, &filter, take_run, &builder, &builder.survey->damaged, error);
    g_autoptr(Survey) survey = builder_end(&builder);
    return read ? g_steal_pointer(&survey) : NULL;
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->rows);
    g_ptr_array_unref(survey->sheets);
    g_ptr_array_unref(survey->owned);
    g_string_chunk_free(survey->texts);
    g_free(survey);
}
