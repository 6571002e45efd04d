#include "running_internal.h"

#include "graph_internal.h"

static _Thread_local BoughRunningUpdate *running;
static _Thread_local uint64_t update_count;

const BoughRunningUpdate *bough_running_update(void) {
    return running;
}

void bough_update_enter(BoughRunningUpdate *update, BoughNode *top, double time) {
    *update = (BoughRunningUpdate){running, top, time, .number = ++update_count};
    running = update;
}

void bough_update_later(BoughObject *object, BoughErrandFunction *run) {
    BoughWeak *weak = running && running->takes_errands ? bough_weak_new(object) : NULL;
    if (weak && !BOUGH_PUSH(running->errands, (BoughErrand){weak, run})) bough_weak_release(weak);
}

bool bough_update_run_errands(BoughRunningUpdate *update) {
    bool changed = false;
    for (size_t i = 0; i < update->errands.count; i++) {
        BoughErrand errand = update->errands.items[i];
        BoughObject *object = bough_retain(bough_weak_get(errand.object));
        changed |= object && errand.run(object);
        bough_release(object);
        bough_weak_release(errand.object);
    }
    update->errands.count = 0;
    return changed;
}

void bough_update_leave(BoughRunningUpdate *update) {
    bough_free(update->errands.items);
    running = update->outer;
}

bool bough_update_keep(BoughObject *object, BoughError *error) {
    BoughGraph *graph = running && object ? bough_graph_of(running->top) : NULL;
    // The graph would own itself.
    if (!graph || object == (BoughObject *)graph->top || bough_map_find(&graph->kept, object))
        return true;
    if (!bough_map_entry(&graph->kept, object)) return bough_fail_memory(error);
    bough_retain(object);
    return true;
}
