// Arrays in the binary stream. Equal ones are stored once, whether or not they were shared, and
// whole numbers take as few bytes as the largest needs.
#include "../../object/containers/little_endian_internal.h"
#include "../../object/containers/vector_internal.h"
#include "binary_internal.h"

static size_t stored_size(const BoughArray *array) {
    if (array->element != BOUGH_ELEMENT_UINT) return bough_element_size(array->element);
    const uint32_t *numbers = bough_array_data(array);
    uint32_t all = 0;
    for (size_t i = 0, length = bough_array_length(array); i < length; i++) all |= numbers[i];
    return all <= UINT8_MAX ? 1 : all <= UINT16_MAX ? 2 : 4;
}

static void narrow(uint8_t *out, const uint32_t *numbers, size_t count, size_t size) {
    if (size == 1)
        for (size_t i = 0; i < count; i++) out[i] = (uint8_t)numbers[i];
    else
        for (size_t i = 0; i < count; i++) memcpy(out + 2 * i, &numbers[i], 2);
}

static bool put_elements(BoughArrayWriter *writer, const BoughArray *array, size_t size) {
    const uint8_t *from = bough_array_data(array);
    size_t whole = bough_element_size(array->element);
    BoughBuffer *data = &writer->data;
    for (size_t left = bough_array_length(array), count; left; left -= count) {
        count = (BOUGH_CHUNK_TARGET - data->count + size - 1) / size;
        if (count > left) count = left;
        if (!BOUGH_RESERVE(*data, data->count + count * size))
            return bough_fail_memory(writer->chunks->context->error);
        if (size == whole)
            memcpy(data->items + data->count, from, count * size);
        else
            narrow(data->items + data->count, (const uint32_t *)from, count, size);
        data->count += count * size;
        from += count * whole;
        if (data->count >= BOUGH_CHUNK_TARGET &&
            !bough_chunks_write(writer->chunks, BOUGH_CHUNK_DATA, 0, data))
            return false;
    }
    return true;
}

uint8_t *bough_put_array(BoughArrayWriter *writer, uint8_t *at, const BoughArray *array) {
    size_t written = writer->catalog.by_content.count;
    size_t number = bough_catalog_array(&writer->catalog, array);
    if (!number) {
        bough_fail_memory(writer->chunks->context->error);
        return NULL;
    }
    if (number <= written) return bough_put_varint(at, (uint32_t)number);
    at = bough_put_varint(at, 0);
    size_t size = stored_size(array);
    at = bough_put_varint(bough_put_varint(at, array->rows), array->width);
    return put_elements(writer, array, size) ? bough_put_varint(at, (uint32_t)size) : NULL;
}

void bough_array_writer_free(BoughArrayWriter *writer) {
    bough_free(writer->data.items);
    bough_array_catalog_free(&writer->catalog);
}

static bool take_bytes(BoughArrayReader *reader, uint8_t *out, size_t size) {
    BoughChunkCursor *data = &reader->data;
    reader->bytes_taken += size;
    for (size_t count; size; size -= count, out += count) {
        if (data->at == data->end && !bough_chunks_next(reader->file, data)) return false;
        count = (size_t)(data->end - data->at) < size ? (size_t)(data->end - data->at) : size;
        memcpy(out, data->at, count);
        data->at += count;
    }
    return true;
}

// In place, so from the end.
static void widen(uint32_t *numbers, size_t count, size_t size) {
    const uint8_t *bytes = (const uint8_t *)numbers;
    if (size == 1)
        for (size_t i = count; i--;) numbers[i] = bytes[i];
    else
        for (size_t i = count; i--;) numbers[i] = (uint32_t)bough_le(bytes + 2 * i, 2);
}

static bool take_new(BoughArrayReader *reader, const uint8_t **at, const uint8_t *end,
                     const BoughField *field) {
    BoughReadContext *context = reader->file->context;
    uint32_t rows, width, size, whole = (uint32_t)bough_element_size(field->element);
    if (!bough_take_varint(at, end, &rows) || !bough_take_varint(at, end, &width) ||
        !bough_take_varint(at, end, &size) || !rows || !width ||
        !(size == whole || (field->element == BOUGH_ELEMENT_UINT && (size == 1 || size == 2))))
        return bough_fail_malformed(context->error);
    uint64_t length = (uint64_t)rows * width;
    if (length > (reader->file->sizes[BOUGH_CHUNK_DATA] - reader->bytes_taken) / size)
        return bough_fail(context->error, BOUGH_ERROR_INVALID,
                          "%s has %u rows of %u, which is more data than the file holds",
                          field->name, rows, width);
    if (!bough_read_charge_bytes(context, length * (whole - size))) return false;
    BoughArray *array = bough_array_new(field->element, rows, width, NULL);
    if (!array || !BOUGH_PUSH(reader->arrays, array)) {
        bough_array_release(array);
        return bough_fail_memory(context->error);
    }
    if (!take_bytes(reader, bough_array_to_write(array), (size_t)length * size)) return false;
    if (size < whole) widen(bough_array_to_write(array), (size_t)length, size);
    return true;
}

static bool check_fit(const BoughArray *array, const BoughField *field, BoughError *error) {
    if (array->element != field->element)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s takes an array of %s, not of %s",
                          field->name, bough_element_name(field->element),
                          bough_element_name(array->element));
    return !field->width || array->width == field->width ||
           bough_fail(error, BOUGH_ERROR_INVALID, "each row of %s takes %u numbers, not %u",
                      field->name, field->width, array->width);
}

BoughArray *bough_take_array(BoughArrayReader *reader, const uint8_t **at, const uint8_t *end,
                             const BoughField *field) {
    BoughReadContext *context = reader->file->context;
    uint32_t number;
    if (!bough_take_varint(at, end, &number) || number > reader->arrays.count) {
        bough_fail(context->error, BOUGH_ERROR_INVALID, "%s names an array that is not there",
                   field->name);
        return NULL;
    }
    if (!number && !take_new(reader, at, end, field)) return NULL;
    const BoughArray *array = reader->arrays.items[(number ? number : reader->arrays.count) - 1];
    bool ok = check_fit(array, field, context->error) &&
              (!number || bough_read_charge_reuse(context, array));
    return ok ? bough_array_retain(array) : NULL;
}

void bough_array_reader_free(BoughArrayReader *reader) {
    for (size_t i = 0; i < reader->arrays.count; i++) bough_array_release(reader->arrays.items[i]);
    bough_free(reader->arrays.items);
    bough_chunk_cursor_free(&reader->data);
}
