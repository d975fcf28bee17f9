#include "base/private.h"

#include <glib.h>
#include <string.h>

/* Replaces `name` where the patterns `before` and `after` hold. */
static char *replace(const char *text, const char *before, const char *name, const char *after,
                     const char *with)
{
    if (strlen(name) < 2 || !strstr(text, name))
        return g_strdup(text);
    g_autofree char *literal = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat(before, literal, after, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL);
}

char *without_private_names(const char *text)
{
    /* As a word of a message, a user called "kernel" or "test" gives nobody away. */
    g_autofree char *homeless = replace(text, "", g_get_home_dir(), "(?![\\w-])", "~");
    g_autofree char *nameless = replace(homeless, "(?<=/)", g_get_user_name(), "(?=/)", "USER");
    return replace(nameless, "(?<![\\w-])", g_get_host_name(), "(?![\\w-])", "HOST");
}
