// A bounding volume hierarchy over numbered things such as triangles or nodes. Each inner node, or
// fork, has four boxes. Its shape and its boxes are apart, so things that move need only a refit.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "simd_internal.h"

#include <math.h>

enum {
    BOUGH_TREE_DEPTH = 50 // no tree is deeper
};

// The last lanes are ignored.
typedef struct BoughAlignedBox {
    Float4 low, high;
} BoughAlignedBox;

#define BOUGH_NO_BOX ((BoughAlignedBox){f4_all(INFINITY), f4_all(-INFINITY)})

static inline BoughAlignedBox bough_box_with_point(BoughAlignedBox box, Float4 point) {
    return (BoughAlignedBox){f4_min(point, box.low), f4_max(point, box.high)};
}

static inline Float4 bough_box_middle(BoughAlignedBox box) {
    return box.low * 0.5F + box.high * 0.5F;
}

// Four boxes, an axis to each vector. A lane that is not used has NaN for its centre.
typedef struct BoughTreeBoxes {
    Float4 center[3], extent[3];
} BoughTreeBoxes;

// Lane i holds counts[i] things from order[firsts[i]]; or with a count of 0, the fork firsts[i].
typedef struct BoughTreeFork {
    uint32_t firsts[4];
    uint8_t counts[4];
} BoughTreeFork;

// All zeros is empty.
typedef struct BoughBoxTree {
    BOUGH_VECTOR(BoughTreeFork) forks; // the root first, and parents before children
    uint32_t *order;                   // the things' numbers
} BoughBoxTree;

typedef struct BoughTreeItem {
    float middle[3];
    uint32_t number;
} BoughTreeItem;

// For an empty tree and at least one item. It reorders them, and puts at most `leaf_size` in a
// leaf. False if memory runs out.
bool bough_box_tree_shape(BoughBoxTree *tree, BoughTreeItem *items, size_t count,
                          uint8_t leaf_size);

// Makes only the forks, in the memory of any that the tree has. Its leaves index `items`.
bool bough_box_tree_cut(BoughBoxTree *tree, BoughTreeItem *items, size_t count, uint8_t leaf_size);

// The box round the things of one leaf.
typedef BoughAlignedBox BoughLeafBox(const void *context, const uint32_t *numbers, size_t count);

// Fills in boxes for each fork. Returns how loose the fit is: about the number of boxes that a ray
// through the root's meets.
double bough_box_tree_fit(const BoughBoxTree *tree, BoughLeafBox *leaf_box, const void *context,
                          BoughTreeBoxes *boxes);
// Leaves it empty.
void bough_box_tree_free(BoughBoxTree *tree);
