// Games' archives: PK3 (which is ZIP) and PAK from the Quake games, and BSA from Morrowind,
// Oblivion, Fallout 3 and Skyrim. Only the directory is in memory.
// List one in BoughLoadOptions.archives, and a load seeks textures and Instances' sources in it.
// bough_load_archived loads a model or a level out of one. See docs/quake.md and docs/nif.md.
#pragma once

#include "../../stream.h"

BOUGH_BEGIN_API

typedef struct BoughArchive BoughArchive;

typedef struct BoughArchiveEntry {
    const char *path; // as stored, in a BSA with backslashes; show it with bough_decode_text
    uint64_t size;    // in the archive
    bool compressed;
} BoughArchiveEntry;

// Whether this is a plain file that starts as an archive does. A ZIP must be named .pk3 or .zip.
bool bough_is_archive(const char *path);
// `encoding` is that of the paths inside, as for bough_decode_text. NULL on failure.
BoughArchive *bough_archive_open(const char *path, const char *encoding, BoughError *error);
// Takes NULL too.
void bough_archive_close(BoughArchive *archive);

size_t bough_archive_count(const BoughArchive *archive);
// In order of path; NULL past the last. Lasts until the archive is closed.
const BoughArchiveEntry *bough_archive_entry(const BoughArchive *archive, size_t index);
// Returns a file's `*size` bytes and a NUL, to be freed with bough_free. Neither the case nor the
// slashes of `path` matter.
void *bough_archive_read(const BoughArchive *archive, const char *path, size_t *size,
                         BoughError *error);

// As bough_load, for a file inside the last of options->archives that has one by this path.
void *bough_load_archived(const char *path, const BoughLoadOptions *options, BoughError *error);

BOUGH_END_API
