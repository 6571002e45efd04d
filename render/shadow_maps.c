// Fitting a light's shadow maps to what a view sees, and sorting casters into them.
#include "shadow_cull_internal.h"

#define WIDEST_CONE 1.5F // a tangent; past it a cube has more detail
#define FACE_MARGIN 8    // texels past a face's edge, for the bias and the filter
#define NEAR_SHARE (1.0F / 8192)

// About a texel to a pixel, for a lamp's shadow as far from the lamp as from the eye.
static uint32_t lamp_side(const BoughView *view) {
    uint32_t rows = view->viewport.height / bough_view_pixel_size(view);
    return (uint32_t)BOUGH_LEAST_MAP_SIDE << ((rows > 200) + (rows > 800));
}

static bool is_in_face(const BoughShadowMaps *maps, uint32_t face, BoughVec3 center, float radius) {
    BoughAffine turn = bough_light_to_map(maps, face);
    BoughVec3 at = bough_affine_direction(&turn, center);
    return fmaxf(fabsf(at.x), fabsf(at.y)) + at.z * maps->tangent <=
           radius * sqrtf(1 + maps->tangent * maps->tangent);
}

uint32_t bough_maps_touched(const BoughShadowMaps *maps, BoughBound bound) {
    BoughVec3 at = bough_affine_point(&maps->world_to_light, bound.center);
    uint32_t touched = 0;
    if (maps->shape != BOUGH_MAP_CASCADES) {
        if (!(bough_vec3_length(at) - bound.radius < maps->far)) return 0;
        for (uint32_t i = 0; i < maps->count; i++)
            touched |= (uint32_t)is_in_face(maps, i, at, bound.radius) << i;
        return touched;
    }
    for (uint32_t i = 0; i < maps->count; i++) {
        BoughCascade each = maps->cascades[i];
        float off = fmaxf(fabsf(at.x - each.center.x), fabsf(at.y - each.center.y));
        if (off - bound.radius <= each.half_side) touched |= 1U << i;
        // All of its shadow is well inside this one, so no pixel looks for it in a coarser.
        if (off + bound.radius < each.half_side * 0.8F) break;
    }
    return touched;
}

// False if the whole pyramid is beyond one side of the view.
static bool is_face_in_view(const BoughShadowMaps *maps, uint32_t face, const BoughFrustum *view) {
    BoughAffine to_world = bough_map_frustum(maps, face).eye_to_world;
    BoughAffine to_eye = bough_affine_mul(&view->world_to_eye, &to_world);
    unsigned beyond = 15;
    for (int corner = 0; corner < 5; corner++) {
        float depth = corner < 4 ? maps->far : 0, half = depth * maps->tangent;
        BoughVec3 at = bough_affine_point(
            &to_eye, bough_vec3(corner & 1 ? half : -half, corner & 2 ? half : -half, -depth));
        float spread = view->viewpoint.orthographic ? 1 : -at.z;
        float x = view->extent.x * spread, y = view->extent.y * spread;
        beyond &=
            (at.x > x ? 1U : 0) | (at.x < -x ? 2U : 0) | (at.y > y ? 4U : 0) | (at.y < -y ? 8U : 0);
    }
    return !beyond;
}

static void set_lamp_volume(BoughShadowMaps *maps) {
    bough_limit_volume(maps, bough_vec3(0, 0, 1), maps->far);
    if (maps->shape == BOUGH_MAP_CUBE) bough_limit_volume(maps, bough_vec3(0, 0, -1), maps->far);
    static const BoughVec2 sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    bool cone = maps->shape == BOUGH_MAP_CONE;
    for (size_t i = 0; i < 4; i++)
        bough_limit_volume(
            maps,
            bough_vec3_normalize(bough_vec3(sides[i].x, sides[i].y, cone ? -maps->tangent : 0)),
            cone ? 0 : maps->far);
}

static void look_along(BoughShadowMaps *maps, BoughVec3 direction, BoughVec3 from) {
    BoughFrustum turned =
        bough_view_frustum(&(BoughView){.target = direction}, (BoughBound){.radius = 0});
    maps->world_to_light = turned.world_to_eye;
    from = bough_affine_direction(&maps->world_to_light, from);
    maps->world_to_light.rows[0][3] = -from.x;
    maps->world_to_light.rows[1][3] = -from.y;
    maps->world_to_light.rows[2][3] = -from.z;
}

// A sphere round the bound that stays as it is while things move about a little.
static BoughBound steadied(BoughBound bound) {
    float step = exp2f(ceilf(log2f(bound.radius))) / 8;
    BoughVec3 at = bough_vec3_scale(bound.center, 1 / step);
    return (BoughBound){
        bough_vec3_scale(bough_vec3(roundf(at.x), roundf(at.y), roundf(at.z)), step),
        (ceilf(bound.radius / step) + 1) * step};
}

