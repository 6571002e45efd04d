#include "../../../object/text.h"
#include "archive_internal.h"

#include "../../../object/containers/sizes_internal.h"
#include "../../../object/containers/sort_internal.h"
#include "../../named_internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE_SIZE = 12,
    MOST_DEFLATE_RATIO = 1040,
};

static bool is_oblivion(const uint8_t *start) {
    return !memcmp(start, "BSA", 4);
}

static bool is_pak(const uint8_t *start) {
    return !memcmp(start, "PACK", 4);
}

static bool is_zip(const uint8_t *start) {
    return !memcmp(start, "PK\3\4", 4) || !memcmp(start, "PK\5\6", 4);
}

// Morrowind's signature is weak, so the directory must have room for its files too.
static bool recognise(const uint8_t *start, size_t size, const char *suffix) {
    if (size < SIGNATURE_SIZE) return false;
    // Some formats of scene are ZIP files too.
    if (is_zip(start)) return !bough_casecmp(suffix, "pk3") || !bough_casecmp(suffix, "zip");
    uint64_t room = bough_le32(start + 4), count = bough_le32(start + 8);
    return is_oblivion(start) || (is_pak(start) && count % 64 == 0) ||
           (bough_le32(start) == 0x100 && room >= 13 * count && room <= 2048 * count);
}

static bool open_archive(BoughOpenFile *file, const char *path, const char *suffix, uint8_t *start,
                         BoughError *error) {
    if (!bough_file_open(file, path, (BoughOpenOptions){0}, error)) return false;
    ptrdiff_t got = bough_file_read(file, 0, start, SIGNATURE_SIZE);
    if (got < 0) return bough_fail_system(error, "cannot read", NULL);
    return recognise(start, (size_t)got, suffix) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "this is not a BSA archive, nor a PAK or PK3");
}

bool bough_is_archive(const char *path) {
    BoughOpenFile file;
    uint8_t start[SIGNATURE_SIZE];
    bool is_archive = open_archive(&file, path, bough_path_suffix(path), start, NULL);
    bough_file_close(&file);
    return is_archive;
}

static int by_spelling(const void *first, const void *second) {
    const BoughArchivedFile *a = first, *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->entry.path, b->entry.path);
}

static int by_key(const void *first, const void *second) {
    const BoughArchivedFile *a = first, *b = second;
    int order = by_spelling(a, b);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static bool list_files(BoughArchive *archive, const uint8_t *start, BoughError *error) {
    if (is_zip(start)) return bough_archive_list_zip(archive, error);
    if (is_pak(start)) return bough_archive_list_pak(archive, error);
    return is_oblivion(start) ? bough_archive_list_oblivion(archive, error)
                              : bough_archive_list_morrowind(archive, error);
}

BoughArchive *bough_archive_open(const char *path, const char *encoding, BoughError *error) {
    BoughArchive *archive = bough_allocate(1, sizeof *archive);
    if (!archive) return bough_fail_memory(error), NULL;
    uint8_t start[SIGNATURE_SIZE] = {0};
    archive->path = bough_copy_text(path);
    archive->encoding = bough_copy_text(encoding ? encoding : "windows-1252");
    if (!open_archive(&archive->file, path, "zip", start, error) ||
        !((archive->path && archive->encoding) || bough_fail_memory(error)) ||
        !list_files(archive, start, error)) {
        bough_error_in_file(error, path);
        bough_archive_close(archive);
        return NULL;
    }
    if (archive->files.count)
        bough_sort_stably(archive->files.items, archive->files.count, sizeof *archive->files.items,
                          by_key);
    return archive;
}

void bough_archive_close(BoughArchive *archive) {
    if (!archive) return;
    bough_file_close(&archive->file);
    for (size_t i = 0; i < archive->files.count; i++) {
        bough_free((char *)archive->files.items[i].entry.path);
        bough_free(archive->files.items[i].key);
    }
    bough_free(archive->files.items);
    bough_free(archive->path);
    bough_free(archive->encoding);
    bough_free(archive);
}

size_t bough_archive_count(const BoughArchive *archive) {
    return archive->files.count;
}

const BoughArchiveEntry *bough_archive_entry(const BoughArchive *archive, size_t index) {
    return index < archive->files.count ? &archive->files.items[index].entry : NULL;
}

static int against_key(const void *key, const void *file) {
    return strcmp(key, ((const BoughArchivedFile *)file)->key);
}

const BoughArchivedFile *bough_archive_find(const BoughArchive *archive, const char *key) {
    if (!archive->files.count) return NULL;
    return bsearch(key, archive->files.items, archive->files.count, sizeof *archive->files.items,
                   against_key);
}

uint8_t *bough_archive_bytes(const BoughArchive *archive, uint64_t offset, uint64_t size,
                             BoughError *error) {
    if (offset + size > archive->file.size) {
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "the archive is cut short: it has %" PRIu64 " bytes, and %" PRIu64 " are needed",
                   archive->file.size, offset + size);
        return NULL;
    }
    uint8_t *bytes = bough_allocate(bough_as_size(size + 1), 1);
    if (!bytes) return bough_fail_memory(error), NULL;
    for (size_t done = 0; done < size;) {
        ptrdiff_t got =
            bough_file_read(&archive->file, offset + done, bytes + done, (size_t)size - done);
        if (got > 0) done += (size_t)got;
        if (got > 0) continue;
        if (!got) bough_set_system_failure(BOUGH_SYSTEM_OTHER);
        bough_fail_system(error, "cannot read", NULL);
        bough_free(bytes);
        return NULL;
    }
    return bytes;
}

