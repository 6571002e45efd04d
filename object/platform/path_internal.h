// Paths. On every system they are UTF-8, with forward slashes.
#pragma once

#include "../text/string_internal.h"
#include "private_api_internal.h"

enum {
    BOUGH_PATH_SIZE = 4096 // holds any path that the system takes, and its NUL
};

// What follows the last slash. This and the next two are inline, so that the programs can use them.
static inline const char *bough_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// What follows the name's last dot, or "".
static inline const char *bough_path_suffix(const char *path) {
    const char *dot = strrchr(bough_path_name(path), '.');
    return dot ? dot + 1 : "";
}

// In either case. `suffix` has no dot.
static inline bool bough_path_has_suffix(const char *path, const char *suffix) {
    return bough_casecmp(bough_path_suffix(path), suffix) == 0;
}

bool bough_path_is_absolute(const char *path);
// For resolved paths.
bool bough_path_is_within(const char *path, const char *folder);

// The rest return text to free, or NULL if memory runs out.
char *bough_path_folder(const char *path);
// `name` alone if it is absolute.
BOUGH_PRIVATE_API char *bough_path_join(const char *folder, const char *name);
// The absolute path with no links or dots, as far as it exists; the rest is taken as written.
char *bough_path_resolve(const char *path);
// The absolute path of what the file at `from` calls `name`. Links in `name` are not followed.
BOUGH_PRIVATE_API char *bough_path_beside(const char *from, const char *name);
// The way from a folder to a file, both resolved.
BOUGH_PRIVATE_API char *bough_path_between(const char *folder, const char *file);
