#include "hoist/rewrites/draft.h"

#include <string.h>

#include "base/text.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/rewrites.h"

enum { EXPRESSION_LIMIT = 200 };

Region *context_region(Context *context, const Node *loop)
{
    Region *region = g_hash_table_lookup(context->regions, loop);
    if (!region) {
        region = region_new(context->aliasing, loop);
        g_hash_table_insert(context->regions, GSIZE_TO_POINTER(loop), region);
    }
    return region;
}

const Node *context_node(const Context *context, unsigned id)
{
    return context->function->nodes->pdata[id];
}

Draft *draft_new(Context *context)
{
    Draft *draft = unit_alloc(context->unit, sizeof *draft);
    *draft = (Draft){context, unit_array(context->unit, sizeof(Change)), unit_list(context->unit),
                     .refusal = context->function->obstacle};
    return draft;
}

bool draft_refuse(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!draft->refusal)
        draft->refusal = unit_keep(draft->context->unit, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return false;
}

static void add_change(Draft *draft, Change change)
{
    for (guint i = 0; i < draft->changes->len; i++) {
        const Change *other = &g_array_index(draft->changes, Change, i);
        if (other->file == change.file && other->start == change.start &&
            other->end == change.end && other->order == change.order &&
            strcmp(other->text, change.text) == 0)
            return;
    }
    g_array_append_val(draft->changes, change);
}

bool draft_include(Draft *draft, const Draft *part)
{
    for (guint i = 0; i < part->changes->len; i++)
        add_change(draft, g_array_index(part->changes, Change, i));
    for (guint i = 0; i < part->sites->len; i++)
        if (!g_ptr_array_find(draft->sites, part->sites->pdata[i], NULL))
            g_ptr_array_add(draft->sites, part->sites->pdata[i]);
    draft->assumed |= part->assumed;
    draft->option = draft->option ? draft->option : part->option;
    draft->refusal = draft->refusal ? draft->refusal : part->refusal;
    return !draft->refusal;
}

bool draft_needs_invariant(Draft *draft, const Node *node, const Node *loop)
{
    const Invariance invariance = invariance_of(context_region(draft->context, loop), node);
    draft->assumed |= invariance.assumed;
    return invariance.level == INVARIANT ||
           draft_refuse(draft, "%s", invariance.reason ? invariance.reason : "it changes");
}

bool draft_needs_span(Draft *draft, const Node *node)
{
    if (!node->span.file)
        return draft_refuse(draft, "%s part of a macro's body, at line %u",
                            node_is_loop(node) ? "the loop is" : "it is", node_line(node));
    g_hash_table_add(draft->context->spans, GSIZE_TO_POINTER(node));
    return true;
}

bool draft_needs_operator(Draft *draft, const Node *node)
{
    const Node *left = node->children[0], *right = node->children[1];
    if (!draft_needs_span(draft, left) || !draft_needs_span(draft, right))
        return false;
    return (left->twin == left && right->twin == right &&
            left->span.last + 2 == right->span.first &&
            token_is(left->span.file, left->span.last + 1, node->op)) ||
           draft_refuse(draft, "it is part of a macro, at line %u", node_line(node));
}

void draft_insert(Draft *draft, const File *file, unsigned offset, double order, const char *text)
{
    add_change(draft, (Change){file, offset, offset, order, text});
}

