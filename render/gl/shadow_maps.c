// Drawing a picture's shadow maps, and handing them to its shaders. Maps of one size are layers of
// one texture, so all directional lights share a sampler, and all others another.
#include "renderer_internal.h"

typedef struct BoughMapSlot Slot;

// In the order that the shader has them.
typedef struct BoughSlotValues {
    BoughAffine eye_to_light;
    // A map's depth is x + y * z in a cascade, and x + y / distance in a face. Then a texel's share
    // of half a map, and BOUGH_CASCADE_INSIDE.
    BoughVec4 depth;
    BoughVec4 diffuse, specular;
    // Each cascade's centre, half side and layer. Or in the first: the number of faces, nothing,
    // their tangent and their first layer.
    BoughVec4 maps[BOUGH_MAX_MAPS];
} BoughSlotValues;

_Static_assert(sizeof(BoughSlotValues) == 12 * sizeof(BoughVec4), "as the shader has it");

static size_t size_class(const BoughShadowMaps *maps) {
    return (size_t)__builtin_ctz(maps->side / BOUGH_LEAST_MAP_SIDE);
}

static bool fit_array(BoughRenderer *renderer, size_t size, uint32_t layers) {
    static const GLint settings[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
                                        {GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL}};
    BoughMapArray *array = &renderer->shadows.arrays[size];
    if (array->layers >= layers) return true;
    GLsizei side = BOUGH_LEAST_MAP_SIDE << size;
    if (!array->name) glGenTextures(1, &array->name);
    glActiveTexture(GL_TEXTURE0 + BOUGH_UNIT_SUN_MAPS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array->name);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, side, side, (GLsizei)layers, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    for (size_t i = 0; i < BOUGH_COUNT_OF(settings); i++)
        glTexParameteri(GL_TEXTURE_2D_ARRAY, (GLenum)settings[i][0], settings[i][1]);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    array->blank = 0;
    array->layers = bough_gl_check_upload(renderer) ? layers : 0;
    return array->layers;
}

static void bind_framebuffer(BoughGpuShadows *shadows) {
    if (!shadows->framebuffer) glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
}

// One with no caster costs nothing if it was blank already.
static bool paint_map(BoughRenderer *renderer, const BoughDrawList *list, Slot slot,
                      uint32_t index) {
    static const BoughView plain = {0};
    const BoughShadowMaps *maps = &slot.pass->maps;
    BoughMapArray *array = &renderer->shadows.arrays[size_class(maps)];
    uint32_t layer = slot.first_layer + index;
    bool filled = maps->filled >> index & 1;
    if (!filled && array->blank >> layer & 1) return true;
    array->blank = (array->blank & ~((uint64_t)1 << layer)) | (uint64_t)!filled << layer;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, array->name, 0, (GLint)layer);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    if (!filled) return true;
    BoughDrawing drawing = {.list = list,
                            .pass = slot.pass,
                            .view = &plain,
                            .frustum = bough_map_frustum(maps, index),
                            .viewport = {0, 0, maps->side, maps->side},
                            .map_bit = 1U << index};
    memcpy(drawing.projection, drawing.frustum.projection, sizeof drawing.projection);
    glViewport(0, 0, (GLsizei)maps->side, (GLsizei)maps->side);
    if (!bough_gl_submit(renderer, &drawing)) return false;
    renderer->counters.shadow_maps++;
    renderer->counters.shadow_casters += renderer->sent.count;
    return true;
}

bool bough_gl_paint_maps(BoughRenderer *renderer, const BoughDrawing *drawing) {
    BoughGpuShadows *shadows = &renderer->shadows;
    const BoughDrawList *list = drawing->list;
    uint32_t layers[BOUGH_MAP_SIDES] = {0};
    shadows->light_count = shadows->slot_count = shadows->features = 0;
    for (const BoughPass *pass = list->passes + 1; pass < list->passes + list->pass_count; pass++) {
        if (pass->kind < BOUGH_PASS_MAPS || &list->passes[pass->parent] != drawing->pass) continue;
        shadows->slots[shadows->slot_count++] = (Slot){pass, layers[size_class(&pass->maps)]};
        layers[size_class(&pass->maps)] += pass->maps.count;
        if (pass->kind == BOUGH_PASS_CAUGHT) continue;
        shadows->light_count++;
        shadows->features +=
            pass->maps.shape == BOUGH_MAP_CASCADES ? BOUGH_FEATURE(SUNS_1) : BOUGH_FEATURE(LAMPS_1);
    }
    if (!shadows->slot_count) return true;
    bough_gl_reset(renderer); // the maps may be bound
    for (size_t i = 0; i < BOUGH_MAP_SIDES; i++)
        if (!fit_array(renderer, i, layers[i])) return false;
    bind_framebuffer(shadows);
    for (size_t i = 0; i < shadows->slot_count; i++)
        for (uint32_t index = 0; index < shadows->slots[i].pass->maps.count; index++)
            if (!paint_map(renderer, list, shadows->slots[i], index)) return false;
    return true;
}

size_t bough_gl_map_slot(const BoughRenderer *renderer, const BoughLight *light) {
    for (size_t i = 0; i < renderer->shadows.light_count; i++)
        if (renderer->shadows.slots[i].pass->subject == light) return i + 1;
    return 0;
}

