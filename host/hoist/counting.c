#include "hoist/counting.h"

#include "os/interrupt.h"
#include "run/detail.h"
#include "runner/progress.h"
#include "verdict/code.h"

/* A loop inside another is taken to make this many trips. */
static constexpr double NESTED_TRIPS = 16;
/* A count must change by this factor, and by more than the one instruction that closing a loop in
 * another way can cost. */
static constexpr double MARGIN = 1.1;
static constexpr double CONTROL_MARGIN = 1.25;

/* The instructions that a memory access is worth. It only puts the rewrites in order. */
static constexpr double ACCESS_WEIGHT = 4;

typedef struct {
    Judge judge;
    const GPtrArray *handles;
    PoolSettings settings;
    GPtrArray *runs;  /* a Run * for each handle, whose cells' options are their variants' keys */
    GHashTable *keys; /* those that were compiled; counts do not change, so none is done twice */
} CountingJudge;

/* What a kernel's loops hold, each weighted by how deep it lies. */
typedef struct {
    Measurement counts; /* with its resources */
    guint loops;        /* of the source */
    double heaviest;    /* the weight of the deepest; 0 without loops */
} Tally;

static bool is_same_place(const CountedLoop *a, const CountedLoop *b)
{
    return a->at.line == b->at.line && a->depth == b->depth && g_str_equal(a->at.file, b->at.file);
}

/* Of the versions that a compiler makes of one loop only one runs, so the dearest stands for all.
 */
static bool has_dearer_version(const GPtrArray *loops, guint index)
{
    const CountedLoop *loop = loops->pdata[index];
    for (guint i = 0; i < loops->len; i++) {
        const CountedLoop *other = loops->pdata[i];
        if (is_same_place(loop, other) &&
            (other->trip.instructions > loop->trip.instructions ||
             (other->trip.instructions == loop->trip.instructions && i < index)))
            return true;
    }
    return false;
}

/* A loop that the source does not spell out is a built-in's, and counts once where it stands. But
 * where the source spells out none, macros hide them. */
static Tally tally_of(const Measurement *variant)
{
    Tally tally = {.counts = {.resources = variant->resources}};
    g_autoptr(Detail) detail = detail_of(variant);
    bool any_written = false;
    for (guint i = 0; detail && i < detail->loops->len; i++)
        any_written |= ((const CountedLoop *)detail->loops->pdata[i])->written;
    g_autoptr(GArray) weights = g_array_new(FALSE, TRUE, sizeof(double));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; detail && i < detail->loops->len; i++) {
        const CountedLoop *loop = detail->loops->pdata[i];
        const bool repeats = loop->written || !any_written;
        g_array_set_size(weights, (guint)loop->depth);
        const double around = loop->depth > 1 ? g_array_index(weights, double, loop->depth - 2) : 1;
        const double weight = g_array_index(weights, double, loop->depth - 1) =
            around * (repeats ? NESTED_TRIPS : 1);
        if (loop->written)
            g_hash_table_add(places, g_strdup_printf("%s:%d", loop->at.file, (int)loop->at.line));
        if (has_dearer_version(detail->loops, i))
            continue;
        tally.counts.loop_work += weight * loop->trip.instructions;
        tally.counts.loop_accesses += weight * (loop->trip.loads + loop->trip.stores);
        tally.heaviest = MAX(tally.heaviest, weight);
    }
    tally.loops = g_hash_table_size(places);
    return tally;
}

static bool is_clearly_less(double count, double other, double margin, double unit)
{
    return count * margin <= other && other - count > unit;
}

/* It has less of one thing, and clearly more of neither. */
static bool is_lighter(const Tally *own, const Tally *other, double unit)
{
    const Measurement *mine = &own->counts, *theirs = &other->counts;
    if (mine->loop_accesses > theirs->loop_accesses ||
        is_clearly_less(theirs->loop_work, mine->loop_work, MARGIN, unit))
        return false;
    return is_clearly_less(mine->loop_work, theirs->loop_work, MARGIN, unit) ||
           is_clearly_less(mine->loop_accesses, theirs->loop_accesses, MARGIN, 0);
}

static Answer no_answer(const char *why)
{
    return (Answer){.failure = g_strconcat("code evidence: ", why, NULL)};
}

