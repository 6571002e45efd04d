// From a state set to a shader's features and uniforms.
#include "../../object/access.h"
#include "../../scene/material.h"
#include "renderer_internal.h"

#define WHEN(condition, name) ((condition) ? BOUGH_FEATURE(name) : 0)

static const BoughFeatures lighting_features =
    BOUGH_FEATURE(LIT) | BOUGH_FEATURE(PER_PIXEL) | BOUGH_FEATURE(TWO_SIDED) |
    BOUGH_FEATURE(SPECULAR) | BOUGH_FEATURE(LOCAL_LIGHTS) | BOUGH_FEATURE(SPOTS) |
    BOUGH_FEATURE(RANGES) | BOUGH_FEATURE(LIGHT_AMBIENT) | BOUGH_FEATURE(CHOSEN_LIGHTS) |
    BOUGH_MAP_FEATURES | (BoughFeatures)15 << BOUGH_LIGHT_COUNT_SHIFT;
static const BoughFeatures environment_features = BOUGH_FEATURE(SPHERE) | BOUGH_FEATURE(CUBE);
static const BoughFeatures color_features =
    BOUGH_FEATURE(COLOR_MULTIPLY) | BOUGH_FEATURE(COLOR_DIFFUSE) | BOUGH_FEATURE(COLOR_EMISSIVE);

static const BoughMaterial *material_of(const BoughStateSet *set) {
    static const BoughMaterial white = {
        .diffuse = {1, 1, 1, 1}, .ambient = {1, 1, 1}, .opacity = 1, .lit = true};
    return set->states[BOUGH_STATE_MATERIAL] ? set->states[BOUGH_STATE_MATERIAL] : &white;
}

static bool takes_light(const BoughStateSet *set) {
    const BoughVertexColorState *colors = set->states[BOUGH_STATE_VERTEX_COLOR];
    return !colors || !colors->emissive_only;
}

static bool takes_headlight(const BoughDrawing *drawing, const BoughStateSet *set) {
    return drawing->list->headlight && !set->light_count &&
           bough_vec3_dot(set->ambient, set->ambient) == 0;
}

static BoughFeatures light_features(BoughRenderer *renderer, const BoughDrawing *drawing,
                                    const BoughStateSet *set) {
    const BoughMaterial *material = material_of(set);
    if (!material->lit) return 0;
    BoughFeatures count = !takes_light(set)  ? 0
                          : set->light_count ? set->light_count
                                             : takes_headlight(drawing, set);
    if (!count) return BOUGH_FEATURE(LIT);
    const BoughSpecularState *specular = set->states[BOUGH_STATE_SPECULAR];
    const BoughCullState *cull = set->states[BOUGH_STATE_CULL];
    BoughFeatures features =
        BOUGH_FEATURE(LIT) | count << BOUGH_LIGHT_COUNT_SHIFT | bough_gl_bind_maps(renderer, set) |
        WHEN(drawing->view->look.per_pixel_light, PER_PIXEL) |
        WHEN(cull && cull->faces != BOUGH_CULL_BACK && cull->flip_normals, TWO_SIDED) |
        WHEN((!specular || specular->enabled) &&
                 bough_vec3_dot(material->specular, material->specular) > 0,
             SPECULAR);
    if (set->crowded)
        return features | BOUGH_FEATURE(CHOSEN_LIGHTS) | renderer->pages.light_features;
    for (size_t i = 0; i < set->light_count; i++)
        if (set->lights[i]->kind != BOUGH_LIGHT_DIRECTIONAL)
            features |= bough_gl_light_features(set->lights[i]);
    return features;
}

static BoughFeatures stage_features(const BoughTextureState *state) {
    static const float identity[2][3] = {{1, 0, 0}, {0, 1, 0}};
    float rows[2][3];
    bough_texture_state_transform(state, rows);
    bool moved = false;
    for (size_t i = 0; i < 6; i++) moved |= rows[i / 3][i % 3] != identity[i / 3][i % 3];
    return WHEN(moved, UV_MATRIX) | WHEN(state->uv_set == 1, SECOND_UV) |
           WHEN(state->uv_set == 2, THIRD_UV) |
           WHEN(state->tint.x != 1 || state->tint.y != 1 || state->tint.z != 1, TINT);
}

static BoughFeatures fog_features(const BoughFogState *fog) {
    if (!fog || !fog->enabled) return 0;
    return BOUGH_FEATURE(FOG) | WHEN(fog->mode != BOUGH_FOG_LINEAR, FOG_EXP) |
           WHEN(fog->radial, FOG_RADIAL);
}

