#include "adding.h"

#include "authoring.h"
#include "notices.h"
#include "placing.h"
#include "relinking.h"
#include "starters.h"
#include "viewer.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

static BoughVec3 rounded(BoughVec3 point, float step) {
    return bough_vec3(roundf(point.x / step) * step, roundf(point.y / step) * step,
                      roundf(point.z / step) * step);
}

static BoughVec3 aimed_at(const Viewer *viewer) {
    const Picture *picture = &viewer->picture;
    const BoughViewpoint *from = &picture->frustum.viewpoint;
    BoughVec3 ahead = bough_vec3_add(from->eye, bough_vec3_scale(from->forward, 4));
    return rounded(picture->view.camera ? ahead : picture->view.target, grid_step(viewer));
}

// Takes the reference to the authored node, which is named after `kind`.
static BoughNode *put_at(Viewer *viewer, void *authored, const char *kind, BoughVec3 point,
                         BoughError *error) {
    char name[64];
    snprintf(name, sizeof name, "%c%s", tolower((unsigned char)kind[0]), kind + 1);
    if (authored) bough_set_name(authored, name);
    BoughNode *node = put_new_node(viewer, authored, parent_for_new(viewer), SIZE_MAX, error);
    return node && move_to_point(viewer, node, point, error) ? node : NULL;
}

static void finish_adding(Viewer *viewer, BoughNode *node, bool ok, BoughError *error) {
    if (!finish_edit(viewer, node, node && ok, error)) return;
    history_name_step(viewer->document, "Add %s", label_of(node));
    select_node(viewer, node);
}

void add_node(Viewer *viewer, const BoughType *type) {
    const BoughViewpoint *from = &viewer->picture.frustum.viewpoint;
    bool is_camera = type == BOUGH_TYPE(BoughCamera), is_place = type == BOUGH_TYPE(BoughNode);
    BoughError error;
    BoughVec3 point = is_camera ? from->eye : aimed_at(viewer);
    // A door's box is about its origin, and should stand upright on the floor.
    bool is_door = type == BOUGH_TYPE(BoughNavDoor);
    BoughVec3 up = bough_scene_up(viewer->document->shown);
    if (is_door) point = bough_vec3_add(point, up);
    BoughNode *node =
        put_at(viewer, new_starter(type, &error), bough_type_name(type), point, &error);
    bool ok = !node || !is_camera ||
              turn_in_world(viewer, node, bough_quat_look(from->forward, from->up), &error);
    if (node && is_door && up.y == 0)
        ok = turn_in_world(viewer, node, bough_quat_between(bough_vec3(0, 1, 0), up), &error);
    finish_adding(viewer, node, ok, &error);
    if (node && is_place)
        notify(viewer, theme.text, "What you add next goes into %s", label_of(node));
}

void add_shape(Viewer *viewer, const BoughType *geometry) {
    Document *document = viewer->document;
    BoughError error;
    BoughNode *mesh = put_at(viewer, new_starter(BOUGH_TYPE(BoughMesh), &error),
                             bough_type_name(geometry), aimed_at(viewer), &error);
    void *shape = mesh ? document_adopt(document, new_starter(geometry, &error), &error) : NULL;
    bool ok = shape && edit_link(document, mesh, "geometry", shape, &error);
    if (ok && geometry == BOUGH_TYPE(BoughParticles)) {
        void *emitter = document_new_object(document, BOUGH_TYPE(BoughParticleController), &error);
        ok = emitter && edit_insert(document, mesh, "controllers", 0, emitter, &error);
    }
    finish_adding(viewer, mesh, ok, &error);
}

void add_light(Viewer *viewer, BoughLightKind kind) {
    static const char *const names[] = {[BOUGH_LIGHT_DIRECTIONAL] = "sun",
                                        [BOUGH_LIGHT_POINT] = "lamp",
                                        [BOUGH_LIGHT_SPOT] = "spot",
                                        [BOUGH_LIGHT_AMBIENT] = "ambient"};
    const BoughViewpoint *from = &viewer->picture.frustum.viewpoint;
    BoughVec3 up = bough_scene_up(viewer->document->shown), down = bough_vec3_scale(up, -1);
    BoughError error;
    BoughLight *light = bough_object_new(BOUGH_TYPE(BoughLight), &error);
    if (light) light->kind = kind;
    if (light && kind == BOUGH_LIGHT_AMBIENT) light->color = bough_vec3(0.25F, 0.25F, 0.25F);
    BoughNode *node = put_at(viewer, light, names[kind],
                             bough_vec3_add(aimed_at(viewer), bough_vec3_scale(up, 2)), &error);
    // The sun shines over the author's shoulder, so that what was in sight stays lit.
    BoughVec3 way = kind == BOUGH_LIGHT_SPOT
                        ? down
                        : bough_vec3_add(from->forward, bough_vec3_scale(down, 0.7F));
    bool has_way = kind == BOUGH_LIGHT_SPOT || kind == BOUGH_LIGHT_DIRECTIONAL;
    bool ok = !node || !has_way ||
              turn_in_world(viewer, node, bough_quat_between(bough_vec3(0, 0, -1), way), &error);
    finish_adding(viewer, node, ok, &error);
    if (node && kind != BOUGH_LIGHT_AMBIENT)
        notify(viewer, theme.text,
               "Only its own lights now light the scene; an ambient one lifts the dark");
}

