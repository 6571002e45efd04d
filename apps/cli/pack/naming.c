#include "naming.h"

#include "../output.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Folder {
    const char *path, *real; // the latter ends in a slash
    size_t parent;           // its own index at the top
} Folder;

typedef struct Search {
    Bundle *bundle;
    BOUGH_VECTOR(Folder) folders;
    size_t current;
    Names *files;
} Search;

static bool leads_back(const Search *search, const char *real) {
    for (size_t i = search->current; search->folders.count; i = search->folders.items[i].parent) {
        if (strncmp(search->folders.items[i].real, real, strlen(real)) == 0) return true;
        if (i == 0) break;
    }
    return false;
}

static void take(Search *search, const char *path) {
    Bundle *bundle = search->bundle;
    if (!is_folder(path)) {
        if (facts_of(path).kind != FILE_IS_OTHER)
            bundle->ran_out |= !BOUGH_PUSH(*search->files, path);
        return;
    }
    Folder folder = {path, path_in(bundle, resolved_path(bundle, path), ""), search->current};
    if (leads_back(search, folder.real))
        report_warning("'%s' is passed over, as it leads back to a folder above it", path);
    else
        bundle->ran_out |= !BOUGH_PUSH(search->folders, folder);
}

static bool take_name(void *context, const char *name) {
    Search *search = context;
    if (*name != '.')
        take(search, path_in(search->bundle, search->folders.items[search->current].path, name));
    return !search->bundle->ran_out;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool add_named_files(Bundle *bundle, const char *path, Names *files, BoughError *error) {
    Search search = {bundle, .files = files};
    take(&search, path);
    bool ok = true;
    for (; ok && search.current < search.folders.count; search.current++) {
        const char *folder = search.folders.items[search.current].path;
        if ((ok = visit_folder(folder, take_name, &search))) continue;
        bough_fail(error, BOUGH_ERROR_IO, "cannot read the folder: %s", strerror(errno));
        bough_error_in_file(error, folder);
    }
    bough_free(search.folders.items);
    if (files->count) qsort(files->items, files->count, sizeof *files->items, by_text);
    return ok;
}
