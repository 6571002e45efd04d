// Shaders as states. Stages that Bough's texture stages can combine are drawn together, and each
// of the others is a further pass: a mesh with the same geometry, blended over the first.
#include "../../../scene/material.h"
#include "../../../scene/texture_state.h"
#include "files_internal.h"
#include "shader_internal.h"

enum {
    SLOTS = BOUGH_TEXTURE_CUBE,
    MOST_STATES = SLOTS + 7,
};

typedef struct Pass {
    const QuakeStage *first;        // says how it blends
    const QuakeStage *slots[SLOTS]; // by BoughTextureStage
    QuakeColors colors;
    void *states[MOST_STATES];
    size_t state_count;
} Pass;

typedef struct QuakeLook {
    QuakeStage stages[QUAKE_MOST_STAGES];
    Pass passes[QUAKE_MOST_STAGES];
    size_t stage_count, pass_count;
} Look;

static const QuakeStage PLAIN_STAGE = {
    .destination = BOUGH_FACTOR_ZERO, .color = {1, 1, 1, 1}, .scale = {1, 1}};

static bool blends_as(const QuakeStage *stage, BoughBlendFactor source,
                      BoughBlendFactor destination) {
    return stage->source == source && stage->destination == destination;
}

static bool replaces(const QuakeStage *stage) {
    return blends_as(stage, BOUGH_FACTOR_ONE, BOUGH_FACTOR_ZERO);
}

static bool filters(const QuakeStage *stage) {
    return blends_as(stage, BOUGH_FACTOR_DST_COLOR, BOUGH_FACTOR_ZERO) ||
           blends_as(stage, BOUGH_FACTOR_ZERO, BOUGH_FACTOR_SRC_COLOR);
}

static bool adds(const QuakeStage *stage) {
    return blends_as(stage, BOUGH_FACTOR_ONE, BOUGH_FACTOR_ONE);
}

static void add_stage(Look *look, QuakeStage stage, QuakeLighting lighting) {
    bool has_colors = lighting != QUAKE_LIT_BY_SCENE;
    if (stage.is_light_map && lighting != QUAKE_LIGHT_MAPPED) {
        stage.is_light_map = false;
        if (lighting != QUAKE_UNLIT) stage.colors = QUAKE_BY_LIGHTS;
    }
    if (has_colors && stage.colors == QUAKE_BY_LIGHTS) stage.colors = QUAKE_BY_VERTEX;
    if (!has_colors && stage.colors) stage.colors = QUAKE_BY_LIGHTS;
    if (!has_colors) stage.alphas = QUAKE_PLAIN;
    look->stages[look->stage_count++] = stage;
}

// A stage whose image is missing would be white, and hide or bleach the others.
static void choose_stages(QuakeImport *import, Look *look, const QuakeShader *shader,
                          QuakeLighting lighting) {
    for (size_t i = 0; i < shader->stage_count; i++) {
        const QuakeStage *stage = &shader->stages[i];
        const BoughTexture *texture =
            stage->image_count ? bough_quake_texture(import, stage->images[0]) : NULL;
        if (!texture || texture->encoded || replaces(stage)) add_stage(look, *stage, lighting);
    }
    if (shader->is_scripted) return;
    QuakeStage image = PLAIN_STAGE, light = PLAIN_STAGE;
    image.images[0] = shader->name;
    image.image_count = *shader->name != '\0';
    light.is_light_map = light.uses_light_map_uvs = true;
    light.source = BOUGH_FACTOR_DST_COLOR;
    add_stage(look, image, lighting);
    add_stage(look, light, lighting);
}

static bool take_slot(Pass *pass, BoughTextureStage slot, const QuakeStage *stage) {
    if (pass->slots[slot]) return false;
    pass->slots[slot] = stage;
    return true;
}

static bool fold_filter(Pass *pass, const QuakeStage *stage, BoughTextureStage slot) {
    if (!replaces(pass->first) || stage->is_environment || pass->slots[BOUGH_TEXTURE_GLOW] ||
        pass->slots[BOUGH_TEXTURE_SPHERE] || (pass->colors && stage->colors) ||
        !take_slot(pass, slot, stage))
        return false;
    if (stage->colors) pass->colors = stage->colors;
    // Exports know only the base stage, so that is for the image.
    if (slot == BOUGH_TEXTURE_DARK && pass->first->is_light_map && !pass->first->alpha_test) {
        pass->slots[BOUGH_TEXTURE_DARK] = pass->first;
        pass->slots[BOUGH_TEXTURE_BASE] = stage;
    }
    return true;
}

