#include "probe/keys.h"

#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "probe/complete.h"
#include "probe/header.h"
#include "probe/launch_keys.h"
#include "probe/values.h"

enum { UNIT_LIMIT = 16 };

static bool set_kernel(const Setting *setting, GError **error)
{
    text_take(&setting->launch->variants[setting->role].kernel, g_strdup(setting->value));
    return is_identifier(setting->value) ||
           fail(error, ERROR_INPUT, "'%s' is not a kernel's name", setting->value);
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
    setting->launch->variants[setting->role].mode = (BuildMode)mode;
    setting->launch->variants[setting->role].units = (unsigned)units;
    return true;
}

static bool set_role_options(const Setting *setting, GError **)
{
    text_take(&setting->launch->variants[setting->role].options, g_strdup(setting->value));
    return true;
}

static bool set_role_source(const Setting *setting, GError **error)
{
    char **path = &setting->probe->source_paths[setting->role];
    text_take(path, parse_path(setting->value, setting->launch->path, error));
    setting->launch->shares_source = true;
    return *path && source_cache_expand(setting->probe->file->cache, *path,
                                        (const char *const[]){NULL}, error);
}

/* It comes after the roles' own, and serves the others. */
static bool set_source(const Setting *setting, GError **error)
{
    if (has_code(setting->probe->file->text))
        return fail(error, ERROR_INPUT,
                    "with a source line, the code in this file would not be compiled; to put it "
                    "before that file's, #include the file instead");
    Setting each = *setting;
    for (each.role = 0; each.role < ROLE_COUNT; each.role++)
        if (!setting->probe->source_paths[each.role] && !set_role_source(&each, error))
            return false;
    return true;
}

/* Any other word would get the probe skipped on every device. */
static bool set_requirements(const Setting *setting, GError **error)
{
    Launch *launch = setting->launch;
    g_strfreev(launch->requires);
    launch->requires = text_words(setting->value, " ,");
    for (char **name = launch->requires; *name; name++)
        if (!is_identifier(*name))
            return fail(error, ERROR_INPUT, "'%s' is not an extension's name", *name);
    return true;
}

static bool read_real(double *number, const char *value, double limit, GError **error)
{
    char *end = NULL;
    *number = g_ascii_strtod(value, &end);
    return (end > value && !*end && *number >= 0 && *number < limit) ||
           fail(error, ERROR_INPUT, "'%s' is not a number from 0 to below %g", value, limit);
}

static bool set_tolerance(const Setting *setting, GError **error)
{
    Tolerance *tolerance = &setting->launch->tolerance;
    g_auto(GStrv) words = value_words(setting->value);
    if (!words[0] || g_strv_length(words) > 2)
        return fail(error, ERROR_INPUT,
                    "expected a relative tolerance, and perhaps an absolute one");
    return read_real(&tolerance->relative, words[0], 1, error) &&
           (!words[1] || read_real(&tolerance->absolute, words[1], G_MAXDOUBLE, error));
}

static bool set_max_trips(const Setting *setting, GError **error)
{
    size_t *most = &setting->launch->max_trips;
    return parse_size(setting->value, most, error) &&
           (*most <= G_MAXINT32 || fail(error, ERROR_INPUT, "trips go up to %d", G_MAXINT32));
}

static bool set_growth(const Setting *setting, GError **error)
{
    ProbeInfo *info = setting->probe->info;
    return read_real(&info->growth, setting->value, 16, error) &&
           (info->axis ||
            fail(error, ERROR_INPUT, "growth needs a last sweep whose values are numbers"));
}

static bool set_illegal(const Setting *setting, GError **error)
{
    setting->probe->info->illegal = g_strdup(setting->value);
    return *setting->value || fail(error, ERROR_INPUT, "say why the compiler may not do this");
}

static bool set_launches(const Setting *setting, GError **error)
{
    return g_ascii_string_to_signed(setting->value, 10, 1, G_MAXINT64,
                                    &setting->probe->info->launches, NULL) ||
           fail(error, ERROR_INPUT, "'%s' is not a whole number from 1 up", setting->value);
}

static bool set_share(const Setting *setting, GError **error)
{
    char *end = NULL;
    const double percent = g_ascii_strtod(setting->value, &end);
    setting->probe->info->share = percent / 100;
    return (end > setting->value && !end[strspn(end, " %")] && percent >= 0 && percent <= 100) ||
           fail(error, ERROR_INPUT, "'%s' is not a percentage from 0 to 100", setting->value);
}

static bool set_captured(const Setting *setting, GError **)
{
    text_take(&setting->launch->captured, g_strdup(setting->value));
    return true;
}

static bool set_skip(const Setting *setting, GError **error)
{
    setting->launch->skip = g_strdup(setting->value);
    setting->launch->range = (Range){1, {1}, {}, {}}; /* one cell, and not one for each shape */
    return *setting->value || fail(error, ERROR_INPUT, "say why the probe is skipped");
}

#define TEXT_KEY(name, place)                                                                      \
    static bool name(const Setting *setting, GError **error)                                       \
    {                                                                                              \
        (void)error;                                                                               \
        text_take(&setting->probe->place, g_strdup(setting->value));                               \
        return true;                                                                               \
    }
TEXT_KEY(set_about, info->about)
TEXT_KEY(set_advice, info->advice)
TEXT_KEY(set_options, options)

