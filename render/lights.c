// Which lights are on, and which of too many are the strongest.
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
        !bough_is_shown(culler, &light->base) || !BOUGH_CULLER_PUSH(culler, culler->lights, light))
        return set;
    bough_culler_put(culler, &culler->light_table, key, 1);
    return bough_set_with_node(culler, set, &light->base);
}

void bough_pop_lights(BoughCuller *culler, size_t to_count) {
    while (culler->lights.count > to_count)
        bough_culler_put(culler, &culler->light_table,
                         bough_key(culler->lights.items[--culler->lights.count], NULL, 0), 0);
}

static bool cone_misses(const BoughLight *light, BoughVec3 to_center, float distance,
                        float radius) {
    if (light->kind != BOUGH_LIGHT_SPOT || distance <= radius) return false;
    BoughVec3 axis =
        bough_vec3_normalize(bough_affine_direction(&light->base.world, light->direction));
    double off_axis = acos(fmin(fmax(bough_vec3_dot(axis, to_center) / distance, -1), 1));
    return off_axis - asin((double)radius / distance) > light->spot_angle * BOUGH_PI / 180;
}

// Its brightness at the centre of the bound.
static float strength_of(const BoughLight *light, BoughBound bound) {
    BoughVec3 color = bough_vec3_add(light->color, light->ambient);
    float strength =
        fabsf(light->intensity * bough_vec3_dot(color, bough_vec3(0.3F, 0.59F, 0.11F)));
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL) {
        BoughVec3 to_center =
            bough_vec3_sub(bound.center, bough_affine_column(&light->base.world, 3));
        float distance = bough_vec3_length(to_center);
        strength /=
            bough_vec3_dot(light->attenuation, bough_vec3(1, distance, distance * distance));
        if (cone_misses(light, to_center, distance, bound.radius)) strength = 0;
    }
    return strength > 0 ? strength : 0;
}

// The chosen stay in the order of the path, and of equals the earlier stays.
uint32_t bough_choose_lights(BoughCuller *culler, uint32_t from, BoughBound bound) {
    BoughStateSet set = culler->pass->sets.items[from];
    float strengths[BOUGH_MAX_LIGHTS];
    size_t count = 0, weakest = 0;
    for (size_t i = 0; i < culler->lights.count; i++) {
        const BoughLight *light = culler->lights.items[i];
        if (light->kind == BOUGH_LIGHT_AMBIENT) continue;
        float strength = strength_of(light, bound);
        if (count == BOUGH_MAX_LIGHTS) {
            if (strength <= strengths[weakest]) continue;
            for (count--; weakest < count; weakest++) {
                strengths[weakest] = strengths[weakest + 1];
                set.lights[weakest] = set.lights[weakest + 1];
            }
        }
        strengths[count] = strength;
        set.lights[count++] = light;
        weakest = 0;
        for (size_t j = 1; j < count; j++)
            if (strengths[j] <= strengths[weakest]) weakest = j;
    }
    set.crowded = false;
    return bough_intern_set(culler, &set);
}