static BoughFeatures bind_stages(BoughRenderer *renderer, const BoughLook *look,
                                 const BoughStateSet *set) {
    BoughFeatures features = 0;
    for (GLuint stage = 0; stage < BOUGH_TEXTURE_STAGES; stage++) {
        const BoughTextureState *state = bough_set_stage(set, stage);
        if (!state ||
            !bough_gl_use_texture(renderer, stage, state->texture, state, look->nearest_texels))
            continue;
        features |=
            (BoughFeatures)1 << stage | stage_features(state) | WHEN(look->affine_textures, AFFINE);
        if (stage == BOUGH_TEXTURE_BASE)
            features |= WHEN(state->apply == BOUGH_APPLY_REPLACE, APPLY_REPLACE) |
                        WHEN(state->apply == BOUGH_APPLY_DECAL, APPLY_DECAL);
    }
    return features;
}

// Binds the picture that was drawn for a mirror or shadow. False if there is none.
static bool bind_picture(BoughRenderer *renderer, const BoughDrawing *drawing, const void *subject,
                         GLuint unit) {
    const BoughDrawList *list = drawing->list;
    for (size_t i = 1; subject && i < list->pass_count; i++) {
        if (list->passes[i].subject != subject || list->passes[i].kind > BOUGH_PASS_SHADOW ||
            &list->passes[list->passes[i].parent] != drawing->pass)
            continue;
        bough_gl_bind_texture(renderer, unit, GL_TEXTURE_2D, renderer->targets[i].color);
        return true;
    }
    return false;
}

BoughFeatures bough_gl_bind_set(BoughRenderer *renderer, const BoughDrawing *drawing,
                                const BoughStateSet *set) {
    static const BoughFeatures by_color_mode[] = {BOUGH_FEATURE(COLOR_MULTIPLY), 0,
                                                  BOUGH_FEATURE(COLOR_DIFFUSE),
                                                  BOUGH_FEATURE(COLOR_EMISSIVE)};
    const BoughVertexColorState *colors = set->states[BOUGH_STATE_VERTEX_COLOR];
    const BoughShadeState *shade = set->states[BOUGH_STATE_SHADE];
    const BoughFogState *fog = set->states[BOUGH_STATE_FOG];
    const BoughBlendState *blend = set->states[BOUGH_STATE_BLEND];
    const BoughAlphaTestState *alpha = set->states[BOUGH_STATE_ALPHA_TEST];
    const BoughDitherState *dither = set->states[BOUGH_STATE_DITHER];
    const BoughLook *look = &drawing->view->look;
    bool tested = alpha && alpha->enabled, blended = blend && blend->enabled;
    // In a map, the depth of most surfaces is all that matters, and one shader does for them.
    if (drawing->map_bit && !tested && !blended && !set->states[BOUGH_STATE_PROGRAM])
        return BOUGH_FEATURE(SILHOUETTE);
    BoughFeatures features = by_color_mode[colors ? colors->mode : BOUGH_VERTEX_COLOR_MULTIPLY] |
                             bind_stages(renderer, look, set) | WHEN(tested, ALPHA_TEST) |
                             WHEN(look->snap_vertices, SNAP);
    if (drawing->map_bit) return features | BOUGH_FEATURE(SILHOUETTE) | WHEN(blended, BLENDED);
    if (!bough_pass_has_colors(drawing->pass))
        return features | BOUGH_FEATURE(SILHOUETTE) | BOUGH_FEATURE(CLIPPED) |
               WHEN(drawing->height_scale > 0, BY_HEIGHT) |
               WHEN(blended && drawing->pass->kind == BOUGH_PASS_BLOCKERS, BLENDED);
    return features | light_features(renderer, drawing, set) | WHEN(shade && shade->flat, FLAT) |
           fog_features(fog) | WHEN(blended, BLENDED) |
           WHEN(look->color_16_bit && dither && dither->enabled != look->dither, QUANTIZE) |
           WHEN(drawing->pass->kind == BOUGH_PASS_MIRROR, CLIPPED) |
           WHEN(bind_picture(renderer, drawing, set->mirror, BOUGH_UNIT_MIRROR), MIRROR) |
           WHEN(!set->no_shadows && bind_picture(renderer, drawing, set->shadow, BOUGH_UNIT_SHADOW),
                SHADOW);
}

// Without normals, triangles are lit by their faces, and lines and points are not lit.
BoughFeatures bough_gl_features_for(BoughFeatures features, const BoughGeometryData *data) {
    if (!data->colors) features &= ~color_features;
    if (data->primitive != BOUGH_PRIMITIVE_TRIANGLES || !data->normals)
        features &= ~BOUGH_FEATURE(TWO_SIDED);

    if (data->primitive == BOUGH_PRIMITIVE_SPRITES) return features | BOUGH_FEATURE(SPRITES);
    if (data->normals) return features;
    if (data->primitive != BOUGH_PRIMITIVE_TRIANGLES)
        return features & ~(lighting_features | environment_features);
    bool needs_normal = features >> BOUGH_LIGHT_COUNT_SHIFT || features & environment_features;
    return features | WHEN(needs_normal, FACE_NORMALS) | WHEN(needs_normal, PER_PIXEL);
}

