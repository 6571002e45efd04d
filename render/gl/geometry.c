// Geometry in buffers. A sprite becomes four vertices there.
#include "renderer_internal.h"

#include <limits.h>

enum {
    ARRAYS = BOUGH_ATTRIBUTE_TO_EYE
};

// One attribute's values, for each vertex of the geometry.
typedef struct Array {
    const void *values; // NULL if there are none
    size_t floats;
} Array;

void bough_gl_free_geometry(BoughGpuGeometry *geometry) {
    glDeleteVertexArrays(1, &geometry->array);
    glDeleteBuffers(4, (GLuint[]){geometry->vertices, geometry->indices, geometry->influences[0],
                                  geometry->morphs[0]});
    glDeleteTextures(2, (GLuint[]){geometry->influences[1], geometry->morphs[1]});
}

static void create(BoughGpuGeometry *geometry) {
    glGenVertexArrays(1, &geometry->array);
    glGenBuffers(1, &geometry->vertices);
    glGenBuffers(1, &geometry->indices);
    glBindVertexArray(geometry->array);
    for (GLuint row = 0; row < 3; row++) {
        glEnableVertexAttribArray(BOUGH_ATTRIBUTE_TO_EYE + row);
        glVertexAttribDivisor(BOUGH_ATTRIBUTE_TO_EYE + row, 1);
    }
    glVertexAttribDivisor(BOUGH_ATTRIBUTE_PLACES, 1);
    glVertexAttribDivisor(BOUGH_ATTRIBUTE_ORDER, 1);
}

void bough_gl_set_constant_attributes(unsigned attributes) {
    static const BoughVec4 constants[ARRAYS] = {
        [BOUGH_ATTRIBUTE_POSITION] = {0, 0, 0, 1}, [BOUGH_ATTRIBUTE_NORMAL] = {0, 0, 1, 1},
        [BOUGH_ATTRIBUTE_COLOR] = {1, 1, 1, 1},    [BOUGH_ATTRIBUTE_UV0] = {0, 0, 0, 1},
        [BOUGH_ATTRIBUTE_UV1] = {0, 0, 0, 1},      [BOUGH_ATTRIBUTE_UV2] = {0, 0, 0, 1},
        [BOUGH_ATTRIBUTE_SPRITE] = {1, 0, 0, 1}};
    for (GLuint i = 0; attributes >> i; i++)
        if (attributes >> i & 1) glVertexAttrib4fv(i, &constants[i].x);
}

static size_t upload_arrays(BoughGpuGeometry *geometry, const Array arrays[ARRAYS], size_t vertices,
                            GLenum usage) {
    size_t size = 0, offsets[ARRAYS];
    for (size_t i = 0; i < ARRAYS; i++) {
        offsets[i] = size;
        if (arrays[i].values) size += vertices * arrays[i].floats * sizeof(float);
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, usage);
    geometry->lacking = 0;
    for (GLuint i = 0; i < ARRAYS; i++) {
        bool is_later_set = i == BOUGH_ATTRIBUTE_UV1 || i == BOUGH_ATTRIBUTE_UV2;
        GLuint from = is_later_set && !arrays[i].values ? BOUGH_ATTRIBUTE_UV0 : i;
        if (!arrays[from].values) {
            glDisableVertexAttribArray(i);
            geometry->lacking |= 1U << i;
            continue;
        }
        if (from == i)
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offsets[i],
                            (GLsizeiptr)(vertices * arrays[i].floats * sizeof(float)),
                            arrays[i].values);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, (GLint)arrays[i].floats, GL_FLOAT, GL_FALSE, 0,
                              bough_gl_offset(offsets[from]));
    }
    return size;
}

// Points the arrays at copies in scratch memory that have each vertex four times.
static bool expand_sprites(BoughRenderer *renderer, Array arrays[ARRAYS], size_t sprites) {
    static const BoughVec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    arrays[BOUGH_ATTRIBUTE_NORMAL].values = arrays[BOUGH_ATTRIBUTE_UV0].values =
        arrays[BOUGH_ATTRIBUTE_UV1].values = arrays[BOUGH_ATTRIBUTE_UV2].values = NULL;
    float *out = bough_gl_scratch(renderer, sprites * 4 * (3 + 4 + 2 + 2) * sizeof(float));
    if (!out) return false;
    for (size_t i = 0; i < ARRAYS; i++) {
        const float *from = arrays[i].values;
        if (!from) continue;
        arrays[i].values = out;
        for (size_t vertex = 0; vertex < 4 * sprites; vertex++, out += arrays[i].floats)
            memcpy(out, from + vertex / 4 * arrays[i].floats, arrays[i].floats * sizeof(float));
    }
    arrays[BOUGH_ATTRIBUTE_UV0].values = out;
    for (size_t i = 0; i < sprites; i++) memcpy(out + 8 * i, corners, sizeof corners);
    return true;
}

static size_t element_count(const BoughGeometryData *data) {
    return data->index_count ? data->index_count : data->vertex_count;
}

