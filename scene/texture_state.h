// A texture on one stage. Each stage is inherited by itself, and a state with no texture turns its
// stage off. With t for a stage's texel times its tint, and `light` as in material.h:
//
//     colour = mix(base * dark * 2 * detail, decal, decal's alpha) * light
//              + gloss * (highlight + sphere + cube) + glow
#pragma once

#include "state.h"
#include "texture.h"

BOUGH_BEGIN_API

typedef enum BoughTextureStage {
    BOUGH_TEXTURE_BASE,
    BOUGH_TEXTURE_DARK, // a light map
    BOUGH_TEXTURE_DETAIL,
    BOUGH_TEXTURE_DECAL,
    BOUGH_TEXTURE_DECAL2, // over the first
    BOUGH_TEXTURE_GLOSS,
    BOUGH_TEXTURE_GLOW,
    BOUGH_TEXTURE_SPHERE, // an environment, looked up by the reflection in the camera's space
    BOUGH_TEXTURE_CUBE,   // an environment of six faces, by the reflection in world space
} BoughTextureStage;

// How the base stage meets the light.
typedef enum BoughTextureApply {
    BOUGH_APPLY_MODULATE,
    BOUGH_APPLY_REPLACE, // the light and the material's alpha play no part
    BOUGH_APPLY_DECAL,   // mixed over the lit colour by its own alpha
} BoughTextureApply;

typedef enum BoughWrap {
    BOUGH_WRAP_REPEAT,
    BOUGH_WRAP_CLAMP,
    BOUGH_WRAP_MIRROR,
} BoughWrap;

typedef enum BoughFilter {
    BOUGH_FILTER_LINEAR,
    BOUGH_FILTER_NEAREST,
} BoughFilter;

typedef enum BoughMipmap {
    BOUGH_MIPMAP_LINEAR,
    BOUGH_MIPMAP_NEAREST,
    BOUGH_MIPMAP_NONE,
} BoughMipmap;

// The steps of the coordinates' transform, first to last.
typedef enum BoughUvOrder {
    BOUGH_UV_SCALE_TURN_MOVE, // as glTF
    BOUGH_UV_MOVE_TURN_SCALE, // as 3ds Max
    BOUGH_UV_SCALE_MOVE_TURN, // as Maya
} BoughUvOrder;

typedef struct BoughTextureState {
    BoughState base;
    BoughTextureStage stage;
    BoughTexture *texture;   // may be NULL
    BoughVec3 tint;          // multiplies the texel's colour
    BoughTextureApply apply; // for the base stage
    uint32_t uv_set;         // one that the geometry lacks falls back to 0
    BoughWrap wrap_u, wrap_v;
    BoughFilter filter, min_filter; // where it is enlarged, and where it is shrunk
    BoughMipmap mipmap;
    BoughVec2 offset, scale;
    float rotation;   // degrees: (u, v) becomes (u cos + v sin, v cos - u sin), as in glTF
    BoughVec2 center; // what scale and rotation leave in place
    BoughUvOrder order;
} BoughTextureState;

BOUGH_DECLARE_TYPE(BoughTextureState);

// The whole transform: u' = rows[0] . (u, v, 1), and v' likewise.
void bough_texture_state_transform(const BoughTextureState *state, float rows[2][3]);

BOUGH_END_API
