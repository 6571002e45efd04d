// The steps of a frame. Each first brings the graph's schedule up to date, and then runs its part
// of that or propagates along the marked paths, so none searches the tree.
#include "../update.h"

#include "graph_internal.h"
#include "propagate_internal.h"
#include "running_internal.h"

enum {
    // With less to do than this, waking a worker takes longer than it saves.
    FEWEST_SHARED_BATCHES = 8,
    FEWEST_SHARED_NODES = 20000,
    LEAD = 12,         // controllers
    MOST_CHECKED = 16, // controllers for each mixer; more would cost what putting off saves
    MOST_WAKINGS = 16, // in one frame, each of a branch that the one before has shown
};

typedef struct Update {
    BoughGraph *whole, *own; // the same unless `top` has a parent
} Update;

static bool begin(Update *update, BoughNode *top) {
    if (!top) bough_fail(NULL, BOUGH_ERROR_ARGUMENT, "there is no node to update");
    update->whole = top ? bough_graph_refresh(top) : NULL;
    return update->whole && (update->own = bough_graph_to_update(top, update->whole));
}

typedef struct Batches {
    BoughController *const *controllers;
    const BoughBatch *batches;
    double time;
} Batches;

static Batches batches_of(const BoughItemList *list, size_t first, double time) {
    return (Batches){(BoughController *const *)list->objects.items, list->batches.items + first,
                     time};
}

// Asks for the memory of a controller that is some way off, and for its owner's when it is nearer.
// `step` is 1 or -1.
static inline void fetch_ahead(BoughController *const *controllers, size_t count, size_t index,
                               ptrdiff_t step) {
    size_t near = index + (size_t)(step * LEAD), far = near + (size_t)(step * LEAD);
    if (far < count) bough_fetch(controllers[far], 128);
    if (near >= count) return;
    const char *owner = (const char *)controllers[near]->owner;
    bough_fetch_line(owner);
    bough_fetch_line(owner + offsetof(BoughNode, parent));
    bough_fetch_line(owner + offsetof(BoughNode, rotation) + 8);
}

static void run_batch(void *context, size_t index) {
    const Batches *work = context;
    const BoughBatch *batch = &work->batches[index];
    BoughController *const *controllers = work->controllers + batch->first;
    if (batch->methods->run_batch) {
        batch->methods->run_batch(controllers, batch->count, work->time);
        return;
    }
    for (size_t i = 0; i < batch->count; i++) {
        fetch_ahead(controllers, batch->count, i, 1);
        bough_controller_apply(controllers[i], controllers[i]->owner, work->time);
    }
}

// Moving a node marks its ancestors. Those that two batches have in common are above the first
// node of the later one, and are marked beforehand so that the threads only read them.
static void run_together(BoughWorkers *workers, Batches *work, size_t count) {
    for (size_t i = 1; i < count; i++)
        bough_node_mark_path((BoughNode *)work->controllers[work->batches[i].first]->owner,
                             BOUGH_NODE_PENDING);
    bough_parallel_for(workers, count, run_batch, work);
}

static void run_stage(const BoughItemList *list, BoughWorkers *workers, double time) {
    for (size_t first = 0, count; first < list->batches.count; first += count) {
        Batches work = batches_of(list, first, time);
        for (count = 0; first + count < list->batches.count && work.batches[count].alone;) count++;
        count += !count;
        if (workers && count >= FEWEST_SHARED_BATCHES)
            run_together(workers, &work, count);
        else
            for (size_t i = 0; i < count; i++) run_batch(&work, i);
    }
}

static void restore_stage(const BoughItemList *list) {
    for (size_t b = list->batches.count; b--;) {
        const BoughBatch *batch = &list->batches.items[b];
        if (!batch->methods->restore) continue;
        BoughController *const *controllers = (BoughController *const *)list->objects.items;
        for (size_t i = batch->first + batch->count; i-- > batch->first;) {
            fetch_ahead(controllers, list->objects.count, i, -1);
            // Marking a node reads its parent.
            if (i >= LEAD / 2)
                bough_fetch(list->items.items[i - LEAD / 2].node->parent, sizeof(BoughObject));
            batch->methods->restore(controllers[i], controllers[i]->owner);
        }
    }
}

// Whether a controller that runs before the clips might look at a node that a mixer has claimed.
static bool may_see_claimed_nodes(const BoughSchedule *schedule, size_t mixers) {
    const BoughItemList *local = &schedule->lists[BOUGH_STAGE_LOCAL];
    const BoughItemList *world = &schedule->lists[BOUGH_STAGE_WORLD];
    if (local->items.count > MOST_CHECKED * mixers) return true;
    for (size_t i = 0; i < world->batches.count; i++)
        if (world->batches.items[i].methods->look_back) return true;
    for (size_t i = 0; i < local->items.count; i++) {
        const BoughItem *item = &local->items.items[i];
        const BoughController *controller = local->objects.items[i];
        if (!bough_minds_only_target(item->methods) ||
            (BOUGH_NODE_FLAGS(item->node) & BOUGH_NODE_CLAIMED &&
             controller->owner == &item->node->base.base))
            return true;
    }
    return false;
}

static void offer_to_put_off(const BoughSchedule *schedule) {
    const BoughItemList *clips = &schedule->lists[BOUGH_STAGE_CLIPS];
    const BoughBatch *first = clips->batches.count ? clips->batches.items : NULL;
    const BoughControllerTraits *traits = first ? first->methods->traits : NULL;
    if (traits && traits->may_put_off && !may_see_claimed_nodes(schedule, first->count))
        traits->may_put_off((BoughController *const *)clips->objects.items, first->count);
}

