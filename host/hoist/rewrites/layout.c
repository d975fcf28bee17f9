#include "hoist/rewrites/layout.h"

#include <string.h>

#include "hoist/analysis/conditional.h"
#include "hoist/analysis/tokens.h"

static unsigned line_start(const File *file, unsigned offset)
{
    while (offset > 0 && file->text[offset - 1] != '\n')
        offset--;
    return offset;
}

static const char *indent_at(Unit *unit, const File *file, unsigned offset)
{
    const char *line = file->text + line_start(file, offset);
    return unit_printf(unit, "%.*s", (int)strspn(line, " \t"), line);
}

static const char *line_end_at(const File *file, unsigned offset)
{
    const char *end = strchr(file->text + offset, '\n');
    end = end ? end : strchr(file->text, '\n');
    return end && end > file->text && end[-1] == '\r' ? "\r\n" : "\n";
}

static bool starts_line(const File *file, int at)
{
    const Token *token = &file->tokens[at];
    return at == 0 || memchr(file->text + token[-1].end, '\n', token->start - token[-1].end);
}

/* One level, as the function's first statement has it. */
static const char *indent_step(const Context *context)
{
    const Node *body = context->function->body;
    const Span first = body->count ? body->children[0]->extent : (Span){};
    const char *step = first.file ? indent_at(context->unit, first.file, span_start(first)) : "";
    return strchr(step, '\t') ? "\t" : *step ? step : "    ";
}

static const char *lay_out(const Context *context, const char *text, const char *line_end,
                           const char *indent)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at != '\n') {
            g_string_append_c(out, *at);
            continue;
        }
        g_string_append_printf(out, "%s%s", line_end, at[1] == '\n' ? "" : indent);
        for (; at[1] == '\t'; at++)
            g_string_append(out, indent_step(context));
    }
    return unit_keep(context->unit, g_string_free(out, FALSE));
}

const char *layout_copy(Unit *unit, const File *file, unsigned start, unsigned end)
{
    const char *indent = indent_at(unit, file, start);
    GString *out = g_string_new(NULL);
    for (unsigned at = start; at < end; at++) {
        if (file->text[at] != '\r')
            g_string_append_c(out, file->text[at]);
        if (file->text[at] == '\n' && g_str_has_prefix(file->text + at + 1, indent))
            at += (unsigned)strlen(indent);
    }
    return unit_keep(unit, g_string_free(out, FALSE));
}

/* Steps back over the comments that stand on the lines just above, but not over a file's first,
 * which is its licence or its probe header. */
static int with_comments_above(const File *file, int at)
{
    while (at > 1 && starts_line(file, at) && !g_str_has_prefix(file->tokens[at - 1].text, "/*!") &&
           file->tokens[at - 1].kind == TOKEN_COMMENT && file->tokens[at - 1].directive < 0 &&
           starts_line(file, at - 1) &&
           line_start(file, file->tokens[at - 1].end) ==
               line_start(file, line_start(file, file->tokens[at].start) - 1))
        at--;
    return at;
}

static int with_comment_beside(const File *file, int at)
{
    const bool has_comment = at + 1 < file->count && file->tokens[at + 1].kind == TOKEN_COMMENT &&
                             !starts_line(file, at + 1);
    return has_comment && (at + 2 == file->count || starts_line(file, at + 2)) ? at + 1 : at;
}

/* A token's end, short of the carriage return that a // comment takes in. */
static unsigned end_of(const File *file, int at)
{
    const unsigned end = file->tokens[at].end;
    return file->text[end - 1] == '\r' ? end - 1 : end;
}

static bool needs_braces(const Node *loop)
{
    const Node *parent = loop->parent;
    return parent->kind != NODE_BLOCK || (parent->parent && parent->parent->kind == NODE_SWITCH);
}

const Node *layout_scope(const Node *loop)
{
    return needs_braces(loop) ? loop : loop->parent;
}

