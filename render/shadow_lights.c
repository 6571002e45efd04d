// Which lights have shadow maps in a picture, and which meshes go in them.
#include "../scene/material.h"
#include "shadow_cull_internal.h"

typedef struct Candidate {
    const BoughLight *light;
    float distance;
} Candidate;

// Nearest first.
typedef struct Ranking {
    Candidate items[BOUGH_MAX_SHADOWED_LIGHTS + 1];
    size_t count;
} Ranking;

// Light that only adds or tints blocks nothing. Blending by alpha is left to the shader.
bool bough_can_cast(const BoughStateSet *set, const BoughGeometryData *data) {
    const BoughBlendState *blend = set->states[BOUGH_STATE_BLEND];
    return data->primitive == BOUGH_PRIMITIVE_TRIANGLES &&
           (!blend || !blend->enabled || blend->destination == BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA ||
            blend->destination == BOUGH_FACTOR_ZERO);
}

static bool receives(const BoughStateSet *set) {
    const BoughMaterial *material = set->states[BOUGH_STATE_MATERIAL];
    return !set->no_shadows && (!material || material->lit);
}

static bool is_on(const BoughLight *light) {
    return light->intensity > 0 && light->color.x + light->color.y + light->color.z > 0;
}

// From the eye and from the line of sight, added. Brightness does not count, or torches that
// flicker would take turns.
static float distance_of(const BoughLight *light, const BoughViewpoint *from) {
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL) return -1;
    BoughVec3 away = bough_vec3_sub(bough_affine_column(&light->base.world, 3), from->eye);
    float ahead = fmaxf(bough_vec3_dot(away, from->forward), 0);
    return bough_vec3_length(away) +
           bough_vec3_length(bough_vec3_sub(away, bough_vec3_scale(from->forward, ahead)));
}

static bool reaches(const BoughCuller *culler, const BoughLight *light, BoughBound bound) {
    if (!bough_has_range(light)) return true;
    BoughBound lit = {bough_affine_column(&light->base.world, 3), light->range};
    uint32_t mask = culler->planes.items->mask;
    return bough_vec3_length(bough_vec3_sub(bound.center, lit.center)) - bound.radius <
               lit.radius &&
           bough_planes_admit(culler->planes.items, lit, &mask);
}

static void consider(const BoughCuller *culler, Ranking *ranking, const BoughLight *light,
                     const BoughDraw *draw) {
    for (size_t i = 0; i < ranking->count; i++)
        if (ranking->items[i].light == light) return;
    float distance = distance_of(light, &culler->pass->frustum.viewpoint);
    size_t place = ranking->count;
    while (place && distance < ranking->items[place - 1].distance) place--;
    if (place == BOUGH_MAX_SHADOWED_LIGHTS || !isfinite(distance) ||
        !reaches(culler, light, bough_drawn_bound(draw)))
        return;
    memmove(ranking->items + place + 1, ranking->items + place,
            (ranking->count - place) * sizeof(Candidate));
    ranking->items[place] = (Candidate){light, distance};
    if (ranking->count < BOUGH_MAX_SHADOWED_LIGHTS) ranking->count++;
}

static Ranking rank_lights(const BoughCuller *culler) {
    Ranking ranking = {0};
    for (size_t i = 0; i < culler->pass->draws.count; i++) {
        const BoughDraw *draw = &culler->pass->draws.items[i];
        if (!receives(bough_set_of(draw))) continue;
        size_t count;
        const BoughLight *const *lights = bough_draw_lights(draw, &count);
        for (size_t k = 0; k < count; k++)
            if (lights[k]->shadows && is_on(lights[k])) consider(culler, &ranking, lights[k], draw);
    }
    return ranking;
}

static void list_receivers(BoughCuller *culler, const BoughLight *light) {
    culler->receivers.count = 0;
    for (size_t i = 0; i < culler->pass->draws.count; i++) {
        const BoughDraw *draw = &culler->pass->draws.items[i];
        size_t count, k = 0;
        const BoughLight *const *lights = bough_draw_lights(draw, &count);
        while (k < count && lights[k] != light) k++;
        if (k < count && receives(bough_set_of(draw)))
            BOUGH_CULLER_PUSH(culler, culler->receivers,
                              (BoughReceiver){draw, bough_drawn_bound(draw)});
    }
}

// Directional lights come first, which the shaders rely on.
void bough_add_shadow_maps(BoughCuller *culler) {
    if (!culler->has_shadowed_light || culler->pass->view.no_shadow_maps) return;
    Ranking ranking = rank_lights(culler);
    for (size_t i = 0; i < ranking.count; i++) {
        const BoughLight *light = ranking.items[i].light;
        BoughShadowMaps maps;
        list_receivers(culler, light);
        if (!bough_fit_maps(culler, culler->pass, light, false, &maps)) continue;
        BoughPass *pass = bough_add_pass(
            culler->list, (size_t)(culler->pass - culler->list->passes), BOUGH_PASS_MAPS, light);
        if (pass) pass->maps = maps;
    }
}
