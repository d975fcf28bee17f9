#include "gate/outputs.h"

#include <string.h>

#include "base/text.h"
#include "launch/compare.h"
#include "launch/data.h"
#include "launch/inputs.h"
#include "results/store.h"

static const char *const SIDES[] = {"the baseline gave", "this driver gives"};

/* One buffer in two runs. */
typedef struct {
    const RunCell *sides[2];
    const Output *outputs[2];
    Arg arg; /* only what compare_values() reads */
} Pair;

char *outputs_find(const Run *run, const char *digest)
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
        g_autofree char *path = outputs_find(pair->sides[side]->run, digest);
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

static ResultChange saying(ResultChange result, char **words, char *text)
{
    *words = text;
    return result;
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
    Difference found = alike ? compare_blocks(pair, old, now, NULL, true) : (Difference){0};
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

static ResultChange compare_contents(Pair *pair, char **words)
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

/* The baseline's outputs passed the probe's check, so any that fail it are others. */
static ResultChange fails_its_check(const Cell *cell, char **words)
{
    GString *text = g_string_new(cell->note);
    g_string_replace(text, ", which proves nothing", "", 0);
    g_string_prepend(text, "the baseline's outputs passed their check, but on this driver ");
    return saying(RESULT_CHANGED, words, g_string_free(text, FALSE));
}

static bool any_varies(const Cell *cell)
{
    const GPtrArray *outputs = cell->variants[ROLE_PLAIN].outputs;
    for (guint i = 0; i < outputs->len; i++)
        if (((const Output *)outputs->pdata[i])->varies)
            return true;
    return false;
}

/* What depends on the order is measured on the driver under test, so a broken one can excuse its
 * own result. Only the baseline can vouch for that excuse. */
static ResultChange compare_partly_checked(const Cell *old, const Cell *now, char **words)
{
    if (old->status != STATUS_OK || old->order_excused || any_varies(old) ||
        (old->partly_checked && !now->order_excused))
        return saying(RESULT_VARIES, words, g_strdup(now->note));
    return saying(
        now->order_excused ? RESULT_CHANGED : RESULT_UNCLEAR, words,
        g_strconcat("the baseline steadily gave the application's result, but on this driver ",
                    now->note, NULL));
}

/* The check against a probe's own file knows most, such as which values depend on the order of the
 * work-items. */
static ResultChange compare_with_expected(const Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1];
    const Cell *cell = pair->sides[1]->cell;
    if (old && now && g_str_equal(old->digest, now->digest))
        return RESULT_SAME;
    if (cell->status == STATUS_OK)
        return cell->partly_checked ? compare_partly_checked(pair->sides[0]->cell, cell, words)
                                    : RESULT_SAME;
    if (pair->sides[0]->cell->status == STATUS_OK)
        return fails_its_check(cell, words);
    return saying(RESULT_UNCLEAR, words,
                  g_strdup("it fails its check as the baseline did, but with other values"));
}

/* The baseline's launches all agreed, and this driver's do not. */
static ResultChange compare_unsteady(Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1];
    g_autofree char *difference = NULL;
    g_assert(now);
    const bool differs = old && !g_str_equal(old->digest, now->digest) &&
                         compare_contents(pair, &difference) == RESULT_CHANGED;
    return saying(
        differs ? RESULT_CHANGED : RESULT_UNCLEAR, words,
        g_strdup_printf("%s varies from launch to launch, which it did not in the baseline%s%s",
                        now->name, differs ? "; " : "", differs ? difference : ""));
}

/* At least one side has the buffer. The other left it as it was. */
static ResultChange compare_pair(Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1], *either = now ? now : old;
    g_assert(either);
    if (either->expected)
        return compare_with_expected(pair, words);
    if (old && old->varies)
        return saying(
            RESULT_VARIES, words,
            g_strdup_printf("%s varies from launch to launch, so it is not compared", old->name));
    if (either->varies)
        return compare_unsteady(pair, words);
    if (old && now)
        return g_str_equal(old->digest, now->digest) ? RESULT_SAME : compare_contents(pair, words);
    if (!either->effect)
        return RESULT_SAME;
    return saying(
        RESULT_CHANGED, words,
        g_strdup_printf(now ? "%s was left as it was by the baseline, but this driver changes %s"
                            : "%s is left as it was by this driver, but the baseline changed %s",
                        either->name, either->effect));
}

/* Variants that agree are kept as the first. */
static const GPtrArray *outputs_of(const Cell *cell, Role role)
{
    return cell->variants[cell->status == STATUS_MISMATCH ? role : ROLE_PLAIN].outputs;
}

