// Geometry, brought within glTF's rules: unit normals, and weights that add up to one.
#include "write_internal.h"

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/sort_internal.h"
#include "../../../scene/material.h"
#include "color_internal.h"

typedef struct Source {
    BoughGltfWriter *writer;
    const BoughNode *node;
    const BoughGeometryData *data;
    bool smooth; // without normals, glTF shades flat
} Source;

static void put_attribute(const Source *source, json_t *json, const char *name,
                          BoughGltfAccessor accessor) {
    if (!accessor.data) return;
    accessor.count = source->data->vertex_count;
    accessor.target = BOUGH_GLTF_VERTEX_TARGET;
    bough_gltf_put(source->writer, json, name,
                   bough_gltf_index(bough_gltf_add_accessor(source->writer, accessor)));
}

static void put_normals(const Source *source, json_t *json) {
    const BoughGeometryData *data = source->data;
    BoughVec3 *normals =
        data->normals ? bough_gltf_scratch(source->writer, data->vertex_count, sizeof *normals)
                      : NULL;
    for (size_t i = 0; normals && i < data->vertex_count; i++) {
        normals[i] = data->normals[i];
        if (fabsf(bough_vec3_dot(normals[i], normals[i]) - 1) <= 1e-5F) continue;
        normals[i] = bough_vec3_normalize(normals[i]);
        if (!(fabsf(bough_vec3_length(normals[i]) - 1) < 1e-3F)) normals[i] = bough_vec3(0, 1, 0);
    }
    put_attribute(source, json, "NORMAL", (BoughGltfAccessor){normals, .width = 3});
    bough_free(normals);
}

static json_t *write_shape(const Source *source) {
    const BoughGeometryData *data = source->data;
    json_t *json = json_object();
    put_attribute(source, json, "POSITION",
                  (BoughGltfAccessor){data->positions, .width = 3, .bounded = true});
    if (source->smooth) put_normals(source, json);
    put_attribute(source, json, "TEXCOORD_0",
                  (BoughGltfAccessor){data->uvs[!data->uvs[0]], .width = 2});
    // The sets are numbered without a gap.
    const BoughVec2 *second = data->uv2 ? bough_gltf_coordinates(data, 1) : data->uvs[1];
    put_attribute(source, json, "TEXCOORD_1", (BoughGltfAccessor){second, .width = 2});
    put_attribute(source, json, "TEXCOORD_2",
                  (BoughGltfAccessor){second ? data->uv2 : NULL, .width = 2});
    return json;
}

static json_t *write_colors(const Source *source) {
    const BoughGeometryData *data = source->data;
    BoughVec4 *colors = bough_gltf_scratch(source->writer, data->vertex_count, sizeof *colors);
    for (size_t i = 0; colors && i < data->vertex_count; i++) {
        BoughVec4 c = data->colors[i];
        colors[i] = (BoughVec4){bough_gltf_to_linear(c.x), bough_gltf_to_linear(c.y),
                                bough_gltf_to_linear(c.z), fminf(fmaxf(c.w, 0), 1)};
    }
    json_t *json = json_object();
    put_attribute(source, json, "COLOR_0", (BoughGltfAccessor){colors, .width = 4});
    bough_free(colors);
    return json;
}

typedef struct Influence {
    uint32_t joint;
    float weight;
} Influence;

static int by_joint(const void *a, const void *b) {
    const Influence *x = a, *y = b;
    return x->joint != y->joint ? (x->joint > y->joint) - (x->joint < y->joint)
                                : (x->weight > y->weight) - (x->weight < y->weight);
}

// Many programs read only the first four.
static int heaviest_first(const void *a, const void *b) {
    const Influence *x = a, *y = b;
    return x->weight != y->weight ? (x->weight < y->weight) - (x->weight > y->weight)
                                  : by_joint(a, b);
}

// Stores a vertex's influences, each joint once, and returns how many there are.
static size_t tidy_influences(const Source *source, size_t vertex, Influence *out) {
    const BoughGeometryData *data = source->data;
    size_t given = 0, count = 0;
    double sum = 0, kept = 0;
    for (size_t i = vertex * data->influences; i < (vertex + 1) * data->influences; i++) {
        sum += data->weights[i];
        if (!(data->weights[i] > 0 && data->weights[i] < 1e20F) || data->joints[i] > UINT16_MAX)
            continue;
        out[given++] = (Influence){data->joints[i], data->weights[i]};
        kept += data->weights[i];
    }
    if (!(fabs(sum - 1) + fabs(kept - 1) < 2e-3))
        bough_gltf_lose(
            source->writer, source->node,
            "skin weights that are negative, do not add up to 1, or are for bones past 65535");
    bough_sort_stably(out, given, sizeof *out, by_joint);
    for (size_t i = 0; i < given; i++) {
        if (count && out[count - 1].joint == out[i].joint)
            out[count - 1].weight += out[i].weight;
        else
            out[count++] = out[i];
    }
    if (!count) out[0] = (Influence){0, 1};
    for (size_t i = 0; i < count; i++) out[i].weight = fminf((float)(out[i].weight / kept), 1);
    bough_sort_stably(out, count, sizeof *out, heaviest_first);
    return count ? count : 1;
}