/* `cells` are those of the original, the rewrite, and a control or NULL. */
static Answer answer_of(const Cell *const cells[VARIANT_LIMIT])
{
    for (guint i = 0; i < ROLE_CONTROL; i++) {
        if (!cells[i])
            return (Answer){.failure = g_strdup("it was interrupted")};
        if (cells[i]->status != STATUS_OK)
            return (Answer){
                g_strdup_printf("%s: %s", status_names[cells[i]->status], cells[i]->note),
                .is_wrong = cells[i]->status == STATUS_BUILD_FAILED};
        if (cells[i]->doubt)
            return no_answer(cells[i]->doubt);
    }
    const Tally before = tally_of(cells[0]->variants), after = tally_of(cells[1]->variants);
    if (before.heaviest == 0 || before.loops != after.loops)
        return no_answer(before.heaviest == 0 ? "the compiler leaves no loop to count"
                                              : "the compiler keeps other loops after the rewrite, "
                                                "so their counts do not compare");
    const double unit = before.heaviest;
    Answer answer = {.is_faster = is_lighter(&after, &before, unit),
                     .is_slower = is_lighter(&before, &after, unit)};
    const char *handicap = code_handicap(&after.counts, &before.counts);
    if (answer.is_faster && handicap)
        return no_answer(handicap);
    if (cells[ROLE_CONTROL] && cells[ROLE_CONTROL]->status == STATUS_OK && !answer.is_faster)
        answer.is_hoisted = is_clearly_less(
            before.counts.loop_work, tally_of(cells[ROLE_CONTROL]->variants).counts.loop_work,
            CONTROL_MARGIN, unit);
    answer.speedup.middle =
        (before.counts.loop_work + ACCESS_WEIGHT * before.counts.loop_accesses) /
        MAX(after.counts.loop_work + ACCESS_WEIGHT * after.counts.loop_accesses, 1);
    g_autofree char *evidence = g_strdup_printf(
        "code evidence, not a timing: a trip has %.4g instructions and %.3g memory "
        "accesses, and %.4g and %.3g when rewritten",
        before.counts.loop_work / NESTED_TRIPS, before.counts.loop_accesses / NESTED_TRIPS,
        after.counts.loop_work / NESTED_TRIPS, after.counts.loop_accesses / NESTED_TRIPS);
    answer.evidence = g_intern_string(evidence);
    return answer;
}

static void job_clear(void *job)
{
    launch_free(((Job *)job)->launch);
}

/* Each variant is a kernel of its own, counted as a whole. Returns its key, or NULL. */
static const char *add_job(CountingJudge *counting, const Survey *survey, const Trial *trial,
                           guint variant, GArray *jobs, GError **error)
{
    g_autoptr(Launch) launch =
        survey_launch(survey, trial->workload, &trial->edits[variant], 1, error);
    if (!launch)
        return NULL;
    launch_choose_kernel(launch, trial->workload->kernel);
    launch->variants[0].mode = BUILD_SOURCE;
    g_autofree char *whole = g_strjoin("\n", trial->workload->kernel, launch->variants[0].options,
                                       launch->defines, launch->variants[0].source, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    const char *key = g_hash_table_lookup(counting->keys, hash);
    if (key)
        return key;
    key = hash;
    g_hash_table_add(counting->keys, g_steal_pointer(&hash));
    g_array_append_vals(
        jobs, &(Job){trial->workload->probe, key, g_steal_pointer(&launch), .code = true}, 1);
    return key;
}

static const Cell *cell_for(const Run *run, const char *key)
{
    for (guint i = 0; key && i < run->cells->len; i++)
        if (g_str_equal(((const Cell *)run->cells->pdata[i])->options, key))
            return run->cells->pdata[i];
    return NULL;
}

static void answer(Judge *judge, const Survey *survey, Trial *trials, guint count)
{
    CountingJudge *counting = (CountingJudge *)judge;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_array_set_clear_func(jobs, job_clear);
    g_autofree const char **keys = g_new0(const char *, (gsize)count *VARIANT_LIMIT);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        for (guint v = 0; v < VARIANT_LIMIT && trials[i].edits[v] && !error; v++)
            keys[i * VARIANT_LIMIT + v] = add_job(counting, survey, &trials[i], v, jobs, &error);
        for (guint d = 0; error && d < counting->handles->len; d++)
            trials[i].answers[d].failure = g_strdup(error->message);
    }
    for (guint d = 0; d < counting->handles->len; d++) {
        Run *run = counting->runs->pdata[d];
        if (jobs->len > 0 && !interrupted())
            pool_run(counting->handles->pdata[d], jobs, &counting->settings, run);
        progress_clear();
        for (guint i = 0; i < count; i++) {
            const Cell *cells[VARIANT_LIMIT];
            for (guint v = 0; v < VARIANT_LIMIT; v++)
                cells[v] = cell_for(run, keys[i * VARIANT_LIMIT + v]);
            if (!trials[i].answers[d].failure)
                trials[i].answers[d] = answer_of(cells);
        }
    }
}

static void counting_free(Judge *judge)
{
    CountingJudge *counting = (CountingJudge *)judge;
    g_ptr_array_unref(counting->runs);
    g_hash_table_unref(counting->keys);
    g_ptr_array_unref(judge->devices);
    g_free(counting);
}

Judge *counting_judge_new(const GPtrArray *handles, const PoolSettings *settings)
{
    CountingJudge *counting = g_new(CountingJudge, 1);
    *counting = (CountingJudge){{g_ptr_array_new(), answer, counting_free, .only_counts = true},
                                handles,
                                *settings,
                                g_ptr_array_new_with_free_func((GDestroyNotify)run_free),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    counting->settings.progress = progress_draw;
    counting->settings.keeps_worker = true;
    for (guint i = 0; i < handles->len; i++) {
        const DeviceHandle *handle = handles->pdata[i];
        Run *run = run_new();
        device_copy(&run->device, handle->device);
        g_ptr_array_add(counting->runs, run);
        g_ptr_array_add(counting->judge.devices, handle->label);
    }
    return &counting->judge;
}
