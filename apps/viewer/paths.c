#include "paths.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_text_path(const char *path) {
    return bough_path_has_suffix(path, "yaml") || bough_path_has_suffix(path, "yml");
}

bool is_nif_path(const char *path) {
    return bough_path_has_suffix(path, "nif") || bough_path_has_suffix(path, "kf");
}

bool is_own_path(const char *path) {
    return is_text_path(path) || bough_path_has_suffix(path, "bough");
}

// By path each time, so that an editor which saves by renaming is seen too. A pipe has no stamp.
Stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (Stamp){0};
    return (Stamp){(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                   status.st_mtim.tv_nsec};
}

bool same_stamp(Stamp a, Stamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

Stamp mixed_stamps(Stamp a, Stamp b) {
    return (Stamp){(int64_t)((uint64_t)a.inode + (uint64_t)b.inode), a.size + b.size,
                   a.seconds + b.seconds, a.nanoseconds + b.nanoseconds};
}

static void folder_of(const char *path, char folder[PATH_MAX]) {
    snprintf(folder, PATH_MAX, "%.*s.", (int)(bough_path_name(path) - path), path);
}

void whole_path(const char *path, char whole[PATH_MAX]) {
    char folder[PATH_MAX], real[PATH_MAX];
    folder_of(path, folder);
    if (!*path || !realpath(folder, real) ||
        snprintf(whole, PATH_MAX, "%s/%s", real[1] ? real : "", bough_path_name(path)) >= PATH_MAX)
        snprintf(whole, PATH_MAX, "%s", path);
}

void free_names(Pointers *names) {
    for (size_t i = 0; i < names->count; i++) bough_free(names->items[i]);
    bough_free(names->items);
    *names = (Pointers){0};
}

static int folders_then_names(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    int order = (strchr(second, '/') != NULL) - (strchr(first, '/') != NULL);
    return order ? order : strverscmp(first, second);
}

void list_files(const char *path, bool folders_too, bool (*is_wanted)(const char *name),
                Pointers *names) {
    char folder[PATH_MAX];
    folder_of(path, folder);
    free_names(names);
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if ((entry->d_name[0] == '.' && strcmp(entry->d_name, "..") != 0) ||
            fstatat(dirfd(listing), entry->d_name, &status, 0) != 0)
            continue;
        bool is_folder = S_ISDIR(status.st_mode);
        if (is_folder ? !folders_too : !S_ISREG(status.st_mode) || !is_wanted(entry->d_name))
            continue;
        char name[NAME_MAX + 2];
        snprintf(name, sizeof name, "%s%s", entry->d_name, is_folder ? "/" : "");
        char *copy = bough_copy_text(name);
        if (copy && !BOUGH_PUSH(*names, copy)) bough_free(copy);
    }
    closedir(listing);
    if (names->count) qsort(names->items, names->count, sizeof *names->items, folders_then_names);
}

static bool is_scene(const char *name) {
    return bough_can_load_as(bough_path_suffix(name));
}

void list_folder(const char *path, bool folders_too, Pointers *names) {
    list_files(path, folders_too, is_scene, names);
}
