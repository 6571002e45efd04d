// The inside of a .bough file's chunks. docs/format.md describes it.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../../object/text/string_internal.h"
#include "../schema_internal.h"
#include "chunk_internal.h"

#include <string.h>

enum {
    BOUGH_LONGEST_VARINT = 5,
    BOUGH_MOST_IDS = INT32_MAX, // a link spends one bit on saying how it counts
};

#define BOUGH_RARELY(condition) __builtin_expect(!!(condition), 0)

static inline uint8_t *bough_put_varint(uint8_t *at, uint32_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

// False if it runs past `end` or past 32 bits.
static inline bool bough_take_varint(const uint8_t **at, const uint8_t *end, uint32_t *number) {
    const uint8_t *next = *at;
    if (!BOUGH_RARELY(next >= end || *next >= 0x80)) {
        *number = *next;
        *at = next + 1;
        return true;
    }
    uint32_t value = 0;
    for (unsigned shift = 0; next < end; shift += 7) {
        uint32_t byte = *next++;
        if (BOUGH_RARELY(shift == 28 && byte > 15)) break;
        value |= (byte & 0x7F) << shift;
        if (byte >= 0x80) continue;
        *at = next;
        *number = value;
        return true;
    }
    return false;
}

// The same two for ids, whose length is mostly one byte or two and cannot be foreseen by the
// processor. There must be room to write two bytes.
static inline uint8_t *bough_put_id(uint8_t *at, uint32_t number) {
    if (number >= 1 << 14) return bough_put_varint(at, number);
    uint32_t more = number >= 0x80;
    uint16_t pair = (uint16_t)((number & 0x7F) | more << 7 | number >> 7 << 8);
    memcpy(at, &pair, sizeof pair);
    return at + 1 + more;
}

// 0 if it is malformed.
static inline uint32_t bough_take_id(const uint8_t **at, const uint8_t *end) {
    uint16_t pair = UINT16_MAX;
    uint32_t number = 0;
    if (end - *at >= 2) memcpy(&pair, *at, sizeof pair);
    if (BOUGH_RARELY((pair & 0x8080) == 0x8080))
        return bough_take_varint(at, end, &number) ? number : 0;
    uint32_t more = pair >> 7 & 1;
    *at += 1 + more;
    return (pair & 0x7FU) | (pair >> 1 & 0x3F80U & -more);
}

// Small numbers of either sign become small unsigned ones.
static inline uint32_t bough_zigzag(uint32_t bits) {
    return bits << 1 ^ -(bits >> 31);
}

static inline uint32_t bough_unzigzag(uint32_t number) {
    return number >> 1 ^ -(number & 1);
}

// Writes a value of a plain kind; there must be room for 48 bytes.
static inline uint8_t *bough_put_plain(uint8_t *at, BoughKind kind, const void *value) {
    switch (kind) {
    case BOUGH_KIND_BOOL: return bough_put_varint(at, *(const uint8_t *)value);
    case BOUGH_KIND_INT: return bough_put_varint(at, bough_zigzag(*(const uint32_t *)value));
    case BOUGH_KIND_UINT:
    case BOUGH_KIND_CHOICE: return bough_put_varint(at, *(const uint32_t *)value);
    default: return bough_put_bytes(at, value, bough_kind_size(kind));
    }
}

// Reads one as the file has it, so a choice keeps the file's number. False if it is malformed.
bool bough_take_plain(const uint8_t **at, const uint8_t *end, BoughKind kind, void *value);

// The TYPE chunk.
bool bough_write_types(BoughChunkWriter *chunks, const BoughSaveSchema *schema);
bool bough_read_types(BoughChunkFile *file, BoughFileSchema *schema);

// Arrays: a few numbers in the object's record, and the elements in DATA chunks.

typedef struct BoughArrayWriter {
    BoughChunkWriter *chunks;
    BoughBuffer data;
    BoughArrayCatalog catalog;
} BoughArrayWriter;

// Returns where the record goes on, or NULL. There must be room for four varints.
uint8_t *bough_put_array(BoughArrayWriter *writer, uint8_t *at, const BoughArray *array);
void bough_array_writer_free(BoughArrayWriter *writer);

typedef struct BoughArrayReader {
    BoughChunkFile *file;
    BoughChunkCursor data;
    uint64_t bytes_taken;
    BOUGH_VECTOR(BoughArray *) arrays;
} BoughArrayReader;

// Returns a new reference, or NULL.
BoughArray *bough_take_array(BoughArrayReader *reader, const uint8_t **at, const uint8_t *end,
                             const BoughField *field);
void bough_array_reader_free(BoughArrayReader *reader);

bool bough_fail_malformed(BoughError *error);
void *bough_read_binary(BoughReadContext *context, const uint8_t *bytes, size_t size);
bool bough_write_binary(BoughWriteContext *context, BoughObject *top);
