// The states that decide which pixels a mesh writes, how, and in what order.
#pragma once

#include "state.h"

BOUGH_BEGIN_API

// The incoming value is on the left.
typedef enum BoughCompare {
    BOUGH_COMPARE_ALWAYS,
    BOUGH_COMPARE_LESS,
    BOUGH_COMPARE_EQUAL,
    BOUGH_COMPARE_LESS_EQUAL,
    BOUGH_COMPARE_GREATER,
    BOUGH_COMPARE_NOT_EQUAL,
    BOUGH_COMPARE_GREATER_EQUAL,
    BOUGH_COMPARE_NEVER,
} BoughCompare;

typedef enum BoughBlendFactor {
    BOUGH_FACTOR_ONE,
    BOUGH_FACTOR_ZERO,
    BOUGH_FACTOR_SRC_COLOR,
    BOUGH_FACTOR_ONE_MINUS_SRC_COLOR,
    BOUGH_FACTOR_DST_COLOR,
    BOUGH_FACTOR_ONE_MINUS_DST_COLOR,
    BOUGH_FACTOR_SRC_ALPHA,
    BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA,
    BOUGH_FACTOR_DST_ALPHA,
    BOUGH_FACTOR_ONE_MINUS_DST_ALPHA,
    BOUGH_FACTOR_SRC_ALPHA_SATURATE,
} BoughBlendFactor;

typedef enum BoughBlendEquation {
    BOUGH_BLEND_ADD,
    BOUGH_BLEND_SUBTRACT,         // source - destination
    BOUGH_BLEND_REVERSE_SUBTRACT, // destination - source
    BOUGH_BLEND_MIN,
    BOUGH_BLEND_MAX,
} BoughBlendEquation;

// A new one blends by alpha.
typedef struct BoughBlendState {
    BoughState base;
    bool enabled;
    bool sorted; // drawn back to front; otherwise in traversal order, after the opaque
    BoughBlendFactor source, destination;
    BoughBlendEquation equation;
} BoughBlendState;

BOUGH_DECLARE_TYPE(BoughBlendState);

typedef struct BoughAlphaTestState {
    BoughState base;
    bool enabled;
    BoughCompare compare; // alpha against the threshold
    float threshold;
} BoughAlphaTestState;

BOUGH_DECLARE_TYPE(BoughAlphaTestState);

typedef struct BoughDepthState {
    BoughState base;
    bool test, write; // either works without the other
    BoughCompare compare;
} BoughDepthState;

BOUGH_DECLARE_TYPE(BoughDepthState);

typedef enum BoughCullFaces {
    BOUGH_CULL_BACK,
    BOUGH_CULL_FRONT,
    BOUGH_CULL_NONE,
} BoughCullFaces;

// The front is counter-clockwise before any mirroring.
typedef struct BoughCullState {
    BoughState base;
    BoughCullFaces faces;
    bool flip_normals; // a back face is lit with its normal reversed
} BoughCullState;

BOUGH_DECLARE_TYPE(BoughCullState);

typedef enum BoughStencilAction {
    BOUGH_STENCIL_KEEP,
    BOUGH_STENCIL_ZERO,
    BOUGH_STENCIL_REPLACE,
    BOUGH_STENCIL_INCREMENT,
    BOUGH_STENCIL_DECREMENT,
    BOUGH_STENCIL_INVERT,
} BoughStencilAction;

// The buffer has 8 bits, and each view clears it to 0.
typedef struct BoughStencilState {
    BoughState base;
    bool enabled;
    BoughCompare compare; // reference & mask against stored & mask
    uint32_t reference, mask, write_mask;
    BoughStencilAction on_fail, on_depth_fail, on_pass;
} BoughStencilState;

BOUGH_DECLARE_TYPE(BoughStencilState);

// Polygon offset. Negative numbers bring a surface nearer.
typedef struct BoughOffsetState {
    BoughState base;
    float factor; // times the slope of its depth
    float units;  // times the least step of the depth buffer
} BoughOffsetState;

BOUGH_DECLARE_TYPE(BoughOffsetState);

typedef struct BoughWireframeState {
    BoughState base;
    bool enabled;
} BoughWireframeState;

BOUGH_DECLARE_TYPE(BoughWireframeState);

// In a view with 16-bit colour, this takes the place of the view's own `dither`.
typedef struct BoughDitherState {
    BoughState base;
    bool enabled;
} BoughDitherState;

BOUGH_DECLARE_TYPE(BoughDitherState);

// Layers are drawn from the lowest up. Within one come the opaque draws, grouped by state; then
// those that keep traversal order; then the blended ones, back to front.
typedef struct BoughOrderState {
    BoughState base;
    int32_t layer;
    bool sorted; // false keeps traversal order
} BoughOrderState;

BOUGH_DECLARE_TYPE(BoughOrderState);

BOUGH_END_API
