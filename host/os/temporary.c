#include "os/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "os/system.h"

#define PREFIX ".clprobe-temporary-"
static const char TEMPLATE[] = PREFIX "XXXXXX";

/* Another run may take a new temporary for abandoned in the instant before it is locked. */
enum { ATTEMPTS = 8 };

/* Where the file system has no locks, nothing is swept either. */
static bool claim(int fd, const char *path)
{
    return (os_try_lock_file(fd) || errno != EWOULDBLOCK) && g_access(path, F_OK) == 0;
}

/* Returns its locked descriptor, or -1 with errno set. */
static int create(const char *folder, bool as_folder, char **path)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g_free(*path);
        *path = g_build_filename(folder, TEMPLATE, NULL);
        if (as_folder && !g_mkdtemp(*path))
            return -1;
        const int fd = as_folder ? open(*path, O_RDONLY | O_CLOEXEC)
                                 : g_mkstemp_full(*path, O_RDWR | O_CLOEXEC, 0666);
        if (fd < 0 ? !as_folder : claim(fd, *path))
            return fd;
        if (fd >= 0)
            close(fd);
    }
    return -1;
}

bool folder_takes_files(const char *folder)
{
    g_autofree char *temporary = NULL;
    const int fd = create(folder, false, &temporary);
    if (fd < 0)
        return false;
    const bool written = write(fd, "\n", 1) == 1;
    const int cause = errno;
    g_unlink(temporary);
    close(fd);
    errno = cause;
    return written;
}

bool write_atomically_with(const char *path, Writer *writer, const void *data, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    remove_abandoned(folder);
    g_autofree char *temporary = NULL;
    GStatBuf old;
    const bool replaces = g_stat(path, &old) == 0;
    const int fd = create(folder, false, &temporary);
    if (fd >= 0 && replaces)
        fchmod(fd, old.st_mode & 0777);
    FILE *file = fd >= 0 ? fdopen(fd, "w") : NULL;
    const bool written = file && writer(file, data) && fflush(file) == 0 && fsync(fd) == 0 &&
                         g_rename(temporary, path) == 0;
    const int cause = errno;
    if (file && !written)
        g_unlink(temporary);
    if (file)
        fclose(file);
    return written || fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(cause));
}

static bool write_text(FILE *file, const void *text)
{
    return fputs(text, file) >= 0;
}

bool write_atomically(const char *path, const char *text, GError **error)
{
    return write_atomically_with(path, write_text, text, error);
}

void remove_abandoned(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, PREFIX) || strlen(name) != strlen(TEMPLATE))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        /* NFS locks only a file that is open for writing. */
        const int mode = g_file_test(path, G_FILE_TEST_IS_DIR) ? O_RDONLY : O_RDWR;
        const int fd = open(path, mode | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (fd < 0)
            continue;
        struct stat status;
        if (fstat(fd, &status) == 0 && status.st_uid == geteuid() && os_try_lock_file(fd))
            os_remove_tree(path);
        close(fd);
    }
}

/* CPU drivers compile each kernel to a library there, and crash when they may not load it. */
static const char *scratch_parent(void)
{
    const char *usual = g_get_tmp_dir(), *cache = g_get_user_cache_dir();
    if (!os_forbids_execution(usual))
        return usual;
    if (g_mkdir_with_parents(cache, 0700) == 0 && !os_forbids_execution(cache) &&
        folder_takes_files(cache))
        return cache;
    say("%s is mounted noexec, so a CPU driver such as PoCL cannot run kernels; set TMPDIR to "
        "another folder",
        usual);
    return usual;
}

Scratch *scratch_new(GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(scratch_parent(), NULL);
    remove_abandoned(parent);
    g_autofree char *path = NULL;
    const int lock = folder_takes_files(parent) ? create(parent, true, &path) : -1;
    if (lock < 0) {
        fail(error, ERROR_INPUT, "cannot make a temporary folder in %s: %s; set TMPDIR", parent,
             g_strerror(errno));
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){g_steal_pointer(&path), lock};
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    os_remove_tree(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
