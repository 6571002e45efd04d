#include "../form_internal.h"
#include "chunk_internal.h"

#include "../../object/containers/vector_internal.h"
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

static BoughChunkHeader header_at(const uint8_t *start) {
    BoughChunkHeader header;
    memcpy(&header, start, sizeof header);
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
        BoughChunkHeader header = header_at(bytes + offset);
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
        if (context->form) {
            context->form->is_own = true;
            context->form->is_compressed |= header.stored < header.size;
        }
        file->counts[kind] += header.count;
        file->sizes[kind] += header.size;
    }
    return offset == size || refuse(file, offset, "there are bytes after the end of the scene");
}

static void open_chunk(void *context, size_t index) {
    BoughOpenedChunk *chunk = &((BoughChunkCursor *)context)->opened[index];
    BoughChunkHeader header = header_at(chunk->start);
    const uint8_t *stored = chunk->payload = chunk->start + sizeof header;
    size_t used = 0;
    chunk->fault = NULL;
    if (libdeflate_crc32(0, stored, header.stored) != header.payload_crc) {
        chunk->fault = "the file is damaged: a chunk fails its checksum";
    } else if (header.stored < header.size) {
        chunk->payload = chunk->inflated.items;
        enum libdeflate_result result =
            libdeflate_zlib_decompress_ex(chunk->decompressor, stored, header.stored,
                                          chunk->inflated.items, header.size, &used, NULL);
        if (result != LIBDEFLATE_SUCCESS || used != header.stored)
            chunk->fault = "a chunk does not inflate to the size that it states";
    }
}

static bool open_batch(BoughChunkFile *file, BoughChunkCursor *cursor) {
    BoughWorkers *workers = file->context->options->workers;
    if (!cursor->next_offset) cursor->next_offset = BOUGH_FILE_HEADER_SIZE;
    cursor->opened_count = cursor->taken = 0;
    while (cursor->next_offset < file->size &&
           cursor->opened_count < bough_chunk_batch_size(workers)) {
        const uint8_t *start = file->bytes + cursor->next_offset;
        BoughChunkHeader header = header_at(start);
        cursor->next_offset += sizeof header + header.stored;
        if (kind_of(&header) != cursor->kind) continue;
        BoughOpenedChunk *chunk = &cursor->opened[cursor->opened_count++];
        chunk->start = start;
        if (header.stored == header.size) continue;
        if (!chunk->decompressor) chunk->decompressor = libdeflate_alloc_decompressor();
        if (!chunk->decompressor || !BOUGH_RESERVE(chunk->inflated, header.size))
            return bough_fail_memory(file->context->error);
    }
    bough_parallel_for(workers, cursor->opened_count, open_chunk, cursor);
    return true;
}

bool bough_chunks_next(BoughChunkFile *file, BoughChunkCursor *cursor) {
    cursor->at = cursor->end = NULL;
    if (!bough_read_progress(file->context, (double)file->bytes_done / (double)file->size) ||
        (cursor->taken == cursor->opened_count && !open_batch(file, cursor)))
        return false;
    if (!cursor->opened_count) return true;
    const BoughOpenedChunk *chunk = &cursor->opened[cursor->taken++];
    BoughChunkHeader header = header_at(chunk->start);
    cursor->offset = (size_t)(chunk->start - file->bytes);
    if (chunk->fault) return refuse(file, cursor->offset, chunk->fault);
    file->bytes_done += header.stored;
    cursor->at = chunk->payload;
    cursor->end = chunk->payload + header.size;
    cursor->count = header.count;
    return true;
}

void bough_chunk_cursor_free(BoughChunkCursor *cursor) {
    for (size_t i = 0; i < BOUGH_CHUNK_BATCH; i++) {
        bough_free(cursor->opened[i].inflated.items);
        libdeflate_free_decompressor(cursor->opened[i].decompressor);
    }
    *cursor = (BoughChunkCursor){0};
}
