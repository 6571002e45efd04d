#include "paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    FileFacts facts = facts_of(path);
    if (facts.kind != FILE_IS_PLAIN) return (Stamp){0};
    return (Stamp){facts.number, facts.size, facts.seconds, facts.nanoseconds};
}

bool same_stamp(Stamp a, Stamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

Stamp mixed_stamps(Stamp a, Stamp b) {
    return (Stamp){(int64_t)((uint64_t)a.inode + (uint64_t)b.inode), a.size + b.size,
                   a.seconds + b.seconds, a.nanoseconds + b.nanoseconds};
}

static void folder_of(const char *path, char folder[BOUGH_PATH_SIZE]) {
    snprintf(folder, BOUGH_PATH_SIZE, "%.*s.", (int)(bough_path_name(path) - path), path);
}

void whole_path(const char *path, char whole[BOUGH_PATH_SIZE]) {
    char folder[BOUGH_PATH_SIZE], real[BOUGH_PATH_SIZE];
    folder_of(path, folder);
    if (!*path || !real_path(folder, real) ||
        snprintf(whole, BOUGH_PATH_SIZE, "%s%s%s", real, *bough_path_name(real) ? "/" : "",
                 bough_path_name(path)) >= BOUGH_PATH_SIZE)
        snprintf(whole, BOUGH_PATH_SIZE, "%s", path);
}

void free_names(Pointers *names) {
    for (size_t i = 0; i < names->count; i++) bough_free(names->items[i]);
    bough_free(names->items);
    *names = (Pointers){0};
}

static int folders_then_names(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    int order = (strchr(second, '/') != NULL) - (strchr(first, '/') != NULL);
    return order ? order : compare_names(first, second);
}

typedef struct Listing {
    char folder[BOUGH_PATH_SIZE];
    bool folders_too, (*is_wanted)(const char *name);
    Pointers *names;
} Listing;

static bool list_name(void *context, const char *name) {
    const Listing *listing = context;
    if (*name == '.' && strcmp(name, "..") != 0) return true;
    char path[BOUGH_PATH_SIZE + FILE_NAME_SIZE + 1];
    snprintf(path, sizeof path, "%s/%s", listing->folder, name);
    FileKind kind = facts_of(path).kind;
    if (kind == FILE_IS_FOLDER ? !listing->folders_too
                               : kind != FILE_IS_PLAIN || !listing->is_wanted(name))
        return true;
    snprintf(path, sizeof path, "%s%s", name, kind == FILE_IS_FOLDER ? "/" : "");
    char *copy = bough_copy_text(path);
    if (copy && !BOUGH_PUSH(*listing->names, copy)) bough_free(copy);
    return true;
}

void list_files(const char *path, bool folders_too, bool (*is_wanted)(const char *name),
                Pointers *names) {
    Listing listing = {.folders_too = folders_too, .is_wanted = is_wanted, .names = names};
    folder_of(path, listing.folder);
    free_names(names);
    visit_folder(listing.folder, list_name, &listing);
    if (names->count) qsort(names->items, names->count, sizeof *names->items, folders_then_names);
}

static bool is_scene(const char *name) {
    return bough_can_load_as(bough_path_suffix(name));
}

void list_folder(const char *path, bool folders_too, Pointers *names) {
    list_files(path, folders_too, is_scene, names);
}
