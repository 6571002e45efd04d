// Drawing nodes between two steps. What is blended is a node's placement without what controllers
// add to it, and they then run on top. So a frame leaves nothing behind that a step could see.
#include "world_internal.h"

#include "../../../scene/camera.h"
#include "../../../scene/update.h"

#include <string.h>

BoughPlacement bough_placement_of(const BoughNode *node) {
    return (BoughPlacement){bough_node_translation(node), bough_node_scale(node),
                            bough_node_rotation(node)};
}

static void place(BoughNode *node, BoughPlacement placement) {
    bough_node_set_translation(node, placement.translation);
    bough_node_set_scale(node, placement.scale);
    bough_node_set_rotation(node, placement.rotation);
}

typedef void Visit(BoughBlending *blending, BoughNode *node, float blend);

static void visit_all(BoughWorld *world, Visit *visit, float blend) {
    for (size_t i = 0; i < world->held.count; i++)
        visit(&world->held.items[i].blending, world->held.items[i].node, blend);
    for (size_t i = 0; i < world->rig.count; i++) {
        BoughNode *node = bough_weak_get(world->rig.items[i].node);
        if (node) visit(&world->rig.items[i].blending, node, blend);
    }
}

void bough_world_forget_rig(BoughWorld *world) {
    for (size_t i = 0; i < world->rig.count; i++) {
        BoughRigNode *each = &world->rig.items[i];
        BoughNode *node = bough_weak_get(each->node);
        if (node) bough_blending_undo(&each->blending, node);
        bough_weak_release(each->node);
    }
    world->rig.count = 0;
}

// A camera that was not blended would shake against all that is.
static bool find_rig(BoughWorld *world) {
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(world->root, &count);
    BoughMap found = {0};
    BOUGH_VECTOR(BoughNode *) nodes = {0};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        BoughNode *node = bough_is(listed[i], BOUGH_TYPE(BoughCamera)) ? listed[i] : NULL;
        for (; ok && node && !bough_map_find(&found, node); node = bough_node_parent(node))
            ok = bough_map_entry(&found, node) && BOUGH_PUSH(nodes, node);
    }
    for (size_t i = 0; found.count && i < world->held.count; i++)
        bough_map_remove(&found, world->held.items[i].node);
    ok = ok && BOUGH_RESERVE(world->rig, nodes.count);
    for (size_t i = 0; ok && i < nodes.count; i++) {
        if (!bough_map_find(&found, nodes.items[i])) continue;
        BoughWeak *weak = bough_weak_new(nodes.items[i]);
        ok = weak && BOUGH_PUSH(world->rig, (BoughRigNode){.node = weak});
    }
    bough_free(found.entries);
    bough_free(nodes.items);
    return ok;
}

static void remember(BoughBlending *blending, BoughNode *node, float blend) {
    (void)blend;
    blending->before = bough_placement_of(node);
    blending->has_before = true;
}

bool bough_world_remember_placements(BoughWorld *world) {
    bough_world_unblend(world);
    bough_world_forget_rig(world);
    if (!bough_restore_controllers(world->root) || !find_rig(world)) return false;
    visit_all(world, remember, 0);
    return true;
}

void bough_entity_teleported(BoughWorld *world, BoughEntity entity) {
    BoughHeldNode *held = bough_held_by(world, bough_slot(world, entity));
    if (!held) return;
    held->blending.has_before = false;
    held->jumps++;
}

static void blend_node(BoughBlending *blending, BoughNode *node, float blend) {
    BoughPlacement from = blending->before, to = blending->actual = bough_placement_of(node);
    if (!blending->has_before || memcmp(&from, &to, sizeof to) == 0) return;
    blending->blended = true;
    place(node, (BoughPlacement){bough_vec3_lerp(from.translation, to.translation, blend),
                                 bough_vec3_lerp(from.scale, to.scale, blend),
                                 bough_quat_slerp(bough_quat_normalize(from.rotation),
                                                  bough_quat_normalize(to.rotation), blend)});
}

void bough_world_blend(BoughWorld *world, float blend) {
    bough_world_unblend(world);
    if (!bough_restore_controllers(world->root)) return;
    world->blended = true;
    visit_all(world, blend_node, blend);
}

// Keys take nothing back, so what they have moved for the frame is put back as if it were blended.
static void note_if_moved(BoughBlending *blending, BoughNode *node, float blend) {
    (void)blend;
    BoughPlacement now = bough_placement_of(node);
    blending->blended |= memcmp(&now, &blending->actual, sizeof now) != 0;
}

bool bough_world_pose(BoughWorld *world, float blend, double time) {
    bough_world_blend(world, blend);
    if (!world->blended || !bough_update_behind(world->root, time, world->time)) return false;
    visit_all(world, note_if_moved, 0);
    return true;
}

void bough_blending_undo(BoughBlending *blending, BoughNode *node) {
    if (blending->blended) place(node, blending->actual);
    blending->blended = false;
}

static void unblend_node(BoughBlending *blending, BoughNode *node, float blend) {
    (void)blend;
    bough_blending_undo(blending, node);
}

void bough_world_unblend(BoughWorld *world) {
    if (!world->blended) return;
    bough_restore_controllers(world->root);
    visit_all(world, unblend_node, 0);
    world->blended = false;
}
