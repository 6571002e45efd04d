// Meshes: each primitive becomes a geometry.
#include "read_internal.h"

#include "color_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    FEW_VERTICES = 256
};

typedef struct Primitive {
    BoughGltfReader *reader;
    const BoughJson *json, *attributes;
    BoughGeometry *geometry;
    BoughArray *faces;      // from compressed data, or NULL
    size_t source_count;    // of its accessors' elements
    size_t count;           // of the geometry's vertices
    const uint32_t *chosen; // each vertex's element, or NULL if they are the same
} Primitive;

static const BoughJson *numbered(const Primitive *primitive, const char *name, size_t number) {
    char key[40];
    snprintf(key, sizeof key, "%s_%zu", name, number);
    return bough_gltf_member(primitive->reader, primitive->attributes, key);
}

// False if there is no attribute, or it does not fit the positions.
static bool fits(const Primitive *primitive, const BoughJson *index, const BoughArray *array) {
    if (index && bough_array_rows(array) != primitive->source_count)
        bough_gltf_fail(primitive->reader, index, "it has %zu elements, but POSITION has %zu",
                        bough_array_rows(array), primitive->source_count);
    return index && !primitive->reader->failed;
}

// Copies each vertex's row of `array` to `out`, `stride` numbers apart.
static void gather(const Primitive *primitive, const BoughArray *array, uint32_t *out,
                   size_t stride) {
    const uint32_t *rows = bough_array_data(array);
    size_t width = array->width;
    if (!primitive->chosen && stride == width) {
        memcpy(out, rows, primitive->count * width * sizeof *out);
        return;
    }
    for (size_t i = 0; i < primitive->count; i++)
        memcpy(out + i * stride, rows + (primitive->chosen ? primitive->chosen[i] : i) * width,
               width * sizeof *out);
}

static void set_attribute(const Primitive *primitive, const char *field, const BoughJson *index,
                          BoughArray *array) {
    BoughGltfReader *reader = primitive->reader;
    if (!fits(primitive, index, array)) return;
    if (primitive->chosen) {
        BoughArray *part = bough_gltf_new_array(reader, index, array->element, primitive->count,
                                                array->width, NULL);
        if (part) gather(primitive, array, bough_array_to_write(part), array->width);
        array = part;
    }
    bough_gltf_set_array(reader, primitive->geometry, field, array);
}

static void read_attribute(const Primitive *primitive, const char *field, const BoughJson *index,
                           size_t width) {
    set_attribute(primitive, field, index, bough_gltf_read_floats(primitive->reader, index, width));
}

static BoughArray *read_colors(BoughGltfReader *reader, const BoughJson *index) {
    const BoughArray *linear = bough_gltf_read_floats(reader, index, 0);
    if (!linear) return NULL;
    BoughGltfItem *accessor = bough_gltf_item(reader, BOUGH_GLTF_ACCESSORS, index);
    if (accessor->colors) return accessor->colors;
    size_t width = linear->width;
    if (width != 3 && width != 4) bough_gltf_fail(reader, index, "must be a VEC3 or a VEC4");
    accessor->colors =
        bough_gltf_new_array(reader, index, BOUGH_ELEMENT_FLOAT, linear->rows, 4, NULL);
    if (!accessor->colors) return NULL;
    const float *from = bough_array_data(linear);
    BoughVec4 *to = bough_array_to_write(accessor->colors);
    for (size_t i = 0; i < linear->rows; i++, from += width) {
        if (i && memcmp(from, from - width, width * sizeof *from) == 0)
            to[i] = to[i - 1];
        else
            to[i] = (BoughVec4){bough_gltf_to_gamma(from[0]), bough_gltf_to_gamma(from[1]),
                                bough_gltf_to_gamma(from[2]), width == 4 ? from[3] : 1};
    }
    return accessor->colors;
}

static BoughArray *without_alpha(BoughGltfReader *reader, const BoughArray *colors) {
    BoughArray *copy = bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_FLOAT, colors->rows, 4,
                                            bough_array_data(colors));
    for (size_t i = 0; i < bough_array_rows(copy); i++)
        ((BoughVec4 *)bough_array_to_write(copy))[i].w = 1;
    return copy;
}