static const Output *output_named(const GPtrArray *outputs, const char *name)
{
    for (guint i = 0; i < outputs->len; i++)
        if (g_str_equal(((const Output *)outputs->pdata[i])->name, name))
            return outputs->pdata[i];
    return NULL;
}

static Pair pair_named(const RunCell *before, const RunCell *after, Role role, const char *name)
{
    return (Pair){.sides = {before, after},
                  .outputs = {output_named(outputs_of(before->cell, role), name),
                              output_named(outputs_of(after->cell, role), name)}};
}

/* The most pressing finding, and the words of the first buffer that has it. */
typedef struct {
    ResultChange result;
    char *words;
    guint others;
} OutputChange;

static void add_finding(OutputChange *finding, Pair pair, const char *lead)
{
    g_autofree char *words = NULL;
    const ResultChange result = compare_pair(&pair, &words);
    if (result > finding->result) {
        g_free(finding->words);
        *finding = (OutputChange){result, g_strconcat(lead, words, NULL), 0};
    } else {
        finding->others += result == finding->result;
    }
}

static void compare_variant(const RunCell *before, const RunCell *after, Role role,
                            OutputChange *finding)
{
    const GPtrArray *old = outputs_of(before->cell, role), *now = outputs_of(after->cell, role);
    g_autofree char *lead =
        role == ROLE_PLAIN ? g_strdup("") : g_strconcat("in ", role_names[role], ", ", NULL);
    for (guint i = 0; i < old->len; i++)
        add_finding(finding, pair_named(before, after, role, ((const Output *)old->pdata[i])->name),
                    lead);
    for (guint i = 0; i < now->len; i++) {
        const char *name = ((const Output *)now->pdata[i])->name;
        if (!output_named(old, name))
            add_finding(finding, pair_named(before, after, role, name), lead);
    }
}

static bool both_have_outputs(const RunCell *before, const RunCell *after)
{
    return same_probe(before, after) && before->cell->output_trips != UNKNOWN &&
           after->cell->output_trips != UNKNOWN;
}

bool outputs_are_alike(const RunCell *before, const RunCell *after)
{
    return both_have_outputs(before, after) && same_range(before->cell, after->cell) &&
           run_cell_seed(before) == run_cell_seed(after) &&
           before->cell->output_trips == after->cell->output_trips;
}

/* A run of format 1 kept no outputs, so only a failed check can show that they changed. */
static ResultChange compare_checks(const RunCell *before, const RunCell *after, char **words)
{
    if (!same_probe(before, after) || !g_str_equal(before->probe->hash, after->probe->hash) ||
        run_cell_seed(before) != run_cell_seed(after) || before->cell->status != STATUS_OK ||
        after->cell->status != STATUS_MISMATCH || before->cell->output_trips != UNKNOWN)
        return RESULT_NONE;
    return fails_its_check(after->cell, words);
}

ResultChange outputs_compare(const RunCell *before, const RunCell *after, char **words)
{
    *words = NULL;
    if (!both_have_outputs(before, after))
        return compare_checks(before, after, words);
    if (!same_range(before->cell, after->cell))
        return saying(RESULT_UNCLEAR, words,
                      g_strdup("the outputs do not compare, as the launch has another size"));
    OutputChange finding = {RESULT_SAME, NULL, 0};
    const guint roles =
        after->cell->status == STATUS_MISMATCH ? cell_variant_count(after->cell) : 1;
    for (Role role = 0; role < roles && finding.result != RESULT_CHANGED; role++)
        compare_variant(before, after, role, &finding);

    const bool same_seed = run_cell_seed(before) == run_cell_seed(after);
    if (finding.result >= RESULT_UNCLEAR && !outputs_are_alike(before, after)) {
        g_free(finding.words);
        return saying(RESULT_UNCLEAR, words,
                      g_strdup_printf("the outputs do not compare, as the baseline had another %s",
                                      same_seed ? "count of trips" : "--seed"));
    }
    if (finding.result == RESULT_CHANGED && finding.others > 0)
        text_take(&finding.words,
                  g_strdup_printf("%s; %u more buffer%s", finding.words, finding.others,
                                  finding.others == 1 ? " differs" : "s differ"));
    return saying(finding.result, words, finding.words);
}

void outputs_note_variation(const RunCell *earlier, const RunCell *later)
{
    if (!outputs_are_alike(earlier, later))
        return;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const GPtrArray *outputs = later->cell->variants[role].outputs;
        for (guint i = 0; i < outputs->len; i++) {
            Output *output = outputs->pdata[i];
            Pair pair = pair_named(earlier, later, role, output->name);
            g_autofree char *words = NULL;
            const ResultChange result = compare_pair(&pair, &words);
            output->varies |= result == RESULT_VARIES || result == RESULT_CHANGED;
        }
    }
}
