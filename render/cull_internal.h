// The culler's working state, shared by its parts.
//
// Running out of memory sets `failed`. Each part then goes on with something harmless, and
// bough_cull empties the list at the end.
#pragma once

#include "../object/containers/vector_internal.h"
#include "../scene/node_internal.h"
#include "../scene/room.h"
#include "draw_list_internal.h"
#include "light_choice_internal.h"
#include "planes_internal.h"
#include "sort_internal.h"
#include "table_internal.h"
#include "view_internal.h"

// A part of the picture, from -1 to 1 each way. It is empty unless low < high.
typedef struct BoughViewRect {
    BoughVec2 low, high;
} BoughViewRect;

// What a node hands down to its children.
typedef struct BoughInherited {
    uint32_t mask;   // the planes that still need testing
    uint32_t planes; // index; 0 is the view's own, and BOUGH_ABSENT where nothing may be culled
    uint32_t set;    // index
    uint32_t turn;   // index, or BOUGH_ABSENT if it is under no billboard
} BoughInherited;

typedef enum BoughChooser {
    BOUGH_CHOOSE_ALL,
    BOUGH_CHOOSE_BY_METHOD,
    BOUGH_CHOOSE_BY_LOD,
    BOUGH_CHOOSE_BY_BSP,
    BOUGH_CHOOSE_BY_ROOM,
    BOUGH_CHOOSE_BY_CELL,
} BoughChooser;

// A node whose children are being visited.
typedef struct BoughVisit {
    BoughNode *node;
    BoughInherited inherited;
    uint32_t next, end;     // the children that are left, by place or in `selected`
    uint32_t selected_from; // where its own start there, or BOUGH_ABSENT if it has none
    uint32_t fetched;
    uint32_t lights_above; // how many lights were on the path before it
    BoughChooser chooser;
    union {
        float measure;
        uint32_t first_window, cell;
        struct {
            bool eye_positive, crosses;
        } bsp;
    };
} BoughVisit;

// Draws that share a set and a geometry.
typedef struct BoughDrawBatch {
    BoughGeometry *geometry;
    uint32_t set, count;
    uint32_t bucket;
    bool has_joints;
} BoughDrawBatch;

// A draw, in traversal order.
typedef struct BoughFound {
    BoughNode *node;
    uint32_t batch, turn;
} BoughFound;

// A stretch of the draw list.
typedef struct BoughBucket {
    uint32_t end;
    bool by_depth;
} BoughBucket;

// What a view keeps of a node from one cull to the next.
typedef struct BoughNodeHistory {
    BoughWeak *node;
    const void *subject;     // of the pass
    uint32_t role;           // its kind and its parent
    BoughGeometry *geometry; // counted; see choose_geometry
    float measure;           // of level of detail; NaN at first
} BoughNodeHistory;

typedef BOUGH_VECTOR(BoughNodeHistory) BoughHistories;

// A draw that a light's shadows may fall on.
typedef struct BoughReceiver {
    const BoughDraw *draw;
    BoughBound bound;
} BoughReceiver;

typedef struct BoughSharing BoughSharing;

