// A NIF file's header, its run of blocks, and its footer.
#include "file_internal.h"

#include "../../../object/platform/search_internal.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CHUNK_SIZE = 16384,
    LONGEST_HEADING = 128,
    LONGEST_TYPE_NAME = 128,
    LAST_BETHESDA_VERSION = 83,
};

typedef struct NifChunk {
    struct NifChunk *earlier;
    size_t used, size;
    uint8_t bytes[];
} Chunk;

// What the header says of each block.
typedef struct Directory {
    const char **type_names;
    size_t type_count;
    NifValue types, sizes;
} Directory;

void *bough_nif_allocate(NifFile *file, size_t count, size_t size) {
    size_t wanted = (count * size + 7) & ~(size_t)7;
    Chunk *chunk = file->chunks;
    if (!chunk || wanted > chunk->size - chunk->used) {
        size_t room = wanted > CHUNK_SIZE ? wanted : CHUNK_SIZE;
        if (!bough_read_charge_bytes(file->context, room)) return NULL;
        chunk = bough_allocate(1, sizeof *chunk + room);
        if (!chunk) return bough_fail_memory(file->context->error), NULL;
        *chunk = (Chunk){.earlier = file->chunks, .size = room};
        file->chunks = chunk;
    }
    chunk->used += wanted;
    return chunk->bytes + chunk->used - wanted;
}

void bough_nif_free(NifFile *file) {
    for (Chunk *chunk; (chunk = file->chunks);) {
        file->chunks = chunk->earlier;
        bough_free(chunk);
    }
}

const char *bough_nif_copy_text(NifFile *file, const uint8_t *bytes, size_t size) {
    const uint8_t *nul = size ? memchr(bytes, 0, size) : NULL;
    size_t length = nul ? (size_t)(nul - bytes) : size;
    if (!length) return "";
    char *text = bough_nif_allocate(file, length + 1, 1);
    return text ? memcpy(text, bytes, length) : NULL;
}

const char *bough_nif_version_text(uint32_t version, char out[16]) {
    snprintf(out, 16, "%u.%u.%u.%u", version >> 24, version >> 16 & 255, version >> 8 & 255,
             version & 255);
    return out;
}

bool bough_nif_blame(const NifFile *file, const NifBlock *block) {
    char version[16];
    bough_error_at_offset(file->context->error, block->offset);
    return bough_error_in_part(file->context->error, "block %" PRIu32 " (%.128s, version %s)",
                               block->index, block->type_name ? block->type_name : "of no type",
                               bough_nif_version_text(file->version, version));
}

bool bough_nif_take(NifFile *file, uint64_t count, uint32_t stride, NifValue *value) {
    size_t left = file->end - file->at;
    *value = (NifValue){.stride = stride, .bytes = file->bytes + file->at};
    if (count <= left / stride) {
        value->count = count;
        file->at += count * stride;
        return true;
    }
    bough_fail(file->context->error, BOUGH_ERROR_INVALID,
               "it is cut short or damaged: %.0f more bytes are called for, and %zu are left",
               (double)count * stride, left);
    return bough_error_at_offset(file->context->error, file->at);
}

bool bough_nif_take_counted(NifFile *file, uint32_t width, uint32_t stride, NifValue *value) {
    return bough_nif_take(file, 1, width, value) &&
           bough_nif_take(file, nif_uint_at(value, 0), stride, value);
}

bool bough_nif_check_links(NifFile *file, const NifValue *links) {
    for (size_t i = 0; i < links->count; i++) {
        uint32_t index = nif_uint_at(links, i);
        if (index == UINT32_MAX || index < file->block_count) continue;
        bough_fail(file->context->error, BOUGH_ERROR_INVALID,
                   "it links to block %" PRId32 ", and the file has %zu", (int32_t)index,
                   file->block_count);
        return bough_error_at_offset(file->context->error,
                                     (size_t)(links->bytes - file->bytes) + 4 * i);
    }
    return true;
}

static bool take_number(NifFile *file, uint32_t width, uint32_t *number) {
    NifValue value;
    bool ok = bough_nif_take(file, 1, width, &value);
    *number = nif_uint_at(&value, 0);
    return ok;
}

// Refuses a count of things that cannot all fit, before memory is spent on them.
static bool could_hold(NifFile *file, uint32_t count, uint32_t least_size) {
    NifValue value;
    size_t at = file->at;
    bool ok = bough_nif_take(file, count, least_size, &value);
    file->at = at;
    return ok;
}

