#include "hoist/timing.h"

#include <string.h>

#include "os/interrupt.h"
#include "run/identity.h"
#include "runner/progress.h"
#include "verdict/verdict.h"

/* A whole interval must lie beyond these. Where its code happens to lie can move a loop on a CPU by
 * several percent; a GPU repeats a ratio within about three. */
static constexpr double CPU_MARGIN = 1.10;
static constexpr double GPU_MARGIN = 1.05;

typedef struct {
    Judge judge;
    const GPtrArray *handles;
    PoolSettings settings;
    Shape shape;
} TimingJudge;

static Answer answer_of(const Cell *cell, const Device *device)
{
    if (cell->status != STATUS_OK)
        return (Answer){g_strdup_printf("%s: %s", status_names[cell->status], cell->note),
                        .is_wrong =
                            cell->status != STATUS_SKIPPED && cell->status != STATUS_TIMEOUT};
    const Judgement judgement = judge_cell(cell);
    if (!judgement.has_speedup || cell->doubt)
        return (Answer){
            .failure = g_strdup(judgement.reason ? judgement.reason : "it could not be timed")};
    const double margin = device->type == DEVICE_GPU ? GPU_MARGIN : CPU_MARGIN;
    return (Answer){.is_faster = judgement.speedup.low > margin,
                    .is_slower = judgement.speedup.middle < 1 / margin,
                    .is_hoisted = judgement.verdict == VERDICT_YES,
                    .has_speedup = true,
                    .speedup = judgement.speedup};
}

static void job_clear(void *job)
{
    launch_free(((Job *)job)->launch);
}

/* A job's options only label its cell, so here they are the trial's number. */
static GArray *jobs_for(const TimingJudge *timing, const Survey *survey, Trial *trials, guint count,
                        GStringChunk *labels)
{
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_array_set_clear_func(jobs, job_clear);
    for (guint i = 0; i < count; i++) {
        const Trial *trial = &trials[i];
        g_autoptr(GError) error = NULL;
        g_autofree char *label = g_strdup_printf("%u", i);
        Job job = {trial->workload->probe, g_string_chunk_insert(labels, label),
                   .launch = survey_launch(survey, trial->workload, trial->edits,
                                           trial->edits[2] ? 3 : 2, &error)};
        for (guint d = 0; d < timing->handles->len; d++)
            trial->answers[d].failure = g_strdup(error ? error->message : "it was interrupted");
        if (!job.launch)
            continue;
        job.timed[job.launch->range.dimensions > 0 ? SHAPE_FIXED : timing->shape] = true;
        g_array_append_val(jobs, job);
    }
    return jobs;
}

static void answer(Judge *judge, const Survey *survey, Trial *trials, guint count)
{
    TimingJudge *timing = (TimingJudge *)judge;
    g_autoptr(GStringChunk) labels = g_string_chunk_new(256);
    g_autoptr(GArray) jobs = jobs_for(timing, survey, trials, count, labels);
    for (guint d = 0; d < timing->handles->len && jobs->len > 0 && !interrupted(); d++) {
        DeviceHandle *handle = timing->handles->pdata[d];
        g_autoptr(Run) run = run_begin(handle->device, timing->settings.seed);
        pool_run(handle, jobs, &timing->settings, run);
        progress_clear();
        for (guint i = 0; i < run->cells->len; i++) {
            const Cell *cell = run->cells->pdata[i];
            Answer *slot = &trials[g_ascii_strtoull(cell->options, NULL, 10)].answers[d];
            g_free(slot->failure);
            *slot = answer_of(cell, handle->device);
        }
    }
}

static void timing_free(Judge *judge)
{
    g_ptr_array_unref(judge->devices);
    g_free(judge);
}

Judge *timing_judge_new(const GPtrArray *handles, const PoolSettings *settings, Shape shape)
{
    TimingJudge *timing = g_new(TimingJudge, 1);
    *timing =
        (TimingJudge){{g_ptr_array_new(), answer, timing_free, false}, handles, *settings, shape};
    timing->settings.progress = progress_draw;
    timing->settings.keeps_worker = true;
    for (guint i = 0; i < handles->len; i++)
        g_ptr_array_add(timing->judge.devices,
                        ((const DeviceHandle *)handles->pdata[i])->device->name);
    return &timing->judge;
}
