// The outside of a .bough file: a header, then chunks, each with checksums and perhaps compressed.
// docs/format.md describes it.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../format_internal.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

#define BOUGH_MAGIC "\211BOUGH\r\n"

enum {
    BOUGH_MAGIC_SIZE = 8,
    BOUGH_FILE_HEADER_SIZE = 16,
    BOUGH_CHUNK_TARGET = 256 << 10, // small enough to stay in cache from checksum to use
    BOUGH_CHUNK_BATCH = 8,          // the most that are compressed or inflated side by side
};

typedef enum BoughChunkKind {
    BOUGH_CHUNK_TYPES,
    BOUGH_CHUNK_OBJECTS,
    BOUGH_CHUNK_DATA,
    BOUGH_CHUNK_WEAK,
    BOUGH_CHUNK_END,
    BOUGH_CHUNK_KINDS,
} BoughChunkKind;

extern const char bough_chunk_tags[BOUGH_CHUNK_KINDS][5];

typedef struct BoughChunkHeader {
    char tag[4];
    uint32_t count;        // of records
    uint32_t size, stored; // of the payload, and as it lies in the file: less if it is compressed
    uint32_t payload_crc;
    uint32_t header_crc; // of the above, going on from the previous header's
} BoughChunkHeader;

typedef BOUGH_VECTOR(uint8_t) BoughBuffer;

static inline size_t bough_chunk_batch_size(const BoughWorkers *workers) {
    return bough_workers_count(workers) ? BOUGH_CHUNK_BATCH : 1;
}

// Writing

typedef struct BoughPendingChunk {
    BoughChunkHeader header;
    BoughBuffer plain, packed;
    struct libdeflate_compressor *compressor;
} BoughPendingChunk;

// Its functions report to the context's error.
typedef struct BoughChunkWriter {
    BoughWriteContext *context;
    uint32_t chain;
    BoughPendingChunk pending[BOUGH_CHUNK_BATCH];
    size_t pending_count;
} BoughChunkWriter;

bool bough_chunks_begin(BoughChunkWriter *writer, BoughWriteContext *context);
// Empties `payload`. Writes nothing if it is empty already.
bool bough_chunks_write(BoughChunkWriter *writer, BoughChunkKind kind, size_t count,
                        BoughBuffer *payload);
bool bough_chunks_end(BoughChunkWriter *writer);
void bough_chunk_writer_free(BoughChunkWriter *writer);

// Reading

typedef struct BoughChunkFile {
    BoughReadContext *context;
    const uint8_t *bytes;
    size_t size, bytes_done;
    uint64_t counts[BOUGH_CHUNK_KINDS], sizes[BOUGH_CHUNK_KINDS]; // over the chunks of each kind
} BoughChunkFile;

typedef struct BoughOpenedChunk {
    const uint8_t *start, *payload; // of its header in the file; checked and inflated
    const char *fault;              // or NULL
    BoughBuffer inflated;
    struct libdeflate_decompressor *decompressor;
} BoughOpenedChunk;

// Goes through the chunks of one kind. All zeros but for the kind is the start.
typedef struct BoughChunkCursor {
    BoughChunkKind kind;
    size_t offset; // of this chunk's header
    const uint8_t *at, *end;
    uint32_t count; // of the chunk's records
    BoughOpenedChunk opened[BOUGH_CHUNK_BATCH];
    size_t opened_count, taken, next_offset;
} BoughChunkCursor;

// Checks every header, and charges for what will be inflated.
bool bough_chunks_open(BoughChunkFile *file, BoughReadContext *context, const uint8_t *bytes,
                       size_t size);
// Moves to the next chunk and checks it. After the last, `at` is NULL.
bool bough_chunks_next(BoughChunkFile *file, BoughChunkCursor *cursor);
void bough_chunk_cursor_free(BoughChunkCursor *cursor);
