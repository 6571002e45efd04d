#include "vertices_internal.h"

#include "../../object/access.h"
#include "../../object/containers/sort_internal.h"
#include "../../object/memory.h"

#include <string.h>

enum {
    MOST_NORMALS_TRIED = 64
};

// Any order will do, so long as it is total and -0 equals 0.
static int compare_rows(const void *array, size_t width, size_t a, size_t b) {
    const uint32_t *words = array, minus_zero = 0x80000000;
    for (size_t i = 0; array && i < width; i++) {
        uint32_t left = words[a * width + i], right = words[b * width + i];
        if (left == minus_zero) left = 0;
        if (right == minus_zero) right = 0;
        if (left != right) return left < right ? -1 : 1;
    }
    return 0;
}

static int compare_places(const BoughGeometryData *data, size_t a, size_t b) {
    int order = compare_rows(data->positions, 3, a, b);
    if (!order) order = compare_rows(data->joints, data->influences, a, b);
    if (!order) order = compare_rows(data->weights, data->influences, a, b);
    for (size_t i = 0; !order && i < data->morph_count; i++)
        order = compare_rows(data->morph_positions + i * data->vertex_count, 3, a, b);
    return order;
}

static int compare_wedges(const BoughGeometryData *data, size_t a, size_t b) {
    int order = compare_places(data, a, b);
    if (!order) order = compare_rows(data->uvs[0], 2, a, b);
    if (!order) order = compare_rows(data->uvs[1], 2, a, b);
    if (!order) order = compare_rows(data->uv2, 2, a, b);
    return order ? order : compare_rows(data->colors, 4, a, b);
}

static int by_wedge(const void *left, const void *right, void *data) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    int order = compare_wedges(data, a, b);
    return order ? order : (a > b) - (a < b);
}

bool bough_weld(BoughWeld *weld, const BoughGeometryData *data) {
    size_t count = data->vertex_count;
    uint32_t *words = bough_allocate(count, 4 * sizeof *words);
    *weld = (BoughWeld){0};
    if (!words) return false;
    *weld = (BoughWeld){data, words, words + count, words + 2 * count};
    uint32_t *sorted = words + 3 * count;
    for (uint32_t i = 0; i < count; i++) sorted[i] = i;
    bough_sort_with(sorted, count, sizeof *sorted, by_wedge, (void *)data);
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = sorted[i], last = sorted[i ? i - 1 : 0];
        weld->place[vertex] = weld->wedge[vertex] = weld->next[vertex] = vertex;
        if (!i || compare_places(data, last, vertex)) continue;
        weld->place[vertex] = weld->place[last];
        if (compare_wedges(data, last, vertex)) continue;
        weld->wedge[vertex] = weld->next[vertex] = weld->wedge[last];
        weld->next[last] = vertex;
    }
    return true;
}

void bough_weld_free(BoughWeld *weld) {
    bough_free(weld->place);
}

uint32_t bough_weld_facing(const BoughWeld *weld, uint32_t vertex, BoughVec3 normal) {
    const BoughVec3 *normals = weld->data->normals;
    uint32_t best = vertex, each = weld->next[vertex];
    for (size_t i = 0; normals && each != vertex && i < MOST_NORMALS_TRIED; i++) {
        if (bough_vec3_dot(normals[each], normal) > bough_vec3_dot(normals[best], normal))
            best = each;
        each = weld->next[each];
    }
    return best;
}

typedef struct Attribute {
    const char *field;
    const void *values;
    size_t width, copies;
} Attribute;

// `numbers` has each vertex's place in the part, plus one; or 0.
static bool copy_attribute(BoughGeometry *part, Attribute attribute, const uint32_t *numbers,
                           size_t vertices, size_t used, BoughError *error) {
    if (!attribute.values || !attribute.copies || !used) return true;
    size_t width = attribute.width;
    if (!bough_set_array(part, attribute.field, NULL, used * attribute.copies, width, error))
        return false;
    uint32_t *out = bough_edit_array(part, attribute.field, error);
    const uint32_t *from = attribute.values;
    for (size_t copy = 0; out && copy < attribute.copies; copy++)
        for (size_t i = 0; i < vertices; i++, from += width)
            if (numbers[i])
                memcpy(out + (copy * used + numbers[i] - 1) * width, from, width * sizeof *out);
    return out != NULL;
}

static bool fill_part(BoughGeometry *part, const BoughGeometryData *data, uint32_t *numbers,
                      size_t index_count, BoughError *error) {
    const Attribute attributes[] = {
        {"positions", data->positions, 3, 1},
        {"normals", data->normals, 3, 1},
        {"colors", data->colors, 4, 1},
        {"uv0", data->uvs[0], 2, 1},
        {"uv1", data->uvs[1], 2, 1},
        {"bough:uv2", data->uv2, 2, 1},
        {"joints", data->joints, data->influences, 1},
        {"weights", data->weights, data->influences, 1},
        {"morph_positions", data->morph_positions, 3, data->morph_count},
        {"morph_normals", data->morph_normals, 3, data->morph_count}};
    uint32_t *indices = bough_edit_array(part, "indices", error), used = 0;
    if (!indices) return false;
    for (size_t i = 0; i < index_count; i++) {
        if (!numbers[indices[i]]) numbers[indices[i]] = ++used;
        indices[i] = numbers[indices[i]] - 1;
    }
    for (size_t i = 0; i < BOUGH_COUNT_OF(attributes); i++)
        if (!copy_attribute(part, attributes[i], numbers, data->vertex_count, used, error))
            return false;
    return true;
}

BoughGeometry *bough_geometry_part(const BoughGeometryData *data, const uint32_t *indices,
                                   size_t index_count, BoughError *error) {
    uint32_t *numbers = bough_allocate(data->vertex_count, sizeof *numbers);
    BoughGeometry *part = numbers ? bough_object_new(BOUGH_TYPE(BoughVertexGeometry), error) : NULL;
    if (!numbers) bough_fail_memory(error);
    bool ok = part && bough_set_array(part, "indices", indices, index_count, 1, error) &&
              fill_part(part, data, numbers, index_count, error) && bough_validate(part, error);
    bough_free(numbers);
    if (ok) return part;
    bough_release(part);
    return NULL;
}
