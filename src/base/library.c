#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *file, const char *const *names, void *pointers, Error *error)
{
    void *library = dlopen(file, RTLD_LAZY);
    library = library ? library : dlopen(NULL, RTLD_LAZY);
    for (size_t i = 0; names[i]; i++) {
        void *symbol = dlsym(library, names[i]);
        if (!symbol) {
            return error_set(error, "cannot load the library %s: please install it", file);
        }
        memcpy((char *)pointers + i * sizeof symbol, (const void *)&symbol, sizeof symbol);
    }
    return true;
}
