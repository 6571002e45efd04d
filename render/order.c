// Putting draws in order. Batches are sorted, and draws are then counted into their places. Every
// tie goes to what traversal met first.
#include "../object/containers/vector_internal.h"
#include "cull_internal.h"

static const BoughAffine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static uint32_t layer_key(const BoughStateSet *set) {
    const BoughOrderState *order = set->states[BOUGH_STATE_ORDER];
    return (uint32_t)(order ? order->layer : 0) ^ 1U << 31;
}

// Sets with one base texture go together, since changing that costs the most.
static uint32_t phase_and_texture_key(BoughCuller *culler, const BoughStateSet *set) {
    const BoughTextureState *base = bough_set_stage(set, BOUGH_TEXTURE_BASE);
    BoughTableKey key = bough_key(base ? base->texture : NULL, NULL, 0);
    uint32_t number = bough_table_get(&culler->number_table, key);
    if (number == BOUGH_ABSENT) {
        number = (uint32_t)culler->number_table.count;
        bough_culler_put(culler, &culler->number_table, key, number);
    }
    return (uint32_t)bough_phase_of(set) << 30 | number;
}

static const BoughStateSet *set_of(const BoughCuller *culler, uint32_t batch) {
    return &culler->pass->sets.items[culler->batches.items[batch].set];
}

// By the least important key first.
static void sort_batches(BoughCuller *culler) {
    BoughSortItem *items = culler->sorted.items;
    size_t count = culler->batches.count;
    // A set ranks by its first draw, since sets are numbered otherwise when threads share the walk.
    const BoughDrawBatch *batches = culler->batches.items;
    uint32_t *first_batches = culler->first_batches.items;
    for (uint32_t i = (uint32_t)count; i--;) first_batches[batches[i].set] = i;
    for (uint32_t i = 0; i < count; i++)
        items[i] = (BoughSortItem){first_batches[batches[i].set], i};
    bough_sort(items, culler->spare.items, count);
    bough_table_clear(&culler->number_table);
    for (uint32_t i = 0, last_set = BOUGH_ABSENT; i < count; i++) {
        uint32_t set = items[i].key;
        items[i].key = set == last_set
                           ? items[i - 1].key
                           : phase_and_texture_key(culler, set_of(culler, items[i].index));
        last_set = set;
    }
    bough_sort(items, culler->spare.items, count);
    for (size_t i = 0; i < count; i++) items[i].key = layer_key(set_of(culler, items[i].index));
    bough_sort(items, culler->spare.items, count);
}

// A grouped batch has a bucket to itself; the others share one for each layer and phase. For now,
// each bucket ends where it starts.
static void make_buckets(BoughCuller *culler) {
    const BoughSortItem *items = culler->sorted.items;
    uint32_t start = 0;
    BoughPhase last = BOUGH_PHASE_GROUPED;
    culler->buckets.count = 0;
    for (size_t i = 0; i < culler->batches.count; i++) {
        BoughDrawBatch *batch = &culler->batches.items[items[i].index];
        BoughPhase phase = bough_phase_of(set_of(culler, items[i].index));
        if (phase == BOUGH_PHASE_GROUPED || phase != last || items[i].key != items[i - 1].key)
            culler->buckets.items[culler->buckets.count++] =
                (BoughBucket){start, phase == BOUGH_PHASE_BY_DEPTH};
        batch->bucket = (uint32_t)culler->buckets.count - 1;
        start += batch->count;
        last = phase;
    }
}

static bool is_skinned(const BoughNode *node) {
    return BOUGH_NODE_FLAGS(node) & BOUGH_NODE_DEFORMED &&
           bough_mesh_active_skin((const BoughMesh *)node);
}

// Scattering indices and then gathering draws is quicker than scattering the draws themselves.
static void scatter(BoughCuller *culler) {
    const BoughFound *found = culler->found.items;
    const BoughDrawBatch *batches = culler->batches.items;
    BoughBucket *buckets = culler->buckets.items;
    uint32_t *order = culler->order.items;
    for (uint32_t i = 0, count = (uint32_t)culler->found.count; i < count; i++)
        order[buckets[batches[found[i].batch].bucket].end++] = i;
}

