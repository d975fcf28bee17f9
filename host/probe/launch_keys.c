#include "probe/launch_keys.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "probe/arg_line.h"
#include "probe/complete.h"
#include "probe/struct_value.h"
#include "probe/values.h"

bool add_arg(const Setting *setting, GError **error)
{
    Launch *launch = setting->launch;
    g_autoptr(Arg) arg = arg_parse(setting->value, launch, error);
    if (!arg)
        return false;
    if (launch->args->len == ARG_LIMIT)
        return fail(error, ERROR_INPUT, "a probe has at most %d arguments", ARG_LIMIT);
    if (launch_find_arg(launch, arg->name) >= 0)
        return fail(error, ERROR_INPUT, "the argument '%s' is repeated", arg->name);
    arg->line = setting->line;
    g_ptr_array_add(launch->args, g_steal_pointer(&arg));
    return complete_arg(launch, launch->args->pdata[launch->args->len - 1], error);
}

bool set_role_args(const Setting *setting, GError **error)
{
    g_auto(GStrv) names = text_words(setting->value, " ,");
    for (char **name = names; *name; name++) {
        guint position = 0;
        if (!arg_position(setting->launch, *name, &position, error))
            return false;
        g_array_append_val(setting->launch->variants[setting->role].args, position);
    }
    return names[0] || fail(error, ERROR_INPUT, "expected the names of arg lines");
}

bool add_expectation(const Setting *setting, GError **error)
{
    const Launch *launch = setting->launch;
    g_autofree char *name = g_strndup(setting->value, strcspn(setting->value, " "));
    guint position = 0;
    if (!arg_position(launch, name, &position, error))
        return false;
    Arg *arg = launch->args->pdata[position];
    if (arg->kind == ARG_SAME)
        arg = launch->args->pdata[arg->other];
    if (!arg_owns_memory(arg) && arg->kind != ARG_SUB_BUFFER)
        return fail(error, ERROR_INPUT, "expect needs a buffer or an image, and '%s' is neither",
                    name);
    if (arg->expected)
        return fail(error, ERROR_INPUT, "'%s' has an expect line already", arg->name);
    if (launch_has_trips(launch))
        return fail(error, ERROR_INPUT,
                    "clprobe chooses the trips, so no file can say what they give; give that "
                    "argument a number");
    const char *rest = setting->value + strlen(name);
    const char *after = rest;
    if (skip_word(&after, "file") && *after) /* as on an arg line */
        rest = after;
    arg->expected = parse_path(rest + strspn(rest, " "), launch->path, error);
    return arg->expected && complete_check_file(launch, arg, arg->expected, error);
}

bool add_layout(const Setting *setting, GError **error)
{
    g_auto(GStrv) words = text_words(setting->value, " ");
    guint position = 0;
    return arg_position(setting->launch, words[0] ? words[0] : "", &position, error) &&
           parse_layout(setting->launch->args->pdata[position], words + 1, error);
}

bool add_overlap(const Setting *setting, GError **error)
{
    GStrv names = text_words(setting->value, " ,");
    g_ptr_array_add(setting->probe->overlaps, names);
    for (char **name = names; *name; name++)
        if (!arg_position(setting->launch, *name, &(guint){}, error))
            return false;
    return g_strv_length(names) >= 2 ||
           fail(error, ERROR_INPUT, "expected the names of two or more arg lines");
}

static GStrv range_words(const char *value, GError **error)
{
    /* "1 048 576" would be a launch of three dimensions, and "0x100" one of two. */
    if (g_regex_match_simple(" 0[0-9]|(^| )0[xX]|[0-9],[0-9]", value, G_REGEX_RAW, 0)) {
        fail(error, ERROR_INPUT,
             "'%s' could be one size or several; write each in plain decimal digits, with a space "
             "between two sizes",
             value);
        return NULL;
    }
    g_autoptr(GRegex) times = g_regex_new(" *\\* *", G_REGEX_RAW, 0, NULL);
    g_autofree char *joined = g_regex_replace_literal(times, value, -1, 0, "*", 0, NULL);
    g_auto(GStrv) words = value_words(g_strdelimit(joined, "xX", ' '));
    if (words[0] && g_strv_length(words) <= 3)
        return g_steal_pointer(&words);
    fail(error, ERROR_INPUT, "a launch has one to three sizes");
    return NULL;
}

/* Returns how many there are, or 0 on failure. */
static unsigned read_sizes(size_t sizes[3], const char *value, GError **error)
{
    g_auto(GStrv) words = range_words(value, error);
    unsigned count = 0;
    for (size_t items = 1; words && words[count]; items *= sizes[count++]) {
        if (!parse_size(words[count], &sizes[count], error))
            return 0;
        if (sizes[count] > ITEMS_LIMIT / items)
            return fail(error, ERROR_INPUT, "a launch has at most %d work-items", ITEMS_LIMIT);
    }
    return count;
}

bool set_global(const Setting *setting, GError **error)
{
    Range *range = &setting->launch->range;
    range->dimensions = read_sizes(range->global, setting->value, error);
    return range->dimensions > 0;
}

bool set_local(const Setting *setting, GError **error)
{
    Range *range = &setting->launch->range;
    const unsigned count = read_sizes(range->local, setting->value, error);
    if (count > 0 && count != range->dimensions)
        return fail(error, ERROR_INPUT, "local needs a global with as many sizes");
    /* From OpenCL 2.0 on, a device may take a last group that is smaller. */
    for (unsigned i = 0; i < count && !setting->launch->captured; i++)
        if (range->global[i] % range->local[i] != 0)
            return fail(error, ERROR_INPUT, "the global size %zu is no multiple of %zu",
                        range->global[i], range->local[i]);
    return count > 0;
}

bool set_offset(const Setting *setting, GError **error)
{
    Range *range = &setting->launch->range;
    /* Elsewhere an x parts sizes, but here "0x10" could be one number or two. */
    g_auto(GStrv) words = value_words(setting->value);
    if (!words[0] || g_strv_length(words) != range->dimensions)
        return fail(error, ERROR_INPUT, "offset needs a global with as many sizes");
    for (unsigned i = 0; i < range->dimensions; i++)
        if (!g_str_equal(words[i], "0") && !parse_size(words[i], &range->offset[i], NULL))
            return fail(error, ERROR_INPUT, "'%s' is not an offset: give a whole number from 0 up",
                        words[i]);
    return true;
}

bool add_default_args(const Setting *setting, GError **error)
{
    return complete_default_args(setting->launch, error);
}
