// A cull: the view's own pass, then those that its mirrors, shadows and render textures need.
#include "../scene/states/image_internal.h"
#include "../scene/update.h"
#include "cull_internal.h"

void bough_start_pass(BoughCuller *culler, BoughPass *pass) {
    culler->pass = pass;
    pass->draws.count = pass->sets.count = pass->turned.count = 0;
    pass->lit_sets.count = pass->choices.count = culler->lit.count = pass->decals.count =
        pass->overlays.count = 0;
    culler->has_shadowed_light = false;
    culler->planes.count = culler->turns.count = culler->windows.count = 0;
    culler->path.count = culler->selected.count = culler->found.count = culler->batches.count =
        culler->lights.count = 0;
    bough_light_index_shorten(&culler->light_index, 0);
    BoughTable *tables[] = {&culler->batch_table, &culler->leaf_table,   &culler->set_table,
                            &culler->step_table,  &culler->light_table,  &culler->shown_table,
                            &culler->room_table,  &culler->choice_table, &culler->lit_set_table};
    for (size_t i = 0; i < BOUGH_COUNT_OF(tables); i++) bough_table_clear(tables[i]);
    bough_intern_set(culler, &(BoughStateSet){0});
    bough_add_planes(culler, BOUGH_WHOLE_VIEW);
}

// Returns the set with the lights that shine on everything, and finds the sky.
static uint32_t add_scene_states(BoughCuller *culler, BoughNode *top) {
    BoughDrawList *list = culler->list;
    while (top->parent) top = top->parent;
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(top, &count);
    uint32_t set = 0;
    for (size_t i = 0; i < count; i++) {
        const BoughLight *light = bough_cast(BoughLight, listed[i]);
        const BoughSkyBox *sky = bough_cast(BoughSkyBox, listed[i]);
        if (light && !light->keeps_headlight && !list->passes[0].view.no_lights)
            list->headlight = false;
        if (light && light->scope == BOUGH_LIGHT_SCOPE_SCENE)
            set = bough_push_light(culler, set, light);
        if (sky && sky->texture && !list->sky && bough_is_shown(culler, listed[i])) list->sky = sky;
    }
    return set;
}

bool bough_make_overlays(BoughCuller *culler, BoughPass *pass) {
    if (!BOUGH_CULLER_RESERVE(culler, pass->overlays, pass->draws.count)) return false;
    while (pass->overlays.count < pass->draws.count)
        pass->overlays.items[pass->overlays.count++] = (BoughOverlays){0};
    return true;
}

void bough_cull_pass(BoughCuller *culler, BoughPass *pass, BoughNode *top) {
    bough_start_pass(culler, pass);
    if (culler->failed) return;
    culler->explaining = pass->kind == BOUGH_PASS_MAIN && pass->view.explain;
    if (pass->kind > BOUGH_PASS_SHADOW)
        bough_replace_planes(culler, pass->maps.volume, pass->maps.plane_count);
    BoughInherited inherited = {.mask = culler->planes.items[0].mask, .turn = BOUGH_ABSENT};
    if (bough_pass_has_colors(pass)) inherited.set = add_scene_states(culler, top);
    if (pass->kind == BOUGH_PASS_SHADOW) // a caster out of view may throw its shadow into it
        bough_find_casters(culler, (BoughInherited){.planes = BOUGH_ABSENT, .turn = BOUGH_ABSENT});
    else if (pass->kind == BOUGH_PASS_CAUGHT)
        bough_find_casters(culler, inherited);
    else
        bough_traverse(culler, top, inherited);
    if (culler->explaining) bough_list_skips(culler, top);
    if (!culler->failed) bough_order_draws(culler);
    if (!culler->failed) bough_match_decals(culler);
    if (!culler->failed && pass->kind >= BOUGH_PASS_MAPS) bough_sort_into_maps(culler);
}

BoughPass *bough_add_pass(BoughDrawList *list, size_t parent, BoughPassKind kind,
                          const void *subject) {
    for (size_t i = 1; i < list->pass_count; i++)
        if (list->passes[i].parent == parent && list->passes[i].subject == subject &&
            list->passes[i].kind == kind)
            return NULL;
    if (list->pass_count == BOUGH_MAX_PASSES) return NULL;
    BoughPass *pass = &list->passes[list->pass_count++];
    pass->kind = kind;
    pass->parent = parent;
    pass->subject = subject;
    pass->view = list->passes[parent].view;
    pass->frustum = list->passes[parent].frustum;
    return pass;
}