typedef struct BoughCuller {
    BoughDrawList *list; // NULL in a task
    BoughPass *pass;
    bool failed, explaining;
    BoughCullCounters counters;

    // See share.c.
    BoughWorkers *workers;
    BoughSharing *shared;       // the list's own culler has this
    struct BoughCullTask *task; // each task's has this
    BoughSharing *cutting;      // and the first task's this

    BOUGH_VECTOR(BoughVisit) path;
    BOUGH_VECTOR(void *) selected; // of wide nodes on the path, the children that may be in view
    BOUGH_VECTOR(BoughNode *) ancestors;
    BOUGH_VECTOR(BoughPlanes) planes;
    BOUGH_VECTOR(BoughAffine) turns;
    BOUGH_VECTOR(BoughFound) found;
    BOUGH_VECTOR(BoughDrawBatch) batches;
    BoughTable batch_table; // a geometry and a set, to a batch
    BoughTable leaf_table;  // an appearance and the set that it inherits, to a batch
    BoughTable set_table;   // a hash and its rank among equal ones, to a set
    BoughTable step_table;  // a set and something added to it, to a set

    BOUGH_VECTOR(BoughPathLight) lights; // on the path
    BoughLightIndex light_index;         // of those
    BoughTable light_table;              // whether a light is on the path
    BOUGH_VECTOR(uint32_t) lit;          // for each of `found` so far, its lit set, or BOUGH_ABSENT
    uint32_t last_choice;
    BoughTable choice_table;  // a hash and its rank among equal ones, to a choice
    BoughTable lit_set_table; // a set and a choice, to a lit set
    BoughTable shown_table;   // whether a node and its ancestors are shown

    bool has_shadowed_light; // the pass has met one
    BOUGH_VECTOR(BoughReceiver) receivers;
    BoughTable carrier_table; // see decals.c

    BOUGH_VECTOR(BoughViewRect) windows; // for each RoomGroup: one a child, then the outside's
    BOUGH_VECTOR(uint32_t) rooms_to_visit;
    BoughTable room_table; // a room to its index in its group

    BoughHistories last_histories, next_histories; // from the last cull, and for the next
    BoughTable
        history_table; // a weak link, a subject and a role to their place in `last_histories`

    BOUGH_VECTOR(BoughSortItem) sorted, spare;
    BOUGH_VECTOR(BoughBucket) buckets;
    BOUGH_VECTOR(uint32_t) order; // of `found`
    BOUGH_VECTOR(BoughDraw) unsorted;
    BOUGH_VECTOR(uint32_t) first_batches; // for each set
    BoughTable number_table;              // a texture to the order in which it was met
    BoughTable caster_table;              // those that a shadow lists
    BoughTable reason_table;              // a node to why it was left out
} BoughCuller;

// Both are false if memory runs out.
#define BOUGH_CULLER_PUSH(culler, vector, ...)                                                     \
    bough_culler_check(culler, BOUGH_PUSH(vector, __VA_ARGS__))
#define BOUGH_CULLER_RESERVE(culler, vector, wanted)                                               \
    bough_culler_check(culler, BOUGH_RESERVE(vector, wanted))

static inline bool bough_culler_check(BoughCuller *culler, bool ok) {
    if (!ok) culler->failed = true;
    return ok;
}

static inline void bough_culler_put(BoughCuller *culler, BoughTable *table, BoughTableKey key,
                                    uint32_t value) {
    bough_culler_check(culler, bough_table_put(table, key, value));
}

// cull.c and draw_list.c
void bough_start_pass(BoughCuller *culler, BoughPass *pass);
// Starts as a copy of its parent's view. NULL if there is one already, or no room.
BoughPass *bough_add_pass(BoughDrawList *list, size_t parent, BoughPassKind kind,
                          const void *subject);
void bough_cull_pass(BoughCuller *culler, BoughPass *pass, BoughNode *top);
// Gives the pass an entry for each draw, unless it has them. False if memory runs out.
bool bough_make_overlays(BoughCuller *culler, BoughPass *pass);
void bough_culler_free_parts(BoughCuller *culler);

// traverse.c. Each adds what it sees to `found`.
// Starts from `inherited` and what the ancestors of `top` add to it.
void bough_traverse(BoughCuller *culler, BoughNode *top, BoughInherited inherited);
// Starts from `inherited` alone.
void bough_walk_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited);
// Goes on until the path is empty.
void bough_finish_path(BoughCuller *culler);

// share.c. Each is true if it has dealt with what it is given.
bool bough_share_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited);
bool bough_task_defers(BoughCuller *culler, BoughNode *node, BoughInherited inherited);
bool bough_task_splits(BoughCuller *culler, BoughVisit visit);
void bough_sharing_free(BoughSharing *sharing);