bool layout_check_loop(Draft *draft, const Node *loop)
{
    if (!draft_needs_span(draft, loop))
        return false;
    const File *file = loop->span.file;
    const int before = token_beside(file, loop->span.first, -1);
    const char *obstacle = conditional_obstacle(draft->context->unit, loop);
    /* A macro that is empty here may be the loop's pragma elsewhere. */
    if (before < 0 || (file->tokens[before].through == before &&
                       conditional_varies(draft->context->unit, (Span){file, before, before})))
        obstacle = "a macro before the loop may belong to it";
    else if (needs_braces(loop) && file->tokens[before].directive >= 0)
        obstacle = "the loop's head follows a directive";
    else if (strlen(file->text) != file->length)
        obstacle = "the file holds a zero byte";
    for (unsigned id = loop->id; id <= loop->last_id; id++)
        if (context_node(draft->context, id)->kind == NODE_TYPE)
            obstacle = "the loop declares a type";
    return obstacle ? draft_refuse(draft, "%s", obstacle) : !draft->refusal;
}

static int head_of(const Node *loop)
{
    int head = loop->span.first;
    while (loop->span.file->tokens[head].directive >= 0)
        head++;
    return head;
}

/* As the function's first block under a statement has it. */
static bool puts_braces_apart(const Context *context)
{
    for (guint id = 1; id < context->function->nodes->len; id++) {
        const Node *node = context_node(context, id);
        if (node->kind == NODE_BLOCK && node->parent->kind != NODE_BLOCK &&
            token_is(node->extent.file, node->extent.first, "{"))
            return starts_line(node->extent.file, node->extent.first);
    }
    return false;
}

static void add_braces(Draft *draft, const Node *loop)
{
    Unit *unit = draft->context->unit;
    const File *file = loop->span.file;
    const int before = token_beside(file, loop->span.first, -1);
    const int parent = file->tokens[before].partner >= 0 ? file->tokens[before].partner : before;
    const bool is_apart = starts_line(file, head_of(loop));
    const int last = is_apart ? with_comment_beside(file, loop->span.last) : loop->span.last;
    const char *new_line = unit_printf(unit, "%s%s", line_end_at(file, end_of(file, last)),
                                       indent_at(unit, file, file->tokens[parent].start));
    if (is_apart && puts_braces_apart(draft->context))
        draft_insert(draft, file, end_of(file, with_comment_beside(file, before)), 0,
                     unit_printf(unit, "%s{", new_line));
    else
        draft_insert(draft, file, file->tokens[before].end, 0, " {");
    draft_insert(draft, file, end_of(file, last), -4 * (int)loop->depth,
                 unit_printf(unit, "%s}", is_apart ? new_line : " "));
}

void layout_before_loop(Draft *draft, const Node *loop, const Node *origin, FindingKind kind,
                        const char *text)
{
    const Context *context = draft->context;
    const File *file = loop->span.file;
    const int first = with_comments_above(file, loop->span.first);
    const unsigned start = file->tokens[first].start;
    const char *line_end = line_end_at(file, start);
    const char *indent = indent_at(context->unit, file, file->tokens[head_of(loop)].start);
    const char *lines = lay_out(context, text, line_end, indent);
    const double order =
        ((origin->last_id + 1.0) * DEPTH_LIMIT * 2 - origin->depth) * 16 + (int)kind;
    if (needs_braces(loop))
        add_braces(draft, loop);
    if (starts_line(file, first))
        draft_insert(draft, file, line_start(file, start), order,
                     unit_printf(context->unit, "%s%s%s", indent, lines, line_end));
    else
        draft_insert(
            draft, file, start, order,
            unit_printf(context->unit, "%s%s", lines, strstr(text, "//") ? line_end : " "));
}

