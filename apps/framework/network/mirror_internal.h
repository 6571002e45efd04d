// Makes a client's world like the states that are shown.
#pragma once

#include "../../../object/containers/map_internal.h"
#include "track_internal.h"

typedef struct BoughReflection {
    BoughTrack track;
    BoughEntity entity;
    bool is_borrowed; // it is the level's, and goes back to `home`
    bool is_fresh;    // it came in this step, so its components may still be waiting
    BoughEntity home;
    BoughHead head;  // as it was last shown
    uint32_t waited; // steps for which nothing was found to show it with
} BoughReflection;

// One of the level's replicated entities that the host has not claimed.
typedef struct BoughSpare {
    BoughEntity entity;
    uint32_t name;
    size_t next; // one more than the place of another with that name, or 0
} BoughSpare;

// Set the first three, and leave the rest zero.
typedef struct BoughMirror {
    const BoughSchema *schema;
    BoughWorld *world;
    BoughNode *models; // may be NULL
    BOUGH_VECTOR(BoughReflection) slots;
    bool is_waiting; // for something to show an entity with
    bool has_warned;
    BOUGH_VECTOR(char) value;

    // Within a step. The maps are by hashes of names, and are made when first needed.
    BoughEntity stage;
    BOUGH_VECTOR(BoughSpare) spares;
    BoughMap first_spare, model_nodes, local_entities;
    bool is_indexed;
} BoughMirror;

// Both leave their changes to the caller's bough_world_flush.
// Entities with no other parent go under `stage`.
bool bough_mirror_show(BoughMirror *mirror, BoughEntity stage, BoughError *error);
// Despawns what it made, and gives the level's entities back.
void bough_mirror_withdraw(BoughMirror *mirror);
void bough_mirror_clear(BoughMirror *mirror);

// casting.c

// Gives each slot the entity that its state needs.
bool bough_mirror_cast(BoughMirror *mirror, BoughError *error);
// None unless that very entity of the host's is here.
BoughEntity bough_mirror_entity(const BoughMirror *mirror, uint32_t identity);
// The parent that a head names, or else `otherwise`.
BoughEntity bough_mirror_parent(BoughMirror *mirror, const BoughHead *head, BoughEntity otherwise);
