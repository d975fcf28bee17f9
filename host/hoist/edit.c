#include "hoist/edit.h"

#include <string.h>

static void free_edit(void *edit)
{
    schema_free(&edit_schema, edit);
}

static const Field edit_fields[] = {
    {FIELD(Edit, path, TEXT)},  {FIELD(Edit, start, INTEGER)}, {FIELD(Edit, end, INTEGER)},
    {FIELD(Edit, order, REAL)}, {FIELD(Edit, text, TEXT)},     {},
};

const Schema edit_schema = {sizeof(Edit), edit_fields, free_edit};

static bool is_same_place(const Edit *a, const Edit *b)
{
    return a->start == b->start && a->end == b->end && a->order == b->order &&
           strcmp(a->path, b->path) == 0;
}

bool edits_contain(const GPtrArray *edits, const Edit *edit)
{
    for (guint i = 0; i < edits->len; i++) {
        const Edit *other = edits->pdata[i];
        if (is_same_place(other, edit) && strcmp(other->text, edit->text) == 0)
            return true;
    }
    return false;
}

bool edits_equal(const GPtrArray *a, const GPtrArray *b)
{
    bool equal = a->len == b->len;
    for (guint i = 0; equal && i < a->len; i++)
        equal = edits_contain(b, a->pdata[i]);
    return equal;
}

static bool clashes(const GPtrArray *set, const Edit *edit)
{
    for (guint i = 0; i < set->len; i++) {
        const Edit *other = set->pdata[i];
        if (is_same_place(other, edit) || (other->start < edit->end && edit->start < other->end &&
                                           strcmp(other->path, edit->path) == 0))
            return true;
    }
    return false;
}

bool edits_merge(GPtrArray *set, const GPtrArray *edits)
{
    const guint before = set->len;
    for (guint i = 0; i < edits->len; i++) {
        if (edits_contain(set, edits->pdata[i]))
            continue;
        if (clashes(set, edits->pdata[i])) {
            g_ptr_array_set_size(set, (gint)before);
            return false;
        }
        g_ptr_array_add(set, edits->pdata[i]);
    }
    return true;
}

static int compare_edits(const void *a, const void *b)
{
    const Edit *x = *(const Edit *const *)a, *y = *(const Edit *const *)b;
    if (strcmp(x->path, y->path) != 0)
        return strcmp(x->path, y->path);
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    if (x->end != y->end)
        return x->end < y->end ? -1 : 1;
    return (x->order > y->order) - (x->order < y->order);
}

GHashTable *edits_apply(const GPtrArray *edits, GHashTable *originals)
{
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < edits->len; i++)
        g_ptr_array_add(sorted, edits->pdata[i]);
    g_ptr_array_sort(sorted, compare_edits);
    for (guint i = 0; i < sorted->len;) {
        const char *path = ((const Edit *)sorted->pdata[i])->path;
        const char *original = g_hash_table_lookup(originals, path);
        GString *text = g_string_new(NULL);
        gint64 copied = 0;
        for (; i < sorted->len && strcmp(((const Edit *)sorted->pdata[i])->path, path) == 0; i++) {
            const Edit *edit = sorted->pdata[i];
            g_string_append_len(text, original + copied, edit->start - copied);
            g_string_append(text, edit->text);
            copied = edit->end;
        }
        g_string_append(text, original + copied);
        g_hash_table_insert(texts, g_strdup(path), g_string_free(text, FALSE));
    }
    return texts;
}

gint64 edits_size(const GPtrArray *edits)
{
    gint64 size = 0;
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        size += edit->end - edit->start + (gint64)strlen(edit->text);
    }
    return size;
}