// Weights that do not add up to one would pull vertices towards the world's origin.
static void normalise_weights(BoughArray *joints, BoughArray *weights) {
    size_t width = weights->width;
    float *row = bough_array_to_write(weights);
    for (size_t vertex = 0; vertex < weights->rows; vertex++, row += width) {
        float sum = 0;
        for (size_t i = 0; i < width; i++) sum += row[i];
        if (sum == 0) {
            memset(row, 0, width * sizeof *row);
            row[0] = 1;
            ((uint32_t *)bough_array_to_write(joints))[vertex * width] = 0;
        } else if (fabsf(sum - 1) > 1e-6F) {
            for (size_t i = 0; i < width; i++) row[i] /= sum;
        }
    }
}

static void read_influences(const Primitive *primitive) {
    BoughGltfReader *reader = primitive->reader;
    size_t sets = 0, count = primitive->count;
    while (numbered(primitive, "JOINTS", sets) && numbered(primitive, "WEIGHTS", sets)) sets++;
    const BoughJson *at = primitive->attributes;
    BoughArray *joints =
        bough_gltf_new_array(reader, at, BOUGH_ELEMENT_UINT, count, 4 * sets, NULL);
    BoughArray *weights =
        bough_gltf_new_array(reader, at, BOUGH_ELEMENT_FLOAT, count, 4 * sets, NULL);
    if (!joints || !weights) return;
    for (size_t i = 0; i < 2 * sets; i++) {
        const BoughJson *index = numbered(primitive, i % 2 ? "WEIGHTS" : "JOINTS", i / 2);
        const BoughArray *set = i % 2 ? bough_gltf_read_floats(reader, index, 4)
                                      : bough_gltf_read_integers(reader, index, 4);
        if (!fits(primitive, index, set)) return;
        uint32_t *out = bough_array_to_write(i % 2 ? weights : joints);
        gather(primitive, set, out + i / 2 * 4, 4 * sets);
    }
    normalise_weights(joints, weights);
    bough_gltf_set_array(reader, primitive->geometry, "joints", joints);
    bough_gltf_set_array(reader, primitive->geometry, "weights", weights);
}

// NULL if no target has the attribute, unless it is `wanted` anyway.
static BoughArray *read_offsets(const Primitive *primitive, const BoughJson *targets,
                                const char *name, bool wanted) {
    BoughGltfReader *reader = primitive->reader;
    BOUGH_JSON_EACH(target, targets) wanted |= bough_gltf_member(reader, target, name) != NULL;
    BoughArray *all = wanted ? bough_gltf_new_array(reader, targets, BOUGH_ELEMENT_FLOAT,
                                                    targets->count * primitive->count, 3, NULL)
                             : NULL;
    if (!all) return NULL;
    uint32_t *out = bough_array_to_write(all);
    BOUGH_JSON_EACH(target, targets) {
        const BoughJson *index = bough_gltf_member(reader, target, name);
        const BoughArray *offsets = bough_gltf_read_floats(reader, index, 3);
        if (fits(primitive, index, offsets)) gather(primitive, offsets, out, 3);
        out += 3 * primitive->count;
    }
    return all;
}

// Returns how many there are.
static size_t read_targets(const Primitive *primitive) {
    BoughGltfReader *reader = primitive->reader;
    const BoughJson *targets = bough_gltf_array(reader, primitive->json, "targets");
    if (!targets) return 0;
    bough_gltf_set_array(reader, primitive->geometry, "morph_positions",
                         read_offsets(primitive, targets, "POSITION", true));
    if (bough_gltf_member(reader, primitive->attributes, "NORMAL"))
        bough_gltf_set_array(reader, primitive->geometry, "morph_normals",
                             read_offsets(primitive, targets, "NORMAL", false));
    BOUGH_JSON_EACH(target, targets)
    if (bough_gltf_member(reader, target, "COLOR_0") ||
        bough_gltf_member(reader, target, "TEXCOORD_0"))
        bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_MORPH, target,
                             "colours and texture coordinates do not morph");
    return targets->count;
}

