#include "source/usage.h"

typedef struct {
    CXCursor parameter;
    bool stored, otherwise_used;
    const char *channel;
    GArray *passed_to; /* CXCursor: parameters of the file's own functions */
} Use;

struct Usage {
    int dimensions;
    bool uses_groups;
    GHashTable *functions; /* the names of those that were walked */
    GArray *uses;          /* Use, for each of their parameters */
    GArray *path;          /* CXCursor: from the function that is being walked down to here */
};

static Use *use_of(const Usage *usage, CXCursor parameter)
{
    for (guint i = 0; i < usage->uses->len; i++)
        if (clang.equalCursors(g_array_index(usage->uses, Use, i).parameter, parameter))
            return &g_array_index(usage->uses, Use, i);
    return NULL;
}

static CXCursor ancestor(const Usage *usage, guint steps)
{
    return g_array_index(usage->path, CXCursor, usage->path->len - 1 - steps);
}

static bool is_pointer(CXCursor expression)
{
    const enum CXTypeKind kind = clang.getCanonicalType(clang.getCursorType(expression)).kind;
    return kind == CXType_Pointer || kind == CXType_IncompleteArray || kind == CXType_ConstantArray;
}

static bool same_extent(CXCursor one, CXCursor other)
{
    return clang.equalRanges(clang.getCursorExtent(one), clang.getCursorExtent(other));
}

/* The name of a built-in has a definition nowhere. */
static CXCursor callee_of(CXCursor call)
{
    return clang.getCursorDefinition(clang.getCursorReferenced(call));
}

