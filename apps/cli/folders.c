#include "folders.h"

#include "../../object/platform/path_internal.h"
#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static bool fail_at(const char *path, const char *deed, BoughError *error) {
    bough_fail(error, BOUGH_ERROR_IO, "cannot %s: %s", deed, strerror(errno));
    return bough_error_in_file(error, path);
}

// Assimp claims XML, which in a game's folders is nearly always something else.
bool is_scene_file(const char *name) {
    const char *suffix = bough_path_suffix(name);
    return *suffix && bough_casecmp(suffix, "xml") != 0 && bough_can_load_as(suffix);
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
        snprintf(path, size, "%s%s%s", folder,
                 length && !bough_is_slash(folder[length - 1]) ? "/" : "", name);
    return path;
}

void free_found_files(FoundFiles *found) {
    for (size_t i = 0; i < found->count; i++) bough_free(found->items[i].path);
    bough_free(found->items);
    *found = (FoundFiles){0};
}

typedef struct Search {
    FoundFile folder; // that is being read
    FileFilter *is_wanted;
    FoundFiles folders, *found;
    BoughError *error;
    bool ok;
} Search;

static bool take_name(void *context, const char *name) {
    Search *search = context;
    if (*name == '.') return true;
    size_t inner = (size_t)(search->folder.inner - search->folder.path);
    char *path = joined(search->folder.path, name);
    FileKind kind = path ? facts_of(path).kind : FILE_IS_MISSING;
    if (!path || (kind == FILE_IS_FOLDER && !is_link(path)))
        search->ok = add_file(&search->folders, path, inner, search->error);
    else if (search->is_wanted(name) && (kind == FILE_IS_MISSING || kind == FILE_IS_PLAIN))
        search->ok = add_file(search->found, path, inner, search->error);
    else
        bough_free(path);
    return search->ok;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const FoundFile *)a)->path, ((const FoundFile *)b)->path);
}

static bool search_folder(const char *top, FileFilter *is_wanted, FoundFiles *found,
                          BoughError *error) {
    Search search = {.is_wanted = is_wanted, .found = found, .error = error};
    size_t first = found->count;
    char *path = joined(top, "");
    search.ok = add_file(&search.folders, path, path ? strlen(path) : 0, error);
    for (size_t i = 0; search.ok && i < search.folders.count; i++) {
        search.folder = search.folders.items[i];
        if (!visit_folder(search.folder.path, take_name, &search))
            search.ok = fail_at(search.folder.path, "read the folder", error);
    }
    free_found_files(&search.folders);
    if (!search.ok) return false;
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

typedef struct Matching {
    const char *folder, *pattern;
    FoundFiles *found;
    BoughError *error;
    bool ok;
} Matching;

static bool take_match(void *context, const char *name) {
    Matching *matching = context;
    if (*name != '.' && matches_path(matching->pattern, name))
        matching->ok =
            add_file(matching->found, joined(matching->folder, name), 0, matching->error);
    return matching->ok;
}

static bool add_matches(const char *word, FoundFiles *found, BoughError *error) {
    const char *pattern = bough_path_name(word);
    if (!strpbrk(pattern, "*?") || is_there(word)) return true;
    char folder[BOUGH_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(pattern - word), word);
    size_t first = found->count;
    Matching matching = {folder, pattern, found, error, true};
    visit_folder(*folder ? folder : ".", take_match,
                 &matching); // opening the word will say why not
    if (found->count > first)
        qsort(found->items + first, found->count - first, sizeof *found->items, by_path);
    return matching.ok;
}

static bool expand_wildcards(char *const *words, size_t count, FoundFiles *found,
                             BoughError *error) {
    for (size_t i = 0; i < count; i++) {
        size_t before = found->count;
        if (!add_matches(words[i], found, error) ||
            (found->count == before && !add_file(found, joined("", words[i]), 0, error)))
            return false;
    }
    return true;
}

int run_on_matches(int (*run)(char **paths, size_t count), char **words, size_t count) {
    FoundFiles found = {0};
    BoughError error;
    char **paths = NULL;
    bool ok =
        expand_wildcards(words, count, &found, &error) &&
        ((paths = bough_allocate(found.count + 1, sizeof *paths)) || bough_fail_memory(&error));
    for (size_t i = 0; paths && i < found.count; i++) paths[i] = found.items[i].path;
    int status = ok ? run(paths, found.count) : report_error(&error);
    bough_free(paths);
    free_found_files(&found);
    return status;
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
    for (char *slash = folder ? folder + bough_path_root(folder) : NULL;
         ok && slash && (slash = strpbrk(slash, BOUGH_SLASHES)); *slash++ = '/') {
        *slash = '\0';
        if (!make_folder(folder, false) && errno != EEXIST)
            ok = fail_at(folder, "make the folder", error);
    }
    bough_free(folder);
    return ok;
}
