// A wide node's tree, fitted to its children's vertices. A floor or a wall fills little of its
// sphere, so a ray meets far fewer of these boxes. Culling keeps to the spheres, since what it
// lists must not depend on whether there is a tree.
#include "wide_internal.h"

#include "../geometry.h"

enum {
    MOST_BOXED = 32 // nodes in a child, for it to get a tight box
};

static BoughAlignedBox box_of_geometry(const BoughNode *mesh) {
    Rows world = rows_load(&mesh->world);
    Float4 half = {mesh->geometry->half_size.x, mesh->geometry->half_size.y,
                   mesh->geometry->half_size.z, 0};
    Float4 extent = {f4_sum(f4_abs(world.x) * half)[0], f4_sum(f4_abs(world.y) * half)[0],
                     f4_sum(f4_abs(world.z) * half)[0], 0};
    Float4 sphere = rows_bound(world, f4_load(&mesh->geometry->data.bound));
    return bough_wide_box(sphere, extent, sphere);
}

static BoughAlignedBox tight_box_of(const void *wide, const uint32_t *place, size_t one) {
    (void)one;
    Float4 sphere = ((const BoughWideIndex *)wide)->bounds[*place];
    const BoughAlignedBox loose = bough_wide_box(sphere, F4_LANE(sphere, 3), sphere);
    BoughPlaces children = bough_list_places(&((const BoughWideIndex *)wide)->node->children);
    if (bough_wide_is_loose(wide, *place)) return BOUGH_NO_BOX;
    const BoughNode *top = children.items[*place];
    BoughAlignedBox box = BOUGH_NO_BOX;
    size_t count = 0;
    for (const BoughNode *node = top; node; node = bough_node_after(node, top, true)) {
        if (++count > MOST_BOXED ||
            BOUGH_NODE_FLAGS(node) &
                (BOUGH_NODE_PENDING | BOUGH_NODE_HAS_METHODS | BOUGH_NODE_DEFORMED))
            return loose;
        if (!node->geometry || !(node->geometry->data.bound.radius >= 0)) continue;
        BoughAlignedBox own = box_of_geometry(node);
        box = bough_box_with_point(bough_box_with_point(box, own.low), own.high);
    }
    return (BoughAlignedBox){f4_max(box.low, loose.low), f4_min(box.high, loose.high)};
}

static const BoughNode *first_mesh(const BoughNode *node) {
    for (size_t depth = 0; !node->geometry && node->children.word && depth < MOST_BOXED; depth++)
        node = bough_node_child_from(node, 0);
    return node;
}

static void fill_lane(const BoughWideIndex *wide, size_t index, size_t lane) {
    const BoughTreeFork *from = &wide->tree.forks.items[index];
    BoughTightFork *fork = &wide->tight_forks[index];
    fork->numbers[lane] = from->firsts[lane];
    if (!from->counts[lane]) return;
    uint32_t place = fork->numbers[lane] = wide->tree.order[from->firsts[lane]];
    if (bough_wide_is_loose(wide, place)) return; // its box is empty
    fork->children[lane] = bough_list_places(&wide->node->children).items[place];
    fork->meshes[lane] = first_mesh(fork->children[lane]);
}

bool bough_wide_make_tight_forks(BoughWideIndex *wide) {
    size_t count = wide->tree.forks.count;
    BoughTreeBoxes *boxes = bough_allocate(count, sizeof *boxes);
    wide->tight_forks = boxes ? bough_allocate(count, sizeof *wide->tight_forks) : NULL;
    if (wide->tight_forks) bough_box_tree_fit(&wide->tree, tight_box_of, wide, boxes);
    for (size_t i = 0; wide->tight_forks && i < count; i++) {
        wide->tight_forks[i].boxes = boxes[i];
        for (size_t lane = 0; lane < 4; lane++) fill_lane(wide, i, lane);
    }
    bough_free(boxes);
    return wide->tight_forks != NULL;
}
