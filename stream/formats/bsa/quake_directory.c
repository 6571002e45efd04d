// The directories of the Quake games' archives: PAK, and PK3, which is ZIP.
#include "archive_internal.h"

#include <stdio.h>

enum {
    LONGEST_PATH = 1024,
    PAK_HEADER = 12,
    PAK_RECORD = 64,
    PAK_NAME = 56,
    ZIP_END = 22,
    ZIP_LONGEST_COMMENT = 65535,
    ZIP_RECORD = 46,
    ZIP_LOCAL_HEADER = 30,
    ZIP_ENCRYPTED = 1,
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
};

static bool add_named(BoughArchive *archive, const uint8_t *name, size_t length,
                      BoughArchivedFile file, BoughError *error) {
    char path[LONGEST_PATH];
    if (length >= sizeof path) return bough_archive_fail_damaged(error, "a name is too long");
    snprintf(path, sizeof path, "%.*s", (int)length, (const char *)name);
    bool is_folder = *path && path[strlen(path) - 1] == '/';
    return is_folder || bough_archive_add(archive, path, file, error);
}

bool bough_archive_list_pak(BoughArchive *archive, BoughError *error) {
    uint8_t *header = bough_archive_bytes(archive, 0, PAK_HEADER, error);
    if (!header) return false;
    uint64_t start = bough_le32(header + 4), size = bough_le32(header + 8);
    bough_free(header);
    uint8_t *table = bough_archive_bytes(archive, start, size, error);
    bool ok = table != NULL;
    for (size_t at = 0; ok && at + PAK_RECORD <= size; at += PAK_RECORD) {
        BoughArchivedFile file = {.offset = bough_le32(table + at + PAK_NAME),
                                  .entry.size = bough_le32(table + at + PAK_NAME + 4)};
        ok = add_named(archive, table + at, PAK_NAME, file, error);
    }
    bough_free(table);
    return ok;
}

// The record that says where the directory is comes last, but for a comment.
static bool find_zip_end(const BoughArchive *archive, uint8_t end[ZIP_END], BoughError *error) {
    uint64_t size = archive->file.size, most = ZIP_END + ZIP_LONGEST_COMMENT;
    size_t length = (size_t)(size < most ? size : most), at = length;
    uint8_t *tail = bough_archive_bytes(archive, size - length, length, error);
    if (!tail) return false;
    while (at >= ZIP_END && memcmp(tail + at - ZIP_END, "PK\5\6", 4) != 0) at--;
    if (at >= ZIP_END) memcpy(end, tail + at - ZIP_END, ZIP_END);
    bough_free(tail);
    return at >= ZIP_END ||
           bough_fail(error, BOUGH_ERROR_INVALID, "the archive is cut short: it has no directory");
}

static bool list_zip_records(BoughArchive *archive, const uint8_t *table, uint64_t size,
                             BoughError *error) {
    for (uint64_t at = 0; at < size;) {
        const uint8_t *record = table + at;
        if (size - at < ZIP_RECORD || memcmp(record, "PK\1\2", 4) != 0)
            return bough_archive_fail_damaged(error, "a record is not one of a file");
        uint64_t name = bough_le(record + 28, 2), method = bough_le(record + 10, 2);
        at += ZIP_RECORD + name + bough_le(record + 30, 2) + bough_le(record + 32, 2);
        if (at > size) return bough_archive_fail_damaged(error, "a record passes its end");
        BoughArchivedFile file = {.entry.size = bough_le32(record + 20),
                                  .entry.compressed = method != ZIP_STORED,
                                  .offset = bough_le32(record + 42),
                                  .zip.size = bough_le32(record + 24),
                                  .zip.sum = bough_le32(record + 16),
                                  .zip.is_unreadable =
                                      record[8] & ZIP_ENCRYPTED ||
                                      (method != ZIP_STORED && method != ZIP_DEFLATED)};
        if (!add_named(archive, record + ZIP_RECORD, (size_t)name, file, error)) return false;
    }
    return true;
}

bool bough_archive_list_zip(BoughArchive *archive, BoughError *error) {
    uint8_t end[ZIP_END] = {0};
    archive->is_zip = true;
    if (!find_zip_end(archive, end, error)) return false;
    uint32_t size = bough_le32(end + 12), start = bough_le32(end + 16);
    if (size == UINT32_MAX || start == UINT32_MAX)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the archive is a ZIP64, which neither Quake III nor Bough reads");
    uint8_t *table = bough_archive_bytes(archive, start, size, error);
    bool ok = table && list_zip_records(archive, table, size, error);
    bough_free(table);
    return ok;
}

bool bough_archive_zip_start(const BoughArchive *archive, const BoughArchivedFile *file,
                             uint64_t *start, BoughError *error) {
    if (file->zip.is_unreadable)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "it is encrypted, or compressed otherwise than by deflate");
    uint8_t *header = bough_archive_bytes(archive, file->offset, ZIP_LOCAL_HEADER, error);
    if (!header) return false;
    bool is_sound = memcmp(header, "PK\3\4", 4) == 0;
    *start = file->offset + ZIP_LOCAL_HEADER + bough_le(header + 26, 2) + bough_le(header + 28, 2);
    bough_free(header);
    return is_sound || bough_fail(error, BOUGH_ERROR_INVALID, "its header is damaged");
}
