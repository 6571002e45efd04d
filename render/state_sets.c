// The state stacks. A set is the top of every stack at once; pushing leads from one set to another,
// and popping is going back to the parent's. Equal sets are one, so draws group by an index.
#include "../scene/states/state_internal.h"
#include "cull_internal.h"

_Static_assert(sizeof(BoughStateSet) == offsetof(BoughStateSet, crowded) + sizeof(bool),
               "a set has no padding");

static uintptr_t hash_of(const BoughStateSet *set) {
    uint64_t words[sizeof *set / sizeof(uint64_t)], hash = 0;
    memcpy(words, set, sizeof words);
    for (size_t i = 0; i < BOUGH_COUNT_OF(words); i++)
        hash = (hash << 23 | hash >> 41) + words[i] * 0x9E3779B97F4A7C15U;
    return (uintptr_t)hash;
}

uint32_t bough_intern_set(BoughCuller *culler, const BoughStateSet *set) {
    BoughPass *pass = culler->pass;
    BoughTableKey key = {.first = hash_of(set)};
    for (uint32_t index; (index = bough_table_get(&culler->set_table, key)) != BOUGH_ABSENT;
         key.number++)
        if (memcmp(&pass->sets.items[index], set, sizeof *set) == 0) return index;
    if (!BOUGH_CULLER_PUSH(culler, pass->sets, *set)) return 0;
    bough_culler_put(culler, &culler->set_table, key, (uint32_t)pass->sets.count - 1);
    return (uint32_t)pass->sets.count - 1;
}

static uint32_t take_step(BoughCuller *culler, BoughTableKey step, const BoughStateSet *to) {
    uint32_t index = bough_intern_set(culler, to);
    bough_culler_put(culler, &culler->step_table, step, index);
    return index;
}

static uint32_t with_state(BoughCuller *culler, uint32_t from, BoughState *state,
                           BoughStateKind kind) {
    BoughTableKey step = bough_key(state, NULL, from);
    uint32_t known = bough_table_get(&culler->step_table, step);
    if (known != BOUGH_ABSENT) return known;
    BoughStateSet set = culler->pass->sets.items[from];
    if (bough_state_wins(state, set.states[kind])) set.states[kind] = state;
    return take_step(culler, step, &set);
}

// Backwards, because of two of one kind only the later counts.
uint32_t bough_set_with_states(BoughCuller *culler, uint32_t set, const BoughList *states) {
    uint32_t seen = 1U << BOUGH_STATE_KINDS;
    for (size_t i = bough_list_size(states); i--;) {
        BoughState *state = bough_list_items(states)[i];
        BoughStateKind kind = bough_kind_of_state(state);
        if (!(seen >> kind & 1)) set = with_state(culler, set, state, kind);
        seen |= 1U << kind;
    }
    return set;
}

static void add_light(BoughStateSet *set, const BoughLight *light) {
    if (light->kind == BOUGH_LIGHT_AMBIENT)
        set->ambient = bough_vec3_add(
            set->ambient,
            bough_vec3_scale(bough_vec3_add(light->color, light->ambient), light->intensity));
    else if (set->light_count < BOUGH_MAX_LIGHTS)
        set->lights[set->light_count++] = light;
    else
        set->crowded = true;
}

uint32_t bough_set_with_node(BoughCuller *culler, uint32_t from, const BoughNode *node) {
    BoughTableKey step = bough_key(node, NULL, from);
    uint32_t known = bough_table_get(&culler->step_table, step);
    if (known != BOUGH_ABSENT) return known;
    BoughStateSet set = culler->pass->sets.items[from];
    if (bough_is(node, BOUGH_TYPE(BoughLight)))
        add_light(&set, (const BoughLight *)node);
    else if (bough_is(node, BOUGH_TYPE(BoughMirrorNode)))
        set.mirror = (const BoughMirrorNode *)node;
    else
        set.shadow = (const BoughShadowNode *)node;
    return take_step(culler, step, &set);
}

uint32_t bough_set_with_opt_outs(BoughCuller *culler, uint32_t from, const BoughNode *node) {
    const BoughNodeCold *cold = bough_node_cold(node);
    BoughStateSet set = culler->pass->sets.items[from];
    set.no_shadows |= !cold->receives_shadows;
    set.no_decals |= !cold->receives_decals;
    return bough_intern_set(culler, &set);
}

uint32_t bough_batch_of(BoughCuller *culler, uint32_t set, BoughGeometry *geometry) {
    BoughTableKey key = bough_key(NULL, geometry, set);
    uint32_t batch = bough_table_get(&culler->batch_table, key);
    if (batch != BOUGH_ABSENT) return batch;
    if (!BOUGH_CULLER_PUSH(culler, culler->batches,
                           (BoughDrawBatch){.geometry = geometry,
                                            .set = set,
                                            .has_joints = geometry->data.joint_count > 0}))
        return BOUGH_ABSENT;
    batch = (uint32_t)culler->batches.count - 1;
    bough_culler_put(culler, &culler->batch_table, key, batch);
    return batch;
}
