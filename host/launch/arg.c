#include "launch/arg.h"

#include <stdint.h>

Arg *arg_new(void)
{
    Arg *arg = g_new(Arg, 1);
    *arg = (Arg){.lanes = 1,
                 .count.factor = 1,
                 .values = g_byte_array_new(),
                 .fields = g_array_new(FALSE, FALSE, sizeof(StructField))};
    return arg;
}

void arg_free(Arg *arg)
{
    g_free(arg->name);
    g_free(arg->file);
    g_free(arg->expected);
    g_byte_array_unref(arg->values);
    g_array_unref(arg->fields);
    g_free(arg);
}

bool arg_owns_memory(const Arg *arg)
{
    return arg->kind == ARG_BUFFER || arg->kind == ARG_IMAGE;
}

unsigned arg_stride(const Arg *arg)
{
    return arg->kind == ARG_IMAGE ? arg->lanes : type_stride(arg->lanes);
}

size_t arg_bytes(const Arg *arg, const Range *range)
{
    if (!arg->type)
        return 0;
    gsize bytes = arg->type->size * arg_stride(arg);
    const bool fits =
        g_size_checked_mul(&bytes, bytes, arg->count.factor) &&
        g_size_checked_mul(&bytes, bytes, arg->count.per_item ? range_items(range) : 1) &&
        g_size_checked_mul(&bytes, bytes, arg->count.per_group ? range_group(range) : 1);
    return fits ? bytes : SIZE_MAX;
}
