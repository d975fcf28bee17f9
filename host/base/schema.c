#include "base/schema.h"

#include "base/error.h"
#include "base/private.h"
#include "base/text.h"

#define AT(type, place) (*(type *)(place))

static void set_defaults(const Schema *schema, char *record)
{
    for (const Field *field = schema->fields; field->key; field++) {
        void *place = record + field->offset;
        if (field->kind == FIELD_TEXT)
            AT(char *, place) = g_strdup("");
        else if (field->kind == FIELD_INTEGER)
            AT(gint64, place) = field->fallback;
        else if (field->kind == FIELD_REAL)
            AT(double, place) = field->fallback;
        else if (field->kind == FIELD_INTEGERS)
            AT(GArray *, place) = g_array_new(FALSE, FALSE, sizeof(gint64));
        else if (field->kind == FIELD_TEXTS)
            AT(GPtrArray *, place) = g_ptr_array_new_with_free_func(g_free);
        else if (field->kind == FIELD_RECORDS)
            AT(GPtrArray *, place) = g_ptr_array_new_with_free_func(field->schema->free);
        else if (field->kind == FIELD_RECORD)
            set_defaults(field->schema, place);
    }
}

void *schema_new(const Schema *schema)
{
    void *record = g_malloc0(schema->size);
    set_defaults(schema, record);
    return record;
}

static void clear(const Schema *schema, char *record)
{
    for (const Field *field = schema->fields; field->key; field++) {
        void *place = record + field->offset;
        if (field->kind == FIELD_TEXT || field->kind == FIELD_OPTIONAL_TEXT)
            g_free(AT(char *, place));
        else if (field->kind == FIELD_INTEGERS)
            g_array_unref(AT(GArray *, place));
        else if (field->kind == FIELD_TEXTS || field->kind == FIELD_RECORDS)
            g_ptr_array_unref(AT(GPtrArray *, place));
        else if (field->kind == FIELD_RECORD)
            clear(field->schema, place);
    }
}

void schema_free(const Schema *schema, void *record)
{
    if (record)
        clear(schema, record);
    g_free(record);
}

static json_t *write_text(const Field *field, const char *text)
{
    g_autofree char *anonymous = field->anonymous && *text ? without_private_names(text) : NULL;
    g_autofree char *valid = g_utf8_make_valid(anonymous ? anonymous : text, -1);
    return json_string_nocheck(valid);
}

static json_t *write_list(const Field *field, const void *place)
{
    json_t *list = json_array();
    if (field->kind == FIELD_INTEGERS) {
        const GArray *numbers = AT(GArray *const, place);
        for (guint i = 0; i < numbers->len; i++)
            json_array_append_new(list, json_integer(g_array_index(numbers, gint64, i)));
        return list;
    }
    const GPtrArray *items = AT(GPtrArray *const, place);
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(list, field->schema ? schema_write(field->schema, items->pdata[i])
                                                  : write_text(field, items->pdata[i]));
    return list;
}

static json_t *write_field(const Field *field, const void *place)
{
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_OPTIONAL_TEXT:
        return write_text(field, AT(char *const, place) ? AT(char *const, place) : "");
    case FIELD_INTEGER:
        return json_integer(AT(const gint64, place));
    case FIELD_REAL:
        return json_real(AT(const double, place));
    case FIELD_FLAG:
        return json_boolean(AT(const bool, place));
    case FIELD_ENUM:
        return json_string(field->names[AT(const int, place)]);
    case FIELD_RECORD:
        return schema_write(field->schema, place);
    default:
        return write_list(field, place);
    }
}

static bool is_default(const Field *field, const json_t *value)
{
    if (json_is_number(value))
        return json_number_value(value) == field->fallback;
    if (field->kind == FIELD_ENUM)
        return text_index(field->names, json_string_value(value)) == 0;
    return !json_is_true(value) &&
           json_string_length(value) + json_array_size(value) + json_object_size(value) == 0;
}

