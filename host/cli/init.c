/* `clprobe init`: a probe for a kernel of an unchanged file. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "os/file.h"
#include "probe/sources.h"
#include "source/draft.h"

/* The source is put together as it will be for the probe, so the two cannot disagree. */
static GPtrArray *read_kernels(const char *path, const char *options, const char *const *folders,
                               GError **error)
{
    g_autofree char *text = text_read(path, SOURCE_LIMIT, error);
    g_autofree char *source =
        text ? include_files(path, text, folders, source_read_from_disk, NULL, error) : NULL;
    GPtrArray *kernels = source ? kernels_read(&(SourceFile){path, source, options}, error) : NULL;
    if (g_error_matches(*error, CLPROBE_ERROR, ERROR_BUILD))
        text_take(&(*error)->message,
                  g_strdup_printf("%s does not compile; give the -I and -D options that your "
                                  "program builds it with\n%s",
                                  path, (*error)->message));
    return kernels;
}

static const SourceKernel *choose_kernel(const GPtrArray *kernels, const char *path,
                                         const char *name, GError **error)
{
    if (!name && kernels->len == 1)
        return kernels->pdata[0];
    const SourceKernel *chosen = name ? kernels_find(kernels, name) : NULL;
    if (chosen)
        return chosen;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < kernels->len; i++)
        g_string_append_printf(list, "\n  %s", ((const SourceKernel *)kernels->pdata[i])->name);
    if (kernels->len == 0)
        fail(error, ERROR_INPUT, "%s defines no kernel; if an #if hides it, give its -D", path);
    else if (name)
        fail(error, ERROR_INPUT, "%s has no kernel named '%s'; it has:%s", path, name, list->str);
    else
        fail(error, ERROR_INPUT, "%s has %u kernels; name one after the file:%s", path,
             kernels->len, list->str);
    return NULL;
}

/* The folder that the probe is saved in, or NULL when that is not known. */
static char *probe_folder(const char *output)
{
    if (output && !g_str_equal(output, "-") && !file_is_stream(output))
        return g_path_get_dirname(output);
    /* `> FILE.cl` says as much as -o does. */
    g_autofree char *target = file_of_standard_output();
    return target && text_has_suffix(target, ".cl") ? g_path_get_dirname(target) : NULL;
}

/* Without a folder it is absolute, and so right from anywhere. */
static char *path_from(const char *folder, const char *path)
{
    return folder ? file_path_from(folder, path) : file_absolute(path, ".");
}

/* The options with each -I made right from the probe's folder. */
static char *options_from(const char *folder, const char *rest, const char *const *includes)
{
    GString *options = g_string_new(NULL);
    for (; *includes; includes++) {
        g_autofree char *path = path_from(folder, *includes);
        g_string_append_printf(options, strchr(path, ' ') ? "-I \"%s\" " : "-I %s ", path);
    }
    return g_strchomp(g_string_free(g_string_append(options, rest), FALSE));
}

static char *write_probe(const Options *options, GError **error)
{
    const char *path = options->operands[0], *build_options = options->option_sets[0];
    g_autoptr(GPtrArray) includes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rest = include_take_folders(build_options, ".", includes);
    g_ptr_array_add(includes, NULL);
    g_autoptr(GPtrArray) kernels =
        read_kernels(path, build_options, READ_ONLY(includes->pdata), error);
    const SourceKernel *kernel =
        kernels ? choose_kernel(kernels, path, options->operands[1], error) : NULL;
    if (!kernel)
        return NULL;
    g_autofree char *folder = probe_folder(options->output);
    if (!folder && !g_path_is_absolute(path))
        folder = g_strdup(".");
    g_autofree char *source = path_from(folder, path);
    g_autofree char *probe_options = options_from(folder, rest, READ_ONLY(includes->pdata));
    return draft_probe(kernel, source, probe_options, error);
}

ExitStatus command_init(const Options *options, GError **error)
{
    if (options->option_sets[1]) {
        fail(error, ERROR_INPUT, "a probe has one set of options, so give --options once");
        return EXIT_USAGE;
    }
    g_autofree char *text = output_check(options, error) ? write_probe(options, error) : NULL;
    return text && output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
