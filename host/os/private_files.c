#include "os/private_files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

static bool cannot_write(const char *path, int cause, GError **error)
{
    return fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(cause));
}

bool private_folder_claim(const char *path, bool *made, GError **error)
{
    *made = !g_file_test(path, G_FILE_TEST_EXISTS);
    if (*made)
        return g_mkdir_with_parents(path, 0700) == 0 || cannot_write(path, errno, error);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    if (!entries)
        return cannot_write(path, errno, error);
    if (g_dir_read_name(entries))
        return fail(error, ERROR_INPUT, "%s is not empty; name a new or an empty folder", path);
    g_chmod(path, 0700); /* another's folder stays as it is, but what goes into it is private */
    return true;
}

FILE *private_file_new(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const int fd = g_mkdir_with_parents(folder, 0700) == 0
                       ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
                       : -1;
    FILE *file = fd >= 0 ? fdopen(fd, "wb") : NULL;
    if (!file)
        cannot_write(path, errno, error);
    return file;
}

bool private_file_close(FILE *file, const char *path, bool whole, GError **error)
{
    whole = whole && !ferror(file);
    if (fclose(file) == 0 && whole)
        return true;
    const int cause = errno;
    g_unlink(path);
    return cannot_write(path, cause, error);
}

bool private_file_write(const char *path, const char *bytes, size_t size, GError **error)
{
    FILE *file = private_file_new(path, error);
    return file && private_file_close(file, path, fwrite(bytes, 1, size, file) == size, error);
}

void private_from_now_on(void)
{
    umask(S_IRWXG | S_IRWXO);
}
