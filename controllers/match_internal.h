// Finding what stands in one tree for a node, state or geometry of another.
#pragma once

#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "clip.h"

typedef struct BoughNameTable {
    BOUGH_VECTOR(struct BoughNamedNode) named; // by name, and then depth first
    BoughMap numbers;                          // from a node to its own
    BOUGH_VECTOR(size_t) ends;                 // for each number, the first that is not below it
} BoughNameTable;

// Set the first four, and leave the rest zero. Neither tree may change while it is in use.
typedef struct BoughMatcher {
    const BoughNode *from;
    BoughNode *to;
    bool is_copy; // the tops match whatever their names, and no match is guessed

    // If set, it alone is asked; see `counterpart` in object/layout_internal.h.
    const BoughObject *holder;

    bool failed;         // memory ran out
    size_t guesses;      // where a name repeats, and the places do not tell which is meant
    const char *a_guess; // one of those names
    BoughMap matches;    // to NULL for a node that has none
    BoughMap paired;     // nodes whose children have been tried by place
    BOUGH_VECTOR(BoughNode *) path;
    BoughNameTable tables[2];
    bool has_tables, has_parts;
} BoughMatcher;

// NULL if there is none, or `source` is NULL.
void *bough_match(BoughMatcher *matcher, const void *source);
void bough_matcher_free(BoughMatcher *matcher);

// bind.c: a copy of the clip that drives the matches of its targets, less the tracks that find
// none.
BoughClip *bough_clip_for_matches(const BoughClip *clip, BoughMatcher *matcher, BoughError *error);
