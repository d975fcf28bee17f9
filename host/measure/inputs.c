#include "measure/inputs.h"

#include <math.h>
#include <string.h>

static void fill_random(const Arg *arg, GRand *random, guint8 *bytes, size_t size)
{
    double range[2];
    memcpy(range, arg->values->data, sizeof range);
    const ScalarType *type = arg->type;
    const long double width = (long double)range[1] - range[0];
    for (size_t at = 0; at < size; at += type->size) {
        const long double value = range[0] + width * g_rand_double(random);
        type_store(type, type->kind == NUMBER_REAL ? value : floorl(value), bytes + at);
        /* Rounding to a narrow type can reach HI, which the range leaves out. */
        if (type_load(type, bytes + at) >= range[1])
            type_store(type, range[0], bytes + at);
    }
}

static void fill_values(const Arg *arg, guint8 *bytes, size_t size)
{
    const size_t scalar = arg->type->size;
    const unsigned stride = type_stride(arg->lanes);
    size_t next = 0;
    for (size_t i = 0; i < size / scalar; i++) {
        if (i % stride >= arg->lanes) {
            memset(bytes + i * scalar, 0, scalar);
            continue;
        }
        memcpy(bytes + i * scalar, arg->values->data + next, scalar);
        next = (next + scalar) % arg->values->len;
    }
}

void inputs_fill(const Arg *arg, unsigned position, guint32 seed, void *bytes, size_t size)
{
    if (arg->fill == FILL_RANDOM) {
        g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, position}, 2);
        fill_random(arg, random, bytes, size);
    } else if (arg->fill == FILL_VALUES) {
        fill_values(arg, bytes, size);
    } else {
        memset(bytes, UNWRITTEN_BYTE, size);
    }
}

cl_image_format inputs_image_format(const Arg *arg)
{
    /* By the kind of number, then by its size: 1, 2 or 4 bytes. */
    static const cl_channel_type channels[3][3] = {
        [NUMBER_SIGNED] = {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32},
        [NUMBER_UNSIGNED] = {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32},
        [NUMBER_REAL] = {0, CL_HALF_FLOAT, CL_FLOAT},
    };
    static const cl_channel_order orders[] = {CL_R, CL_RG, CL_RGBA};
    return (cl_image_format){orders[arg->lanes / 2],
                             channels[arg->type->kind][arg->type->size / 2]};
}

cl_addressing_mode inputs_addressing(const Arg *arg)
{
    static const cl_addressing_mode edges[] = {CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                               CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT};
    return edges[arg->sampler.edge];
}

bool inputs_repeat(const Arg *arg)
{
    return arg->line == 0 && arg->fill == FILL_RANDOM;
}
