#include "../library_internal.h"

#include "../path_internal.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

BoughLibrary *bough_library_open(const char *path, const char **reason) {
    // Without a slash, dlopen would search the system's folders and not this one.
    char exact[BOUGH_PATH_SIZE + 2];
    snprintf(exact, sizeof exact, "%s%s", strchr(path, '/') ? "" : "./", path);
    BoughLibrary *library = dlopen(exact, RTLD_NOW | RTLD_LOCAL);
    if (!library) *reason = dlerror();
    return library;
}

BoughLibrary *bough_library_find(const char *name, const char **reason) {
    BoughLibrary *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) *reason = dlerror();
    return library;
}

void *bough_library_symbol(BoughLibrary *library, const char *name) {
    return dlsym(library, name);
}
