// A ShadowNode's passes. Its casters are flattened onto its plane. Other meshes that stand between
// them and the plane, the blockers, keep the shadow off it and catch it instead, from shadow maps
// that have only the casters. With no blocker there are no such passes.
#include "shadow_cull_internal.h"

#define CLEARANCE 1e-3F // of the casters' radius: what is lower than this lies in the plane

enum {
    LISTED,
    TAKEN
};

// False for a caster that was taken already, or that is under another.
static bool take_caster(BoughCuller *culler, const BoughNode *caster) {
    BoughTable *table = &culler->caster_table;
    if (bough_table_get(table, bough_key(caster, NULL, 0)) == TAKEN) return false;
    bough_culler_put(culler, table, bough_key(caster, NULL, 0), TAKEN);
    while ((caster = caster->parent))
        if (bough_table_get(table, bough_key(caster, NULL, 0)) != BOUGH_ABSENT) return false;
    return true;
}

void bough_find_casters(BoughCuller *culler, BoughInherited inherited) {
    const BoughShadowNode *shadow = culler->pass->subject;
    void *const *casters = bough_list_items(&shadow->casters);
    size_t count = bough_list_size(&shadow->casters);
    bough_table_clear(&culler->caster_table);
    for (size_t i = 0; i < count; i++)
        bough_culler_put(culler, &culler->caster_table,
                         bough_key(bough_weak_target(casters[i]), NULL, 0), LISTED);
    for (size_t i = 0; i < count; i++) {
        BoughNode *caster = (BoughNode *)bough_weak_target(casters[i]);
        if (caster && take_caster(culler, caster) && bough_is_shown(culler, caster))
            bough_traverse(culler, caster, inherited);
    }
}

static const BoughLight *light_of(const BoughShadowNode *shadow) {
    return (const BoughLight *)bough_weak_target(shadow->light);
}

// A light with shadows of its own has no need of it.
void bough_add_planar_shadow(BoughCuller *culler, size_t parent, const BoughShadowNode *shadow) {
    const BoughLight *light = light_of(shadow);
    if (!light || light->shadows || light->kind == BOUGH_LIGHT_AMBIENT ||
        !bough_is_shown(culler, &light->base))
        return;
    BoughVec4 plane = bough_plane_transform(shadow->normal, 0, &shadow->base.world),
              at = bough_light_place(light);
    if (!(bough_vec3_dot(bough_plane_normal(plane), bough_vec3(at.x, at.y, at.z)) + plane.w * at.w >
          0))
        return;
    BoughPass *pass = bough_add_pass(culler->list, parent, BOUGH_PASS_SHADOW, shadow);
    if (pass) pass->plane = plane;
}

// Above the plane, and in the pyramid or the column of shadow behind the casters.
static void set_blockers_volume(BoughPass *pass, BoughBound casters) {
    BoughVec4 place = bough_light_place(light_of(pass->subject));
    BoughVec3 light = {place.x, place.y, place.z};
    BoughVec3 away = bough_vec3_sub(bough_vec3_scale(casters.center, place.w), light);
    BoughShadowMaps *maps = &pass->maps;
    BoughFrustum along = bough_view_frustum(
        &(BoughView){.eye = casters.center, .target = bough_vec3_add(casters.center, away)},
        casters);
    *maps = (BoughShadowMaps){
        .world_to_light = along.world_to_eye, .volume = {pass->plane}, .plane_count = 1};
    float sine = place.w * casters.radius / bough_vec3_length(away);
    if (!(sine < 1)) return;
    float cosine = sqrtf(1 - sine * sine);
    for (int i = 0; i < 4; i++) {
        float across = i & 1 ? -cosine : cosine;
        bough_limit_volume(maps, bough_vec3(i < 2 ? across : 0, i < 2 ? 0 : across, -sine),
                           casters.radius);
    }
    bough_limit_volume(maps, bough_vec3(0, 0, -1), casters.radius);
}

