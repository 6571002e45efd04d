// Which lights are on, and which are on the path.
#include "cull_internal.h"

static bool is_chosen(const BoughCuller *culler, const BoughNode *node) {
    const BoughNode *parent = node->parent;
    if (!parent || !(BOUGH_NODE_FLAGS(parent) & BOUGH_NODE_HAS_METHODS)) return true;
    if (!((const BoughNodeMethods *)bough_methods(parent))->shows_child) return true;
    return bough_node_shows_child(parent, bough_node_index(node), &culler->pass->frustum.viewpoint);
}

// The answer is kept for every node on the way up, so that many lights on one branch are cheap.
bool bough_is_shown(BoughCuller *culler, const BoughNode *node) {
    uint32_t shown = BOUGH_ABSENT;
    const BoughNode *above = node;
    for (; above && shown == BOUGH_ABSENT; above = above->parent) {
        shown = bough_table_get(&culler->shown_table, bough_key(above, NULL, 0));
        if (shown == BOUGH_ABSENT && (!bough_node_visible(above) || !is_chosen(culler, above)))
            shown = false;
    }
    for (; node != above; node = node->parent)
        bough_culler_put(culler, &culler->shown_table, bough_key(node, NULL, 0), shown != 0);
    return shown != 0;
}

uint32_t bough_push_light(BoughCuller *culler, uint32_t set, const BoughLight *light) {
    BoughTableKey key = bough_key(light, NULL, 0);
    if (!light || bough_table_get(&culler->light_table, key) == 1 ||
        !bough_is_shown(culler, &light->base) ||
        !BOUGH_CULLER_PUSH(culler, culler->lights, bough_path_light(&culler->light_index, light)))
        return set;
    bough_culler_put(culler, &culler->light_table, key, 1);
    return bough_set_with_node(culler, set, &light->base);
}

void bough_pop_lights(BoughCuller *culler, size_t to_count) {
    if (culler->lights.count <= to_count) return;
    while (culler->lights.count > to_count)
        bough_culler_put(culler, &culler->light_table,
                         bough_key(culler->lights.items[--culler->lights.count].light, NULL, 0), 0);
    bough_light_index_shorten(&culler->light_index, to_count);
}

uint32_t bough_choose_lights(BoughCuller *culler, uint32_t from, BoughBound bound) {
    BoughStateSet set = culler->pass->sets.items[from];
    if (culler->failed || !bough_strongest_lights(&culler->light_index, culler->lights.items,
                                                  culler->lights.count, bound, set.lights))
        culler->failed = true;
    set.crowded = false;
    return bough_intern_set(culler, &set);
}