void layout_after_loop(Draft *draft, const Node *loop, const Node *origin, const char *text)
{
    const Context *context = draft->context;
    const File *file = loop->span.file;
    const bool is_apart = starts_line(file, head_of(loop));
    const unsigned end =
        end_of(file, is_apart ? with_comment_beside(file, loop->span.last) : loop->span.last);
    const char *indent = indent_at(context->unit, file, file->tokens[head_of(loop)].start);
    const char *lines =
        lay_out(context, unit_printf(context->unit, "%s%s", is_apart ? "\n" : " ", text),
                line_end_at(file, end), indent);
    /* Between the braces of a loop within and its own, and in the order of the origins. */
    const double share = (double)origin->id / context->function->nodes->len;
    draft_insert(draft, file, end, -4.0 * loop->depth - 2 + share, lines);
}

bool layout_pragma(Draft *draft, const Node *loop, const char *text)
{
    Unit *unit = draft->context->unit;
    const Span span = loop->span;
    const unsigned start = span_start(span);
    if (!token_is(span.file, span.first, "for while do") || !starts_line(span.file, span.first))
        return false;
    draft_insert(draft, span.file, line_start(span.file, start), 1e11,
                 unit_printf(unit, "%s#pragma %s%s", indent_at(unit, span.file, start), text,
                             line_end_at(span.file, start)));
    return true;
}

void layout_before_function(Draft *draft, const Function *function, int order, const char *text)
{
    const Context *context = draft->context;
    const File *file = function->extent.file;
    /* Its extent may lack the attributes that lead it. */
    int first = function->extent.first;
    for (int at = token_beside(file, first, -1);
         at >= 0 && file->tokens[at].directive < 0 && !token_is(file, at, "; }");
         at = token_beside(file, at, -1))
        first = at;
    const unsigned start = file->tokens[with_comments_above(file, first)].start;
    draft_insert(
        draft, file, start, order,
        lay_out(context, unit_printf(context->unit, "%s\n\n", text), line_end_at(file, start), ""));
}

void layout_after_function(Draft *draft, const Function *function, const char *text)
{
    const Context *context = draft->context;
    const File *file = function->extent.file;
    const unsigned end = end_of(file, with_comment_beside(file, function->extent.last));
    draft_insert(
        draft, file, end, -1,
        lay_out(context, unit_printf(context->unit, "\n\n%s", text), line_end_at(file, end), ""));
}

Span layout_declaration(const Node *declarator)
{
    const Node *statement = declarator->parent;
    const Span name = declarator->variable->name_span, value = declarator->children[0]->span;
    const File *file = statement->extent.file;
    if (statement->count != 1 || !file || name.file != file || value.file != file ||
        file->tokens[name.first].invocation >= 0 || name.first + 2 != value.first ||
        !token_is(file, name.first + 1, "=") || !token_is(file, value.last + 1, ";"))
        return (Span){};
    const int first = statement->extent.first;
    for (int at = first; at < name.first; at++)
        if (file->tokens[at].kind != TOKEN_WORD && !token_is(file, at, "*"))
            return (Span){};
    /* A macro at its start could end the statement before it too. */
    const Node *block = statement->parent;
    for (unsigned i = 0; i < block->count && block->children[i] != statement; i++)
        if (block->children[i]->extent.last >= first)
            return (Span){};
    if (!token_is(file, token_beside(file, first, -1), "; { }"))
        return (Span){};
    return (Span){file, first, with_comment_beside(file, value.last + 1)};
}

void layout_remove(Draft *draft, Span statement)
{
    const File *file = statement.file;
    unsigned start = span_start(statement), end = span_end(statement);
    const bool ends_line = starts_line(file, statement.last + 1);
    if (ends_line && starts_line(file, statement.first)) {
        start = line_start(file, start);
        end = (unsigned)(strchr(file->text + end, '\n') + 1 - file->text);
    } else if (ends_line) {
        end = end_of(file, statement.last);
    } else {
        end = file->tokens[statement.last + 1].start;
    }
    draft_delete(draft, file, start, end);
}
