#include "probe/probe.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/json.h"
#include "os/file.h"
#include "run/fields.h"

enum { HASH_DIGITS = 16 };

static const char *const NO_FOLDERS[] = {NULL};

ProbeFile *probe_file_new(const char *name, const char *path, const char *text, SourceCache *cache,
                          GError **error)
{
    source_cache_put(cache, path, text);
    GRefString *source = source_cache_expand(cache, path, NO_FOLDERS, error);
    if (!source)
        return NULL;
    ProbeFile *file = g_rc_box_new(ProbeFile);
    *file = (ProbeFile){g_utf8_make_valid(name, -1), g_strdup(path), g_strdup(text), source,
                        source_cache_ref(cache)};
    return file;
}

static void probe_file_clear(void *data)
{
    ProbeFile *file = data;
    g_free(file->name);
    g_free(file->path);
    g_free(file->text);
    source_cache_unref(file->cache);
}

void probe_file_unref(ProbeFile *file)
{
    g_rc_box_release_full(file, probe_file_clear);
}

Probe *probe_new(ProbeFile *file, const char *name)
{
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){.file = g_rc_box_acquire(file),
                     .info = probe_info_new(),
                     .launch = launch_new(name, file->path),
                     .options = g_strdup(""),
                     .sources = g_ptr_array_new(),
                     .overlaps = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    text_take(&probe->info->name, g_strdup(name));
    text_take(&probe->info->file, g_strdup(file->name));
    for (Role role = 0; role < ROLE_COUNT; role++)
        launch_add_variant(probe->launch, role_names[role], role_names[role]);
    return probe;
}

void probe_free(Probe *probe)
{
    schema_free(&probe_info_schema, probe->info);
    launch_free(probe->launch);
    g_free(probe->options);
    for (Role role = 0; role < ROLE_COUNT; role++)
        g_free(probe->source_paths[role]);
    g_ptr_array_unref(probe->sources);
    g_ptr_array_unref(probe->overlaps);
    g_free(probe->unfinished);
    probe_file_unref(probe->file);
    g_free(probe);
}

/* The role's options less their -I, whose folders come back as a NULL-ended list. */
static char *split_options(const Probe *probe, Role role, const char *run_options, GStrv *folders)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *home = g_path_get_dirname(probe->file->path);
    g_autofree char *written =
        g_strjoin(" ", probe->options, probe->launch->variants[role].options, NULL);
    g_autofree char *own = include_take_folders(written, home, found);
    g_autofree char *asked = include_take_folders(run_options, ".", found);
    g_ptr_array_add(found, NULL);
    *folders = (GStrv)g_ptr_array_free(found, FALSE);
    return g_strstrip(g_strjoin(" ", own, asked, NULL));
}

char *probe_build_options(const Probe *probe, Role role, const char *run_options)
{
    g_auto(GStrv) folders = NULL;
    g_autofree char *rest = split_options(probe, role, run_options, &folders);
    GString *options = g_string_new(rest);
    for (char **folder = folders; *folder; folder++)
        g_string_append_printf(options, strchr(*folder, ' ') ? " -I \"%s\"" : " -I %s", *folder);
    return g_strchug(g_string_free(options, FALSE));
}

/* The cache holds the reference. */
static GRefString *role_source(const Probe *probe, Role role, const char *run_options,
                               SourceCache *cache, GError **error)
{
    g_auto(GStrv) folders = NULL;
    g_free(split_options(probe, role, run_options, &folders));
    return source_cache_expand(cache, probe->source_paths[role], (const char *const *)folders,
                               error);
}

Launch *probe_launch_from(const Probe *probe, const char *run_options, SourceCache *cache,
                          GError **error)
{
    g_autoptr(Launch) launch = launch_copy(probe->launch);
    for (Role role = 0; role < launch->count; role++) {
        GRefString *source = role_source(probe, role, run_options, cache, error);
        if (!source)
            return NULL;
        Variant *variant = &launch->variants[role];
        variant_set_source(variant, g_ref_string_acquire(source));
        g_auto(GStrv) folders = NULL;
        text_take(&variant->options, split_options(probe, role, run_options, &folders));
        if (folders[0] && include_is_computed(source))
            text_take(&variant->options, probe_build_options(probe, role, run_options));
    }
    return g_steal_pointer(&launch);
}

