#include "ask/ask.h"

#include <string.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "probe/catalogue.h"
#include "verdict/verdict.h"

enum { EXPRESSION_LIMIT = 4096, QUESTIONS_LIMIT = 512 };

/* No expression has a ';', so no other probe's name ends so. */
static const char AMPLIFIED[] = "; amplified";

static const struct {
    const char *name, *bits, *extension, *tolerance;
} scalars[] = {{"float", "int", NULL, "0.01"},
               {"double", "long", "cl_khr_fp64", "0.01"},
               {"half", "short", "cl_khr_fp16", "0.05"}};

typedef struct {
    size_t scalar;
    int lanes;
    const char *width; /* "" or the lanes' digits */
} RealType;

static bool parse_type(const char *word, RealType *type, GError **error)
{
    static const char *const widths[] = {"", "2", "3", "4", "8", "16", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        const size_t length = strlen(scalars[i].name);
        const int width = g_ascii_strncasecmp(word, scalars[i].name, length)
                              ? -1
                              : text_index(widths, word + length);
        if (width >= 0) {
            *type = (RealType){i, width ? (int)g_ascii_strtoll(widths[width], NULL, 10) : 1,
                               widths[width]};
            return true;
        }
    }
    return fail(error, ERROR_INPUT,
                "--type takes float, double, half or a vector of them, such as float4, not '%s'",
                word);
}

static const char *bracket_problem(const char *expression)
{
    int depth = 0;
    bool list = false;
    for (const char *at = expression; *at && depth >= 0; at++) {
        depth += (*at == '(') - (*at == ')');
        list |= *at == ',' && depth == 0;
    }
    if (depth != 0)
        return "has brackets that do not match";
    /* C would drop all before the comma, and the answer would be the last item's. */
    return list ? "is a list; give each expression as an argument of its own" : NULL;
}

static bool check_expression(const char *expression, GError **error)
{
    /* Digraphs and trigraphs spell braces and '#' too. */
    static const char BEYOND_AN_EXPRESSION[] = "[;{}#$\\\\\"'`@]|/[/*]|\\*/|%[:>]|<%|\\?\\?";
    const char *problem = bracket_problem(expression);
    if (strlen(expression) > EXPRESSION_LIMIT)
        return fail(error, ERROR_INPUT,
                    "an expression has at most %d characters; put a longer one in a probe file",
                    EXPRESSION_LIMIT);
    if (g_regex_match_simple("[^ -~]", expression, G_REGEX_RAW, 0))
        problem = "has a character that OpenCL C lacks; type it again in plain ASCII";
    else if (g_regex_match_simple(BEYOND_AN_EXPRESSION, expression, G_REGEX_RAW, 0))
        problem = "is not one expression of OpenCL C; put statements in a probe file";
    else if (!problem && !g_regex_match_simple("(?<![\\w.])[xy]\\b", expression, G_REGEX_RAW, 0))
        problem =
            "uses neither x nor y, which are the invariant values; write the whole expression "
            "in quotes, as in 'sin(x) * y'";
    return !problem || fail(error, ERROR_INPUT, "'%s' %s", expression, problem);
}

static void append_type_macros(GString *text, RealType type)
{
    const char *scalar = scalars[type.scalar].name, *bits = scalars[type.scalar].bits;
    g_string_append_printf(text, "#define SCALAR %s\n#define TYPE %s%s\n", scalar, scalar,
                           type.width);
    /* The cast through int spreads the unknown over a double's exponent too. */
    g_string_append_printf(text,
                           "#define CHANGED(x) as_%s%s((%s%s)(as_%s%s(x) ^ (%s)(int)UNKNOWN))\n",
                           scalar, type.width, bits, type.width, bits, type.width, bits);
    g_string_append(text, "#define LOAD(n) (TYPE)(");
    for (int lane = 0; lane < type.lanes; lane++)
        g_string_append_printf(text, "%s(SCALAR)INPUT(n + %d)", lane ? ", " : "", 2 * lane);
    g_string_append(text,
                    type.lanes == 1 ? ")\n#define SUM(v) ((float)(v)" : ")\n#define SUM(v) (0.0f");
    for (int lane = 0; type.lanes > 1 && lane < type.lanes; lane++)
        g_string_append_printf(text, " + (float)(v).s%x * (1.0f / %d)", (unsigned)lane, type.lanes);
    g_string_append(text, ")\n");
}

