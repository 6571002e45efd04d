// The binary form, in either byte order.
#include "document_internal.h"

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/platform/search_internal.h"

#include <libdeflate.h>

static const char SIGNATURE[] = "Kaydara FBX Binary";

enum {
    SIGNATURE_END_AT = 20,
    BYTE_ORDER_AT = 22,
    HEADER_SIZE = 27,
    WIDE_VERSION = 7500,    // from which a record's three sizes have 64 bits
    ARRAY_HEADER_SIZE = 13, // the type's code, the count, the encoding, and the stored size
    MOST_INFLATION = 1032,  // of deflate
};

bool fbx_is_binary(const uint8_t *bytes, size_t size) {
    return size >= strlen(SIGNATURE) && memcmp(bytes, SIGNATURE, strlen(SIGNATURE)) == 0;
}

static uint64_t word_at(const FbxDocument *document, const uint8_t *bytes, size_t size) {
    if (!document->big_endian) return bough_le(bytes, size);
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) word = word << 8 | bytes[i];
    return word;
}

// Of a number, by its code in upper case; 0 if the code is no number's.
static size_t size_of(int code) {
    switch (code) {
    case 'B':
    case 'C':
    case 'Z': return 1;
    case 'Y': return 2;
    case 'I':
    case 'F': return 4;
    case 'L':
    case 'D': return 8;
    default: return 0;
    }
}

static FbxValue number_at(const FbxDocument *document, int code, const uint8_t *bytes) {
    uint64_t word = word_at(document, bytes, size_of(code));
    FbxValue value = {.kind = code == 'F' || code == 'D' ? FBX_REAL : FBX_INTEGER};
    if (code == 'F') {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)word}, sizeof single);
        value.real = single;
    } else if (code == 'D') {
        memcpy(&value.real, &word, sizeof word);
    } else {
        value.integer = code == 'Y' ? (int16_t)word : code == 'I' ? (int32_t)word : (int64_t)word;
    }
    return value;
}

// A name is stored as "name\0\1Class", and becomes "Class::name" as in text.
static const char *text_at(FbxDocument *document, const uint8_t *bytes, size_t size) {
    char *text = fbx_copy_text(document, bytes, size);
    const uint8_t *mark = bough_find_bytes(bytes, size, "\0\1", 2);
    if (!text || !mark) return text;
    size_t name_size = (size_t)(mark - bytes), class_size = size - name_size - 2;
    memcpy(text, mark + 2, class_size);
    text[class_size] = text[class_size + 1] = ':';
    memcpy(text + class_size + 2, bytes, name_size);
    return text;
}

// Returns the bytes that the value takes, or 0 on failure. `room` is not 0.
static size_t read_value(FbxDocument *document, const FbxRecord *record, const uint8_t *bytes,
                         size_t room, FbxValue *value) {
    int code = bytes[0];
    bool is_array = code >= 'a' && size_of(code - 'a' + 'A'), is_run = code == 'S' || code == 'R';
    size_t header = is_array ? ARRAY_HEADER_SIZE : is_run ? 5 : 1 + size_of(code);
    if (header == 1) return fbx_fail(document, record, "a value has the unknown type %d", code);
    uint64_t size =
        header <= room && (is_array || is_run) ? word_at(document, bytes + header - 4, 4) : 0;
    if (header + size > room || header + size > UINT32_MAX)
        return fbx_fail(document, record, "a value runs past the end of '%.60s'", record->name);
    if (is_array)
        *value = (FbxValue){FBX_ARRAY, (uint32_t)(header + size), .bytes = bytes};
    else if (!is_run)
        *value = number_at(document, code, bytes + 1);
    else if (code == 'R' || fbx_same(record->name, "Content"))
        *value = (FbxValue){FBX_BYTES, (uint32_t)size, .bytes = bytes + header};
    else
        *value = (FbxValue){FBX_TEXT, (uint32_t)size,
                            .text = text_at(document, bytes + header, (size_t)size)};
    return document->failed ? 0 : header + (size_t)size;
}

static bool read_values(FbxDocument *document, FbxRecord *record, const uint8_t *bytes, size_t size,
                        uint64_t count) {
    if (count > size / 2)
        return fbx_fail(document, record, "'%.60s' has no room for its values", record->name);
    FbxValue *values = fbx_allocate(document, (size_t)count, sizeof *values);
    for (size_t i = 0, at = 0; values && i < count && !document->failed; i++) {
        if (at == size) return fbx_fail(document, record, "'%.60s' lacks a value", record->name);
        at += read_value(document, record, bytes + at, size - at, &values[i]);
    }
    if (document->failed) return false;
    record->values = values;
    record->value_count = (size_t)count;
    return true;
}

