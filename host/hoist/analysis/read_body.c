#include <string.h>

#include "hoist/analysis/reader.h"
#include "hoist/analysis/types.h"

/* The next of the printed marks, which must start with one of these characters. */
static const char *take_mark(Reader *reader, const char *first_characters)
{
    const char *mark =
        reader->next_mark < reader->marks->len ? reader->marks->pdata[reader->next_mark++] : NULL;
    if (mark && strchr(first_characters, *mark))
        return unit_printf(reader->unit, "%s", mark);
    reader_give_up(reader, "has a construct that hoist cannot read");
    return "?";
}

static void read_constant(Reader *reader, CXCursor cursor, Node *node)
{
    CXEvalResult result = clang.Cursor_Evaluate(cursor);
    const CXEvalResultKind kind = result ? clang.EvalResult_getKind(result) : CXEval_UnExposed;
    node->kind = NODE_CONSTANT;
    node->is_integer = kind == CXEval_Int;
    node->value = node->is_integer ? clang.EvalResult_getAsLongLong(result) : 0;
    if (node->is_integer)
        node->op = unit_printf(reader->unit, "%" G_GINT64_FORMAT, node->value);
    else if (kind == CXEval_Float)
        node->op = unit_printf(reader->unit, "%a", clang.EvalResult_getAsDouble(result));
    else /* by its text, since a macro may make a string of its argument */
        node->op = unit_printf(reader->unit, "#%u %s", node->id, reader_name(reader, cursor));
    if (result)
        clang.EvalResult_dispose(result);
}

static CXSourceLocation start_of(CXCursor cursor)
{
    return clang.getRangeStart(clang.getCursorExtent(cursor));
}

/* Tokens are read where they are spelled, so this sees into macros. */
static const char *first_token(Reader *reader, CXCursor cursor)
{
    CXTranslationUnit unit = reader->syntax->unit;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang.tokenize(unit, clang.getRange(start_of(cursor), start_of(cursor)), &tokens, &count);
    char *text = count ? libclang_text(clang.getTokenSpelling(unit, tokens[0])) : g_strdup("");
    clang.disposeTokens(unit, tokens, count);
    return unit_keep(reader->unit, text);
}

static void add_child(Reader *reader, Node *node, CXCursor cursor)
{
    Node *child = reader_node(reader, cursor, node);
    node->children[node->count++] = child;
}

static void add_children(Reader *reader, Node *node, const CXCursor *cursors, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const enum CXCursorKind kind = clang.getCursorKind(cursors[i]);
        if (kind != CXCursor_TypeRef && (kind != CXCursor_NullStmt || node->kind != NODE_BLOCK))
            add_child(reader, node, cursors[i]);
    }
}

static void read_unary(Reader *reader, CXCursor cursor, CXCursor operand, Node *node)
{
    const bool is_postfix = clang.equalLocations(start_of(cursor), start_of(operand));
    node->op = is_postfix ? "++" : first_token(reader, cursor);
    if (is_one_of(node->op, "++ --")) {
        node->kind = NODE_ASSIGN;
        node->op = "++";
    } else if (is_one_of(node->op, "*")) {
        node->kind = NODE_DEREFERENCE;
    } else if (!is_one_of(node->op, "+ - ! ~ &")) {
        reader_give_up(reader, "has an operator that hoist cannot read");
    }
    add_child(reader, node, operand);
}

static void read_binary(Reader *reader, CXCursor cursor, const CXCursor *operands, Node *node)
{
    add_child(reader, node, operands[0]);
    node->op = take_mark(reader, "+-*/%<>=!&|^,");
    add_child(reader, node, operands[1]);
    const bool is_compound = is_one_of(node->op, "+= -= *= /= %= <<= >>= &= |= ^=");
    if (is_compound != (clang.getCursorKind(cursor) == CXCursor_CompoundAssignOperator))
        reader_give_up(reader, "has an operator that hoist cannot read");
    node->kind = is_compound || is_one_of(node->op, "=") ? NODE_ASSIGN : NODE_BINARY;
}