json_t *schema_write(const Schema *schema, const void *record)
{
    json_t *object = json_object();
    for (const Field *field = schema->fields; field->key; field++) {
        g_autoptr(json_t) value = write_field(field, (const char *)record + field->offset);
        if (value && (field->required || !is_default(field, value)))
            json_object_set_nocheck(object, field->key, value);
    }
    return object;
}

static bool read_integer(const json_t *json, gint64 *number, GError **error)
{
    *number = json_integer_value(json);
    return (json_is_integer(json) && *number >= 0) ||
           fail(error, ERROR_INPUT, "expected a whole number, 0 or more");
}

static bool read_text(const json_t *json, char **text, GError **error)
{
    if (!json_is_string(json))
        return fail(error, ERROR_INPUT, "expected text");
    g_free(*text);
    *text = g_strdup(json_string_value(json));
    return true;
}

static bool read_item(const Field *field, const json_t *item, void *place, GError **error)
{
    if (field->kind == FIELD_INTEGERS) {
        gint64 number = 0;
        if (!read_integer(item, &number, error))
            return false;
        g_array_append_val(AT(GArray *, place), number);
        return true;
    }
    if (field->kind == FIELD_TEXTS) {
        char *text = NULL;
        if (!read_text(item, &text, error))
            return false;
        g_ptr_array_add(AT(GPtrArray *, place), text);
        return true;
    }
    void *record = schema_new(field->schema);
    g_ptr_array_add(AT(GPtrArray *, place), record);
    return schema_read(field->schema, item, record, error);
}

static bool read_list(const Field *field, const json_t *json, void *place, GError **error)
{
    if (!json_is_array(json))
        return fail(error, ERROR_INPUT, "expected a list");
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!read_item(field, json_array_get(json, i), place, error)) {
            g_prefix_error(error, "item %zu: ", i + 1);
            return false;
        }
    }
    return true;
}

static bool read_field(const Field *field, const json_t *json, void *place, GError **error)
{
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_OPTIONAL_TEXT:
        return read_text(json, place, error);
    case FIELD_INTEGER:
        return read_integer(json, place, error);
    case FIELD_REAL:
        AT(double, place) = json_number_value(json);
        return json_is_number(json) || fail(error, ERROR_INPUT, "expected a number");
    case FIELD_FLAG:
        AT(bool, place) = json_is_true(json);
        return json_is_boolean(json) || fail(error, ERROR_INPUT, "expected true or false");
    case FIELD_ENUM: {
        const int index =
            json_is_string(json) ? text_index(field->names, json_string_value(json)) : -1;
        AT(int, place) = MAX(index, 0);
        return index >= 0 ||
               fail(error, ERROR_INPUT, "expected a name such as \"%s\"", field->names[0]);
    }
    case FIELD_RECORD:
        return schema_read(field->schema, json, place, error);
    default:
        return read_list(field, json, place, error);
    }
}

bool schema_read(const Schema *schema, const json_t *json, void *record, GError **error)
{
    if (!json_is_object(json))
        return fail(error, ERROR_INPUT, "expected an object");
    for (const Field *field = schema->fields; field->key; field++) {
        const json_t *value = json_object_get(json, field->key);
        if (!value && field->required)
            return fail(error, ERROR_INPUT, "\"%s\" is missing", field->key);
        if (value && !read_field(field, value, (char *)record + field->offset, error)) {
            g_prefix_error(error, "\"%s\": ", field->key);
            return false;
        }
    }
    return true;
}

static int append_piece(const char *piece, size_t size, void *text)
{
    g_string_append_len(text, piece, (gssize)size);
    return 0;
}

void append_json_as(GString *text, const json_t *json, size_t flags)
{
    json_dump_callback(json, append_piece, text, flags);
}

void append_json(GString *text, const json_t *json)
{
    append_json_as(text, json, JSON_COMPACT | JSON_REAL_PRECISION(12));
}