void draft_delete(Draft *draft, const File *file, unsigned start, unsigned end)
{
    add_change(draft, (Change){file, start, end, 0, ""});
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

void draft_replace(Draft *draft, Span span, const char *text)
{
    /* In `return(a + b)` the parenthesis keeps two words apart. */
    const char *file = span.file->text;
    const unsigned start = span_start(span), end = span_end(span);
    const bool touches =
        start > 0 && is_word_character(file[start - 1]) && is_word_character(*text);
    add_change(draft,
               (Change){span.file, start, end, 0,
                        unit_printf(draft->context->unit, "%s%s", touches ? " " : "", text)});
}

void draft_wrap(Draft *draft, const Node *node, const char *before, const char *after)
{
    const Span span = node->span;
    const unsigned start = span_start(span);
    const bool touches = start > 0 && is_word_character(span.file->text[start - 1]);
    draft_insert(draft, span.file, start, (int)node->depth,
                 unit_printf(draft->context->unit, "%s%s", touches ? " " : "", before));
    draft_insert(draft, span.file, span_end(span), -4 * (int)node->depth, after);
}

static char *one_line(Span span)
{
    GString *text = g_string_new(NULL);
    const Token *tokens = span.file->tokens;
    while (tokens[span.first].partner == span.last) {
        span.first++;
        span.last--;
    }
    for (int at = span.first; at <= span.last && text->len < EXPRESSION_LIMIT; at++) {
        if (tokens[at].kind == TOKEN_COMMENT || tokens[at].directive >= 0)
            continue;
        if (text->len && tokens[at].start > tokens[at - 1].end)
            g_string_append_c(text, ' ');
        g_string_append(text, tokens[at].text);
    }
    return g_string_free(g_string_append(text, text->len < EXPRESSION_LIMIT ? "" : " ..."), FALSE);
}

static bool reaches(const Function *from, const Function *to, GHashTable *seen)
{
    if (from == to)
        return true;
    if (!g_hash_table_add(seen, GSIZE_TO_POINTER(from)))
        return false;
    for (guint i = 0; i < from->callees->len; i++)
        if (reaches(from->callees->pdata[i], to, seen))
            return true;
    return false;
}

static void add_kernels(const Context *context, Finding *finding)
{
    for (guint i = 0; i < context->unit->functions->len; i++) {
        const Function *kernel = context->unit->functions->pdata[i];
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (kernel->is_kernel && reaches(kernel, context->function, seen))
            g_ptr_array_add(finding->kernels, g_strdup(kernel->name));
    }
}

static void add_edits(GPtrArray *edits, const Draft *draft)
{
    for (guint i = 0; i < draft->changes->len; i++) {
        const Change *change = &g_array_index(draft->changes, Change, i);
        Edit *edit = g_new(Edit, 1);
        *edit = (Edit){g_strdup(change->file->path), change->start, change->end, change->order,
                       g_strdup(change->text)};
        g_ptr_array_add(edits, edit);
    }
}

/* Where a node is written; a loop is shown by its head. */
static Span place_of(const Context *context, const Node *node)
{
    while (node && !node->extent.file)
        node = node->parent;
    if (!node)
        return context->function->extent;
    Span span = node->extent;
    if (node->kind >= NODE_DECLARATION) {
        const int partner =
            span.first + 1 < span.file->count ? span.file->tokens[span.first + 1].partner : -1;
        span.last = MAX(span.first, partner);
    }
    return span;
}

Finding *draft_finish(Draft *draft, FindingKind kind, const Node *node, unsigned cost,
                      const char *action)
{
    Context *context = draft->context;
    const Span place = place_of(context, node);
    const Node *loop = node_is_loop(node) ? node : node_loop(node);
    Finding *finding = finding_new();
    text_take(&finding->path, g_strdup(place.file->path));
    text_take(&finding->function, g_strdup(context->function->name));
    text_take(&finding->expression, one_line(place));
    finding->line = place.file->tokens[place.first].line;
    finding->offset = span_start(place);
    finding->kind = kind;
    finding->loop = loop ? span_start(place_of(context, loop)) : 0;
    finding->weight = cost;
    for (int deeper = 0; loop && (loop = node_loop(loop)) && deeper < 4; deeper++)
        finding->weight *= 8;
    add_kernels(context, finding);
    g_ptr_array_add(context->findings, finding);
    if (draft->refusal) {
        finding_refuse(finding, draft->refusal);
        return finding;
    }
    finding->assumes_restrict = draft->assumed;
    restrict_declare(draft);
    add_edits(finding->edits, draft);
    if (context->will_judge)
        add_edits(finding->control, control_for(draft));
    text_take(&finding->action, g_strdup(action));
    const char *overlap = unit_printf(context->unit, "restrict on %s",
                                      alias_names(context->aliasing, draft->assumed));
    text_take(&finding->assumes,
              g_strconcat(draft->assumed ? overlap : "",
                          draft->assumed && draft->option ? "; " : "", draft->option, NULL));
    return finding;
}
