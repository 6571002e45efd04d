#pragma once

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../format_internal.h"
#include "archive.h"

typedef struct BoughArchivedFile {
    BoughArchiveEntry entry;
    char *key; // see bough_windows_path_key
    uint64_t offset;
} BoughArchivedFile;

struct BoughArchive {
    BoughOpenFile file;
    char *path, *encoding;
    bool named_data; // each file's bytes follow a copy of its path
    bool uses_lz4;   // in place of zlib
    BOUGH_VECTOR(BoughArchivedFile) files;
};

// A path from Windows in the form by which paths are compared: UTF-8, in lower case, with single
// forward slashes between its parts, and without a drive, control characters, or parts that undo
// each other. To be freed with bough_free.
char *bough_windows_path_key(const char *path, const char *encoding, BoughError *error);

// Both read the directory into `files`, in any order.
bool bough_archive_list_morrowind(BoughArchive *archive, BoughError *error);
bool bough_archive_list_oblivion(BoughArchive *archive, BoughError *error);
// Returns the bytes and a NUL, to be freed with bough_free. Fails if they pass the archive's end.
uint8_t *bough_archive_bytes(const BoughArchive *archive, uint64_t offset, uint64_t size,
                             BoughError *error);

// True if the frame holds just `out.size` bytes.
bool bough_archive_unpack_lz4(const uint8_t *packed, size_t packed_size, BoughBytes out);

const BoughArchivedFile *bough_archive_find(const BoughArchive *archive, const char *key);
// Fails with BOUGH_ERROR_LIMIT if the file has more than `limit` bytes.
bool bough_archive_extract(const BoughArchive *archive, const BoughArchivedFile *file,
                           uint64_t limit, BoughBytes *bytes, BoughError *error);
