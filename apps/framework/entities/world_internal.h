// Entities with the same set of components are the rows of one table, whose columns are arrays.
#pragma once

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/query/mover.h"
#include "query.h"

typedef struct BoughColumn {
    const BoughType *type;
    size_t size;
    char *data;
} BoughColumn;

// The table that has this type if the one with the edge lacks it, and the reverse. With no type,
// the table that differs in being disabled.
typedef struct BoughEdge {
    const BoughType *type;
    struct BoughEntityTable *table;
} BoughEdge;

typedef struct BoughEntityTable {
    size_t count, capacity;
    BoughEntity *entities;
    bool disabled;
    BOUGH_VECTOR(BoughEdge) edges;
    size_t column_count;
    BoughColumn columns[]; // in order of their types' names
} BoughEntityTable;

// Links are indices of slots, where 0 is none. Free slots are chained through `next`.
typedef struct BoughEntitySlot {
    BoughEntityTable *table; // NULL if it is free
    uint32_t generation, row;
    uint32_t parent, last_child, previous, next;
    uint32_t held;                   // one more than its place in the world's `held`, or 0
    uint32_t holder, holder_version; // see bough_nearest_node
    bool dying;
    bool remote; // a host moves it, so this world does not
    struct BoughDelayedCommand *last_delayed;
} BoughEntitySlot;

typedef struct BoughPlacement {
    BoughVec3 translation, scale;
    BoughQuat rotation;
} BoughPlacement;

// What is kept to draw a node between two steps. Both placements are without what controllers add.
typedef struct BoughBlending {
    bool has_before, blended;
    BoughPlacement before, actual; // `actual` only while blended
} BoughBlending;

// A camera, or a node above one, that is no entity's.
typedef struct BoughRigNode {
    BoughWeak *node;
    BoughBlending blending;
} BoughRigNode;

typedef struct BoughKeptMover {
    BoughMover mover;
    uint64_t step; // at the end of which it stood so
    // The lowest node above both it and its ground, only ever compared, and where that then was.
    const BoughNode *holder;
    BoughAffine holder_world;
} BoughKeptMover;

typedef struct BoughKeptRoute BoughKeptRoute;

// A character that is in a trigger.
typedef struct BoughVisit {
    BoughEntity trigger, visitor;
} BoughVisit;

typedef BOUGH_VECTOR(BoughVisit) BoughVisits;

typedef struct BoughHeldNode {
    BoughNode *node;
    struct BoughNamedEntity *named; // its entry in the index of names, if any
    BoughKeptMover *kept;           // NULL unless it has been a character
    BoughKeptRoute *route;          // NULL unless it has been an agent
    uint32_t index;
    uint32_t jumps; // times that it was teleported
    BoughBlending blending;
} BoughHeldNode;

typedef struct BoughCachedQuery {
    BoughQuery query;
    BOUGH_VECTOR(BoughEntityTable *) tables;
} BoughCachedQuery;

typedef struct BoughQueuedCommand {
    BoughCommand command; // `value` is not used
    size_t offset;        // of the value in the world's `values`
} BoughQueuedCommand;

typedef struct BoughDelayedCommand {
    BoughCommand command; // its value follows this struct
    double due;
    uint64_t serial;                             // in the order they were asked for
    size_t place;                                // in the world's `delayed`
    struct BoughDelayedCommand *earlier, *later; // of the same entity
} BoughDelayedCommand;

typedef BOUGH_VECTOR(char) BoughByteVector;

// What a world has of one type outside any entity.
typedef struct BoughShared {
    const BoughType *type;
    void *resource;
    BoughByteVector sent, delivered;
} BoughShared;

struct BoughWorld {
    BoughNode *root;
    BOUGH_VECTOR(BoughEntitySlot) slots;
    uint32_t first_free;
    size_t living;
    BOUGH_VECTOR(BoughEntityTable *) tables; // the first has no columns
    BOUGH_VECTOR(BoughCachedQuery *) queries;
    BOUGH_VECTOR(BoughHeldNode) held;
    uint32_t holder_version;
    BOUGH_VECTOR(BoughRigNode) rig;
    bool blended;
    BoughVisits visits;

    // See names.c.
    BoughMap by_name;
    uint32_t name_searches;
    bool names_indexed, names_incomplete;

    double time;
    uint64_t steps;
    double unmoved;          // the seconds of a step whose characters have yet to move; else 0
    unsigned agent_warnings; // a bit for each kind that has been logged
    bool stepping, no_step_updates;
    size_t deferring;
    BOUGH_VECTOR(BoughQueuedCommand) queue;
    BoughByteVector values;
    BOUGH_VECTOR(BoughDelayedCommand *) delayed; // a heap, with the first that is due on top
    uint64_t delays_made;

    BOUGH_VECTOR(BoughSystem) systems;
    BOUGH_VECTOR(BoughObserver) observers;
    bool has_ended_observers;
    size_t notifying; // observers that are running
    BOUGH_VECTOR(BoughShared) shared;
};

// NULL if the id is stale. The pointer is good until the next spawn.
static inline BoughEntitySlot *bough_slot(const BoughWorld *world, BoughEntity entity) {
    BoughEntitySlot *slot =
        entity.index < world->slots.count ? &world->slots.items[entity.index] : NULL;
    return slot && slot->table && slot->generation == entity.generation ? slot : NULL;
}

// NULL if the entity has no node.
static inline BoughHeldNode *bough_held_by(const BoughWorld *world, const BoughEntitySlot *slot) {
    return slot && slot->held ? &world->held.items[slot->held - 1] : NULL;
}

