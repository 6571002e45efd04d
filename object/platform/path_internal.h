// Paths. On every system they are UTF-8, and those that Bough makes have forward slashes.
#pragma once

#include "../text/string_internal.h"
#include "private_api_internal.h"

enum {
    BOUGH_PATH_SIZE = 4096 // holds any path that the system takes, and its NUL
};

#ifdef _WIN32
#define BOUGH_SLASHES "/\\"
#else
#define BOUGH_SLASHES "/"
#endif

// Those up to bough_path_is_absolute are inline, so that the programs can use them.

static inline bool bough_is_slash(char letter) {
    return letter == '/' || (letter && letter == BOUGH_SLASHES[1]);
}

// The length of the "/" that an absolute path starts with, or on Windows of its "C:/" or
// "//server/share/". It is 0 for a relative one.
static inline size_t bough_path_root(const char *path) {
    if (BOUGH_SLASHES[1] && *path && path[1] == ':') return 2 + (size_t)bough_is_slash(path[2]);
    if (!BOUGH_SLASHES[1] || !bough_is_slash(*path) || !bough_is_slash(path[1]))
        return bough_is_slash(*path);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, BOUGH_SLASHES);
        length += path[length] != '\0';
    }
    return length;
}

// What follows the last slash.
static inline const char *bough_path_name(const char *path) {
    const char *start = path + bough_path_root(path), *name = start + strlen(start);
    while (name > start && !bough_is_slash(name[-1])) name--;
    return name;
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

static inline bool bough_path_is_absolute(const char *path) {
    return bough_path_root(path) > 0;
}

// Whether `name` is on a share of Windows' network, and `folder` is not on that one.
bool bough_path_is_elsewhere(const char *name, const char *folder);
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
// The way from a folder to a file, both resolved. To another drive, that is the file's whole path.
BOUGH_PRIVATE_API char *bough_path_between(const char *folder, const char *file);
