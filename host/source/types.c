#include "source/types.h"

#include <string.h>

#include "base/text.h"

/* A few structs that each hold two of the last have more fields than a header can list. */
enum { FIELD_LIMIT = 1024, DEPTH_LIMIT = 16 };

static void free_type(void *type)
{
    schema_free(&source_type_schema, type);
}

static const char *const kind_names[] = {"opaque", "number", "struct", "union", NULL};
static const Field type_fields[] = {
    {FIELD(SourceType, kind, ENUM), .names = kind_names},
    {FIELD(SourceType, name, TEXT)},
    {FIELD(SourceType, number, TEXT)},
    {FIELD(SourceType, offset, INTEGER)},
    {FIELD(SourceType, size, INTEGER)},
    {FIELD(SourceType, count, INTEGER), .fallback = 1},
    {FIELD(SourceType, rank, INTEGER)},
    {FIELD(SourceType, fields, RECORDS), .schema = &source_type_schema},
    {},
};
const Schema source_type_schema = {sizeof(SourceType), type_fields, free_type};

static const char *scalar_name(CXType type)
{
    static const struct {
        enum CXTypeKind kind;
        const char *name;
    } rows[] = {
        {CXType_Char_S, "char"}, {CXType_SChar, "char"},    {CXType_UChar, "uchar"},
        {CXType_Short, "short"}, {CXType_UShort, "ushort"}, {CXType_Int, "int"},
        {CXType_UInt, "uint"},   {CXType_Long, "long"},     {CXType_ULong, "ulong"},
        {CXType_Half, "half"},   {CXType_Float, "float"},   {CXType_Double, "double"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i].kind == type.kind)
            return rows[i].name;
    return NULL;
}

static char *number_name(CXType type)
{
    if (type.kind != CXType_ExtVector && type.kind != CXType_Vector)
        return g_strdup(scalar_name(type));
    const char *scalar = scalar_name(clang.getCanonicalType(clang.getElementType(type)));
    const long long lanes = clang.getNumElements(type);
    const bool usual = lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
    return scalar && usual ? g_strdup_printf("%s%lld", scalar, lanes) : NULL;
}

typedef struct {
    SourceType *holder;
    int depth, *fields_left;
} Reading;

static void read_type(CXType type, const Reading *reading);

static enum CXVisitorResult read_field(CXCursor cursor, CXClientData data)
{
    const Reading *outer = data;
    if (--*outer->fields_left < 0 || clang.Cursor_isBitField(cursor)) {
        outer->holder->kind = TYPE_OPAQUE;
        return CXVisit_Break;
    }
    SourceType *field = schema_new(&source_type_schema);
    g_ptr_array_add(outer->holder->fields, field);
    g_autofree char *name = libclang_text(clang.getCursorSpelling(cursor));
    /* Some versions spell an anonymous member "(anonymous union at FILE)". */
    if (!strchr(name, '('))
        text_take(&field->name, g_steal_pointer(&name));
    field->offset = MAX(clang.Cursor_getOffsetOfField(cursor), 0) / CHAR_BIT;
    read_type(clang.getCursorType(cursor), &(Reading){field, outer->depth + 1, outer->fields_left});
    return CXVisit_Continue;
}

static CXType element_of(CXType type, SourceType *described)
{
    type = clang.getCanonicalType(type);
    while (type.kind == CXType_ConstantArray) {
        described->count *= clang.getNumElements(type);
        described->rank++;
        type = clang.getCanonicalType(clang.getElementType(type));
    }
    if (type.kind == CXType_Atomic)
        return clang.getCanonicalType(clang.Type_getValueType(type));
    if (type.kind == CXType_Enum)
        return clang.getCanonicalType(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    return type;
}

static void read_type(CXType type, const Reading *reading)
{
    SourceType *described = reading->holder;
    type = element_of(type, described);
    described->size = type.kind == CXType_Void ? 0 : MAX(clang.Type_getSizeOf(type), 0);
    char *number = number_name(type);
    if (number) {
        described->kind = TYPE_NUMBER;
        text_take(&described->number, number);
    } else if (type.kind == CXType_Record && described->size && reading->depth < DEPTH_LIMIT) {
        const bool is_union =
            clang.getCursorKind(clang.getTypeDeclaration(type)) == CXCursor_UnionDecl;
        described->kind = is_union ? TYPE_UNION : TYPE_STRUCT;
        Reading fields = *reading;
        clang.Type_visitFields(type, read_field, &fields);
        if (described->kind == TYPE_OPAQUE)
            g_ptr_array_set_size(described->fields, 0);
    }
}

void source_type_read(CXType type, SourceType *described)
{
    int fields_left = FIELD_LIMIT;
    read_type(type, &(Reading){described, 0, &fields_left});
}

char *source_type_scalar(const SourceType *type)
{
    if (type->kind == TYPE_NUMBER)
        return g_strndup(type->number, strcspn(type->number, G_CSET_DIGITS));
    g_autofree char *shared = NULL;
    for (guint i = 0; i < type->fields->len; i++) {
        g_autofree char *own = source_type_scalar(type->fields->pdata[i]);
        if (!own || (shared && !g_str_equal(own, shared)))
            return NULL;
        text_take(&shared, g_steal_pointer(&own));
    }
    return g_steal_pointer(&shared);
}
