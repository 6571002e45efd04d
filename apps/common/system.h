// What the programs need of the system beyond what all its C libraries have. Paths are UTF-8.
#pragma once

#include "../../object/error.h"
#include "../../object/platform/path_internal.h"

enum {
    FILE_NAME_SIZE = 768 // holds any one name that a system takes, and its NUL
};

typedef enum FileKind {
    FILE_IS_MISSING,
    FILE_IS_PLAIN,
    FILE_IS_FOLDER,
    FILE_IS_OTHER, // such as a pipe
} FileKind;

typedef struct FileFacts {
    FileKind kind;
    int64_t disk, number; // together they tell it from every other file
    int64_t size;
    int64_t seconds, nanoseconds; // since 1970, when it was last written
} FileFacts;

// Call it first. The standard streams then carry UTF-8, byte for byte. Flush stderr after a
// message.
void prepare_streams(void);
// Whether the program was started by its icon, where the system can tell.
bool is_from_desktop(void);

// Of what `path` leads to.
FileFacts facts_of(const char *path);
bool is_link(const char *path);
// The absolute path with no links or dots. False unless all of it exists.
bool real_path(const char *path, char out[BOUGH_PATH_SIZE]);
// These two set errno when they fail.
bool make_folder(const char *path, bool is_private);
// Calls `visit` with each name in a folder, in no order, until it returns false.
bool visit_folder(const char *path, bool (*visit)(void *context, const char *name), void *context);

// NULL if there is none.
const char *home_folder(void);
// Where programs keep what should last until their next run. It need not exist.
bool state_folder(char out[BOUGH_PATH_SIZE], BoughError *error);

// Orders "2" before "10".
int compare_names(const char *a, const char *b);
bool contains_in_any_case(const char *text, const char *part);
// In any case, with * and ?. A pattern that matches a folder matches all below it.
bool matches_path(const char *pattern, const char *path);

static inline bool is_folder(const char *path) {
    return facts_of(path).kind == FILE_IS_FOLDER;
}

static inline bool is_there(const char *path) {
    return facts_of(path).kind != FILE_IS_MISSING;
}
