// Levels of boxes, for the tests of paths. The floor's top is at a height of 0.
#pragma once

#include "nodes.h"

static inline BoughNode *add_block(BoughNode *parent, BoughVec3 low, BoughVec3 high) {
    BoughNode *block = add_mesh(parent, "block", bough_box_new(bough_vec3_sub(high, low)));
    bough_node_set_translation(block, bough_vec3_lerp(low, high, 0.5F));
    return block;
}

static inline BoughNode *add_floor(BoughNode *parent, float half_x, float half_z) {
    return add_block(parent, bough_vec3(-half_x, -0.5F, -half_z), bough_vec3(half_x, 0, half_z));
}

// It is too low to stand in, and too high to climb.
static inline BoughNode *add_wall(BoughNode *parent, float x, float z, float to_x, float to_z) {
    return add_block(parent, bough_vec3(x, 0, z), bough_vec3(to_x, 1.5F, to_z));
}

// A floor of 20 by 20, cut in two at an x of 0 by a wall with a gap in its middle.
static inline void add_two_rooms(BoughNode *parent, float gap) {
    add_floor(parent, 10, 10);
    add_wall(parent, -0.25F, -10, 0.25F, -gap / 2);
    add_wall(parent, -0.25F, gap / 2, 0.25F, 10);
}

// A floor of 20 by 20, and another 3 above its half where x is over 0. Ten steps lead up to that
// from an x of -5, for z from 6 to 10.
static inline void add_two_floors(BoughNode *parent) {
    add_floor(parent, 10, 10);
    add_block(parent, bough_vec3(0, 2.8F, -10), bough_vec3(10, 3, 10));
    for (int i = 0; i < 10; i++)
        add_block(parent, bough_vec3(-5 + 0.5F * (float)i, 0.3F * (float)i, 6),
                  bough_vec3(0, 0.3F * (float)(i + 1), 10));
}

// Across the x axis, standing on the floor.
static inline BoughNavDoor *add_door(BoughNode *parent, float x, float z, float width) {
    BoughNavDoor *door = bough_node_new_child(parent, BOUGH_TYPE(BoughNavDoor), "door", NULL);
    door->size = bough_vec3(0.2F, 2, width);
    bough_node_set_translation(&door->base, bough_vec3(x, 1, z));
    return door;
}

static inline BoughNavMesh *add_nav_mesh(BoughNode *parent) {
    return bough_node_new_child(parent, BOUGH_TYPE(BoughNavMesh), "paths", NULL);
}

static inline BoughNavMesh *add_baked(BoughNode *parent) {
    BoughNavMesh *mesh = add_nav_mesh(parent);
    must(bough_nav_mesh_bake(mesh, parent, NULL, &error));
    return mesh;
}

static inline float distance_between(BoughVec3 a, BoughVec3 b) {
    return bough_vec3_length(bough_vec3_sub(a, b));
}
