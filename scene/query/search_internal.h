// The two searches that every query is made of: for meshes, and then for triangles.
//
// A query is a probe: a rounded box in a space of its own, in which a ray runs along z from the
// origin. Bounds and triangles are brought into that space, so no transform is ever inverted, and
// a mesh that is flattened or sheared is like any other.
#pragma once

#include "point_internal.h"
#include "query.h"
#include "tree_internal.h"

typedef struct BoughProbe {
    Point origin, axes[3]; // in world space; the axes are unit, square and right-handed
    float half_x, half_y;
    float low_z, high_z; // lowering `high_z` during a search prunes the rest of it
    float radius;
    float length;    // of a sweep's whole path
    Point half_axis; // of a swept capsule, to its leading end, which starts at a z of 0
} BoughProbe;

// Where the middle of what is swept starts.
static inline Point bough_probe_start(const BoughProbe *probe) {
    return (Point){0, 0, -probe->half_axis.z};
}

static inline BoughProbe bough_probe_at(Point origin, float radius) {
    return (BoughProbe){origin, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .radius = radius};
}

static inline Point bough_probe_direction_to_world(const BoughProbe *probe, Point direction) {
    return point_blend(probe->axes, direction);
}

static inline Point bough_probe_to_world(const BoughProbe *probe, Point point) {
    return point_add(probe->origin, point_blend(probe->axes, point));
}

// From some space to the probe's.
typedef struct BoughProbeMap {
    Point rows[3], shift;
} BoughProbeMap;

// The same in floats, each in all lanes, with what is needed to allow for their rounding.
typedef struct BoughWideMap {
    Float4 rows[3][4];
    Float4 sizes[3][3]; // of the rows' first three numbers
    Float4 slack;
} BoughWideMap;

// `world` takes that space to world space; NULL is the identity.
BoughProbeMap bough_probe_map(const BoughProbe *probe, const BoughAffine *world);
void bough_widen_map(const BoughProbeMap *map, BoughWideMap *wide);

static inline Float4 bough_wide_row(const Float4 row[4], const Float4 point[3]) {
    return (row[0] * point[0] + row[1] * point[1]) + (row[2] * point[2] + row[3]);
}

// A bit for each lane that is set.
static inline unsigned bough_lanes_of(Mask4 mask) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((Float4)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

// How far four boxes reach from their centres along one of the probe's axes. Their extents already
// allow for the rounding of their own coordinates.
static inline Float4 bough_reach_along(const Float4 sizes[3], const Float4 extent[3],
                                       Float4 slack) {
    return (sizes[0] * extent[0] + sizes[1] * extent[1]) + (sizes[2] * extent[2] + slack);
}

// Which of four boxes, grown by `slack`, the probe's box may touch, and the lowest z at which it
// can.
__attribute__((always_inline)) static inline unsigned
bough_boxes_touched(const BoughProbe *probe, const BoughWideMap *map, Float4 slack,
                    const BoughTreeBoxes *boxes, Float4 *entry) {
    Float4 x = f4_abs(bough_wide_row(map->rows[0], boxes->center)) - probe->half_x;
    Float4 y = f4_abs(bough_wide_row(map->rows[1], boxes->center)) - probe->half_y;
    Float4 z = bough_wide_row(map->rows[2], boxes->center);
    Float4 depth = bough_reach_along(map->sizes[2], boxes->extent, slack);
    *entry = z - depth;
    return bough_lanes_of((x <= bough_reach_along(map->sizes[0], boxes->extent, slack)) &
                          (y <= bough_reach_along(map->sizes[1], boxes->extent, slack)) &
                          (*entry <= probe->high_z) & (z + depth >= probe->low_z));
}

// Meshes

// The collision layers that a node is on, by its own field or an ancestor's.
uint32_t bough_node_layers(const BoughNode *node);

typedef struct BoughPlacedMesh {
    BoughMesh *mesh;
    BoughPose pose;   // with any billboard's turn
    BoughBound bound; // likewise
} BoughPlacedMesh;

typedef struct BoughPendingNode {
    BoughNode *node;
    float entry;            // no part of it is touched at a lower z
    uint32_t turns;         // how many billboards are above it
    uint32_t tree_id, fork; // unless the first is 0, it stands for a fork in the node's index
} BoughPendingNode;

typedef struct BoughMeshSearch {
    bool failed; // memory ran out
    // Set after beginning by a search whose result does not depend on the order of the meshes, and
    // which can then leave most of a wide node's tree unopened.
    bool in_any_order;

    // The rest is private.
    const BoughProbe *probe;
    const BoughPickOptions *options;
    BoughWideMap map;
    uint32_t mapped_turns;
    BoughAffine *turns; // those of the billboards on the path, each with all above it
    size_t turn_capacity;
    BoughPendingNode *stack, own_stack[96];
    size_t count, capacity;
} BoughMeshSearch;

// Gives the meshes with triangles whose bounds the probe touches, roughly from low z to high.
// `options` is not NULL. Every search must be ended.
void bough_meshes_begin(BoughMeshSearch *search, BoughNode *top, const BoughProbe *probe,
                        const BoughPickOptions *options);
bool bough_meshes_next(BoughMeshSearch *search, BoughPlacedMesh *placed);
// False if memory ran out.
bool bough_meshes_end(BoughMeshSearch *search);

// Triangles

typedef struct BoughTriangle {
    uint32_t index;
    Point corners[3]; // in the probe's space
} BoughTriangle;

typedef struct BoughPendingBox {
    uint32_t first, count;
    float entry;
} BoughPendingBox;

// The members are private.
typedef struct BoughTriangleSearch {
    const BoughProbe *probe;
    const BoughPose *pose;
    BoughFittedTree tree;
    BoughProbeMap map;
    BoughWideMap wide;
    BoughPendingBox leaf, stack[3 * BOUGH_TREE_DEPTH + 1];
    size_t count;
} BoughTriangleSearch;

// Gives the triangles whose boxes the probe touches. False if memory runs out.
bool bough_triangles_begin(BoughTriangleSearch *search, const BoughPlacedMesh *placed,
                           const BoughProbe *probe);
bool bough_triangles_next(BoughTriangleSearch *search, BoughTriangle *triangle);

// A triangle's corners in world space.
static inline void bough_pose_corners(const BoughPose *pose, uint32_t triangle, Point corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        Point p =
            point_of(pose->positions[bough_corner_vertex(pose->data, 3 * (size_t)triangle + i)]);
        double world[3];
        for (size_t k = 0; k < 3; k++) {
            const float *row = pose->world.rows[k];
            world[k] = point_dot((Point){row[0], row[1], row[2]}, p) + row[3];
        }
        corners[i] = (Point){world[0], world[1], world[2]};
    }
}

// The unit normal of a triangle's front, in the probe's space. Mirroring does not change the front.
static inline Point bough_front_of(const BoughPlacedMesh *placed, const BoughTriangle *triangle) {
    bool mirrored = bough_affine_determinant(&placed->pose.world) < 0;
    return point_scale(point_unit(point_normal(triangle->corners)), mirrored ? -1 : 1);
}

static inline const BoughPickOptions *bough_pick_options(const BoughPickOptions *options) {
    static const BoughPickOptions defaults = {0};
    return options ? options : &defaults;
}
