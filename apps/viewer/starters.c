#include "starters.h"

#include "../cli/built_in.h"
#include "by_name.h"
#include "keys.h"
#include "placing.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    IK_JOINTS = 2 // a limb's
};

bool is_offered(const BoughType *type, const BoughType *base) {
    static const char *const made_otherwise[] = {"Instance", "Collapses", "DelayedCommand",
                                                 "Change",   "Scene",     "NavBake"};
    for (size_t i = 0; is_built_in(type) && i < BOUGH_COUNT_OF(made_otherwise); i++)
        if (strcmp(bough_type_name(type), made_otherwise[i]) == 0) return false;
    return bough_type_derives(type, base) && !(type->flags & BOUGH_TYPE_ABSTRACT);
}

// The engine's own say what they cannot drive, so one is tried on a stand-in.
bool suits(const BoughType *controller, const void *object) {
    if (!is_built_in(controller) || bough_type_field(controller, "field", NULL)) return true;
    if (controller == BOUGH_TYPE(BoughIkController))
        return bough_is(object, BOUGH_TYPE(BoughNode)) && bough_node_child_count(object);
    if (bough_type_derives(controller, BOUGH_TYPE(BoughParticleController)))
        return (bough_is(object, BOUGH_TYPE(BoughParticles)) &&
                controller != BOUGH_TYPE(BoughTrailController)) ||
               bough_is(bough_get_link(object, "geometry"), BOUGH_TYPE(BoughParticles));
    void *stand_in = bough_object_new(bough_type_of(object), NULL);
    bool is_sound = stand_in && bough_validate(stand_in, NULL);
    bool fits = !is_sound || (bough_new_controller(stand_in, controller, NULL) &&
                              bough_validate(stand_in, NULL));
    bough_release(stand_in);
    return fits;
}

static bool give(void *object, const char *field, const BoughType *type, BoughError *error) {
    void *part = bough_object_new(type, error);
    bool ok = part && (is_list(bough_type_field(bough_type_of(object), field, NULL))
                           ? bough_list_append
                           : bough_set_link)(object, field, part, error);
    bough_release(part);
    return ok;
}

void *new_starter(const BoughType *type, BoughError *error) {
    static const float doorway[] = {-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0},
                       triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, room[] = {4, 4, 4};
    void *object = bough_object_new(type, error);
    bool ok = object != NULL;
    if (bough_is(object, BOUGH_TYPE(BoughMesh)))
        ok = give(object, "geometry", BOUGH_TYPE(BoughBox), error) &&
             give(object, "states", BOUGH_TYPE(BoughMaterial), error);
    else if (bough_is(object, BOUGH_TYPE(BoughPortal)))
        ok = bough_set_array(object, "points", doorway, 4, 3, error);
    else if (bough_is(object, BOUGH_TYPE(BoughRoom)))
        ok = bough_set_floats(object, "size", room, 3, error);
    else if (bough_is(object, BOUGH_TYPE(BoughVertexGeometry)))
        ok = bough_set_array(object, "positions", triangle, 3, 3, error);
    if (!ok) bough_release(object);
    return ok ? object : NULL;
}

bool set_inner_key(Viewer *viewer, void *controller, const char *link, double time, float value,
                   BoughError *error) {
    Document *document = viewer->document;
    void *keys = bough_get_link(controller, link);
    if (!keys) keys = document_new_object(document, BOUGH_TYPE(BoughKeyframeController), error);
    return keys && key_set(document, keys, time, &value, 1, error) &&
           edit_link(document, controller, link, keys, error);
}

