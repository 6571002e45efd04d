#pragma once

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../format_internal.h"
#include "archive.h"

typedef struct BoughArchivedFile {
    BoughArchiveEntry entry;
    char *key; // see bough_windows_path_key
    uint64_t offset;
    struct {
        uint32_t size, sum; // once inflated
        bool is_unreadable;
    } zip;
} BoughArchivedFile;

struct BoughArchive {
    BoughOpenFile file;
    char *path, *encoding;
    bool named_data; // each file's bytes follow a copy of its path
    bool is_zip;
    bool uses_lz4; // in place of zlib
    BOUGH_VECTOR(BoughArchivedFile) files;
};

// A path from Windows in the form by which paths are compared: UTF-8, in lower case, with single
// forward slashes between its parts, and without a drive, control characters, or parts that undo
// each other. To be freed with bough_free.
char *bough_windows_path_key(const char *path, const char *encoding, BoughError *error);

// These read the directory into `files`, in any order.
bool bough_archive_list_morrowind(BoughArchive *archive, BoughError *error);
bool bough_archive_list_oblivion(BoughArchive *archive, BoughError *error);
bool bough_archive_list_pak(BoughArchive *archive, BoughError *error);
bool bough_archive_list_zip(BoughArchive *archive, BoughError *error);
// For those: adds the file under a copy of `path`, and says how the directory is damaged.
bool bough_archive_add(BoughArchive *archive, const char *path, BoughArchivedFile file,
                       BoughError *error);
bool bough_archive_fail_damaged(BoughError *error, const char *how);
// Where the bytes of a ZIP's file start, after a header of their own.
bool bough_archive_zip_start(const BoughArchive *archive, const BoughArchivedFile *file,
                             uint64_t *start, BoughError *error);
// Returns the bytes and a NUL, to be freed with bough_free. Fails if they pass the archive's end.
uint8_t *bough_archive_bytes(const BoughArchive *archive, uint64_t offset, uint64_t size,
                             BoughError *error);

// True if the frame holds just `out.size` bytes.
bool bough_archive_unpack_lz4(const uint8_t *packed, size_t packed_size, BoughBytes out);

const BoughArchivedFile *bough_archive_find(const BoughArchive *archive, const char *key);
// Fails with BOUGH_ERROR_LIMIT if the file has more than `limit` bytes.
bool bough_archive_extract(const BoughArchive *archive, const BoughArchivedFile *file,
                           uint64_t limit, BoughBytes *bytes, BoughError *error);
