#include "capture/arguments.h"

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "capture/entries.h"
#include "capture/values.h"
#include "launch/image.h"

typedef enum { TAKES_UNKNOWN, TAKES_VALUE, TAKES_GLOBAL, TAKES_LOCAL } Takes;

/* An argument, with what the driver or libclang says of its parameter. */
typedef struct {
    const ArgRecord *record;
    char *name;
    Takes takes;
    char *number;           /* the type of its value or its elements, such as "float4", or NULL */
    const SourceType *type; /* or NULL */
    bool output;            /* the kernel writes it, and is known never to read it */
    bool has_line;
} Argument;

typedef struct {
    GString *lines, *layouts, *expectations;
    const Ledger *ledger;
    const LaunchRecord *launch;
    const RegionRecord *regions;
    size_t region_count;
    Contents *contents;
    GArray *arguments;
    GPtrArray *names;                /* all that are in use */
    const char *owners[LEDGER_ARGS]; /* for each region, the line that holds it */
    bool lists_args;                 /* as the lines are not just the parameters in their order */
} Writer;

static void argument_clear(void *data)
{
    g_free(((Argument *)data)->number);
}

static char *unique_name(Writer *writer, const char *wanted)
{
    GString *name = g_string_new(wanted);
    while (g_ptr_array_find_with_equal_func(writer->names, name->str, g_str_equal, NULL))
        g_string_append_c(name, '_');
    g_ptr_array_add(writer->names, name->str);
    return g_string_free(name, FALSE);
}

/* NULL for a typedef or a struct. */
static char *built_in_type(const char *spelling)
{
    unsigned lanes = 0;
    const ScalarType *type = type_of_parameter(spelling, &lanes);
    return type ? type_name(type, lanes) : NULL;
}

static bool same_memory(const ArgRecord *a, const ArgRecord *b)
{
    return a->passed == PASSED_MEMORY && b->passed == PASSED_MEMORY && a->region == b->region &&
           a->offset == b->offset && a->size == b->size;
}

/* Starting libclang takes longer than all the rest, so it is asked only what the driver left open.
 */
static bool driver_tells_all(const Ledger *ledger, const ArgRecord *records, size_t count)
{
    for (const ArgRecord *record = records; record < records + count; record++) {
        const char *spelling = ledger_text(ledger, record->type);
        g_autofree char *number = built_in_type(spelling);
        if (!number && record->passed != PASSED_SAMPLER && !g_str_has_prefix(spelling, "image"))
            return false;
        for (const ArgRecord *earlier = records; earlier < record; earlier++)
            if (same_memory(earlier, record) && earlier->type.at != record->type.at)
                return false;
    }
    return true;
}

const SourceKernel *arguments_declaration(const Ledger *ledger, const LaunchRecord *launch,
                                          CapturedProgram *program)
{
    size_t count = 0;
    const ArgRecord *records = ledger_bytes(ledger, launch->args, sizeof *records, &count);
    const SourceKernel *declared =
        driver_tells_all(ledger, records, count)
            ? NULL
            : program_kernel(program, ledger_text(ledger, entries_kernel_of(ledger, launch)->name),
                             ledger_text(ledger, launch->extensions));
    return declared && declared->parameters->len == count ? declared : NULL;
}

static Argument describe(Writer *writer, const ArgRecord *record, const Parameter *parameter,
                         size_t position)
{
    Argument argument = {record,
                         .number = built_in_type(ledger_text(writer->ledger, record->type))};
    const char *name = ledger_text(writer->ledger, record->name);
    if (record->address_space)
        argument.takes = record->address_space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? TAKES_VALUE
                         : record->address_space == CL_KERNEL_ARG_ADDRESS_LOCAL ? TAKES_LOCAL
                                                                                : TAKES_GLOBAL;
    else if (parameter)
        argument.takes = parameter->kind == PARAMETER_VALUE   ? TAKES_VALUE
                         : parameter->kind == PARAMETER_LOCAL ? TAKES_LOCAL
                                                              : TAKES_GLOBAL;
    if (parameter && !argument.number) {
        argument.type = &parameter->type;
        argument.number =
            parameter->type.kind == TYPE_NUMBER ? g_strdup(parameter->type.number) : NULL;
    }
    argument.output = parameter && parameter->kind == PARAMETER_BUFFER && parameter->output;
    g_autofree char *numbered = g_strdup_printf("arg%zu", position);
    if (!*name && parameter)
        name = parameter->name;
    argument.name = unique_name(writer, is_identifier(name) ? name : numbered);
    return argument;
}

