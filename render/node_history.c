// What a view keeps between culls. Nodes are held weakly, so a new one at an old address is new.
#include "../object/containers/vector_internal.h"
#include "cull_internal.h"

BoughNodeHistory *bough_node_history(BoughCuller *culler, BoughNode *node, const BoughPass *pass) {
    uint32_t role = (uint32_t)pass->kind * BOUGH_MAX_PASSES + (uint32_t)pass->parent;
    BoughNodeHistory history = {bough_weak_new(node), pass->subject, role, NULL, NAN};
    if (!bough_culler_check(culler,
                            history.node && BOUGH_RESERVE(culler->next_histories,
                                                          culler->next_histories.count + 1))) {
        bough_weak_release(history.node);
        return NULL;
    }
    uint32_t place =
        bough_table_get(&culler->history_table, bough_key(history.node, history.subject, role));
    if (place != BOUGH_ABSENT) {
        BoughNodeHistory *old = &culler->last_histories.items[place];
        history.measure = old->measure;
        history.geometry = old->geometry;
        old->geometry = NULL;
    }
    culler->next_histories.items[culler->next_histories.count] = history;
    return &culler->next_histories.items[culler->next_histories.count++];
}

void bough_swap_histories(BoughCuller *culler) {
    BoughHistories old = culler->last_histories;
    for (size_t i = 0; i < old.count; i++) {
        bough_weak_release(old.items[i].node);
        bough_release(old.items[i].geometry);
    }
    old.count = 0;
    culler->last_histories = culler->next_histories;
    culler->next_histories = old;
    bough_table_clear(&culler->history_table);
    for (uint32_t i = 0; i < culler->last_histories.count; i++) {
        const BoughNodeHistory *history = &culler->last_histories.items[i];
        bough_culler_put(culler, &culler->history_table,
                         bough_key(history->node, history->subject, history->role), i);
    }
}
