#include "update.h"

#include "geometry_internal.h"
#include "mesh_internal.h"
#include "propagate_internal.h"
#include "schedule_internal.h"
#include "skin_internal.h"

static const size_t LOOK_AHEAD = 8;

static void prefetch(const void *object) {
    for (size_t line = 0; line < 3; line++) __builtin_prefetch((const char *)object + 64 * line);
}

bool bough_update_controllers(BoughNode *top, double time) {
    const BoughSchedule *schedule = bough_schedule_of(top);
    if (!schedule) return false;
    for (size_t i = 0; i < schedule->restorers.count; i++) {
        BoughController *controller = schedule->restorers.items[i];
        const BoughControllerMethods *methods = bough_methods(controller);
        methods->restore(controller, controller->owner);
    }
    BoughController *const *controllers = schedule->controllers.items;
    for (size_t i = 0, count = schedule->world_stage; i < count; i++) {
        // Targets lie far apart, and waiting for each in turn would take most of the time.
        if (i + 2 * LOOK_AHEAD < count) {
            prefetch(controllers[i + 2 * LOOK_AHEAD]);
            prefetch(controllers[i + LOOK_AHEAD]->owner);
        }
        bough_controller_apply(controllers[i], controllers[i]->owner, time);
    }
    return true;
}

static BoughSchedule *send_transforms_down(BoughNode *top) {
    BoughSchedule *schedule = bough_schedule_of(top);
    if (!schedule) return NULL;
    for (size_t i = 0; i < schedule->watched.count; i++) {
        BoughWatchedMesh *watched = &schedule->watched.items[i];
        BoughNode *node = &watched->mesh->base;
        if (watched->geometry_version == node->geometry->data.version) continue;
        bough_geometry_refresh(node->geometry);
        watched->geometry_version = node->geometry->data.version;
        bough_node_mark_path(node, BOUGH_NODE_PENDING);
    }
    bough_propagate(top);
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
        if (node) bough_propagate(node);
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
    bough_propagate(top);
    for (BoughNode *above = top->parent; above; above = above->parent) bough_propagate_bound(above);
    return ok;
}

bool bough_update(BoughNode *top, double time) {
    return bough_update_controllers(top, time) && bough_update_transforms(top) &&
           bough_update_world_controllers(top, time) && bough_update_bounds(top);
}