static void gather(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    const BoughFound *all = culler->found.items;
    const BoughDrawBatch *batches = culler->batches.items;
    const BoughStateSet *sets = pass->sets.items;
    const uint32_t *order = culler->order.items;
    BoughDraw *draws = pass->draws.items;
    pass->draws.count = culler->found.count;
    if (!pass->draws.count) return;
    bool plain = !culler->turns.count;
    for (size_t i = 0; plain && i < culler->batches.count; i++) plain = !batches[i].has_joints;
    if (plain) { // every draw has its node's own transform
        for (const uint32_t *end = order + pass->draws.count; order < end; order++) {
            BoughFound found = all[*order];
            *draws++ = (BoughDraw){(BoughMesh *)found.node, batches[found.batch].geometry,
                                   &found.node->world, &sets[batches[found.batch].set]};
        }
        return;
    }
    for (size_t i = 0, count = pass->draws.count; i < count; i++) {
        BoughFound found = all[order[i]];
        const BoughDrawBatch *batch = &batches[found.batch];
        const BoughAffine *world =
            batch->has_joints && is_skinned(found.node) ? &identity : &found.node->world;
        if (found.turn != BOUGH_ABSENT) {
            pass->turned.items[pass->turned.count] =
                bough_affine_mul(&culler->turns.items[found.turn], world);
            world = &pass->turned.items[pass->turned.count++];
        }
        draws[i] = (BoughDraw){(BoughMesh *)found.node, batch->geometry, world, &sets[batch->set]};
    }
}

static void give_lit_sets(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    for (BoughLitSet *lit = pass->lit_sets.items; lit < pass->lit_sets.items + pass->lit_sets.count;
         lit++) {
        lit->base = &pass->sets.items[lit->base_index];
        lit->choice = &pass->choices.items[lit->choice_index];
    }
    for (size_t i = 0; i < pass->draws.count; i++) {
        uint32_t found = culler->order.items[i];
        if (found < culler->lit.count && culler->lit.items[found] != BOUGH_ABSENT)
            pass->draws.items[i].states =
                (const BoughStateSet *)&pass->lit_sets.items[culler->lit.items[found]];
    }
}

static void sort_by_depth(BoughCuller *culler, BoughDraw *draws, size_t count) {
    if (!BOUGH_CULLER_RESERVE(culler, culler->sorted, count) ||
        !BOUGH_CULLER_RESERVE(culler, culler->spare, count) ||
        !BOUGH_CULLER_RESERVE(culler, culler->unsorted, count))
        return;
    const BoughViewpoint *from = &culler->pass->frustum.viewpoint;
    for (uint32_t i = 0; i < count; i++) {
        const BoughNode *node = &draws[i].mesh->base;
        BoughVec3 center =
            is_skinned(node) ? node->bound.center : draws[i].geometry->data.bound.center;
        BoughVec3 away = bough_vec3_sub(bough_affine_point(draws[i].world, center), from->eye);
        culler->sorted.items[i] =
            (BoughSortItem){bough_descending_key(bough_vec3_dot(away, from->forward)), i};
        culler->unsorted.items[i] = draws[i];
    }
    bough_sort(culler->sorted.items, culler->spare.items, count);
    for (size_t i = 0; i < count; i++)
        draws[i] = culler->unsorted.items[culler->sorted.items[i].index];
}

void bough_order_draws(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    size_t batches = culler->batches.count, turned = culler->turns.count ? culler->found.count : 0;
    if (!bough_culler_check(culler, BOUGH_RESERVE(culler->sorted, batches) &&
                                        BOUGH_RESERVE(culler->spare, batches) &&
                                        BOUGH_RESERVE(culler->buckets, batches) &&
                                        BOUGH_RESERVE(culler->first_batches, pass->sets.count) &&
                                        BOUGH_RESERVE(pass->draws, culler->found.count) &&
                                        BOUGH_RESERVE(culler->order, culler->found.count) &&
                                        BOUGH_RESERVE(pass->turned, turned)))
        return;
    sort_batches(culler);
    make_buckets(culler);
    scatter(culler);
    gather(culler);
    if (culler->lit.count) give_lit_sets(culler);
    for (size_t i = 0, start = 0; i < culler->buckets.count; start = culler->buckets.items[i++].end)
        if (culler->buckets.items[i].by_depth && culler->buckets.items[i].end > start)
            sort_by_depth(culler, pass->draws.items + start, culler->buckets.items[i].end - start);
}