static void list_meshes(BoughCuller *culler, const BoughPass *pass) {
    bough_table_clear(&culler->caster_table);
    for (size_t i = 0; i < pass->draws.count; i++)
        bough_culler_put(culler, &culler->caster_table,
                         bough_key(pass->draws.items[i].mesh, NULL, 0), LISTED);
}

static bool is_listed(const BoughCuller *culler, const BoughDraw *draw) {
    return bough_table_get(&culler->caster_table, bough_key(draw->mesh, NULL, 0)) == LISTED;
}

static void keep_only_blockers(BoughCuller *culler, BoughPass *pass, const BoughPass *flattened) {
    list_meshes(culler, flattened);
    size_t kept = 0;
    for (size_t i = 0; i < pass->draws.count; i++) {
        const BoughDraw *draw = &pass->draws.items[i];
        if (is_listed(culler, draw)) continue;
        BoughDrawnBox box = bough_drawn_box(draw, bough_drawn_bound(draw));
        bool is_inside = true;
        for (uint32_t k = 0; k < pass->maps.plane_count && is_inside; k++) {
            BoughVec4 plane = pass->maps.volume[k];
            is_inside = bough_plane_distance(plane, box.center) +
                            bough_box_reach(&box, bough_plane_normal(plane)) >
                        0;
        }
        if (is_inside) pass->draws.items[kept++] = *draw;
    }
    pass->draws.count = kept;
}

// A mesh takes shadows from one ShadowNode, and its own comes first.
static void add_caught_shadow(BoughCuller *culler, const BoughPass *blockers, BoughNode *top) {
    BoughDrawList *list = culler->list;
    BoughPass *viewer = &list->passes[blockers->parent];
    size_t others = 0;
    for (size_t i = 1; i < list->pass_count; i++)
        others +=
            list->passes[i].kind == BOUGH_PASS_CAUGHT && list->passes[i].parent == blockers->parent;
    if (others == BOUGH_MAX_CAUGHT_SHADOWS || !bough_make_overlays(culler, viewer)) return;
    list_meshes(culler, blockers);
    culler->receivers.count = 0;
    for (size_t i = 0; i < viewer->draws.count; i++) {
        const BoughDraw *draw = &viewer->draws.items[i];
        const BoughStateSet *set = bough_set_of(draw);
        if (is_listed(culler, draw) && !set->shadow && !set->mirror && !set->no_shadows &&
            !viewer->overlays.items[i].caught)
            BOUGH_CULLER_PUSH(culler, culler->receivers,
                              (BoughReceiver){draw, bough_drawn_bound(draw)});
    }
    BoughShadowMaps maps;
    if (!bough_fit_maps(culler, viewer, light_of(blockers->subject), true, &maps)) return;
    BoughPass *pass = bough_add_pass(list, blockers->parent, BOUGH_PASS_CAUGHT, blockers->subject);
    if (!pass) return;
    pass->maps = maps;
    pass->plane = blockers->plane;
    for (size_t i = 0; i < culler->receivers.count; i++)
        viewer->overlays.items[culler->receivers.items[i].draw - viewer->draws.items].caught =
            (uint8_t)(pass - list->passes);
    bough_cull_pass(culler, pass, top);
}

void bough_add_blockers(BoughCuller *culler, const BoughPass *flattened, BoughNode *top) {
    BoughBound casters = {.radius = -1};
    for (size_t i = 0; i < flattened->draws.count; i++)
        casters = bough_bound_merge(casters, bough_drawn_bound(&flattened->draws.items[i]));
    if (!(casters.radius > 0 && casters.radius < INFINITY)) return;
    BoughPass *pass =
        bough_add_pass(culler->list, flattened->parent, BOUGH_PASS_BLOCKERS, flattened->subject);
    if (!pass) return;
    pass->plane = flattened->plane;
    pass->plane.w -= CLEARANCE * casters.radius;
    set_blockers_volume(pass, casters);
    pass->maps.far = casters.radius;
    bough_cull_pass(culler, pass, top);
    keep_only_blockers(culler, pass, flattened);
    if (pass->draws.count)
        add_caught_shadow(culler, pass, top);
    else
        culler->list->pass_count--;
}
