#include "probe/keys.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "probe/header.h"

enum { UNIT_LIMIT = 16 };

typedef struct {
    Probe *probe;
    Recipe *recipe; /* for the keys of one variant */
    const char *value;
    int line;
} Setting;

static bool set_text(char **text, const Setting *setting)
{
    text_take(text, g_strdup(setting->value));
    return true;
}

static bool set_kernel(const Setting *setting, GError **error)
{
    setting->recipe->required = true;
    return is_identifier(setting->value)
               ? set_text(&setting->recipe->kernel, setting)
               : fail(error, ERROR_INPUT, "'%s' is not a kernel's name", setting->value);
}

static bool set_build(const Setting *setting, GError **error)
{
    static const char *const modes[] = {"source", "linked", "binary", "first-launch", NULL};
    g_auto(GStrv) words = text_words(setting->value, " ");
    const int mode = words[0] ? text_index(modes, words[0]) : -1;
    guint64 units = 1;
    if (mode < 0 || g_strv_length(words) != (mode == BUILD_LINKED ? 2U : 1U) ||
        (words[1] && !g_ascii_string_to_unsigned(words[1], 10, 1, UNIT_LIMIT, &units, NULL)))
        return fail(error, ERROR_INPUT,
                    "expected source, binary, first-launch, or linked and 1 to %d units",
                    UNIT_LIMIT);
    setting->recipe->mode = (BuildMode)mode;
    setting->recipe->units = (unsigned)units;
    return true;
}

static bool add_arg(const Setting *setting, GError **error)
{
    GPtrArray *args = setting->probe->args;
    g_autoptr(Arg) arg = arg_parse(setting->value, error);
    if (!arg)
        return false;
    if (args->len == ARG_LIMIT)
        return fail(error, ERROR_INPUT, "a probe has at most %d arguments", ARG_LIMIT);
    for (guint i = 0; i < args->len; i++)
        if (g_str_equal(((Arg *)args->pdata[i])->name, arg->name))
            return fail(error, ERROR_INPUT, "the argument '%s' is repeated", arg->name);
    arg->line = setting->line;
    g_ptr_array_add(args, g_steal_pointer(&arg));
    return probe_check_memory(setting->probe, 1, 1, error);
}

static bool set_sizes(size_t sizes[3], const char *value, GError **error)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(value), "xX", ' ');
    g_auto(GStrv) words = value_words(spaced);
    if (!words[0] || g_strv_length(words) > 3)
        return fail(error, ERROR_INPUT, "a launch has one to three sizes");
    size_t items = 1;
    for (size_t i = 0; words[i]; i++) {
        if (!parse_size(words[i], &sizes[i], error))
            return false;
        if (sizes[i] > ITEMS_LIMIT / items)
            return fail(error, ERROR_INPUT, "a launch has at most %d work-items", ITEMS_LIMIT);
        items *= sizes[i];
    }
    return true;
}

/* Any other word would get the probe skipped on every device. */
static bool set_requirements(Probe *probe, const char *value, GError **error)
{
    g_strfreev(probe->requires);
    probe->requires = text_words(value, " ,");
    for (char **name = probe->requires; *name; name++)
        if (!is_identifier(*name))
            return fail(error, ERROR_INPUT, "'%s' is not an extension's name", *name);
    return true;
}

static bool set_real(double *number, const char *value, double limit, GError **error)
{
    char *end = NULL;
    *number = g_ascii_strtod(value, &end);
    return (end > value && !*end && *number >= 0 && *number < limit) ||
           fail(error, ERROR_INPUT, "'%s' is not a number from 0 to below %g", value, limit);
}

typedef enum {
    KEY_ABOUT,
    KEY_ADVICE,
    KEY_ILLEGAL,
    KEY_OPTIONS,
    KEY_REQUIRES,
    KEY_ARG,
    KEY_SWEEP,
    KEY_GLOBAL,
    KEY_LOCAL,
    KEY_TOLERANCE,
    KEY_MAX_TRIPS,
    KEY_GROWTH,
    KEY_KERNEL, /* these three follow a role's name */
    KEY_ROLE_OPTIONS,
    KEY_ROLE_BUILD,
} Key;

