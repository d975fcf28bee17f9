#include "hoist/survey.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "hoist/overlaps.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/system.h"

enum { MOST_LAUNCHES = 3 };

/* One file under one set of options. */
typedef struct {
    char *path, *options;
    GArray *uses; /* Use */
    Found *found;
    GError *error; /* where nothing was found */
    bool is_judged;
} Build;

typedef struct {
    const Probe *probe;
    const char *options;
} Use;

static void build_free(void *data)
{
    Build *build = data;
    g_free(build->path);
    g_free(build->options);
    g_array_unref(build->uses);
    found_free(build->found);
    g_clear_error(&build->error);
    g_free(build);
}

/* A sweep's #define lines become options, so that the file is read as it is. */
static char *options_of(const Probe *probe, const char *run_options)
{
    g_autofree char *own = probe_build_options(probe, ROLE_PLAIN, run_options);
    GString *options = g_string_new(own);
    g_auto(GStrv) lines = text_words(probe->launch->defines, "\n");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        if (g_strv_length(words) < 3)
            continue;
        g_autofree char *macro = g_strdup_printf("-D%s=%s", words[1], words[2]);
        g_autofree char *quoted = g_shell_quote(macro);
        g_string_append_printf(options, " %s", quoted);
    }
    return g_string_free(options, FALSE);
}

static GPtrArray *list_builds(const GPtrArray *probes, const char *const *option_sets)
{
    GPtrArray *builds = g_ptr_array_new_with_free_func(build_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        for (const char *const *set = option_sets; *set; set++) {
            g_autofree char *real = file_destination(probe->source_paths[ROLE_PLAIN]);
            g_autofree char *options = options_of(probe, *set);
            g_autofree char *key = g_strjoin("\n", real, options, NULL);
            Build *build = g_hash_table_lookup(by_key, key);
            if (!build) {
                build = g_new(Build, 1);
                *build = (Build){g_strdup(probe->source_paths[ROLE_PLAIN]),
                                 g_steal_pointer(&options),
                                 g_array_new(FALSE, FALSE, sizeof(Use)),
                                 NULL,
                                 NULL,
                                 false};
                g_hash_table_insert(by_key, g_steal_pointer(&key), build);
                g_ptr_array_add(builds, build);
            }
            g_array_append_vals(build->uses, &(Use){probe, *set}, 1);
        }
    }
    return builds;
}

/* The kernel that the probe launches, or NULL. */
static const FunctionFound *kernel_of(const Probe *probe, const Found *found)
{
    const FunctionFound *only = NULL;
    guint count = 0;
    for (guint i = 0; i < found->functions->len; i++) {
        const FunctionFound *function = found->functions->pdata[i];
        if (function->is_kernel &&
            strcmp(function->name, probe->launch->variants[ROLE_PLAIN].kernel) == 0)
            return function;
        count += function->is_kernel;
        only = function->is_kernel ? function : only;
    }
    return count == 1 && probe->launch->takes_only_kernel ? only : NULL;
}

/* Without a header a kernel gets the default arguments, which are only for one that asks for them
 * by name. */
static bool can_launch(const Probe *probe, const FunctionFound *kernel)
{
    const GPtrArray *args = probe->launch->args;
    if (!kernel || probe->unfinished || probe->has_header)
        return kernel && !probe->unfinished;
    return kernel->parameters->len == args->len &&
           g_ptr_array_find_with_equal_func(kernel->parameters, "trips", g_str_equal, NULL);
}

static bool may_launch(const Build *build)
{
    for (guint i = 0; i < build->uses->len; i++) {
        const Probe *probe = g_array_index(build->uses, Use, i).probe;
        if (!probe->unfinished && (probe->has_header || strstr(probe->file->source, "trips")))
            return true;
    }
    return false;
}

static bool launches(const Build *build)
{
    for (guint i = 0; i < build->uses->len; i++) {
        const Probe *probe = g_array_index(build->uses, Use, i).probe;
        if (can_launch(probe, kernel_of(probe, build->found)))
            return true;
    }
    return false;
}

typedef struct {
    const GPtrArray *probes;
    bool needs_launch;
} Search;

static void find_in(void *item, void *data)
{
    Build *build = item;
    const Search *search = data;
    if (interrupted())
        return;
    const SourceFile file = {build->path, NULL, build->options};
    g_autoptr(GArray) overlaps = overlaps_in(search->probes, build->path);
    build->is_judged = !search->needs_launch || may_launch(build);
    build->found = hoist_find(&file, overlaps, build->is_judged, &build->error);
    if (build->found && build->is_judged && search->needs_launch && !launches(build)) {
        found_free(build->found);
        build->is_judged = false;
        build->found = hoist_find(&file, overlaps, false, &build->error);
    }
}

