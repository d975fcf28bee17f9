#include "source/kernels.h"

#include <string.h>

#include "base/text.h"
#include "source/usage.h"

/* What clang_getAddressSpace() returns for `local`. */
enum { LOCAL_ADDRESS_SPACE = 2 };

static const Schema parameter_schema, kernel_schema;

static void free_parameter(void *parameter)
{
    schema_free(&parameter_schema, parameter);
}

static void free_kernel(void *kernel)
{
    schema_free(&kernel_schema, kernel);
}

static const char *const kind_names[] = {"value",   "buffer", "local", "image",
                                         "sampler", "other",  NULL};
static const Field parameter_fields[] = {
    {FIELD(Parameter, kind, ENUM), .names = kind_names},
    {FIELD(Parameter, name, TEXT)},
    {FIELD(Parameter, spelling, TEXT)},
    {FIELD(Parameter, image, TEXT)},
    {FIELD(Parameter, channel, TEXT)},
    {FIELD(Parameter, output, FLAG)},
    {FIELD(Parameter, type, RECORD), .schema = &source_type_schema},
    {},
};
static const Schema parameter_schema = {sizeof(Parameter), parameter_fields, free_parameter};

static const Field kernel_fields[] = {
    {FIELD(SourceKernel, name, TEXT)},
    {FIELD(SourceKernel, parameters, RECORDS), .schema = &parameter_schema},
    {FIELD(SourceKernel, group, INTEGERS)},
    {FIELD(SourceKernel, dimensions, INTEGER), .fallback = 1},
    {FIELD(SourceKernel, uses_groups, FLAG)},
    {},
};
static const Schema kernel_schema = {sizeof(SourceKernel), kernel_fields, free_kernel};

