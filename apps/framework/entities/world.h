// A world of entities. Those with the same components share dense arrays; see query.h.
//
// A call that is given a stale id fails, or returns NULL or false. Adding, removing, enabling and
// despawning take effect at once, but within a system, an observer or bough_world_defer they wait
// until that ends. Once they take effect, earlier pointers to components are no longer good.
#pragma once

#include "../../../scene/node.h"
#include "component.h"

BOUGH_BEGIN_API

typedef struct BoughWorld BoughWorld;

// NULL if memory runs out.
BoughWorld *bough_world_new(void);
// Calls no observer. Not for a system or an observer of this world to call.
void bough_world_free(BoughWorld *world);
// The node above all the entities' nodes.
BoughNode *bough_world_root(const BoughWorld *world);
size_t bough_world_count(const BoughWorld *world);
// Of every entity's id, parent, fields and node transform, and of the resources.
uint64_t bough_world_hash(const BoughWorld *world);

// A new entity with no components. `parent` may be none. All zeros on failure.
BoughEntity bough_entity_spawn(BoughWorld *world, BoughEntity parent, BoughError *error);
// Despawns its children, last first, and then it. Its node is detached and released.
bool bough_entity_despawn(BoughWorld *world, BoughEntity entity, BoughError *error);
bool bough_entity_alive(const BoughWorld *world, BoughEntity entity);
// The living entity after this one in order of index; the first after none, and none after the
// last.
BoughEntity bough_entity_next(const BoughWorld *world, BoughEntity entity);

BoughEntity bough_entity_parent(const BoughWorld *world, BoughEntity entity);
// Its node moves too, and keeps its local transform. Fails if `parent` is below it.
bool bough_entity_set_parent(BoughWorld *world, BoughEntity entity, BoughEntity parent,
                             BoughError *error);

// Queries pass over a disabled entity, and its node is hidden. Its children stay as they are.
bool bough_entity_enable(BoughWorld *world, BoughEntity entity, bool enabled, BoughError *error);
bool bough_entity_enabled(const BoughWorld *world, BoughEntity entity);

// Adds a component or replaces it, with a copy of `value`, or its defaults if that is NULL.
bool bough_entity_add(BoughWorld *world, BoughEntity entity, const BoughType *type,
                      const void *value, BoughError *error);
// Does nothing if it has none.
bool bough_entity_remove(BoughWorld *world, BoughEntity entity, const BoughType *type,
                         BoughError *error);
// NULL if it has none.
void *bough_entity_get(const BoughWorld *world, BoughEntity entity, const BoughType *type);
#define bough_component(world, entity, Struct)                                                     \
    ((Struct *)bough_entity_get(world, entity, BOUGH_TYPE(Struct)))
// The types of its components, in order of name. NULL past the last.
const BoughType *bough_entity_type_at(const BoughWorld *world, BoughEntity entity, size_t index);

// The entity takes a reference to `node`, in place of any that it had. A node with no parent is
// attached to that of the nearest ancestor that has one, or to the root. `node` may be NULL.
bool bough_entity_set_node(BoughWorld *world, BoughEntity entity, BoughNode *node,
                           BoughError *error);
BoughNode *bough_entity_node(const BoughWorld *world, BoughEntity entity);
// Its node's origin in world space, as it is now, with no need for an update. Zeros without a node.
BoughVec3 bough_entity_position(const BoughWorld *world, BoughEntity entity);
// The first entity, in order of index, whose node has this name; or none. Like bough_node_find,
// it may build an index, so it is for one thread at a time.
BoughEntity bough_entity_find(const BoughWorld *world, const char *name);

// For drawing: puts the entities' nodes part of the way from where they were at the start of the
// last step to where they are, until bough_world_unblend or the next step. Cameras are blended too.
// Both take back what controllers have added, so update the scene after the first.
void bough_world_blend(BoughWorld *world, float blend);
void bough_world_unblend(BoughWorld *world);
// Says that its node jumped in this step, and is not to be blended.
void bough_entity_teleported(BoughWorld *world, BoughEntity entity);

typedef enum BoughCommandKind {
    BOUGH_COMMAND_DESPAWN,
    BOUGH_COMMAND_ADD,
    BOUGH_COMMAND_REMOVE,
    BOUGH_COMMAND_ENABLE,
    BOUGH_COMMAND_DISABLE,
} BoughCommandKind;

typedef struct BoughCommand {
    BoughCommandKind kind;
    BoughEntity entity;
    const BoughType *type; // to add or remove
    const void *value;     // to add; copied
} BoughCommand;

// Carries the command out at the start of the first step that ends at least `seconds` later, if its
// entity is alive then.
bool bough_world_delay(BoughWorld *world, double seconds, const BoughCommand *command,
                       BoughError *error);
// Makes changes wait, so that a loop over a query may ask for them. Each call needs one to
// bough_world_flush, the outermost of which makes them in order and fails if memory runs out.
void bough_world_defer(BoughWorld *world);
bool bough_world_flush(BoughWorld *world, BoughError *error);

// The world's one value of this type, made with its defaults on first use. It never moves. NULL if
// memory runs out or the type is no component.
void *bough_world_resource(BoughWorld *world, const BoughType *type);
#define bough_resource(world, Struct) ((Struct *)bough_world_resource(world, BOUGH_TYPE(Struct)))

// An event is copied, and can be read throughout the next step and no other, so every system sees
// it once.
bool bough_world_send(BoughWorld *world, const BoughType *type, const void *event,
                      BoughError *error);
const void *bough_world_events(const BoughWorld *world, const BoughType *type, size_t *count);

typedef enum BoughObserve {
    BOUGH_OBSERVE_ADD,    // after it is added, but not after it is replaced
    BOUGH_OBSERVE_REMOVE, // before it is removed, or its entity despawned
} BoughObserve;

typedef struct BoughObserver {
    const BoughType *type;
    BoughObserve when;
    void (*notify)(BoughWorld *world, BoughEntity entity, void *component, void *context);
    void *context;
    BoughEntity owner; // the observer ends with it; may be none
} BoughObserver;

// An observer may make any change but to free the world. One that it adds hears of later changes.
bool bough_world_observe(BoughWorld *world, const BoughObserver *observer, BoughError *error);

BOUGH_END_API
