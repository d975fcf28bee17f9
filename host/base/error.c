#include "base/error.h"

#include <string.h>

#include "base/text.h"

GQuark clprobe_error_quark(void)
{
    return g_quark_from_static_string("clprobe");
}

bool fail(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CLPROBE_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

static char *first_error_line(const char *log)
{
    g_auto(GStrv) lines = text_words(log, "\n");
    for (char **line = lines; *line; line++) {
        g_autofree char *lower = g_ascii_strdown(*line, -1);
        if (strstr(lower, "error"))
            return g_strdup(*line);
    }
    return NULL;
}

bool fail_with_log(GError **error, ErrorCode code, const char *otherwise, const char *log)
{
    g_autofree char *headline = first_error_line(log);
    return fail(error, code, "%s\n%s", headline ? headline : otherwise, log);
}
