// The two layouts of an archive's directory. Paths are compared, so the hashes are not read.
#include "../../../object/containers/vector_internal.h"
#include "archive_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_PATH = 1024,
    MORROWIND_HEADER = 12,
    OBLIVION_HEADER = 36,
    OBLIVION_RECORD = 16, // of a folder or a file
    OBLIVION = 103,
    FALLOUT = 104,
    SPECIAL_EDITION = 105,
    SPECIAL_FOLDER_RECORD = 24,
    HAS_NAMES = 3,
    COMPRESSED = 1 << 2,
    NAMED_DATA = 1 << 8, // from Fallout on; Oblivion sets it and means nothing by it
    OTHERWISE_COMPRESSED = 1 << 30,
};

typedef struct Span {
    const uint8_t *bytes;
    uint64_t size;
} Span;

bool bough_archive_fail_damaged(BoughError *error, const char *how) {
    return bough_fail(error, BOUGH_ERROR_INVALID, "the archive's directory is damaged: %s", how);
}

bool bough_archive_add(BoughArchive *archive, const char *path, BoughArchivedFile file,
                       BoughError *error) {
    file.key = bough_windows_path_key(path, archive->encoding, error);
    if (!file.key) return false;
    char *kept = bough_copy_text(path);
    file.entry.path = kept;
    if (kept && BOUGH_PUSH(archive->files, file)) return true;
    bough_free(kept);
    bough_free(file.key);
    return bough_fail_memory(error);
}

// Adds the file whose name is at `at` among `names`, and moves `at` past the name.
static bool add_file(BoughArchive *archive, Span folder, Span names, uint64_t *at,
                     BoughArchivedFile file, BoughError *error) {
    const char *name = *at < names.size ? (const char *)names.bytes + *at : NULL;
    uint64_t room = names.size - *at < LONGEST_PATH ? names.size - *at : LONGEST_PATH;
    if (!name || !memchr(name, '\0', (size_t)room))
        return bough_archive_fail_damaged(error, "a name has no end");
    *at += strlen(name) + 1;
    char path[UINT8_MAX + 1 + LONGEST_PATH];
    snprintf(path, sizeof path, "%.*s%s%s", (int)folder.size, (const char *)folder.bytes,
             folder.size > 1 ? "\\" : "", name);
    return bough_archive_add(archive, path, file, error);
}

// Sizes and offsets; offsets of names; names; hashes; data.
bool bough_archive_list_morrowind(BoughArchive *archive, BoughError *error) {
    uint8_t *header = bough_archive_bytes(archive, 0, MORROWIND_HEADER, error);
    if (!header) return false;
    uint64_t size = bough_le32(header + 4), count = bough_le32(header + 8);
    bough_free(header);
    if (size < 13 * count)
        return bough_archive_fail_damaged(error, "it is too short for its count of files");
    uint8_t *table = bough_archive_bytes(archive, MORROWIND_HEADER, size, error);
    if (!table) return false;
    Span names = {table + 12 * count, size - 12 * count}, no_folder = {table, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        uint64_t name = bough_le32(table + 8 * count + 4 * i);
        BoughArchivedFile file = {.entry.size = bough_le32(table + 8 * i),
                                  .offset = MORROWIND_HEADER + size + 8 * count +
                                            bough_le32(table + 8 * i + 4)};
        ok = add_file(archive, no_folder, names, &name, file, error);
    }
    bough_free(table);
    return ok;
}

static uint64_t folder_record_size(const BoughArchive *archive) {
    return archive->uses_lz4 ? SPECIAL_FOLDER_RECORD : OBLIVION_RECORD;
}

// Each of `folders` has, in `groups`, its name and then a record for each of its files.
static bool list_folders(BoughArchive *archive, Span folders, Span groups, Span names,
                         bool compressed, BoughError *error) {
    uint64_t at = 0, name = 0;
    for (size_t i = 0; i < folders.size; i += folder_record_size(archive)) {
        uint64_t count = bough_le32(folders.bytes + i + 8);
        if (at == groups.size || 1 + groups.bytes[at] + count * OBLIVION_RECORD > groups.size - at)
            return bough_archive_fail_damaged(error, "its folders hold more than its header says");
        Span folder = {groups.bytes + at + 1, groups.bytes[at]};
        for (at += 1 + folder.size; count--; at += OBLIVION_RECORD) {
            uint32_t size = bough_le32(groups.bytes + at + 8);
            BoughArchivedFile file = {.entry.size = size & (OTHERWISE_COMPRESSED - 1),
                                      .entry.compressed =
                                          compressed != ((size & OTHERWISE_COMPRESSED) != 0),
                                      .offset = bough_le32(groups.bytes + at + 12)};
            if (!add_file(archive, folder, names, &name, file, error)) return false;
        }
    }
    return true;
}

bool bough_archive_list_oblivion(BoughArchive *archive, BoughError *error) {
    uint8_t *header = bough_archive_bytes(archive, 0, OBLIVION_HEADER, error);
    if (!header) return false;
    uint32_t version = bough_le32(header + 4), start = bough_le32(header + 8);
    uint32_t flags = bough_le32(header + 12);
    uint64_t folder_count = bough_le32(header + 16);
    archive->uses_lz4 = version == SPECIAL_EDITION;
    uint64_t folders = folder_count * folder_record_size(archive), names = bough_le32(header + 28);
    uint64_t groups = folder_count + bough_le32(header + 24) +
                      (uint64_t)bough_le32(header + 20) * OBLIVION_RECORD;
    bough_free(header);
    if (version < OBLIVION || version > SPECIAL_EDITION)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the archive has version %" PRIu32 "; Bough reads Morrowind's, "
                          "Oblivion's (103), Fallout 3's (104) and Skyrim Special Edition's (105)",
                          version);
    if ((flags & HAS_NAMES) != HAS_NAMES)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the archive was packed without the names of its files or folders");
    archive->named_data = version >= FALLOUT && flags & NAMED_DATA;
    uint8_t *table = bough_archive_bytes(archive, start, folders + groups + names, error);
    bool ok =
        table && list_folders(archive, (Span){table, folders}, (Span){table + folders, groups},
                              (Span){table + folders + groups, names}, flags & COMPRESSED, error);
    bough_free(table);
    return ok;
}