static void read_member(Reader *reader, CXCursor base, Node *node)
{
    node->kind = NODE_MEMBER;
    add_child(reader, node, base);
    node->op = take_mark(reader, ".");
}

static void read_field(Reader *reader, CXCursor cursor, CXCursor base, Node *node)
{
    /* libclang leaves an anonymous union out of the path to its fields. */
    const CXCursor record = clang.getCursorSemanticParent(clang.getCursorReferenced(cursor));
    node->is_own_field = clang.getCursorKind(record) == CXCursor_StructDecl &&
                         !clang.Cursor_isAnonymousRecordDecl(record);
    node->type_word = reader_type_word(reader, cursor);
    read_member(reader, base, node);
}

static void read_cast(Reader *reader, CXCursor cursor, const CXCursor *cursors, unsigned count,
                      Node *node)
{
    node->op = unit_keep(reader->unit, libclang_text(clang.getTypeSpelling(
                                           clang.getCanonicalType(clang.getCursorType(cursor)))));
    /* The variables that a typeof names would not be in the tree. */
    if (count > 1 && clang.getCursorKind(cursors[0]) == CXCursor_ParenExpr &&
        type_is_arithmetic(&node->type))
        reader_give_up(reader, "has a cast with typeof");
    if (clang.getCursorKind(cursors[0]) == CXCursor_TypeRef)
        node->type_word = reader_name(reader, cursors[0]);
    add_child(reader, node, cursors[count - 1]);
}

static void read_call(Reader *reader, CXCursor cursor, Node *node)
{
    const CXCursor callee = clang.getCursorReferenced(cursor);
    if (clang.getCursorKind(callee) != CXCursor_FunctionDecl)
        reader_give_up(reader, "calls a block");
    node->op = reader_name(reader, callee);
    if (!clang.Cursor_isNull(clang.getCursorDefinition(callee)))
        node->callee = g_hash_table_lookup(reader->functions, node->op);
    if (node->callee) {
        node->callee->is_called = true;
        g_ptr_array_add(reader->function->callees, node->callee);
        node->type_word = reader_type_word(reader, cursor);
    }
    for (int i = 0; i < clang.Cursor_getNumArguments(cursor); i++)
        add_child(reader, node, clang.Cursor_getArgument(cursor, (unsigned)i));
}

static void read_reference(Reader *reader, CXCursor cursor, Node *node)
{
    const CXCursor declaration = clang.getCursorReferenced(cursor);
    const enum CXCursorKind kind = clang.getCursorKind(declaration);
    if (kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl)
        node->variable = reader_variable(reader, declaration);
    else
        read_constant(reader, cursor, node);
}

static void read_declarator(Reader *reader, CXCursor cursor, Node *node)
{
    node->variable = reader_variable(reader, cursor);
    node->variable->declarator = node;
    const CXCursor value = clang.Cursor_getVarDeclInitializer(cursor);
    if (!clang.Cursor_isNull(value)) {
        take_mark(reader, "=");
        add_child(reader, node, value);
    }
}

static void read_loop(Reader *reader, const CXCursor *cursors, unsigned count, Node *node)
{
    const char *clauses = node->kind == NODE_FOR ? take_mark(reader, "f") : "for010";
    add_children(reader, node, cursors, count);
    Node **slots[] = {&node->init, &node->condition, &node->step};
    unsigned next = node->kind == NODE_DO;
    for (size_t i = 0; i < 3 && *clauses == 'f'; i++)
        if (clauses[3 + i] == '1' && next < node->count)
            *slots[i] = node->children[next++];
    node->body = node->children[node->kind == NODE_DO ? 0 : node->count - 1];
    if (next + (node->kind != NODE_DO) != node->count)
        reader_give_up(reader, "has a loop that hoist cannot read");
}