static bool is_same_finding(const Finding *a, const Finding *b)
{
    return a->offset == b->offset && a->kind == b->kind && strcmp(a->path, b->path) == 0 &&
           strcmp(a->expression, b->expression) == 0 &&
           (a->kind != KIND_UNROLL || strcmp(a->action, b->action) == 0);
}

static const Finding *counterpart(const Finding *finding, const Found *found)
{
    const Finding *same = NULL;
    for (guint i = 0; i < found->findings->len; i++) {
        const Finding *other = found->findings->pdata[i];
        if (is_same_finding(finding, other) && (!same || edits_equal(finding->edits, other->edits)))
            same = other;
    }
    return same;
}

static bool compiles(const Found *found, const Finding *finding)
{
    for (guint i = 0; i < found->functions->len; i++) {
        const FunctionFound *function = found->functions->pdata[i];
        if (function->start <= finding->offset && finding->offset < function->end &&
            strcmp(function->path, finding->path) == 0)
            return true;
    }
    return false;
}

/* Why another build of the same code stands against the rewrite, or NULL. */
static char *objection(const Finding *finding, const Build *own, const GPtrArray *builds)
{
    for (guint i = 0; i < builds->len && finding->kind != KIND_UNROLL; i++) {
        const Build *build = builds->pdata[i];
        if (build == own || !build->found || !compiles(build->found, finding))
            continue;
        const Finding *other = counterpart(finding, build->found);
        if (other && edits_equal(finding->edits, other->edits))
            continue;
        const char *name = g_array_index(build->uses, Use, 0).probe->info->name;
        const char *options = g_array_index(build->uses, Use, 0).options;
        return g_strdup_printf(
            "as %s builds this code%s%s, %s", name, *options ? " with " : "", options,
            other && other->refusal ? other->refusal : "the same rewrite is not found");
    }
    return NULL;
}

static Finding *adopt(Survey *survey, const Finding *finding, const char *refusal)
{
    for (guint i = 0; i < survey->findings->len; i++) {
        Finding *known = survey->findings->pdata[i];
        if (!is_same_finding(finding, known) ||
            (!known->refusal && !refusal && !edits_equal(finding->edits, known->edits)))
            continue;
        for (guint k = 0; k < finding->kernels->len; k++)
            if (!finding_runs_in(known, finding->kernels->pdata[k]))
                g_ptr_array_add(known->kernels, g_strdup(finding->kernels->pdata[k]));
        return known;
    }
    Finding *copy = finding_copy(finding);
    if (refusal)
        finding_refuse(copy, refusal);
    g_ptr_array_add(survey->findings, copy);
    return copy;
}

static void workload_free(void *data)
{
    Workload *workload = data;
    g_free(workload->kernel);
    g_ptr_array_unref(workload->findings);
    g_free(workload);
}

/* A capture may hold one kernel at dozens of sizes. Those that took most of its time speak for it.
 */
static bool is_minor(const Build *build, guint index)
{
    const Probe *probe = g_array_index(build->uses, Use, index).probe;
    guint heavier = 0;
    for (guint i = 0; i < build->uses->len && probe->info->share > 0; i++) {
        const Probe *other = g_array_index(build->uses, Use, i).probe;
        heavier += kernel_of(other, build->found) == kernel_of(probe, build->found) &&
                   can_launch(other, kernel_of(other, build->found)) &&
                   (other->info->share > probe->info->share ||
                    (other->info->share == probe->info->share && i < index));
    }
    return heavier >= MOST_LAUNCHES;
}

static void add_workloads(Survey *survey, const Build *build, bool needs_launch)
{
    for (guint i = 0; i < build->uses->len; i++) {
        const Use *use = &g_array_index(build->uses, Use, i);
        const FunctionFound *launched = kernel_of(use->probe, build->found);
        for (guint f = 0; f < build->found->functions->len && !is_minor(build, i); f++) {
            const FunctionFound *kernel = build->found->functions->pdata[f];
            const bool is_meant = launched ? kernel == launched : kernel->is_kernel;
            if (!is_meant || (needs_launch && !can_launch(use->probe, launched)))
                continue;
            Workload *workload = g_new(Workload, 1);
            *workload =
                (Workload){use->probe, use->options, g_strdup(kernel->name), g_ptr_array_new()};
            g_ptr_array_add(survey->workloads, workload);
        }
    }
}

