#include "update.h"

#include "geometry_internal.h"
#include "mesh_internal.h"
#include "propagate_internal.h"
#include "schedule_internal.h"
#include "skin_internal.h"

// With less to do than this, waking a worker takes longer than it saves.
enum {
    FEWEST_SHARED_BATCHES = 8,
    FEWEST_SHARED_NODES = 20000
};

typedef struct Batches {
    BoughController *const *controllers;
    const BoughBatch *batches;
    double time;
} Batches;

static void run_batch(void *context, size_t index) {
    const Batches *work = context;
    BoughController *const *controllers = work->controllers + work->batches[index].first;
    size_t count = work->batches[index].count;
    const BoughControllerMethods *methods = bough_methods(controllers[0]);
    if (methods->run_batch)
        methods->run_batch(controllers, count, work->time);
    else
        for (size_t i = 0; i < count; i++)
            bough_controller_apply(controllers[i], controllers[i]->owner, work->time);
}

// Moving a node marks its ancestors. Those that two batches have in common are above the first
// node of the later one, and are marked beforehand so that the threads only read them.
static void run_together(BoughWorkers *workers, Batches *work, size_t count) {
    for (size_t i = 1; i < count; i++)
        bough_node_mark_path((BoughNode *)work->controllers[work->batches[i].first]->owner,
                             BOUGH_NODE_PENDING);
    bough_parallel_for(workers, count, run_batch, work);
}

bool bough_update_controllers(BoughNode *top, double time) {
    const BoughSchedule *schedule = bough_schedule_of(top);
    if (!schedule) return false;
    for (size_t i = 0; i < schedule->restorers.count; i++) {
        BoughController *controller = schedule->restorers.items[i];
        const BoughControllerMethods *methods = bough_methods(controller);
        methods->restore(controller, controller->owner);
    }
    for (size_t first = 0, count; first < schedule->batches.count; first += count) {
        Batches work = {schedule->controllers.items, schedule->batches.items + first, time};
        for (count = 0; first + count < schedule->batches.count && work.batches[count].alone;)
            count++;
        count += !count;
        if (schedule->workers && count >= FEWEST_SHARED_BATCHES)
            run_together(schedule->workers, &work, count);
        else
            for (size_t i = 0; i < count; i++) run_batch(&work, i);
    }
    return true;
}

bool bough_update_use_workers(BoughNode *top, BoughWorkers *workers) {
    BoughSchedule *schedule = bough_schedule_of(top);
    if (schedule) schedule->workers = workers;
    return schedule != NULL;
}

static BoughSchedule *send_transforms_down(BoughNode *top) {
    BoughSchedule *schedule = bough_schedule_of(top);
    if (!schedule) return NULL;
    for (size_t i = 0; i < schedule->watched.count; i++) {
        BoughWatchedMesh *watched = &schedule->watched.items[i];
        BoughNode *node = &watched->mesh->base;
        if (node->geometry->base.base.flags & (BOUGH_GEOMETRY_STALE | BOUGH_GEOMETRY_RETRY))
            bough_geometry_rebuild(node->geometry);
        if (watched->geometry_version == node->geometry->data.version) continue;
        watched->geometry_version = node->geometry->data.version;
        bough_node_mark_path(node, BOUGH_NODE_PENDING);
    }
    size_t met =
        bough_propagate(top, schedule->last_met >= FEWEST_SHARED_NODES ? schedule->workers : NULL);
    if (met) schedule->last_met = met;
    return schedule;
}

bool bough_update_transforms(BoughNode *top) {
    return send_transforms_down(top) != NULL;
}

bool bough_update_world_controllers(BoughNode *top, double time) {
    const BoughSchedule *schedule = bough_schedule_of(top);
    if (!schedule) return false;
    for (size_t i = schedule->world_stage; i < schedule->controllers.count; i++) {
        BoughController *controller = schedule->controllers.items[i];
        bough_controller_apply(controller, controller->owner, time);
        BoughNode *node = bough_cast(BoughNode, controller->owner);
        if (node) bough_propagate(node, NULL);
    }
    return true;
}

// A skin may be shared by many meshes, and is posed once for all of them.
static bool pose_skins(const BoughSchedule *schedule) {
    for (size_t i = 0; i < schedule->watched.count; i++) {
        BoughSkin *skin = bough_mesh_cold(schedule->watched.items[i].mesh)->skin;
        if (skin) skin->posed = false;
    }
    bool ok = true;
    for (size_t i = 0; i < schedule->watched.count; i++) {
        BoughMesh *mesh = schedule->watched.items[i].mesh;
        BoughSkin *skin = bough_mesh_cold(mesh)->skin;
        if (skin) ok &= (skin->posed || bough_skin_pose(skin)) && bough_mesh_follow_skin(mesh);
    }
    return ok;
}

bool bough_update_bounds(BoughNode *top) {
    const BoughSchedule *schedule = send_transforms_down(top);
    if (!schedule) return false;
    bool ok = pose_skins(schedule);
    bough_propagate(top, NULL);
    for (BoughNode *above = top->parent; above; above = above->parent) bough_propagate_bound(above);
    return ok;
}

bool bough_update(BoughNode *top, double time) {
    return bough_update_controllers(top, time) && bough_update_transforms(top) &&
           bough_update_world_controllers(top, time) && bough_update_bounds(top);
}
