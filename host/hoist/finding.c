#include "hoist/finding.h"

#include <string.h>

#include "base/text.h"
#include "os/file.h"

const char *const finding_kind_names[] = {"invariant", "load",     "helper",     "sum",
                                          "restrict",  "division", "reciprocal", "regroup",
                                          "unroll",    NULL};
const char *const outcome_names[] = {"patched", "untimed", "hoisted", "no-gain", "refused", NULL};

static void free_result(void *result);

static const Field result_fields[] = {
    {FIELD(Ruling, device, TEXT)},
    {FIELD(Ruling, note, TEXT)},
    {},
};

static const Schema result_schema = {sizeof(Ruling), result_fields, free_result};

static void free_result(void *result)
{
    schema_free(&result_schema, result);
}

static const Field finding_fields[] = {
    {FIELD(Finding, path, TEXT)},
    {FIELD(Finding, line, INTEGER)},
    {FIELD(Finding, offset, INTEGER)},
    {FIELD(Finding, function, TEXT)},
    {FIELD(Finding, kernels, TEXTS)},
    {FIELD(Finding, kind, ENUM), .names = finding_kind_names},
    {FIELD(Finding, expression, TEXT)},
    {FIELD(Finding, assumes, TEXT)},
    {FIELD(Finding, assumes_restrict, FLAG)},
    {FIELD(Finding, refusal, OPTIONAL_TEXT)},
    {FIELD(Finding, action, TEXT)},
    {FIELD(Finding, weight, INTEGER)},
    {FIELD(Finding, loop, INTEGER)},
    {FIELD(Finding, edits, RECORDS), .schema = &edit_schema},
    {FIELD(Finding, control, RECORDS), .schema = &edit_schema},
    {FIELD(Finding, results, RECORDS), .schema = &result_schema},
    {},
};

static void free_finding(void *finding)
{
    schema_free(&finding_schema, finding);
}

const Schema finding_schema = {sizeof(Finding), finding_fields, free_finding};

Finding *finding_new(void)
{
    return schema_new(&finding_schema);
}

static void copy_edits(GPtrArray *to, const GPtrArray *from)
{
    for (guint i = 0; i < from->len; i++) {
        const Edit *edit = from->pdata[i];
        Edit *copy = g_new(Edit, 1);
        *copy =
            (Edit){g_strdup(edit->path), edit->start, edit->end, edit->order, g_strdup(edit->text)};
        g_ptr_array_add(to, copy);
    }
}

Finding *finding_copy(const Finding *finding)
{
    g_autoptr(json_t) json = schema_write(&finding_schema, finding);
    /* An edit's bytes need not be UTF-8, so they cannot go through JSON. */
    json_object_del(json, "edits");
    json_object_del(json, "results");
    Finding *copy = finding_new();
    schema_read(&finding_schema, json, copy, NULL);
    copy_edits(copy->edits, finding->edits);
    return copy;
}

void finding_refuse(Finding *finding, const char *why)
{
    text_take(&finding->refusal, g_strdup(why));
    text_take(&finding->action, g_strdup(""));
    text_take(&finding->assumes, g_strdup(""));
    finding->assumes_restrict = false;
    g_ptr_array_set_size(finding->edits, 0);
    g_ptr_array_set_size(finding->control, 0);
}

Ruling *finding_add_result(Finding *finding, const char *device, Outcome outcome, const char *note)
{
    Ruling *result = g_new(Ruling, 1);
    *result = (Ruling){g_strdup(device), outcome, .note = g_strdup(note)};
    g_ptr_array_add(finding->results, result);
    return result;
}

bool finding_runs_in(const Finding *finding, const char *kernel)
{
    return g_ptr_array_find_with_equal_func(finding->kernels, kernel, g_str_equal, NULL);
}

char *finding_file(const char *path)
{
    g_autofree char *relative = file_path_from(".", path);
    return g_strdup(g_str_has_prefix(relative, "../") ? path : relative);
}