/* Lanes, as_float() and its like, and an initialiser that names its field. */
static void read_unexposed(Reader *reader, CXCursor cursor, const CXCursor *cursors, unsigned count,
                           Node *node)
{
    if (count == 1 && clang.equalLocations(start_of(cursor), start_of(cursors[0]))) {
        read_member(reader, cursors[0], node);
    } else if (count > 0 && is_one_of(first_token(reader, cursor), "__builtin_astype")) {
        node->op = "as";
        add_child(reader, node, cursors[count - 1]);
    } else if (count == 2 && clang.getCursorKind(cursors[0]) == CXCursor_MemberRef) {
        node->op = take_mark(reader, ".");
        take_mark(reader, "=");
        add_child(reader, node, cursors[1]);
    } else {
        reader_give_up(reader, "has an expression that hoist cannot read");
        node->kind = NODE_CONSTANT;
    }
}

static const struct {
    enum CXCursorKind cursor;
    NodeKind node;
} kinds[] = {
    {CXCursor_IntegerLiteral, NODE_CONSTANT},
    {CXCursor_FloatingLiteral, NODE_CONSTANT},
    {CXCursor_CharacterLiteral, NODE_CONSTANT},
    {CXCursor_StringLiteral, NODE_CONSTANT},
    {CXCursor_CXXBoolLiteralExpr, NODE_CONSTANT},
    {CXCursor_UnaryExpr, NODE_CONSTANT},
    {CXCursor_DeclRefExpr, NODE_VARIABLE},
    {CXCursor_UnaryOperator, NODE_UNARY},
    {CXCursor_BinaryOperator, NODE_BINARY},
    {CXCursor_CompoundAssignOperator, NODE_BINARY},
    {CXCursor_ConditionalOperator, NODE_CHOICE},
    {CXCursor_CStyleCastExpr, NODE_CAST},
    {CXCursor_CompoundLiteralExpr, NODE_CAST},
    {CXCursor_UnexposedExpr, NODE_CAST},
    {CXCursor_InitListExpr, NODE_LIST},
    {CXCursor_CallExpr, NODE_CALL},
    {CXCursor_ArraySubscriptExpr, NODE_SUBSCRIPT},
    {CXCursor_MemberRefExpr, NODE_MEMBER},
    {CXCursor_VarDecl, NODE_DECLARATOR},
    {CXCursor_DeclStmt, NODE_DECLARATION},
    {CXCursor_CompoundStmt, NODE_BLOCK},
    {CXCursor_IfStmt, NODE_IF},
    {CXCursor_SwitchStmt, NODE_SWITCH},
    {CXCursor_CaseStmt, NODE_CASE},
    {CXCursor_DefaultStmt, NODE_CASE},
    {CXCursor_LabelStmt, NODE_LABEL},
    {CXCursor_ForStmt, NODE_FOR},
    {CXCursor_WhileStmt, NODE_WHILE},
    {CXCursor_DoStmt, NODE_DO},
    {CXCursor_BreakStmt, NODE_BREAK},
    {CXCursor_ContinueStmt, NODE_CONTINUE},
    {CXCursor_ReturnStmt, NODE_RETURN},
    {CXCursor_GotoStmt, NODE_GOTO},
    {CXCursor_NullStmt, NODE_EMPTY},
    {CXCursor_StructDecl, NODE_TYPE},
    {CXCursor_UnionDecl, NODE_TYPE},
};

