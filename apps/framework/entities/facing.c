// Turning a character to face some way.
#include "character.h"

#include "world_internal.h"

#include <math.h>

static BoughVec3 unit_across(BoughVec3 v, BoughVec3 axis) {
    return bough_vec3_normalize(bough_vec3_sub(v, bough_vec3_scale(axis, bough_vec3_dot(v, axis))));
}

// In the space of the node's parent.
static void turn_towards(BoughNode *node, BoughVec3 up, BoughVec3 heading, double most) {
    BoughQuat rotation = bough_node_rotation(node);
    BoughVec3 front = bough_quat_rotate(rotation, bough_vec3(0, 0, 1));
    // Where +z is up, an Instance has stood its model up to face -y.
    if (fabsf(bough_vec3_dot(front, up)) > 0.9F)
        front = bough_quat_rotate(rotation, bough_vec3(0, -1, 0));
    front = unit_across(front, up);
    float cosine = bough_vec3_dot(front, heading);
    float sine = bough_vec3_dot(bough_vec3_cross(front, heading), up);
    if (cosine > 0 && fabsf(sine) < 1e-4F) return;
    BoughQuat turn = bough_quat_axis_angle(up, sine < 0 ? -most : most);
    if (cosine > 2 * turn.w * turn.w - 1 && cosine > -0.999F)
        turn = bough_quat_normalize((BoughQuat){up.x * sine, up.y * sine, up.z * sine, 1 + cosine});
    bough_node_set_rotation(node, bough_quat_normalize(bough_quat_mul(turn, rotation)));
}

void bough_face(BoughNode *node, BoughVec3 up, BoughVec3 direction, double most_degrees) {
    up = bough_vec3_normalize(bough_direction_for(node, up));
    direction = unit_across(bough_direction_for(node, direction), up);
    if (most_degrees > 0 && bough_vec3_length(direction) > 0)
        turn_towards(node, up, direction, fmin(most_degrees, 180) * BOUGH_PI / 180);
}

void bough_entity_face(BoughWorld *world, BoughEntity entity, BoughVec3 direction,
                       float most_degrees) {
    BoughNode *node = bough_entity_node(world, entity);
    const BoughCharacter *character = bough_component(world, entity, BoughCharacter);
    if (node)
        bough_face(node, character ? character->up : bough_vec3(0, 1, 0), direction, most_degrees);
}
