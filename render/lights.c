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
    if (!light || culler->list->passes[0].view.no_lights ||
        bough_table_get(&culler->light_table, key) == 1 || !bough_is_shown(culler, &light->base) ||
        !BOUGH_CULLER_PUSH(culler, culler->lights, bough_path_light(&culler->light_index, light)))
        return set;
    bough_culler_put(culler, &culler->light_table, key, 1);
    culler->has_shadowed_light |= light->shadows;
    return bough_set_with_node(culler, set, &light->base);
}

void bough_pop_lights(BoughCuller *culler, size_t to_count) {
    if (culler->lights.count <= to_count) return;
    while (culler->lights.count > to_count)
        bough_culler_put(culler, &culler->light_table,
                         bough_key(culler->lights.items[--culler->lights.count].light, NULL, 0), 0);
    bough_light_index_shorten(&culler->light_index, to_count);
}

// BOUGH_ABSENT if memory runs out.
static uint32_t intern_choice(BoughCuller *culler, const BoughLightChoice *choice) {
    BoughPass *pass = culler->pass;
    BoughTableKey key = {0};
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++)
        key.first += (uintptr_t)choice->lights[i] * ((uintptr_t)choice->lights[i] >> 3);
    for (uint32_t index; (index = bough_table_get(&culler->choice_table, key)) != BOUGH_ABSENT;
         key.number++)
        if (memcmp(&pass->choices.items[index], choice, sizeof *choice) == 0) return index;
    if (!BOUGH_CULLER_PUSH(culler, pass->choices, *choice)) return BOUGH_ABSENT;
    bough_culler_put(culler, &culler->choice_table, key, (uint32_t)pass->choices.count - 1);
    return (uint32_t)pass->choices.count - 1;
}

static uint32_t intern_lit_set(BoughCuller *culler, uint32_t set, uint32_t choice) {
    BoughTableKey key = {.first = set, .number = choice};
    uint32_t index = bough_table_get(&culler->lit_set_table, key);
    if (index != BOUGH_ABSENT ||
        !BOUGH_CULLER_PUSH(culler, culler->pass->lit_sets,
                           (BoughLitSet){.base_index = set, .choice_index = choice}))
        return index;
    index = (uint32_t)culler->pass->lit_sets.count - 1;
    bough_culler_put(culler, &culler->lit_set_table, key, index);
    return index;
}

void bough_choose_lights(BoughCuller *culler, uint32_t set, BoughBound bound) {
    BoughLightIndex *index = &culler->light_index;
    if (culler->failed || !BOUGH_CULLER_RESERVE(culler, culler->lit, culler->found.count) ||
        !bough_culler_check(culler, bough_strongest_lights(index, culler->lights.items,
                                                           culler->lights.count, bound)))
        return;
    while (culler->lit.count + 1 < culler->found.count)
        culler->lit.items[culler->lit.count++] = BOUGH_ABSENT;
    if (!index->is_repeat) culler->last_choice = intern_choice(culler, &index->chosen);
    culler->lit.items[culler->lit.count++] = intern_lit_set(culler, set, culler->last_choice);
}