static bool fail_short(FbxDocument *document, const FbxRecord *parent, size_t at) {
    return fbx_fail(document, &(FbxRecord){.place = at}, "%s",
                    parent->parent ? "a record runs past the end of the one that holds it"
                                   : "the file is cut short");
}

bool fbx_parse_binary(FbxDocument *document, const uint8_t *bytes, size_t size) {
    FbxRecord *parent = &document->top;
    if (size < HEADER_SIZE) return fail_short(document, parent, size);
    if (bytes[SIGNATURE_END_AT] != 0)
        return fbx_fail(document, NULL,
                        "its zero bytes are gone, as if an editor had saved it as text");
    document->big_endian = bytes[BYTE_ORDER_AT];
    document->version = (uint32_t)word_at(document, bytes + BYTE_ORDER_AT + 1, 4);
    size_t width = document->version >= WIDE_VERSION ? 8 : 4, header = 3 * width + 1;
    parent->end = size;
    for (size_t at = HEADER_SIZE;;) {
        while (parent->parent && at == parent->end) parent = parent->parent;
        if (parent->end - at < header) return fail_short(document, parent, at);
        uint64_t end = word_at(document, bytes + at, width);
        // A record of zeros ends each list. A footer follows the last.
        if (!end && !parent->parent) return true;
        if (!end) {
            at = parent->end;
            continue;
        }
        uint64_t count = word_at(document, bytes + at + width, width);
        uint64_t length = word_at(document, bytes + at + 2 * width, width);
        size_t name_size = bytes[at + header - 1], start = at + header + name_size;
        if (end > parent->end) return fail_short(document, parent, at);
        if (start > end || length > end - start)
            return fbx_fail(document, &(FbxRecord){.place = at}, "a record's sizes do not agree");
        parent = fbx_add_record(document, parent, bytes + at + header, name_size, at);
        if (!parent || !read_values(document, parent, bytes + start, (size_t)length, count))
            return false;
        parent->end = (size_t)end;
        at = start + (size_t)length;
    }
}

static bool inflate_into(FbxDocument *document, const FbxRecord *record, uint8_t *out,
                         size_t size) {
    if (!document->inflater) document->inflater = libdeflate_alloc_decompressor();
    if (!document->inflater) return fbx_fail_memory(document);
    const FbxValue *value = record->values;
    return libdeflate_zlib_decompress(document->inflater, value->bytes + ARRAY_HEADER_SIZE,
                                      value->size - ARRAY_HEADER_SIZE, out, size,
                                      NULL) == LIBDEFLATE_SUCCESS ||
           fbx_fail(document, record, "'%.60s' does not inflate to the size that it states",
                    record->name);
}

double *fbx_unpack_array(FbxDocument *document, const FbxRecord *record, size_t *count) {
    const uint8_t *bytes = record->values->bytes, *from = bytes + ARRAY_HEADER_SIZE;
    int code = bytes[0] - 'a' + 'A';
    uint64_t length = word_at(document, bytes + 1, 4), encoding = word_at(document, bytes + 5, 4);
    uint64_t width = size_of(code), stored = record->values->size - ARRAY_HEADER_SIZE;
    if (encoding > 1)
        fbx_fail(document, record, "'%.60s' is packed in an unknown way", record->name);
    else if (length * width > stored * (encoding ? MOST_INFLATION : 1))
        fbx_fail(document, record, "'%.60s' has no room for its %zu numbers", record->name,
                 (size_t)length);
    double *items = fbx_allocate(document, (size_t)length, sizeof *items);
    if (!items) return NULL;
    if (encoding && length) {
        if (!inflate_into(document, record, (uint8_t *)items, (size_t)(length * width)))
            return NULL;
        from = (const uint8_t *)items;
    }
    // Backwards, since inflated numbers widen in place.
    for (size_t i = (size_t)length; i--;) {
        FbxValue value = number_at(document, code, from + i * width);
        items[i] = value.kind == FBX_REAL ? value.real : (double)value.integer;
    }
    *count = (size_t)length;
    return items;
}
