#include "../library_internal.h"

#include <stddef.h>

BoughLibrary *bough_library_open(const char *path, const char **reason) {
    (void)path;
    *reason = "a program in a browser cannot load libraries; link it in instead";
    return NULL;
}

BoughLibrary *bough_library_find(const char *name, const char **reason) {
    return bough_library_open(name, reason);
}

void *bough_library_symbol(BoughLibrary *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}