// state_sets.c. Sets are given and returned as indices.
uint32_t bough_intern_set(BoughCuller *culler, const BoughStateSet *set);
uint32_t bough_set_with_states(BoughCuller *culler, uint32_t set, const BoughList *states);
// For a Light, MirrorNode or ShadowNode.
uint32_t bough_set_with_node(BoughCuller *culler, uint32_t from, const BoughNode *node);
// For a node with BOUGH_NODE_OPTS_OUT.
uint32_t bough_set_with_opt_outs(BoughCuller *culler, uint32_t from, const BoughNode *node);
// BOUGH_ABSENT if memory runs out.
uint32_t bough_batch_of(BoughCuller *culler, uint32_t set, BoughGeometry *geometry);

// lights.c
// Whether neither it nor an ancestor is hidden or left out by a switch or a level of detail.
bool bough_is_shown(BoughCuller *culler, const BoughNode *node);
// Puts the light on the path, unless it is there or off.
uint32_t bough_push_light(BoughCuller *culler, uint32_t set, const BoughLight *light);
void bough_pop_lights(BoughCuller *culler, size_t to_count);
// For the last of `found`, whose set is crowded.
void bough_choose_lights(BoughCuller *culler, uint32_t set, BoughBound bound);

// shadow_lights.c and shadow_maps.c
bool bough_can_cast(const BoughStateSet *set, const BoughGeometryData *data);
// Adds a pass for each light that has shadows in the one just culled.
void bough_add_shadow_maps(BoughCuller *culler);
// For such a pass, once it has its draws.
void bough_sort_into_maps(BoughCuller *culler);

// decals.c
void bough_add_decal(BoughCuller *culler, const BoughDecal *decal, const BoughAffine *world);
// Once the pass has its draws.
void bough_match_decals(BoughCuller *culler);

// planar_shadows.c
void bough_add_planar_shadow(BoughCuller *culler, size_t parent, const BoughShadowNode *shadow);
// Traverses those of the pass's ShadowNode.
void bough_find_casters(BoughCuller *culler, BoughInherited inherited);
// Adds and culls the passes for what is in the way of a planar shadow, if anything is.
void bough_add_blockers(BoughCuller *culler, const BoughPass *flattened, BoughNode *top);

// choosers.c
// Sets how the node's children are chosen, and adds its own effect to what they inherit.
void bough_begin_choosing(BoughCuller *culler, BoughVisit *visit);
// The child to visit in this turn, with `inherited` narrowed for it; or NULL.
BoughNode *bough_choose_child(BoughCuller *culler, const BoughVisit *visit, size_t turn,
                              BoughInherited *inherited);

// node_history.c
// What the last cull knew of the node, now kept for the next. NULL if memory runs out.
BoughNodeHistory *bough_node_history(BoughCuller *culler, BoughNode *node, const BoughPass *pass);
// Forgets what this cull did not ask for.
void bough_swap_histories(BoughCuller *culler);

// portals.c
// Adds the planes of this part of the pass's frustum, and returns their index.
uint32_t bough_add_planes(BoughCuller *culler, BoughViewRect window);
// Makes these, eight at most, the pass's own planes.
void bough_replace_planes(BoughCuller *culler, const BoughVec4 *planes, size_t count);
// Adds the group's windows. False if memory runs out.
bool bough_find_windows(BoughCuller *culler, const BoughNode *group);

// order.c. Turns `found` into the pass's draws.
void bough_order_draws(BoughCuller *culler);

// explain.c
void bough_note_skip(BoughCuller *culler, const BoughNode *node, BoughSkipReason reason);
void bough_list_skips(BoughCuller *culler, BoughNode *top);

static inline void *const *bough_children_to_visit(const BoughCuller *culler,
                                                   const BoughVisit *visit) {
    return visit->selected_from == BOUGH_ABSENT ? bough_list_places(&visit->node->children).items
                                                : culler->selected.items;
}

#define BOUGH_WHOLE_VIEW ((BoughViewRect){{-1, -1}, {1, 1}})

static inline bool bough_window_is_open(BoughViewRect window) {
    return window.low.x < window.high.x && window.low.y < window.high.y;
}
