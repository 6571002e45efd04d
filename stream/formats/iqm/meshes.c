// Meshes: stretches of arrays of vertices, whose numbers may be of any type.
#include "../nif/half_internal.h"
#include "../quake/files_internal.h"
#include "../quake/frames_internal.h"
#include "../quake/shader_internal.h"
#include "iqm_internal.h"

enum {
    POSITIONS,
    UVS,
    NORMALS,
    TANGENTS,
    JOINTS,
    WEIGHTS,
    COLORS,
    KINDS
};

// The types of number: each size of whole number with a sign and then without, and three of float.
enum {
    HALF = 6,
    FLOAT,
    DOUBLE,
    TYPES
};

enum {
    ARRAY_SIZE = 20,
    MESH_SIZE = 24,
};

static const uint8_t SIZES[TYPES] = {1, 1, 2, 2, 4, 4, 2, 4, 8};

typedef struct Array {
    QuakeTable rows; // empty if the file lacks it
    uint32_t type, width;
} Array;

typedef struct Stretch {
    size_t first, count;
} Stretch;

static void find_arrays(const IqmReader *reader, Array arrays[KINDS]) {
    QuakeImport *import = reader->import;
    QuakeTable table = bough_quake_table(import, reader->file, reader->header[IQM_ARRAYS_AT],
                                         reader->header[IQM_ARRAYS], ARRAY_SIZE, "its arrays");
    size_t others = 0;
    for (size_t i = 0; i < table.count; i++) {
        const uint8_t *row = quake_row(table, i);
        uint32_t kind = bough_le32(row), type = bough_le32(row + 8), width = bough_le32(row + 12);
        others += kind >= KINDS;
        if (kind >= KINDS || !width ||
            !bough_quake_within(import, type, TYPES, "type of number", "array", i))
            continue;
        arrays[kind] = (Array){bough_quake_table(import, reader->file, bough_le32(row + 16),
                                                 reader->header[IQM_VERTICES],
                                                 (uint64_t)width * SIZES[type], "its vertices"),
                               type, width};
    }
    bough_quake_drop(import, "tangents", arrays[TANGENTS].rows.count > 0);
    bough_quake_drop(import, "custom vertex arrays", others);
}

// As a share, a whole number is divided by the largest of its type.
static double number_in(const Array *array, size_t vertex, size_t part, bool as_share) {
    size_t size = SIZES[array->type];
    uint64_t bits = bough_le(quake_row(array->rows, vertex) + part * size, size);
    if (array->type == HALF) return nif_from_half((uint32_t)bits);
    if (array->type == FLOAT) {
        float number;
        memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
        return number;
    }
    if (array->type == DOUBLE) {
        double number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    bool has_sign = array->type % 2 == 0;
    double range = ldexp(1, 8 * (int)size), number = (double)bits;
    if (has_sign && number >= range / 2) number -= range;
    return as_share ? number / ((has_sign ? range / 2 : range) - 1) : number;
}

// Parts that the file lacks are left as they are.
static void copy_rows(QuakeImport *import, const Array *array, Stretch vertices, float *out,
                      size_t width, bool as_shares) {
    for (size_t i = 0; out && i < vertices.count; i++)
        for (size_t part = 0; part < width && part < array->width; part++) {
            double number = number_in(array, vertices.first + i, part, as_shares);
            if (!bough_quake_finite(import, number, "a vertex")) return;
            out[i * width + part] = (float)number;
        }
}

static float *copy_array(QuakeImport *import, void *geometry, const char *field, const Array *array,
                         Stretch vertices, size_t width, bool as_shares) {
    if (!array->rows.count) return NULL;
    float *out = bough_quake_array(import, geometry, field, vertices.count, width);
    copy_rows(import, array, vertices, out, width, as_shares);
    return out;
}

// A vertex with no weight at all goes with its first joint.
static bool add_influences(const IqmReader *reader, void *geometry, const Array *arrays,
                           Stretch vertices) {
    QuakeImport *import = reader->import;
    if (!reader->skin || !arrays[JOINTS].rows.count) return false;
    size_t width = arrays[JOINTS].width;
    uint32_t *joints = bough_quake_array(import, geometry, "joints", vertices.count, width);
    float *weights = bough_quake_array(import, geometry, "weights", vertices.count, width);
    copy_rows(import, &arrays[WEIGHTS], vertices, weights, width, true);
    for (size_t i = 0; !import->failed && i < vertices.count; i++, weights += width) {
        float sum = 0;
        for (size_t part = 0; part < width; part++) sum += weights[part] = fmaxf(weights[part], 0);
        if (sum == 0) sum = *weights = 1;
        for (size_t part = 0; part < width; part++, joints++) {
            if ((weights[part] /= sum) == 0) continue;
            double joint = number_in(&arrays[JOINTS], vertices.first + i, part, false);
            *joints = joint >= 0 && joint < UINT32_MAX ? (uint32_t)joint : UINT32_MAX;
            bough_quake_within(import, *joints, reader->joint_count, "joint", "vertex",
                               vertices.first + i);
        }
    }
    return true;
}

// Some exporters' meshes share vertices, so those used are taken, whatever the mesh says it has.
static Stretch add_indices(const IqmReader *reader, void *geometry, QuakeTable all,
                           Stretch triangles) {
    QuakeImport *import = reader->import;
    uint32_t *indices = bough_quake_array(import, geometry, "indices", 3 * triangles.count, 1);
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; indices && i < 3 * triangles.count; i++) {
        size_t triangle = triangles.first + i / 3;
        indices[i] = bough_le32(quake_row(all, triangle) + 4 * ((3 - i % 3) % 3));
        bough_quake_within(import, indices[i], reader->header[IQM_VERTICES], "vertex", "triangle",
                           triangle);
        if (indices[i] < least) least = indices[i];
        if (indices[i] > most) most = indices[i];
    }
    if (!indices || import->failed) return (Stretch){0};
    for (size_t i = 0; i < 3 * triangles.count; i++) indices[i] -= least;
    return (Stretch){least, (size_t)most - least + 1};
}

