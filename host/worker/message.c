#include "worker/message.h"

#include "base/error.h"

void message_append(GString *bytes, const json_t *message)
{
    append_json(bytes, message);
    g_string_append_c(bytes, '\n');
}

const char *message_text(const json_t *message, const char *key)
{
    const char *text = json_string_value(json_object_get(message, key));
    return text ? text : "";
}

gint64 message_number(const json_t *message, const char *key)
{
    return json_integer_value(json_object_get(message, key));
}

json_t *message_from_error(const GError *error)
{
    g_autofree char *text = g_utf8_make_valid(error->message, -1);
    return json_pack("{s:s,s:i}", "error", text, "code",
                     error->domain == CLPROBE_ERROR ? error->code : ERROR_DRIVER);
}

bool message_is_error(const json_t *message, GError **error)
{
    return json_object_get(message, "error") &&
           !fail(error, (ErrorCode)message_number(message, "code"), "%s",
                 message_text(message, "error"));
}
