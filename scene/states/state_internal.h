#pragma once

#include "../controller_internal.h"
#include "../texture_state.h"

// A state's kind, plus one, is in its object flags from this bit up.
#define BOUGH_STATE_KIND_SHIFT 24
#define BOUGH_STATE_LAYOUT(kind)                                                                   \
    (&(const BoughTypeLayout){.flags = (uint32_t)((kind) + 1) << BOUGH_STATE_KIND_SHIFT})

static inline BoughStateKind bough_kind_of_state(const BoughState *state) {
    uint32_t kind = (state->base.base.flags >> BOUGH_STATE_KIND_SHIFT) - 1;
    if (kind == BOUGH_STATE_TEXTURE) kind += ((const BoughTextureState *)state)->stage;
    return kind < BOUGH_STATE_KINDS ? (BoughStateKind)kind : BOUGH_STATE_KINDS;
}

// Whether `state` replaces the one of its kind that it inherits, which may be NULL.
static inline bool bough_state_wins(const BoughState *state, const BoughState *inherited) {
    return !inherited || !inherited->override || state->protect;
}
