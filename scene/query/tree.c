// The tree's shape and its boxes are apart, so vertices that move need only new boxes.
#include "tree_internal.h"

#include "../../object/containers_internal.h"
#include "../mesh_internal.h"

#include <math.h>

enum {
    LEAF_TRIANGLES = 4,
    // Below this depth runs are cut in halves, which takes at most 16 more levels.
    SPATIAL_DEPTH = BOUGH_TREE_DEPTH - 18,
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
    BOUGH_VECTOR(BoughTreeFork) forks; // parents before children
    uint32_t *order;
    BoughTreeBoxes *boxes;
    double looseness;             // of the boxes when the shape was chosen
    PosedBoxes poses[KEPT_POSES]; // the last used first
} Tree;

typedef struct Box {
    Float4 low, high;
} Box;

static const Box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static Float4 finite_or_zero(BoughVec3 v) {
    Float4 point = {v.x, v.y, v.z, 0};
    return f4_keep(point, f4_abs(point) < INFINITY);
}

static Box with_point(Box box, Float4 point) {
    return (Box){f4_min(point, box.low), f4_max(point, box.high)};
}

static Box with_triangle(Box box, const BoughGeometryData *data, const BoughVec3 *positions,
                         size_t triangle) {
    for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++)
        box = with_point(box, finite_or_zero(positions[bough_corner_vertex(data, i)]));
    return box;
}

static Float4 middle_of(Box box) {
    return box.low * 0.5F + box.high * 0.5F;
}

// Choosing the shape

typedef struct Item {
    float middle[3];
    uint32_t triangle;
} Item;

typedef struct Run {
    uint32_t first, count, depth;
} Run;

// Puts those below the middle of the longest side first, and returns how many they are.
static uint32_t partition(Item *items, uint32_t count) {
    Box box = no_box;
    for (uint32_t i = 0; i < count; i++) box = with_point(box, f4_load(&items[i]));
    Float4 size = box.high * 0.5F - box.low * 0.5F;
    int axis = size[1] > size[0];
    if (size[2] > size[axis]) axis = 2;
    float middle = box.low[axis] + size[axis];
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        Item item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += item.middle[axis] < middle;
    }
    return below;
}

// Cuts runs[0] into as many as four, and returns how many.
static size_t cut(Item *items, Run runs[4]) {
    for (size_t count = 1; count < 4; count++) {
        Run *longest = runs;
        for (size_t i = 1; i < count; i++)
            if (runs[i].count > longest->count) longest = &runs[i];
        if (longest->count <= LEAF_TRIANGLES) return count;
        uint32_t kept =
            longest->depth < SPATIAL_DEPTH ? partition(items + longest->first, longest->count) : 0;
        if (kept == 0 || kept == longest->count) kept = longest->count / 2;
        runs[count] = (Run){longest->first + kept, longest->count - kept, longest->depth};
        longest->count = kept;
    }
    return 4;
}

static bool grow_forks(Tree *tree, Item *items) {
    BOUGH_VECTOR(Run) waiting = {0}; // the run of each fork
    bool ok = BOUGH_PUSH(waiting, (Run){0, (uint32_t)tree->triangle_count, 0});
    for (size_t next = 0; ok && next < waiting.count; next++) {
        Run runs[4] = {waiting.items[next]};
        BoughTreeFork fork = {0};
        for (size_t i = 0, count = cut(items, runs); ok && i < count; i++) {
            bool leaf = runs[i].count <= LEAF_TRIANGLES;
            fork.firsts[i] = leaf ? runs[i].first : (uint32_t)waiting.count;
            fork.counts[i] = leaf ? (uint8_t)runs[i].count : 0;
            runs[i].depth++;
            ok = leaf || BOUGH_PUSH(waiting, runs[i]);
        }
        ok = ok && BOUGH_PUSH(tree->forks, fork);
    }
    bough_free(waiting.items);
    return ok;
}

static bool choose_shape(Tree *tree, const BoughGeometryData *data) {
    Item *items = bough_allocate(tree->triangle_count, sizeof *items);
    if (!items) return false;
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        Float4 middle = middle_of(with_triangle(no_box, data, data->positions, i));
        items[i] = (Item){{middle[0], middle[1], middle[2]}, i};
    }
    bool ok = grow_forks(tree, items) &&
              (tree->order = bough_allocate(tree->triangle_count, sizeof *tree->order)) != NULL;
    for (size_t i = 0; ok && i < tree->triangle_count; i++) tree->order[i] = items[i].triangle;
    bough_free(items);
    return ok;
}

// Fitting the boxes

static Box box_round(const BoughTreeBoxes *boxes) {
    Float4 centers[4] = {boxes->center[0], boxes->center[1], boxes->center[2]};
    Float4 extents[4] = {boxes->extent[0], boxes->extent[1], boxes->extent[2]};
    f4_transpose(centers);
    f4_transpose(extents);
    Box box = no_box;
    for (size_t i = 0; i < 4; i++)
        box = with_point(with_point(box, centers[i] - extents[i]), centers[i] + extents[i]);
    return box;
}

static double area_of(Float4 extent) {
    return (double)extent[0] * extent[1] + (double)extent[1] * extent[2] +
           (double)extent[2] * extent[0];
}

// Returns how loose the fit is: about the number of boxes that a ray through the root's meets.
static double fit(const Tree *tree, const BoughGeometryData *data, const BoughVec3 *positions,
                  BoughTreeBoxes *boxes) {
    double area = 0;
    for (size_t f = tree->forks.count; f--;) {
        const BoughTreeFork *fork = &tree->forks.items[f];
        Float4 centers[4], extents[4];
        for (size_t lane = 0; lane < 4; lane++) {
            uint32_t first = fork->firsts[lane], count = fork->counts[lane];
            Box box = first && !count ? box_round(&boxes[first]) : no_box;
            for (uint32_t i = first; i < first + count; i++)
                box = with_triangle(box, data, positions, tree->order[i]);
            centers[lane] = middle_of(box);
            extents[lane] = box.high * 0.5F - box.low * 0.5F;
            extents[lane] += (extents[lane] + f4_abs(centers[lane])) * BOUGH_BOUND_SLACK;
            if (first || count) area += area_of(extents[lane]);
        }
        f4_transpose(centers);
        f4_transpose(extents);
        memcpy(boxes[f].center, centers, sizeof boxes->center);
        memcpy(boxes[f].extent, extents, sizeof boxes->extent);
    }
    Box root = box_round(boxes);
    return area / area_of(root.high * 0.5F - root.low * 0.5F);
}

// Keeping it

void bough_tree_free(Tree *tree) {
    if (!tree) return;
    for (size_t i = 0; i < KEPT_POSES; i++) {
        bough_weak_release(tree->poses[i].mesh);
        bough_free(tree->poses[i].boxes);
    }
    bough_free(tree->forks.items);
    bough_free(tree->order);
    bough_free(tree->boxes);
    bough_free(tree);
}

static Tree *build(const BoughGeometryData *data) {
    Tree *tree = bough_allocate(1, sizeof *tree);
    if (!tree) return NULL;
    tree->triangle_count = bough_triangle_count(data);
    if (choose_shape(tree, data))
        tree->boxes = bough_allocate(tree->forks.count, sizeof *tree->boxes);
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
        if (!kept->boxes) kept->boxes = bough_allocate(tree->forks.count, sizeof *kept->boxes);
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
    *fitted = (BoughFittedTree){tree->forks.items, tree->boxes, tree->order};
    if (pose->positions != pose->data->positions) fitted->boxes = posed_boxes(tree, mesh, pose);
    return fitted->boxes != NULL;
}
