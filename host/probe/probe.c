#include "probe/probe.h"

#include "base/error.h"

ProbeFile *probe_file_new(const char *name, const char *path, const char *text, const char *source)
{
    ProbeFile *file = g_rc_box_new(ProbeFile);
    *file = (ProbeFile){g_strdup(name), g_strdup(path), g_strdup(text), g_strdup(source),
                        g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1)};
    return file;
}

static void probe_file_clear(void *data)
{
    ProbeFile *file = data;
    g_free(file->name);
    g_free(file->path);
    g_free(file->text);
    g_free(file->source);
    g_free(file->hash);
}

void probe_file_unref(ProbeFile *file)
{
    g_rc_box_release_full(file, probe_file_clear);
}

void probe_free(Probe *probe)
{
    probe_file_unref(probe->file);
    g_free(probe->name);
    g_free(probe->defines);
    g_free(probe->axis);
    g_free(probe->about);
    g_free(probe->advice);
    g_free(probe->illegal);
    g_free(probe->options);
    g_strfreev(probe->requires);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        g_free(probe->recipes[role].kernel);
        g_free(probe->recipes[role].options);
    }
    g_ptr_array_unref(probe->args);
    g_free(probe);
}

char *probe_source(const Probe *probe)
{
    return g_strconcat(probe->defines, probe->file->source, NULL);
}

char *probe_build_options(const Probe *probe, Role role, const char *run_options)
{
    g_autofree char *own = g_strjoin(" ", probe->options, probe->recipes[role].options, NULL);
    return g_strstrip(g_strjoin(" ", g_strstrip(own), run_options, NULL));
}

bool probe_lacks_kernel(const Probe *probe, Role role, const char *present, GError **error)
{
    g_autofree char *others =
        present && *present ? g_strdup_printf(" (it has: %s)", present) : g_strdup("");
    return fail(
        error, ERROR_BUILD,
        "%s: there is no kernel named '%s'%s; rename one, or add the header line '%s: NAME'",
        probe->file->path, probe->recipes[role].kernel, others, role_names[role]);
}

int probe_trips_arg(const Probe *probe)
{
    for (guint i = 0; i < probe->args->len; i++)
        if (((const Arg *)probe->args->pdata[i])->fill == FILL_TRIPS)
            return (int)i;
    return -1;
}

bool probe_check_memory(const Probe *probe, size_t items, size_t group, GError **error)
{
    size_t room = BUFFER_BYTES_LIMIT;
    for (guint i = 0; i < probe->args->len; i++) {
        const size_t bytes = arg_bytes(probe->args->pdata[i], items, group);
        if (bytes > room)
            return fail(error, ERROR_INPUT, "the buffers are past the limit of 1 GiB in all");
        room -= bytes;
    }
    return true;
}
