#include "runner/task.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/json.h"
#include <string.h>

const char *const step_names[] = {"merge", "build", "check", "time", "read", "release"};

static bool is_timed(const Task *task)
{
    return task->job.timed[SHAPE_SINGLE] || task->job.timed[SHAPE_PARALLEL] ||
           task->job.timed[SHAPE_FIXED];
}

bool task_is_open(const Task *task)
{
    return task->job.code || is_timed(task);
}

Step task_next_step(const Task *task, bool check_apart)
{
    if (!task->built)
        return (Step){.kind = STEP_BUILD};
    for (Shape shape = 0; check_apart && shape < SHAPE_COUNT; shape++)
        if (task->job.timed[shape] && !task->checked[shape])
            return (Step){STEP_CHECK, shape};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (task->job.timed[shape])
            return (Step){STEP_TIME, shape};
    return (Step){task->job.code ? STEP_READ : STEP_RELEASE, plan_code_shape(task->job.probe)};
}

static json_t *build_request(const Task *task)
{
    return json_pack("{s:s,s:i,s:o,s:s,s:b}", "do", "build", "job", task->number, "launch",
                     launch_to_json(task->job.launch), "options", task->job.options, "code_only",
                     !is_timed(task));
}

bool tasks_can_merge(const Task *first, const Task *second)
{
    return first->mergeable && second->mergeable &&
           g_str_equal(first->job.launch->variants[0].options,
                       second->job.launch->variants[0].options);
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

json_t *task_request(const Task *task, Step step, guint32 seed, bool check_only, double seconds)
{
    if (step.kind == STEP_BUILD)
        return build_request(task);
    if (step.kind == STEP_READ)
        return json_pack("{s:s,s:i,s:i,s:b}", "do", "read", "job", task->number, "shape",
                         step.shape, "every_kernel", task->job.every_kernel);
    return json_pack("{s:s,s:i,s:i,s:I,s:b,s:f}", "do", step_names[step.kind], "job", task->number,
                     "shape", step.shape, "seed", (json_int_t)seed, "only", check_only, "seconds",
                     seconds);
}

static Cell *add_cell(Task *task, Shape shape, Evidence evidence, Run *run)
{
    *(evidence == EVIDENCE_CODE ? &task->job.code : &task->job.timed[shape]) = false;
    Cell *cell = cell_new(task->job.probe->info->name, task->job.options, shape, evidence);
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        cell->variants[i].kernel = g_strdup(task->kernels[i]);
    g_ptr_array_add(run->cells, cell);
    return cell;
}

static Cell *add_cell_of(Task *task, Step step, Run *run)
{
    return add_cell(task, step.shape, step.kind == STEP_READ ? EVIDENCE_CODE : EVIDENCE_TIMING,
                    run);
}

void task_advance(Task *task, Step step, const json_t *reply, Run *run)
{
    if (step.kind == STEP_BUILD)
        task->built = true;
    const json_t *kernels = json_object_get(reply, "kernels");
    for (size_t i = 0; i < MIN(json_array_size(kernels), VARIANT_LIMIT); i++)
        task->kernels[i] = g_intern_string(json_string_value(json_array_get(kernels, i)));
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
    Cell *cell = add_cell_of(task, step, run);
    g_autoptr(GError) error = NULL;
    if (schema_read(&cell_schema, json, cell, &error)) {
        if (task->mismatched && step.kind == STEP_READ)
            text_take(&cell->doubt, g_strdup("the variants do not compute the same thing"));
        return;
    }
    /* Half a cell would make the whole run file unreadable. */
    g_ptr_array_remove_index(run->cells, run->cells->len - 1);
    g_prefix_error(&error, "the worker's reply was garbled: ");
    task_fail(task, step, error, run);
}

void task_fail(Task *task, Step step, const GError *error, Run *run)
{
    task->mismatched |= error->code == ERROR_MISMATCH;
    if (step.kind != STEP_BUILD) {
        cell_fail(add_cell_of(task, step, run), error);
        return;
    }
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (task->job.timed[shape])
            cell_fail(add_cell(task, shape, EVIDENCE_TIMING, run), error);
    if (task->job.code)
        cell_fail(add_cell(task, plan_code_shape(task->job.probe), EVIDENCE_CODE, run), error);
}

void task_reset(Task *task)
{
    task->built = false;
    task->spent = 0;
    memset(task->checked, 0, sizeof task->checked);
}

const char *step_activity(Step step)
{
    static const char *const activities[] = {"compiling", "compiling",           "running",
                                             "running",   "reading the code of", "releasing"};
    return activities[step.kind];
}
