// Going through links, by the field tables.
#pragma once

#include "../../object/containers/map_internal.h"
#include "pointers.h"
#include "value.h"

// Start it with `object` alone. Empty links are passed over.
typedef struct LinkWalk {
    const void *object;
    const BoughField *field;
    size_t index;
    void *target;
    size_t fields_seen, next, count;
} LinkWalk;

bool next_link(LinkWalk *walk);
bool is_counted(const BoughField *field);
// One that the engine writes for itself, and nobody edits.
bool is_bookkeeping(const BoughField *field);
// Puts `target` where the walk is.
bool replace_link(const LinkWalk *walk, void *target, BoughError *error);
// The counted link from `holder` to `object`; its `field` is NULL if there is none.
LinkWalk link_between(const void *holder, const void *object);

// Objects, each with the first that holds it, and how many links do.
typedef struct Holding {
    void *object, *holder;
    size_t links;
} Holding;

typedef struct Holdings {
    BOUGH_VECTOR(Holding) all;
    BoughMap places;
} Holdings;

// Adds `top` and what it owns, but not what its instances keep of their sources.
bool list_holdings(Holdings *holdings, void *top);
const Holding *holding_of(const Holdings *holdings, const void *object);
void free_holdings(Holdings *holdings);
// Enters each object that `original` owns, with what stands for it in its clone.
bool map_clone(BoughMap *map, void *original, void *clone, BoughError *error);