static void *allocate_for_zlib(void *context, uInt count, uInt size) {
    (void)context;
    return bough_reallocate(NULL, count, size);
}

static void free_for_zlib(void *context, void *memory) {
    (void)context;
    bough_free(memory);
}

// Z_OK if the stream holds just `out.size` bytes. Sizes in an archive have 32 bits. A bare
// stream lacks zlib's header.
static int inflate_exactly(const uint8_t *packed, size_t packed_size, bool is_bare,
                           BoughBytes out) {
    z_stream stream = {.next_in = (Bytef *)packed,
                       .avail_in = (uInt)packed_size,
                       .next_out = out.data,
                       .avail_out = (uInt)out.size,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib};
    int status = inflateInit2(&stream, is_bare ? -MAX_WBITS : MAX_WBITS);
    if (status != Z_OK) return status;
    status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) return status;
    return status == Z_STREAM_END && !stream.avail_out ? Z_OK : Z_DATA_ERROR;
}

// `stored` is the inflated size, then a zlib stream or an LZ4 frame.
static bool inflate_file(const uint8_t *stored, size_t stored_size, bool is_lz4, uint64_t limit,
                         BoughBytes *bytes, BoughError *error) {
    size_t size = stored_size > 4 ? bough_le32(stored) : 0;
    if (size > limit) return bough_fail_byte_limit(error, limit);
    if (stored_size > 4 && size / MOST_DEFLATE_RATIO <= stored_size) {
        uint8_t *data = bough_allocate(bough_as_size((uint64_t)size + 1), 1);
        if (!data) return bough_fail_memory(error);
        BoughBytes out = {data, size};
        int status = !is_lz4 ? inflate_exactly(stored + 4, stored_size - 4, false, out)
                     : bough_archive_unpack_lz4(stored + 4, stored_size - 4, out) ? Z_OK
                                                                                  : Z_DATA_ERROR;
        if (status == Z_OK) {
            *bytes = (BoughBytes){data, size};
            return true;
        }
        bough_free(data);
        if (status == Z_MEM_ERROR) return bough_fail_memory(error);
    }
    return bough_fail(error, BOUGH_ERROR_INVALID, "its compressed data is damaged");
}

static bool extract_from_zip(const BoughArchive *archive, const BoughArchivedFile *file,
                             uint64_t limit, BoughBytes *bytes, BoughError *error) {
    uint64_t start = 0;
    BoughBytes out = {NULL,
                      bough_as_size(file->entry.compressed ? file->zip.size : file->entry.size)};
    if (out.size > limit) return bough_fail_byte_limit(error, limit);
    if (!bough_archive_zip_start(archive, file, &start, error)) return false;
    uint8_t *stored = bough_archive_bytes(archive, start, file->entry.size, error);
    if (!stored) return false;
    int status = out.size / MOST_DEFLATE_RATIO <= file->entry.size ? Z_OK : Z_DATA_ERROR;
    if (status == Z_OK && file->entry.compressed) {
        out.data = bough_allocate(bough_as_size((uint64_t)out.size + 1), 1);
        status =
            out.data ? inflate_exactly(stored, (size_t)file->entry.size, true, out) : Z_MEM_ERROR;
        bough_free(stored);
    } else {
        out.data = stored;
    }
    if (status == Z_OK && crc32(0, out.data, (uInt)out.size) == file->zip.sum) {
        *bytes = out;
        return true;
    }
    bough_free(out.data);
    if (status == Z_MEM_ERROR) return bough_fail_memory(error);
    return bough_fail(error, BOUGH_ERROR_INVALID, "its data is damaged");
}

static bool extract(const BoughArchive *archive, const BoughArchivedFile *file, uint64_t limit,
                    BoughBytes *bytes, BoughError *error) {
    size_t size = bough_as_size(file->entry.size);
    if (size > limit) return bough_fail_byte_limit(error, limit);
    if (archive->is_zip) return extract_from_zip(archive, file, limit, bytes, error);
    uint8_t *stored = bough_archive_bytes(archive, file->offset, size, error);
    if (!stored) return false;
    size_t prefix = archive->named_data ? (size_t)1 + stored[0] : 0;
    if (prefix <= size && !file->entry.compressed) {
        *bytes = (BoughBytes){memmove(stored, stored + prefix, size - prefix + 1), size - prefix};
        return true;
    }
    bool ok =
        prefix <= size
            ? inflate_file(stored + prefix, size - prefix, archive->uses_lz4, limit, bytes, error)
            : bough_fail(error, BOUGH_ERROR_INVALID, "it is shorter than its name");
    bough_free(stored);
    return ok;
}