static uint32_t element_at(const BoughGeometryData *data, size_t index) {
    return data->index_count ? data->indices[index] : (uint32_t)index;
}

static bool upload_indices(BoughRenderer *renderer, BoughGpuGeometry *geometry,
                           const BoughGeometryData *data, GLenum usage) {
    size_t count = element_count(data), size = data->index_count * sizeof(uint32_t);
    const void *indices = data->indices;
    geometry->index_type = data->index_count ? GL_UNSIGNED_INT : 0;
    if (data->primitive == BOUGH_PRIMITIVE_SPRITES) {
        uint32_t *quads = bough_gl_scratch(renderer, size = 6 * count * sizeof *quads);
        if (!quads) return false;
        for (size_t i = 0; i < count; i++) bough_gl_write_quad(quads + 6 * i, element_at(data, i));
        geometry->index_type = GL_UNSIGNED_INT;
        indices = quads;
        count *= 6;
    } else if (data->index_count && data->vertex_count <= UINT16_MAX) {
        uint16_t *narrow = bough_gl_scratch(renderer, size /= 2);
        if (!narrow) return false;
        for (size_t i = 0; i < count; i++) narrow[i] = (uint16_t)data->indices[i];
        geometry->index_type = GL_UNSIGNED_SHORT;
        indices = narrow;
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, indices, usage);
    if (!bough_gl_check_upload(renderer)) return false;
    geometry->count = (GLsizei)count;
    geometry->index_version = data->index_version;
    geometry->index_bytes = size;
    return true;
}

bool bough_gl_upload_geometry(BoughRenderer *renderer, BoughResource *resource,
                              const BoughGeometryData *data) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_POINTS, GL_TRIANGLES};
    if (data->vertex_count > INT_MAX / 6 || data->index_count > INT_MAX / 6)
        return bough_fail(renderer->error, BOUGH_ERROR_LIMIT,
                          "a geometry has more than %d vertices or indices", INT_MAX / 6);
    BoughGpuGeometry *geometry = &resource->geometry;
    GLenum usage = geometry->array ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    if (!geometry->array) create(geometry);
    geometry->mode = modes[data->primitive];
    geometry->deformable = false;
    resource->version = resource->bytes = 0; // until all of it is there
    glBindVertexArray(geometry->array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices);

    bool sprites = data->primitive == BOUGH_PRIMITIVE_SPRITES;
    Array arrays[ARRAYS] = {{data->positions, 3},
                            {data->normals, 3},
                            {data->colors, 4},
                            {data->uvs[0], 2},
                            {data->uvs[1], 2},
                            {data->uv2, 2},
                            {sprites ? data->sprites : NULL, 2}};
    if (sprites && !expand_sprites(renderer, arrays, data->vertex_count)) return false;
    size_t vertex_bytes =
        upload_arrays(geometry, arrays, data->vertex_count * (sprites ? 4 : 1), usage);
    if (!upload_indices(renderer, geometry, data, usage)) return false;
    resource->bytes = vertex_bytes + geometry->index_bytes;
    resource->version = data->version + 1;
    renderer->counters.uploaded_bytes += resource->bytes;
    return true;
}

BoughResource *bough_gl_bind_geometry(BoughRenderer *renderer, BoughGeometry *geometry) {
    const BoughGeometryData *data = bough_geometry_data(geometry);
    BoughResource *resource = bough_gl_resource(renderer, geometry, BOUGH_GPU_GEOMETRY);
    if (!resource) return NULL;
    if (resource->version != data->version + 1)
        return bough_gl_upload_geometry(renderer, resource, data) ? resource : NULL;
    glBindVertexArray(resource->geometry.array);
    if (resource->geometry.index_version == data->index_version) return resource;
    size_t old_bytes = resource->geometry.index_bytes;
    if (!upload_indices(renderer, &resource->geometry, data, GL_STREAM_DRAW)) {
        resource->version = 0;
        return NULL;
    }
    resource->bytes += resource->geometry.index_bytes - old_bytes;
    renderer->counters.uploaded_bytes += resource->geometry.index_bytes;
    return resource;
}

bool bough_gl_sort_sprites(BoughRenderer *renderer, const BoughGeometryData *data,
                           const BoughAffine *to_eye) {
    size_t count = element_count(data);
    BoughSortItem *items =
        bough_gl_scratch(renderer, count * (sizeof *items + 6 * sizeof(uint32_t)));
    if (!items) return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t sprite = element_at(data, i);
        items[i] = (BoughSortItem){
            bough_descending_key(-bough_affine_point(to_eye, data->positions[sprite]).z), sprite};
    }
    bough_sort(items, items + count, count);
    uint32_t *quads = (uint32_t *)(items + count);
    for (size_t i = 0; i < count; i++) bough_gl_write_quad(quads + 6 * i, items[i].index);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(6 * count * sizeof *quads), quads,
                 GL_STREAM_DRAW);
    return true;
}
