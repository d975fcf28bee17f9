#include "launch/json.h"

#include <string.h>

#include "base/schema.h"
#include "base/text.h"

/* Paths and options need not be UTF-8, as JSON's strings must. */
static json_t *from_bytes(const void *bytes, size_t size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    return json_string(text);
}

static json_t *from_text(const char *text)
{
    return text ? from_bytes(text, strlen(text) + 1) : json_null();
}

static void *bytes_at(const json_t *json, const char *key, gsize *size)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? g_base64_decode(text, size) : NULL;
}

static char *text_at(const json_t *json, const char *key)
{
    gsize size = 0;
    return bytes_at(json, key, &size);
}

/* For members that hold no pointer. */
static void copy_at(const json_t *json, const char *key, void *place)
{
    gsize size = 0;
    g_autofree void *bytes = bytes_at(json, key, &size);
    memcpy(place, bytes, size);
}

#define PUT(json, record, member)                                                                  \
    json_object_set_new(json, #member, from_bytes(&(record)->member, sizeof(record)->member))
#define GET(json, record, member) copy_at(json, #member, &(record)->member)

#define ARG_MEMBERS(DO, json, arg)                                                                 \
    DO(json, arg, line), DO(json, arg, kind), DO(json, arg, lanes), DO(json, arg, count),          \
        DO(json, arg, fill), DO(json, arg, repeats), DO(json, arg, image), DO(json, arg, sampler), \
        DO(json, arg, other), DO(json, arg, offset), DO(json, arg, record_size)
#define FIELD_MEMBERS(DO, json, field)                                                             \
    DO(json, field, offset), DO(json, field, count), DO(json, field, lanes)
#define VARIANT_MEMBERS(DO, json, variant)                                                         \
    DO(json, variant, mode), DO(json, variant, units), DO(json, variant, optional)
#define LAUNCH_MEMBERS(DO, json, launch)                                                           \
    DO(json, launch, range), DO(json, launch, max_trips), DO(json, launch, tolerance),             \
        DO(json, launch, takes_only_kernel), DO(json, launch, shares_source)

static const ScalarType *type_at(const json_t *json)
{
    const char *name = json_string_value(json_object_get(json, "type"));
    unsigned lanes = 0;
    return name ? type_parse(name, &lanes) : NULL;
}

static json_t *arg_to_json(const Arg *arg)
{
    json_t *fields = json_array();
    for (guint i = 0; i < arg->fields->len; i++) {
        const StructField *field = &g_array_index(arg->fields, StructField, i);
        json_t *json = json_pack("{s:s}", "type", field->type->name);
        FIELD_MEMBERS(PUT, json, field);
        json_array_append_new(fields, json);
    }
    json_t *json =
        json_pack("{s:o,s:s*,s:o,s:o,s:o,s:o}", "name", from_text(arg->name), "type",
                  arg->type ? arg->type->name : NULL, "values",
                  from_bytes(arg->values->data, arg->values->len), "file", from_text(arg->file),
                  "expected", from_text(arg->expected), "fields", fields);
    ARG_MEMBERS(PUT, json, arg);
    return json;
}

static Arg *arg_from_json(const json_t *json)
{
    Arg *arg = arg_new();
    ARG_MEMBERS(GET, json, arg);
    arg->name = text_at(json, "name");
    arg->type = type_at(json);
    arg->file = text_at(json, "file");
    arg->expected = text_at(json, "expected");
    gsize size = 0;
    g_autofree guint8 *values = bytes_at(json, "values", &size);
    g_byte_array_append(arg->values, values, (guint)size);

    const json_t *fields = json_object_get(json, "fields");
    for (size_t i = 0; i < json_array_size(fields); i++) {
        StructField field = {.type = type_at(json_array_get(fields, i))};
        FIELD_MEMBERS(GET, json_array_get(fields, i), &field);
        g_array_append_val(arg->fields, field);
    }
    return arg;
}

static json_t *variant_to_json(const Variant *variant)
{
    json_t *json =
        json_pack("{s:s,s:o,s:o,s:o}", "name", variant->name, "kernel", from_text(variant->kernel),
                  "options", from_text(variant->options), "args",
                  from_bytes(variant->args->data, variant->args->len * sizeof(guint)));
    VARIANT_MEMBERS(PUT, json, variant);
    return json;
}

static void add_variant(Launch *launch, const json_t *json)
{
    g_autofree char *kernel = text_at(json, "kernel");
    Variant *variant =
        launch_add_variant(launch, json_string_value(json_object_get(json, "name")), kernel);
    VARIANT_MEMBERS(GET, json, variant);
    text_take(&variant->options, text_at(json, "options"));
    gsize size = 0;
    g_autofree void *args = bytes_at(json, "args", &size);
    g_array_append_vals(g_array_set_size(variant->args, 0), args, (guint)(size / sizeof(guint)));

    /* One without a source has that of the variant before it. */
    g_autofree char *source = text_at(json, "source");
    if (source)
        variant_set_source(variant, g_ref_string_new(source));
    else if (launch->count > 1)
        variant_set_source(variant, g_ref_string_acquire(variant[-1].source));
}

static json_t *without_sources(const Launch *launch)
{
    json_t *args = json_array(), *variants = json_array();
    for (guint i = 0; i < launch->args->len; i++)
        json_array_append_new(args, arg_to_json(launch_arg(launch, i)));
    for (guint i = 0; i < launch->count; i++)
        json_array_append_new(variants, variant_to_json(&launch->variants[i]));
    g_autofree char *extensions = g_strjoinv(" ", launch->requires);
    json_t *json = json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "name", from_text(launch->name), "path",
                             from_text(launch->path), "defines", from_text(launch->defines),
                             "requires", from_text(extensions), "args", args, "variants", variants);
    json_object_set_new(json, "captured", from_text(launch->captured));
    json_object_set_new(json, "skip", from_text(launch->skip));
    LAUNCH_MEMBERS(PUT, json, launch);
    return json;
}

json_t *launch_to_json(const Launch *launch)
{
    json_t *json = without_sources(launch);
    for (guint i = 0; i < launch->count; i++)
        if (i == 0 || launch->variants[i].source != launch->variants[i - 1].source)
            json_object_set_new(json_array_get(json_object_get(json, "variants"), i), "source",
                                from_text(launch->variants[i].source));
    return json;
}

Launch *launch_from_json(const json_t *json)
{
    g_autofree char *name = text_at(json, "name"), *path = text_at(json, "path");
    g_autofree char *extensions = text_at(json, "requires");
    Launch *launch = launch_new(name, path);
    LAUNCH_MEMBERS(GET, json, launch);
    launch->captured = text_at(json, "captured");
    launch->skip = text_at(json, "skip");
    text_take(&launch->defines, text_at(json, "defines"));
    g_strfreev(launch->requires);
    launch->requires = text_words(extensions, " ");

    const json_t *args = json_object_get(json, "args");
    for (size_t i = 0; i < json_array_size(args); i++)
        g_ptr_array_add(launch->args, arg_from_json(json_array_get(args, i)));
    const json_t *variants = json_object_get(json, "variants");
    for (size_t i = 0; i < json_array_size(variants); i++)
        add_variant(launch, json_array_get(variants, i));
    return launch;
}

Launch *launch_copy(const Launch *launch)
{
    g_autoptr(json_t) json = without_sources(launch);
    Launch *copy = launch_from_json(json);
    for (guint i = 0; i < launch->count; i++)
        variant_set_source(&copy->variants[i], g_ref_string_acquire(launch->variants[i].source));
    return copy;
}