Launch *probe_launch(const Probe *probe, const char *run_options, GError **error)
{
    return probe_launch_from(probe, run_options, probe->file->cache, error);
}

static char *short_hash(const char *text)
{
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hash[HASH_DIGITS] = '\0';
    return hash;
}

static void note_source(Probe *probe, const char *path, GRefString *source, GString *identity)
{
    if (source == probe->file->source || g_ptr_array_find(probe->sources, source, NULL))
        return;
    const char *hash = source_cache_hash(probe->file->cache, source);
    g_autofree char *name = g_filename_display_basename(path);
    g_ptr_array_add(probe->sources, source);
    g_ptr_array_add(probe->info->sources, g_strdup_printf("%s#%.*s", name, HASH_DIGITS, hash));
    g_string_append(identity, hash);
}

/* The compiler reads these by itself, but they are the probe's all the same. */
static void note_computed_includes(Probe *probe, Role role, const char *run_options,
                                   const char *source, GString *identity)
{
    g_auto(GStrv) folders = NULL;
    g_autofree char *options = split_options(probe, role, run_options, &folders);
    g_autofree char *defined = g_strconcat(probe->info->defines, source, NULL);
    g_auto(GStrv) names = include_candidates(defined, options);
    for (char **name = names; *name; name++) {
        for (guint i = 0; i <= g_strv_length(folders); i++) {
            g_autofree char *path = file_absolute(*name, folders[i] ? folders[i] : ".");
            GRefString *found =
                source_cache_expand(probe->file->cache, path, (const char *const *)folders, NULL);
            if (found)
                note_source(probe, path, found, identity);
        }
    }
}

/* Notes each text that a variant is compiled from, other than the file's own. */
static bool note_sources(Probe *probe, const char *run_options, GString *identity, GError **error)
{
    const char *previous = NULL;
    for (Role role = 0; role < probe->launch->count; role++) {
        GRefString *source = role_source(probe, role, run_options, probe->file->cache, error);
        if (!source)
            return false;
        note_source(probe, probe->source_paths[role], source, identity);
        if ((source != previous || *probe->launch->variants[role].options) &&
            include_is_computed(source))
            note_computed_includes(probe, role, run_options, source, identity);
        previous = source;
    }
    return true;
}

static bool note_inputs(Probe *probe, GError **error)
{
    g_autoptr(GString) digests = g_string_new(NULL);
    for (guint i = 0; i < probe->launch->args->len; i++) {
        const Arg *arg = launch_arg(probe->launch, i);
        const char *const paths[] = {arg->file, arg->expected};
        for (size_t p = 0; p < G_N_ELEMENTS(paths); p++) {
            const char *digest =
                paths[p] ? source_cache_digest(probe->file->cache, paths[p], error) : "";
            if (!digest)
                return false;
            g_string_append(digests, digest);
        }
    }
    if (digests->len > 0)
        text_take(&probe->info->inputs, short_hash(digests->str));
    return true;
}

bool probe_identify(Probe *probe, const char *const *option_sets, GError **error)
{
    g_autoptr(GString) identity = g_string_new(probe->info->defines);
    g_string_append(identity, source_cache_hash(probe->file->cache, probe->file->source));
    for (const char *const *options = option_sets; *options; options++)
        if (!note_sources(probe, *options, identity, error))
            return false;
    if (!note_inputs(probe, error))
        return false;
    text_take(&probe->info->hash, short_hash(g_string_append(identity, probe->info->inputs)->str));
    return true;
}

bool probe_check_finished(const Probe *probe, GError **error)
{
    return !probe->unfinished ||
           fail(error, ERROR_INPUT,
                "%s: the probe is not launched while it has a `?`; replace each with the size or "
                "the value that your application uses",
                probe->unfinished);
}
