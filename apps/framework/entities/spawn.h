// Entities in scene files. A node with an Entity in its user_data spawns one that owns it:
//
//     - type: Mesh
//       geometry: {type: Box}
//       user_data: [{type: Entity, components: [{type: Brick, points: 5}]}]
#pragma once

#include "../../../scene/scene.h"
#include "world.h"

BOUGH_BEGIN_API

// Copies `top` and what is below it, sharing geometry and states, and spawns an entity for the copy
// and for each Entity in it. An entity's parent is the nearest above it. Returns the top one, which
// is a child of `parent` (which may be none); all zeros on failure. The animation in a snapshot
// goes on from where it was, whatever the world's time is now.
BoughEntity bough_world_spawn_scene(BoughWorld *world, BoughEntity parent, const BoughNode *top,
                                    BoughError *error);

// The reverse: a new scene, to save or inspect, of an entity, its descendants and their delayed
// commands. With `resources` it holds the world's too, and spawning it sets them. A field that
// names any other entity becomes none. Fails unless the entity has a node that all theirs are
// below, and the scene can be spawned: it cannot if two entities have one node.
BoughScene *bough_world_snapshot(BoughWorld *world, BoughEntity entity, bool resources,
                                 BoughError *error);

// Saves a snapshot with the resources, and fails as that or bough_save does. Instances are saved as
// the paths of their files, so a level that is one takes only the room of its changes. Other images
// are saved as with `link_images`.
bool bough_world_save(BoughWorld *world, BoughEntity entity, const char *path, BoughError *error);

BOUGH_END_API
