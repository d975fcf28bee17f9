#include "measure/layout.h"

#include <string.h>

#include "launch/merge.h"
#include "opencl/program.h"
#include "source/draft.h"

/* Comparing an argument with the type as libclang sees it. */

/* Whether one of the argument's fields puts such a scalar there. */
static bool gives_scalar(const Arg *arg, size_t offset, const ScalarType *type)
{
    for (guint i = 0; i < arg->fields->len; i++) {
        const StructField *field = &g_array_index(arg->fields, StructField, i);
        if (offset < field->offset || !types_are_alike(field->type, type) ||
            (offset - field->offset) % type->size != 0)
            continue;
        const size_t scalar = (offset - field->offset) / type->size;
        const unsigned stride = type_stride(field->lanes);
        if (scalar / stride < field->count && scalar % stride < field->lanes)
            return true;
    }
    return false;
}

/* The first number within `type` that the argument does not give, with its place in *offset. What
 * fills a union or padding is the user's choice. */
static const SourceType *missing_number(const Arg *arg, const SourceType *type, size_t *offset)
{
    const size_t start = *offset + (size_t)type->offset;
    unsigned lanes = 0;
    const ScalarType *scalar = type_parse(type->number, &lanes);
    for (size_t element = 0; element < (size_t)type->count && type->size; element++) {
        const size_t at = start + element * (size_t)type->size;
        *offset = at;
        for (unsigned lane = 0; scalar && lane < lanes; lane++)
            if (!gives_scalar(arg, at + lane * scalar->size, scalar))
                return type;
        for (guint i = 0; type->kind == TYPE_STRUCT && i < type->fields->len; i++) {
            *offset = at;
            const SourceType *missing = missing_number(arg, type->fields->pdata[i], offset);
            if (missing)
                return missing;
        }
    }
    return NULL;
}

/* Whether all that the type holds is of one scalar type, which is not the argument's. */
static bool holds_another_number(const SourceType *type, const Arg *arg)
{
    g_autofree char *scalar = source_type_scalar(type);
    return scalar && !types_are_alike(type_parse(scalar, &(unsigned){}), arg->type);
}

static char *value_problem(const Arg *arg, const Range *range, const SourceType *type)
{
    g_autofree char *form = draft_value(type);
    const size_t given = arg_bytes(arg, range);
    if (given != (size_t)type->size)
        return g_strdup_printf("which has %" G_GINT64_FORMAT
                               " bytes, but '%s' has %zu; expected %s",
                               type->size, arg->name, given, form);
    size_t offset = 0;
    const SourceType *missing = arg->fields->len ? missing_number(arg, type, &offset) : NULL;
    if (missing && *missing->name)
        return g_strdup_printf("whose field '%s' is %s at byte %zu, unlike in '%s'; expected %s",
                               missing->name, missing->number, offset, arg->name, form);
    if (missing || (arg->kind == ARG_SCALAR && holds_another_number(type, arg)))
        return g_strdup_printf("unlike '%s'; expected %s", arg->name, form);
    return NULL;
}

/* Such a struct's last array runs on past its end. */
static bool is_open_ended(const SourceType *type)
{
    const SourceType *last = type->fields->len ? type->fields->pdata[type->fields->len - 1] : NULL;
    return last && (last->size == 0 || (last->rank && last->count <= 1));
}

static char *memory_problem(const Arg *arg, const Range *range, const SourceType *type)
{
    /* uchar stands for raw bytes. */
    if (!g_str_equal(arg->type->name, "uchar") && holds_another_number(type, arg)) {
        g_autofree char *scalar = source_type_scalar(type);
        return g_strdup_printf("which holds %s, but '%s' holds %s", scalar, arg->name,
                               arg->type->name);
    }
    const bool size_is_known =
        (!arg->count.per_item || range->dimensions) && (!arg->count.per_group || range->local[0]);
    const size_t given = arg_bytes(arg, range), each = (size_t)type->size;
    if (type->kind == TYPE_NUMBER || !size_is_known || given % each == 0 || is_open_ended(type))
        return NULL;
    return g_strdup_printf("whose elements have %zu bytes each, but '%s' has %zu, which is no "
                           "whole number of them",
                           each, arg->name, given);
}

/* Compilers are slow, so a process asks each question once. Returns the place of the answer, and
 * says whether it is there yet. */
