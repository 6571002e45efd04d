// Entities as objects, for files.
#pragma once

#include "../../../object/user_data.h"
#include "world_internal.h"

typedef struct BoughEntityRecord {
    BoughUserData base;
    BoughList components, delayed, resources, visitors;
    double saved_at; // NaN unless it is the top of a snapshot
    double unmoved;  // as in the world, at that time
    BoughWeak *parent;
    bool enabled, owns_node;
    BoughEntity entity; // while a scene is being spawned, or a snapshot made
} BoughEntityRecord;

typedef struct BoughDelayRecord {
    BoughObject base;
    BoughCommandKind command;
    double seconds;
    BoughObject *component;
} BoughDelayRecord;

BOUGH_DECLARE_TYPE(BoughDelayRecord);

// Whether an entry of user data is a record whose `entity` is set.
bool bough_record_is_live(const void *entry);
// Takes those off a node.
void bough_records_remove(BoughNode *node);