static void set_material(const BoughShader *shader, const BoughMaterial *material) {
    BoughVec4 diffuse = material->diffuse, ambient = bough_widened(material->ambient, 0);
    if (material->tint_ambient)
        ambient =
            (BoughVec4){ambient.x * diffuse.x, ambient.y * diffuse.y, ambient.z * diffuse.z, 0};
    diffuse.w *= material->opacity;
    const BoughVec4 values[] = {diffuse, ambient,
                                bough_widened(material->specular, fmaxf(material->shininess, 0)),
                                bough_widened(material->emissive, material->opacity)};
    glUniform4fv(BOUGH_LOCATION(shader, material), 4, &values->x);
}

static void set_lights(const BoughRenderer *renderer, const BoughShader *shader,
                       const BoughDrawing *drawing, const BoughStateSet *set) {
    static const BoughLightValues headlight = {
        .place = {0, 0, 1, 0}, .diffuse = {0.8F, 0.8F, 0.8F, 0}, .specular = {0.8F, 0.8F, 0.8F, 0}};
    BoughLightValues values[BOUGH_MAX_LIGHTS] = {headlight};
    BoughVec3 ambient = takes_headlight(drawing, set) ? bough_vec3(0.2F, 0.2F, 0.2F) : set->ambient;
    size_t count = set->crowded ? 0 : set->light_count;
    for (size_t i = 0; i < count; i++) {
        const BoughLight *light = set->lights[i];
        values[i] = bough_gl_light_values(renderer, light, &drawing->frustum.world_to_eye);
        if (light->kind != BOUGH_LIGHT_DIRECTIONAL) continue;
        ambient = bough_vec3_add(ambient, bough_vec3_scale(light->ambient, light->intensity));
        values[i].ambient = (BoughVec4){0};
    }
    if (!takes_light(set)) ambient = bough_vec3(0, 0, 0);
    glUniform3fv(BOUGH_LOCATION(shader, ambient), 1, &ambient.x);
    if (!set->crowded && shader->features >> BOUGH_LIGHT_COUNT_SHIFT)
        glUniform4fv(BOUGH_LOCATION(shader, lights),
                     6 * (GLsizei)(shader->features >> BOUGH_LIGHT_COUNT_SHIFT), &values->place.x);
}

static void set_stages(const BoughShader *shader, const BoughStateSet *set) {
    BoughVec4 values[3 * BOUGH_TEXTURE_STAGES] = {0};
    size_t used = 0;
    for (size_t stage = 0; stage < BOUGH_TEXTURE_STAGES; stage++) {
        if (!(shader->features >> stage & 1)) continue;
        const BoughTextureState *state = bough_set_stage(set, stage);
        float rows[2][3];
        bough_texture_state_transform(state, rows);
        used = 3 * stage;
        values[used++] = (BoughVec4){rows[0][0], rows[0][1], rows[0][2], (float)state->uv_set};
        values[used++] = (BoughVec4){rows[1][0], rows[1][1], rows[1][2], 0};
        values[used++] = bough_widened(state->tint, 1);
    }
    if (used) glUniform4fv(BOUGH_LOCATION(shader, stages), (GLsizei)used, &values->x);
}

static void set_fog(const BoughShader *shader, const BoughFogState *fog,
                    const BoughFrustum *frustum) {
    float unit = fog->relative ? frustum->far - frustum->near : 1,
          origin = fog->relative ? frustum->near : 0;
    float end = origin + fog->end * unit, span = (fog->end - fog->start) * unit;
    if (span == 0) span = 1e-6F;
    BoughVec4 values[] = {bough_widened(fog->color, 0), {1, 0, 0, 0}};
    if (fog->mode == BOUGH_FOG_EXP) values[1].z = fog->density;
    if (fog->mode == BOUGH_FOG_EXP2) values[1].w = fog->density * fog->density;
    if (fog->mode == BOUGH_FOG_LINEAR && isfinite(end))
        values[1] = (BoughVec4){end / span, -1 / span, 0, 0};
    glUniform4fv(BOUGH_LOCATION(shader, fog), 2, &values->x);
}

