// The one buffer, with a view for each accessor and image.
#include "write_internal.h"

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/text/string_internal.h"

#include <math.h>
#include <string.h>

void *bough_gltf_scratch(BoughGltfWriter *writer, size_t count, size_t size) {
    void *memory = writer->context->failed ? NULL : bough_allocate(count, size);
    bough_gltf_memory_ok(writer, memory);
    return memory;
}

// Copies the bytes to just past the buffer's end, with zeros up to a multiple of four.
static uint8_t *stage(BoughGltfWriter *writer, const void *bytes, size_t size) {
    if (!bough_gltf_memory_ok(writer,
                              BOUGH_RESERVE(writer->binary, writer->binary.count + size + 3)))
        return NULL;
    uint8_t *staged = writer->binary.items + writer->binary.count;
    memset(bough_put_bytes(staged, bytes, size), 0, 3);
    return staged;
}

static size_t keep_staged(BoughGltfWriter *writer, size_t size, size_t target) {
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset",
                             (json_int_t)writer->binary.count, "byteLength", (json_int_t)size);
    if (target) bough_gltf_put(writer, view, "target", bough_gltf_index(target));
    writer->binary.count += (size + 3) / 4 * 4;
    return bough_gltf_add(writer, "bufferViews", view);
}

size_t bough_gltf_add_view(BoughGltfWriter *writer, const void *bytes, size_t size, size_t target) {
    return stage(writer, bytes, size) ? keep_staged(writer, size, target) : 0;
}

static void put_bounds(BoughGltfWriter *writer, json_t *json, const float *numbers,
                       BoughGltfAccessor accessor) {
    float low[4], high[4];
    for (size_t k = 0; k < accessor.width; k++) {
        low[k] = high[k] = numbers[k];
        for (size_t i = k; i < accessor.count * accessor.width; i += accessor.width) {
            if (numbers[i] < low[k]) low[k] = numbers[i];
            if (numbers[i] > high[k]) high[k] = numbers[i];
        }
    }
    bough_gltf_put(writer, json, "min", bough_gltf_numbers(low, accessor.width));
    bough_gltf_put(writer, json, "max", bough_gltf_numbers(high, accessor.width));
}

// Never 0. Its low bits say exactly how the bytes are used, so only they need comparing.
static uintptr_t key_of(const uint8_t *staged, size_t size, BoughGltfAccessor accessor) {
    uint64_t hash = bough_hash_bytes(staged, size);
    size_t use = (accessor.component - BOUGH_GLTF_INT8) << 8 | accessor.width << 3 |
                 (accessor.target & 3) << 1 | accessor.bounded;
    return (uintptr_t)(hash >> 11 << 11 | use);
}

static size_t member_size(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static bool holds(const BoughGltfWriter *writer, size_t index, const uint8_t *bytes, size_t size) {
    const json_t *accessor = bough_gltf_element(writer, "accessors", index);
    const json_t *view =
        bough_gltf_element(writer, "bufferViews", member_size(accessor, "bufferView"));
    return member_size(view, "byteLength") == size &&
           memcmp(writer->binary.items + member_size(view, "byteOffset"), bytes, size) == 0;
}

size_t bough_gltf_add_accessor(BoughGltfWriter *writer, BoughGltfAccessor accessor) {
    static const char *const types[] = {"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"};
    if (!accessor.component) accessor.component = BOUGH_GLTF_FLOAT;
    size_t length = accessor.count * accessor.width;
    size_t size = length * (accessor.component == BOUGH_GLTF_UINT16 ? 2 : 4);
    uint8_t *staged = stage(writer, accessor.data, size);
    if (!staged) return 0;
    float *numbers = (float *)staged;
    bool finite = true;
    for (size_t i = 0; accessor.component == BOUGH_GLTF_FLOAT && i < length; i++) {
        finite &= isfinite(numbers[i]) != 0;
        if (!isfinite(numbers[i])) numbers[i] = 0;
    }
    if (!finite) bough_gltf_lose(writer, NULL, "numbers that are not finite");

    // NOLINTNEXTLINE(performance-no-int-to-ptr): the map only compares its keys
    const void *key = (void *)key_of(staged, size, accessor);
    BoughMapEntry *known = bough_map_entry(&writer->accessor_of, key);
    if (!bough_gltf_memory_ok(writer, known)) return 0;
    if (known->number && holds(writer, known->number - 1, staged, size)) return known->number - 1;
    json_t *json = json_pack("{sIsIsIss}", "bufferView",
                             (json_int_t)keep_staged(writer, size, accessor.target),
                             "componentType", (json_int_t)accessor.component, "count",
                             (json_int_t)accessor.count, "type", types[accessor.width % 16]);
    if (accessor.bounded) put_bounds(writer, json, numbers, accessor);
    size_t index = bough_gltf_add(writer, "accessors", json);
    known->number = index + 1;
    return index;
}
