#include "gate/values.h"

#include <string.h>

#include "launch/compare.h"
#include "launch/data.h"
#include "launch/inputs.h"
#include "results/store.h"

static const char *const SIDES[] = {"the baseline gave", "this driver gives"};

char *values_find(const Run *run, const char *digest)
{
    g_autofree char *folder = run->outputs_folder ? g_strdup(run->outputs_folder)
                              : run->path         ? store_outputs_beside(run->path)
                                                  : NULL;
    g_autofree char *path = folder ? data_stored_path(folder, digest) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* Content is stored by its digest, so either run's folder may have it. */
static Block *read_stored(const Pair *pair, const char *digest, size_t size)
{
    for (int side = 0; digest && side < 2; side++) {
        g_autofree char *path = values_find(pair->sides[side]->run, digest);
        size_t stored = 0;
        if (!path || !data_size(path, pair->arg.type, &stored, NULL) || stored != size)
            continue;
        g_autoptr(Block) block = block_new(size);
        if (data_read(path, pair->arg.type, block, size, NULL))
            return g_steal_pointer(&block);
    }
    return NULL;
}

static Block *read_sample(const Output *output)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(output->sample, &size);
    Block *block = block_new(size);
    if (size > 0)
        memcpy(block->data, bytes, size);
    return block;
}

static Block *unwritten_block(size_t size)
{
    Block *block = block_new(size);
    for (size_t at = 0, piece; (piece = block_piece(block, at, size)); at += piece)
        memset(block->data + at, UNWRITTEN_BYTE, piece);
    return block;
}

/* The parts of a whole buffer that are outputs of their own. */
static GArray *holes_in(const Pair *pair, const Block *old)
{
    GArray *holes = g_array_new(FALSE, FALSE, sizeof(Values));
    const GPtrArray *outputs = pair->sides[0]->cell->variants[ROLE_PLAIN].outputs;
    for (guint i = 0; i < outputs->len && old->size == (size_t)pair->outputs[1]->bytes; i++) {
        const Output *part = outputs->pdata[i];
        if (g_strcmp0(part->within, pair->arg.name) == 0)
            g_array_append_vals(holes,
                                &(Values){NULL, old, (size_t)part->offset, (size_t)part->bytes}, 1);
    }
    return holes;
}

/* Without `movement`, a value near zero gets the most that any movement could earn. */
static Difference compare_blocks(const Pair *pair, const Block *old, const Block *now,
                                 const Block *movement, bool any_movement)
{
    const Output *output = pair->outputs[1];
    const Arg *arg = &pair->arg;
    /* Of a narrow type, the mark of an unwritten value is a likely value too. */
    g_autoptr(Block) start =
        output->in_place || arg->type->size < 4 ? NULL : unwritten_block(now->size);
    g_autoptr(GArray) holes = holes_in(pair, old);
    const Allowance allowance = {
        .holes = holes,
        .tolerance = {output->relative, output->absolute},
        .roundings = (size_t)pair->sides[1]->cell->output_trips,
        .movement = movement,
        .any_movement = any_movement,
        .usual_size = pair->outputs[0] ? pair->outputs[0]->usual_size : 0,
        .unmoved_input = MAX(pair->outputs[0] ? pair->outputs[0]->unmoved : 0, output->unmoved)};
    return compare_values((Values){arg, old, 0, now->size}, (Values){arg, now, 0, now->size},
                          start ? &(Values){arg, start, 0, now->size} : NULL, &allowance);
}

/* The further that each value moved on either driver; NULL when neither run measured it. */
static Block *read_movement(const Pair *pair, size_t values)
{
    const size_t size = values * sizeof(float);
    Block *most = read_stored(pair, pair->outputs[0]->movement, size);
    g_autoptr(Block) other = read_stored(pair, pair->outputs[1]->movement, size);
    if (!most || !other)
        return most ? most : g_steal_pointer(&other);
    float *into = (float *)(void *)most->data;
    const float *from = (const float *)(const void *)other->data;
    for (size_t i = 0; i < values; i++)
        into[i] = MAX(into[i], from[i]);
    return most;
}

