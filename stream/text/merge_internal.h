// What the merge knows of each object. An object's number is its id in the drafts.
#pragma once

#include "pen_internal.h"
#include "rewrite_internal.h"

// A field of an object.
typedef struct BoughMergeHome {
    size_t holder;
    const char *key;
} BoughMergeHome;

typedef struct BoughMergedObject {
    const BoughYaml *before, *after; // its definitions in the drafts, or NULL
    BoughMergeHome home;             // where it is to be written
    bool stays;                      // which is where the text has it
    bool is_written, needs_id;
    bool has_anchor; // of any node of the text: it has been written as it was, with its anchor
    char *id;        // if the text gives it none
} BoughMergedObject;

typedef struct BoughMerger {
    BoughMerge *merge;
    BoughPen pen;
    BoughMergedObject *objects; // by number
    size_t count;
    BoughDictionary ids;     // to numbers; those of the text, and those that are given out
    const BoughType **types; // by number, for those of the text
    BoughMergeHome present;  // what is being written
    size_t depth;
    bool failed;
} BoughMerger;

// homes.c

// Call bough_merger_free whether or not this succeeds.
bool bough_merger_start(BoughMerger *merger, BoughMerge *merge);
void bough_merger_free(BoughMerger *merger);
bool bough_same_home(BoughMergeHome a, BoughMergeHome b);
// Where the text defines it, or NULL.
const BoughYaml *bough_written_object(const BoughMerger *merger, size_t number);
// The object that a node of the text defines or links to; 0 if that is not in the scene.
size_t bough_written_link(const BoughMerger *merger, const BoughYaml *node);
// Writes its id, and sees to it that it has one.
void bough_write_id(BoughMerger *merger, size_t number, BoughPenPlace place);
// Of the two drafts. Objects are the same if their numbers are. Either may be NULL.
bool bough_drafts_equal(const BoughMerger *merger, const BoughYaml *before, const BoughYaml *after);
