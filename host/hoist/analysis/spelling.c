#include "hoist/analysis/spelling.h"

#include <string.h>

#include "hoist/analysis/read.h"
#include "hoist/analysis/tokens.h"

/* The parses that one test may spend on telling the wrong spans from the right ones. */
enum { PARSE_LIMIT = 48 };

/* Whether the span lies within one argument of this invocation. */
static bool is_in_argument(Span span, int invocation)
{
    const Token *tokens = span.file->tokens;
    if (span.first <= invocation || span.last >= tokens[invocation].through)
        return false;
    for (int at = span.first; at <= span.last; at++) {
        if (tokens[at].partner > at)
            at = tokens[at].partner;
        else if (tokens[at].partner >= 0 || token_is(span.file, at, ","))
            return false;
    }
    return true;
}

static Span take_in_macros(Span span, int at)
{
    const Token *tokens = span.file->tokens;
    span.last = MAX(span.last, tokens[at].through);
    for (int name = tokens[at].invocation; name >= 0 && !is_in_argument(span, name);
         name = tokens[name].invocation) {
        span.first = MIN(span.first, name);
        span.last = MAX(span.last, tokens[name].through);
    }
    return span;
}

static Span widen(const Node *node, Layer layer)
{
    Span span = tokens_between(layer.file, layer.start, layer.end);
    if (!span.file)
        return span;
    const Token *tokens = span.file->tokens;
    span = take_in_macros(take_in_macros(span, span.last), span.first);
    /* The extent of (float4)(x) lacks its last parenthesis, and so do those that end with it. */
    const int end = span.last;
    for (int at = span.first; at <= end && node->kind < NODE_DECLARATOR; at++) {
        span.last = MAX(span.last, tokens[at].partner);
        at = MAX(at, tokens[at].partner);
    }
    return span;
}

static bool has_directive(Span span)
{
    for (int at = span.first; at <= span.last; at++)
        if (span.file->tokens[at].directive >= 0)
            return true;
    return false;
}

/* A loop's text has its semicolon, and the hints before it. */
static Span loop_span(Span span, Span with_attributes)
{
    const File *file = span.file;
    if (with_attributes.file == file && with_attributes.first < span.first)
        span.first = with_attributes.first;
    if (file->tokens[span.first].directive >= 0)
        span.first = file->tokens[span.first].directive;
    for (int at = token_beside(file, span.first, -1);
         at >= 0 && is_one_of(token_directive(file, at), "pragma");
         at = token_beside(file, span.first, -1))
        span.first = file->tokens[at].directive;
    const int next = token_beside(file, span.last, 1);
    if (token_is(file, next, ";") && !token_is(file, span.last, "; }"))
        span.last = next;
    return file->tokens[span.first].invocation < 0 ? span : (Span){};
}

static void guess_span(Node *node)
{
    const Layer *layers = (const Layer *)node->layers->data;
    const guint innermost = node->layers->len - 1;
    const Span around = node->parent ? node->parent->extent : (Span){};
    node->extent = widen(node, layers[innermost]);
    if (!node->extent.file)
        return;
    if (node_is_loop(node) && !span_equal(node->extent, around))
        node->span = loop_span(node->extent, widen(node, layers[0]));
    /* A span that the parent has too is more than this node. */
    for (guint i = 0; i <= innermost && node->kind < NODE_DECLARATOR && !node->span.file; i++) {
        const Span span = widen(node, layers[i]);
        const bool is_part = span.file && span.file == around.file && !span_equal(span, around) &&
                             span.first >= around.first && span.last <= around.last;
        if (is_part && node->kind != NODE_LIST && !has_directive(span))
            node->span = span;
    }
}

static guint hash_span(const void *key)
{
    const Span *span = key;
    return g_direct_hash(span->file) + (guint)span->first * 8191U + (guint)span->last;
}

static gboolean equal_spans(const void *a, const void *b)
{
    return span_equal(*(const Span *)a, *(const Span *)b);
}

static void forget_span(Node *node)
{
    for (Node *twin = node; twin->span.file; twin = twin->twin)
        twin->span = (Span){};
}

static void guess_spans(const Function *function)
{
    g_autoptr(GHashTable) by_span = g_hash_table_new(hash_span, equal_spans);
    for (guint i = 0; i < function->nodes->len; i++) {
        Node *node = function->nodes->pdata[i];
        guess_span(node);
        node->twin = node;
        Node *first = node->span.file ? g_hash_table_lookup(by_span, &node->span) : NULL;
        if (first) {
            node->twin = first->twin;
            first->twin = node;
        } else if (node->span.file) {
            g_hash_table_insert(by_span, &node->span, node);
        }
    }
    for (guint i = 0; i < function->nodes->len; i++) {
        Node *node = function->nodes->pdata[i];
        if (node->span.file && node->twin != node &&
            (node_is_loop(node) || !node_equal(node, node->twin)))
            forget_span(node);
    }
}

void spelling_guess(Unit *unit)
{
    for (guint i = 0; i < unit->functions->len; i++)
        guess_spans(unit->functions->pdata[i]);
}

typedef struct {
    const File *file;
    unsigned offset;
    int order;
    const char *text;
    const Node *opens;
} Bracket;

typedef struct {
    Unit *unit;
    const SourceFile *source;
    unsigned parses;
    GHashTable *openings; /* "offset path" in the bracketed text, to the node */
} Test;

static int compare_brackets(const void *a, const void *b)
{
    const Bracket *x = a, *y = b;
    return x->offset != y->offset ? (x->offset > y->offset) - (x->offset < y->offset)
                                  : x->order - y->order;
}

