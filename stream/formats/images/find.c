#include "find_internal.h"

#include "../../../object/access.h"
#include "../../../object/platform/path_internal.h"
#include "../../../scene/states/shared_image_internal.h"
#include "images_internal.h"

typedef struct Search {
    BoughReadContext *context;
    BoughTexture *texture;
    bool found;
    BoughError error; // of kind BOUGH_ERROR_IO while the search may go on
} Search;

static bool goes_on(const Search *search) {
    return !search->found && search->error.kind == BOUGH_ERROR_IO;
}

static void try_file(Search *search, const char *folder, const char *name) {
    BoughError *error = &search->error;
    BoughBytes file;
    if (!goes_on(search) ||
        !bough_read_reference(search->context, folder, name, BOUGH_REFERENCE_DECODED, &file, error))
        return;
    search->found = bough_check_image(search->context, file.data, file.size, name, error) &&
                    bough_set_array(search->texture, "encoded", file.data, file.size, 1, error) &&
                    bough_set_text(search->texture, "path", name, error) &&
                    (bough_texture_share_bytes(search->texture) || bough_fail_memory(error));
    bough_free(file.data);
}

// The name in `folder` that differs at most in case, as a path from `prefix`. NULL if there is
// none.
static char *entry_of(Search *search, const char *folder, const char *prefix, const char *name) {
    BoughFileNames names = {0};
    if (!goes_on(search)) return NULL;
    bool ok = folder && bough_list_folder(folder, &names);
    const char *best = NULL;
    for (size_t i = 0; i < names.count && !(best && strcmp(best, name) == 0); i++)
        if (bough_casecmp(names.items[i], name) == 0) best = names.items[i];
    if (!best) best = name; // a hook need not list its files
    char *path = !ok ? NULL : prefix ? bough_path_join(prefix, best) : bough_copy_text(best);
    if (!path) bough_fail_memory(&search->error);
    bough_file_names_free(&names);
    return path;
}

static void try_folder(Search *search, const char *folder, const char *name) {
    char *actual = entry_of(search, folder, NULL, name);
    if (actual) try_file(search, folder, actual);
    bough_free(actual);
}

static void try_subfolder(Search *search, const char *home, const char *subfolder,
                          const char *name) {
    char *actual = entry_of(search, home, NULL, subfolder);
    char *folder = actual ? bough_path_join(home, actual) : NULL;
    char *path = entry_of(search, folder, actual, name);
    if (path) try_file(search, home, path);
    bough_free(path);
    bough_free(folder);
    bough_free(actual);
}

static void try_elsewhere(Search *search, const char *path, const char *const *subfolders) {
    const BoughReadContext *context = search->context;
    const char *name = bough_path_name(path);
    if (context->path) {
        char *home = bough_path_folder(context->path);
        try_folder(search, home, name);
        for (; *subfolders; subfolders++) try_subfolder(search, home, *subfolders, name);
        bough_free(home);
    }
    for (const char *const *each = context->options->texture_folders; each && *each; each++)
        try_folder(search, *each, name);
    if (bough_path_is_absolute(path)) try_file(search, NULL, path);
}

bool bough_find_image(BoughReadContext *context, BoughTexture *texture, const char *name,
                      const char *const *subfolders) {
    char *path = bough_copy_text(name);
    if (!path) return bough_fail_memory(context->error);
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    Search search = {context, .texture = texture};
    bough_fail(&search.error, BOUGH_ERROR_IO, "'%.400s' was not found", path);
    if (path[0] != '/' && (!path[0] || path[1] != ':')) try_file(&search, NULL, path);
    BoughError first = search.error;
    try_elsewhere(&search, path, subfolders);
    bool ok = search.found;
    if (goes_on(&search)) {
        bough_read_warn(context, "missing texture: %s; name its folder with `texture_folders`",
                        first.cause);
        ok = bough_set_text(texture, "path", path, context->error);
    } else if (!ok) {
        *context->error = search.error;
    }
    bough_free(path);
    return ok;
}
