#include "folder_index_internal.h"

#include "../../../object/containers/sort_internal.h"
#include "archive_internal.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 1024
};

// Takes over `block`, which is NULL for lack of memory.
static void *keep(BoughFolderIndex *index, void *block) {
    if (block && BOUGH_PUSH(index->blocks, block)) return block;
    bough_free(block);
    index->ran_out = true;
    return NULL;
}

void bough_folder_index_free(BoughFolderIndex *index) {
    for (size_t i = 0; i < index->blocks.count; i++) bough_free(index->blocks.items[i]);
    bough_free(index->blocks.items);
}

BoughFolderEntry *bough_folder_at(BoughFolderIndex *index, const char *path) {
    const char *copy = path ? keep(index, bough_copy_text(path)) : NULL;
    BoughFolderEntry *folder = copy ? keep(index, bough_allocate(1, sizeof *folder)) : NULL;
    if (folder) folder->path = copy;
    return folder;
}

bool bough_folder_index_allows(BoughFolderIndex *index, const char *path) {
    if (!index->options->confine) return true;
    char *resolved = bough_path_resolve(path), *bound = bough_path_resolve(index->options->confine);
    index->ran_out |= !resolved || !bound;
    bool is_within = resolved && bound && bough_path_is_within(resolved, bound);
    bough_free(resolved);
    bough_free(bound);
    return is_within;
}

static int by_key(const void *first, const void *second) {
    const BoughFolderEntry *a = first, *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(b->path, a->path); // lower case first
}

void bough_folder_list(BoughFolderIndex *index, BoughFolderEntry *folder) {
    if (folder->listed) return;
    folder->listed = true;
    if (!bough_folder_index_allows(index, folder->path)) return;
    BoughFileNames names;
    if (!bough_list_folder(folder->path, &names)) {
        index->ran_out = true;
        return;
    }
    BoughFolderEntry *entries = keep(index, bough_allocate(names.count, sizeof *entries));
    for (size_t i = 0; entries && !index->ran_out && i < names.count; i++) {
        const char *name = names.items[i];
        entries[i].key = keep(index, bough_windows_path_key(name, index->options->encoding, NULL));
        entries[i].path = keep(index, bough_path_join(folder->path, name));
    }
    if (entries && !index->ran_out) {
        folder->entries = entries;
        folder->count = names.count;
        bough_sort_stably(entries, names.count, sizeof *entries, by_key);
    }
    bough_file_names_free(&names);
}

static void match_in(BoughFolderIndex *index, BoughFolderEntry *folder, const char *key,
                     BoughFolderMatches *matches) {
    bough_folder_list(index, folder);
    size_t low = 0;
    for (size_t high = folder->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(folder->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < folder->count && !strcmp(folder->entries[low].key, key); low++)
        if (matches->count < BOUGH_MOST_NAMESAKES)
            matches->items[matches->count++] = &folder->entries[low];
}

// Mods unpacked on Linux leave both `Textures` and `textures`, so every match is followed.
BoughFolderMatches bough_folder_match(BoughFolderIndex *index, BoughFolderEntry *folder,
                                      const char *key) {
    BoughFolderMatches matches = {{folder}, 1};
    for (size_t length; *key && matches.count; key += length + (key[length] == '/')) {
        char part[LONGEST_NAME];
        length = strcspn(key, "/");
        snprintf(part, sizeof part, "%.*s", (int)length, key);
        BoughFolderMatches within = {0};
        for (size_t i = 0; i < matches.count; i++) match_in(index, matches.items[i], part, &within);
        matches = within;
    }
    return matches;
}
