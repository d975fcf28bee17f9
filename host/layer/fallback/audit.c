/* The dynamic linker's auditing interface: see rtld-audit(7). It runs in a namespace of its own, so
 * the application sees none of its symbols. */
#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "layer/fallback/fallback.h"

#define EXPORT __attribute__((visibility("default")))

static char real_loader[PATH_MAX + 4], stand_in[PATH_MAX], layer[PATH_MAX];
static const ElfW(Ehdr) * own_header;

EXPORT unsigned la_version(unsigned version)
{
    Dl_info own;
    if (!dladdr(stand_in, &own))
        return 0;
    own_header = own.dli_fbase;
    const int folder = (int)(strlen(own.dli_fname) - strlen(AUDIT_LIBRARY));
    snprintf(stand_in, sizeof stand_in, "%.*s%s", folder, own.dli_fname, STAND_IN_LIBRARY);
    snprintf(layer, sizeof layer, "%.*s%s", folder, own.dli_fname, LAYER_LIBRARY);
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* A loader with layers holds the name of their variable. One for another processor is left to the
 * linker, which passes over it. */
static bool lacks_layers(const char *path)
{
    static const char variable[] = "OPENCL_LAYERS";
    struct stat status;
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    const size_t size = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes =
        size > sizeof *own_header ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    close(fd);
    if (bytes == MAP_FAILED)
        return false;
    const ElfW(Ehdr) *header = bytes;
    const bool lacks = memcmp(header, own_header, EI_VERSION) == 0 &&
                       header->e_machine == own_header->e_machine &&
                       !memmem(bytes, size, variable, strlen(variable));
    munmap(bytes, size);
    return lacks;
}

/* A copy in a Python wheel is libOpenCL-HASH.so. libOpenCLUtils.so and its like are no loaders. */
static bool names_a_loader(const char *file)
{
    static const char stem[] = "/libOpenCL";
    return strncmp(file, stem, strlen(stem)) == 0 && strspn(file + strlen(stem), ".-") > 0;
}

EXPORT char *la_objsearch(const char *name, uintptr_t *, unsigned)
{
    if (strcmp(name, REAL_LOADER_ALIAS) == 0)
        return real_loader;
    if (strcmp(name, LAYER_ALIAS) == 0)
        return layer;
    const char *file = strrchr(name, '/');
    if (!file || !names_a_loader(file) || !lacks_layers(name))
        return (char *)(uintptr_t)name; /* NOLINT(performance-no-int-to-ptr): the interface's */
    /* The stand-in will go by the loader's own path, so this one is spelt differently. */
    snprintf(real_loader, sizeof real_loader, "%.*s/././%s", (int)(file - name), name, file + 1);
    return stand_in;
}