/* Such as "float4[256]": the widest of its type, its scalar and uchar that fills the memory. */
static char *array_words(const Argument *argument, guint64 size)
{
    g_autofree char *number = argument->number ? g_strdup(argument->number)
                              : argument->type ? source_type_scalar(argument->type)
                                               : NULL;
    unsigned lanes = 1;
    const ScalarType *type = number ? type_parse(number, &lanes) : NULL;
    if (!type || size % type->size != 0)
        return g_strdup_printf("uchar[%" G_GUINT64_FORMAT "]", size);
    if (size % (type->size * type_stride(lanes)) != 0)
        lanes = 1;
    g_autofree char *name = type_name(type, lanes);
    return g_strdup_printf("%s[%" G_GUINT64_FORMAT "]", name,
                           size / type->size / type_stride(lanes));
}

static char *image_words(const ImageRecord *image, GError **error)
{
    const cl_image_format format = {image->order, image->channel_type};
    unsigned lanes = 0;
    const ScalarType *type = image_format_pixel(&format, &lanes);
    if (!type) {
        fail(error, ERROR_UNSUPPORTED, "an image's format, 0x%x with 0x%x, is a vendor's own",
             image->order, image->channel_type);
        return NULL;
    }
    const bool line = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const bool array = line || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const int sizes = line || image->type == CL_MEM_OBJECT_IMAGE2D    ? 2
                      : array || image->type == CL_MEM_OBJECT_IMAGE3D ? 3
                                                                      : 1;
    g_autofree char *name = type_name(type, lanes), *words = image_format_words(&format);
    GString *text = g_string_new(name);
    for (int i = 0; i < sizes; i++)
        g_string_append_printf(text, "%c%" G_GUINT64_FORMAT, i ? ',' : '[', image->size[i]);
    g_string_append_printf(text, "] image %s%s", words,
                           array                                         ? " array"
                           : image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? " buffer"
                                                                         : "");
    return g_string_free(text, FALSE);
}

static bool write_region(Writer *writer, const Argument *argument, const char *name, GError **error)
{
    const RegionRecord *region = &writer->regions[argument->record->region];
    g_autofree char *form = region->image.type ? image_words(&region->image, error)
                                               : array_words(argument, region->size);
    const char *before = form ? contents_store(writer->contents, region, BEFORE, error) : NULL;
    if (!before)
        return false;
    g_string_append_printf(writer->lines, "arg: %s %s file %s\n", name, form, before);
    writer->owners[argument->record->region] = name;
    if (!writer->launch->stored[AFTER] || writer->launch->contested)
        return true;
    const char *after = contents_store(writer->contents, region, AFTER, error);
    if (!after)
        return false;
    g_string_append_printf(writer->expectations, "expect: %s %s\n", name, after);
    g_autofree char *layout =
        argument->type && before != after ? layout_words_of(argument->type) : NULL;
    if (layout && argument->record->offset % (guint64)argument->type->size == 0)
        g_string_append_printf(writer->layouts, "layout: %s %s\n", name, layout);
    return true;
}

static bool write_memory(Writer *writer, const Argument *argument, GError **error)
{
    const ArgRecord *record = argument->record;
    if (record->region >= writer->region_count)
        return fail(error, ERROR_INPUT, "the application overwrote what was recorded of it");
    for (guint i = 0; i < writer->arguments->len; i++) {
        const Argument *other = &g_array_index(writer->arguments, Argument, i);
        if (other->has_line && same_memory(other->record, record)) {
            g_string_append_printf(writer->lines, "arg: %s same %s\n", argument->name, other->name);
            return true;
        }
    }
    if (!writer->owners[record->region]) {
        if (record->size == writer->regions[record->region].size)
            return write_region(writer, argument, argument->name, error);
        g_autofree char *whole = g_strconcat("around_", argument->name, NULL);
        writer->lists_args = true;
        if (!write_region(writer, argument, unique_name(writer, whole), error))
            return false;
    }
    g_autofree char *form = array_words(argument, record->size);
    g_string_append_printf(writer->lines, "arg: %s %s within %s %" G_GUINT64_FORMAT "\n",
                           argument->name, form, writer->owners[record->region], record->offset);
    return true;
}

static char *sampler_words(const SamplerRecord *sampler)
{
    const char *edge = sampler->addressing == CL_ADDRESS_CLAMP_TO_EDGE     ? "edge"
                       : sampler->addressing == CL_ADDRESS_CLAMP           ? "clamp"
                       : sampler->addressing == CL_ADDRESS_REPEAT          ? "repeat"
                       : sampler->addressing == CL_ADDRESS_MIRRORED_REPEAT ? "mirror"
                                                                           : "none";
    return g_strconcat("sampler_t ", sampler->filter == CL_FILTER_LINEAR ? "linear " : "nearest ",
                       sampler->normalized ? "normalized " : "", edge, NULL);
}