static void set_alpha_test(const BoughShader *shader, const BoughAlphaTestState *test) {
    // Whether less, equal and greater pass.
    static const BoughVec3 passes[] = {{1, 1, 1}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                       {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {0, 0, 0}};
    BoughVec4 values = bough_widened(passes[test->compare], test->threshold);
    glUniform4fv(BOUGH_LOCATION(shader, alpha_test), 1, &values.x);
}

// One that the shader lacks, or has with another type, is passed over.
static void set_own_uniform(GLuint program, const BoughUniform *uniform) {
    const char *name = bough_name(uniform);
    GLuint index = GL_INVALID_INDEX;
    if (*name && strncmp(name, "bough_", 6) != 0) glGetUniformIndices(program, 1, &name, &index);
    if (index == GL_INVALID_INDEX) return;
    GLint type = 0, location = glGetUniformLocation(program, name);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    const float *numbers = &uniform->value.x;
    if (type == GL_FLOAT || type == GL_BOOL) glUniform1fv(location, 1, numbers);
    if (type == GL_FLOAT_VEC2) glUniform2fv(location, 1, numbers);
    if (type == GL_FLOAT_VEC3) glUniform3fv(location, 1, numbers);
    if (type == GL_FLOAT_VEC4) glUniform4fv(location, 1, numbers);
    if (type == GL_INT) glUniform1i(location, (GLint)fminf(fmaxf(roundf(*numbers), -2e9F), 2e9F));
}

static void set_drawing(const BoughRenderer *renderer, const BoughShader *shader,
                        const BoughDrawing *drawing) {
    float to_world[16];
    bough_affine_to_columns(&drawing->frustum.eye_to_world, to_world);
    glUniformMatrix4fv(BOUGH_LOCATION(shader, eye_to_world), 1, GL_FALSE, to_world);
    bool flattens_later = shader->features & BOUGH_FEATURE(OWN_VERTEX);
    glUniformMatrix4fv(BOUGH_LOCATION(shader, projection), 1, GL_FALSE,
                       flattens_later ? drawing->frustum.projection : drawing->projection);
    if (flattens_later)
        glUniformMatrix4fv(BOUGH_LOCATION(shader, flattening), 1, GL_FALSE, drawing->projection);
    glUniform4fv(BOUGH_LOCATION(shader, clip_planes), 2, &drawing->clip_planes->x);
    BoughViewport box = drawing->viewport;
    glUniform4f(BOUGH_LOCATION(shader, viewport), (float)box.x, (float)box.y, (float)box.width,
                (float)box.height);
    // A surface reduces its own colour only where it differs from the view in dithering.
    glUniform1f(BOUGH_LOCATION(shader, dither), drawing->view->look.dither ? 0 : 1);
    if (shader->features & BOUGH_MAP_FEATURES)
        bough_gl_set_map_uniforms(renderer, shader, drawing, NULL);
    if (shader->features & BOUGH_FEATURE(BY_HEIGHT))
        glUniform2f(BOUGH_LOCATION(shader, layering),
                    drawing->pass->kind == BOUGH_PASS_SHADOW ? 1 : 0, drawing->height_scale);
    if (shader->features & BOUGH_FEATURE(PROJECTED))
        glUniform4fv(BOUGH_LOCATION(shader, grid), 1, &renderer->decals.grid.x);
}

void bough_gl_set_uniforms(BoughRenderer *renderer, BoughShader *shader,
                           const BoughDrawing *drawing, const BoughStateSet *set) {
    if (shader->drawing_number != renderer->drawing_number)
        set_drawing(renderer, shader, drawing);
    else if (shader->set == set)
        return;
    shader->drawing_number = renderer->drawing_number;
    shader->set = set;

    BoughFeatures features = shader->features;
    set_material(shader, material_of(set));
    set_stages(shader, set);
    if (features & BOUGH_FEATURE(LIT)) set_lights(renderer, shader, drawing, set);
    if (features & BOUGH_FEATURE(FOG))
        set_fog(shader, set->states[BOUGH_STATE_FOG], &drawing->frustum);
    if (features & BOUGH_FEATURE(ALPHA_TEST))
        set_alpha_test(shader, set->states[BOUGH_STATE_ALPHA_TEST]);
    if (features & BOUGH_FEATURE(MIRROR))
        glUniform1f(BOUGH_LOCATION(shader, reflectance), set->mirror->reflectance);
    if (features & BOUGH_FEATURE(SHADOW))
        glUniform4fv(BOUGH_LOCATION(shader, shadow_color), 1, &set->shadow->color.x);
    if (!(features & BOUGH_FEATURE(CUSTOM))) return;
    const BoughProgram *program = set->states[BOUGH_STATE_PROGRAM];
    for (size_t i = 0, count = bough_list_count(program, "uniforms"); i < count; i++)
        set_own_uniform(shader->program, bough_list_at(program, "uniforms", i));
}
