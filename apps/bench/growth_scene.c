// Growth of updating, querying and lighting a node with many children.
#include "growth.h"

// Whether the root's bound reaches a box of side 1 at `place`, and the node is there.
static bool is_at(const Trial *trial, const BoughNode *node, BoughVec3 place) {
    BoughAffine world = bough_node_world(node);
    BoughBound bound = bough_node_bound(trial->root);
    return taxicab(bough_vec3_sub(bough_affine_column(&world, 3), place)) == 0 &&
           bough_vec3_length(bough_vec3_sub(place, bound.center)) + 0.5F <= bound.radius;
}

static int move_a_child(Trial *trial) {
    int right = 0;
    add_boxes(trial);
    start_timing(trial);
    for (int frame = 0; frame < trial->n; frame++) {
        BoughNode *node = trial->items[trial->shuffled[frame]];
        bough_node_set_translation(node, grid_place(trial->n + frame));
        require(bough_update(trial->root, frame));
        right += is_at(trial, node, grid_place(trial->n + frame));
    }
    stop_timing(trial);
    return right;
}

static int add_a_child(Trial *trial) {
    int right = 0;
    add_boxes(trial);
    start_timing(trial);
    for (int i = trial->n; i < 2 * trial->n; i++) {
        const BoughNode *node = add_box(trial, i);
        require(bough_update(trial->root, i));
        right += is_at(trial, node, grid_place(i));
    }
    stop_timing(trial);
    return right;
}

static int edit_geometries(Trial *trial) {
    int right = 0;
    add_boxes(trial);
    for (int i = 0; i < trial->n; i++) {
        BoughGeometry *own = bough_box_new(bough_vec3(1, 1, 1));
        require(own && bough_mesh_set_geometry(trial->items[i], own, &last_error));
        bough_release(own);
    }
    require(bough_update(trial->root, 0));
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        require(bough_set_floats(bough_mesh_geometry(trial->items[i]), "size", (float[]){4, 4, 4},
                                 3, &last_error) &&
                bough_update(trial->root, i));
        right += bough_node_bound(trial->items[i]).radius > 3.46F; // 2 sqrt 3
    }
    stop_timing(trial);
    return right;
}

static int pick(Trial *trial) {
    int right = 0;
    add_boxes(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        BoughRay ray = {bough_vec3_add(grid_place(i), bough_vec3(0, 0, 5)), {0, 0, -1}, false};
        right += bough_pick(trial->root, ray, NULL, &last_error).mesh == trial->items[i];
    }
    stop_timing(trial);
    return right;
}

// The boxes touch in pairs, so each has one contact.
static int overlap(Trial *trial) {
    add_boxes(trial);
    for (int i = 1; i < trial->n; i += 2)
        bough_node_set_translation(
            trial->items[i], bough_vec3_add(grid_place(i - 1), bough_vec3(0.25F, 0.5F, 0.75F)));
    require(bough_update(trial->root, 0));
    BoughContacts contacts = {0};
    start_timing(trial);
    require(bough_overlap_meshes(trial->root, trial->root, NULL, &contacts, &last_error));
    stop_timing(trial);
    bough_free(contacts.items);
    return (int)contacts.count;
}

// Whether the draw has the light in the middle of its own ten boxes, than which none is nearer.
static bool has_nearest_light(const Trial *trial, const BoughDraw *draw) {
    BoughVec3 place = bough_affine_column(draw->world, 3);
    int i = (int)place.y / 2 * 100 + (int)place.x / 2;
    const BoughNode *nearest = bough_node_child(trial->items[i / 10 * 10 + 5], 0);
    size_t count;
    const BoughLight *const *lights = bough_draw_lights(draw, &count);
    for (size_t k = 0; k < count; k++)
        if (&lights[k]->base == nearest) return true;
    return false;
}

static int lights(Trial *trial) {
    add_boxes(trial);
    for (int i = 5; i < trial->n; i += 10) {
        BoughLight *light =
            bough_node_new_child(trial->items[i], BOUGH_TYPE(BoughLight), NULL, &last_error);
        require(light);
        light->kind = BOUGH_LIGHT_POINT;
        light->attenuation = bough_vec3(1, 0, 1);
    }
    BoughDrawList *list = bough_draw_list_new();
    require(list && bough_update(trial->root, 0));
    float distance = 2 * (grid_place(trial->n).y + 200);
    BoughView view = view_at(0, distance);
    view.far = 2 * distance;
    start_timing(trial);
    require(bough_cull(list, trial->root, &view, &last_error));
    stop_timing(trial);
    size_t count;
    int right = 0;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    for (size_t i = 0; i < count; i++) right += has_nearest_light(trial, &draws[i]);
    bough_draw_list_free(list);
    return right;
}

const Operation scene_operations[] = {
    {"move_a_child", move_a_child},
    {"add_a_child", add_a_child},
    {"edit_geometries", edit_geometries},
    {"pick", pick},
    {"overlap", overlap},
    {"lights", lights},
    {NULL, NULL},
};