static const Node *opening_at(const Test *test, const File *file, unsigned offset)
{
    g_autofree char *key = file ? g_strdup_printf("%u %s", offset, file->path) : NULL;
    return key ? g_hash_table_lookup(test->openings, key) : NULL;
}

static bool is_trial_brace(const File *file, unsigned offset, void *test)
{
    return opening_at(test, file, offset);
}

static GString *bracketed(Test *test, const File *file, const GArray *brackets)
{
    GString *text = g_string_new(NULL);
    unsigned copied = 0;
    for (guint i = 0; i < brackets->len; i++) {
        const Bracket *bracket = &g_array_index(brackets, Bracket, i);
        if (bracket->file != file)
            continue;
        g_string_append_len(text, file->text + copied, bracket->offset - copied);
        copied = bracket->offset;
        if (bracket->opens)
            g_hash_table_insert(test->openings, g_strdup_printf("%zu %s", text->len, file->path),
                                GSIZE_TO_POINTER(bracket->opens));
        g_string_append(text, bracket->text);
    }
    return g_string_append_len(text, file->text + copied, (gssize)(file->length - copied));
}

static Unit *read_bracketed(Test *test, Node *const *nodes, guint count)
{
    g_autoptr(GArray) brackets = g_array_new(FALSE, FALSE, sizeof(Bracket));
    for (guint i = 0; i < count; i++) {
        const Span span = nodes[i]->span;
        const int depth = (int)nodes[i]->depth;
        const bool is_loop = node_is_loop(nodes[i]);
        const Bracket pair[] = {
            {span.file, span_start(span), depth, is_loop ? "{\n" : "(", nodes[i]},
            {span.file, span_end(span), -depth, is_loop ? "}" : ")", NULL}};
        g_array_append_vals(brackets, pair, 2);
    }
    g_array_sort(brackets, compare_brackets);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < test->unit->files->len; i++) {
        const File *file = test->unit->files->pdata[i];
        g_hash_table_insert(texts, GSIZE_TO_POINTER(file->path),
                            g_string_free(bracketed(test, file, brackets), FALSE));
    }
    g_autoptr(Syntax) syntax = syntax_parse_edited(test->source, texts, 0, NULL);
    return syntax ? unit_read(syntax, is_trial_brace, test) : NULL;
}

static bool are_alike(const Node *a, const Node *b)
{
    return a->kind == b->kind && a->last_id == b->last_id && strcmp(a->op, b->op) == 0 &&
           g_strcmp0(a->type.name, b->type.name) == 0 &&
           g_strcmp0(a->variable ? a->variable->name : NULL,
                     b->variable ? b->variable->name : NULL) == 0;
}

/* Counts the new pairs that stand around their own node or a twin of it; -1 for any other. */
static int count_pairs(const Test *test, const Function *old, const Function *new)
{
    int pairs = 0;
    if (old->nodes->len != new->nodes->len)
        return -1;
    for (guint i = 0; i < old->nodes->len; i++) {
        const Node *was = old->nodes->pdata[i], *is = new->nodes->pdata[i];
        /* __LINE__ moves with any patch. */
        if (!are_alike(was, is) && !(was->is_integer && is->is_integer &&
                                     token_is(was->extent.file, was->extent.first, "__LINE__")))
            return -1;
        for (guint layer = 0; layer + 1 < is->layers->len; layer++) {
            const Layer *place = &g_array_index(is->layers, Layer, layer);
            const Node *opened = opening_at(test, place->file, place->start);
            if (opened && (!span_equal(opened->span, was->span) || !node_equal(opened, was)))
                return -1;
            pairs += opened != NULL;
        }
    }
    return pairs;
}

static bool all_are_right(Test *test, Node *const *nodes, guint count)
{
    if (test->parses++ >= PARSE_LIMIT)
        return false;
    g_hash_table_remove_all(test->openings);
    g_autoptr(Unit) again = read_bracketed(test, nodes, count);
    if (!again || again->functions->len != test->unit->functions->len)
        return false;
    int missing = 0;
    for (guint i = 0; i < count; i++) {
        const Node *twin = nodes[i];
        do
            missing++;
        while ((twin = twin->twin) != nodes[i]);
    }
    for (guint i = 0; i < again->functions->len; i++) {
        const int pairs =
            count_pairs(test, test->unit->functions->pdata[i], again->functions->pdata[i]);
        if (pairs < 0)
            return false;
        missing -= pairs;
    }
    return missing == 0;
}

static bool test_spans(Test *test, Node **nodes, guint count)
{
    if (count == 0 || all_are_right(test, nodes, count))
        return true;
    if (count == 1) {
        forget_span(nodes[0]);
        return false;
    }
    const bool first_half = test_spans(test, nodes, count / 2);
    return test_spans(test, nodes + count / 2, count - count / 2) && first_half;
}

bool spelling_test(Unit *unit, const SourceFile *source, GHashTable *nodes)
{
    g_autoptr(GHashTable) openings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_span, equal_spans);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    bool is_shared = false;
    for (guint f = 0; f < unit->functions->len; f++) {
        const Function *function = unit->functions->pdata[f];
        for (guint i = 0; i < function->nodes->len; i++) {
            Node *node = function->nodes->pdata[i];
            if (!node->span.file || !g_hash_table_contains(nodes, node))
                continue;
            const Node *first = g_hash_table_lookup(seen, &node->span);
            if (!first) {
                g_hash_table_insert(seen, &node->span, node);
                g_ptr_array_add(list, node);
            } else if (first->id >= function->nodes->len ||
                       function->nodes->pdata[first->id] != first) {
                is_shared = true; /* one text makes two functions */
                forget_span(node);
            }
        }
    }
    Test test = {unit, source, 0, openings};
    return test_spans(&test, (Node **)list->pdata, list->len) && !is_shared;
}
