// Geometry: vertices and how they join up. Any number of meshes may share one.
#pragma once

#include "../object/array.h"
#include "node.h"

BOUGH_BEGIN_API

typedef enum BoughPrimitive {
    BOUGH_PRIMITIVE_TRIANGLES, // the front is counter-clockwise
    BOUGH_PRIMITIVE_LINES,
    BOUGH_PRIMITIVE_POINTS,
    BOUGH_PRIMITIVE_SPRITES, // each vertex is a square that faces the camera
} BoughPrimitive;

// A geometry's arrays, to read. Those it lacks are NULL.
typedef struct BoughGeometryData {
    BoughBound bound;       // of the positions, before morphing and skinning
    uint64_t version;       // goes up with every change, but for those counted next
    uint64_t index_version; // goes up when continuous level of detail changes the indices alone
    BoughPrimitive primitive;
    size_t vertex_count;
    const BoughVec3 *positions, *normals;
    const BoughVec4 *colors;
    const BoughVec2 *uvs[2];  // (0, 0) is the top left of an image
    const BoughVec2 *sprites; // each one's side, and its turn in radians
    size_t index_count;       // 0 means the vertices in order
    const uint32_t *indices;

    size_t influences; // joints and weights for each vertex
    const uint32_t *joints;
    const float *weights;
    size_t joint_count; // the highest joint that has a weight, plus one

    size_t morph_count; // targets, one after another, each with an offset for every vertex
    const BoughVec3 *morph_positions, *morph_normals;

    const BoughVec2 *uv2; // a third set, after `uvs`
} BoughGeometryData;

struct BoughGeometry {
    BoughControllable base;
    BoughGeometryData data;
    BoughVec3 half_size; // of the box round the positions, whose middle is the bound's
    struct BoughDeformLimits *limits;
    struct BoughTriangleTree *tree;
    struct BoughCollapses *collapses; // counted; for the ClodMeshes that were given none
    struct BoughUse *sources, *built_on_it;
};

BOUGH_DECLARE_TYPE(BoughGeometry);

typedef struct BoughGeometryMethods {
    // Points `data`, which starts zeroed, at arrays that last until the next change. The library
    // fills in the bound, version and joint count, and checks the indices.
    bool (*build)(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error);
    void *reserved[4];
} BoughGeometryMethods;

// Lasts until the geometry changes. A geometry whose arrays do not fit each other has no
// vertices, and bough_validate says why.
const BoughGeometryData *bough_geometry_data(BoughGeometry *geometry);
// The `changed` hook for every field of a type derived from Geometry. `field` may be NULL. A
// geometry with a counted link to another changes whenever that one does.
void bough_geometry_changed(BoughObject *geometry, const BoughField *field);

// Geometry given vertex by vertex. Its fields are the arrays below; set them with bough_set_array,
// or change them in place, every frame if you like, with bough_edit_array.
typedef struct BoughVertexGeometry {
    BoughGeometry base;
    BoughPrimitive primitive;
    BoughArray *positions, *normals, *colors, *uv0, *uv1, *sprites, *indices;
    BoughArray *joints, *weights, *morph_positions, *morph_normals;
    BoughArray *uv2;
} BoughVertexGeometry;

BOUGH_DECLARE_TYPE(BoughVertexGeometry);

// All but `positions` may be NULL. Give indices of one size only.
typedef struct BoughVertexOptions {
    BoughPrimitive primitive;
    size_t vertex_count, index_count;
    const BoughVec3 *positions, *normals;
    const BoughVec4 *colors;
    const BoughVec2 *uv0, *uv1;
    const uint32_t *indices;
    const uint16_t *short_indices;
} BoughVertexOptions;

// A VertexGeometry with copies of the arrays. Fails if an index is out of range.
BoughGeometry *bough_geometry_new(const BoughVertexOptions *options, BoughError *error);

BOUGH_END_API