static bool fold(Pass *pass, const QuakeStage *stage) {
    const QuakeStage *first = pass->first;
    if (stage->alpha_test || (first->alpha_test && !stage->needs_equal_depth) ||
        (first->needs_equal_depth && !stage->needs_equal_depth) ||
        (stage->writes_depth && !first->writes_depth && !replaces(first)))
        return false;
    if (filters(stage)) return fold_filter(pass, stage, BOUGH_TEXTURE_DARK);
    if (!stage->image_count) return false;
    if (blends_as(stage, BOUGH_FACTOR_DST_COLOR, BOUGH_FACTOR_SRC_COLOR))
        return fold_filter(pass, stage, BOUGH_TEXTURE_DETAIL);
    return adds(stage) && !stage->colors && first->source == BOUGH_FACTOR_ONE &&
           (replaces(first) || adds(first)) &&
           take_slot(pass, stage->is_environment ? BOUGH_TEXTURE_SPHERE : BOUGH_TEXTURE_GLOW,
                     stage);
}

static void plan_passes(Look *look) {
    for (const QuakeStage *stage = look->stages; stage < look->stages + look->stage_count;
         stage++) {
        if (look->pass_count && fold(&look->passes[look->pass_count - 1], stage)) continue;
        Pass *pass = &look->passes[look->pass_count++];
        *pass = (Pass){stage, .colors = stage->colors};
        bool is_sphere = stage->is_environment && stage->image_count;
        take_slot(pass, is_sphere ? BOUGH_TEXTURE_SPHERE : BOUGH_TEXTURE_BASE, stage);
    }
}

static void *add_state(QuakeImport *import, Pass *pass, const BoughType *type) {
    void *state = bough_quake_new(import, type, NULL);
    if (state) pass->states[pass->state_count++] = state;
    return state;
}

static void add_colors(QuakeImport *import, Pass *pass, const QuakeSurface *surface) {
    BoughMaterial *material = add_state(import, pass, BOUGH_TYPE(BoughMaterial));
    if (!material) return;
    bough_quake_set_text(import, material, "name", surface->shader->name);
    material->lit = pass->colors == QUAKE_BY_LIGHTS;
    float brightness = pass->slots[BOUGH_TEXTURE_BASE] ? 1 : 0;
    material->diffuse = (BoughVec4){brightness, brightness, brightness, pass->first->color.w};
    bough_quake_animate_opacity(import, pass->first->alpha_wave, material);
    for (BoughTextureStage slot = 0; slot < BOUGH_TEXTURE_CUBE; slot++) {
        const QuakeStage *stage = pass->slots[slot];
        if (!stage) continue;
        if (!stage->image_count && !stage->is_light_map) {
            material->diffuse.x *= stage->color.x;
            material->diffuse.y *= stage->color.y;
            material->diffuse.z *= stage->color.z;
            continue;
        }
        BoughTextureState *state = add_state(import, pass, BOUGH_TYPE(BoughTextureState));
        bough_quake_set_number(import, state, "stage", slot);
        bough_quake_set_number(import, state, "uv_set", stage->uses_light_map_uvs);
        bough_quake_animate_stage(import, stage, state);
        if (!stage->is_light_map) continue;
        bough_quake_link(import, state, "texture", surface->light_map);
        bough_quake_set_number(import, state, "mipmap", BOUGH_MIPMAP_NONE);
    }
}

static void add_layer(QuakeImport *import, Pass *pass, int layer) {
    if (layer)
        bough_quake_set_number(import, add_state(import, pass, BOUGH_TYPE(BoughOrderState)),
                               "layer", layer);
}

