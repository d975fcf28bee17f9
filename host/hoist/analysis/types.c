#include "hoist/analysis/types.h"

static const struct {
    enum CXTypeKind clang;
    TypeKind kind;
    const char *name;
} scalars[] = {
    {CXType_Bool, TYPE_INTEGER, "bool"},   {CXType_Char_S, TYPE_INTEGER, "char"},
    {CXType_SChar, TYPE_INTEGER, "char"},  {CXType_UChar, TYPE_INTEGER, "uchar"},
    {CXType_Short, TYPE_INTEGER, "short"}, {CXType_UShort, TYPE_INTEGER, "ushort"},
    {CXType_Int, TYPE_INTEGER, "int"},     {CXType_UInt, TYPE_INTEGER, "uint"},
    {CXType_Long, TYPE_INTEGER, "long"},   {CXType_ULong, TYPE_INTEGER, "ulong"},
    {CXType_Half, TYPE_FLOAT, "half"},     {CXType_Float, TYPE_FLOAT, "float"},
    {CXType_Double, TYPE_FLOAT, "double"}, {CXType_Enum, TYPE_INTEGER, NULL},
    {CXType_LongLong, TYPE_INTEGER, NULL}, {CXType_ULongLong, TYPE_INTEGER, NULL},
    {CXType_Void, TYPE_VOID, "void"},
};

static Space space_of(CXType type)
{
    return MIN(clang.getAddressSpace(type), SPACE_GENERIC);
}

static const char *record_name(Unit *unit, CXType type)
{
    if (type.kind != CXType_Record)
        return NULL;
    const CXType unqualified = clang.getCursorType(clang.getTypeDeclaration(type));
    return unit_keep(unit, libclang_text(clang.getTypeSpelling(unqualified)));
}

Type type_read(Unit *unit, CXType type)
{
    Type result = {.length = 1};
    if (type.kind == CXType_Invalid)
        return result;
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_ExtVector) {
        result = type_read(unit, clang.getElementType(type));
        result.length = clang.getNumElements(type);
        if (result.name)
            result.name = unit_printf(unit, "%s%d", result.name, (int)result.length);
    } else if (type.kind == CXType_Pointer) {
        const Type pointee = type_read(unit, clang.getPointeeType(type));
        result = (Type){TYPE_POINTER,
                        .element = pointee.element,
                        .pointee = pointee.name,
                        .record = record_name(unit, clang.getPointeeType(type)),
                        .points_to_volatile = pointee.is_volatile,
                        .pointee_space = pointee.space};
    } else if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray) {
        const Type element = type_read(unit, clang.getElementType(type));
        result =
            (Type){TYPE_ARRAY,
                   .element = element.element,
                   .pointee = element.name,
                   .record = record_name(unit, clang.getElementType(type)),
                   .points_to_volatile = element.is_volatile || clang.isVolatileQualifiedType(type),
                   .pointee_space = space_of(type) ? space_of(type) : element.space,
                   .length = clang.getNumElements(type)};
    } else if (type.kind == CXType_Record) {
        const bool is_union =
            clang.getCursorKind(clang.getTypeDeclaration(type)) == CXCursor_UnionDecl;
        result.kind = is_union ? TYPE_UNION : TYPE_STRUCT;
    } else if (type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRO) {
        result.kind = TYPE_READ_ONLY_IMAGE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        if (scalars[i].clang == type.kind) {
            result.kind = scalars[i].kind;
            result.name = result.element = scalars[i].name;
        }
    }
    result.space = space_of(type);
    result.is_volatile = clang.isVolatileQualifiedType(type);
    result.is_restrict = clang.isRestrictQualifiedType(type);
    return result;
}
