// What the two halves of unpacking share.
#pragma once

#include "instance_internal.h"

// A change that has found its object.
typedef struct BoughEdit {
    BoughChange *change; // counted
    BoughInstance *instance;
    uint32_t part;
    bool for_one_node;   // the part is shared, and only the node that is named gets a copy
    BoughObject *object; // what it changes, once that is made
} BoughEdit;

typedef struct BoughUnpacker {
    BoughReadContext *context;
    BoughError *error;
    const BoughMap *lines;
    const BoughScene *scene; // or NULL
    BoughSourceCache *cache;
    BoughReach graph;        // as it came; counted
    BoughDictionary by_name; // from a source as it is written to the first instance of it
    BoughMap added_to;       // from what a change holds to that change's instance
    BoughMap meanings;       // from a proxy to what it stands for
    BoughMap lost;           // from one that stands for nothing to its InstanceLink
    BoughMap applied;        // the set of the edits' Settings
    BoughSpellingNotes spellings;
    BoughMap linked_clips; // a set
    BOUGH_VECTOR(BoughEdit) edits;
    BOUGH_VECTOR(BoughObject *) held; // counted
    size_t copy_count;                // the first of those are the instances' copies
} BoughUnpacker;

// unpack.c

// The record's line in a text file, or 0.
size_t bough_unpack_line(const BoughUnpacker *unpacker, const void *record);
// Gives the error that line, and the object. Returns false.
bool bough_unpack_blame(const BoughUnpacker *unpacker, const void *record, const void *object);
// Warns of the error that was just set.
void bough_unpack_warn(const BoughUnpacker *unpacker, const void *record,
                       const BoughInstance *instance, const char *outcome);

// expand.c

// Gives each packed instance its source and its copies, and lists the `edits`.
bool bough_expand_instances(BoughUnpacker *unpacker);
