#include "folders.h"

#include "../../object/platform/path_internal.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool fail_at(const char *path, const char *deed, BoughError *error) {
    bough_fail(error, BOUGH_ERROR_IO, "cannot %s: %s", deed, strerror(errno));
    return bough_error_in_file(error, path);
}

// Assimp claims XML, which in a game's folders is nearly always something else.
bool is_scene_file(const char *name) {
    const char *suffix = bough_path_suffix(name);
    return *suffix && bough_casecmp(suffix, "xml") != 0 && bough_can_load_as(suffix);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Takes over `path`, which may be NULL for lack of memory.
static bool add_file(FoundFiles *files, char *path, size_t inner, BoughError *error) {
    if (path && BOUGH_PUSH(*files, ((FoundFile){path, path + inner, false}))) return true;
    bough_free(path);
    return bough_fail_memory(error);
}

static char *joined(const char *folder, const char *name) {
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = bough_allocate(size, 1);
    if (path)
        snprintf(path, size, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "",
                 name);
    return path;
}

void free_found_files(FoundFiles *found) {
    for (size_t i = 0; i < found->count; i++) bough_free(found->items[i].path);
    bough_free(found->items);
    *found = (FoundFiles){0};
}

static bool read_folder(FoundFile folder, FileFilter *is_wanted, FoundFiles *folders,
                        FoundFiles *found, BoughError *error) {
    DIR *listing = opendir(folder.path);
    if (!listing) return fail_at(folder.path, "read the folder", error);
    size_t inner = (size_t)(folder.inner - folder.path);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.') continue;
        char *path = joined(folder.path, entry->d_name);
        struct stat status;
        if (!path || (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)))
            ok = add_file(folders, path, inner, error);
        else if (is_wanted(entry->d_name) && (stat(path, &status) != 0 || S_ISREG(status.st_mode)))
            ok = add_file(found, path, inner, error);
        else
            bough_free(path);
    }
    closedir(listing);
    return ok;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const FoundFile *)a)->path, ((const FoundFile *)b)->path);
}

static bool search_folder(const char *top, FileFilter *is_wanted, FoundFiles *found,
                          BoughError *error) {
    FoundFiles folders = {0};
    size_t first = found->count;
    char *path = joined(top, "");
    bool ok = add_file(&folders, path, path ? strlen(path) : 0, error);
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = read_folder(folders.items[i], is_wanted, &folders, found, error);
    free_found_files(&folders);
    if (!ok) return false;
    if (found->count == first) {
        bough_fail(error, BOUGH_ERROR_IO, "the folder holds no file of a kind that is wanted");
        return bough_error_in_file(error, top);
    }
    for (size_t i = first; i < found->count; i++) found->items[i].was_sought = true;
    qsort(found->items + first, found->count - first, sizeof *found->items, by_path);
    return true;
}

bool find_files(const char *const *paths, size_t count, FileFilter *is_wanted, FoundFiles *found,
                BoughError *error) {
    for (size_t i = 0; i < count; i++)
        if (is_folder(paths[i]) ? !search_folder(paths[i], is_wanted, found, error)
                                : !add_file(found, joined("", paths[i]),
                                            (size_t)(bough_path_name(paths[i]) - paths[i]), error))
            return false;
    return true;
}

// Sorted copies borrow `inner` for the input's path.
static bool check_distinct(const FoundFiles *inputs, const FoundFiles *outputs, BoughError *error) {
    FoundFile *sorted = bough_allocate(outputs->count, sizeof *sorted);
    if (!sorted) return bough_fail_memory(error);
    for (size_t i = 0; i < outputs->count; i++)
        sorted[i] = (FoundFile){outputs->items[i].path, inputs->items[i].path, false};
    qsort(sorted, outputs->count, sizeof *sorted, by_path);
    bool ok = true;
    for (size_t i = 1; ok && i < outputs->count; i++)
        if (by_path(&sorted[i - 1], &sorted[i]) == 0)
            ok = bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s and %s would be written to one file",
                            sorted[i - 1].inner, sorted[i].inner);
    bough_free(sorted);
    return ok;
}

static size_t stem_length(const char *path) {
    const char *name = bough_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - path) : strlen(path);
}

// In a folder, a model and its KF file often differ only in suffix, so the KF file keeps its own:
// alone if the format is NIF, and otherwise before the new one.
static void name_output(const FoundFile *input, const char *suffix, char out[2 * BOUGH_PATH_SIZE]) {
    bool is_kf = bough_path_has_suffix(input->inner, "kf");
    bool stays = is_kf && !bough_casecmp(suffix, "nif");
    bool is_animation = stays || (is_kf && input->was_sought && bough_casecmp(suffix, "kf"));
    size_t length = is_animation ? strlen(input->inner) : stem_length(input->inner);
    snprintf(out, (size_t)2 * BOUGH_PATH_SIZE, "%.*s%s%s", (int)length, input->inner,
             stays ? "" : ".", stays ? "" : suffix);
}

bool name_outputs(const FoundFiles *inputs, const char *folder, const char *suffix,
                  FoundFiles *outputs, BoughError *error) {
    for (size_t i = 0; i < inputs->count; i++) {
        char name[2 * BOUGH_PATH_SIZE];
        name_output(&inputs->items[i], suffix, name);
        if (!add_file(outputs, joined(folder, name), 0, error)) return false;
    }
    return check_distinct(inputs, outputs, error);
}

bool make_folders_above(const char *path, BoughError *error) {
    char *folder = joined("", path);
    bool ok = folder || bough_fail_memory(error);
    for (char *slash = folder; ok && folder && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            ok = fail_at(folder, "make the folder", error);
        *slash = '/';
    }
    bough_free(folder);
    return ok;
}
