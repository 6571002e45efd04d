// A tree of boxes over a geometry's triangles, built when first asked for and kept with it.
#pragma once

#include "../math/box_tree_internal.h"
#include "../mesh.h"

// Fork 0 is the root.
typedef struct BoughFittedTree {
    const BoughTreeFork *forks;
    const BoughTreeBoxes *boxes; // for each fork
    const uint32_t *order;
} BoughFittedTree;

static inline size_t bough_triangle_count(const BoughGeometryData *data) {
    if (data->primitive != BOUGH_PRIMITIVE_TRIANGLES) return 0;
    return (data->indices ? data->index_count : data->vertex_count) / 3;
}

static inline size_t bough_corner_vertex(const BoughGeometryData *data, size_t corner) {
    return data->indices ? data->indices[corner] : corner;
}

// The tree for a posed mesh that has triangles. It lasts until the mesh changes, and through the
// next such call for another mesh. False if memory runs out.
bool bough_tree_of(BoughMesh *mesh, const BoughPose *pose, BoughFittedTree *fitted);
// Takes NULL too.
void bough_tree_free(struct BoughTriangleTree *tree);