static ResultChange compare_whole(const Pair *pair, const Block *old, const Block *now,
                                  char **words)
{
    const Difference strict = compare_blocks(pair, old, now, NULL, false);
    if (strict.count == 0)
        return RESULT_SAME;
    g_autoptr(Block) movement = read_movement(pair, now->size / pair->arg.type->size);
    const Difference found = compare_blocks(pair, old, now, movement, !movement);
    if (found.count > 0)
        return saying(RESULT_CHANGED, words, difference_text(&found, SIDES));
    if (movement)
        return RESULT_SAME;
    g_autofree char *text = difference_text(&strict, SIDES);
    return saying(
        RESULT_UNCLEAR, words,
        g_strconcat("rounding may explain this, but no run has tested that: ", text, NULL));
}

/* Whether every byte counts, so that another digest is another result. */
static bool is_exact(const Pair *pair)
{
    const Arg *arg = &pair->arg;
    return arg->type->kind != NUMBER_REAL && arg_stride(arg) == arg->lanes &&
           pair->outputs[1]->relative <= 0 &&
           !(arg->kind == ARG_IMAGE && image_format_rounds(&arg->image.format));
}

static void place_in_buffer(const Pair *pair, DifferingPair *sampled)
{
    const size_t stride = arg_stride(&pair->arg);
    sampled->index =
        sampled->index / stride * (size_t)pair->outputs[1]->step * stride + sampled->index % stride;
}

static ResultChange compare_samples(const Pair *pair, char **words)
{
    const Output *output = pair->outputs[1];
    g_autoptr(Block) old = read_sample(pair->outputs[0]);
    g_autoptr(Block) now = read_sample(output);
    const size_t element = pair->arg.type->size * arg_stride(&pair->arg);
    const bool alike = old->size == now->size && now->size % element == 0 &&
                       pair->outputs[0]->step == output->step;
    Difference found = alike ? compare_blocks(pair, old, now, NULL, true) : (Difference){};
    if (found.count > 0) {
        place_in_buffer(pair, &found.first);
        place_in_buffer(pair, &found.worst);
        g_autofree char *text = difference_text(&found, SIDES);
        return saying(
            RESULT_CHANGED, words,
            g_strconcat(now->size < (size_t)output->bytes ? "in a sample, " : "", text, NULL));
    }
    if (is_exact(pair))
        return saying(
            RESULT_CHANGED, words,
            g_strdup_printf("%s differs, though not in the values that were kept", output->name));
    if (alike && !(pair->outputs[0]->whole && output->whole))
        return RESULT_SAME;
    return saying(
        RESULT_LOST, words,
        g_strdup_printf("%s is not the same to the bit, and its values in the results folder's "
                        "outputs/ are missing or damaged",
                        output->name));
}

ResultChange values_compare(Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1];
    pair->arg = (Arg){.name = now->name,
                      .kind = now->channel_type ? ARG_IMAGE : ARG_BUFFER,
                      .fill = now->in_place ? FILL_VALUES : FILL_OUTPUT,
                      .image.format.image_channel_data_type = (cl_channel_type)now->channel_type};
    pair->arg.type = type_parse(now->type, &pair->arg.lanes);
    if (!pair->arg.type || old->bytes != now->bytes || !g_str_equal(old->type, now->type) ||
        (size_t)now->bytes % pair->arg.type->size != 0)
        return saying(RESULT_UNCLEAR, words, g_strdup_printf("%s has another size", now->name));
    g_autoptr(Block) old_values =
        read_stored(pair, old->whole ? old->digest : NULL, (size_t)old->bytes);
    g_autoptr(Block) values =
        old_values ? read_stored(pair, now->whole ? now->digest : NULL, (size_t)now->bytes) : NULL;
    return values ? compare_whole(pair, old_values, values, words) : compare_samples(pair, words);
}
