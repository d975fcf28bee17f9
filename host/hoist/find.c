#include "hoist/find.h"

#include <string.h>

#include "base/text.h"
#include "hoist/analysis/effects.h"
#include "hoist/analysis/marking.h"
#include "hoist/analysis/read.h"
#include "hoist/analysis/spelling.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/rewrites.h"

/* Sums come first, since the text of a place that lives in a register must not be copied. */
static Rewrite *const rewrites[] = {
    rewrite_sums,        rewrite_invariants, rewrite_helpers,  rewrite_divisions,
    rewrite_reciprocals, rewrite_groupings,  rewrite_restrict, rewrite_unrolling,
};

static void free_function(void *function);
static void free_file(void *file);

static const Field function_fields[] = {
    {FIELD(FunctionFound, name, TEXT)},
    {FIELD(FunctionFound, path, TEXT)},
    {FIELD(FunctionFound, start, INTEGER)},
    {FIELD(FunctionFound, end, INTEGER)},
    {FIELD(FunctionFound, is_kernel, FLAG)},
    {FIELD(FunctionFound, parameters, TEXTS)},
    {},
};
static const Field file_fields[] = {
    {FIELD(FileFound, path, TEXT)}, {FIELD(FileFound, text, TEXT)}, {}};
static const Schema function_schema = {sizeof(FunctionFound), function_fields, free_function};
static const Schema file_schema = {sizeof(FileFound), file_fields, free_file};
static const Field found_fields[] = {
    {FIELD(Found, findings, RECORDS), .schema = &finding_schema},
    {FIELD(Found, functions, RECORDS), .schema = &function_schema},
    {FIELD(Found, files, RECORDS), .schema = &file_schema},
    {},
};
static const Schema found_schema = {sizeof(Found), found_fields, NULL};

static void free_function(void *function)
{
    schema_free(&function_schema, function);
}

static void free_file(void *file)
{
    schema_free(&file_schema, file);
}

void found_free(Found *found)
{
    schema_free(&found_schema, found);
}

static char *escape(const char *text)
{
    return g_strescape(text, NULL);
}

/* JSON holds only UTF-8, and a patch must keep a file's bytes whatever they are. */
static void recode(const Found *found, char *(*code)(const char *))
{
    for (guint i = 0; i < found->files->len; i++) {
        FileFound *file = found->files->pdata[i];
        text_take(&file->text, code(file->text));
    }
    for (guint i = 0; i < found->findings->len; i++) {
        const GPtrArray *edits = ((const Finding *)found->findings->pdata[i])->edits;
        for (guint e = 0; e < edits->len; e++) {
            Edit *edit = edits->pdata[e];
            text_take(&edit->text, code(edit->text));
        }
    }
}

Found *hoist_find(const SourceFile *file, const GArray *overlaps, bool will_judge, GError **error)
{
    json_t *request = source_file_to_json(file), *pairs = json_array();
    for (guint i = 0; overlaps && i < overlaps->len; i++) {
        const Overlap *overlap = &g_array_index(overlaps, Overlap, i);
        json_array_append_new(pairs, json_pack("[s,i,i]", overlap->kernel, (int)overlap->first,
                                               (int)overlap->second));
    }
    json_object_set_new(request, "overlaps", pairs);
    json_object_set_new(request, "will_judge", json_boolean(will_judge));
    g_autoptr(json_t) reply = source_ask("hoist", request, error);
    g_autoptr(Found) found = schema_new(&found_schema);
    if (!reply || !schema_read(&found_schema, reply, found, error))
        return NULL;
    recode(found, g_strcompress);
    return g_steal_pointer(&found);
}

/* The rest runs in libclang's process. */

static const GArray *overlaps_of(Unit *unit, const json_t *request, const Function *function)
{
    GArray *positions = unit_array(unit, sizeof(guint));
    const json_t *pairs = json_object_get(request, "overlaps");
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const char *kernel = "";
        int pair[2] = {};
        json_unpack(json_array_get(pairs, i), "[s,i,i]", &kernel, &pair[0], &pair[1]);
        if (!*kernel || strcmp(kernel, function->name) == 0)
            g_array_append_vals(positions, pair, 2);
    }
    return positions;
}

