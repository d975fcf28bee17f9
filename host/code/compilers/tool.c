#include "code/compilers/tool.h"

#include "base/error.h"
#include "base/text.h"
#include "os/child.h"
#include "os/system.h"

enum { OUTPUT_LIMIT = 256 << 20 };

char *tool_folder_new(const char *name, const char *bytes, gssize length, GError **error)
{
    g_autoptr(ToolFolder) folder = g_dir_make_tmp("tool-XXXXXX", error);
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600,
                                            error)
               ? g_steal_pointer(&folder)
               : NULL;
}

void tool_folder_free(ToolFolder *folder)
{
    os_remove_tree(folder);
    g_free(folder);
}

char *tool_run(const char *const *command, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    do
        g_ptr_array_add(arguments, g_strdup(command[arguments->len]));
    while (command[arguments->len - 1]);
    g_autofree char *out = NULL, *err = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)arguments->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out,
                      &err, &status, error))
        return NULL;
    g_autofree char *both = g_strconcat(out, err, NULL);
    g_autofree char *printed = g_utf8_make_valid(both, -1);
    if (status == 0)
        return g_steal_pointer(&printed);
    g_autofree char *name = g_path_get_basename(command[0]);
    g_autofree char *ending = child_ending(status);
    if (child_died(status))
        fail(error, ERROR_DRIVER, "%s %s\n%s", name, ending, printed);
    else
        fail(error, ERROR_BUILD, "%s", g_strstrip(printed));
    return NULL;
}

char *tool_read(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return text_read(path, OUTPUT_LIMIT, NULL);
}