static inline BoughEntity bough_entity_at(const BoughWorld *world, uint32_t index) {
    return (BoughEntity){index, world->slots.items[index].generation};
}

static inline bool bough_owner_is_gone(const BoughWorld *world, BoughEntity owner) {
    return owner.index && !bough_slot(world, owner);
}

static inline size_t bough_component_size(const BoughType *type) {
    return type->size - BOUGH_COMPONENT_OFFSET;
}

// Where a field of a component's type is in the plain struct, and how long it is.
static inline size_t bough_member_offset(const BoughField *field) {
    return field->offset - BOUGH_COMPONENT_OFFSET;
}
size_t bough_member_size(const BoughField *field);
bool bough_component_check(const BoughType *type, BoughError *error);
// `value`, or the type's defaults if that is NULL.
const void *bough_component_or_default(const BoughType *type, const void *value);
// Such as "Ball {speed: 2, velocity: [0, 1]}". Returns `out`.
char *bough_component_describe(const BoughType *type, const void *value, char *out, size_t size);

bool bough_entity_check(const BoughWorld *world, BoughEntity entity, BoughError *error);
// Like bough_entity_set_parent, but leaves the node where it is.
bool bough_entity_link(BoughWorld *world, BoughEntity entity, BoughEntity parent,
                       BoughError *error);
// At once, while deferring.
void bough_entity_destroy(BoughWorld *world, BoughEntity entity);
void bough_entity_drop_node(BoughWorld *world, BoughEntitySlot *slot);
// The node of this slot or of its nearest ancestor that has one, or else the root.
BoughNode *bough_nearest_node(BoughWorld *world, uint32_t index);
// Call it when the slot's parent changes, or whether it has a node.
void bough_forget_holders(BoughWorld *world, BoughEntitySlot *slot);
void bough_entity_names_add(BoughWorld *world, BoughHeldNode *held);
void bough_entity_names_remove(BoughHeldNode *held);
void bough_entity_names_free(BoughWorld *world);

// Each fails only if memory runs out.
bool bough_table_start(BoughWorld *world);
// Puts the entity, which may be in no table yet, in `to`. New columns are not filled in.
bool bough_table_move(BoughWorld *world, uint32_t index, BoughEntityTable *to);
BoughEntityTable *bough_table_across(BoughWorld *world, BoughEntityTable *from,
                                     const BoughType *type);
void bough_table_leave(BoughWorld *world, const BoughEntitySlot *slot);
const BoughColumn *bough_table_column(const BoughEntityTable *table, const BoughType *type);
void bough_table_free(BoughEntityTable *table);
bool bough_queries_add_table(BoughWorld *world, BoughEntityTable *table);

bool bough_command_check(const BoughWorld *world, const BoughCommand *command, BoughError *error);
// For the outermost bough_world_flush. False if memory runs out.
bool bough_command_enqueue(BoughWorld *world, const BoughCommand *command);
bool bough_world_run_delayed(BoughWorld *world, BoughError *error);
void bough_entity_cancel_delayed(BoughWorld *world, BoughEntitySlot *slot);
// Not while an observer runs.
void bough_world_drop_ended_observers(BoughWorld *world);
void bough_world_notify(BoughWorld *world, BoughEntity entity, const BoughType *type,
                        BoughObserve when);
void bough_world_deliver_events(BoughWorld *world);
void bough_world_drop_sent_events(BoughWorld *world, const BoughType *type);
bool bough_bytes_append(BoughByteVector *bytes, const void *data, size_t size);

// bough_world_step up to bough_characters_move, before which an application calls its state's
// update. `time` is that at the end of the step.
bool bough_world_begin_step(BoughWorld *world, double time, double seconds, BoughError *error);

// Each of these is false if memory runs out.

// Notes where nodes are, for blending.
bool bough_world_remember_placements(BoughWorld *world);
// Blends, and updates the scene for a time within the last step.
bool bough_world_pose(BoughWorld *world, float blend, double time);
// bough_update for a time before `now`, at which what was started at `now` shows its beginning.
bool bough_update_behind(BoughNode *root, double time, double now);
// Makes all that is animated under `copy`, a clone of `original`, happen so many seconds later.
bool bough_delay_animation(BoughNode *copy, const BoughNode *original, double seconds);
// Sends the events of those that have entered or left a trigger.
bool bough_triggers_check(BoughWorld *world);

BoughPlacement bough_placement_of(const BoughNode *node);
// Puts a blended node where it really is.
void bough_blending_undo(BoughBlending *blending, BoughNode *node);
void bough_world_forget_rig(BoughWorld *world);

// Before the scene moves on: characters that come from a file find what they stand on.
bool bough_characters_find_ground(BoughWorld *world, BoughError *error);
// Steers the agents among them, moves them, and then the cameras that follow them.
bool bough_characters_move(BoughWorld *world, double seconds, BoughError *error);
bool bough_cameras_follow(BoughWorld *world, double seconds, BoughPickOptions solid,
                          BoughError *error);
bool bough_agents_steer(BoughWorld *world, double seconds, BoughError *error);
void bough_kept_mover_free(BoughKeptMover *kept);
void bough_kept_route_free(BoughKeptRoute *kept);
// Gives a node this place in world space. It is left alone under a parent that is flattened.
void bough_place_in_world(BoughNode *node, BoughVec3 position);
// A direction of world space in that of the node's parent.
BoughVec3 bough_direction_for(const BoughNode *node, BoughVec3 direction);
// bough_entity_face for a node.
void bough_face(BoughNode *node, BoughVec3 up, BoughVec3 direction, double most_degrees);
