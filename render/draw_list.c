#include "cull_internal.h"

BoughDrawList *bough_draw_list_new(void) {
    BoughDrawList *list = bough_allocate(1, sizeof *list);
    if (list) list->culler = bough_allocate(1, sizeof *list->culler);
    if (!list || !list->culler) {
        bough_free(list);
        return NULL;
    }
    list->culler->list = list;
    return list;
}

void bough_culler_free_parts(BoughCuller *culler) {
    bough_swap_histories(culler);
    bough_light_index_free(&culler->light_index);
    void *blocks[] = {
        culler->path.items,
        culler->ancestors.items,
        culler->planes.items,
        culler->turns.items,
        culler->found.items,
        culler->batches.items,
        culler->batch_table.entries,
        culler->leaf_table.entries,
        culler->set_table.entries,
        culler->step_table.entries,
        culler->lights.items,
        culler->light_table.entries,
        culler->lit.items,
        culler->choice_table.entries,
        culler->lit_set_table.entries,
        culler->shown_table.entries,
        culler->windows.items,
        culler->rooms_to_visit.items,
        culler->room_table.entries,
        culler->last_histories.items,
        culler->next_histories.items,
        culler->history_table.entries,
        culler->sorted.items,
        culler->spare.items,
        culler->buckets.items,
        culler->order.items,
        culler->unsorted.items,
        culler->number_table.entries,
        culler->reason_table.entries,
        culler->caster_table.entries,
        culler->first_batches.items,
        culler->selected.items,
        culler->receivers.items,
        culler->carrier_table.entries,
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(blocks); i++) bough_free(blocks[i]);
}

void bough_draw_list_free(BoughDrawList *list) {
    if (!list) return;
    bough_sharing_free(list->culler->shared);
    bough_culler_free_parts(list->culler);
    bough_free(list->culler);
    for (size_t i = 0; i < BOUGH_MAX_PASSES; i++) {
        bough_free(list->passes[i].draws.items);
        bough_free(list->passes[i].sets.items);
        bough_free(list->passes[i].lit_sets.items);
        bough_free(list->passes[i].choices.items);
        bough_free(list->passes[i].turned.items);
        bough_free(list->passes[i].decals.items);
        bough_free(list->passes[i].overlays.items);
        bough_free(list->passes[i].in_maps.items);
    }
    bough_free(list->skips.items);
    bough_free(list->lods.items);
    bough_free(list);
}

void bough_draw_list_use_workers(BoughDrawList *list, BoughWorkers *workers) {
    list->culler->workers = workers;
}

const BoughDraw *bough_draw_list_draws(const BoughDrawList *list, size_t *count) {
    *count = list->passes[0].draws.count;
    return list->passes[0].draws.items;
}

const BoughFrustum *bough_draw_list_frustum(const BoughDrawList *list) {
    return &list->passes[0].frustum;
}

void *bough_draw_state(const BoughDraw *draw, BoughStateKind kind) {
    return (size_t)kind < BOUGH_STATE_KINDS ? bough_set_of(draw)->states[kind] : NULL;
}

const BoughLight *const *bough_draw_lights(const BoughDraw *draw, size_t *count) {
    *count = bough_set_of(draw)->light_count;
    return bough_lit_set_of(draw) ? bough_lit_set_of(draw)->choice->lights : draw->states->lights;
}

BoughCullCounters bough_draw_list_counters(const BoughDrawList *list) {
    return list->counters;
}

const BoughSkip *bough_draw_list_skips(const BoughDrawList *list, size_t *count) {
    *count = list->skips.count;
    return list->skips.items;
}

const BoughLodChoice *bough_draw_list_lods(const BoughDrawList *list, size_t *count) {
    *count = list->lods.count;
    return list->lods.items;
}