// The place in the file's sequence of a corner of the list that replaces it.
static size_t source_of(BoughGltfMode mode, size_t corner, size_t count) {
    size_t triangle = corner / 3, k = corner % 3;
    switch (mode) {
    case BOUGH_GLTF_LINE_LOOP:
    case BOUGH_GLTF_LINE_STRIP: return (corner + 1) / 2 % count;
    case BOUGH_GLTF_TRIANGLE_STRIP: return triangle + (k && triangle % 2 ? 3 - k : k);
    case BOUGH_GLTF_TRIANGLE_FAN: return k == 2 ? 0 : triangle + k + 1;
    default: return corner;
    }
}

static size_t listed_corners(BoughGltfMode mode, size_t count) {
    switch (mode) {
    case BOUGH_GLTF_POINTS: return count;
    case BOUGH_GLTF_LINES: return count - count % 2;
    case BOUGH_GLTF_LINE_LOOP: return count < 2 ? 0 : 2 * count;
    case BOUGH_GLTF_LINE_STRIP: return count < 2 ? 0 : 2 * (count - 1);
    case BOUGH_GLTF_TRIANGLES: return count - count % 3;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

// Turns strips, fans and loops into lists. False if nothing is drawn.
static bool read_indices(const Primitive *primitive, BoughGltfMode mode, BoughArray **list) {
    BoughGltfReader *reader = primitive->reader;
    const BoughJson *index = bough_gltf_member(reader, primitive->json, "indices");
    *list = primitive->faces ? primitive->faces : bough_gltf_read_integers(reader, index, 1);
    const uint32_t *given = bough_array_data(*list);
    size_t count = index || *list ? bough_array_rows(*list) : primitive->source_count;
    // Shared arrays take no more memory, but each use takes time, here and in the renderer.
    if (!bough_gltf_charge(reader, primitive->json, count, sizeof *given)) return false;
    for (size_t i = 0; given && i < count; i++)
        if (given[i] >= primitive->source_count)
            return bough_gltf_fail(reader, index, "index %zu is %u, but there are %zu vertices", i,
                                   given[i], primitive->source_count);
    size_t corners = listed_corners(mode, count);
    bool listed =
        mode == BOUGH_GLTF_POINTS || mode == BOUGH_GLTF_LINES || mode == BOUGH_GLTF_TRIANGLES;
    if (listed && corners == count) return count;
    if (corners < count)
        bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_LEFTOVER, primitive->json,
                             "vertices that make no whole triangle or line are left out");
    *list = bough_gltf_new_array(reader, primitive->json, BOUGH_ELEMENT_UINT, corners, 1, NULL);
    if (!*list) return false;
    uint32_t *out = bough_array_to_write(*list);
    for (size_t corner = 0; corner < corners; corner++) {
        size_t source = source_of(mode, corner, count);
        out[corner] = given ? given[source] : (uint32_t)source;
    }
    return true;
}

// Some writers give every primitive the vertices of the whole model. Keeping only those it uses
// keeps its bound tight and the work linear. Returns the new indices.
static BoughArray *choose_vertices(Primitive *primitive, BoughArray *indices) {
    BoughGltfReader *reader = primitive->reader;
    size_t count = bough_array_rows(indices), used = 0;
    if (!count || primitive->count <= FEW_VERTICES || primitive->count <= count) return indices;
    if (reader->renumbering_size < primitive->count) {
        reader->renumbering_size = primitive->count;
        reader->renumbering = bough_gltf_allocate(reader, primitive->count, sizeof(uint32_t));
    }
    uint32_t *chosen = bough_gltf_allocate(reader, count, sizeof *chosen);
    BoughArray *own = bough_gltf_new_array(reader, primitive->json, BOUGH_ELEMENT_UINT, count, 1,
                                           bough_array_data(indices));
    if (!own) return NULL;
    uint32_t *index = bough_array_to_write(own);
    for (; count--; index++) {
        uint32_t *place = &reader->renumbering[*index]; // may be left from another primitive
        if (*place >= used || chosen[*place] != *index) {
            *place = (uint32_t)used;
            chosen[used++] = *index;
        }
        *index = *place;
    }
    primitive->chosen = chosen;
    primitive->count = used;
    return own;
}

static void read_vertices(const Primitive *primitive, const BoughGltfLook *look) {
    BoughGltfReader *reader = primitive->reader;
    const BoughJson *attributes = primitive->attributes;
    read_attribute(primitive, "positions", bough_gltf_member(reader, attributes, "POSITION"), 3);
    read_attribute(primitive, "normals", bough_gltf_member(reader, attributes, "NORMAL"), 3);
    read_attribute(primitive, "uv0", numbered(primitive, "TEXCOORD", look ? look->uv_sets[0] : 0),
                   2);
    read_attribute(primitive, "uv1", numbered(primitive, "TEXCOORD", look ? look->uv_sets[1] : 1),
                   2);
    const BoughJson *colors = bough_gltf_member(reader, attributes, "COLOR_0");
    BoughArray *paint = read_colors(reader, colors);
    if (paint && look && look->is_opaque && look->blends) paint = without_alpha(reader, paint);
    set_attribute(primitive, "colors", colors, paint);
    read_influences(primitive);
}

static void read_primitive(BoughGltfReader *reader, const BoughJson *json, const BoughJson *owner,
                           BoughGltfMesh *mesh) {
    Primitive primitive = {reader, json, .attributes = bough_gltf_need(reader, json, "attributes")};
    const BoughJson *position = bough_gltf_member(reader, primitive.attributes, "POSITION");
    bool is_packed = bough_gltf_read_draco(reader, json, &primitive.faces);
    primitive.count = primitive.source_count =
        bough_array_rows(bough_gltf_read_floats(reader, position, 3));
    size_t mode = bough_gltf_size(reader, json, "mode", BOUGH_GLTF_TRIANGLES);
    if (mode > BOUGH_GLTF_TRIANGLE_FAN) bough_gltf_fail(reader, json, "%zu is not a mode", mode);
    if (is_packed) mode = primitive.faces && mode ? BOUGH_GLTF_TRIANGLES : BOUGH_GLTF_POINTS;
    bool is_cloud = is_packed && mode == BOUGH_GLTF_POINTS;
    BoughArray *indices = NULL;
    if (!primitive.count || !(is_cloud || read_indices(&primitive, (BoughGltfMode)mode, &indices)))
        return;
    indices = choose_vertices(&primitive, indices);

    const BoughGltfLook *look =
        bough_gltf_look(reader, bough_gltf_link(reader, BOUGH_GLTF_MATERIALS, json, "material"));
    primitive.geometry = bough_gltf_new(reader, BOUGH_TYPE(BoughVertexGeometry), owner);
    bough_gltf_add_extras(reader, primitive.geometry, json);
    if (mode < BOUGH_GLTF_TRIANGLES)
        bough_gltf_set_text(reader, primitive.geometry, "primitive", mode ? "lines" : "points");
    bough_gltf_set_array(reader, primitive.geometry, "indices", indices);
    read_vertices(&primitive, look);
    size_t targets = read_targets(&primitive);
    if (targets > mesh->target_count) mesh->target_count = targets;
    mesh->primitives[mesh->count++] = (BoughGltfPrimitive){primitive.geometry, look};
}

const BoughGltfMesh *bough_gltf_mesh(BoughGltfReader *reader, BoughGltfItem *item) {
    if (!item || item->mesh) return item ? item->mesh : NULL;
    const BoughJson *primitives = bough_gltf_array(reader, item->json, "primitives");
    size_t most = primitives ? primitives->count : 0;
    BoughGltfMesh *mesh =
        bough_gltf_allocate(reader, 1, sizeof *mesh + most * sizeof *mesh->primitives);
    if (!mesh) return NULL;
    BOUGH_JSON_EACH(json, primitives) read_primitive(reader, json, item->json, mesh);
    return item->mesh = reader->failed ? NULL : mesh;
}
