// A resolved path starts with its root, which ends in a slash, and has no other slash at its end.
#include "path_internal.h"

#include "../memory.h"
#include "../text/string_internal.h"
#include "disk_internal.h"

#include <stdio.h>
#include <string.h>

char *bough_path_folder(const char *path) {
    size_t length = (size_t)(bough_path_name(path) - path);
    char *folder = bough_copy_text(length ? path : ".");
    if (folder && length) folder[length - (length > bough_path_root(path))] = '\0';
    return folder;
}

char *bough_path_join(const char *folder, const char *name) {
    if (bough_path_is_absolute(name) || !*folder || strcmp(folder, ".") == 0)
        return bough_copy_text(name);
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = bough_allocate(size, 1);
    if (path)
        snprintf(path, size, "%s%s%s", folder, bough_is_slash(folder[length - 1]) ? "" : "/", name);
    return path;
}

// Adds the parts of `rest` to a resolved path that has room for them.
static void append_parts(char *path, const char *rest) {
    size_t root = bough_path_root(path), used = path[root] ? strlen(path) : root - 1;
    while (*rest) {
        size_t length = strcspn(rest, BOUGH_SLASHES);
        if (length == 2 && rest[0] == '.' && rest[1] == '.') {
            while (used >= root && path[--used] != '/') continue;
        } else if (length > 1 || (length == 1 && rest[0] != '.')) {
            path[used++] = '/';
            memcpy(path + used, rest, length);
            used += length;
        }
        rest += length + (rest[length] != '\0');
    }
    if (used < root) path[used++] = '/';
    path[used] = '\0';
}

// For a path none of whose folders exists: the current folder, or its root as that is written.
static void resolve_start(const char *path, size_t root, char *resolved) {
    if (!root && bough_disk_real_path(".", resolved)) return;
    for (size_t i = 0; i < root; i++) resolved[i] = (char)(bough_is_slash(path[i]) ? '/' : path[i]);
    bough_put_text(resolved + root - (root && resolved[root - 1] == '/'), "/");
}

char *bough_path_resolve(const char *path) {
    size_t known = strlen(path), root = bough_path_root(path);
    char *start = bough_copy_text(path), *resolved = bough_allocate(BOUGH_PATH_SIZE + known + 2, 1);
    if (!start || !resolved) {
        bough_free(start);
        bough_free(resolved);
        return NULL;
    }
    while (!known || known >= BOUGH_PATH_SIZE || !bough_disk_real_path(start, resolved)) {
        if (known == root) {
            resolve_start(path, root, resolved);
            break;
        }
        while (known > root && !bough_is_slash(start[--known])) continue;
        start[known] = '\0';
    }
    append_parts(resolved, path + known);
    bough_free(start);
    return resolved;
}

char *bough_path_beside(const char *from, const char *name) {
    size_t root = bough_path_root(name);
    char *folder = root ? bough_copy_text(name) : bough_path_folder(from);
    if (folder && root) folder[root] = '\0';
    char *start = folder ? bough_path_resolve(folder) : NULL;
    char *path = start ? bough_allocate(strlen(start) + strlen(name) + 2, 1) : NULL;
    if (path) {
        bough_put_text(path, start);
        append_parts(path, name + root);
    }
    bough_free(folder);
    bough_free(start);
    return path;
}

// Without the slash that ends a root.
static size_t bare_length(const char *folder) {
    size_t length = strlen(folder);
    return length - (length && length == bough_path_root(folder));
}

bool bough_path_is_within(const char *path, const char *folder) {
    size_t length = bare_length(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

bool bough_path_is_elsewhere(const char *name, const char *folder) {
    size_t root = bough_path_root(name);
    if (root < 2 || name[1] == ':') return false;
    char *home = bough_path_resolve(folder);
    bool is_same = home && bough_path_root(home) == root;
    for (size_t i = 0; is_same && i < root; i++)
        is_same = bough_is_slash(name[i]) ? home[i] == '/'
                                          : bough_fold_case(name[i]) == bough_fold_case(home[i]);
    bough_free(home);
    return !is_same;
}

char *bough_path_between(const char *folder, const char *file) {
    size_t root = bough_path_root(folder), length = bare_length(folder), climbs = 0;
    if (root != bough_path_root(file) || strncmp(folder, file, root) != 0)
        return bough_copy_text(file);
    for (; length >= root && (strncmp(file, folder, length) != 0 || file[length] != '/'); climbs++)
        while (folder[--length] != '/') continue;
    const char *rest = file + length + 1;
    char *way = bough_allocate(3 * climbs + strlen(rest) + 1, 1), *end = way;
    if (!way) return NULL;
    while (climbs--) end = bough_put_text(end, "../");
    bough_put_text(end, rest);
    return way;
}
