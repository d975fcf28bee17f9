#include "measure/replay_build.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

static char *lack_named_in(const Runtime *runtime, const Launch *launch, const char *log)
{
    g_auto(GStrv) words = text_words(log, " \t\n'\"`:;,()[]!");
    g_auto(GStrv) options = text_words(launch->variants[0].options, " ");
    for (char **word = words; *word; word++) {
        if (g_regex_match_simple("^cl_(khr|ext|amd|arm|img|intel|nv|qcom)_\\w+$", *word,
                                 G_REGEX_RAW, 0) &&
            !runtime_has_extension(runtime, *word))
            return g_strdup_printf("the device lacks %s", *word);
        if (g_str_has_prefix(*word, "-") && strlen(*word) > 2 &&
            g_strv_contains((const char *const *)options, *word))
            return g_strdup_printf("the driver refuses the option %s", *word);
    }
    return strstr(log, "CL_INVALID_BUILD_OPTIONS") ? g_strdup("the driver refuses the options")
                                                   : NULL;
}

void replay_explain_build(const Runtime *runtime, const Launch *launch, GError *error)
{
    g_autofree char *lack = launch->captured && g_error_matches(error, CLPROBE_ERROR, ERROR_BUILD)
                                ? lack_named_in(runtime, launch, error->message)
                                : NULL;
    if (lack) {
        error->code = ERROR_UNSUPPORTED;
        text_take(&error->message,
                  g_strconcat("it does not compile, and ", lack, "\n", error->message, NULL));
    }
}