static void add_mesh(const IqmReader *reader, const uint8_t *row, const Array *arrays,
                     QuakeTable all, QuakeSkin shaders) {
    QuakeImport *import = reader->import;
    QuakeSurface surface = {bough_iqm_name(reader, row), .lighting = QUAKE_LIT_BY_SCENE};
    Stretch triangles = {bough_le32(row + 16), bough_le32(row + 20)};
    if (!triangles.count) return;
    if (triangles.first > all.count || triangles.count > all.count - triangles.first)
        bough_quake_fail(import, BOUGH_ERROR_INVALID,
                         "mesh '%.200s' has %zu triangles from %zu, but there are %zu",
                         surface.name, triangles.count, triangles.first, all.count);
    if (!arrays[POSITIONS].rows.count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "its vertices have no positions");
    void *geometry = surface.geometry = quake_new(import, BoughVertexGeometry);
    Stretch vertices = add_indices(reader, geometry, all, triangles);
    copy_array(import, geometry, "positions", &arrays[POSITIONS], vertices, 3, false);
    copy_array(import, geometry, "uv0", &arrays[UVS], vertices, 2, true);
    copy_array(import, geometry, "normals", &arrays[NORMALS], vertices, 3, true);
    float *colors = copy_array(import, geometry, "colors", &arrays[COLORS], vertices, 4, true);
    for (size_t i = 0; colors && arrays[COLORS].width < 4 && i < vertices.count; i++)
        colors[4 * i + 3] = 1;
    bool is_skinned = add_influences(reader, geometry, arrays, vertices);
    surface.shader =
        bough_quake_shader(import, bough_quake_skin_shader(import, shaders, surface.name,
                                                           bough_iqm_name(reader, row + 4)));
    QuakeMeshes meshes = bough_quake_add_surface(import, import->scene->root, &surface);
    for (size_t i = 0; is_skinned && i < meshes.count; i++)
        bough_quake_link(import, meshes.items[i], "skin", reader->skin);
}

void bough_iqm_read_meshes(const IqmReader *reader) {
    QuakeImport *import = reader->import;
    Array arrays[KINDS] = {0};
    find_arrays(reader, arrays);
    QuakeTable meshes = iqm_table(reader, IQM_MESHES, MESH_SIZE, "its meshes");
    QuakeTable triangles = iqm_table(reader, IQM_TRIANGLES, 12, "its triangles");
    if (!meshes.count) return;
    QuakeSkin shaders = bough_quake_usual_skin(import, bough_quake_stem(import), "iqm");
    for (size_t i = 0; !import->failed && i < meshes.count; i++)
        add_mesh(reader, quake_row(meshes, i), arrays, triangles, shaders);
}
