// Components that a world runs by itself: characters, triggers, and a camera that follows. Each
// needs its entity to have a node. Lengths and directions are in world space. See
// docs/framework.md.
#pragma once

#include "world.h"

BOUGH_BEGIN_API

// A BoughMover whose lowest point is its node's origin. It is moved at the end of each step. No
// character meets the meshes at or below a character's node, or a trigger's.
typedef struct BoughCharacter {
    // Units a second. Set the level part to walk, and the upright part to jump; gravity, the ground
    // and ceilings change only the latter.
    BoughVec3 velocity;
    float gravity; // units a second, each second

    // As in BoughMover.
    BoughVec3 up;
    float radius, height, step_height, slope_limit;
    uint32_t layers, blocked_by;
    bool hidden_too; // hidden meshes block it
    bool grounded, hit_wall, hit_ceiling, squeezed;
    BoughVec3 ground_normal;
    BoughVec3 travel; // units a second that it really went in the last step, with its ground's
} BoughCharacter;

BOUGH_DECLARE_TYPE(BoughCharacter);

// Turns the entity's node about its character's `up`, or +y, by no more than this angle, to bring
// its +z towards `direction`. A direction with no level part does nothing.
void bough_entity_face(BoughWorld *world, BoughEntity entity, BoughVec3 direction,
                       float most_degrees);

// A box about its node's origin, grown by a radius; with no size it is a sphere. It turns and
// scales with the node.
typedef struct BoughTrigger {
    BoughVec3 size;
    float radius;
    uint32_t notices; // the collision layers of the characters that set it off
} BoughTrigger;

BOUGH_DECLARE_TYPE(BoughTrigger);

// For bough_world_events, in the step after the one in which a character came to touch a trigger,
// or ceased to. Despawning or disabling either is a leaving too, so an id may be stale.
typedef struct BoughTriggerEvent {
    BoughEntity trigger, visitor;
    bool entered;
} BoughTriggerEvent;

BOUGH_DECLARE_TYPE(BoughTriggerEvent);

// Places its node, a Camera, to look at a point on its target from as far off as walls allow.
typedef struct BoughFollowCamera {
    BoughEntity target;
    BoughVec3 offset; // from the target's origin to that point
    BoughVec3 up;
    float yaw, pitch; // degrees: leftwards from looking along -z, and downwards
    float distance;
    float radius; // kept clear round the eye; make it more than the near plane's corners reach
    float return_speed; // units a second at which it backs off again; it comes in at once
    uint32_t blocked_by;
    bool hidden_too;
    float pulled_in; // how far short of `distance` it is
    float lag; // seconds in which it makes up most of its target's rise, so stairs do not jolt it
    float followed_height; // along `up`, of the point that it looks at; NaN at first
} BoughFollowCamera;

BOUGH_DECLARE_TYPE(BoughFollowCamera);

BOUGH_END_API
