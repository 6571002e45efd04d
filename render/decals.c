// The decals that a pass has found, and the meshes that carry them. The draws of a branch are
// neighbours in traversal order, so what a decal leaves out is a range of that order.
#include "cull_internal.h"

static bool is_under(const BoughNode *node, const BoughNode *top) {
    while (node && node != top) node = node->parent;
    return node != NULL;
}

void bough_add_decal(BoughCuller *culler, const BoughDecal *decal, const BoughAffine *world) {
    BoughDrawnDecal drawn = {decal, *world, (uint32_t)culler->found.count,
                             (uint32_t)culler->found.count};
    const float size[] = {decal->size.x, decal->size.y, decal->size.z};
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 3; column++)
            drawn.box.rows[row][column] *= size[column] / 2;
    if (decal->opacity > 0 && bough_pass_has_colors(culler->pass))
        BOUGH_CULLER_PUSH(culler, culler->pass->decals, drawn);
}

void bough_find_carriers(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    const BoughFound *found = culler->found.items;
    for (uint32_t i = 0; i < pass->decals.count; i++) {
        BoughDrawnDecal *each = &pass->decals.items[i];
        const BoughNode *carrier = each->decal->base.parent;
        if (!each->decal->carried || !carrier) continue;
        uint32_t sibling = bough_table_get(&culler->carrier_table, bough_key(carrier, NULL, 0));
        if (sibling != BOUGH_ABSENT) {
            each->first_spared = pass->decals.items[sibling].first_spared;
            each->end_spared = pass->decals.items[sibling].end_spared;
            continue;
        }
        bough_culler_put(culler, &culler->carrier_table, bough_key(carrier, NULL, 0), i);
        while (each->first_spared && is_under(found[each->first_spared - 1].node, carrier))
            each->first_spared--;
        while (each->end_spared < culler->found.count &&
               is_under(found[each->end_spared].node, carrier))
            each->end_spared++;
        for (uint32_t k = each->first_spared; k < each->end_spared; k++)
            bough_culler_put(culler, &pass->spared, bough_key(found[k].node, NULL, 0), k);
    }
    bough_table_clear(&culler->carrier_table);
}