static char *probe_text(const char *expression, RealType type, bool amplified)
{
    const char *extension = scalars[type.scalar].extension;
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "/*!\nabout: Is it hoisted out of a loop in which x and y, of type %s%s, do not change?\n"
        "advice: Compute it above the loop and keep it in a variable.\ntolerance: %s\n",
        scalars[type.scalar].name, type.width, scalars[type.scalar].tolerance);
    if (extension)
        g_string_append_printf(text, "requires: %s\n!*/\n#pragma OPENCL EXTENSION %s : enable\n",
                               extension, extension);
    else
        g_string_append(text, "!*/\n");
    append_type_macros(text, type);
    g_string_append_printf(
        text,
        "%s__attribute__((always_inline)) TYPE expression(const TYPE x, const TYPE y)\n"
        "{\n    return (\n#line 1 \"expression\"\n%s\n);\n}\n%s",
        amplified ? "#define AMPLIFIED\n" : "", expression,
        embedded_text("host/ask/kernels.cl.in"));
    return g_string_free(text, FALSE);
}

static bool add_question(GPtrArray *probes, const char *expression, RealType type, bool names_type,
                         GError **error)
{
    g_autofree char *name = names_type ? g_strdup_printf("%s in %s%s", expression,
                                                         scalars[type.scalar].name, type.width)
                                       : g_strdup(expression);
    for (guint i = 0; i < probes->len; i++)
        if (g_str_equal(((const Probe *)probes->pdata[i])->info->name, name))
            return true;
    if (probes->len / 2 == QUESTIONS_LIMIT)
        return fail(error, ERROR_INPUT, "ask takes at most %d expressions and types at once",
                    QUESTIONS_LIMIT);
    for (int amplified = 0; amplified <= 1; amplified++) {
        g_autofree char *text = probe_text(expression, type, amplified);
        g_autofree char *file = g_strdup_printf("ask/%u", probes->len),
                        *path = g_strconcat("cl/", file, ".cl", NULL);
        GPtrArray *made = catalogue_from_text(file, path, text, error);
        if (!made)
            return false;
        Probe *probe = made->pdata[0];
        text_take(&probe->info->name, g_strconcat(name, amplified ? AMPLIFIED : "", NULL));
        text_take(&probe->launch->name, g_strdup(probe->info->name));
        g_ptr_array_extend_and_steal(probes, made);
    }
    return true;
}

GPtrArray *ask_probes(const char *const *expressions, const char *const *types, GError **error)
{
    static const char *const only_float[] = {"float", NULL};
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    for (const char *const *given = expressions; *given; given++) {
        g_auto(GStrv) words = text_words(*given, " \t\r\n");
        g_autofree char *expression = g_strjoinv(" ", words);
        if (!check_expression(expression, error))
            return NULL;
        for (const char *const *word = types[0] ? types : only_float; *word; word++) {
            RealType type = {};
            if (!parse_type(*word, &type, error) ||
                !add_question(probes, expression, type, types[0] && types[1], error))
                return NULL;
        }
    }
    return g_steal_pointer(&probes);
}

/* Whether the amplified probe's judgement stands in place of the expression's own. Control's
 * disguise of x and y costs about as much as hand's loop. Beside it, a cheap expression that stays
 * in the loop looks hoisted, whole or in part. */
static bool needs_amplifying(const Judgement *own, Verdict amplified)
{
    constexpr double CHEAP_FACTOR = 3;
    if (amplified == VERDICT_NONE || amplified == VERDICT_UNCLEAR)
        return false;
    const bool cheap = own->cost[ROLE_CONTROL] < CHEAP_FACTOR * own->cost[ROLE_HAND];
    return own->verdict == VERDICT_UNCLEAR ||
           (cheap && own->verdict != VERDICT_NO && own->verdict != amplified);
}

void ask_choose_cells(Run *run)
{
    g_autoptr(GHashTable) amplified =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cell_free);
    for (guint i = run->cells->len; i-- > 0;) {
        Cell *cell = run->cells->pdata[i];
        if (g_str_has_suffix(cell->probe, AMPLIFIED)) {
            cell->probe[strlen(cell->probe) - strlen(AMPLIFIED)] = '\0';
            g_hash_table_insert(amplified, cell_key(cell), g_ptr_array_steal_index(run->cells, i));
        }
    }
    for (guint i = 0; i < run->cells->len; i++) {
        Cell *alone = run->cells->pdata[i];
        g_autofree char *key = cell_key(alone);
        Cell *other = g_hash_table_lookup(amplified, key);
        const Judgement own = judge_cell(alone);
        if (!other || !needs_amplifying(&own, judge_cell(other).verdict))
            continue;
        const Cell chosen = *other;
        *other = *alone;
        *alone = chosen;
        text_take(
            &alone->note,
            g_strconcat(own.settled || own.verdict != VERDICT_UNCLEAR ? "too cheap" : "too noisy",
                        " to judge alone, so costly work was made to depend on "
                        "it, and the costs and the gain include that work",
                        alone->note ? "; " : NULL, alone->note, NULL));
    }
}
