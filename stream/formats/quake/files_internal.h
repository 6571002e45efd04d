// A game's files as the game sees them: one tree, made of its folders and the archives in them, in
// which neither case nor the kind of slash matters. A key is a path in that tree; see
// bough_windows_path_key.
#pragma once

#include "../../../scene/texture.h"
#include "import_internal.h"

typedef struct QuakeKeys {
    const char **items;
    size_t count;
} QuakeKeys;

void bough_quake_close_files(QuakeImport *import);

// All that these return lasts for the load. "" on failure.
const char *bough_quake_key(QuakeImport *import, const char *path);
// The key of a file of this name in the folder of the one being read.
const char *bough_quake_beside(QuakeImport *import, const char *format, ...) BOUGH_PRINTF(2, 3);
// The key of the name of the file being read, without its folder or suffix.
const char *bough_quake_stem(QuakeImport *import);

// A NUL follows the bytes, which are NULL if there is no such file.
QuakeSpan bough_quake_file(QuakeImport *import, const char *key);
// The keys of the files in a folder that have this suffix, those that take precedence first.
QuakeKeys bough_quake_list(QuakeImport *import, const char *folder, const char *suffix);

// The image of this name with any suffix, in the game's tree or else beside the file being read.
// NULL if there is none.
BoughTexture *bough_quake_seek_texture(QuakeImport *import, const char *name);
// The same, but one that is missing gets a warning, and a texture that has only its path.
BoughTexture *bough_quake_texture(QuakeImport *import, const char *name);
