// Accessors: typed rows in a buffer view, perhaps normalised or sparse, as floats or integers.
#include "read_internal.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are copied as they lie");

typedef struct Layout {
    size_t component, width;
    bool normalized;
} Layout;

typedef struct Rows {
    const uint8_t *data;
    size_t count, stride;
} Rows;

// 0 if it is no component type.
static size_t component_size(size_t component) {
    switch (component) {
    case BOUGH_GLTF_INT8:
    case BOUGH_GLTF_UINT8: return 1;
    case BOUGH_GLTF_INT16:
    case BOUGH_GLTF_UINT16: return 2;
    case BOUGH_GLTF_UINT32:
    case BOUGH_GLTF_FLOAT: return 4;
    default: return 0;
    }
}

#define CONVERT(From, expression)                                                                  \
    for (size_t row = 0; row < rows.count; row++)                                                  \
        for (size_t i = 0; i < layout.width; i++) {                                                \
            From x;                                                                                \
            memcpy(&x, rows.data + row * rows.stride + i * sizeof x, sizeof x);                    \
            *out++ = (expression);                                                                 \
        }                                                                                          \
    break

static void convert_floats(Layout layout, Rows rows, float *out) {
    bool unit = layout.normalized;
    switch (layout.component) {
    case BOUGH_GLTF_INT8: CONVERT(int8_t, !unit ? (float)x : x < -127 ? -1 : (float)x / 127);
    case BOUGH_GLTF_UINT8: CONVERT(uint8_t, (float)x / (unit ? 255.0F : 1));
    case BOUGH_GLTF_INT16: CONVERT(int16_t, !unit ? (float)x : x < -32767 ? -1 : (float)x / 32767);
    case BOUGH_GLTF_UINT16: CONVERT(uint16_t, (float)x / (unit ? 65535.0F : 1));
    case BOUGH_GLTF_UINT32: CONVERT(uint32_t, (float)x);
    default: CONVERT(float, x);
    }
}

// Some writers store joints as floats. What cannot be an index becomes one that is out of range.
static void convert_integers(Layout layout, Rows rows, uint32_t *out) {
    switch (layout.component) {
    case BOUGH_GLTF_INT8:
    case BOUGH_GLTF_UINT8: CONVERT(uint8_t, x);
    case BOUGH_GLTF_INT16:
    case BOUGH_GLTF_UINT16: CONVERT(uint16_t, x);
    case BOUGH_GLTF_UINT32: CONVERT(uint32_t, x);
    default: CONVERT(float, x >= 0 && x < 0x1p32F ? (uint32_t)x : UINT32_MAX);
    }
}

static void convert(Layout layout, Rows rows, BoughArray *array, size_t first_row) {
    void *out = (uint32_t *)bough_array_to_write(array) + first_row * layout.width;
    if (array->element == BOUGH_ELEMENT_FLOAT)
        convert_floats(layout, rows, out);
    else
        convert_integers(layout, rows, out);
}

static size_t read_component(BoughGltfReader *reader, const BoughJson *json) {
    size_t component = bough_gltf_size(reader, json, "componentType", BOUGH_GLTF_REQUIRED);
    if (!component_size(component))
        bough_gltf_fail(reader, json, "%zu is not a componentType", component);
    return component;
}

// `json` is an accessor or a part of a sparse one.
static bool find_rows(BoughGltfReader *reader, const BoughJson *json, const BoughJson *view_index,
                      Layout layout, Rows *rows) {
    const BoughGltfItem *view = bough_gltf_view(reader, view_index);
    size_t offset = bough_gltf_size(reader, json, "byteOffset", 0);
    size_t size = layout.width * component_size(layout.component);
    if (!view || !size || reader->failed) return false;
    size_t room = view->bytes.size;
    rows->stride = view->stride ? view->stride : size;
    if (rows->stride < size)
        return bough_gltf_fail(reader, json,
                               "its elements take %zu bytes, but its view's byteStride is %zu",
                               size, rows->stride);
    if (!rows->count) return true;
    if ((uint64_t)offset + size > room || rows->count - 1 > (room - offset - size) / rows->stride)
        return bough_gltf_fail(reader, json,
                               "%zu elements from byte %zu do not fit in a view of %zu bytes",
                               rows->count, offset, room);
    rows->data = view->bytes.data + offset;
    return true;
}

