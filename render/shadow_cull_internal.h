// What the parts of a cull that find shadows and decals share.
#pragma once

#include "../scene/nodes/mesh_internal.h"
#include "../scene/program.h"
#include "cull_internal.h"

// A box in any direction: its middle, and from there to the middles of three faces.
typedef struct BoughDrawnBox {
    BoughVec3 center, halves[3];
} BoughDrawnBox;

static inline bool bough_may_leave_bound(const BoughDraw *draw) {
    const BoughProgram *program = bough_set_of(draw)->states[BOUGH_STATE_PROGRAM];
    return program && program->vertex;
}

// Of the mesh alone, in world space, with any billboard's turn.
static inline BoughBound bough_drawn_bound(const BoughDraw *draw) {
    BoughBound rest = draw->geometry->data.bound;
    if (!(BOUGH_NODE_FLAGS(&draw->mesh->base) & BOUGH_NODE_DEFORMED))
        return bough_bound_transform(rest, draw->world);
    BoughBound deformed = f4_to_bound(bough_deformed_bound(draw->mesh));
    return bough_mesh_active_skin(draw->mesh)
               ? bough_bound_transform(deformed, draw->world)
               : (BoughBound){bough_affine_point(draw->world, rest.center), deformed.radius};
}

// `bound` is the draw's own. A floor's box is much tighter than that.
static inline BoughDrawnBox bough_drawn_box(const BoughDraw *draw, BoughBound bound) {
    const BoughGeometry *geometry = draw->geometry;
    float radius = bound.radius;
    if (BOUGH_NODE_FLAGS(&draw->mesh->base) & BOUGH_NODE_DEFORMED ||
        geometry->data.primitive == BOUGH_PRIMITIVE_SPRITES)
        return (BoughDrawnBox){bound.center, {{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}}};
    return (BoughDrawnBox){
        bound.center,
        {bough_vec3_scale(bough_affine_column(draw->world, 0), geometry->half_size.x),
         bough_vec3_scale(bough_affine_column(draw->world, 1), geometry->half_size.y),
         bough_vec3_scale(bough_affine_column(draw->world, 2), geometry->half_size.z)}};
}

// How far the box extends from its middle along a direction.
static inline float bough_box_reach(const BoughDrawnBox *box, BoughVec3 direction) {
    return fabsf(bough_vec3_dot(box->halves[0], direction)) +
           fabsf(bough_vec3_dot(box->halves[1], direction)) +
           fabsf(bough_vec3_dot(box->halves[2], direction));
}

// shadow_maps.c
// Fits the light's maps to the culler's `receivers`, as `viewer` sees them. False if none of them
// could be in its shadow. With `unlimited`, its range and its cone do not count.
bool bough_fit_maps(const BoughCuller *culler, const BoughPass *viewer, const BoughLight *light,
                    bool unlimited, BoughShadowMaps *maps);
// A bit for each map that the sphere, in world space, may be in.
uint32_t bough_maps_touched(const BoughShadowMaps *maps, BoughBound bound);

// cascades.c. Its part of bough_fit_maps.
bool bough_fit_cascades(const BoughCuller *culler, const BoughFrustum *view, BoughShadowMaps *maps);

// Adds to the volume the plane normal . point + w = 0 of the light's space. The normal is a unit.
static inline void bough_limit_volume(BoughShadowMaps *maps, BoughVec3 normal, float w) {
    const BoughAffine *m = &maps->world_to_light;
    float plane[4];
    for (size_t i = 0; i < 4; i++)
        plane[i] = normal.x * m->rows[0][i] + normal.y * m->rows[1][i] + normal.z * m->rows[2][i];
    maps->volume[maps->plane_count++] = (BoughVec4){plane[0], plane[1], plane[2], plane[3] + w};
}
