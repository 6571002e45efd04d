// The shadow maps of one light for one picture: where they look. Inline, so that both libraries can
// use it.
#pragma once

#include "../scene/light.h"
#include "view.h"

enum {
    BOUGH_MAX_SHADOWED_LIGHTS = 4,
    BOUGH_MAX_CAUGHT_SHADOWS = 4, // ShadowNodes whose blockers catch their shadows
    BOUGH_MAX_MAPS = 6,           // of one light
    BOUGH_LEAST_MAP_SIDE = 256,
    BOUGH_MAP_SIDES = 4, // each twice the last
};

// A pixel takes the first cascade that has it within this share of its half side. The rest is a
// margin for the bias and the filter.
#define BOUGH_CASCADE_INSIDE 0.98F

typedef enum BoughMapShape {
    BOUGH_MAP_CASCADES, // squares across a directional light, finest first
    BOUGH_MAP_CONE,     // one face
    BOUGH_MAP_CUBE,     // +x, -x, +y, -y, +z, -z
} BoughMapShape;

typedef struct BoughCascade {
    BoughVec2 center;
    float half_side;
} BoughCascade;

typedef struct BoughShadowMaps {
    const BoughLight *light;
    BoughMapShape shape;
    uint32_t count, side;
    uint32_t wanted;            // a bit for each map that something in view looks up
    uint32_t filled;            // and for each of those that has a caster
    BoughAffine world_to_light; // rigid; cascades and a cone look along its -z
    float near, far;
    float tangent; // of half the angle of a face
    BoughCascade cascades[BOUGH_MAX_MAPS];
    BoughVec4 volume[6]; // inward-facing planes round all that could cast into the view
    uint32_t plane_count;
} BoughShadowMaps;

// From the light's space to that of the eye that draws a map. The shader turns faces likewise.
static inline BoughAffine bough_light_to_map(const BoughShadowMaps *maps, uint32_t index) {
    BoughAffine turn = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    if (maps->shape == BOUGH_MAP_CASCADES) {
        turn.rows[0][3] = -maps->cascades[index].center.x;
        turn.rows[1][3] = -maps->cascades[index].center.y;
    }
    if (maps->shape != BOUGH_MAP_CUBE) return turn;
    float s = index & 1 ? -1 : 1;
    return index < 2   ? (BoughAffine){{{0, 0, s, 0}, {0, 1, 0, 0}, {-s, 0, 0, 0}}}
           : index < 4 ? (BoughAffine){{{1, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}}
                       : (BoughAffine){{{-s, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -s, 0}}};
}

// It has only its transforms and projection.
static inline BoughFrustum bough_map_frustum(const BoughShadowMaps *maps, uint32_t index) {
    BoughAffine turn = bough_light_to_map(maps, index);
    BoughFrustum frustum = {.world_to_eye = bough_affine_mul(&turn, &maps->world_to_light)};
    bough_affine_invert(&frustum.world_to_eye, &frustum.eye_to_world);
    float *m = frustum.projection, near = maps->near, far = maps->far;
    bool parallel = maps->shape == BOUGH_MAP_CASCADES;
    m[0] = m[5] = 1 / (parallel ? maps->cascades[index].half_side : maps->tangent);
    m[10] = -(parallel ? 2 : far + near) / (far - near);
    m[14] = parallel ? -(far + near) / (far - near) : near * (m[10] - 1);
    m[parallel ? 15 : 11] = parallel ? 1 : -1;
    return frustum;
}