static bool read_version(NifFile *file) {
    BoughError *error = file->context->error;
    const uint8_t *line_end =
        memchr(file->bytes, '\n', file->end < LONGEST_HEADING ? file->end : LONGEST_HEADING);
    if (!line_end ||
        !bough_find_bytes(file->bytes, (size_t)(line_end - file->bytes), " File Format", 12))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "a NIF file starts with a line such as 'Gamebryo File Format, ...'");
    file->at = (size_t)(line_end - file->bytes) + 1;
    if (!take_number(file, 4, &file->version)) return false;
    uint32_t version = file->version;
    if ((version >= NIF_VERSION(4, 0, 0, 2) && version <= NIF_VERSION(20, 0, 0, 5)) ||
        version == NIF_VERSION(20, 1, 0, 3) || version == NIF_VERSION(20, 2, 0, 7))
        return true;
    char text[16];
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "its version is %s ('%.*s'); Bough reads 4.0.0.2 to 20.0.0.5, 20.1.0.3 and "
                      "20.2.0.7",
                      bough_nif_version_text(version, text), (int)(line_end - file->bytes),
                      (const char *)file->bytes);
}

static bool has_bethesda_header(const NifFile *file) {
    uint32_t version = file->version;
    if (version == NIF_VERSION(10, 0, 1, 2)) return true;
    return file->user_version >= 3 &&
           (version == NIF_VERSION(20, 0, 0, 5) || version == NIF_VERSION(20, 2, 0, 7) ||
            (version >= NIF_VERSION(10, 1, 0, 0) && version <= NIF_VERSION(20, 0, 0, 4) &&
             file->user_version <= 11));
}

static bool read_bethesda_header(NifFile *file) {
    if (!take_number(file, 4, &file->bethesda_version)) return false;
    if (file->bethesda_version > LAST_BETHESDA_VERSION)
        return bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                          "its Bethesda version is %" PRIu32 ", as in Skyrim Special Edition and "
                          "later, whose shapes are other blocks; Bough reads up to %d",
                          file->bethesda_version, LAST_BETHESDA_VERSION);
    NifValue credit;
    for (int i = 0; i < 3; i++)
        if (!bough_nif_take_counted(file, 1, 1, &credit)) return false;
    return true;
}

static bool read_type_name(NifFile *file, const char **name) {
    NifValue text;
    if (!bough_nif_take(file, 1, 4, &text)) return false;
    uint32_t length = nif_uint_at(&text, 0);
    if (!length || length > LONGEST_TYPE_NAME) {
        bough_fail(file->context->error, BOUGH_ERROR_INVALID,
                   "a type's name cannot have %" PRIu32 " letters; what comes before it "
                   "may be damaged",
                   length);
        return false;
    }
    return bough_nif_take(file, length, 1, &text) &&
           (*name = bough_nif_copy_text(file, text.bytes, length));
}

static bool read_type_names(NifFile *file, Directory *directory) {
    uint32_t count;
    if (!take_number(file, 2, &count) || !could_hold(file, count, 4)) return false;
    directory->type_names = bough_nif_allocate(file, count, sizeof *directory->type_names);
    if (!directory->type_names) return false;
    for (; directory->type_count < count; directory->type_count++)
        if (!read_type_name(file, &directory->type_names[directory->type_count])) return false;
    return bough_nif_take(file, file->block_count, 2, &directory->types);
}

static bool read_strings(NifFile *file) {
    uint32_t count, longest;
    if (!take_number(file, 4, &count) || !take_number(file, 4, &longest) ||
        !could_hold(file, count, 4) ||
        !(file->strings = bough_nif_allocate(file, count, sizeof *file->strings)))
        return false;
    for (; file->string_count < count; file->string_count++)
        if (!bough_nif_take_counted(file, 4, 1, &file->strings[file->string_count])) return false;
    return true;
}

