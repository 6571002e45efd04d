// Culling: from a scene and a view to the list of what to draw, in order. It needs no OpenGL.
//
//     bough_update(root, time);
//     bough_cull(list, root, &view, &error);
//
// Keep a list for each view from frame to frame: it then allocates nothing, and remembers what
// level of detail needs. What it gives lasts until it is culled again or the scene changes.
#pragma once

#include "../object/task.h"
#include "../scene/light.h"
#include "../scene/lod_node.h"
#include "../scene/mesh.h"
#include "../scene/state.h"
#include "view.h"

BOUGH_BEGIN_API

// For one draw. Past this the strongest at the mesh are chosen; ambient lights do not count.
#define BOUGH_MAX_LIGHTS 8

typedef struct BoughDrawList BoughDrawList;
// The states and lights in force. Draws that have the same ones share a set.
typedef struct BoughStateSet BoughStateSet;

typedef struct BoughDraw {
    BoughMesh *mesh;
    BoughGeometry *geometry;
    const BoughAffine *world; // with any billboard's turn; a skin's palette comes before it
    const BoughStateSet *states;
} BoughDraw;

// NULL if memory runs out.
BoughDrawList *bough_draw_list_new(void);
// Takes NULL too.
void bough_draw_list_free(BoughDrawList *list);

// Refills the list with what the view sees under `top`, as of the last update. States and lights
// are inherited from above `top` too. Fails only if memory runs out, and the list is then empty.
bool bough_cull(BoughDrawList *list, BoughNode *top, const BoughView *view, BoughError *error);

// Lets large culls share their work with these threads. The list is the same, and nodes' methods
// are still called only on the thread that culls. Pass NULL before freeing the workers.
void bough_draw_list_use_workers(BoughDrawList *list, BoughWorkers *workers);

// In drawing order; see BoughOrderState.
const BoughDraw *bough_draw_list_draws(const BoughDrawList *list, size_t *count);
// That of the last cull.
const BoughFrustum *bough_draw_list_frustum(const BoughDrawList *list);

// NULL where the default holds. bough_node_effective_state gives the node that set it.
void *bough_draw_state(const BoughDraw *draw, BoughStateKind kind);
// Without ambient lights and the headlight. Scene lights come first, then those listed, root first.
const BoughLight *const *bough_draw_lights(const BoughDraw *draw, size_t *count);

typedef struct BoughCullCounters {
    size_t nodes;  // visited
    size_t tests;  // of a bound against the frustum
    size_t passes; // further views, for mirrors, shadows and render textures
} BoughCullCounters;

BoughCullCounters bough_draw_list_counters(const BoughDrawList *list);

// The rest is empty unless the view has `explain`.

typedef enum BoughSkipReason {
    BOUGH_SKIP_HIDDEN,
    BOUGH_SKIP_SWITCH,
    BOUGH_SKIP_LOD,
    BOUGH_SKIP_FRUSTUM,
    BOUGH_SKIP_PORTAL, // or it cannot be seen from the eye's cell
    BOUGH_SKIP_EMPTY,  // it has no vertices, or a transform that is not a number
} BoughSkipReason;

typedef struct BoughSkip {
    BoughMesh *mesh;
    BoughSkipReason reason;
    BoughNode *at; // the mesh, or the ancestor of it, that was left out
} BoughSkip;

// Every mesh that is not drawn, depth first, but for those that have children and no geometry.
const BoughSkip *bough_draw_list_skips(const BoughDrawList *list, size_t *count);
// "hidden", "switch", "lod", "frustum", "portal" or "empty".
const char *bough_skip_reason_name(BoughSkipReason reason);

typedef struct BoughLodChoice {
    BoughLodNode *node;
    float measure; // compared with the ranges, after hysteresis; see bough_lod_selects
    int32_t child; // the first one chosen, or -1
} BoughLodChoice;

// Every LodNode that culling reached.
const BoughLodChoice *bough_draw_list_lods(const BoughDrawList *list, size_t *count);

BOUGH_END_API
