// One light as the shader has it.
#include "renderer_internal.h"

BoughLightValues bough_gl_light_values(const BoughRenderer *renderer, const BoughLight *light,
                                       const BoughAffine *to_eye) {
    BoughVec4 place = bough_light_place(light);
    BoughVec3 at = {place.x, place.y, place.z};
    bool local = light->kind != BOUGH_LIGHT_DIRECTIONAL;
    BoughLightValues values = {
        .place = bough_widened(
            local ? bough_affine_point(to_eye, at) : bough_affine_direction(to_eye, at), place.w),
        .diffuse = bough_widened(bough_vec3_scale(light->color, light->intensity),
                                 bough_has_range(light) ? 1 / light->range : 0),
        .specular = bough_widened(bough_vec3_scale(light->specular, light->intensity),
                                  (float)bough_gl_map_slot(renderer, light)),
        .attenuation = bough_widened(local ? light->attenuation : bough_vec3(1, 0, 0), 0),
        .spot.w = -2,
        .ambient = bough_widened(bough_vec3_scale(light->ambient, light->intensity), 0),
    };
    if (light->kind == BOUGH_LIGHT_SPOT) {
        BoughVec3 axis = bough_affine_direction(
            to_eye, bough_affine_direction(&light->base.world, light->direction));
        values.spot = bough_widened(bough_vec3_normalize(axis),
                                    (float)cos(fmin(light->spot_angle, 180) * BOUGH_PI / 180));
        values.attenuation.w = fmaxf(light->spot_exponent, 0);
    }
    return values;
}

BoughFeatures bough_gl_light_features(const BoughLight *light) {
    bool has_ambient = light->ambient.x != 0 || light->ambient.y != 0 || light->ambient.z != 0;
    return (light->kind != BOUGH_LIGHT_DIRECTIONAL ? BOUGH_FEATURE(LOCAL_LIGHTS) : 0) |
           (light->kind == BOUGH_LIGHT_SPOT ? BOUGH_FEATURE(SPOTS) : 0) |
           (bough_has_range(light) ? BOUGH_FEATURE(RANGES) : 0) |
           (has_ambient ? BOUGH_FEATURE(LIGHT_AMBIENT) : 0);
}
