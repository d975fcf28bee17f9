#include "hoist/left.h"

#include <string.h>

#include "hoist/survey.h"
#include "run/detail.h"

/* A finding's place, as line tables give places. */
typedef struct {
    char *file;
    gint64 loop_line, line, column;
    gint64 helper_first, helper_last; /* the lines of a function that only it calls; or 0 */
} Place;

static gint64 line_at(const char *text, gint64 offset)
{
    gint64 line = 1;
    for (const char *at = text; *at && at - text < offset; at++)
        line += *at == '\n';
    return line;
}

/* An inlined function's instructions have its own lines, and do not tell which call they are of. */
static void find_helper(const char *text, const Finding *finding, Place *place)
{
    g_autofree char *name =
        g_regex_escape_string(finding->expression, (gint)strcspn(finding->expression, " ("));
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*\\(", name);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) != 3)
        return;
    const char *start = text + strlen(parts[0]), *at = start + strcspn(start, "{;");
    for (int depth = *at == '{'; depth > 0 && *++at;)
        depth += (*at == '{') - (*at == '}');
    if (*at == '}' && line_at(text, at - text) < place->loop_line) {
        place->helper_first = line_at(text, start - text);
        place->helper_last = line_at(text, at - text);
    }
}

static Place place_of(const Finding *finding)
{
    Place place = {g_path_get_basename(finding->path), .line = finding->line, .column = 1};
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!g_file_get_contents(finding->path, &text, &size, NULL) || finding->offset > (gint64)size)
        return place;
    place.loop_line = line_at(text, finding->loop);
    for (gint64 at = finding->offset; at > 0 && text[at - 1] != '\n'; at--)
        place.column++;
    if (finding->kind == KIND_INVARIANT && g_ascii_isalpha(*finding->expression))
        find_helper(text, finding, &place);
    return place;
}

static bool comes_from(const LoopLine *line, const Finding *finding, const Place *place)
{
    if (line->at.line == 0 || !g_str_equal(line->at.file, place->file))
        return false;
    if (line->at.line != place->line)
        return line->at.line >= place->helper_first && line->at.line <= place->helper_last &&
               line->columns->len > 0;
    if (finding->kind == KIND_SUM)
        return line->trip.stores > 0;
    if ((finding->kind == KIND_LOAD && line->trip.loads == 0) ||
        (finding->kind >= KIND_DIVISION && line->trip.divisions == 0))
        return false;
    const gint64 end = place->column + (gint64)strlen(finding->expression);
    for (guint i = 0; i < line->columns->len; i++)
        if (g_array_index(line->columns, gint64, i) >= place->column &&
            g_array_index(line->columns, gint64, i) < end)
            return true;
    return false;
}

/* The loops inside a loop follow it in the list. */
static bool is_left(const Detail *detail, const Finding *finding, const Place *place)
{
    gint64 depth = 0; /* of the finding's loop, while within it */
    for (guint i = 0; i < detail->loops->len; i++) {
        const CountedLoop *loop = detail->loops->pdata[i];
        if (depth == 0 || loop->depth <= depth)
            depth = loop->at.line == place->loop_line && g_str_equal(loop->at.file, place->file)
                        ? loop->depth
                        : 0;
        for (guint k = 0; depth > 0 && k < loop->lines->len; k++)
            if (comes_from(loop->lines->pdata[k], finding, place))
                return true;
    }
    return false;
}

/* A kernel with loops, on one target. */
typedef struct {
    const Cell *cell;
    Detail *detail;
    const char *target;
} Looped;

static void looped_clear(void *looped)
{
    detail_free(((Looped *)looped)->detail);
}

static GArray *kernels_with_loops(const GPtrArray *runs, const GPtrArray *targets)
{
    GArray *kernels = g_array_new(FALSE, FALSE, sizeof(Looped));
    g_array_set_clear_func(kernels, looped_clear);
    for (guint r = 0; r < runs->len; r++) {
        const GPtrArray *cells = ((const Run *)runs->pdata[r])->cells;
        for (guint i = 0; i < cells->len; i++) {
            const Cell *cell = cells->pdata[i];
            g_autoptr(Detail) detail = detail_of(&cell->variants[ROLE_PLAIN]);
            bool written = false;
            for (guint k = 0; detail && k < detail->loops->len; k++)
                written |= ((const CountedLoop *)detail->loops->pdata[k])->written;
            if (!written)
                continue;
            g_clear_pointer(&detail->rows, g_free);
            g_array_append_vals(kernels,
                                &(Looped){cell, g_steal_pointer(&detail), targets->pdata[r]}, 1);
        }
    }
    return kernels;
}

static char *remark_on(const Finding *finding, const GArray *kernels)
{
    static const char *const what[] = {[KIND_INVARIANT] = "is invariant, but is computed",
                                       [KIND_LOAD] = "is invariant, but is loaded",
                                       [KIND_SUM] = "could stay in a register, but is stored",
                                       [KIND_DIVISION] = "has an invariant divisor, but is divided",
                                       [KIND_RECIPROCAL] =
                                           "has an invariant divisor, but is divided"};
    if (finding->refusal || finding->kind >= G_N_ELEMENTS(what) || !what[finding->kind])
        return NULL;
    const Place place = place_of(finding);
    g_autofree char *file = place.file;
    g_autoptr(GString) targets = g_string_new(NULL);
    const char *last = NULL;
    for (guint i = 0; i < kernels->len; i++) {
        const Looped *kernel = &g_array_index(kernels, Looped, i);
        if (kernel->target != last &&
            finding_runs_in(finding, kernel->cell->variants[ROLE_PLAIN].kernel) &&
            is_left(kernel->detail, finding, &place))
            g_string_append_printf(targets, "%s%s", targets->len ? ", " : "",
                                   last = kernel->target);
    }
    return last ? g_strdup_printf("%s:%d: `%s` %s in the loop of line %d on %s.", file,
                                  (int)place.line, finding->expression, what[finding->kind],
                                  (int)place.loop_line, targets->str)
                : NULL;
}

GPtrArray *left_in_loops(const GPtrArray *probes, const char *const *option_sets,
                         const GPtrArray *runs, const GPtrArray *targets, GError **error)
{
    g_autoptr(GArray) kernels = kernels_with_loops(runs, targets);
    g_autoptr(GPtrArray) looped = g_ptr_array_new();
    for (guint i = 0, k = 0; i < probes->len; i++, k = 0) {
        const char *name = ((const Probe *)probes->pdata[i])->info->name;
        while (k < kernels->len &&
               !g_str_equal(g_array_index(kernels, Looped, k).cell->probe, name))
            k++;
        if (k < kernels->len)
            g_ptr_array_add(looped, probes->pdata[i]);
    }
    g_autoptr(Survey) survey = survey_new(looped, option_sets, true);
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < survey->findings->len; i++) {
        char *remark = remark_on(survey->findings->pdata[i], kernels);
        if (remark)
            g_ptr_array_add(remarks, remark);
    }
    if (survey->failures->len > 0)
        g_propagate_error(error, g_error_copy(survey->failures->pdata[0]));
    return remarks;
}
