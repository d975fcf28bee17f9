#include "runner/task.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/json.h"
#include <string.h>

const char *const step_names[] = {"merge", "build", "check", "time",
                                  "keep",  "pass",  "read",  "release"};

static bool is_timed(const Task *task)
{
    return task->job.timed[SHAPE_SINGLE] || task->job.timed[SHAPE_PARALLEL] ||
           task->job.timed[SHAPE_FIXED];
}

/* Whether any of its steps still launches a kernel. */
static bool launches(const Task *task)
{
    bool extras = false;
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        extras |= task->keeps[shape] || task->passes[shape].left > 0;
    return extras || is_timed(task);
}

bool task_is_open(const Task *task)
{
    return task->job.code || launches(task);
}

Step task_next_step(const Task *task, bool check_apart)
{
    if (!task->built)
        return (Step){.kind = STEP_BUILD};
    for (Shape shape = 0; check_apart && shape < SHAPE_COUNT; shape++)
        if (task->job.timed[shape] && !task->checked[shape])
            return (Step){STEP_CHECK, shape};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (task->job.timed[shape] || task->keeps[shape])
            return (Step){task->keeps[shape] ? STEP_KEEP : STEP_TIME, shape};
    Step step = {task->job.code ? STEP_READ : STEP_RELEASE, plan_code_shape(task->job.probe)};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (task->passes[shape].left > 0 &&
            (step.kind != STEP_PASS || task->passes[shape].due < task_due(task, step)))
            step = (Step){STEP_PASS, shape};
    return step;
}

bool step_is_extra(Step step)
{
    return step.kind == STEP_KEEP || step.kind == STEP_PASS;
}

bool step_is_exclusive(Step step)
{
    return step.kind == STEP_TIME || step_is_extra(step);
}

bool task_uses_host_clock(const Task *task, Step step)
{
    if (step.kind == STEP_PASS)
        return task->cells[step.shape]->clock == CLOCK_HOST;
    return step.kind == STEP_TIME && launch_times_first_launch(task->job.launch);
}

gint64 task_due(const Task *task, Step step)
{
    return step.kind == STEP_PASS ? task->passes[step.shape].due : 0;
}

static json_t *build_request(const Task *task)
{
    return json_pack("{s:s,s:i,s:o,s:s,s:b,s:b,s:b}", "do", "build", "job", task->number, "launch",
                     launch_to_json(task->job.launch), "options", task->job.options, "code_only",
                     !launches(task), "code", task->job.code, "omits_detail",
                     task->job.omits_detail);
}

/* Listings tell source files apart by their names alone, which one folder keeps distinct. */
static bool share_a_folder(const Launch *one, const Launch *other)
{
    g_autofree char *first = g_path_get_dirname(one->path),
                    *second = g_path_get_dirname(other->path);
    return g_str_equal(first, second);
}

bool tasks_can_merge(const Task *first, const Task *second)
{
    const Launch *one = first->job.launch, *other = second->job.launch;
    return first->mergeable && second->mergeable && is_timed(first) && is_timed(second) &&
           g_str_equal(one->variants[0].options, other->variants[0].options) &&
           (!first->job.code ||
            (share_a_folder(one, other) && first->job.omits_detail == second->job.omits_detail));
}

bool tasks_read_one_program(const Task *first, const Task *second)
{
    const Launch *one = first->job.launch, *other = second->job.launch;
    return !is_timed(first) && !is_timed(second) && g_str_equal(one->defines, other->defines) &&
           variants_share_program(&one->variants[0], &other->variants[0]);
}

json_t *tasks_merge_request(const GList *tasks)
{
    json_t *jobs = json_array();
    for (const GList *link = tasks; link; link = link->next)
        json_array_append_new(jobs, build_request(link->data));
    return json_pack("{s:s,s:o}", "do", "merge", "jobs", jobs);
}

static json_t *timed_trips(const Cell *cell)
{
    json_t *trips = json_array();
    for (guint i = 0; cell && i < VARIANT_LIMIT; i++)
        json_array_append_new(trips, json_integer(cell->variants[i].trips));
    return trips;
}