/* Of "sin, cos | others", the first kind that names the probe's last sweep value, or else the last.
 */
static bool set_kind(const Setting *setting, GError **)
{
    ProbeInfo *info = setting->probe->info;
    const char *slash = strrchr(info->name, '/');
    g_auto(GStrv) kinds = text_words(setting->value, "|");
    for (char **kind = kinds; *kind; kind++) {
        g_auto(GStrv) words = text_words(*kind, " \t,");
        text_take(&info->kind, g_strdup(g_strstrip(*kind)));
        if (slash && g_strv_contains((const char *const *)words, slash + 1))
            break;
    }
    return true;
}

enum {
    REPEATS = 1 << 0,
    OF_A_ROLE = 1 << 1,  /* its name follows a role's */
    OF_LAUNCH = 1 << 2,  /* only a launch needs it, so a `?` may stand in it */
    NAMES_ARGS = 1 << 3, /* passed over too while there is a `?` */
};

/* Keys are applied in this order, so each may rely on those above it. */
static const struct {
    const char *name;
    KeyHandler *apply;
    unsigned flags;
} keys[] = {
    {"sweep", NULL, REPEATS}, /* expanded before any key is applied */
    {"about", set_about, 0},
    {"advice", set_advice, 0},
    {"kind", set_kind, 0},
    {"illegal", set_illegal, 0},
    {"growth", set_growth, 0},
    {"launches", set_launches, 0},
    {"share", set_share, 0},
    {"captured", set_captured, 0},
    {"skip", set_skip, 0},
    {"options", set_options, 0},
    {"requires", set_requirements, 0},
    {"tolerance", set_tolerance, 0},
    {"max-trips", set_max_trips, 0},
    {"", set_kernel, OF_A_ROLE},
    {"-options", set_role_options, OF_A_ROLE},
    {"-build", set_build, OF_A_ROLE},
    {"-source", set_role_source, OF_A_ROLE},
    {"source", set_source, 0},
    {"global", set_global, OF_LAUNCH},
    {"local", set_local, OF_LAUNCH},
    {"offset", set_offset, OF_LAUNCH},
    {"arg", add_arg, OF_LAUNCH | REPEATS},
    {NULL, add_default_args, NAMES_ARGS},
    {"-args", set_role_args, NAMES_ARGS | OF_A_ROLE},
    {"expect", add_expectation, NAMES_ARGS | REPEATS},
    {"layout", add_layout, NAMES_ARGS | REPEATS},
    {"overlaps", add_overlap, NAMES_ARGS | REPEATS},
};

/* The key's row, or -1. */
static int find_key(const char *name, Role *role)
{
    unsigned of_a_role = 0;
    for (Role each = 0; each < ROLE_COUNT && !of_a_role; each++) {
        if (g_str_has_prefix(name, role_names[each])) {
            name += strlen(role_names[each]);
            of_a_role = OF_A_ROLE;
            *role = each;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if ((keys[i].flags & OF_A_ROLE) == of_a_role && g_strcmp0(keys[i].name, name) == 0)
            return (int)i;
    return -1;
}

bool key_is_known(const char *key)
{
    return find_key(key, &(Role){}) >= 0;
}

bool key_may_repeat(const char *key)
{
    const int row = find_key(key, &(Role){});
    return row >= 0 && keys[row].flags & REPEATS;
}

/* A question mark can be part of a file's name, so only one that stands alone is a mark. */
static bool has_mark(const char *value)
{
    static const char BESIDE[] = " []{};,*xX";
    for (const char *at = value; (at = strchr(at, '?')); at++)
        if ((at == value || strchr(BESIDE, at[-1])) && strchr(BESIDE, at[1]))
            return true;
    return false;
}

bool keys_apply(Probe *probe, const GPtrArray *lines, int *line, GError **error)
{
    g_autofree int *rows = g_new(int, lines->len);
    g_autofree Role *roles = g_new0(Role, lines->len);
    RoleLines given = {};
    for (guint i = 0; i < lines->len; i++) {
        const HeaderLine *each = lines->pdata[i];
        rows[i] = find_key(each->key, &roles[i]);
        given.any[roles[i]] |= (keys[rows[i]].flags & OF_A_ROLE) != 0;
        given.kernel[roles[i]] |= keys[rows[i]].apply == set_kernel;
        given.source[roles[i]] |= keys[rows[i]].apply == set_role_source;
        if (!probe->unfinished && keys[rows[i]].flags & OF_LAUNCH && has_mark(each->value))
            probe->unfinished = g_strdup_printf("%s:%d", probe->file->path, each->line);
    }

    Setting setting = {.probe = probe, .launch = probe->launch};
    for (int row = 0; row < (int)G_N_ELEMENTS(keys); row++) {
        if (!keys[row].apply || (probe->unfinished && keys[row].flags & (OF_LAUNCH | NAMES_ARGS)))
            continue;
        if (!keys[row].name && !keys[row].apply(&setting, error))
            return false;
        for (guint i = 0; i < lines->len; i++) {
            if (rows[i] != row)
                continue;
            const HeaderLine *each = lines->pdata[i];
            setting = (Setting){probe, probe->launch, roles[i], each->value, each->line};
            *line = each->line;
            if (!keys[row].apply(&setting, error))
                return false;
        }
    }
    *line = 0;
    return complete_variants(probe, &given, line, error);
}
