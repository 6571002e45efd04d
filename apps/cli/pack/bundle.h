// What goes into a packed game's folder. Nothing is written until all of it is known.
#pragma once

#include "../folders.h"

typedef BOUGH_VECTOR(const char *) Names;

typedef struct Piece {
    const char *place;  // its path within the folder
    const char *origin; // the file to copy, if there are no bytes
    const void *bytes;
    size_t size;
    bool is_program;
} Piece;

// All zeros is empty. It owns the text and bytes of its pieces.
typedef struct Bundle {
    BOUGH_VECTOR(Piece) pieces;
    BOUGH_VECTOR(void *) kept;
    bool ran_out; // of memory, at any time; writing then fails
} Bundle;

// Takes over a block, which may be NULL, until the bundle is freed. Returns it, or else NULL.
void *keep(Bundle *bundle, void *block);
// These last as long as the bundle, and are "" if memory has run out.
const char *keep_text(Bundle *bundle, char *text);
const char *formatted(Bundle *bundle, const char *format, ...) BOUGH_PRINTF(2, 3);

// Paths, which last as long.
const char *path_in(Bundle *bundle, const char *folder, const char *name);
// It ends in a slash, or is "" for a name alone.
const char *folder_of(Bundle *bundle, const char *path);
// From the root, without following the links in `path`.
const char *absolute_path(Bundle *bundle, const char *path);
// With no links or dots; `path` itself if there is no such file.
const char *resolved_path(Bundle *bundle, const char *path);
// The longest start of `a` that ends in a slash and that `b` has too.
const char *shared_folder(Bundle *bundle, const char *a, const char *b);
// What the file at one place in the bundle must call that at another.
const char *name_between(Bundle *bundle, const char *from, const char *to);

// A file's bytes and a NUL, or NULL.
const uint8_t *read_kept(Bundle *bundle, const char *path, size_t *size, BoughError *error);

void add_piece(Bundle *bundle, Piece piece);
// Every file below `folder`, at the same path below `place` unless that is taken. False if there is
// none.
bool add_folder(Bundle *bundle, const char *folder, const char *place);
bool has_piece(const Bundle *bundle, const char *place);

// Refuses a folder that holds anything, and leaves no file if it fails. `bytes` becomes the total.
bool write_bundle(Bundle *bundle, const char *folder, uint64_t *bytes, BoughError *error);
void free_bundle(Bundle *bundle);

// A FileFilter that takes all.
bool is_any_file(const char *name);
// Lets those who may read a file run it, where the system asks for that.
bool make_runnable(const char *path, BoughError *error);
