#include "path_internal.h"

#include "../memory.h"
#include "../text/string_internal.h"
#include "disk_internal.h"

#include <stdio.h>
#include <string.h>

char *bough_path_folder(const char *path) {
    size_t length = (size_t)(bough_path_name(path) - path);
    char *folder = bough_copy_text(length ? path : ".");
    if (folder && length) folder[length > 1 ? length - 1 : 1] = '\0';
    return folder;
}

char *bough_path_join(const char *folder, const char *name) {
    if (name[0] == '/' || !*folder || strcmp(folder, ".") == 0) return bough_copy_text(name);
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = bough_allocate(size, 1);
    if (path) snprintf(path, size, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
    return path;
}

// Adds the parts of `rest` to a resolved path that has room for them.
static void append_parts(char *path, const char *rest) {
    size_t used = strcmp(path, "/") == 0 ? 0 : strlen(path);
    while (*rest) {
        size_t length = strcspn(rest, "/");
        if (length == 2 && rest[0] == '.' && rest[1] == '.') {
            while (used && path[--used] != '/') continue;
        } else if (length > 1 || (length == 1 && rest[0] != '.')) {
            path[used++] = '/';
            memcpy(path + used, rest, length);
            used += length;
        }
        rest += length + (rest[length] == '/');
    }
    if (!used) path[used++] = '/';
    path[used] = '\0';
}

char *bough_path_resolve(const char *path) {
    size_t known = strlen(path);
    char *start = bough_copy_text(path), *resolved = bough_allocate(BOUGH_PATH_SIZE + known + 2, 1);
    bool found = false;
    while (start && resolved && known &&
           !(found = known < BOUGH_PATH_SIZE && bough_disk_real_path(start, resolved))) {
        while (known && start[--known] != '/') continue;
        start[known] = '\0';
    }
    if (start && resolved) {
        if (!found && (path[0] == '/' || !bough_disk_real_path(".", resolved)))
            memcpy(resolved, "/", 2);
        append_parts(resolved, path + known);
    } else {
        bough_free(resolved);
        resolved = NULL;
    }
    bough_free(start);
    return resolved;
}

bool bough_path_is_absolute(const char *path) {
    return path[0] == '/';
}

char *bough_path_beside(const char *from, const char *name) {
    char *folder = bough_path_folder(bough_path_is_absolute(name) ? "/" : from);
    char *start = folder ? bough_path_resolve(folder) : NULL;
    char *path = start ? bough_allocate(strlen(start) + strlen(name) + 2, 1) : NULL;
    if (path) {
        bough_put_text(path, start);
        append_parts(path, name);
    }
    bough_free(folder);
    bough_free(start);
    return path;
}

bool bough_path_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

char *bough_path_between(const char *folder, const char *file) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder), climbs = 0;
    for (; length && (strncmp(file, folder, length) != 0 || file[length] != '/'); climbs++)
        while (folder[--length] != '/') continue;
    const char *rest = file + length + 1;
    char *way = bough_allocate(3 * climbs + strlen(rest) + 1, 1), *end = way;
    if (!way) return NULL;
    while (climbs--) end = bough_put_text(end, "../");
    bough_put_text(end, rest);
    return way;
}