static const char *relaxing_option(const char *options)
{
    static const char *const names[] = {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"};
    g_auto(GStrv) words = text_words(options ? options : "", " \t\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_strv_contains((const char *const *)words, names[i]))
            return names[i];
    return NULL;
}

static bool is_for_judge(const json_t *request)
{
    return json_is_true(json_object_get(request, "will_judge"));
}

static GPtrArray *run_rewrites(Unit *unit, const json_t *request, GHashTable *spans,
                               bool may_assume)
{
    Context context = {unit,
                       .relaxed = relaxing_option(source_file_from_json(request).options),
                       .will_judge = is_for_judge(request),
                       .findings = g_ptr_array_new_with_free_func(finding_schema.free),
                       .spans = spans,
                       .claimed = unit_table(unit, NULL, NULL),
                       .copied = unit_table(unit, NULL, NULL),
                       .explained = unit_table(unit, NULL, NULL),
                       .regions = unit_table(unit, NULL, NULL),
                       .moves = unit_table(unit, NULL, NULL),
                       .parts = unit_table(unit, g_str_hash, g_str_equal),
                       .names = unit_table(unit, g_str_hash, g_str_equal)};
    for (guint i = 0; i < unit->functions->len; i++) {
        const Function *function = context.function = unit->functions->pdata[i];
        if (!function->extent.file)
            continue;
        context.aliasing =
            aliasing_new(unit, function, overlaps_of(unit, request, function), may_assume);
        for (size_t r = 0; r < G_N_ELEMENTS(rewrites) && !function->unread; r++)
            rewrites[r](&context);
        /* Silence would say that there is nothing to gain. */
        for (guint id = 0; function->unread && id < function->nodes->len; id++)
            if (node_is_loop(context_node(&context, id)) && !node_loop(context_node(&context, id)))
                draft_finish(draft_new(&context), KIND_INVARIANT, context_node(&context, id), 0,
                             NULL);
    }
    return context.findings;
}

/* Without a judge only what assumes nothing is patched, so those findings come from a pass of their
 * own, in which no larger rewrite with an assumption has taken their text. */
static GPtrArray *all_findings(Unit *unit, const json_t *request, GHashTable *spans)
{
    GPtrArray *findings = run_rewrites(unit, request, spans, true);
    if (is_for_judge(request))
        return findings;
    g_autoptr(GPtrArray) plain = run_rewrites(unit, request, spans, false);
    for (guint i = findings->len; i-- > 0;) {
        const Finding *finding = findings->pdata[i];
        if (!finding->refusal && !finding->assumes_restrict)
            g_ptr_array_remove_index(findings, i);
    }
    for (guint i = 0; i < plain->len;)
        if (((const Finding *)plain->pdata[i])->refusal)
            i++;
        else
            g_ptr_array_add(findings, g_ptr_array_steal_index(plain, i));
    return findings;
}

/* The compiler's complaint about the edits of the first `count` findings, or NULL. */
static char *complaint(const SourceFile *source, GHashTable *originals, const GPtrArray *findings,
                       guint count)
{
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        edits_merge(edits, ((const Finding *)findings->pdata[i])->edits);
    g_autoptr(GHashTable) texts = edits_apply(edits, originals);
    g_autoptr(GError) error = NULL;
    g_autoptr(Syntax) syntax = syntax_parse_edited(source, texts, 0, &error);
    const char *words = syntax ? NULL : strstr(error->message, "error: ");
    return syntax  ? NULL
           : words ? g_strndup(words + strlen("error: "), strcspn(words, "\n") - strlen("error: "))
                   : g_strdup(error->message);
}

/* Refuses each finding that does not compile with those before it. */
static void check_compiles(const SourceFile *source, GHashTable *originals, const GPtrArray *batch)
{
    guint good = 0;
    for (char *words; (words = complaint(source, originals, batch, batch->len)); g_free(words)) {
        for (guint bad = batch->len; bad - good > 1;) {
            const guint middle = (good + bad) / 2;
            char *other = complaint(source, originals, batch, middle);
            *(other ? &bad : &good) = middle;
            if (other)
                text_take(&words, other);
        }
        g_autofree char *why = g_strconcat("the rewrite would not compile: ", words, NULL);
        finding_refuse(batch->pdata[good], why);
    }
}

static void check_all_compile(const SourceFile *source, GHashTable *originals,
                              const GPtrArray *findings, bool will_judge)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (!finding->refusal && finding->kind != KIND_UNROLL)
            g_ptr_array_add(left, finding);
    }
    while (left->len > 0) {
        g_autoptr(GPtrArray) edits = g_ptr_array_new(), batch = g_ptr_array_new();
        for (guint i = 0; i < left->len;) {
            const Finding *finding = left->pdata[i];
            const bool is_its_pass =
                will_judge || batch->len == 0 ||
                finding->assumes_restrict == ((const Finding *)batch->pdata[0])->assumes_restrict;
            if (is_its_pass && edits_merge(edits, finding->edits))
                g_ptr_array_add(batch, g_ptr_array_remove_index(left, i));
            else
                i++;
        }
        if (batch->len == 0)
            finding_refuse(g_ptr_array_remove_index(left, 0), "its edits would overlap each other");
        else
            check_compiles(source, originals, batch);
    }
}