static bool faces_view(BoughVec4 plane, const BoughViewpoint *from) {
    return from->orthographic ? bough_vec3_dot(bough_plane_normal(plane), from->forward) < 0
                              : bough_plane_distance(plane, from->eye) > 0;
}

static void add_mirror(BoughDrawList *list, const BoughMirrorNode *mirror) {
    BoughVec4 plane = bough_plane_transform(mirror->normal, 0, &mirror->base.world);
    if (!faces_view(plane, &list->passes[0].frustum.viewpoint)) return;
    BoughPass *pass = bough_add_pass(list, 0, BOUGH_PASS_MIRROR, mirror);
    if (!pass) return;
    pass->plane = plane;
    pass->frustum = bough_frustum_reflect(pass->frustum, plane);
}

static void add_render_texture(BoughDrawList *list, const BoughRenderTexture *texture) {
    const BoughCamera *camera =
        texture ? (const BoughCamera *)bough_weak_target(texture->camera) : NULL;
    BoughPass *pass = camera ? bough_add_pass(list, 0, BOUGH_PASS_TEXTURE, texture) : NULL;
    if (!pass) return;
    pass->view = (BoughView){.camera = camera,
                             .viewport = {0, 0, bough_render_texture_side(texture->base.width),
                                          bough_render_texture_side(texture->base.height)},
                             .background = texture->background,
                             .look.per_pixel_light = pass->view.look.per_pixel_light,
                             .lod_bias = pass->view.lod_bias,
                             .no_shadow_maps = pass->view.no_shadow_maps};
    pass->frustum = bough_view_frustum(&pass->view, list->bound);
}

// Mirrors reflect only in the view's own picture. A texture is drawn once for all that show it.
static void add_needed_passes(BoughCuller *culler, size_t index) {
    BoughDrawList *list = culler->list;
    if (culler->failed || !bough_pass_has_colors(&list->passes[index])) return;
    bough_add_shadow_maps(culler);
    const BoughStateSet *last = NULL;
    for (size_t i = 0; i < culler->batches.count; i++) {
        const BoughStateSet *set = &list->passes[index].sets.items[culler->batches.items[i].set];
        if (set == last) continue;
        last = set;
        if (set->mirror && !index) add_mirror(list, set->mirror);
        if (set->shadow && !set->no_shadows) bough_add_planar_shadow(culler, index, set->shadow);
        for (size_t stage = 0; stage < BOUGH_TEXTURE_STAGES; stage++) {
            const BoughTextureState *state = bough_set_stage(set, stage);
            if (state) add_render_texture(list, bough_cast(BoughRenderTexture, state->texture));
        }
    }
}

bool bough_cull(BoughDrawList *list, BoughNode *top, const BoughView *view, BoughError *error) {
    BoughCuller *culler = list->culler;
    culler->failed = false;
    culler->counters = (BoughCullCounters){0};
    list->skips.count = list->lods.count = 0;
    list->bound = top->bound;
    list->sky = NULL;
    list->headlight = !view->no_headlight;
    list->pass_count = 1;
    list->passes[0].view = *view;
    list->passes[0].frustum = bough_view_frustum(view, top->bound);
    for (size_t i = 0; i < list->pass_count && !culler->failed; i++) {
        bough_cull_pass(culler, &list->passes[i], top);
        add_needed_passes(culler, i);
    }
    // Last, so that they take no other pass's place.
    for (size_t i = 0; i < list->pass_count && !culler->failed; i++)
        if (list->passes[i].kind == BOUGH_PASS_SHADOW)
            bough_add_blockers(culler, &list->passes[i], top);
    bough_swap_histories(culler);
    if (culler->failed) {
        list->pass_count = 1;
        list->passes[0].draws.count = list->passes[0].decals.count = list->skips.count =
            list->lods.count = 0;
    }
    list->counters = culler->counters;
    list->counters.passes = list->pass_count - 1;
    return !culler->failed || bough_fail_memory(error);
}
