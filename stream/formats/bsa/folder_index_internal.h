// Finds files on a disk where case matters, by paths that were written where it did not.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../stream.h"

enum {
    BOUGH_MOST_NAMESAKES = 8 // folders or files whose names differ only in case
};

// A file or folder. A folder is listed once, when it is first looked in.
typedef struct BoughFolderEntry {
    const char *key, *path;           // see bough_windows_path_key
    struct BoughFolderEntry *entries; // in order of key
    size_t count;
    bool listed;
} BoughFolderEntry;

typedef struct BoughFolderMatches {
    BoughFolderEntry *items[BOUGH_MOST_NAMESAKES];
    size_t count;
} BoughFolderMatches;

// Owns every entry. Start with `options` alone; nothing outside their `confine` is listed.
typedef struct BoughFolderIndex {
    const BoughLoadOptions *options;
    bool ran_out; // of memory, after which some files are not found
    BOUGH_VECTOR(void *) blocks;
} BoughFolderIndex;

void bough_folder_index_free(BoughFolderIndex *index);

// NULL if `path` is, or memory runs out.
BoughFolderEntry *bough_folder_at(BoughFolderIndex *index, const char *path);
// Fills in the folder's entries, unless that is done.
void bough_folder_list(BoughFolderIndex *index, BoughFolderEntry *folder);
// What has this key below the folder. The key "" is the folder itself.
BoughFolderMatches bough_folder_match(BoughFolderIndex *index, BoughFolderEntry *folder,
                                      const char *key);
// Whether the path, with its links followed, is within what the load is confined to.
bool bough_folder_index_allows(BoughFolderIndex *index, const char *path);