static int find_key(const char *name, Role *role)
{
    static const char *const keys[] = {"about",     "advice", "illegal", "options", "requires",
                                       "arg",       "sweep",  "global",  "local",   "tolerance",
                                       "max-trips", "growth", NULL};
    static const char *const suffixes[] = {"", "-options", "-build", NULL};
    for (Role each = 0; each < ROLE_COUNT; each++) {
        if (g_str_has_prefix(name, role_names[each])) {
            const int suffix = text_index(suffixes, name + strlen(role_names[each]));
            *role = each;
            return suffix < 0 ? -1 : KEY_KERNEL + suffix;
        }
    }
    return text_index(keys, name);
}

bool key_is_known(const char *key)
{
    Role role = ROLE_PLAIN;
    return find_key(key, &role) >= 0;
}

bool key_may_repeat(const char *key)
{
    return g_str_equal(key, "arg") || g_str_equal(key, "sweep");
}

bool key_apply(Probe *probe, const char *key, const char *value, int line, GError **error)
{
    Role role = ROLE_PLAIN;
    const int found = find_key(key, &role);
    const Setting setting = {probe, &probe->recipes[role], value, line};
    switch (found) {
    case KEY_ABOUT:
        return set_text(&probe->about, &setting);
    case KEY_ADVICE:
        return set_text(&probe->advice, &setting);
    case KEY_ILLEGAL:
        return *value ? set_text(&probe->illegal, &setting)
                      : fail(error, ERROR_INPUT, "say why the compiler may not do this");
    case KEY_OPTIONS:
        return set_text(&probe->options, &setting);
    case KEY_REQUIRES:
        return set_requirements(probe, value, error);
    case KEY_ARG:
        return add_arg(&setting, error);
    case KEY_GLOBAL:
        return set_sizes(probe->global, value, error);
    case KEY_LOCAL:
        return set_sizes(probe->local, value, error);
    case KEY_TOLERANCE:
        return set_real(&probe->tolerance, value, 1, error);
    case KEY_MAX_TRIPS:
        return parse_size(value, &probe->max_trips, error);
    case KEY_GROWTH:
        return set_real(&probe->growth, value, 16, error);
    case KEY_KERNEL:
        return set_kernel(&setting, error);
    case KEY_ROLE_OPTIONS:
        return set_text(&setting.recipe->options, &setting);
    case KEY_ROLE_BUILD:
        return set_build(&setting, error);
    default: /* sweeps are expanded before any key is applied */
        return true;
    }
}

static bool finish_launch(Probe *probe, const char **key, GError **error)
{
    size_t items = 1, group = 1;
    *key = "local";
    for (unsigned i = 0; i < 3; i++) {
        const size_t global = probe->global[i], local = probe->local[i];
        if (probe->local[0] && !global != !local)
            return fail(error, ERROR_INPUT, "local needs a global with as many sizes");
        if (local && global % local != 0)
            return fail(error, ERROR_INPUT, "the global size %zu is no multiple of %zu", global,
                        local);
        probe->dimensions += global != 0;
        items *= MAX(global, 1);
        group *= MAX(local, 1);
    }
    *key = "global";
    for (guint i = 0; i < probe->args->len; i++)
        if (((Arg *)probe->args->pdata[i])->count.per_group && probe->global[0] && !probe->local[0])
            return fail(error, ERROR_INPUT, "a size that uses 'group' needs a local line too");
    return probe_check_memory(probe, items, group, error);
}

bool keys_finish(Probe *probe, const char **key, GError **error)
{
    static const char *const default_args[] = {"in float[4096] random 0.5 1.5",
                                               "out float[items] output", "trips uint trips",
                                               "zero uint 0"};
    if (probe->args->len == 0)
        for (size_t i = 0; i < G_N_ELEMENTS(default_args); i++)
            g_ptr_array_add(probe->args, arg_parse(default_args[i], NULL));

    *key = "growth";
    if (probe->growth >= 0 && !probe->axis)
        return fail(error, ERROR_INPUT, "growth needs a last sweep whose values are numbers");
    *key = "arg";
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (probe->recipes[role].mode == BUILD_FIRST_LAUNCH && probe_trips_arg(probe) >= 0)
            return fail(error, ERROR_INPUT,
                        "first-launch times whole launches, so no argument may be trips");
    return finish_launch(probe, key, error);
}
