#include "../../object/names_internal.h"
#include "../geometry.h"

#include "../../object/access.h"

// Whether `array` is absent, or has `copies` rows for each vertex.
static bool fits(const BoughArray *array, const char *name, size_t vertices, size_t copies,
                 BoughError *error) {
    return !array || bough_array_rows(array) == vertices * copies ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "%s has %zu rows, which does not fit %zu positions", name,
                      bough_array_rows(array), vertices);
}

static bool check_sizes(const BoughVertexGeometry *self, size_t vertices, size_t targets,
                        BoughError *error) {
    if (bough_array_width(self->joints) != bough_array_width(self->weights))
        return bough_fail(error, BOUGH_ERROR_INVALID, "each vertex has %zu joints but %zu weights",
                          bough_array_width(self->joints), bough_array_width(self->weights));
    return fits(self->normals, "normals", vertices, 1, error) &&
           fits(self->colors, "colors", vertices, 1, error) &&
           fits(self->uv0, "uv0", vertices, 1, error) &&
           fits(self->uv1, "uv1", vertices, 1, error) &&
           fits(self->uv2, "uv2", vertices, 1, error) &&
           fits(self->sprites, "sprites", vertices, 1, error) &&
           fits(self->joints, "joints", vertices, 1, error) &&
           fits(self->weights, "weights", vertices, 1, error) &&
           fits(self->morph_positions, "morph_positions", vertices, targets, error) &&
           fits(self->morph_normals, "morph_normals", vertices, targets, error);
}

static bool build(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error) {
    const BoughVertexGeometry *self = (BoughVertexGeometry *)geometry;
    size_t vertices = bough_array_rows(self->positions);
    size_t targets = vertices ? bough_array_rows(self->morph_positions) / vertices : 0;
    *data = (BoughGeometryData){
        .primitive = self->primitive,
        .vertex_count = vertices,
        .positions = bough_array_data(self->positions),
        .normals = bough_array_data(self->normals),
        .colors = bough_array_data(self->colors),
        .uvs = {bough_array_data(self->uv0), bough_array_data(self->uv1)},
        .uv2 = bough_array_data(self->uv2),
        .sprites = bough_array_data(self->sprites),
        .index_count = bough_array_length(self->indices),
        .indices = bough_array_data(self->indices),
        .influences = bough_array_width(self->joints),
        .joints = bough_array_data(self->joints),
        .weights = bough_array_data(self->weights),
        .morph_count = targets,
        .morph_positions = bough_array_data(self->morph_positions),
        .morph_normals = bough_array_data(self->morph_normals),
    };
    return check_sizes(self, vertices, targets, error);
}

#define VERTEX_ARRAY(member, Element, width, text)                                                 \
    BOUGH_ARRAY_FIELD(BoughVertexGeometry, member, Element, width,                                 \
                      .changed = bough_geometry_changed, .help = (text))

BOUGH_DEFINE_TYPE(
    BoughVertexGeometry, BoughGeometry, .help = "Geometry given vertex by vertex",
    .methods = &(const BoughGeometryMethods){.build = build},
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughVertexGeometry, primitive,
                           BOUGH_CHOICES("triangles", "lines", "points", "sprites"),
                           .flags = BOUGH_FIELD_FIXED, .changed = bough_geometry_changed,
                           .help = "What the vertices make; sprites are squares facing the camera"),
        VERTEX_ARRAY(positions, FLOAT, 3, "One for each vertex"),
        VERTEX_ARRAY(normals, FLOAT, 3, "Without them, triangles are lit flat"),
        VERTEX_ARRAY(colors, FLOAT, 4, "Red, green, blue and opacity"),
        VERTEX_ARRAY(uv0, FLOAT, 2, "Texture coordinates; (0, 0) is the top left"),
        VERTEX_ARRAY(uv1, FLOAT, 2, "A second set of texture coordinates"),
        VERTEX_ARRAY(sprites, FLOAT, 2, "Each sprite's side (1 if absent) and turn in radians"),
        VERTEX_ARRAY(indices, UINT, 0, "Without them, the vertices are taken in order"),
        VERTEX_ARRAY(joints, UINT, 0, "For each vertex, places in the skin's list of bones"),
        VERTEX_ARRAY(weights, FLOAT, 0, "One for each of the joints, used as given"),
        VERTEX_ARRAY(morph_positions, FLOAT, 3, "Each target in turn: an offset for each vertex"),
        VERTEX_ARRAY(morph_normals, FLOAT, 3, "Offsets to the normals, in the same order"),
        BOUGH_ADDED_FIELD(BoughVertexGeometry, uv2, ARRAY, .element = BOUGH_ELEMENT_FLOAT,
                          .width = 2, .changed = bough_geometry_changed,
                          .help = "A third set of texture coordinates")));

static bool set_indices(void *geometry, const BoughVertexOptions *options, BoughError *error) {
    size_t count = options->indices || options->short_indices ? options->index_count : 0;
    if (!bough_set_array(geometry, "indices", options->indices, count, 1, error)) return false;
    if (options->indices || !count) return true;
    uint32_t *wide = bough_edit_array(geometry, "indices", error);
    for (size_t i = 0; wide && i < count; i++) wide[i] = options->short_indices[i];
    return wide != NULL;
}

BoughGeometry *bough_geometry_new(const BoughVertexOptions *options, BoughError *error) {
    const struct {
        const char *field;
        const void *data;
        size_t width;
    } arrays[] = {{"positions", options->positions, 3},
                  {"normals", options->normals, 3},
                  {"colors", options->colors, 4},
                  {"uv0", options->uv0, 2},
                  {"uv1", options->uv1, 2}};
    BoughGeometry *geometry = bough_object_new(BOUGH_TYPE(BoughVertexGeometry), error);
    bool ok = geometry && bough_set_number(geometry, "primitive", options->primitive, error);
    for (size_t i = 0; ok && i < BOUGH_COUNT_OF(arrays); i++)
        ok = !arrays[i].data || bough_set_array(geometry, arrays[i].field, arrays[i].data,
                                                options->vertex_count, arrays[i].width, error);
    if (ok && set_indices(geometry, options, error) && bough_validate(geometry, error))
        return geometry;
    bough_release(geometry);
    return NULL;
}
