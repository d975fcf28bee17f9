#include "code/compilers/nvidia.h"

#include <string.h>

#include "code/compilers/tool.h"
#include "code/readers/ptxas_log.h"
#include "code/readers/reader.h"

static char *find_tool(const char *name)
{
    char *found = g_find_program_in_path(name);
    g_autofree char *usual = g_build_filename("/usr/local/cuda/bin", name, NULL);
    return found ? found : g_find_program_in_path(usual);
}

/* `prefix` and the word that follows `key` in `text`; `otherwise` when there is no such key. */
static char *pass_on(const char *text, const char *key, const char *prefix, const char *otherwise)
{
    const char *found = strstr(text, key);
    if (!found)
        return g_strdup(otherwise);
    const char *value = found + strlen(key);
    return g_strdup_printf("%s%.*s", prefix, (int)strcspn(value, ", \t\n"), value);
}

Listing *nvidia_assemble(const char *ptx, const char *options)
{
    g_autofree char *ptxas = find_tool("ptxas"), *nvdisasm = find_tool("nvdisasm");
    g_autofree char *chip = pass_on(ptx, "\n.target ", "--gpu-name=", NULL);
    g_autofree char *level = pass_on(options, "-cl-nv-opt-level=", "-O",
                                     strstr(options, "-cl-opt-disable") ? "-O0" : "-O3");
    g_autofree char *registers = pass_on(options, "-cl-nv-maxrregcount=", "--maxrregcount=", NULL);
    g_autoptr(ToolFolder) folder =
        ptxas && nvdisasm && chip ? tool_folder_new("probe.ptx", ptx, NULL) : NULL;
    g_autofree char *log =
        folder ? tool_run((const char *const[]){ptxas, "-v", chip, level, "probe.ptx", "-o",
                                                "probe.cubin", registers, NULL},
                          folder, NULL)
               : NULL;
    g_autofree char *sass =
        log ? tool_run((const char *const[]){nvdisasm, "-c", "probe.cubin", NULL}, folder, NULL)
            : NULL;
    Listing *listing = sass ? read_sass(sass) : NULL;
    for (guint i = 0; listing && i < listing->kernels->len; i++) {
        ListedKernel *kernel = listing->kernels->pdata[i];
        ptxas_log_read(log, kernel->name, &kernel->resources);
    }
    return listing;
}