static json_t *write_influences(const Source *source) {
    size_t vertices = source->data->vertex_count, most = 0,
           room = (source->data->influences + 3) / 4 * 4;
    Influence *row = bough_gltf_scratch(source->writer, room, sizeof *row);
    uint16_t *joints = bough_gltf_scratch(source->writer, vertices, room * sizeof *joints);
    float *weights = bough_gltf_scratch(source->writer, vertices, room * sizeof *weights);
    for (size_t vertex = 0; weights && vertex < vertices; vertex++) {
        size_t count = tidy_influences(source, vertex, row);
        if (count > most) most = count;
        for (size_t i = 0; i < count; i++) {
            size_t at = (i / 4 * vertices + vertex) * 4 + i % 4;
            joints[at] = (uint16_t)row[i].joint;
            weights[at] = row[i].weight;
        }
    }
    json_t *json = json_object();
    for (size_t set = 0; 4 * set < most; set++) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%zu", set);
        put_attribute(source, json, name,
                      (BoughGltfAccessor){joints + 4 * set * vertices, .width = 4,
                                          .component = BOUGH_GLTF_UINT16});
        snprintf(name, sizeof name, "WEIGHTS_%zu", set);
        put_attribute(source, json, name,
                      (BoughGltfAccessor){weights + 4 * set * vertices, .width = 4});
    }
    bough_free(row);
    bough_free(joints);
    bough_free(weights);
    return json;
}

static size_t write_indices(const Source *source) {
    const BoughGeometryData *data = source->data;
    BoughGltfAccessor accessor = {data->indices, data->index_count, 1, BOUGH_GLTF_UINT32,
                                  .target = BOUGH_GLTF_INDEX_TARGET};
    uint16_t *narrow = data->vertex_count <= UINT16_MAX
                           ? bough_gltf_scratch(source->writer, data->index_count, sizeof *narrow)
                           : NULL;
    if (narrow) {
        for (size_t i = 0; i < data->index_count; i++) narrow[i] = (uint16_t)data->indices[i];
        accessor.data = narrow;
        accessor.component = BOUGH_GLTF_UINT16;
    }
    size_t index = bough_gltf_add_accessor(source->writer, accessor);
    bough_free(narrow);
    return index;
}

// All of a primitive but its attributes and material.
static json_t *write_topology(const Source *source) {
    const BoughGeometryData *data = source->data;
    json_t *json = json_object();
    if (data->index_count)
        bough_gltf_put(source->writer, json, "indices", bough_gltf_index(write_indices(source)));
    if (data->primitive != BOUGH_PRIMITIVE_TRIANGLES)
        bough_gltf_put(source->writer, json, "mode",
                       json_integer(data->primitive == BOUGH_PRIMITIVE_LINES ? BOUGH_GLTF_LINES
                                                                             : BOUGH_GLTF_POINTS));
    for (size_t i = 0; i < data->morph_count; i++) {
        json_t *target = bough_gltf_append(source->writer, json, "targets", json_object());
        size_t first = i * data->vertex_count;
        put_attribute(
            source, target, "POSITION",
            (BoughGltfAccessor){data->morph_positions + first, .width = 3, .bounded = true});
        if (source->smooth && data->normals && data->morph_normals)
            put_attribute(source, target, "NORMAL",
                          (BoughGltfAccessor){data->morph_normals + first, .width = 3});
    }
    return json;
}

// Copies a part's members into `json`. Each part is written once for all users of a geometry.
static void merge(const Source *source, json_t *json, json_t *parts, const char *name,
                  json_t *(*write)(const Source *source)) {
    json_t *part = json_object_get(parts, name);
    if (!part) part = bough_gltf_put(source->writer, parts, name, write(source));
    bough_gltf_memory_ok(source->writer, json_object_update(json, part) == 0);
}

json_t *bough_gltf_write_primitive(BoughGltfWriter *writer, const BoughGltfEntry *entry) {
    const BoughShadeState *shade = writer->state_sets.items[entry->states].of[BOUGH_STATE_SHADE];
    Source source = {writer, entry->node, bough_gltf_geometry(entry), !shade || !shade->flat};
    BoughMapEntry *known = bough_map_entry(&writer->parts_of, source.data);
    if (!bough_gltf_memory_ok(writer, known)) return NULL;
    if (!known->pointer)
        known->pointer = bough_gltf_append(writer, writer->parts, "all", json_object());
    bool uses_colors;
    size_t material = bough_gltf_write_material(writer, entry, &uses_colors);
    json_t *json = json_object(), *attributes = bough_gltf_within(writer, json, "attributes");
    merge(&source, attributes, known->pointer, source.smooth ? "shape" : "flat shape", write_shape);
    if (uses_colors) merge(&source, attributes, known->pointer, "colors", write_colors);
    if (bough_gltf_skin(entry))
        merge(&source, attributes, known->pointer, "skin", write_influences);
    merge(&source, json, known->pointer, source.smooth ? "topology" : "flat topology",
          write_topology);
    bough_gltf_put(writer, json, "material", bough_gltf_index(material));
    return json;
}
