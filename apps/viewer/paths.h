// Kinds of file, folders' contents, and noticing that a file has changed.
#pragma once

#include "../cli/scenes.h"
#include "../common/system.h"
#include "pointers.h"

// Tells whether a file has changed. All zeros if it is not there.
typedef struct Stamp {
    int64_t inode, size, seconds, nanoseconds;
} Stamp;

bool is_text_path(const char *path);
bool is_nif_path(const char *path);
// Whether the viewer can save under this name.
bool is_own_path(const char *path);
Stamp stamp_of(const char *path);
bool same_stamp(Stamp a, Stamp b);
// One that changes when either does.
Stamp mixed_stamps(Stamp a, Stamp b);
// With its folder absolute and free of links. As it is if it is empty, or there is no such folder.
void whole_path(const char *path, char whole[BOUGH_PATH_SIZE]);
// The scene files beside `path`, in order, after the folders if wanted, which end in a slash.
void list_folder(const char *path, bool folders_too, Pointers *names);
// The same, of the files whose names are wanted.
void list_files(const char *path, bool folders_too, bool (*is_wanted)(const char *name),
                Pointers *names);
void free_names(Pointers *names);