static const char *channel_of(const char *builtin)
{
    static const char *const rows[][2] = {
        {"_imagef", "float"}, {"_imagei", "int"}, {"_imageui", "uint"}, {"_imageh", "half"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_str_has_suffix(builtin, rows[i][0]))
            return rows[i][1];
    return NULL;
}

static void note_argument(Use *use, CXCursor call, CXCursor argument)
{
    const CXCursor callee = callee_of(call);
    const int count = clang.Cursor_getNumArguments(callee);
    for (int i = 0; i < count; i++) {
        if (same_extent(clang.Cursor_getArgument(call, (unsigned)i), argument)) {
            const CXCursor parameter = clang.Cursor_getArgument(callee, (unsigned)i);
            g_array_append_val(use->passed_to, parameter);
        }
    }
    if (count >= 0)
        return;
    g_autofree char *name = libclang_text(clang.getCursorSpelling(call));
    if (!use->channel)
        use->channel = channel_of(name);
    *(g_str_has_prefix(name, "vstore") ? &use->stored : &use->otherwise_used) = true;
}

/* A value that is read is wrapped in an implicit conversion, so a binary operator that has a place
 * itself for an operand is a plain assignment to it. */
static bool is_assigned(const Usage *usage, guint steps)
{
    for (steps++; steps < usage->path->len; steps++) {
        const enum CXCursorKind kind = clang.getCursorKind(ancestor(usage, steps));
        /* Neither a conversion nor the `.x` of a vector is exposed, but the latter is longer. */
        const bool is_lane = kind == CXCursor_UnexposedExpr &&
                             !same_extent(ancestor(usage, steps), ancestor(usage, steps - 1));
        if (kind != CXCursor_ParenExpr && kind != CXCursor_MemberRefExpr && !is_lane)
            return kind == CXCursor_BinaryOperator;
    }
    return false;
}

/* Climbs from a mention of the parameter, through casts and sums, to what is done with it. */
static void note_mention(const Usage *usage, Use *use)
{
    guint steps = 1;
    enum CXCursorKind kind = 0;
    for (;; steps++) {
        const CXCursor outer = ancestor(usage, steps);
        kind = clang.getCursorKind(outer);
        const bool passes_on = kind == CXCursor_UnexposedExpr || kind == CXCursor_ParenExpr ||
                               (kind == CXCursor_CStyleCastExpr && is_pointer(outer)) ||
                               (kind == CXCursor_BinaryOperator && is_pointer(outer));
        if (!passes_on)
            break;
    }
    const bool reaches_in = kind == CXCursor_ArraySubscriptExpr || kind == CXCursor_MemberRefExpr ||
                            kind == CXCursor_UnaryOperator;
    if (kind == CXCursor_CallExpr)
        note_argument(use, ancestor(usage, steps), ancestor(usage, steps - 1));
    else if (reaches_in && !is_pointer(ancestor(usage, steps)) && is_assigned(usage, steps))
        use->stored = true;
    else
        use->otherwise_used = true;
}

static void note_builtin(Usage *usage, CXCursor call)
{
    g_autofree char *name = libclang_text(clang.getCursorSpelling(call));
    usage->uses_groups |= g_regex_match_simple(
        "^(get_(local_|enqueued_|group_id|num_groups)|barrier$|(async_)?work_group_|sub_group_)",
        name, 0, 0);
    if (clang.Cursor_getNumArguments(call) != 1 ||
        !g_regex_match_simple("^get_(global_|local_|enqueued_|group_id|num_groups)", name, 0, 0))
        return;
    CXEvalResult value = clang.Cursor_Evaluate(clang.Cursor_getArgument(call, 0));
    if (!value)
        return;
    if (clang.EvalResult_getKind(value) == CXEval_Int) {
        const long long dimension = clang.EvalResult_getAsLongLong(value);
        if (dimension >= usage->dimensions && dimension < 3)
            usage->dimensions = (int)dimension + 1;
    }
    clang.EvalResult_dispose(value);
}

static void walk_function(Usage *usage, CXCursor function);

static enum CXChildVisitResult walk(CXCursor cursor, CXCursor, CXClientData data)
{
    Usage *usage = data;
    g_array_append_val(usage->path, cursor);
    const enum CXCursorKind kind = clang.getCursorKind(cursor);
    Use *use =
        kind == CXCursor_DeclRefExpr ? use_of(usage, clang.getCursorReferenced(cursor)) : NULL;
    if (use)
        note_mention(usage, use);
    else if (kind == CXCursor_CallExpr && clang.Cursor_isNull(callee_of(cursor)))
        note_builtin(usage, cursor);
    else if (kind == CXCursor_CallExpr)
        walk_function(usage, callee_of(cursor));
    clang.visitChildren(cursor, walk, usage);
    g_array_set_size(usage->path, usage->path->len - 1);
    return CXChildVisit_Continue;
}

static void walk_function(Usage *usage, CXCursor function)
{
    if (!g_hash_table_add(usage->functions, libclang_text(clang.getCursorUSR(function))))
        return;
    for (int i = 0; i < clang.Cursor_getNumArguments(function); i++) {
        const Use use = {.parameter = clang.Cursor_getArgument(function, (unsigned)i),
                         .passed_to = g_array_new(FALSE, FALSE, sizeof(CXCursor))};
        g_array_append_val(usage->uses, use);
    }
    walk(function, function, usage);
}

/* Gives `use` the uses of the parameters that it is passed to. It ends on recursion too, since
 * each list is emptied before it is followed. */
static void settle(const Usage *usage, Use *use)
{
    g_autoptr(GArray) passed_to = g_steal_pointer(&use->passed_to);
    for (guint i = 0; passed_to && i < passed_to->len; i++) {
        Use *inner = use_of(usage, g_array_index(passed_to, CXCursor, i));
        if (!inner)
            continue;
        settle(usage, inner);
        use->stored |= inner->stored;
        use->otherwise_used |= inner->otherwise_used;
        if (!use->channel)
            use->channel = inner->channel;
    }
}

Usage *usage_of(CXCursor kernel)
{
    Usage *usage = g_new(Usage, 1);
    *usage = (Usage){.dimensions = 1,
                     .functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .uses = g_array_new(FALSE, FALSE, sizeof(Use)),
                     .path = g_array_new(FALSE, FALSE, sizeof(CXCursor))};
    walk_function(usage, kernel);
    for (guint i = 0; i < usage->uses->len; i++)
        settle(usage, &g_array_index(usage->uses, Use, i));
    return usage;
}

void usage_free(Usage *usage)
{
    g_hash_table_unref(usage->functions);
    g_array_unref(usage->uses);
    g_array_unref(usage->path);
    g_free(usage);
}

int usage_dimensions(const Usage *usage)
{
    return usage->dimensions;
}

bool usage_uses_groups(const Usage *usage)
{
    return usage->uses_groups;
}

bool usage_only_writes(const Usage *usage, CXCursor parameter)
{
    const Use *use = use_of(usage, parameter);
    return use && use->stored && !use->otherwise_used;
}

const char *usage_channel(const Usage *usage, CXCursor parameter)
{
    const Use *use = use_of(usage, parameter);
    return use && use->channel ? use->channel : "";
}
