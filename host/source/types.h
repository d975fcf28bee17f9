/* The types of a source file, with their typedefs seen through and their layout worked out. */
#pragma once

#include "base/schema.h"
#include "source/libclang.h"

typedef enum {
    TYPE_OPAQUE, /* void, a pointer, a bool, or what is too intricate to describe */
    TYPE_NUMBER, /* a scalar, a vector or an enum */
    TYPE_STRUCT,
    TYPE_UNION,
} TypeKind;

/* A type, or a field of one. An array is described as its element, with a count. */
typedef struct {
    TypeKind kind;
    char *name;        /* the field's; "" for an anonymous one, and for what is no field */
    char *number;      /* for TYPE_NUMBER, such as "float4" */
    gint64 offset;     /* from the start of what holds it */
    gint64 size;       /* of one element; 0 when it is not known */
    gint64 count;      /* over all dimensions of an array, or 1 */
    gint64 rank;       /* the number of those dimensions */
    GPtrArray *fields; /* SourceType * */
} SourceType;

extern const Schema source_type_schema;

/* Fills a record that schema_new() made. Only for handlers. */
void source_type_read(CXType type, SourceType *described);

/* The one scalar type, such as "float", of all that it holds; NULL when they differ. */
char *source_type_scalar(const SourceType *type);