static void apply_sparse(BoughGltfReader *reader, const BoughJson *sparse, Layout layout,
                         BoughArray *array) {
    const BoughJson *indices = bough_gltf_need(reader, sparse, "indices");
    const BoughJson *values = bough_gltf_need(reader, sparse, "values");
    Layout index_layout = {read_component(reader, indices), .width = 1};
    Rows places = {.count = bough_gltf_size(reader, sparse, "count", BOUGH_GLTF_REQUIRED)};
    Rows rows = places;
    if (places.count > array->rows)
        bough_gltf_fail(reader, sparse, "it replaces %zu of %u elements", places.count,
                        array->rows);
    if (!find_rows(reader, indices, bough_gltf_need(reader, indices, "bufferView"), index_layout,
                   &places) ||
        !find_rows(reader, values, bough_gltf_need(reader, values, "bufferView"), layout, &rows))
        return;
    for (size_t i = 0; places.data && rows.data && i < places.count; i++) {
        uint32_t place;
        convert_integers(index_layout, (Rows){places.data + i * places.stride, .count = 1}, &place);
        if (place >= array->rows) {
            bough_gltf_fail(reader, indices, "one is %u, but the accessor has %u elements", place,
                            array->rows);
            return;
        }
        convert(layout, (Rows){rows.data + i * rows.stride, .count = 1}, array, place);
    }
}

// Nothing that is read has the type MAT2 or MAT3, whose columns may be padded.
static BoughArray *decode(BoughGltfReader *reader, const BoughGltfItem *accessor,
                          BoughElement element) {
    const BoughJson *json = accessor->json;
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const size_t widths[] = {1, 2, 3, 4, 16};
    Layout layout = {.component = read_component(reader, json)};
    layout.width = widths[bough_gltf_choice(reader, json, "type", types, BOUGH_GLTF_REQUIRED)];
    layout.normalized = bough_gltf_bool(reader, json, "normalized", false);
    Rows rows = {.count = bough_gltf_size(reader, json, "count", BOUGH_GLTF_REQUIRED)};
    const BoughJson *view_index = bough_gltf_member(reader, json, "bufferView");
    const BoughGltfUnpacked *unpacked = accessor->unpacked;
    if (unpacked) {
        if (unpacked->width < layout.width)
            bough_gltf_fail(reader, json, "its Draco data has %zu numbers an element, not %zu",
                            unpacked->width, layout.width);
        // Writers count the vertices before compression, which may split or join them.
        rows = (Rows){unpacked->data, unpacked->count, unpacked->stride};
        layout.component = unpacked->component;
    } else if (view_index && !find_rows(reader, json, view_index, layout, &rows)) {
        return NULL;
    }

    size_t native = element == BOUGH_ELEMENT_FLOAT ? BOUGH_GLTF_FLOAT : BOUGH_GLTF_UINT32;
    bool as_it_lies = layout.component == native && rows.stride == 4 * layout.width;
    BoughArray *array = bough_gltf_new_array(reader, json, element, rows.count, layout.width,
                                             as_it_lies ? rows.data : NULL);
    if (!array) return NULL;
    if (rows.data && !as_it_lies) convert(layout, rows, array, 0);
    const BoughJson *sparse = bough_gltf_object(reader, json, "sparse");
    if (sparse) apply_sparse(reader, sparse, layout, array);
    return array;
}

static BoughArray *read_accessor(BoughGltfReader *reader, const BoughJson *index, size_t width,
                                 BoughElement element) {
    BoughGltfItem *accessor = bough_gltf_item(reader, BOUGH_GLTF_ACCESSORS, index);
    if (!accessor) return NULL;
    BoughArray **array = element == BOUGH_ELEMENT_FLOAT ? &accessor->floats : &accessor->integers;
    if (!*array) *array = decode(reader, accessor, element);
    if (*array && width && (*array)->width != width)
        bough_gltf_fail(reader, index, "its accessor has %u numbers an element, but needs %zu",
                        (*array)->width, width);
    return reader->failed ? NULL : *array;
}

BoughArray *bough_gltf_read_floats(BoughGltfReader *reader, const BoughJson *index, size_t width) {
    return read_accessor(reader, index, width, BOUGH_ELEMENT_FLOAT);
}

BoughArray *bough_gltf_read_integers(BoughGltfReader *reader, const BoughJson *index,
                                     size_t width) {
    return read_accessor(reader, index, width, BOUGH_ELEMENT_UINT);
}