GPtrArray *kernels_read(const SourceFile *file, GError **error)
{
    g_autoptr(json_t) reply = source_ask("kernels", source_file_to_json(file), error);
    if (!reply)
        return NULL;
    g_autoptr(GPtrArray) kernels = g_ptr_array_new_with_free_func(free_kernel);
    for (guint i = 0; i < json_array_size(reply); i++) {
        g_ptr_array_add(kernels, schema_new(&kernel_schema));
        if (!schema_read(&kernel_schema, json_array_get(reply, i), kernels->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&kernels);
}

const SourceKernel *kernels_find(const GPtrArray *kernels, const char *name)
{
    for (guint i = 0; i < kernels->len; i++)
        if (g_str_equal(((const SourceKernel *)kernels->pdata[i])->name, name))
            return kernels->pdata[i];
    return NULL;
}

static char *bare_spelling(CXType type)
{
    g_autofree char *spelling = libclang_text(clang.getTypeSpelling(type));
    g_autoptr(GRegex) qualifier =
        g_regex_new("\\b(const|volatile|restrict|__(global|local|constant|private|generic)|__(read_"
                    "only|write_only|read_write))\\b *",
                    0, 0, NULL);
    return g_strstrip(g_regex_replace_literal(qualifier, spelling, -1, 0, "", 0, NULL));
}

static bool is_image(CXType type)
{
    return type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW;
}

/* `float a[]` is a pointer too, but libclang gives a parameter's type as it was written. */
static CXType pointee_of(CXType type)
{
    return type.kind == CXType_Pointer ? clang.getPointeeType(type) : clang.getElementType(type);
}

static Parameter *read_parameter(CXCursor cursor, const Usage *usage)
{
    Parameter *parameter = schema_new(&parameter_schema);
    text_take(&parameter->name, libclang_text(clang.getCursorSpelling(cursor)));
    CXType type = clang.getCursorType(cursor);
    const CXType plain = clang.getCanonicalType(type);
    if (is_image(plain)) {
        parameter->kind = PARAMETER_IMAGE;
        parameter->output = plain.kind >= CXType_OCLImage1dWO && plain.kind <= CXType_OCLImage3dWO;
        text_take(&parameter->image, bare_spelling(plain));
        text_take(&parameter->channel, g_strdup(usage_channel(usage, cursor)));
    } else if (plain.kind == CXType_OCLSampler) {
        parameter->kind = PARAMETER_SAMPLER;
    } else if (plain.kind == CXType_Pointer || plain.kind == CXType_ConstantArray ||
               plain.kind == CXType_IncompleteArray) {
        const CXType memory = plain.kind == CXType_Pointer ? pointee_of(plain) : plain;
        const bool local = clang.getAddressSpace(memory) == LOCAL_ADDRESS_SPACE;
        parameter->kind = local ? PARAMETER_LOCAL : PARAMETER_BUFFER;
        parameter->output = usage_only_writes(usage, cursor);
        type = pointee_of(type.kind == plain.kind ? type : plain);
    } else if (plain.kind == CXType_Pipe || plain.kind == CXType_OCLQueue) {
        parameter->kind = PARAMETER_OTHER;
    }
    text_take(&parameter->spelling, bare_spelling(type));
    source_type_read(type, &parameter->type);
    return parameter;
}

/* Newer libclangs print an attribute's arguments as they were written, so the file is read once
 * more, with a constant for each at its end. */
static void evaluate_group(const SourceFile *file, const char *arguments, GArray *group)
{
    g_autofree char *read = file->text ? NULL : text_read(file->path, G_MAXINT, NULL);
    g_autofree char *text = g_strdup_printf(
        "%s\n\n#define CLPROBE_GROUP(x, y, z) __constant long clprobe_x = x, clprobe_y = y, "
        "clprobe_z = z;\nCLPROBE_GROUP%s\n",
        file->text ? file->text
        : read     ? read
                   : "",
        arguments);
    g_autoptr(Syntax) syntax =
        syntax_parse(&(SourceFile){file->path, text, file->options}, CXTranslationUnit_None, NULL);
    g_autoptr(GArray) declarations = syntax ? syntax_children(syntax->root) : NULL;
    for (guint i = 3; declarations && i > 0; i--) {
        CXEvalResult result =
            clang.Cursor_Evaluate(g_array_index(declarations, CXCursor, declarations->len - i));
        const gint64 size = result ? clang.EvalResult_getAsLongLong(result) : 1;
        g_array_append_val(group, size);
        clang.EvalResult_dispose(result);
    }
}

static void read_required_group(const SourceFile *file, CXCursor cursor, GArray *group)
{
    g_autofree char *declarations = syntax_declarations(cursor);
    g_autoptr(GRegex) attribute = g_regex_new(
        "reqd_work_group_size(?:\\((\\d+)U?, (\\d+)U?, (\\d+)U?\\)|(\\((?:[^()]++|(?4))*\\)))", 0,
        0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(attribute, declarations, 0, &match))
        return;
    g_autofree char *expressions = g_match_info_fetch(match, 4);
    if (expressions && *expressions) {
        evaluate_group(file, expressions, group);
        return;
    }
    for (int i = 1; i <= 3; i++) {
        g_autofree char *digits = g_match_info_fetch(match, i);
        const gint64 size = g_ascii_strtoll(digits, NULL, 10);
        g_array_append_val(group, size);
    }
}

static json_t *describe_kernel(const SourceFile *file, CXCursor cursor)
{
    SourceKernel *kernel = schema_new(&kernel_schema);
    g_autoptr(Usage) usage = usage_of(cursor);
    text_take(&kernel->name, libclang_text(clang.getCursorSpelling(cursor)));
    for (int i = 0; i < clang.Cursor_getNumArguments(cursor); i++)
        g_ptr_array_add(kernel->parameters,
                        read_parameter(clang.Cursor_getArgument(cursor, (unsigned)i), usage));
    read_required_group(file, cursor, kernel->group);
    kernel->dimensions = usage_dimensions(usage);
    kernel->uses_groups = usage_uses_groups(usage);
    json_t *json = schema_write(&kernel_schema, kernel);
    free_kernel(kernel);
    return json;
}

json_t *kernels_handle(const json_t *request, GError **error)
{
    const SourceFile file = source_file_from_json(request);
    g_autoptr(Syntax) syntax = syntax_parse(&file, CXTranslationUnit_None, error);
    if (!syntax)
        return NULL;
    g_autoptr(GArray) declarations = syntax_children(syntax->root);
    json_t *kernels = json_array();
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (clang.isCursorDefinition(cursor) && syntax_is_kernel(cursor))
            json_array_append_new(kernels, describe_kernel(&file, cursor));
    }
    return kernels;
}
