// Paths. On every system they are UTF-8, with forward slashes.
#pragma once

#include "private_api_internal.h"

enum {
    BOUGH_PATH_SIZE = 4096 // holds any path that the system takes, and its NUL
};

// What follows the last slash.
const char *bough_path_name(const char *path);
// What follows the name's last dot, or "".
const char *bough_path_suffix(const char *path);
// For resolved paths.
bool bough_path_is_within(const char *path, const char *folder);

// The rest return text to free, or NULL if memory runs out.
char *bough_path_folder(const char *path);
// `name` alone if it is absolute.
BOUGH_PRIVATE_API char *bough_path_join(const char *folder, const char *name);
// The absolute path with no links or dots, as far as it exists; the rest is taken as written.
char *bough_path_resolve(const char *path);
// The way from a folder to a file, both resolved.
char *bough_path_between(const char *folder, const char *file);