static bool is_edited(const GPtrArray *findings, const char *path)
{
    for (guint i = 0; i < findings->len; i++) {
        const GPtrArray *edits = ((const Finding *)findings->pdata[i])->edits;
        for (guint e = 0; e < edits->len; e++)
            if (strcmp(((const Edit *)edits->pdata[e])->path, path) == 0)
                return true;
    }
    return false;
}

static void describe_unit(const Unit *unit, Found *found)
{
    for (guint i = 0; i < unit->files->len; i++) {
        const File *file = unit->files->pdata[i];
        FileFound *copy = g_new(FileFound, 1);
        *copy = (FileFound){g_strdup(file->path),
                            g_strdup(is_edited(found->findings, file->path) ? file->text : "")};
        g_ptr_array_add(found->files, copy);
    }
    for (guint i = 0; i < unit->functions->len; i++) {
        const Function *function = unit->functions->pdata[i];
        FunctionFound *copy = schema_new(&function_schema);
        text_take(&copy->name, g_strdup(function->name));
        text_take(&copy->path, g_strdup(function->extent.file ? function->extent.file->path : ""));
        copy->start = function->extent.file ? span_start(function->extent) : 0;
        copy->end = function->extent.file ? span_end(function->extent) : 0;
        copy->is_kernel = function->is_kernel;
        for (unsigned p = 0; p < function->parameters; p++)
            g_ptr_array_add(copy->parameters,
                            g_strdup(((const Variable *)function->variables->pdata[p])->name));
        g_ptr_array_add(found->functions, copy);
    }
}

json_t *hoist_handle(const json_t *request, GError **error)
{
    const SourceFile source = source_file_from_json(request);
    g_autoptr(Syntax) syntax =
        syntax_parse(&source, CXTranslationUnit_DetailedPreprocessingRecord, error);
    if (!syntax)
        return NULL;
    g_autoptr(Unit) unit = unit_read(syntax, NULL, NULL);
    spelling_guess(unit);
    mark_conditional_code(unit);
    effects_find(unit);

    /* Each round that fails takes spans away, and the rewrites make do with the rest. */
    g_autoptr(Found) found = schema_new(&found_schema);
    for (bool is_sound = false; !is_sound;) {
        g_autoptr(GHashTable) spans = g_hash_table_new(NULL, NULL);
        g_ptr_array_unref(found->findings);
        found->findings = all_findings(unit, request, spans);
        is_sound = spelling_test(unit, &source, spans);
    }
    GHashTable *originals = unit_table(unit, g_str_hash, g_str_equal);
    for (guint i = 0; i < unit->files->len; i++) {
        const File *file = unit->files->pdata[i];
        g_hash_table_insert(originals, GSIZE_TO_POINTER(file->path), GSIZE_TO_POINTER(file->text));
    }
    check_all_compile(&source, originals, found->findings, is_for_judge(request));
    describe_unit(unit, found);
    recode(found, escape);
    return schema_write(&found_schema, found);
}