static void fill_node(Reader *reader, CXCursor cursor, const GArray *children, Node *node)
{
    const CXCursor *cursors = (const CXCursor *)children->data;
    const unsigned count = children->len;
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    size_t row = 0;
    while (row < G_N_ELEMENTS(kinds) && kinds[row].cursor != kind)
        row++;
    if (row == G_N_ELEMENTS(kinds) || node->depth > DEPTH_LIMIT) {
        reader_give_up(reader, row < G_N_ELEMENTS(kinds) ? "is nested too deeply"
                               : clang.isDeclaration(kind)
                                   ? "declares a typedef, an enum or a function"
                                   : "has a construct that hoist cannot read");
        return;
    }
    node->kind = kinds[row].node;
    if (kind == CXCursor_UnexposedExpr) {
        read_unexposed(reader, cursor, cursors, count, node);
    } else if (node->kind == NODE_CONSTANT) {
        add_children(reader, node, cursors, count);
        read_constant(reader, cursor, node);
    } else if (node->kind == NODE_VARIABLE) {
        read_reference(reader, cursor, node);
    } else if (node->kind == NODE_UNARY) {
        read_unary(reader, cursor, cursors[0], node);
    } else if (node->kind == NODE_BINARY) {
        read_binary(reader, cursor, cursors, node);
    } else if (node->kind == NODE_CAST) {
        read_cast(reader, cursor, cursors, count, node);
    } else if (node->kind == NODE_CALL) {
        read_call(reader, cursor, node);
    } else if (node->kind == NODE_MEMBER && count > 0) {
        read_field(reader, cursor, cursors[0], node);
    } else if (node->kind == NODE_DECLARATOR) {
        read_declarator(reader, cursor, node);
    } else if (node_is_loop(node)) {
        read_loop(reader, cursors, count, node);
    } else if (node->kind == NODE_MEMBER) {
        reader_give_up(reader, "has an expression that hoist cannot read");
    } else if (node->kind != NODE_GOTO && node->kind != NODE_TYPE) {
        add_children(reader, node, cursors, count);
    }
}

/* The child that a cursor only wraps: in parentheses, a conversion, an attribute or trial braces.
 */
static const CXCursor *wrapped_child(Reader *reader, CXCursor cursor, const GArray *children)
{
    const CXCursor *first = (const CXCursor *)children->data;
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    if (kind == CXCursor_CompoundStmt && reader->is_trial_brace && children->len > 0) {
        const Layer layer = reader_layer(reader, cursor);
        const bool is_alone =
            children->len == 1 || (children->len == 2 && first[1].kind == CXCursor_NullStmt);
        return is_alone && reader->is_trial_brace(layer.file, layer.start, reader->data) ? first
                                                                                         : NULL;
    }
    if (children->len != 1)
        return NULL;
    if (kind == CXCursor_UnexposedExpr)
        return clang.equalRanges(clang.getCursorExtent(cursor), clang.getCursorExtent(*first))
                   ? first
                   : NULL;
    return kind == CXCursor_ParenExpr || kind == CXCursor_UnexposedStmt ? first : NULL;
}

/* libclang gives a parameter that is written as an array, and all that is computed from it, the
 * type as written. It is a pointer, and may overlap others. */
static void undo_array_spelling(Node *node)
{
    const bool is_computed = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN ||
                             node->kind == NODE_CHOICE ||
                             (node->variable && node->variable->parameter >= 0);
    if (is_computed && node->type.kind == TYPE_ARRAY)
        node->type = (Type){TYPE_POINTER,
                            .element = node->type.element,
                            .pointee = node->type.pointee,
                            .record = node->type.record,
                            .points_to_volatile = node->type.points_to_volatile,
                            .space = SPACE_PRIVATE,
                            .pointee_space = node->type.pointee_space};
}

Node *reader_node(Reader *reader, CXCursor cursor, Node *parent)
{
    Node *node = unit_alloc(reader->unit, sizeof *node);
    *node = (Node){NODE_EMPTY,
                   .op = "",
                   .parent = parent,
                   .id = reader->function->nodes->len,
                   .depth = parent ? parent->depth + 1 : 0,
                   .used_as = type_read(reader->unit, clang.getCursorType(cursor)),
                   .layers = unit_array(reader->unit, sizeof(Layer))};
    g_ptr_array_add(reader->function->nodes, node);
    for (;;) {
        g_autoptr(GArray) children = syntax_children(cursor);
        const CXCursor *inner = wrapped_child(reader, cursor, children);
        if (!inner || clang.getCursorKind(cursor) != CXCursor_UnexposedExpr) {
            const Layer layer = reader_layer(reader, cursor);
            g_array_append_val(node->layers, layer);
        }
        if (!inner) {
            node->type = type_read(reader->unit, clang.getCursorType(cursor));
            node->children = unit_alloc(reader->unit, (children->len + 1) * sizeof(Node *));
            fill_node(reader, cursor, children, node);
            undo_array_spelling(node);
            node->last_id = reader->function->nodes->len - 1;
            return node;
        }
        cursor = *inner;
    }
}