static bool read_header(NifFile *file, Directory *directory) {
    if (!read_version(file)) return false;
    uint32_t version = file->version, little_endian = 1, count;
    if (version >= NIF_VERSION(20, 0, 0, 3) && !take_number(file, 1, &little_endian)) return false;
    if (!little_endian)
        return bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                          "it is big-endian, as made for consoles; use the PC's copy");
    if ((version >= NIF_VERSION(10, 0, 1, 8) && !take_number(file, 4, &file->user_version)) ||
        !take_number(file, 4, &count) || !could_hold(file, count, 2))
        return false;
    file->block_count = count;
    NifValue groups;
    return (!has_bethesda_header(file) || read_bethesda_header(file)) &&
           (version < NIF_VERSION(5, 0, 0, 1) || read_type_names(file, directory)) &&
           (version < NIF_VERSION(20, 2, 0, 5) ||
            bough_nif_take(file, count, 4, &directory->sizes)) &&
           (version < NIF_VERSION(20, 1, 0, 1) || read_strings(file)) &&
           (version < NIF_VERSION(5, 0, 0, 6) || bough_nif_take_counted(file, 4, 4, &groups));
}

static bool identify(NifFile *file, const Directory *directory, NifBlock *block) {
    uint32_t index = nif_uint_at(&directory->types, block->index) & 0x7FFF;
    if (!directory->type_names) {
        if (!read_type_name(file, &block->type_name)) return false;
    } else if (index < directory->type_count) {
        block->type_name = directory->type_names[index];
    } else {
        return bough_fail(file->context->error, BOUGH_ERROR_INVALID,
                          "it has type %" PRIu32 ", and the header names %zu", index,
                          directory->type_count);
    }
    const NifType *type = bough_nif_find_type(file, block->type_name, strlen(block->type_name));
    if (bough_nif_derives(type, "NiObject")) block->type = type;
    return true;
}

static bool is_havok(const NifBlock *block) {
    return !strncmp(block->type_name, "bhk", 3);
}

static bool read_unsized(NifFile *file, NifBlock *block) {
    if (!block->type)
        return bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                          "Bough does not know this type, and a file of this version has no block "
                          "sizes by which to step over it; remove the block in a NIF editor");
    uint32_t group;
    bool grouped = file->version >= NIF_VERSION(10, 0, 0, 0) &&
                   file->version < NIF_VERSION(10, 2, 0, 0) && !is_havok(block);
    return (!grouped || take_number(file, 4, &group)) &&
           bough_nif_read_record(file, block->type, &block->record);
}

// Games bend Havok's layouts, and none of it is kept, so there a misfit is only a warning.
static bool read_sized(NifFile *file, NifBlock *block) {
    if (!could_hold(file, block->size, 1)) return false;
    size_t file_end = file->end;
    file->end = file->at + block->size;
    bool ok = !block->type || bough_nif_read_record(file, block->type, &block->record);
    if (!ok && !(is_havok(block) && file->context->error->kind == BOUGH_ERROR_INVALID))
        return false;
    if (!ok || (block->type && file->at < file->end))
        bough_read_warn(file->context, "block %" PRIu32 " (%s) is not laid out as Bough expects",
                        block->index, block->type_name);
    file->at = file->end;
    file->end = file_end;
    return true;
}

static bool read_blocks(NifFile *file, const Directory *directory) {
    if (!bough_read_charge_objects(file->context, file->block_count) ||
        !(file->blocks = bough_nif_allocate(file, file->block_count, sizeof *file->blocks)))
        return false;
    for (uint32_t i = 0; i < file->block_count; i++) {
        NifBlock *block = &file->blocks[i];
        *block =
            (NifBlock){.index = i, .offset = file->at, .size = nif_uint_at(&directory->sizes, i)};
        if (!identify(file, directory, block) ||
            !(directory->sizes.count ? read_sized(file, block) : read_unsized(file, block)))
            return bough_nif_blame(file, block);
        if (i % 256 == 0 &&
            !bough_read_progress(file->context, 0.4 * (double)file->at / (double)file->end))
            return false;
    }
    return true;
}

bool bough_nif_parse(NifFile *file, BoughReadContext *context, const uint8_t *bytes, size_t size) {
    *file = (NifFile){.context = context, .bytes = bytes, .end = size};
    Directory directory = {0};
    if (!read_header(file, &directory)) return bough_error_in_part(context->error, "the header");
    if (!bough_nif_index_types(file) || !read_blocks(file, &directory)) return false;
    if (!bough_nif_take_counted(file, 4, 4, &file->roots) ||
        !bough_nif_check_links(file, &file->roots))
        return bough_error_in_part(context->error, "the list of roots");
    if (file->at < size)
        bough_read_warn(context, "%zu bytes after the list of roots are ignored", size - file->at);
    return true;
}
