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

json_t *message_from_probe(const Probe *probe)
{
    const ProbeFile *file = probe->file;
    return json_pack("{s:s,s:s,s:s,s:s,s:i}", "name", file->name, "path", file->path, "text",
                     file->text, "source", file->source, "index", probe->index);
}

Probe *message_to_probe(const json_t *message, GError **error)
{
    g_autoptr(ProbeFile) file =
        probe_file_new(message_text(message, "name"), message_text(message, "path"),
                       message_text(message, "text"), message_text(message, "source"));
    return probe_file_pick(file, (unsigned)message_number(message, "index"), error);
}
