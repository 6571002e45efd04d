// What a NIF file is held in, and taking its bytes.
#include "file_internal.h"

#include "../../../object/containers/sizes_internal.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CHUNK_SIZE = 16384,
};

typedef struct NifChunk {
    struct NifChunk *earlier;
    size_t used, size;
    uint8_t bytes[];
} Chunk;

void *bough_nif_allocate(NifFile *file, size_t count, size_t size) {
    if (bough_size_product(count, size) > PTRDIFF_MAX) return bough_fail_memory(file->error), NULL;
    size_t wanted = (count * size + 7) & ~(size_t)7;
    Chunk *chunk = file->chunks;
    if (!chunk || wanted > chunk->size - chunk->used) {
        size_t room = wanted > CHUNK_SIZE ? wanted : CHUNK_SIZE;
        if (file->context && !bough_read_charge_bytes(file->context, room)) return NULL;
        chunk = bough_allocate(1, sizeof *chunk + room);
        if (!chunk) return bough_fail_memory(file->error), NULL;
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
    bough_free(file->type_names.texts.items);
    bough_free(file->type_names.numbers.entries);
    bough_free(file->strings.texts.items);
    bough_free(file->strings.numbers.entries);
    bough_free(file->added.items);
    bough_free(file->addresses.entries);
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
    bough_error_at_offset(file->error, block->offset);
    return bough_error_in_part(file->error, "block %" PRIu32 " (%.128s, version %s)", block->index,
                               block->type_name ? block->type_name : "of no type",
                               bough_nif_version_text(file->version, version));
}

bool bough_nif_take(NifFile *file, uint64_t count, uint32_t stride, NifValue *value) {
    size_t left = file->end - file->at;
    *value = (NifValue){.stride = stride, .bytes = file->bytes + file->at};
    if (count <= left / stride) {
        value->count = (size_t)count;
        file->at += count * stride;
        return true;
    }
    bough_fail(file->error, BOUGH_ERROR_INVALID,
               "it is cut short or damaged: %.0f more bytes are called for, and %zu are left",
               (double)count * stride, left);
    return bough_error_at_offset(file->error, file->at);
}

bool bough_nif_take_counted(NifFile *file, uint32_t width, uint32_t stride, NifValue *value) {
    return bough_nif_take(file, 1, width, value) &&
           bough_nif_take(file, nif_uint_at(value, 0), stride, value);
}

bool bough_nif_take_number(NifFile *file, uint32_t width, uint32_t *number) {
    NifValue value;
    bool ok = bough_nif_take(file, 1, width, &value);
    *number = nif_uint_at(&value, 0);
    return ok;
}

bool bough_nif_could_hold(NifFile *file, uint32_t count, uint32_t least_size) {
    NifValue value;
    size_t at = file->at;
    bool ok = bough_nif_take(file, count, least_size, &value);
    file->at = at;
    return ok;
}

static bool number_texts(NifTable *table) {
    for (; table->numbered < table->texts.count; table->numbered++) {
        const NifValue *text = &table->texts.items[table->numbered];
        BoughDictionaryEntry *entry =
            bough_dictionary_entry(&table->numbers, text->bytes, text->count);
        if (!entry) return false;
        if (!entry->number) entry->number = table->numbered + 1;
    }
    return true;
}

uint32_t bough_nif_intern(NifFile *file, NifTable *table, const void *text, size_t size) {
    if (!number_texts(table)) return bough_fail_memory(file->error), NIF_NONE;
    const BoughDictionaryEntry *entry = bough_dictionary_find(&table->numbers, text, size);
    if (entry) return (uint32_t)entry->number - 1;
    uint8_t *copy = bough_nif_allocate(file, size, 1);
    if (!copy) return NIF_NONE;
    NifValue added = {.bytes = memcpy(copy, text, size), .count = size, .stride = 1};
    if (!BOUGH_PUSH(table->texts, added)) return bough_fail_memory(file->error), NIF_NONE;
    if (table == &file->strings && size > file->longest_string)
        file->longest_string = (uint32_t)size;
    return (uint32_t)table->texts.count - 1;
}
