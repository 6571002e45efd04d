#include "../../../object/array_internal.h"
#include "../../../object/links_internal.h"
#include "../../../scene/geometry.h"
#include "../../../scene/states/image_internal.h"
#include "pager_internal.h"

#include <string.h>

static uint64_t field_bytes(const BoughObject *object, const BoughField *field) {
    const void *value = bough_value(object, field);
    if (field->kind == BOUGH_KIND_ARRAY) return bough_array_bytes(*(BoughArray *const *)value);
    if (field->kind != BOUGH_KIND_TEXT) return bough_links(object, field).count * sizeof(void *);
    const char *text = *(char *const *)value;
    return text ? strlen(text) + 1 : 0;
}

// A shape's vertices are in no field.
static uint64_t built_bytes(const BoughGeometryData *data) {
    size_t floats = 3U + (data->normals ? 3U : 0U) + (data->colors ? 4U : 0U) +
                    (data->uvs[0] ? 2U : 0U) + (data->uvs[1] ? 2U : 0U);
    return data->vertex_count * floats * sizeof(float) + data->index_count * sizeof(uint32_t);
}

uint64_t bough_footprint(BoughObject *object) {
    const BoughTypeRuntime *runtime = object->type->runtime;
    uint64_t bytes =
        object->type->size + (bough_cold_if_made(object) ? runtime->layout.cold_size : 0);
    for (size_t i = 0; i < runtime->owning.count; i++)
        bytes += field_bytes(object, runtime->owning.items[i]);
    BoughGeometry *geometry = bough_cast(BoughGeometry, object);
    if (geometry && !bough_is(object, BOUGH_TYPE(BoughVertexGeometry)))
        bytes += built_bytes(bough_geometry_data(geometry));
    BoughTexture *texture = bough_cast(BoughTexture, object);
    BoughImage image;
    if (texture && !texture->pixels &&
        bough_image_measure(bough_array_data(texture->encoded), bough_array_bytes(texture->encoded),
                            &image, NULL))
        bytes += bough_image_offset(&image, image.faces, 0);
    return bytes;
}
