#include "file_names.h"

#include <string.h>
#include <strings.h>

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_suffix(const char *path) {
    const char *dot = strrchr(file_name(path), '.');
    return dot ? dot + 1 : "";
}

bool has_suffix(const char *path, const char *suffix) {
    return strcasecmp(file_suffix(path), suffix) == 0;
}
