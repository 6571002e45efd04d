#include "../../../object/object_internal.h"
#include "../../../scene/geometry.h"
#include "../../../scene/texture.h"
#include "pager_internal.h"

// A shape's vertices are in no field.
static uint64_t built_bytes(const BoughGeometryData *data) {
    size_t floats = 3U + (data->normals ? 3U : 0U) + (data->colors ? 4U : 0U) +
                    (data->uvs[0] ? 2U : 0U) + (data->uvs[1] ? 2U : 0U) + (data->uv2 ? 2U : 0U);
    return data->vertex_count * floats * sizeof(float) + data->index_count * sizeof(uint32_t);
}

uint64_t bough_footprint(BoughObject *object) {
    BoughObjectSize size = bough_object_size(object);
    uint64_t bytes = size.own + size.arrays;
    BoughGeometry *geometry = bough_cast(BoughGeometry, object);
    if (geometry && !bough_is(object, BOUGH_TYPE(BoughVertexGeometry)))
        return bytes + built_bytes(bough_geometry_data(geometry));
    BoughOptionalBytes image = {0};
    if (bough_is(object, BOUGH_TYPE(BoughTexture)) && !(object->flags & BOUGH_FLAG_OVER_LIMIT))
        object->type->runtime->layout.optional->measure(object, &image);
    return bytes + image.shared + bough_object_demand(object);
}
