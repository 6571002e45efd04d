// For LD_AUDIT: the loader may open only the names that ONLY_THESE lists, with colons between, and
// those below the folder ONLY_BELOW. To a program, the machine then has no other library.
#include <link.h>
#include <stdlib.h>
#include <string.h>

unsigned la_version(unsigned version) {
    return version;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the loader's signature
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
    (void)cookie;
    const char *these = getenv("ONLY_THESE"), *below = getenv("ONLY_BELOW");
    if (!these || !below) return NULL;
    if (flag == LA_SER_ORIG || strncmp(name, below, strlen(below)) == 0) return (char *)name;
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name;
    for (size_t length; *these; these += length + (these[length] == ':')) {
        length = strcspn(these, ":");
        if (length == strlen(file) && strncmp(these, file, length) == 0) return (char *)name;
    }
    return NULL;
}
