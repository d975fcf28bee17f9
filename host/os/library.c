#include "os/library.h"

#include <dlfcn.h>

#include "base/error.h"

void *library_open(const char *name, GError **error)
{
    void *library = dlopen(name, RTLD_LAZY);
    if (!library)
        fail(error, ERROR_MISSING, "%s", dlerror());
    return library;
}

void *library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}