static char *words_without_memory(const Ledger *ledger, const Argument *argument, GError **error)
{
    const ArgRecord *record = argument->record;
    if (record->passed == PASSED_SAMPLER)
        return sampler_words(&record->sampler);
    if (record->passed == PASSED_LOCAL && argument->takes == TAKES_GLOBAL)
        return g_strdup("null");
    if (record->passed == PASSED_LOCAL) {
        g_autofree char *form = array_words(argument, record->size);
        return g_strconcat(form, " local", NULL);
    }
    size_t size = 0;
    const guint8 *bytes = ledger_bytes(ledger, record->value, 1, &size);
    if (argument->takes != TAKES_GLOBAL)
        return value_words_of(bytes, size, argument->number, argument->type);
    if (size == sizeof(cl_mem) && memcmp(bytes, &(cl_mem){NULL}, size) == 0)
        return g_strdup("null");
    fail(error, ERROR_UNSUPPORTED, "its argument %s is an object that an extension made",
         argument->name);
    return NULL;
}

static bool write_argument(Writer *writer, const Argument *argument, GError **error)
{
    if (argument->record->passed == PASSED_MEMORY)
        return write_memory(writer, argument, error);
    g_autofree char *words = words_without_memory(writer->ledger, argument, error);
    if (words)
        g_string_append_printf(writer->lines, "arg: %s %s\n", argument->name, words);
    return words;
}

/* Memory that is passed twice is compared in the type of its first line, which must therefore be
 * the type that the kernel writes. */
static Argument *first_to_write(const Writer *writer, guint position)
{
    Argument *argument = &g_array_index(writer->arguments, Argument, position);
    for (guint i = position + 1; !argument->output && i < writer->arguments->len; i++) {
        Argument *later = &g_array_index(writer->arguments, Argument, i);
        if (later->output && !later->has_line && same_memory(argument->record, later->record) &&
            (!later->number || g_strcmp0(later->number, argument->number) != 0))
            return later;
    }
    return argument;
}

static bool write_lines(Writer *writer, GError **error)
{
    for (guint i = 0; i < writer->arguments->len; i++) {
        const Argument *argument = &g_array_index(writer->arguments, Argument, i);
        while (!argument->has_line) {
            Argument *next = first_to_write(writer, i);
            if (!write_argument(writer, next, error))
                return false;
            next->has_line = true;
            writer->lists_args |= next != argument;
        }
    }
    return true;
}

static void write_overlaps(const Writer *writer, const KernelRecord *kernel)
{
    const Argument *arguments = (Argument *)writer->arguments->data;
    const ptrdiff_t row = kernel - writer->ledger->kernels;
    for (guint i = 0; kernel->overlapped && i < writer->arguments->len; i++)
        for (guint j = i + 1; j < writer->arguments->len; j++)
            if (writer->ledger->overlaps[row][i][j / 8] >> j % 8 & 1)
                g_string_append_printf(writer->lines, "overlaps: %s %s\n", arguments[i].name,
                                       arguments[j].name);
}

bool arguments_write(GString *header, const Ledger *ledger, const LaunchRecord *launch,
                     CapturedProgram *program, Contents *contents, GError **error)
{
    g_autoptr(GString) layouts = g_string_new(NULL);
    g_autoptr(GString) expectations = g_string_new(NULL);
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(arguments, argument_clear);
    Writer writer = {header,
                     layouts,
                     expectations,
                     ledger,
                     launch,
                     .contents = contents,
                     .arguments = arguments,
                     .names = names};
    writer.regions =
        ledger_bytes(ledger, launch->regions, sizeof(RegionRecord), &writer.region_count);
    size_t count = 0;
    const ArgRecord *records = ledger_bytes(ledger, launch->args, sizeof *records, &count);
    writer.region_count = MIN(writer.region_count, LEDGER_ARGS);
    count = MIN(count, LEDGER_ARGS);
    if (writer.region_count == 0)
        return fail(error, ERROR_UNSUPPORTED, "it takes no buffer or image, so it has no result");

    const SourceKernel *declared = arguments_declaration(ledger, launch, program);
    for (size_t i = 0; i < count; i++) {
        const Argument argument =
            describe(&writer, &records[i], declared ? declared->parameters->pdata[i] : NULL, i);
        g_array_append_val(arguments, argument);
    }
    if (!write_lines(&writer, error))
        return false;
    for (size_t i = 0; writer.lists_args && i < count; i++)
        g_string_append_printf(header, "%s %s%s",
                               i ? "" : "plain-args:", g_array_index(arguments, Argument, i).name,
                               i + 1 < count ? "" : "\n");
    write_overlaps(&writer, entries_kernel_of(ledger, launch));
    g_string_append(g_string_append(header, layouts->str), expectations->str);
    return true;
}
