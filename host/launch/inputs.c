#include "launch/inputs.h"

#include <math.h>
#include <string.h>

#include "launch/data.h"

typedef struct {
    const Arg *arg;
    GRand *random;
    size_t next; /* how many values have been made */
} Filler;

static void store_random(const Filler *filler, guint8 *place)
{
    double range[2];
    memcpy(range, filler->arg->values->data, sizeof range);
    const ScalarType *type = filler->arg->type;
    const long double width = (long double)range[1] - range[0];
    const long double value = range[0] + width * g_rand_double(filler->random);
    type_store(type, type->kind == NUMBER_REAL ? value : floorl(value), place);
    /* Rounding to a narrow type can reach HI, which the range leaves out. */
    if (type_load(type, place) >= range[1])
        type_store(type, range[0], place);
}

long double inputs_sequence_value(const Arg *arg, size_t index)
{
    union {
        double real;
        gint64 whole;
    } step;
    memcpy(&step, arg->values->data + arg->type->size, sizeof step);
    return type_load(arg->type, arg->values->data) +
           (long double)index *
               (arg->type->kind == NUMBER_REAL ? step.real : (long double)step.whole);
}

static void fill_piece(Filler *filler, guint8 *bytes, size_t size)
{
    const Arg *arg = filler->arg;
    const size_t scalar = arg->type->size, given = arg->values->len / scalar;
    const unsigned stride = arg_stride(arg);
    for (size_t i = 0; i < size / scalar; i++) {
        guint8 *place = bytes + i * scalar;
        if (arg->fill == FILL_RANDOM)
            store_random(filler, place);
        else if (stride > arg->lanes && i % stride == arg->lanes)
            memset(place, 0, scalar);
        else if (arg->fill == FILL_SEQUENCE)
            type_store(arg->type, inputs_sequence_value(arg, filler->next++), place);
        else
            memcpy(place, arg->values->data + filler->next++ % given * scalar, scalar);
    }
}

Block *inputs_make(const Launch *launch, guint position, const Range *range, guint32 seed,
                   size_t spare, GError **error)
{
    const Arg *arg = launch_arg(launch, position);
    const size_t size = arg_bytes(arg, range);
    g_autoptr(Block) block = block_new(size + spare);
    if (arg->fill == FILL_FILE)
        return data_read(arg->file, arg->type, block, size, error) ? g_steal_pointer(&block) : NULL;
    if (arg->fill == FILL_TRIPS || arg->fill == FILL_ITEMS) {
        type_store(arg->type, arg->fill == FILL_ITEMS ? range_items(range) : 1, block->data);
        return g_steal_pointer(&block);
    }

    g_autoptr(GRand) random = arg->fill == FILL_RANDOM
                                  ? g_rand_new_with_seed_array((guint32[]){seed, position}, 2)
                                  : NULL;
    Filler filler = {arg, random, 0};
    for (size_t at = 0, piece; (piece = block_piece(block, at, size)); at += piece) {
        if (arg->fill == FILL_OUTPUT)
            memset(block->data + at, UNWRITTEN_BYTE, piece);
        else
            fill_piece(&filler, block->data + at, piece);
    }
    return g_steal_pointer(&block);
}

size_t inputs_copies(const Arg *arg, const Range *range)
{
    return arg->repeats ? (range_items(range) + arg->count.factor - 1) / arg->count.factor : 1;
}

Block *inputs_expected(const Arg *arg, const Range *range, GError **error)
{
    g_autoptr(Block) block = block_new(arg_bytes(arg, range));
    return data_read(arg->expected, arg->type, block, block->size, error) ? g_steal_pointer(&block)
                                                                          : NULL;
}