// The passes of a surface stay in order: if it is opaque by traversal, and otherwise as they are
// equally far away.
static void add_raster(QuakeImport *import, Pass *pass, const Look *look,
                       const QuakeSurface *surface) {
    const QuakeShader *shader = surface->shader;
    const QuakeStage *stage = pass->first, *lowest = look->stages;
    bool is_opaque = replaces(lowest);
    if (stage != lowest || !is_opaque) {
        void *blend = add_state(import, pass, BOUGH_TYPE(BoughBlendState));
        bough_quake_set_number(import, blend, "source", stage->source);
        bough_quake_set_number(import, blend, "destination", stage->destination);
        bough_quake_set_number(import, blend, "sorted", !is_opaque);
        void *depth = add_state(import, pass, BOUGH_TYPE(BoughDepthState));
        bough_quake_set_number(import, depth, "write", stage->writes_depth || replaces(stage));
        if (stage->needs_equal_depth) bough_quake_set_text(import, depth, "compare", "equal");
    }
    if (stage->alpha_test) {
        void *test = add_state(import, pass, BOUGH_TYPE(BoughAlphaTestState));
        bough_quake_set_number(import, test, "compare", stage->alpha_test);
        bough_quake_set_number(import, test, "threshold",
                               stage->alpha_test == BOUGH_COMPARE_GREATER ? 0 : 0.5);
    }
    if (shader->culled != BOUGH_CULL_BACK)
        bough_quake_set_number(import, add_state(import, pass, BOUGH_TYPE(BoughCullState)), "faces",
                               shader->culled);
    if (shader->is_offset) {
        void *offset = add_state(import, pass, BOUGH_TYPE(BoughOffsetState));
        bough_quake_set_number(import, offset, "factor", -1);
        bough_quake_set_number(import, offset, "units", -2);
    }
    if (surface->lighting == QUAKE_LIT_BY_SCENE) return;
    add_layer(import, pass,
              shader->is_offset || (!is_opaque && lowest->writes_depth) ? QUAKE_LAYER_DECALS
              : is_opaque                                               ? QUAKE_LAYER_OPAQUE
                                                                        : 0);
}

// The SkyBox shows through, and what lies beyond does not.
static void make_sky_look(QuakeImport *import, Look *look) {
    Pass *pass = &look->passes[look->pass_count++];
    pass->first = &PLAIN_STAGE;
    void *material = add_state(import, pass, BOUGH_TYPE(BoughMaterial));
    bough_quake_set_number(import, material, "opacity", 0);
    bough_quake_set_number(import, material, "lit", false);
    bough_quake_set_number(import, add_state(import, pass, BOUGH_TYPE(BoughBlendState)), "sorted",
                           false);
    add_layer(import, pass, QUAKE_LAYER_SKY);
}

static const Look *look_of(QuakeImport *import, const QuakeSurface *surface) {
    Look **known = &surface->shader->looks[surface->lighting];
    if (*known) return *known;
    Look *look = *known = bough_quake_scratch(import, 1, sizeof *look);
    if (!look || surface->shader->is_hidden) return look;
    if (surface->shader->is_sky) return make_sky_look(import, look), look;
    choose_stages(import, look, surface->shader, surface->lighting);
    plan_passes(look);
    for (size_t i = 0; i < look->pass_count; i++) {
        add_colors(import, &look->passes[i], surface);
        add_raster(import, &look->passes[i], look, surface);
    }
    return look;
}

static float share_of(QuakeColors rule, float vertex) {
    return rule == QUAKE_BY_VERTEX ? vertex : rule == QUAKE_BY_INVERSE_VERTEX ? 1 - vertex : 1;
}

static void *geometry_for(QuakeImport *import, const Pass *pass, const QuakeSurface *surface) {
    if (import->failed || !surface->colors || (!pass->colors && !pass->first->alphas))
        return surface->geometry;
    size_t count = bough_array_rows(bough_get_array(surface->geometry, "positions"));
    void *geometry = bough_quake_clone(import, surface->geometry);
    BoughVec4 *colors = bough_quake_array(import, geometry, "colors", count, 4);
    for (size_t i = 0; colors && i < count; i++) {
        BoughVec4 given = surface->colors[i];
        colors[i] =
            (BoughVec4){share_of(pass->colors, given.x), share_of(pass->colors, given.y),
                        share_of(pass->colors, given.z), share_of(pass->first->alphas, given.w)};
    }
    return geometry;
}

QuakeMeshes bough_quake_add_surface(QuakeImport *import, BoughNode *parent,
                                    const QuakeSurface *surface) {
    const Look *look = import->failed ? NULL : look_of(import, surface);
    QuakeMeshes meshes = {0};
    // A model's morph targets are its frames.
    if (look && surface->lighting == QUAKE_LIT_BY_SCENE &&
        (surface->shader->deform_count || surface->shader->is_sprites))
        bough_quake_lose(import, "deformVertexes", surface->shader->name);
    for (; look && meshes.count < look->pass_count; meshes.count++) {
        const Pass *pass = &look->passes[meshes.count];
        BoughNode *mesh = bough_quake_child(import, parent, BOUGH_TYPE(BoughMesh), surface->name);
        bough_quake_link(import, mesh, "geometry", geometry_for(import, pass, surface));
        for (size_t i = 0; i < pass->state_count; i++)
            bough_quake_append(import, mesh, "states", pass->states[i]);
        meshes.items[meshes.count] = mesh;
    }
    return import->failed ? (QuakeMeshes){0} : meshes;
}
