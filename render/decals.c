// The decals that a pass has found, the meshes that carry them, and those that they may lie on.
// Only the last need a shader that paints decals.
//
// The draws of a branch are neighbours in traversal order, so what a decal spares is a range of it.
#include "shadow_cull_internal.h"

void bough_add_decal(BoughCuller *culler, const BoughDecal *decal, const BoughAffine *world) {
    BoughDrawnDecal drawn = {decal, *world, 0, 0};
    const float size[] = {decal->size.x, decal->size.y, decal->size.z};
    for (size_t i = 0; i < 9; i++) drawn.box.rows[i / 3][i % 3] *= fabsf(size[i % 3]) / 2;
    double volume = bough_affine_determinant(&drawn.box);
    if (decal->opacity > 0 && isfinite(volume) && volume != 0 &&
        culler->pass->decals.count < BOUGH_MAX_DECALS && bough_pass_has_colors(culler->pass))
        BOUGH_CULLER_PUSH(culler, culler->pass->decals, drawn);
}

// The table has, for a node, where the draws of its branch start and end.
enum {
    FIRST,
    END
};

// For the node and those above it that have none yet.
static void mark_branches(BoughCuller *culler, const BoughNode *node, uint32_t which,
                          uint32_t order) {
    BoughTable *table = &culler->carrier_table;
    for (; node && bough_table_get(table, bough_key(node, NULL, which)) == BOUGH_ABSENT;
         node = node->parent)
        bough_culler_put(culler, table, bough_key(node, NULL, which), order);
}

static void mark_all_branches(BoughCuller *culler) {
    uint32_t count = (uint32_t)culler->found.count;
    for (uint32_t i = 0; i < count; i++)
        mark_branches(culler, culler->found.items[i].node, FIRST, i);
    for (uint32_t i = count; i--;) mark_branches(culler, culler->found.items[i].node, END, i + 1);
}

static void find_carriers(BoughCuller *culler) {
    BoughTable *table = &culler->carrier_table;
    bough_table_clear(table);
    for (size_t i = 0; i < culler->pass->decals.count && !culler->failed; i++) {
        BoughDrawnDecal *each = &culler->pass->decals.items[i];
        if (!each->decal->carried) continue;
        if (!table->count) mark_all_branches(culler);
        each->first_spared =
            bough_table_get(table, bough_key(each->decal->base.parent, NULL, FIRST));
        each->end_spared = bough_table_get(table, bough_key(each->decal->base.parent, NULL, END));
    }
}

static BoughDrawnBox box_of(const BoughDrawnDecal *decal) {
    const BoughAffine *m = &decal->box;
    return (BoughDrawnBox){
        bough_affine_column(m, 3),
        {bough_affine_column(m, 0), bough_affine_column(m, 1), bough_affine_column(m, 2)}};
}

// Whether a face of the first has the second wholly outside it.
static bool is_clear_of(const BoughDrawnBox *a, const BoughDrawnBox *b) {
    BoughVec3 apart = bough_vec3_sub(a->center, b->center);
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 normal = bough_vec3_cross(a->halves[(i + 1) % 3], a->halves[(i + 2) % 3]);
        if (fabsf(bough_vec3_dot(normal, apart)) >
            bough_box_reach(a, normal) + bough_box_reach(b, normal))
            return true;
    }
    return false;
}

// The culler's `sorted` has the decals by their least x, falling, and none is more than `widest`.
static bool is_painted(const BoughCuller *culler, const BoughDraw *draw, uint32_t order,
                       float widest) {
    if (bough_set_of(draw)->no_decals ||
        draw->geometry->data.primitive != BOUGH_PRIMITIVE_TRIANGLES)
        return false;
    if (bough_may_leave_bound(draw)) return true;
    BoughDrawnBox box = bough_drawn_box(draw, bough_drawn_bound(draw));
    float reach = bough_box_reach(&box, bough_vec3(1, 0, 0));
    uint32_t first_key = bough_descending_key(box.center.x + reach),
             last_key = bough_descending_key(box.center.x - reach - widest);
    const BoughSortItem *sorted = culler->sorted.items;
    size_t count = culler->pass->decals.count, at = 0;
    for (size_t end = count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (sorted[middle].key < first_key)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < count && sorted[at].key <= last_key; at++) {
        const BoughDrawnDecal *decal = &culler->pass->decals.items[sorted[at].index];
        if (order >= decal->first_spared && order < decal->end_spared) continue;
        BoughDrawnBox other = box_of(decal);
        if (!is_clear_of(&other, &box) && !is_clear_of(&box, &other)) return true;
    }
    return false;
}

void bough_match_decals(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    size_t count = pass->decals.count;
    if (!count || !bough_make_overlays(culler, pass) ||
        !BOUGH_CULLER_RESERVE(culler, culler->sorted, count) ||
        !BOUGH_CULLER_RESERVE(culler, culler->spare, count))
        return;
    find_carriers(culler);
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        BoughDrawnBox box = box_of(&pass->decals.items[i]);
        float reach = bough_box_reach(&box, bough_vec3(1, 0, 0));
        culler->sorted.items[i] = (BoughSortItem){bough_descending_key(box.center.x - reach), i};
        widest = fmaxf(widest, 2 * reach);
    }
    bough_sort(culler->sorted.items, culler->spare.items, count);
    for (size_t i = 0; i < pass->draws.count; i++) {
        const BoughDraw *draw = &pass->draws.items[i];
        uint32_t order =
            bough_table_get(&culler->carrier_table, bough_key(draw->mesh, NULL, FIRST));
        pass->overlays.items[i].order = order == BOUGH_ABSENT ? -1 : (int32_t)order;
        pass->overlays.items[i].painted = is_painted(culler, draw, order, widest);
    }
}