static bool restore_controllers(Update update, bool will_run) {
    BoughSchedule *schedule = &update.own->schedule;
    if (!bough_schedule_cut_batches(schedule)) return false;
    update.whole->busy++;
    if (will_run) offer_to_put_off(schedule);
    for (size_t stage = BOUGH_SCHEDULE_STAGES; stage--;) restore_stage(&schedule->lists[stage]);
    update.whole->busy--;
    return true;
}

bool bough_restore_controllers(BoughNode *top) {
    Update update;
    BoughRunningUpdate running;
    bough_update_enter(&running, top, NAN);
    bool ok = begin(&update, top) && restore_controllers(update, false);
    bough_update_leave(&running);
    return ok;
}

static void look_back(const BoughItemList *list, BoughNode *top, double time) {
    for (size_t b = 0; b < list->batches.count; b++) {
        const BoughBatch *batch = &list->batches.items[b];
        for (size_t i = 0; batch->methods->look_back && i < batch->count; i++)
            batch->methods->look_back(list->objects.items[batch->first + i], top, time);
    }
}

// With workers, the walk is better left whole for them to share.
static void run_clips(Update update, double time, bool may_finish) {
    BoughGraph *own = update.own;
    BoughEarlyWork *early = &own->early;
    early->is_wanted = may_finish && own == update.whole && !own->workers;
    early->scans = own->scans;
    early->next_mesh = early->next_controller = early->branches.count = early->skins.count = 0;
    run_stage(&own->schedule.lists[BOUGH_STAGE_CLIPS], own->workers, time);
    early->is_wanted = false;
}

static bool run_controllers(Update update, BoughNode *top, double time, bool may_finish) {
    BoughSchedule *schedule = &update.own->schedule;
    if (!restore_controllers(update, true)) return false;
    update.whole->busy++;
    look_back(&schedule->lists[BOUGH_STAGE_WORLD], top, time);
    run_stage(&schedule->lists[BOUGH_STAGE_LOCAL], update.own->workers, time);
    run_clips(update, time, may_finish);
    update.whole->busy--;
    return true;
}

// A controller may wake a branch or start a clip, which must not lag a frame. Running them all
// again is safe, since what they do depends on the time alone.
static bool update_controllers(BoughNode *top, double time, bool may_finish) {
    Update update;
    BoughRunningUpdate running;
    bough_update_enter(&running, top, time);
    bool ok = begin(&update, top), is_due = true;
    for (size_t round = 0; ok && is_due && round <= MOST_WAKINGS; round++) {
        uint32_t wakes = update.whole->wakes;
        running.takes_errands = true;
        ok = run_controllers(update, top, time, may_finish);
        running.takes_errands = false;
        is_due = running.errands.count && bough_update_run_errands(&running);
        ok = ok && begin(&update, top);
        is_due |= ok && wakes != update.whole->wakes;
    }
    bough_update_leave(&running);
    return ok;
}

bool bough_update_controllers(BoughNode *top, double time) {
    return update_controllers(top, time, false);
}

bool bough_update_use_workers(BoughNode *top, BoughWorkers *workers) {
    Update update;
    if (!begin(&update, top)) return false;
    update.own->workers = workers;
    return true;
}

static size_t propagate(Update update, BoughNode *top, BoughWorkers *workers) {
    if (!(BOUGH_NODE_FLAGS(top) & BOUGH_NODE_PENDING)) return 0;
    update.whole->busy++;
    update.whole->shared_out = workers != NULL;
    size_t met = bough_propagate(top, workers);
    update.whole->shared_out = false;
    update.whole->busy--;
    return met;
}

static bool send_transforms_down(Update *update, BoughNode *top) {
    if (!begin(update, top)) return false;
    BoughGraph *own = update->own;
    size_t met =
        propagate(*update, top, own->last_met >= FEWEST_SHARED_NODES ? own->workers : NULL);
    if (met) own->last_met = met;
    return true;
}

bool bough_update_transforms(BoughNode *top) {
    Update update;
    return send_transforms_down(&update, top);
}

bool bough_update_world_controllers(BoughNode *top, double time) {
    Update update;
    if (!begin(&update, top)) return false;
    const BoughItemList *list = &update.own->schedule.lists[BOUGH_STAGE_WORLD];
    update.whole->busy++;
    for (size_t i = 0; i < list->objects.count; i++) {
        BoughController *controller = list->objects.items[i];
        bough_controller_apply(controller, controller->owner, time);
        BoughNode *node = bough_cast(BoughNode, controller->owner);
        if (node) propagate(update, node, NULL);
    }
    update.whole->busy--;
    return true;
}

bool bough_update_bounds(BoughNode *top) {
    Update update;
    if (!send_transforms_down(&update, top)) return false;
    bool ok = bough_pose_remaining_skins(update.own);
    propagate(update, top, NULL);
    for (BoughNode *above = top->parent; above; above = above->parent) bough_propagate_bound(above);
    return ok;
}

bool bough_update(BoughNode *top, double time) {
    return update_controllers(top, time, true) && bough_update_transforms(top) &&
           bough_update_world_controllers(top, time) && bough_update_bounds(top);
}

BoughController *const *bough_scheduled_controllers(BoughNode *top, size_t *count) {
    Update update;
    bool ok = begin(&update, top) && bough_schedule_list_controllers(&update.own->schedule);
    *count = ok ? update.own->schedule.all_controllers.count : 0;
    return *count ? (BoughController *const *)update.own->schedule.all_controllers.items : NULL;
}

BoughNode *const *bough_listed_nodes(BoughNode *top, size_t *count) {
    Update update;
    const BoughItemList *list =
        begin(&update, top) ? &update.own->schedule.lists[BOUGH_SCHEDULE_LISTED] : NULL;
    *count = list ? list->objects.count : 0;
    return *count ? (BoughNode *const *)list->objects.items : NULL;
}
