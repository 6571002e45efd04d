// Render states. A state applies to its node and all below it. Of each kind the nearest wins,
// whole, unless one above it has `override` and it lacks `protect`. Where there is none, a mesh
// is white, lit, opaque and depth tested, and its back faces are culled.
//
// The kinds are in material.h, raster.h, texture_state.h and program.h.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughState {
    BoughControllable base;
    bool override; // it wins over those of its kind below it
    bool protect;  // it wins even under one that overrides
} BoughState;

BOUGH_DECLARE_TYPE(BoughState);

// Each kind has a stack of its own. So has each texture stage.
typedef enum BoughStateKind {
    BOUGH_STATE_MATERIAL,
    BOUGH_STATE_VERTEX_COLOR,
    BOUGH_STATE_SPECULAR,
    BOUGH_STATE_SHADE,
    BOUGH_STATE_FOG,
    BOUGH_STATE_BLEND,
    BOUGH_STATE_ALPHA_TEST,
    BOUGH_STATE_DEPTH,
    BOUGH_STATE_CULL,
    BOUGH_STATE_STENCIL,
    BOUGH_STATE_OFFSET,
    BOUGH_STATE_WIREFRAME,
    BOUGH_STATE_DITHER,
    BOUGH_STATE_ORDER,
    BOUGH_STATE_PROGRAM,
    BOUGH_STATE_TEXTURE, // add a BoughTextureStage
    BOUGH_STATE_KINDS = BOUGH_STATE_TEXTURE + 9,
} BoughStateKind;

// Adds a state to the node, which takes a reference. Of two of one kind, the later counts.
bool bough_node_add_state(BoughNode *node, void *state, BoughError *error);
// The same for a new state, which is returned borrowed. NULL on failure.
void *bough_node_new_state(BoughNode *node, const BoughType *type, BoughError *error);

// BOUGH_STATE_KINDS for a type that derives from none of the kinds; drawing passes over it.
BoughStateKind bough_state_kind(const void *state);
// The state of this kind that is in force at the node, or NULL. `set_by`, unless NULL, receives
// the node that has it.
void *bough_node_effective_state(const BoughNode *node, BoughStateKind kind, BoughNode **set_by);

BOUGH_END_API
