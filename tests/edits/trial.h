// A trial makes seeded random edits to two graphs through the public API. After each round of them,
// an update must give what it gives a copy that has been saved and loaded, and so has no history.
#pragma once

#include "tests/support/nodes.h"

// All that a trial owns, so that one save keeps what is shared and where weak links point.
typedef struct Holdings {
    BoughObject base;
    BoughList scenes, spares, resources;
} Holdings;

// A user's geometry and a user's state, with links to what has controllers of its own.
typedef struct Sail {
    BoughGeometry base;
    float size;
    BoughGeometry *source;
    BoughList parts;
    BoughVec3 corners[3];
} Sail;

typedef struct Paint {
    BoughMaterial base;
    BoughControllable *source;
    BoughList parts;
} Paint;

BOUGH_DECLARE_TYPE(Holdings);
BOUGH_DECLARE_TYPE(Sail);
BOUGH_DECLARE_TYPE(Paint);

enum {
    GRAPHS = 2
};

typedef struct Trial {
    uint64_t first_seed, seed;
    int round;
    double time;
    Holdings *holdings;
    BoughDrawList *lists[GRAPHS]; // kept from round to round, as a game keeps them
    bool wide;                    // whether nodes get hundreds of children
    bool look_at_tracks;          // which may lag a frame, so that a second update differs
    int handlers;                 // that are running
    char story[2048];             // this round's edits
    size_t draws, lit_draws, hits, bones, controllers, events; // how much has been checked
} Trial;

typedef struct Edit {
    const char *name;
    void (*make)(Trial *trial);
    unsigned weight;
} Edit;

// clang-format off
#define EDIT(function, weight) {#function, function, weight}
// clang-format on

// Each ends with an entry of zeros.
extern const Edit tree_edits[], resource_edits[], animation_edits[];

// Fails the test with the seed, the round and its edits.
#define require(trial, condition, ...) ((condition) ? (void)0 : fail_trial(trial, __VA_ARGS__))
_Noreturn void fail_trial(const Trial *trial, const char *format, ...) BOUGH_PRINTF(2, 3);

// trial.c
void make_edit(Trial *trial);
size_t below(Trial *trial, size_t limit);
bool one_in(Trial *trial, size_t count);
float between(Trial *trial, float low, float high);
BoughNode *root_of(const Holdings *holdings, size_t graph);
BoughNode *top_of(BoughNode *node);
// Mostly from one of the graphs, and sometimes from a detached tree.
BoughNode *any_node(Trial *trial);
BoughNode *any_node_under(Trial *trial, BoughNode *top);
// Of all that the trial owns; NULL if there is none of this type.
void *any_object(Trial *trial, const BoughType *type);
// Each takes any place in the list. Inserting may be refused, as for a cycle.
bool insert_anywhere(Trial *trial, void *object, const char *list, void *item);
void remove_any(Trial *trial, void *object, const char *list);
// Puts `object` in one of the holdings' lists, and takes another out if that has over `most`.
void hold(Trial *trial, const char *list, void *object, size_t most);

// resource_edits.c. Each is borrowed, and new or already in use.
BoughGeometry *some_geometry(Trial *trial);
void *some_state(Trial *trial);

// animation_edits.c
void add_controller_to(Trial *trial, void *object);

// controllers.c
// A new controller that fits `target`, to attach or for a clip; NULL if none does.
void *new_controller_for(Trial *trial, void *target, bool is_track);
// Changes one of the things that are particular to its type.
void alter_controller(Trial *trial, void *controller);

// check.c
void check_against_copy(Trial *trial);
