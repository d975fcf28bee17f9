#include "capture/choice.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"

/* Room for a launch on 4 GiB of buffers, before and after. */
static const guint64 DEFAULT_SIZE_LIMIT = (guint64)8 << 30;

static bool add_glob(LedgerSettings *settings, const char *glob, GError **error)
{
    if (settings->glob_count == LEDGER_CHOICES)
        return fail(error, ERROR_INPUT, "give at most %d kernel names", LEDGER_CHOICES);
    const size_t room = sizeof *settings->globs;
    return g_strlcpy(settings->globs[settings->glob_count++], glob, room) < room ||
           fail(error, ERROR_INPUT, "--kernel takes at most %zu characters", room - 1);
}

static bool add_numbers(LedgerSettings *settings, const char *word, GError **error)
{
    if (settings->number_count == LEDGER_CHOICES)
        return fail(error, ERROR_INPUT, "give at most %d launch numbers or ranges", LEDGER_CHOICES);
    g_auto(GStrv) ends = g_strsplit(word, "-", 2);
    guint64 first = 0, last = 0;
    if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXINT64, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, G_MAXINT64, &last, NULL))
        return fail(error, ERROR_INPUT,
                    "--launch takes a number from 1 up, or a range such as 5-8, not '%s'", word);
    settings->numbers[settings->number_count++] = (Numbers){first, last};
    return true;
}

static bool add_each(LedgerSettings *settings, char *const *given,
                     bool (*add)(LedgerSettings *, const char *, GError **), GError **error)
{
    for (; given && *given; given++) {
        g_auto(GStrv) words = text_words(*given, ", ");
        if (!words[0])
            return fail(error, ERROR_INPUT, "--kernel and --launch need a value");
        for (char **word = words; *word; word++)
            if (!add(settings, *word, error))
                return false;
    }
    return true;
}

static bool read_size(const char *word, uint64_t *size, GError **error)
{
    static const char *const units[] = {"",    "b", "",   "k",   "kb", "kib", "m",   "mb",
                                        "mib", "g", "gb", "gib", "t",  "tb",  "tib", NULL};
    char *end = NULL;
    const double number = g_ascii_strtod(word, &end);
    const int unit = text_index(units, end + strspn(end, " "));
    const double bytes = ldexp(number, unit / 3 * 10);
    if (unit < 0 || !(bytes >= 1 && bytes < (double)G_MAXINT64))
        return fail(error, ERROR_INPUT, "--max-size takes a size such as 500M or 16G, not '%s'",
                    word);
    *size = (uint64_t)bytes;
    return true;
}

bool choice_read(char *const *kernels, char *const *launches, const char *max_size,
                 LedgerSettings *settings, GError **error)
{
    settings->size_limit = DEFAULT_SIZE_LIMIT;
    return add_each(settings, kernels, add_glob, error) &&
           add_each(settings, launches, add_numbers, error) &&
           (!max_size || read_size(max_size, &settings->size_limit, error));
}