static void **remembered(const char *options, const char *text, bool *known)
{
    static GHashTable *answers;
    if (!answers)
        answers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *both = g_strjoin("\n", options, text, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    void **place = g_hash_table_lookup(answers, key);
    *known = place != NULL;
    if (!place)
        g_hash_table_insert(answers, g_steal_pointer(&key), (void *)(place = g_new0(void *, 1)));
    return place;
}

/* The variant's kernels as libclang sees them; NULL without it, or when it cannot read them. */
static const GPtrArray *kernels_of(const Launch *launch, const Variant *variant, const char *source)
{
    bool known = false;
    void **kernels = remembered(variant->options, source, &known);
    if (!known)
        *kernels = kernels_read(&(SourceFile){launch->name, source, variant->options}, NULL);
    return *kernels;
}

static const SourceType *type_of(const Launch *launch, const Variant *variant, const char *source,
                                 guint index)
{
    const GPtrArray *kernels = kernels_of(launch, variant, source);
    const SourceKernel *kernel = kernels ? kernels_find(kernels, variant->kernel) : NULL;
    if (!kernel || kernel->parameters->len != variant->args->len)
        return NULL;
    return &((const Parameter *)kernel->parameters->pdata[index])->type;
}

/* Asking the driver's compiler, whose macros may make the type another than libclang saw. */

/* The value of a constant expression about the type `clprobe_type`; 0 when it does not compile. A
 * required work-group size carries it out of the compiler without a launch. */
static size_t driver_evaluates(const Runtime *runtime, const Variant *variant, const char *source,
                               const KernelArg *real, const char *expression)
{
    g_autofree char *name = unmerged_text(real->type);
    const bool by_value = real->space == SPACE_PRIVATE;
    g_autofree char *text = g_strdup_printf(
        "%s\ntypedef %s%s%s clprobe_type;\n"
        "__kernel __attribute__((reqd_work_group_size(%s, 1, 1))) void clprobe_asks(void) {}\n",
        source, by_value ? "" : "__typeof__(*(", name, by_value ? "" : ")0)", expression);
    bool known = false;
    void **answer = remembered(variant->options, text, &known);
    if (known)
        return GPOINTER_TO_SIZE(*answer);
    cl_program program = program_build(runtime, text, variant->options, NULL);
    cl_kernel kernel = NULL;
    size_t group[3] = {};
    if (program && kernel_create(program, "clprobe_asks", &kernel, NULL) && kernel)
        kernel_required_group(runtime, kernel, group);
    kernel_release(kernel);
    if (program)
        program_release(program);
    *answer = GSIZE_TO_POINTER(group[0]); /* NOLINT(performance-no-int-to-ptr) */
    return group[0];
}

/* Appends "&& ..." for each fact about what `path`, such as ".in.w", names within the type. */
static void append_facts(GString *facts, const SourceType *type, const char *path, gint64 offset)
{
    static const char OBJECT[] = "(*(clprobe_type *)0)";
    g_autoptr(GString) inner = g_string_new(path);
    if (*type->name)
        g_string_append_printf(inner, ".%s", type->name);
    if (*type->name && type->size)
        g_string_append_printf(facts,
                               " && __builtin_offsetof(clprobe_type, %s) == %" G_GINT64_FORMAT
                               " && sizeof(%s%s) == %" G_GINT64_FORMAT,
                               inner->str + 1, offset, OBJECT, inner->str,
                               type->size * type->count);
    for (gint64 i = 0; i < type->rank && *type->name; i++)
        g_string_append(inner, "[0]");
    if (type->kind == TYPE_NUMBER && (*type->name || !type->rank))
        g_string_append_printf(facts, " && __builtin_types_compatible_p(__typeof__(%s%s), %s)",
                               OBJECT, inner->str, type->number);
    for (guint i = 0; i < type->fields->len; i++) {
        const SourceType *field = type->fields->pdata[i];
        append_facts(facts, field, inner->str, offset + field->offset);
    }
}

static bool driver_agrees(const Runtime *runtime, const Variant *variant, const char *source,
                          const KernelArg *real, const SourceType *type)
{
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "1 + (sizeof(clprobe_type) == %" G_GINT64_FORMAT,
                    type->size * type->count);
    append_facts(facts, type, "", 0);
    g_string_append_c(facts, ')');
    return driver_evaluates(runtime, variant, source, real, facts->str) == 2;
}

char *layout_problem(const Runtime *runtime, const Launch *launch, const Variant *variant,
                     guint index, const KernelArg *real)
{
    /* Each unit of a linked program has a source of its own. */
    if (variant->mode == BUILD_LINKED)
        return NULL;
    const Arg *arg = variant_arg(launch, variant, index);
    const bool by_value = real->space == SPACE_PRIVATE;
    g_autofree char *source = variant_source(launch, variant);
    const SourceType *type = type_of(launch, variant, source, index);
    if (type && type->size) {
        g_autofree char *problem = by_value ? value_problem(arg, &launch->range, type)
                                            : memory_problem(arg, &launch->range, type);
        if (!problem || driver_agrees(runtime, variant, source, real, type))
            return g_steal_pointer(&problem);
    }
    /* Not every driver refuses a value of the wrong size: some read past its end. */
    const size_t size =
        by_value ? driver_evaluates(runtime, variant, source, real, "sizeof(clprobe_type)") : 0;
    const size_t given = arg_bytes(arg, &launch->range);
    return size && size != given
               ? g_strdup_printf("which has %zu bytes, but '%s' has %zu", size, arg->name, given)
               : NULL;
}
