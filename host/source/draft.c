#include "source/draft.h"

#include <string.h>

#include "base/error.h"
#include "launch/types.h"

enum { LINE_WIDTH = 100, NAME_WIDTH = 16 };

static bool is_record(const SourceType *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

static gint64 bytes_of(const SourceType *type)
{
    return type->size * type->count;
}

static gint64 round_up(gint64 number, gint64 step)
{
    return (number + step - 1) / step * step;
}

/* A header has no unions, so one is written as its first largest member. */
static GPtrArray *written_fields(const SourceType *record)
{
    GPtrArray *fields = g_ptr_array_new();
    for (guint i = 0; i < record->fields->len; i++) {
        SourceType *field = record->fields->pdata[i];
        if (bytes_of(field) == 0)
            continue;
        if (record->kind == TYPE_STRUCT || fields->len == 0)
            g_ptr_array_add(fields, field);
        else if (bytes_of(field) > bytes_of(fields->pdata[0]))
            fields->pdata[0] = field;
    }
    return fields;
}

/* The alignment that a header gives it; 0 for a record that C's own rules do not lay out so. */
static gint64 natural_alignment(const SourceType *type)
{
    if (!is_record(type))
        return type->kind == TYPE_NUMBER ? type->size : 1;
    g_autoptr(GPtrArray) fields = written_fields(type);
    gint64 end = 0, widest = 1;
    for (guint i = 0; i < fields->len; i++) {
        const SourceType *field = fields->pdata[i];
        const gint64 own = natural_alignment(field), alignment = MAX(own, 1);
        if (round_up(end, alignment) != field->offset)
            return 0;
        end = field->offset + bytes_of(field);
        widest = MAX(widest, alignment);
    }
    return round_up(end, widest) == type->size ? widest : 0;
}

/* A header's names are ASCII, and it takes `Half` for a type. */
static char *usable_name(const char *name, const char *prefix, gint64 number)
{
    const bool usable = *name && g_str_is_ascii(name) && !strchr(name, '$');
    if (!usable)
        return g_strdup_printf("%s%" G_GINT64_FORMAT, prefix, number);
    return g_strconcat(name, type_parse(name, &(unsigned){}) ? "_" : "", NULL);
}

static void append_value(GString *text, const SourceType *type);

static void begin_field(GString *text, const char *name)
{
    g_string_append_printf(text, "%s%s ", text->str[text->len - 1] == '{' ? "" : "; ", name);
}

static void append_padding(GString *text, gint64 from, gint64 to)
{
    if (from >= to)
        return;
    g_autofree char *name = g_strdup_printf("_pad%" G_GINT64_FORMAT, from);
    begin_field(text, name);
    g_string_append_printf(text, "uchar[%" G_GINT64_FORMAT "] 0", to - from);
}

/* A header has no arrays of structs, so each element is a field of its own. */
static void append_field(GString *text, const SourceType *field)
{
    const gint64 copies = is_record(field) ? field->count : 1;
    g_autofree char *name = usable_name(field->name, "_at", field->offset);
    for (gint64 i = 0; i < copies; i++) {
        g_autofree char *numbered = g_strdup_printf("%s_%" G_GINT64_FORMAT, name, i);
        begin_field(text, copies > 1 ? numbered : name);
        append_value(text, field);
    }
}

static void append_record(GString *text, const SourceType *record)
{
    const bool packed = natural_alignment(record) == 0;
    g_autoptr(GPtrArray) fields = written_fields(record);
    g_string_append(text, packed ? "struct packed {" : "struct {");
    gint64 end = 0;
    for (guint i = 0; i < fields->len; i++) {
        const SourceType *field = fields->pdata[i];
        if (packed)
            append_padding(text, end, field->offset);
        append_field(text, field);
        end = field->offset + bytes_of(field);
    }
    if (packed)
        append_padding(text, end, record->size);
    g_string_append_c(text, '}');
}

static void append_value(GString *text, const SourceType *type)
{
    if (is_record(type))
        append_record(text, type);
    else if (type->kind == TYPE_OPAQUE)
        g_string_append_printf(text, "uchar[%" G_GINT64_FORMAT "] ?", bytes_of(type));
    else if (type->count > 1)
        g_string_append_printf(text, "%s[%" G_GINT64_FORMAT "] ?", type->number, type->count);
    else
        g_string_append_printf(text, "%s ?", type->number);
}

char *draft_value(const SourceType *type)
{
    if (type->kind == TYPE_OPAQUE || type->size == 0)
        return g_strdup("bytes ?");
    GString *text = g_string_new(NULL);
    append_value(text, type);
    return g_string_free(text, FALSE);
}

/* An array of structs is an array of what they hold, or of bytes when that is of several types. */
static char *draft_memory(const Parameter *parameter, GString *notes)
{
    const SourceType *type = &parameter->type;
    g_autofree char *scalar = source_type_scalar(type);
    unsigned lanes = 0;
    const char *element = type->kind == TYPE_NUMBER ? type->number : scalar ? scalar : "uchar";
    const gint64 size = (gint64)type_parse(element, &lanes)->size * type_stride(lanes);
    const gint64 each = bytes_of(type) / size;
    const char *fill = parameter->kind == PARAMETER_LOCAL ? "local"
                       : parameter->output                ? "output"
                       : scalar                           ? "random ? ?"
                                                          : "file ?";
    if (each <= 1)
        return g_strdup_printf("%s[?] %s", element, fill);
    g_string_append_printf(notes, "// Each element of %s (%s) is %" G_GINT64_FORMAT " of %s.\n",
                           parameter->name, parameter->spelling, each, element);
    return g_strdup_printf("%s[?*%" G_GINT64_FORMAT "] %s", element, each, fill);
}

static char *draft_image(const Parameter *parameter)
{
    static const struct {
        const char *type, *sizes, *words;
    } rows[] = {
        {"image1d_t", "?", ""},
        {"image1d_buffer_t", "?", " buffer"},
        {"image1d_array_t", "?,?", " array"},
        {"image2d_t", "?,?", ""},
        {"image2d_array_t", "?,?,?", " array"},
        {"image2d_depth_t", "?,?", " depth"},
        {"image2d_array_depth_t", "?,?,?", " depth array"},
        {"image3d_t", "?,?,?", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_str_equal(rows[i].type, parameter->image))
            return g_strdup_printf("%s%s[%s] image%s %s",
                                   *parameter->channel ? parameter->channel : "float",
                                   strstr(rows[i].words, "depth") ? "" : "4", rows[i].sizes,
                                   rows[i].words, parameter->output ? "output" : "random ? ?");
    return NULL;
}

/* NULL for what no arg line can give. */
static char *draft_parameter(const Parameter *parameter, GString *notes)
{
    switch (parameter->kind) {
    case PARAMETER_VALUE:
        return draft_value(&parameter->type);
    case PARAMETER_BUFFER:
    case PARAMETER_LOCAL:
        return draft_memory(parameter, notes);
    case PARAMETER_IMAGE:
        return draft_image(parameter);
    case PARAMETER_SAMPLER:
        return g_strdup("sampler_t ?");
    default:
        return NULL;
    }
}

/* Breaks a long struct between its fields. */
static void append_wrapped(GString *text, const char *line, int indent)
{
    g_auto(GStrv) pieces = g_strsplit(line, "; ", -1);
    size_t column = 0;
    for (char **piece = pieces; *piece; piece++) {
        if (piece > pieces && column + strlen(*piece) + 3 > LINE_WIDTH) {
            g_string_append_printf(text, ";\n%*s", indent, "");
            column = (size_t)indent;
        } else if (piece > pieces) {
            g_string_append(text, "; ");
            column += 2;
        }
        g_string_append(text, *piece);
        column += strlen(*piece);
    }
    g_string_append_c(text, '\n');
}

static bool append_args(GString *header, GString *notes, const SourceKernel *kernel, GError **error)
{
    const GPtrArray *parameters = kernel->parameters;
    int width = 0;
    for (guint i = 0; i < parameters->len; i++)
        width = MAX(width, (int)strlen(((const Parameter *)parameters->pdata[i])->name));
    width = MIN(width, NAME_WIDTH);
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = parameters->pdata[i];
        g_autofree char *form = draft_parameter(parameter, notes);
        if (!form)
            return fail(error, ERROR_INPUT, "a probe cannot pass the %s that '%s' takes as '%s'",
                        parameter->spelling, kernel->name, parameter->name);
        g_autofree char *name = usable_name(parameter->name, "_arg", i + 1);
        g_autofree char *line = g_strdup_printf("arg: %-*s %s", width, name, form);
        append_wrapped(header, line, (int)strlen("arg: ") + width + 5);
    }
    return true;
}

static bool has_parameter(const SourceKernel *kernel, ParameterKind kind)
{
    for (guint i = 0; i < kernel->parameters->len; i++)
        if (((const Parameter *)kernel->parameters->pdata[i])->kind == kind)
            return true;
    return false;
}

static void append_range(GString *header, const SourceKernel *kernel)
{
    const gint64 *group = (const gint64 *)(const void *)kernel->group->data;
    gint64 dimensions = kernel->dimensions;
    for (guint i = 0; i < kernel->group->len; i++)
        if (group[i] > 1)
            dimensions = MAX(dimensions, i + 1);
    const int marks = (int)dimensions * 2;
    g_string_append_printf(header, "global:%.*s\n", marks, " ? ? ?");
    if (kernel->group->len) {
        g_string_append(header, "local:");
        for (gint64 i = 0; i < dimensions; i++)
            g_string_append_printf(header, " %" G_GINT64_FORMAT, group[i]);
        g_string_append_c(header, '\n');
    } else if (kernel->uses_groups || has_parameter(kernel, PARAMETER_LOCAL)) {
        g_string_append_printf(header, "local:%.*s\n", marks, " ? ? ?");
    }
}

char *draft_probe(const SourceKernel *kernel, const char *path, const char *options, GError **error)
{
    if (kernel->parameters->len == 0) {
        fail(error, ERROR_INPUT, "'%s' takes no arguments, so it has no result to check",
             kernel->name);
        return NULL;
    }
    g_autoptr(GString) notes = g_string_new(
        "// Replace each ?. In place of `random LO HI`, memory may hold `values V...`,\n"
        "// `sequence START STEP` or `file PATH`. `expect: NAME PATH` checks a result.\n");
    if (has_parameter(kernel, PARAMETER_IMAGE))
        g_string_append(notes, "// An image's type is one pixel: float for one channel, or "
                               "`uchar4[W,H] image rgba unorm_int8`.\n");
    if (has_parameter(kernel, PARAMETER_SAMPLER))
        g_string_append(notes, "// A sampler is nearest|linear [normalized] "
                               "edge|clamp|repeat|mirror|none.\n");
    g_autoptr(GString) header = g_string_new(NULL);
    g_string_append_printf(header, "source: %s\nplain: %s\n", path, kernel->name);
    if (*options)
        g_string_append_printf(header, "options: %s\n", options);
    if (strstr(header->str, "*/") || strpbrk(path, "\n\r\t")) {
        fail(error, ERROR_INPUT,
             "a header cannot hold a path or an option with */, a tab or a line end in it");
        return NULL;
    }
    append_range(header, kernel);
    if (!append_args(header, notes, kernel, error))
        return NULL;
    return g_strdup_printf("%s/*!\n%s!*/\n", notes->str, header->str);
}
