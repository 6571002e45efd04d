#include "chunk_internal.h"

#include "../schema_internal.h"

#include <libdeflate.h>
#include <string.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

static bool refuse(const BoughChunkFile *file, size_t offset, const char *cause) {
    bough_fail(file->context->error, BOUGH_ERROR_INVALID, "%s", cause);
    return bough_error_at_offset(file->context->error, offset);
}

static bool refuse_as_short(const BoughChunkFile *file) {
    return refuse(file, file->size, "the file is cut short");
}

static bool check_file_header(const BoughChunkFile *file, uint32_t *crc) {
    uint32_t header[BOUGH_FILE_HEADER_SIZE / 4];
    if (memcmp(file->bytes, BOUGH_MAGIC,
               file->size < BOUGH_MAGIC_SIZE ? file->size : BOUGH_MAGIC_SIZE) != 0)
        return refuse(file, 0, "this is not a .bough file, or its first bytes are damaged");
    if (file->size < sizeof header) return refuse_as_short(file);
    memcpy(header, file->bytes, sizeof header);
    *crc = header[3];
    if (libdeflate_crc32(0, header, 3 * sizeof *header) != *crc)
        return refuse(file, 0, "the file is damaged: its header fails its checksum");
    return header[2] == BOUGH_FORMAT_VERSION ||
           bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                      "the file has format %u, but this program reads only format %d", header[2],
                      BOUGH_FORMAT_VERSION);
}

static BoughChunkHeader header_at(const BoughChunkFile *file, size_t offset) {
    BoughChunkHeader header;
    memcpy(&header, file->bytes + offset, sizeof header);
    return header;
}

static BoughChunkKind kind_of(const BoughChunkHeader *header) {
    BoughChunkKind kind = 0;
    while (kind < BOUGH_CHUNK_KINDS &&
           memcmp(header->tag, bough_chunk_tags[kind], sizeof header->tag) != 0)
        kind++;
    return kind;
}

static bool has_possible_sizes(const BoughChunkHeader *header, BoughChunkKind kind) {
    if (kind == BOUGH_CHUNK_END)
        return !(header->count | header->size | header->stored | header->payload_crc);
    return header->size && header->stored <= header->size && header->count <= header->size &&
           (kind == BOUGH_CHUNK_DATA) == (header->count == 0) &&
           header->size <= (uint64_t)header->stored * DEFLATE_BEST_RATIO;
}

bool bough_chunks_open(BoughChunkFile *file, BoughReadContext *context, const uint8_t *bytes,
                       size_t size) {
    *file = (BoughChunkFile){.context = context, .bytes = bytes, .size = size};
    uint32_t chain = 0;
    if (!check_file_header(file, &chain)) return false;
    size_t offset = BOUGH_FILE_HEADER_SIZE;
    for (BoughChunkKind kind = BOUGH_CHUNK_TYPES; kind != BOUGH_CHUNK_END;) {
        if (size - offset < sizeof(BoughChunkHeader)) return refuse_as_short(file);
        BoughChunkHeader header = header_at(file, offset);
        chain = libdeflate_crc32(chain, &header, offsetof(BoughChunkHeader, header_crc));
        if (chain != header.header_crc)
            return refuse(file, offset, "the file is damaged: a chunk's header fails its checksum");
        kind = kind_of(&header);
        if (kind == BOUGH_CHUNK_KINDS) return refuse(file, offset, "a chunk is of no known kind");
        if (!has_possible_sizes(&header, kind))
            return refuse(file, offset, "a chunk's count and sizes are impossible");
        offset += sizeof header;
        if (size - offset < header.stored) return refuse_as_short(file);
        offset += header.stored;
        if (header.stored < header.size && !bough_read_charge_bytes(context, header.size))
            return false;
        file->counts[kind] += header.count;
        file->sizes[kind] += header.size;
    }
    return offset == size || refuse(file, offset, "there are bytes after the end of the scene");
}

static bool inflate_chunk(BoughChunkFile *file, BoughChunkCursor *cursor,
                          const BoughChunkHeader *header) {
    if (!file->decompressor) file->decompressor = libdeflate_alloc_decompressor();
    if (!file->decompressor || !BOUGH_RESERVE(cursor->inflated, header->size))
        return bough_fail_memory(file->context->error);
    size_t used = 0;
    if (libdeflate_zlib_decompress_ex(file->decompressor, cursor->at, header->stored,
                                      cursor->inflated.items, header->size, &used,
                                      NULL) != LIBDEFLATE_SUCCESS ||
        used != header->stored)
        return refuse(file, cursor->offset, "a chunk does not inflate to the size that it states");
    cursor->at = cursor->inflated.items;
    return true;
}

bool bough_chunks_next(BoughChunkFile *file, BoughChunkCursor *cursor) {
    BoughChunkHeader header;
    if (!cursor->next) cursor->next = BOUGH_FILE_HEADER_SIZE;
    do {
        cursor->at = cursor->end = NULL;
        if (cursor->next == file->size) return true;
        cursor->offset = cursor->next;
        header = header_at(file, cursor->offset);
        cursor->next += sizeof header + header.stored;
    } while (kind_of(&header) != cursor->kind);

    if (!bough_read_progress(file->context, (double)file->bytes_done / (double)file->size))
        return false;
    file->bytes_done += header.stored;
    cursor->at = file->bytes + cursor->offset + sizeof header;
    if (libdeflate_crc32(0, cursor->at, header.stored) != header.payload_crc)
        return refuse(file, cursor->offset, "the file is damaged: a chunk fails its checksum");
    if (header.stored < header.size && !inflate_chunk(file, cursor, &header)) return false;
    cursor->end = cursor->at + header.size;
    cursor->count = header.count;
    return true;
}

void bough_chunk_file_free(BoughChunkFile *file) {
    libdeflate_free_decompressor(file->decompressor);
}