void add_decal(Viewer *viewer, bool carried) {
    BoughNode *carrier = viewer->selection.node;
    if (carried && (!carrier || carrier == viewer->document->shown->root)) {
        notify(viewer, theme.text, "Select what the blob shadow is to go under");
        return;
    }
    BoughError error;
    BoughDecal *decal = bough_object_new(BOUGH_TYPE(BoughDecal), &error);
    if (decal && carried) {
        decal->carried = true;
        bough_set_name(decal, "blob");
    }
    BoughNode *node = carried ? put_new_node(viewer, decal, carrier, SIZE_MAX, &error)
                              : put_at(viewer, decal, "decal", aimed_at(viewer), &error);
    BoughQuat upright =
        bough_quat_between(bough_vec3(0, 1, 0), bough_scene_up(viewer->document->shown));
    finish_adding(viewer, node, node && turn_in_world(viewer, node, upright, &error), &error);
}

// A node uses one state of each kind, so another takes its place.
static size_t place_of_kind(const void *node, const void *state) {
    size_t count = bough_list_count(node, "states"), place = 0;
    while (place < count &&
           bough_state_kind(bough_list_at(node, "states", place)) != bough_state_kind(state))
        place++;
    return place;
}

bool put_link(Viewer *viewer, void *object, const BoughField *field, void *target,
              BoughError *error) {
    Document *document = viewer->document;
    if (!is_list(field)) return edit_link(document, object, field->name, target, error);
    size_t count = bough_list_count(as_authored(document, object), field->name);
    size_t place = bough_is(object, BOUGH_TYPE(BoughNode)) &&
                           bough_is(target, BOUGH_TYPE(BoughState)) &&
                           field->target == BOUGH_TYPE(BoughState)
                       ? place_of_kind(object, target)
                       : count;
    return (place == count || edit_remove_at(document, object, field->name, place, error)) &&
           edit_insert(document, object, field->name, place, target, error);
}

void add_part(Viewer *viewer, void *object, const BoughField *field, const BoughType *type) {
    BoughError error;
    void *authored = new_starter(type, &error);
    // A second texture is for the next stage that is free.
    for (double stage = 1; bough_is(authored, BOUGH_TYPE(BoughTextureState)) &&
                           place_of_kind(object, authored) < bough_list_count(object, "states");
         stage++)
        if (!bough_set_number(authored, "stage", stage, NULL)) break;
    void *part = document_adopt(viewer->document, authored, &error);
    bool ok = part && put_link(viewer, object, field, part, &error) &&
              cut_loose_links(viewer->document, &error);
    history_name_step(viewer->document, "Add %s to %s", bough_type_name(type), label_of(object));
    if (finish_edit(viewer, object, ok, &error)) inspect(viewer, part);
}

void *entity_of(const void *node) {
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++)
        if (bough_is(bough_list_at(node, "user_data", i), BOUGH_TYPE(BoughEntityRecord)))
            return bough_list_at(node, "user_data", i);
    return NULL;
}

void add_component(Viewer *viewer, BoughNode *node, const BoughType *type) {
    BoughError error;
    void *entity = entity_of(node);
    if (!entity) {
        entity = document_new_object(viewer->document, BOUGH_TYPE(BoughEntityRecord), &error);
        bool ok = entity &&
                  put_link(viewer, node, bough_type_field(bough_type_of(node), "user_data", NULL),
                           entity, &error);
        if (!finish_edit(viewer, node, ok, &error)) return;
    }
    add_part(viewer, entity, bough_type_field(bough_type_of(entity), "components", NULL), type);
    history_name_step(viewer->document, "Add %s to %s", bough_type_name(type), label_of(node));
}