static json_t *pass_request(const Cell *cell)
{
    const guint variants = MIN(cell_variant_count(cell), SHIPPED_ROLES);
    gint64 longest = 0;
    for (guint i = 0; i < variants; i++)
        longest = MAX(longest, g_array_index(cell->variants[i].passes, gint64, 0));
    return json_pack("{s:i,s:o,s:i,s:I,s:I}", "variants", variants, "trips", timed_trips(cell),
                     "clock", cell->clock, "longest", (json_int_t)longest, "tick",
                     (json_int_t)cell->tick);
}

static json_t *keep_request(const Task *task, Shape shape, const PoolSettings *settings)
{
    const Cell *earlier = task->job.earlier[shape];
    g_autofree char *folder =
        settings->outputs_folder ? g_uri_escape_string(settings->outputs_folder, "/", TRUE) : NULL;
    return json_pack("{s:i,s:[I],s:s*,s:f}", "variants",
                     task->cells[shape]->status == STATUS_MISMATCH ? VARIANT_LIMIT : 1, "trips",
                     (json_int_t)(earlier ? MAX(earlier->output_trips, 0) : 0), "folder", folder,
                     "spare", task->job.tests_rounding ? settings->worker.timeout : 0.0);
}

json_t *task_request(const Task *task, Step step, const PoolSettings *settings, double seconds)
{
    if (step.kind == STEP_BUILD)
        return build_request(task);
    if (step.kind == STEP_READ)
        return json_pack("{s:s,s:i,s:i,s:b,s:b}", "do", "read", "job", task->number, "shape",
                         step.shape, "every_kernel", task->job.every_kernel, "omits_detail",
                         task->job.omits_detail);
    const Cell *cell = task->cells[step.shape], *earlier = task->job.earlier[step.shape];
    json_t *request = step.kind == STEP_PASS ? pass_request(cell)
                      : step.kind == STEP_KEEP
                          ? keep_request(task, step.shape, settings)
                          : json_pack("{s:o,s:b}", "trips", timed_trips(earlier), "varied",
                                      earlier && earlier->order_excused);
    json_object_update_new(
        request, json_pack("{s:s,s:i,s:i,s:I,s:b,s:f}", "do", step_names[step.kind], "job",
                           task->number, "shape", step.shape, "seed",
                           (json_int_t)(task->job.has_seed ? task->job.seed : settings->seed),
                           "only", settings->check_only, "seconds", seconds));
    return request;
}

static Cell *add_cell(Task *task, Shape shape, Evidence evidence, Cell *cell, Run *run)
{
    if (!cell) {
        cell = cell_new(task->job.probe->info->name, task->job.options, shape, evidence);
        const json_t *plan = json_array_get(task->plans, shape);
        if (plan)
            schema_read(&cell_schema, plan, cell, NULL);
        cell->evidence = evidence;
    }
    *(evidence == EVIDENCE_CODE ? &task->job.code : &task->job.timed[shape]) = false;
    if (evidence == EVIDENCE_TIMING)
        task->cells[shape] = cell;
    if (task->job.has_seed && task->job.seed != run->seed)
        cell->seed = task->job.seed;
    g_ptr_array_add(run->cells, cell);
    return cell;
}

static Evidence evidence_of(Step step)
{
    return step.kind == STEP_READ ? EVIDENCE_CODE : EVIDENCE_TIMING;
}

static void swap(void *a, void *b)
{
    void *first = *(void **)a;
    *(void **)a = *(void **)b;
    *(void **)b = first;
}

/* A cell that failed its check has not been told its range either. */
static void take_outputs(Cell *kept, Cell *cell)
{
    cell->output_trips = kept->output_trips;
    swap(&cell->global, &kept->global);
    swap(&cell->local, &kept->local);
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        swap(&cell->variants[i].outputs, &kept->variants[i].outputs);
    const GPtrArray *outputs = cell->variants[0].outputs;
    for (guint i = 0; i < outputs->len && !cell->note; i++)
        if (((const Output *)outputs->pdata[i])->varies)
            cell->note = g_strconcat(((const Output *)outputs->pdata[i])->name,
                                     " varies from launch to launch", NULL);
}

