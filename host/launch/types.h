/* OpenCL C's scalar types, and their values as bytes. */
#pragma once

#include <stddef.h>

typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_REAL } NumberKind;

typedef struct {
    const char *name;
    size_t size;
    NumberKind kind;
    double epsilon;   /* one rounding step, relative; 0 for integers */
    double tolerance; /* the default relative difference allowed between outputs */
} ScalarType;

/* Reads "float" or "uint4"; NULL when it names no such type. */
const ScalarType *type_parse(const char *name, unsigned *lanes);

/* The same for a parameter as a driver spells it, such as "float4*". NULL for a typedef, an enum, a
 * struct or void. */
const ScalarType *type_of_parameter(const char *spelling, unsigned *lanes);

/* The other way round. */
char *type_name(const ScalarType *type, unsigned lanes);

/* Whether they differ at most in sign: a count means the same signed or unsigned. */
bool types_are_alike(const ScalarType *one, const ScalarType *other);

/* A vector of three takes the room of four. */
unsigned type_stride(unsigned lanes);

/* Writes the literal `word` at `place`; false when it is no number of this type. */
bool type_parse_value(const ScalarType *type, const char *word, void *place);

/* long double holds every 64-bit integer on the usual hosts. */
long double type_load(const ScalarType *type, const void *place);
void type_store(const ScalarType *type, long double value, void *place);
