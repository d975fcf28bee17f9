#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/library.h"

#include <dlfcn.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

void *library_open(const char *name, LibraryBinding binding, GError **error)
{
    static const int flags[] = {RTLD_LAZY, RTLD_NOW, RTLD_NOW | RTLD_NOLOAD};
    void *library = dlopen(name, flags[binding]);
    const char *cause = library ? NULL : dlerror();
    if (!library)
        fail(error, ERROR_MISSING, "%s", cause ? cause : "it is not loaded");
    return library;
}

void *library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

typedef struct {
    const char *name;
    char *path;
} Search;

static int match_loaded(struct dl_phdr_info *library, size_t, void *data)
{
    Search *search = data;
    g_autofree char *file = g_path_get_basename(library->dlpi_name);
    if (g_str_has_prefix(file, search->name))
        search->path = g_strdup(library->dlpi_name);
    return search->path != NULL;
}

/* The link that programs load has one number, and the highest is the newest. */
static char *find_in(const char *folder, const char *name)
{
    for (int major = 9; major > 0; major--) {
        g_autofree char *path = g_strdup_printf("%s/%s%d", folder, name, major);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Distributions give every build of some libraries the same file name. */
static void append_build_id(GString *version, const char *path)
{
    enum { SHOWN_BYTES = 4 };
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    const void *id = NULL;
    const ssize_t length = elf ? dwelf_elf_gnu_build_id(elf, &id) : 0;
    for (ssize_t i = 0; i < MIN(length, SHOWN_BYTES); i++)
        g_string_append_printf(version, "%s%02x", i ? "" : "+", ((const guint8 *)id)[i]);
    elf_end(elf);
    close(file);
}

char *library_version(const char *name, const char *const *folders)
{
    Search search = {name, NULL};
    dl_iterate_phdr(match_loaded, &search);
    for (; !search.path && *folders; folders++)
        search.path = find_in(*folders, name);
    g_autofree char *link = search.path, *path = link ? realpath(link, NULL) : NULL;
    if (!path)
        return NULL;
    g_autofree char *file = g_filename_display_basename(path);
    GString *version = g_string_new(g_str_has_prefix(file, name) ? file + strlen(name) : file);
    append_build_id(version, path);
    return g_string_free(version, FALSE);
}
