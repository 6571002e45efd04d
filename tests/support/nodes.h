// Short ways to build a tree in a test.
#pragma once

#include "support.h"

static inline BoughNode *add_node(BoughNode *parent, const char *name, float x, float y, float z) {
    BoughNode *node = bough_node_new_child(parent, BOUGH_TYPE(BoughNode), name, NULL);
    bough_node_set_translation(node, bough_vec3(x, y, z));
    return node;
}

// Takes the caller's reference to `geometry`.
static inline BoughNode *add_mesh(BoughNode *parent, const char *name, BoughGeometry *geometry) {
    BoughNode *node = bough_node_new_mesh(parent, name, geometry, NULL);
    bough_release(geometry);
    return node;
}

// A point of the node's space, in world space.
static inline BoughVec3 world_point(const BoughNode *node, float x, float y, float z) {
    BoughAffine world = bough_node_world(node);
    return bough_affine_point(&world, bough_vec3(x, y, z));
}

static inline BoughQuat turn(float x, float y, float z, double degrees) {
    return bough_quat_axis_angle(bough_vec3(x, y, z), degrees * BOUGH_PI / 180);
}

static inline BoughVec3 random_vec3(uint64_t *seed, float reach) {
    float x = random_between(seed, -reach, reach), y = random_between(seed, -reach, reach);
    return bough_vec3(x, y, random_between(seed, -reach, reach));
}

static inline BoughQuat random_turn(uint64_t *seed) {
    BoughVec3 axis = random_vec3(seed, 1);
    return bough_quat_axis_angle(axis, random_between(seed, -3, 3));
}
