// The files that a command's arguments mean, where some of them are folders.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../common/system.h"

#include <bough/core.h>

typedef struct FoundFile {
    char *path;
    const char *inner; // within `path`: what lies below the folder that was named, or else the name
    bool was_sought;   // in a folder, and not named
} FoundFile;

typedef BOUGH_VECTOR(FoundFile) FoundFiles;

typedef bool FileFilter(const char *name);

// Whether a reader has its suffix.
bool is_scene_file(const char *name);
// A file is taken as it is, and a folder gives the wanted files anywhere below it, in order of
// path. Names that start with a dot and links to folders are passed over. Fails if a folder cannot
// be read or gives nothing. Free `found` either way.
bool find_files(const char *const *paths, size_t count, FileFilter *is_wanted, FoundFiles *found,
                BoughError *error);
void free_found_files(FoundFiles *found);

// Does what Windows' shells do not: a word that names no file, and has * or ? after its last slash,
// gives the names that match in any case, in order. One that matches none stays. Returns the exit
// status.
int run_on_matches(int (*run)(char **paths, size_t count), char **words, size_t count);

// Each file's inner path below `folder`, with a new suffix, in the same order. Fails with
// BOUGH_ERROR_ARGUMENT if two would be the same. Free `outputs` either way.
bool name_outputs(const FoundFiles *inputs, const char *folder, const char *suffix,
                  FoundFiles *outputs, BoughError *error);
// Makes those that are missing above a file.
bool make_folders_above(const char *path, BoughError *error);
