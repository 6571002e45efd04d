// A geometry's hierarchy is refitted when its vertices change, and rebuilt once that leaves it
// twice as loose as it was. Deformed meshes share its shape, and the last few keep boxes of their
// own.
#include "tree_internal.h"

#include "../nodes/mesh_internal.h"

enum {
    LEAF_TRIANGLES = 4,
    KEPT_POSES = 8,
};

typedef struct PosedBoxes {
    BoughWeak *mesh;
    BoughPoseStamp stamp;
    BoughTreeBoxes *boxes;
} PosedBoxes;

typedef struct BoughTriangleTree {
    uint64_t version;
    size_t triangle_count;
    BoughBoxTree shape;
    BoughTreeBoxes *boxes;
    double looseness;             // of the boxes when the shape was chosen
    PosedBoxes poses[KEPT_POSES]; // the last used first
} Tree;

static Float4 finite_or_zero(BoughVec3 v) {
    Float4 point = {v.x, v.y, v.z, 0};
    return f4_keep(point, f4_abs(point) < INFINITY);
}

typedef struct Vertices {
    const BoughGeometryData *data;
    const BoughVec3 *positions;
} Vertices;

static BoughAlignedBox box_of(const void *context, const uint32_t *triangles, size_t count) {
    const Vertices *vertices = context;
    BoughAlignedBox box = BOUGH_NO_BOX;
    for (size_t i = 0; i < count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            size_t vertex = bough_corner_vertex(vertices->data, 3 * (size_t)triangles[i] + corner);
            box = bough_box_with_point(box, finite_or_zero(vertices->positions[vertex]));
        }
    }
    return box;
}

static bool choose_shape(Tree *tree, const BoughGeometryData *data) {
    BoughTreeItem *items = bough_allocate(tree->triangle_count, sizeof *items);
    if (!items) return false;
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        Float4 middle = bough_box_middle(box_of(&(Vertices){data, data->positions}, &i, 1));
        items[i] = (BoughTreeItem){{middle[0], middle[1], middle[2]}, i};
    }
    bool ok = bough_box_tree_shape(&tree->shape, items, tree->triangle_count, LEAF_TRIANGLES);
    bough_free(items);
    return ok;
}

static double fit(const Tree *tree, const BoughGeometryData *data, const BoughVec3 *positions,
                  BoughTreeBoxes *boxes) {
    return bough_box_tree_fit(&tree->shape, box_of, &(Vertices){data, positions}, boxes);
}

void bough_tree_free(Tree *tree) {
    if (!tree) return;
    for (size_t i = 0; i < KEPT_POSES; i++) {
        bough_weak_release(tree->poses[i].mesh);
        bough_free(tree->poses[i].boxes);
    }
    bough_box_tree_free(&tree->shape);
    bough_free(tree->boxes);
    bough_free(tree);
}

static Tree *build(const BoughGeometryData *data) {
    Tree *tree = bough_allocate(1, sizeof *tree);
    if (!tree) return NULL;
    tree->triangle_count = bough_triangle_count(data);
    if (choose_shape(tree, data))
        tree->boxes = bough_allocate(tree->shape.forks.count, sizeof *tree->boxes);
    if (!tree->boxes) {
        bough_tree_free(tree);
        return NULL;
    }
    tree->looseness = fit(tree, data, data->positions, tree->boxes);
    return tree;
}

static Tree *current_tree(BoughGeometry *geometry) {
    const BoughGeometryData *data = &geometry->data;
    Tree *tree = geometry->tree;
    if (tree && tree->version == data->version) return tree;
    if (!tree || tree->triangle_count != bough_triangle_count(data) ||
        !(fit(tree, data, data->positions, tree->boxes) <= 2 * tree->looseness)) {
        bough_tree_free(tree);
        geometry->tree = tree = build(data);
        if (!tree) return NULL;
    }
    tree->version = data->version;
    return tree;
}

static const BoughTreeBoxes *posed_boxes(Tree *tree, BoughMesh *mesh, const BoughPose *pose) {
    size_t at = 0;
    while (at < KEPT_POSES - 1 && bough_weak_get(tree->poses[at].mesh) != mesh) at++;
    PosedBoxes found = tree->poses[at], *kept = tree->poses;
    memmove(kept + 1, kept, at * sizeof *kept);
    *kept = found;

    BoughPoseStamp stamp = bough_mesh_stamp(mesh);
    if (bough_weak_get(kept->mesh) != mesh) {
        if (!kept->boxes)
            kept->boxes = bough_allocate(tree->shape.forks.count, sizeof *kept->boxes);
        bough_weak_release(kept->mesh);
        kept->mesh = kept->boxes ? bough_weak_new(mesh) : NULL;
        if (!kept->mesh) return NULL;
    } else if (memcmp(&stamp, &kept->stamp, sizeof stamp) == 0) {
        return kept->boxes;
    }
    kept->stamp = stamp;
    fit(tree, pose->data, pose->positions, kept->boxes);
    return kept->boxes;
}

bool bough_tree_of(BoughMesh *mesh, const BoughPose *pose, BoughFittedTree *fitted) {
    Tree *tree = current_tree(mesh->base.geometry);
    if (!tree) return false;
    *fitted = (BoughFittedTree){tree->shape.forks.items, tree->boxes, tree->shape.order};
    if (pose->positions != pose->data->positions) fitted->boxes = posed_boxes(tree, mesh, pose);
    return fitted->boxes != NULL;
}
