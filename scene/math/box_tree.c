// Built from the top down, breadth first, by splitting at the middle of the longest side. Boxes are
// fitted from the last fork to the first, which puts children before their parents.
#include "../../object/containers/vector_internal.h"
#include "box_tree_internal.h"

enum {
    // Below this depth runs are cut in halves, which takes at most 16 more levels.
    SPATIAL_DEPTH = BOUGH_TREE_DEPTH - 18
};

typedef BoughAlignedBox Box;
typedef BoughTreeItem Item;

// Choosing the shape

typedef struct Run {
    uint32_t first, count, depth;
} Run;

// Puts those below the middle of the longest side first, and returns how many they are.
static uint32_t partition(Item *items, uint32_t count) {
    Box box = BOUGH_NO_BOX;
    for (uint32_t i = 0; i < count; i++) box = bough_box_with_point(box, f4_load(&items[i]));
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
static size_t cut(Item *items, Run runs[4], uint8_t leaf_size) {
    for (size_t count = 1; count < 4; count++) {
        Run *longest = runs;
        for (size_t i = 1; i < count; i++)
            if (runs[i].count > longest->count) longest = &runs[i];
        if (longest->count <= leaf_size) return count;
        uint32_t kept =
            longest->depth < SPATIAL_DEPTH ? partition(items + longest->first, longest->count) : 0;
        if (kept == 0 || kept == longest->count) kept = longest->count / 2;
        runs[count] = (Run){longest->first + kept, longest->count - kept, longest->depth};
        longest->count = kept;
    }
    return 4;
}

// Until its turn comes, a fork holds the run that it is to cut.
static bool add_fork(BoughBoxTree *tree, Run run) {
    return BOUGH_PUSH(tree->forks, (BoughTreeFork){.firsts = {run.first, run.count, run.depth}});
}

bool bough_box_tree_cut(BoughBoxTree *tree, Item *items, size_t item_count, uint8_t leaf_size) {
    tree->forks.count = 0;
    if (!add_fork(tree, (Run){0, (uint32_t)item_count, 0})) return false;
    for (size_t next = 0; next < tree->forks.count; next++) {
        const uint32_t *held = tree->forks.items[next].firsts;
        Run runs[4] = {{held[0], held[1], held[2]}};
        BoughTreeFork fork = {0};
        for (size_t i = 0, count = cut(items, runs, leaf_size); i < count; i++) {
            bool leaf = runs[i].count <= leaf_size;
            fork.firsts[i] = leaf ? runs[i].first : (uint32_t)tree->forks.count;
            fork.counts[i] = leaf ? (uint8_t)runs[i].count : 0;
            runs[i].depth++;
            if (!leaf && !add_fork(tree, runs[i])) return false;
        }
        tree->forks.items[next] = fork;
    }
    return true;
}

bool bough_box_tree_shape(BoughBoxTree *tree, Item *items, size_t count, uint8_t leaf_size) {
    if (!bough_box_tree_cut(tree, items, count, leaf_size) ||
        !(tree->order = bough_allocate(count, sizeof *tree->order)))
        return false;
    for (size_t i = 0; i < count; i++) tree->order[i] = items[i].number;
    return true;
}

// Fitting the boxes

static Box box_round(const BoughTreeBoxes *boxes) {
    Float4 centers[4] = {boxes->center[0], boxes->center[1], boxes->center[2]};
    Float4 extents[4] = {boxes->extent[0], boxes->extent[1], boxes->extent[2]};
    f4_transpose(centers);
    f4_transpose(extents);
    Box box = BOUGH_NO_BOX;
    for (size_t i = 0; i < 4; i++)
        box = bough_box_with_point(bough_box_with_point(box, centers[i] - extents[i]),
                                   centers[i] + extents[i]);
    return box;
}

static double area_of(Float4 extent) {
    return (double)extent[0] * extent[1] + (double)extent[1] * extent[2] +
           (double)extent[2] * extent[0];
}

double bough_box_tree_fit(const BoughBoxTree *tree, BoughLeafBox *leaf_box, const void *context,
                          BoughTreeBoxes *boxes) {
    double area = 0;
    for (size_t f = tree->forks.count; f--;) {
        const BoughTreeFork *fork = &tree->forks.items[f];
        Float4 centers[4], extents[4];
        for (size_t lane = 0; lane < 4; lane++) {
            uint32_t first = fork->firsts[lane], count = fork->counts[lane];
            Box box = count   ? leaf_box(context, tree->order + first, count)
                      : first ? box_round(&boxes[first])
                              : BOUGH_NO_BOX;
            centers[lane] = bough_box_middle(box);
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

void bough_box_tree_free(BoughBoxTree *tree) {
    bough_free(tree->forks.items);
    bough_free(tree->order);
    *tree = (BoughBoxTree){0};
}