// It starts where the node is, and bends away in front of it.
static bool fill_path(Viewer *viewer, void *path, const BoughNode *node, BoughError *error) {
    BoughVec3 up = bough_scene_up(viewer->document->shown), at = bough_node_translation(node);
    BoughVec3 ahead = bough_quat_rotate(bough_node_rotation(node), bough_vec3(0, 0, -1));
    BoughVec3 side = bough_vec3_cross(ahead, up);
    if (bough_vec3_length(side) < 0.01F) side = bough_vec3(up.y, up.z, up.x);
    side = bough_vec3_normalize(side);
    ahead = bough_vec3_cross(up, side);
    BoughVec3 points[] = {at, bough_vec3_add(at, bough_vec3_scale(ahead, 2)), {0, 0, 0}};
    points[2] = bough_vec3_add(points[1], bough_vec3_add(ahead, bough_vec3_scale(side, 2)));
    Numbers upright = vec3_numbers(up);
    bool keeps_aim = bough_is(node, BOUGH_TYPE(BoughCamera));
    return edit_floats(viewer->document, path, "points", &points[0].x, 3, 3, error) &&
           edit_number(viewer->document, path, "follow", !keeps_aim, error) &&
           edit_numbers(viewer->document, path,
                        bough_type_field(bough_type_of(path), "path_up", NULL), &upright, error);
}

static BoughNode *child_with_most_below(const BoughNode *node) {
    BoughNode *best = NULL;
    for (size_t i = 0; i < bough_node_child_count(node); i++) {
        BoughNode *child = bough_node_child(node, i);
        if (!best || bough_node_child_count(child) > bough_node_child_count(best)) best = child;
    }
    return best;
}

static void *append_new(Document *document, void *object, const char *list, const BoughType *type,
                        BoughError *error) {
    void *item = document_new_object(document, type, error);
    return item && edit_insert(document, object, list, bough_list_count(object, list), item, error)
               ? item
               : NULL;
}

// A chain down from the node, and a goal to drag, which starts where the chain ends.
static bool fill_ik(Viewer *viewer, void *ik, BoughNode *node, BoughError *error) {
    Document *document = viewer->document;
    BoughNode *end = node, *root = document->shown->root;
    for (int i = 0; i < IK_JOINTS && bough_node_child_count(end);
         i++, end = child_with_most_below(end)) {
        void *joint = append_new(document, ik, "joints", BOUGH_TYPE(BoughIkJoint), error);
        if (!joint || !edit_link(document, joint, "node", end, error)) return false;
    }
    void *goal = append_new(document, ik, "goals", BOUGH_TYPE(BoughIkGoal), error);
    if (!goal || !edit_link(document, goal, "effector", end, error)) return false;
    BoughAffine world = bough_node_world(end);
    BoughVec3 point = bough_affine_column(&world, 3);
    Numbers numbers = vec3_numbers(point);
    if (node == root)
        return edit_numbers(document, goal, bough_type_field(bough_type_of(goal), "point", NULL),
                            &numbers, error);
    char name[256];
    snprintf(name, sizeof name, "%.200s goal", label_of(end));
    BoughNode *at =
        put_new_node(viewer, bough_object_new(BOUGH_TYPE(BoughNode), error), root, SIZE_MAX, error);
    return at && edit_text(document, at, "name", name, error) &&
           move_to_point(viewer, at, point, error) && edit_link(document, goal, "at", at, error);
}

bool fill_controller(Viewer *viewer, void *controller, void *object, BoughError *error) {
    const BoughType *type = bough_type_of(controller);
    double now = key_time(viewer, controller);
    if (type == BOUGH_TYPE(BoughPathController))
        return fill_path(viewer, controller, object, error);
    if (type == BOUGH_TYPE(BoughIkController)) return fill_ik(viewer, controller, object, error);
    if (type == BOUGH_TYPE(BoughRollController))
        return set_inner_key(viewer, controller, "angle", now, 0, error);
    if (type == BOUGH_TYPE(BoughFlipController) && bough_get_link(object, "texture"))
        return edit_insert(viewer->document, controller, "textures", 0,
                           bough_get_link(object, "texture"), error);
    if (type != BOUGH_TYPE(BoughEulerController)) return true;
    Numbers angles = angles_of(bough_node_rotation(as_authored(viewer->document, object)));
    bool ok = true;
    for (size_t i = 0; ok && i < 3; i++)
        ok = set_inner_key(viewer, controller, (char[]){"xyz"[i], '\0'}, now,
                           (float)(angles.at[i] / DEGREES), error);
    return ok;
}