// The narrowest of a cube, a spot's own cone, and the cone round a scene that is far from the lamp.
static void aim_lamp(BoughShadowMaps *maps, BoughBound scene, bool unlimited) {
    const BoughLight *light = maps->light;
    BoughVec3 place = bough_affine_column(&light->base.world, 3), axis = {0, 0, 0};
    maps->shape = BOUGH_MAP_CUBE;
    maps->tangent = WIDEST_CONE;
    if (!unlimited && light->kind == BOUGH_LIGHT_SPOT && light->spot_angle < 90) {
        float tangent = bough_half_fov_tangent(2 * light->spot_angle);
        if (tangent < maps->tangent) {
            maps->shape = BOUGH_MAP_CONE;
            maps->tangent = tangent;
            axis = bough_affine_direction(&light->base.world, light->direction);
        }
    }
    scene = steadied(scene);
    BoughVec3 to_scene = bough_vec3_sub(scene.center, place);
    float distance = bough_vec3_length(to_scene), sine = scene.radius / distance;
    if (sine < 1 && sine / sqrtf(1 - sine * sine) < maps->tangent) {
        maps->shape = BOUGH_MAP_CONE;
        maps->tangent = sine / sqrtf(1 - sine * sine);
        maps->near = (distance - scene.radius) / 2;
        axis = to_scene;
    }
    maps->count = maps->shape == BOUGH_MAP_CONE ? 1 : 6;
    if (maps->shape == BOUGH_MAP_CUBE) maps->tangent = 1;
    maps->tangent *= 1 + 2.0F * FACE_MARGIN / (float)maps->side;
    maps->far = !unlimited && bough_has_range(light) ? light->range : INFINITY;
    look_along(maps, axis, place);
}

static bool fit_lamp(const BoughCuller *culler, const BoughFrustum *view, BoughShadowMaps *maps) {
    float farthest = 0;
    for (size_t i = 0; i < culler->receivers.count; i++) {
        BoughBound bound = culler->receivers.items[i].bound;
        uint32_t touched = bough_maps_touched(maps, bound);
        if (!touched) continue;
        maps->wanted |= touched;
        BoughVec3 at = bough_affine_point(&maps->world_to_light, bound.center);
        farthest = fmaxf(farthest, bough_vec3_length(at) + bound.radius);
    }
    maps->far = fminf(maps->far, farthest);
    maps->near = fmaxf(maps->near, maps->far * NEAR_SHARE);
    if (!isnormal(maps->near) || !(maps->near < maps->far)) return false;
    for (uint32_t i = 0; i < maps->count; i++)
        if (!is_face_in_view(maps, i, view)) maps->wanted &= ~(1U << i);
    set_lamp_volume(maps);
    return maps->wanted != 0;
}

bool bough_fit_maps(const BoughCuller *culler, const BoughPass *viewer, const BoughLight *light,
                    bool unlimited, BoughShadowMaps *maps) {
    *maps = (BoughShadowMaps){.light = light, .side = lamp_side(&viewer->view)};
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL) {
        aim_lamp(maps, culler->list->bound, unlimited);
        return fit_lamp(culler, &viewer->frustum, maps);
    }
    maps->shape = BOUGH_MAP_CASCADES;
    maps->side *= 2;
    look_along(maps, bough_affine_direction(&light->base.world, light->direction),
               bough_vec3(0, 0, 0));
    return bough_fit_cascades(culler, &viewer->frustum, maps);
}

// Cascades get their depth here, from the casters alone: what is past them all is behind them all.
void bough_sort_into_maps(BoughCuller *culler) {
    BoughPass *pass = culler->pass;
    BoughShadowMaps *maps = &pass->maps;
    if (!BOUGH_CULLER_RESERVE(culler, pass->in_maps, pass->draws.count)) return;
    float near = INFINITY, far = -INFINITY;
    maps->filled = 0;
    for (size_t i = 0; i < pass->draws.count; i++) {
        const BoughDraw *draw = &pass->draws.items[i];
        BoughBound bound = bough_drawn_bound(draw);
        if (bough_may_leave_bound(draw)) bound.radius += culler->list->bound.radius;
        uint32_t touched = maps->wanted & bough_maps_touched(maps, bound);
        float depth = -bough_affine_point(&maps->world_to_light, bound.center).z;
        if (!isfinite(depth + bound.radius)) touched = 0;
        pass->in_maps.items[i] = (uint8_t)touched;
        maps->filled |= touched;
        if (!touched) continue;
        near = fminf(near, depth - bound.radius);
        far = fmaxf(far, depth + bound.radius);
    }
    if (maps->shape != BOUGH_MAP_CASCADES) return;
    float slack = maps->cascades[0].half_side;
    maps->near = maps->filled ? near - slack : 0;
    maps->far = maps->filled ? far + slack : 1;
}
