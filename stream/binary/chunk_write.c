#include "chunk_internal.h"

#include "../../object/containers/vector_internal.h"
#include "../schema_internal.h"

#include <libdeflate.h>
#include <string.h>

enum {
    ZLIB_DEFAULT_LEVEL = 6
};

const char bough_chunk_tags[BOUGH_CHUNK_KINDS][5] = {"TYPE", "OBJS", "DATA", "WEAK", "END "};

bool bough_chunks_begin(BoughChunkWriter *writer, BoughWriteContext *context) {
    uint32_t header[BOUGH_FILE_HEADER_SIZE / 4] = {0, 0, BOUGH_FORMAT_VERSION};
    memcpy(header, BOUGH_MAGIC, BOUGH_MAGIC_SIZE);
    header[3] = libdeflate_crc32(0, header, 3 * sizeof *header);
    *writer = (BoughChunkWriter){.context = context, .chain = header[3]};
    return bough_write_bytes(context, header, sizeof header);
}

static bool emit(BoughChunkWriter *writer, BoughChunkHeader header, const uint8_t *stored) {
    header.payload_crc = header.stored ? libdeflate_crc32(0, stored, header.stored) : 0;
    writer->chain = header.header_crc =
        libdeflate_crc32(writer->chain, &header, offsetof(BoughChunkHeader, header_crc));
    return bough_write_bytes(writer->context, &header, sizeof header) &&
           bough_write_bytes(writer->context, stored, header.stored);
}

static void compress_one(void *context, size_t index) {
    BoughPendingChunk *chunk = &((BoughChunkWriter *)context)->pending[index];
    size_t size = chunk->header.size;
    size_t packed = libdeflate_zlib_compress(chunk->compressor, chunk->plain.items, size,
                                             chunk->packed.items, size - 1);
    if (packed) chunk->header.stored = (uint32_t)packed;
}

static bool emit_pending(BoughChunkWriter *writer) {
    size_t count = writer->pending_count;
    writer->pending_count = 0;
    bough_parallel_for(writer->context->options->workers, count, compress_one, writer);
    for (const BoughPendingChunk *chunk = writer->pending; chunk < writer->pending + count;
         chunk++) {
        bool packed = chunk->header.stored < chunk->header.size;
        if (!emit(writer, chunk->header, packed ? chunk->packed.items : chunk->plain.items))
            return false;
    }
    return true;
}

static BoughChunkHeader header_for(BoughChunkKind kind, size_t count, size_t size) {
    BoughChunkHeader header = {
        .count = (uint32_t)count, .size = (uint32_t)size, .stored = (uint32_t)size};
    memcpy(header.tag, bough_chunk_tags[kind], sizeof header.tag);
    return header;
}

bool bough_chunks_write(BoughChunkWriter *writer, BoughChunkKind kind, size_t count,
                        BoughBuffer *payload) {
    BoughWriteContext *context = writer->context;
    size_t size = payload->count;
    if (!size) return true;
    if (size > UINT32_MAX)
        return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                          "one object's text and links take more than the limit of 4 GiB");
    payload->count = 0;
    BoughChunkHeader header = header_for(kind, count, size);
    if (!context->options->compress) return emit(writer, header, payload->items);

    BoughPendingChunk *chunk = &writer->pending[writer->pending_count++];
    if (!chunk->compressor) chunk->compressor = libdeflate_alloc_compressor(ZLIB_DEFAULT_LEVEL);
    if (!chunk->compressor || !BOUGH_RESERVE(chunk->packed, size))
        return bough_fail_memory(context->error);
    BoughBuffer spare = chunk->plain;
    chunk->header = header;
    chunk->plain = *payload;
    *payload = spare;
    return writer->pending_count < bough_chunk_batch_size(context->options->workers) ||
           emit_pending(writer);
}

bool bough_chunks_end(BoughChunkWriter *writer) {
    return emit_pending(writer) && emit(writer, header_for(BOUGH_CHUNK_END, 0, 0), NULL);
}

void bough_chunk_writer_free(BoughChunkWriter *writer) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(writer->pending); i++) {
        bough_free(writer->pending[i].plain.items);
        bough_free(writer->pending[i].packed.items);
        libdeflate_free_compressor(writer->pending[i].compressor);
    }
}
