#include "hoist/analysis/read.h"

#include "hoist/analysis/printed.h"
#include "hoist/analysis/reader.h"
#include "hoist/analysis/tokens.h"
#include "hoist/analysis/type_words.h"
#include "hoist/analysis/types.h"

const char *reader_name(Reader *reader, CXCursor cursor)
{
    return unit_keep(reader->unit, libclang_text(clang.getCursorSpelling(cursor)));
}

void reader_give_up(Reader *reader, const char *why)
{
    if (!reader->function->unread)
        reader->function->unread = unit_printf(reader->unit, "%s %s", reader->function->name, why);
}

Layer reader_layer(Reader *reader, CXCursor cursor)
{
    const CXSourceRange range = clang.getCursorExtent(cursor);
    CXFile first = NULL, last = NULL;
    Layer layer = {};
    clang.getFileLocation(clang.getRangeStart(range), &first, NULL, NULL, &layer.start);
    clang.getFileLocation(clang.getRangeEnd(range), &last, NULL, NULL, &layer.end);
    if (first && first == last)
        layer.file = tokens_file(reader->unit, reader->syntax, first);
    return layer;
}

/* The token of a declaration's name, or of the macro that writes it. */
static Span name_place(Reader *reader, CXCursor declaration)
{
    CXFile handle = NULL;
    unsigned offset = 0;
    clang.getFileLocation(clang.getCursorLocation(declaration), &handle, NULL, NULL, &offset);
    const File *file = handle ? tokens_file(reader->unit, reader->syntax, handle) : NULL;
    const int at = file ? token_at(file, offset) : -1;
    return (Span){file, at, at};
}

static Span name_span(Reader *reader, CXCursor declaration, const char *name)
{
    const Span place = name_place(reader, declaration);
    return token_is(place.file, place.first, name) ? place : (Span){};
}

static const char *type_word(Reader *reader, CXCursor declaration)
{
    const Layer layer = reader_layer(reader, declaration);
    const Span name = name_place(reader, declaration);
    return name.file && layer.file == name.file
               ? type_word_of(reader->unit, name.file, token_at(layer.file, layer.start),
                              name.first)
               : NULL;
}

const char *reader_type_word(Reader *reader, CXCursor cursor)
{
    return type_word(reader, clang.getCursorReferenced(cursor));
}

Variable *reader_variable(Reader *reader, CXCursor declaration)
{
    /* A declaration's cursor leads with its address in clang's tree. */
    const void *key = clang.getCanonicalCursor(declaration).data[0];
    Variable *variable = g_hash_table_lookup(reader->variables, key);
    if (variable)
        return variable;
    variable = unit_alloc(reader->unit, sizeof *variable);
    variable->name = reader_name(reader, declaration);
    variable->type = type_read(reader->unit, clang.getCursorType(declaration));
    variable->name_span = name_span(reader, declaration, variable->name);
    variable->type_word = type_word(reader, declaration);
    variable->parameter = -1;
    variable->writes = unit_list(reader->unit);
    g_hash_table_insert(reader->variables, GSIZE_TO_POINTER(key), variable);
    g_ptr_array_add(reader->function->variables, variable);
    return variable;
}

static void read_function(Reader *reader, CXCursor cursor, Function *function)
{
    g_autofree char *printed = syntax_print(cursor, true);
    g_autoptr(GPtrArray) marks = printed_marks(printed);
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) children = syntax_children(cursor);
    reader->function = function;
    reader->variables = variables;
    reader->marks = marks;
    reader->next_mark = 0;

    const Layer layer = reader_layer(reader, cursor);
    function->extent = tokens_between(layer.file, layer.start, layer.end);
    function->name_span = name_span(reader, cursor, function->name);
    function->is_kernel = syntax_is_kernel(cursor);
    function->result = type_read(reader->unit, clang.getCursorResultType(cursor));
    function->parameters = (unsigned)MAX(clang.Cursor_getNumArguments(cursor), 0);
    for (unsigned i = 0; i < function->parameters; i++) {
        Variable *parameter = reader_variable(reader, clang.Cursor_getArgument(cursor, i));
        parameter->parameter = (int)i;
        if (parameter->type.kind == TYPE_ARRAY) { /* libclang gives it as it was written */
            parameter->type.kind = TYPE_POINTER;
            parameter->type.space = SPACE_PRIVATE;
        }
    }
    function->body =
        reader_node(reader, g_array_index(children, CXCursor, children->len - 1), NULL);
    if (reader->next_mark != marks->len)
        reader_give_up(reader, "has a construct that hoist cannot read");
}

static Function *declare_function(Reader *reader, const char *name)
{
    Function *function = unit_alloc(reader->unit, sizeof *function);
    function->name = name;
    function->variables = unit_list(reader->unit);
    function->nodes = unit_list(reader->unit);
    function->callees = unit_list(reader->unit);
    function->accesses = unit_array(reader->unit, sizeof(Access));
    g_ptr_array_add(reader->unit->functions, function);
    Function *namesake = g_hash_table_lookup(reader->functions, name);
    if (namesake) /* a call could be of either */
        namesake->unread = function->unread = unit_printf(reader->unit, "%s is overloaded", name);
    g_hash_table_insert(reader->functions, GSIZE_TO_POINTER(name), function);
    return function;
}

static void note_type_names(Reader *reader, CXCursor cursor)
{
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    if (kind == CXCursor_TypedefDecl || kind == CXCursor_EnumConstantDecl) {
        g_hash_table_add(reader->unit->type_names, GSIZE_TO_POINTER(reader_name(reader, cursor)));
        g_hash_table_add(reader->unit->global_names, GSIZE_TO_POINTER(reader_name(reader, cursor)));
    }
    g_autoptr(GArray) members = kind == CXCursor_EnumDecl ? syntax_children(cursor) : NULL;
    for (guint i = 0; members && i < members->len; i++)
        note_type_names(reader, g_array_index(members, CXCursor, i));
}

Unit *unit_read(const Syntax *syntax, IsTrialBrace *is_trial_brace, void *data)
{
    Unit *unit = unit_new();
    Reader reader = {unit, syntax, is_trial_brace, data,
                     .functions = unit_table(unit, g_str_hash, g_str_equal)};
    g_autoptr(GArray) top = syntax_children(syntax->root);
    g_autoptr(GArray) definitions = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    for (guint i = 0; i < top->len; i++) {
        const CXCursor cursor = g_array_index(top, CXCursor, i);
        const enum CXCursorKind kind = clang.getCursorKind(cursor);
        if (kind != CXCursor_MacroDefinition && !clang.isDeclaration(kind))
            continue;
        const char *name = reader_name(&reader, cursor);
        g_hash_table_add(kind == CXCursor_MacroDefinition ? unit->macros : unit->global_names,
                         GSIZE_TO_POINTER(name));
        if (clang.Location_isInSystemHeader(clang.getCursorLocation(cursor)))
            continue;
        if (kind == CXCursor_MacroDefinition && !reader_layer(&reader, cursor).file)
            g_hash_table_add(unit->open_names, GSIZE_TO_POINTER(name)); /* by an option */
        note_type_names(&reader, cursor);
        type_words_define(unit, syntax, cursor, name);
        if (kind == CXCursor_FunctionDecl && clang.isCursorDefinition(cursor)) {
            declare_function(&reader, name);
            g_array_append_val(definitions, cursor);
        }
    }
    tokens_finish(unit, syntax);
    for (guint i = 0; i < definitions->len; i++)
        read_function(&reader, g_array_index(definitions, CXCursor, i), unit->functions->pdata[i]);
    return unit;
}