bool bough_archive_extract(const BoughArchive *archive, const BoughArchivedFile *file,
                           uint64_t limit, BoughBytes *bytes, BoughError *error) {
    *bytes = (BoughBytes){0};
    if (extract(archive, file, limit, bytes, error)) return true;
    bough_error_in_part(error, "'%.200s'", file->key);
    return bough_error_in_file(error, archive->path);
}

// Points to a file of the same name in another folder, or else to one spelt nearly the same.
static bool fail_not_found(BoughArchive *const *archives, size_t count, const char *key,
                           BoughError *error) {
    BoughSuggestion suggestion = {.word = key};
    const char *namesake = NULL;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < archives[i]->files.count; j++) {
            const char *other = archives[i]->files.items[j].key;
            if (!strcmp(bough_path_name(other), bough_path_name(key))) namesake = other;
            bough_suggest(&suggestion, other);
        }
    const char *near = namesake ? namesake : suggestion.best;
    return bough_fail(error, BOUGH_ERROR_IO, "there is no '%.300s' in the archive%s%s%.300s%s", key,
                      count == 1 ? "" : "s", near ? "; did you mean '" : "", near ? near : "",
                      near ? "'?" : "");
}

void *bough_archive_read(const BoughArchive *archive, const char *path, size_t *size,
                         BoughError *error) {
    char *key = bough_windows_path_key(path, archive->encoding, error);
    if (!key) return NULL;
    const BoughArchivedFile *file = bough_archive_find(archive, key);
    // Of namesakes, the one that is spelt just so.
    const BoughArchivedFile *exact =
        file ? bsearch(&(BoughArchivedFile){.entry.path = path, .key = key}, archive->files.items,
                       archive->files.count, sizeof *file, by_spelling)
             : NULL;
    if (exact) file = exact;
    BoughBytes bytes = {0};
    if (file)
        bough_archive_extract(archive, file, BOUGH_DEFAULT_MAX_BYTES, &bytes, error);
    else
        fail_not_found(&(BoughArchive *){(BoughArchive *)archive}, 1, key, error);
    bough_free(key);
    if (!bytes.data) bough_error_in_file(error, archive->path);
    if (bytes.data && size) *size = bytes.size;
    return bytes.data;
}

// The file is given a path below the archive's, so that loose files beside the archive are found.
static char *take_file(const BoughArchive *archive, const BoughArchivedFile *file, uint64_t limit,
                       BoughBytes *bytes, BoughError *error) {
    char *path = bough_path_join(archive->path, file->key);
    if (!path) return bough_fail_memory(error), NULL;
    if (bough_archive_extract(archive, file, limit ? limit : BOUGH_DEFAULT_MAX_BYTES, bytes, error))
        return path;
    bough_free(path);
    return NULL;
}

static char *take_from_archives(const BoughLoadOptions *options, const char *path,
                                BoughBytes *bytes, const char **holder, BoughError *error) {
    size_t count = 0;
    while (options->archives && options->archives[count]) count++;
    if (!count) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "no archive is given"), NULL;
    char *key = bough_windows_path_key(path, options->encoding, error);
    BoughArchive **archives = key ? bough_allocate(count, sizeof *archives) : NULL;
    if (key && !archives) bough_fail_memory(error);
    bool ok = archives != NULL;
    const BoughArchivedFile *file = NULL;
    size_t at = count;
    while (ok && !file && at-- > 0) {
        ok = (archives[at] = bough_archive_open(options->archives[at], options->encoding, error));
        file = ok ? bough_archive_find(archives[at], key) : NULL;
    }
    if (ok && !file) fail_not_found(archives, count, key, error);
    char *inner =
        file ? take_file(archives[at], file, options->limits.max_bytes, bytes, error) : NULL;
    if (inner) *holder = options->archives[at];
    for (size_t i = 0; archives && i < count; i++) bough_archive_close(archives[i]);
    bough_free(archives);
    bough_free(key);
    return inner;
}

__attribute__((constructor)) static void enter_archives(void) {
    bough_take_from_archives = take_from_archives;
}

void *bough_load_archived(const char *path, const BoughLoadOptions *options, BoughError *error) {
    BoughLoadOptions own = options ? *options : (BoughLoadOptions){0};
    BoughBytes bytes;
    const char *archive;
    char *inner = take_from_archives(&own, path, &bytes, &archive, error);
    if (!inner) return NULL;
    own.path = inner;
    void *object = bough_load_memory(bytes.data, bytes.size, &own, error);
    bough_free(inner);
    bough_free(bytes.data);
    return object;
}

static void *refuse(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    (void)bytes, (void)size;
    bough_fail(
        context->error, BOUGH_ERROR_ARGUMENT,
        "this is an archive: open a model in it by its inner path with `bough_load_archived`");
    return NULL;
}

BOUGH_DEFINE_FORMAT(bsa, .certainty = BOUGH_BY_GUESS, .recognise = recognise, .read = refuse);