void task_advance(Task *task, Step step, const json_t *reply, const PoolSettings *settings,
                  gint64 load, Run *run)
{
    if (step.kind == STEP_BUILD) {
        task->built = true;
        json_decref(task->plans);
        task->plans = json_incref(json_object_get(reply, "plans"));
    }
    if (step.kind == STEP_CHECK)
        task->checked[step.shape] = true;
    const json_t *others = json_object_get(reply, "others");
    for (size_t i = 0; i < json_array_size(others); i++) {
        g_autoptr(Cell) other = schema_new(&cell_schema);
        if (schema_read(&cell_schema, json_array_get(others, i), other, NULL))
            g_ptr_array_add(run->cells, g_steal_pointer(&other));
    }
    const json_t *json = json_object_get(reply, "cell");
    if (!json)
        return;
    g_autoptr(Cell) told = cell_new("", "", step.shape, evidence_of(step));
    g_autoptr(GError) error = NULL;
    Passes *passes = &task->passes[step.shape];
    if (!schema_read(&cell_schema, json, told, &error)) {
        g_prefix_error(&error, "the worker's reply was garbled: ");
        error->code = ERROR_DRIVER;
        task_fail(task, step, error, settings, run);
    } else if (step.kind == STEP_KEEP) {
        take_outputs(told, task->cells[step.shape]);
        task->keeps[step.shape] = false;
    } else if (step.kind == STEP_PASS) {
        const bool sampled = told->variants[ROLE_PLAIN].samples->len > 0;
        passes_add(passes, settings->passes, sampled ? told : NULL,
                   (double)message_number(reply, "microseconds") / G_USEC_PER_SEC, load,
                   task->cells[step.shape]);
    } else {
        Cell *cell = add_cell(task, step.shape, evidence_of(step), g_steal_pointer(&told), run);
        if (task->mismatched && step.kind == STEP_READ)
            text_take(&cell->doubt, g_strdup("the variants do not compute the same thing"));
        if (step.kind == STEP_TIME) {
            task->keeps[step.shape] = settings->passes.count > 0;
            passes_begin(passes, settings->passes, task->job.launch, load, cell);
        }
    }
}

/* A later step fails a cell only where the kernel or the driver does, and not one that has failed.
 */
static void fail_later_step(Task *task, Step step, const GError *error)
{
    Cell *cell = task->cells[step.shape];
    const bool fails = error->code == ERROR_DRIVER || error->code == ERROR_TIMEOUT ||
                       error->code == ERROR_MISMATCH;
    if (fails && !cell_failed(cell))
        cell_fail(cell, error);
    task->keeps[step.shape] = false;
    if (fails || step.kind == STEP_PASS)
        task->passes[step.shape].left = 0;
}

void task_fail(Task *task, Step step, const GError *error, const PoolSettings *settings, Run *run)
{
    task->mismatched |= error->code == ERROR_MISMATCH;
    if (step_is_extra(step)) {
        fail_later_step(task, step, error);
        return;
    }
    if (step.kind != STEP_BUILD) {
        cell_fail(add_cell(task, step.shape, evidence_of(step), NULL, run), error);
        task->keeps[step.shape] |=
            error->code == ERROR_MISMATCH && step.kind != STEP_READ && settings->passes.count > 0;
        return;
    }
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (task->job.timed[shape])
            cell_fail(add_cell(task, shape, EVIDENCE_TIMING, NULL, run), error);
        task->keeps[shape] = false;
        task->passes[shape].left = 0;
    }
    if (task->job.code)
        cell_fail(add_cell(task, plan_code_shape(task->job.probe), EVIDENCE_CODE, NULL, run),
                  error);
}

void task_reset(Task *task)
{
    task->built = false;
    task->spent = 0;
    memset(task->checked, 0, sizeof task->checked);
}

const char *step_activity(Step step)
{
    if (step.kind == STEP_MERGE || step.kind == STEP_BUILD)
        return "compiling";
    return step.kind == STEP_READ      ? "reading the code of"
           : step.kind == STEP_RELEASE ? "releasing"
                                       : "running";
}