static void bind_array(BoughRenderer *renderer, const BoughShadowMaps *maps) {
    GLuint unit = maps->shape == BOUGH_MAP_CASCADES ? BOUGH_UNIT_SUN_MAPS : BOUGH_UNIT_LAMP_MAPS;
    bough_gl_bind_texture(renderer, unit, GL_TEXTURE_2D_ARRAY,
                          renderer->shadows.arrays[size_class(maps)].name);
}

BoughFeatures bough_gl_bind_maps(BoughRenderer *renderer, const BoughStateSet *set) {
    const BoughGpuShadows *shadows = &renderer->shadows;
    if (!shadows->features || set->no_shadows) return 0;
    bool used = set->crowded;
    for (size_t i = 0; i < set->light_count; i++)
        used = used || bough_gl_map_slot(renderer, set->lights[i]);
    if (!used) return 0;
    for (size_t i = 0; i < shadows->light_count; i++)
        bind_array(renderer, &shadows->slots[i].pass->maps);
    return shadows->features;
}

BoughFeatures bough_gl_bind_caught(BoughRenderer *renderer, const BoughPass *caught) {
    bind_array(renderer, &caught->maps);
    return caught->maps.shape == BOUGH_MAP_CASCADES ? BOUGH_FEATURE(CAUGHT_SUN)
                                                    : BOUGH_FEATURE(CAUGHT_LAMP);
}

static BoughSlotValues values_of(Slot slot, const BoughDrawing *drawing) {
    const BoughShadowMaps *maps = &slot.pass->maps;
    const BoughLight *light = maps->light;
    float near = maps->near, far = maps->far, span = far - near, texel = 2 / (float)maps->side;
    BoughSlotValues values = {
        .eye_to_light = bough_affine_mul(&maps->world_to_light, &drawing->frustum.eye_to_world),
        .depth = {far / span, -near * (far / span), texel, 0},
        .diffuse = bough_widened(bough_vec3_scale(light->color, light->intensity), 0),
        .specular = bough_widened(bough_vec3_scale(light->specular, light->intensity), 0),
        .maps = {{(float)maps->count, 0, maps->tangent, (float)slot.first_layer}}};
    if (maps->shape != BOUGH_MAP_CASCADES) return values;
    values.depth = (BoughVec4){-near / span, -1 / span, texel, BOUGH_CASCADE_INSIDE};
    for (uint32_t i = 0; i < BOUGH_MAX_MAPS; i++) {
        uint32_t index = i < maps->count ? i : maps->count - 1;
        BoughCascade each = maps->cascades[index];
        values.maps[i] = (BoughVec4){each.center.x, each.center.y, each.half_side,
                                     (float)(slot.first_layer + index)};
    }
    return values;
}

// It has the shadow's colour and plane in place of a light's colours. The light's place follows it.
static void write_caught(BoughSlotValues out[2], Slot slot, const BoughDrawing *drawing) {
    const BoughAffine *to_eye = &drawing->frustum.world_to_eye;
    BoughVec4 plane = slot.pass->plane, place = bough_light_place(slot.pass->maps.light);
    BoughVec3 at = {place.x, place.y, place.z};
    out[0] = values_of(slot, drawing);
    out[0].diffuse = ((const BoughShadowNode *)slot.pass->subject)->color;
    out[0].specular = bough_plane_transform(bough_plane_normal(plane), -plane.w, to_eye);
    place = bough_widened((place.w != 0 ? bough_affine_point : bough_affine_direction)(to_eye, at),
                          place.w);
    memcpy(&out[1], &place, sizeof place);
}

void bough_gl_set_map_uniforms(const BoughRenderer *renderer, const BoughShader *shader,
                               const BoughDrawing *drawing, const BoughPass *caught) {
    const BoughGpuShadows *shadows = &renderer->shadows;
    BoughSlotValues values[BOUGH_MAX_SHADOWED_LIGHTS + 2];
    size_t lights = shader->features & BOUGH_MAP_FEATURES ? shadows->light_count : 0;
    for (size_t i = 0; i < lights; i++) values[i] = values_of(shadows->slots[i], drawing);
    for (size_t i = shadows->light_count; i < shadows->slot_count; i++)
        if (shadows->slots[i].pass == caught)
            write_caught(values + lights, shadows->slots[i], drawing);
    glUniform4fv(BOUGH_LOCATION(shader, maps), 12 * (GLsizei)lights + (caught ? 13 : 0),
                 (const float *)values);
}

size_t bough_gl_map_bytes(const BoughGpuShadows *shadows) {
    size_t bytes = 0;
    for (size_t i = 0, side = BOUGH_LEAST_MAP_SIDE; i < BOUGH_MAP_SIDES; i++, side *= 2)
        bytes += 4 * side * side * shadows->arrays[i].layers;
    return bytes;
}

void bough_gl_free_maps(BoughGpuShadows *shadows) {
    for (size_t i = 0; i < BOUGH_MAP_SIDES; i++) glDeleteTextures(1, &shadows->arrays[i].name);
    glDeleteFramebuffers(1, &shadows->framebuffer);
}