/* A probe's hand and control are not the user's work to improve. */
static bool is_only_for_comparison(const Finding *finding, const Build *build)
{
    const Probe *probe = g_array_index(build->uses, Use, 0).probe;
    const Launch *launch = probe->launch;
    guint others = 0;
    for (Role role = ROLE_HAND; role < launch->count && kernel_of(probe, build->found); role++)
        others += strcmp(launch->variants[role].kernel, launch->variants[ROLE_PLAIN].kernel) != 0 &&
                  finding_runs_in(finding, launch->variants[role].kernel);
    return others > 0 && others >= finding->kernels->len;
}

static void take_findings(Survey *survey, const Build *build, const GPtrArray *builds,
                          bool needs_launch)
{
    const guint first = survey->workloads->len;
    add_workloads(survey, build, needs_launch);
    for (guint i = 0; i < build->found->files->len; i++) {
        const FileFound *file = build->found->files->pdata[i];
        file_protect(file->path);
        if (*file->text)
            g_hash_table_insert(survey->originals, g_strdup(file->path), g_strdup(file->text));
    }
    for (guint i = 0; i < build->found->findings->len; i++) {
        const Finding *own = build->found->findings->pdata[i];
        if (is_only_for_comparison(own, build))
            continue;
        g_autofree char *refusal =
            own->refusal ? g_strdup(own->refusal) : objection(own, build, builds);
        Finding *finding = adopt(survey, own, refusal);
        finding->awaits_judge |= build->is_judged;
        for (guint w = first; w < survey->workloads->len && !finding->refusal; w++) {
            Workload *workload = survey->workloads->pdata[w];
            if (finding_runs_in(own, workload->kernel) &&
                !g_ptr_array_find(workload->findings, finding, NULL))
                g_ptr_array_add(workload->findings, finding);
        }
    }
}

Survey *survey_new(const GPtrArray *probes, const char *const *option_sets, bool needs_launch)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){g_ptr_array_new_with_free_func(finding_schema.free),
                       g_ptr_array_new_with_free_func(workload_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free),
                       g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) builds = list_builds(probes, option_sets);
    os_for_each_on_all_cores(builds, find_in, &(Search){probes, needs_launch});
    for (guint i = 0; i < builds->len; i++) {
        GError *error = g_steal_pointer(&((Build *)builds->pdata[i])->error);
        if (error)
            g_ptr_array_add(survey->failures, error);
        if (error && error->code == ERROR_MISSING)
            break;
    }
    for (guint i = 0; i < builds->len; i++)
        if (((const Build *)builds->pdata[i])->found)
            take_findings(survey, builds->pdata[i], builds, needs_launch);
    return survey;
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->workloads);
    g_ptr_array_unref(survey->findings);
    g_hash_table_unref(survey->originals);
    g_ptr_array_unref(survey->failures);
    g_ptr_array_unref(survey->gains);
    g_free(survey);
}

static char *read_edited(const char *path, void *texts, GError **error)
{
    g_autofree char *real = file_destination(path);
    const char *text = g_hash_table_lookup(texts, real);
    return text ? text_from_bytes(path, text, strlen(text), error)
                : source_read_from_disk(path, NULL, error);
}

Launch *survey_launch(const Survey *survey, const Workload *workload, const GPtrArray *const *edits,
                      guint count, GError **error)
{
    static const char *const names[] = {"the original", "the rewrite", "its control"};
    g_autoptr(Launch) launch = probe_launch(workload->probe, workload->options, error);
    if (!launch)
        return NULL;
    launch_keep_variants(launch, 1);
    launch->takes_only_kernel = false;
    launch->shares_source = true;
    for (guint i = 0; i < count && i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GHashTable) texts = edits_apply(edits[i], survey->originals);
        g_autoptr(SourceCache) cache = source_cache_new(read_edited, texts);
        g_autoptr(Launch) edited =
            probe_launch_from(workload->probe, workload->options, cache, error);
        if (!edited)
            return NULL;
        const Variant *plain = &edited->variants[ROLE_PLAIN];
        Variant *variant =
            i == 0 ? &launch->variants[0] : launch_add_variant(launch, names[i], workload->kernel);
        variant_set_source(variant, g_ref_string_acquire(plain->source));
        text_take(&variant->name, g_strdup(names[i]));
        text_take(&variant->kernel, g_strdup(workload->kernel));
        text_take(&variant->options, g_strdup(plain->options));
        variant->mode = plain->mode == BUILD_FIRST_LAUNCH ? BUILD_SOURCE : plain->mode;
        variant->units = plain->units;
    }
    return g_steal_pointer(&launch);
}
