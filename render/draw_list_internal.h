// What a back end reads of a draw list.
#pragma once

#include "../object/containers/vector_internal.h"
#include "../scene/decal.h"
#include "../scene/effects.h"
#include "../scene/raster.h"
#include "../scene/texture_state.h"
#include "draw_list.h"
#include "shadow_maps_internal.h"

#include <math.h>

// Compared and hashed by its bytes, so it has no padding.
struct BoughStateSet {
    const BoughStateSet *base; // NULL; see BoughLitSet
    void *states[BOUGH_STATE_KINDS];
    const BoughLight *lights[BOUGH_MAX_LIGHTS];
    const BoughMirrorNode *mirror;
    const BoughShadowNode *shadow;
    BoughVec3 ambient; // from ambient lights
    uint8_t light_count;
    bool no_shadows, no_decals; // it receives none
    bool crowded;               // more lights apply than it holds, so each draw must choose
};

// The lights that some draws under a crowded set have chosen.
typedef struct BoughLightChoice {
    const BoughLight *lights[BOUGH_MAX_LIGHTS];
} BoughLightChoice;

// What such a draw has for its `states`. Programs tell sets apart by address, so there is one for
// each choice, but draws are batched by their base.
typedef struct BoughLitSet {
    const BoughStateSet *base;
    const BoughLightChoice *choice;
    uint32_t base_index, choice_index;
} BoughLitSet;

static inline const BoughStateSet *bough_set_of(const BoughDraw *draw) {
    return draw->states->base ? draw->states->base : draw->states;
}

// NULL unless its set is crowded.
static inline const BoughLitSet *bough_lit_set_of(const BoughDraw *draw) {
    return draw->states->base ? (const BoughLitSet *)draw->states : NULL;
}

static inline bool bough_has_range(const BoughLight *light) {
    return light->kind != BOUGH_LIGHT_DIRECTIONAL && light->range > 0 && light->range < INFINITY;
}

static inline BoughTextureState *bough_set_stage(const BoughStateSet *set, size_t stage) {
    BoughTextureState *state = set->states[BOUGH_STATE_TEXTURE + stage];
    return state && state->texture ? state : NULL;
}

// The parts of a layer, in order.
typedef enum BoughPhase {
    BOUGH_PHASE_GROUPED,
    BOUGH_PHASE_TRAVERSAL,
    BOUGH_PHASE_BY_DEPTH,
} BoughPhase;

// What the depth buffer alone does not settle is not regrouped.
static inline BoughPhase bough_phase_of(const BoughStateSet *set) {
    const BoughOrderState *order = set->states[BOUGH_STATE_ORDER];
    const BoughBlendState *blend = set->states[BOUGH_STATE_BLEND];
    const BoughDepthState *depth = set->states[BOUGH_STATE_DEPTH];
    const BoughStencilState *stencil = set->states[BOUGH_STATE_STENCIL];
    if (order && !order->sorted) return BOUGH_PHASE_TRAVERSAL;
    if (blend && blend->enabled)
        return blend->sorted ? BOUGH_PHASE_BY_DEPTH : BOUGH_PHASE_TRAVERSAL;
    bool by_depth =
        !depth ||
        (depth->test && depth->write &&
         (depth->compare == BOUGH_COMPARE_LESS || depth->compare == BOUGH_COMPARE_LESS_EQUAL));
    return by_depth && !(stencil && stencil->enabled) ? BOUGH_PHASE_GROUPED : BOUGH_PHASE_TRAVERSAL;
}

enum {
    BOUGH_TEXTURE_STAGES = BOUGH_STATE_KINDS - BOUGH_STATE_TEXTURE,
    BOUGH_MAX_DECALS = 4096, // in a pass; so many fit in any driver's buffer
    BOUGH_MAX_PASSES = 32,   // effects past this many are drawn plain
};

typedef enum BoughPassKind {
    BOUGH_PASS_MAIN,
    BOUGH_PASS_TEXTURE,
    BOUGH_PASS_MIRROR,
    BOUGH_PASS_SHADOW,   // on a ShadowNode's plane
    BOUGH_PASS_BLOCKERS, // what stands between that and its casters; see planar_shadows.c
    BOUGH_PASS_MAPS,     // the casters for a light's shadow maps
    BOUGH_PASS_CAUGHT,   // and for those from which blockers catch a ShadowNode's shadow
} BoughPassKind;

typedef struct BoughDrawnDecal {
    const BoughDecal *decal;
    BoughAffine box;                   // from the cube of -1 to 1 to the world
    uint32_t first_spared, end_spared; // the meshes that carry it, in traversal order
} BoughDrawnDecal;

// What may lie on one draw.
typedef struct BoughOverlays {
    int32_t order;  // its place in traversal order, or -1 if no decal is carried
    bool painted;   // it is near a decal that does not spare it
    uint8_t caught; // the pass whose shadow it catches, or 0
} BoughOverlays;

// One picture to draw. The first is the view's; each other is needed by an earlier one.
typedef struct BoughPass {
    BoughPassKind kind;
    size_t parent;
    const void *subject; // the RenderTexture, MirrorNode, ShadowNode or Light
    BoughView view;
    BoughFrustum frustum; // for shadows the parent's, so that they are of what it shows
    BoughVec4 plane;      // of a mirror or shadow, in world space
    BOUGH_VECTOR(BoughDraw) draws;
    BOUGH_VECTOR(BoughStateSet) sets;
    BOUGH_VECTOR(BoughLitSet) lit_sets;
    BOUGH_VECTOR(BoughLightChoice) choices;
    BOUGH_VECTOR(BoughAffine) turned; // the transforms of draws under billboards
    BOUGH_VECTOR(BoughDrawnDecal) decals;
    BOUGH_VECTOR(BoughOverlays) overlays; // for each draw, or empty
    BoughShadowMaps maps; // blockers have only its volume, and in `far` the casters' radius
    BOUGH_VECTOR(uint8_t) in_maps; // for each draw, a bit for each of those
} BoughPass;

// False for those that make shadows.
static inline bool bough_pass_has_colors(const BoughPass *pass) {
    return pass->kind < BOUGH_PASS_SHADOW;
}

struct BoughDrawList {
    BoughPass passes[BOUGH_MAX_PASSES];
    size_t pass_count;
    BoughBound bound; // of the scene
    const BoughSkyBox *sky;
    bool headlight;
    BoughCullCounters counters;
    BOUGH_VECTOR(BoughSkip) skips;
    BOUGH_VECTOR(BoughLodChoice) lods;
    struct BoughCuller *culler;
};

// Where a light is in world space, with a w of 1; or for a directional one, the way to it.
static inline BoughVec4 bough_light_place(const BoughLight *light) {
    const BoughAffine *world = &light->base.world;
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL)
        return (BoughVec4){world->rows[0][3], world->rows[1][3], world->rows[2][3], 1};
    BoughVec3 along = bough_vec3_normalize(bough_affine_direction(world, light->direction));
    return (BoughVec4){-along.x, -along.y, -along.z, 0};
}
