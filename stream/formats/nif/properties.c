// Properties and effects become states.
#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "import_internal.h"

#include <math.h>

// What one property became.
typedef struct NifStates {
    void *items[BOUGH_TEXTURE_GLOW + 1];
    size_t count;
} States;

static void *add(NifImport *import, States *states, const BoughType *type) {
    void *state = bough_nif_new(import, type);
    if (state) states->items[states->count++] = state;
    return state;
}

#define ADD(Struct) ((Struct *)add(import, states, BOUGH_TYPE(Struct)))

// A value that early versions have by itself, and later ones pack into the flags.
static uint32_t packed(const NifRecord *record, const char *name, int shift, uint32_t mask) {
    return (nif_has(record, name) ? nif_uint(record, name) : nif_uint(record, "flags") >> shift) &
           mask;
}

static bool flag(const NifBlock *block, int bit) {
    return nif_uint(&block->record, "flags") >> bit & 1;
}

static void make_material(NifImport *import, const NifBlock *block, States *states) {
    const NifRecord *record = &block->record;
    BoughMaterial *material = ADD(BoughMaterial);
    if (!material) return;
    if (nif_has(record, "diffuse")) {
        BoughVec3 diffuse = nif_vec3(record, "diffuse");
        material->diffuse = (BoughVec4){diffuse.x, diffuse.y, diffuse.z, 1};
        material->ambient = nif_vec3(record, "ambient");
    }
    float glow = nif_has(record, "glow") ? nif_float(record, "glow") : 1;
    material->emissive = bough_vec3_scale(nif_vec3(record, "emissive"), glow);
    material->specular = nif_vec3(record, "specular");
    material->shininess = fminf(fmaxf(nif_float(record, "gloss"), 0), 128);
    material->opacity = nif_float(record, "alpha");
    material->tint_ambient = false;
    import->has_highlights |= bough_vec3_length(material->specular) > 0;
}

static BoughBlendFactor factor(uint32_t code, BoughBlendFactor otherwise) {
    return code <= BOUGH_FACTOR_SRC_ALPHA_SATURATE ? (BoughBlendFactor)code : otherwise;
}

// Bough numbers its comparisons, factors and stencil actions as the file does.
static void make_alpha(NifImport *import, const NifBlock *block, States *states) {
    uint32_t flags = nif_uint(&block->record, "flags");
    BoughBlendState *blend = ADD(BoughBlendState);
    BoughAlphaTestState *test = ADD(BoughAlphaTestState);
    if (!blend || !test) return;
    blend->enabled = flag(block, 0);
    blend->source = factor(flags >> 1 & 15, blend->source);
    blend->destination = factor(flags >> 5 & 15, blend->destination);
    blend->sorted = !flag(block, 13);
    test->enabled = flag(block, 9);
    test->compare = flags >> 10 & 7;
    test->threshold = (float)nif_uint(&block->record, "threshold") / 255;
}

static void make_depth(NifImport *import, const NifBlock *block, States *states) {
    BoughDepthState *depth = ADD(BoughDepthState);
    if (!depth) return;
    depth->test = flag(block, 0);
    depth->write = flag(block, 1);
    if (import->file->version >= NIF_VERSION(4, 1, 0, 12))
        depth->compare = packed(&block->record, "compare", 2, 7);
}

static BoughStencilAction action(uint32_t code) {
    return code <= BOUGH_STENCIL_INVERT ? (BoughStencilAction)code : BOUGH_STENCIL_KEEP;
}

static void make_stencil(NifImport *import, const NifBlock *block, States *states) {
    const NifRecord *record = &block->record;
    BoughStencilState *stencil = ADD(BoughStencilState);
    BoughCullState *cull = ADD(BoughCullState);
    if (!stencil || !cull) return;
    uint32_t compare = packed(record, "compare", 12, 7), draw = packed(record, "draw", 10, 3);
    stencil->enabled = nif_has(record, "on") ? nif_uint(record, "on") : flag(block, 0);
    stencil->compare = compare % 7 ? compare : 7 - compare; // here 0 is never, and 7 always
    stencil->reference = nif_uint(record, "reference") & 255;
    stencil->mask = nif_uint(record, "mask") & 255;
    stencil->on_fail = action(packed(record, "fail", 1, 7));
    stencil->on_depth_fail = action(packed(record, "depth_fail", 4, 7));
    stencil->on_pass = action(packed(record, "pass", 7, 7));
    cull->faces = draw == 3 ? BOUGH_CULL_NONE : draw == 2 ? BOUGH_CULL_FRONT : BOUGH_CULL_BACK;
    cull->flip_normals = false;
}

static void make_vertex_color(NifImport *import, const NifBlock *block, States *states) {
    BoughVertexColorState *colors = ADD(BoughVertexColorState);
    if (!colors) return;
    uint32_t source = packed(&block->record, "source", 4, 3);
    colors->mode = source == 0   ? BOUGH_VERTEX_COLOR_IGNORE
                   : source == 1 ? BOUGH_VERTEX_COLOR_EMISSIVE
                                 : BOUGH_VERTEX_COLOR_DIFFUSE;
    // Exporters leave both at 0 on shapes that are meant to be lit, and OpenMW lights them.
    colors->emissive_only = source && !packed(&block->record, "lighting", 3, 1);
}

static void make_fog(NifImport *import, const NifBlock *block, States *states) {
    BoughFogState *fog = ADD(BoughFogState);
    if (!fog) return;
    fog->enabled = flag(block, 0);
    fog->radial = flag(block, 1);
    fog->color = nif_vec3(&block->record, "color");
    fog->relative = true;
    fog->start = 1 - nif_float(&block->record, "depth");
    fog->end = 1;
}

static void make_wireframe(NifImport *import, const NifBlock *block, States *states) {
    BoughWireframeState *wireframe = ADD(BoughWireframeState);
    if (wireframe) wireframe->enabled = flag(block, 0);
}

static void make_specular(NifImport *import, const NifBlock *block, States *states) {
    BoughSpecularState *specular = ADD(BoughSpecularState);
    if (specular) specular->enabled = flag(block, 0);
}

static void make_dither(NifImport *import, const NifBlock *block, States *states) {
    BoughDitherState *dither = ADD(BoughDitherState);
    if (dither) dither->enabled = flag(block, 0);
}

static void make_shade(NifImport *import, const NifBlock *block, States *states) {
    BoughShadeState *shade = ADD(BoughShadeState);
    if (shade) shade->flat = nif_has(&block->record, "flags") && !flag(block, 0);
}

static void make_texturing(NifImport *import, const NifBlock *block, States *states) {
    static const char *const maps[] = {"base",   "dark",  "detail", "decal0",
                                       "decal1", "gloss", "glow"};
    for (BoughTextureStage stage = 0; stage < BOUGH_COUNT_OF(maps); stage++) {
        const NifRecord *map = nif_record(&block->record, maps[stage]);
        BoughTextureState *state = map ? bough_nif_texture_state(import, block, map, stage) : NULL;
        if (!state) continue;
        uint32_t apply = packed(&block->record, "apply", 1, 7);
        if (stage == BOUGH_TEXTURE_BASE && apply < 2)
            state->apply = apply ? BOUGH_APPLY_DECAL : BOUGH_APPLY_REPLACE;
        states->items[states->count++] = state;
    }
}

// Of Fallout's shaders, only the colour map has a place.
static void make_shader(NifImport *import, const NifBlock *block, States *states) {
    const NifBlock *set = bough_nif_follow(import, block, "textures", "BSShaderTextureSet");
    const char *path = set ? bough_nif_text(import, nif_record(&set->record, "strings"), "string")
                           : bough_nif_text(import, &block->record, "file");
    BoughTextureState *state = ADD(BoughTextureState);
    if (!state) return;
    bough_nif_set_link(import, state, "texture", bough_nif_find_texture(import, path));
    bough_nif_set_sampling(state, nif_uint(&block->record, "clamp"), 2);
    if (nif_is(block, "BSShaderNoLightingProperty")) state->apply = BOUGH_APPLY_REPLACE;
}

static void make_skyrim(NifImport *import, const NifBlock *block, States *states) {
    states->count = bough_nif_skyrim_states(import, block, states->items);
}

static void make_old_texture(NifImport *import, const NifBlock *block, States *states) {
    const NifBlock *image = bough_nif_follow(import, block, "image", "NiImage");
    BoughTextureState *state = ADD(BoughTextureState);
    bough_nif_set_link(
        import, state, "texture",
        bough_nif_find_texture(import, bough_nif_text(import, nif_of(image), "file")));
}

static const struct {
    const char *block;
    void (*make)(NifImport *import, const NifBlock *block, States *states);
} makers[] = {
    {"NiMaterialProperty", make_material},
    {"NiTexturingProperty", make_texturing},
    {"NiAlphaProperty", make_alpha},
    {"NiZBufferProperty", make_depth},
    {"NiStencilProperty", make_stencil},
    {"NiVertexColorProperty", make_vertex_color},
    {"NiFogProperty", make_fog},
    {"NiWireframeProperty", make_wireframe},
    {"NiSpecularProperty", make_specular},
    {"NiDitherProperty", make_dither},
    {"NiShadeProperty", make_shade},
    {"BSShaderLightingProperty", make_shader},
    {"BSLightingShaderProperty", make_skyrim},
    {"BSEffectShaderProperty", make_skyrim},
    {"NiTextureProperty", make_old_texture},
};

static States *make_states(NifImport *import, const NifBlock *block) {
    States *states = bough_nif_scratch(import, 1, sizeof *states);
    for (size_t i = 0; states && i < BOUGH_COUNT_OF(makers); i++)
        if (nif_is(block, makers[i].block)) makers[i].make(import, nif_keep(import, block), states);
    if (!states || !states->count) return states;
    for (size_t i = 0; i < states->count; i++)
        bough_nif_attribute(import, states->items[i], block, NULL);
    bough_nif_set_text(import, states->items[0], "name",
                       bough_nif_text(import, &block->record, "name"));
    bough_nif_add_extra_data(import, block, states->items[0]);
    return states;
}

// A texturing property wins outright, while in Bough each stage is inherited by itself.
static void replace_stages(NifImport *import, NifInstance *instance, const States *states) {
    uint32_t own = 0;
    for (size_t i = 0; i < states->count; i++)
        own |= 1U << ((const BoughTextureState *)states->items[i])->stage;
    for (BoughTextureStage stage = 0; (instance->stages & ~own) >> stage; stage++) {
        BoughTextureState *off =
            (instance->stages & ~own) >> stage & 1 ? nif_new(import, BoughTextureState) : NULL;
        if (off) off->stage = stage;
        bough_nif_append(import, instance->node, "states", off);
    }
    instance->stages = own;
}

static void add_property(NifImport *import, NifInstance *instance, const NifBlock *block) {
    if (!block) return;
    NifSlot *slot = nif_slot(import, block);
    bool is_new = !slot->object;
    if (is_new) slot->object = make_states(import, block);
    const States *states = slot->object;
    if (!states) return;
    if (nif_is(block, "NiTexturingProperty") || nif_is(block, "BSShaderLightingProperty"))
        replace_stages(import, instance, states);
    for (size_t i = 0; i < states->count; i++)
        bough_nif_append(import, instance->node, "states", states->items[i]);
    if (is_new) bough_nif_add_controllers(import, block, instance->node);
}

static bool has_shader_maps(const NifBlock *property) {
    const NifValue *maps = bough_nif_value(nif_of(property), "shader_maps");
    for (size_t i = 0; i < maps->count; i++)
        if (nif_has(&maps->records[i], "source")) return true;
    return false;
}

// A game's shader masks its highlights by maps of its own. Without those they wash the shape out.
static void dull_if_shaded(NifImport *import, const NifInstance *instance) {
    const NifValue *links = bough_nif_value(&instance->block->record, "properties");
    bool shaded = false, shines = false;
    for (size_t i = 0; i < links->count; i++) {
        const NifBlock *property = bough_nif_peek(import, instance->block, links, i, "NiProperty");
        if (!bough_nif_spend(import, bough_nif_value(nif_of(property), "shader_maps")->count))
            return;
        shaded |= has_shader_maps(property);
        shines |= nif_is(property, "NiSpecularProperty");
    }
    BoughSpecularState *off = shaded && shines ? nif_new(import, BoughSpecularState) : NULL;
    if (off) off->enabled = false;
    bough_nif_append(import, instance->node, "states", off);
}

void bough_nif_add_states(NifImport *import, NifInstance *instance) {
    const NifBlock *block = instance->block;
    if (instance->parent != SIZE_MAX)
        instance->stages = import->instances.items[instance->parent].stages;
    static const char *const lists[] = {"properties", "shader", "alpha"};
    for (size_t list = 0; list < BOUGH_COUNT_OF(lists); list++) {
        const NifValue *links = bough_nif_value(&block->record, lists[list]);
        for (size_t i = 0; i < links->count && bough_nif_spend(import, 1); i++)
            add_property(import, instance, bough_nif_peek(import, block, links, i, "NiProperty"));
    }
    dull_if_shaded(import, instance);
}

// Only environment maps have a stage; projected lights, shadows and fog do not.
static bool is_environment(const NifBlock *effect) {
    enum {
        ENVIRONMENT = 2,
        SPHERE_MAPPED = 2
    };
    return nif_is(effect, "NiTextureEffect") &&
           nif_uint(&effect->record, "effect") == ENVIRONMENT &&
           nif_uint(&effect->record, "mapping") >= SPHERE_MAPPED;
}

static void add_environment(NifImport *import, const NifBlock *effect, BoughNode *node) {
    const NifRecord *record = nif_of(nif_keep(import, effect));
    if (nif_has(record, "on") && !nif_uint(record, "on")) return;
    BoughTextureStage stage =
        nif_uint(record, "mapping") == 2 ? BOUGH_TEXTURE_SPHERE : BOUGH_TEXTURE_CUBE;
    BoughTextureState *state = bough_nif_texture_state(import, effect, record, stage);
    bough_nif_append(import, node, "states", state);
}

static void add_effect(NifImport *import, const NifBlock *effect, BoughNode *node) {
    if (!effect || !node) return;
    if (nif_is(effect, "NiLight"))
        bough_nif_append(import, node, "lights", nif_slot(import, effect)->object);
    else if (is_environment(effect))
        add_environment(import, effect, node);
}

// From 10.1 an effect also lists the nodes that it reaches, so most files say it twice.
static bool lists_effect(NifImport *import, const NifBlock *node, const NifBlock *effect) {
    const NifValue *effects = bough_nif_value(&node->record, "effects");
    for (size_t i = 0; i < effects->count && bough_nif_spend(import, 1); i++)
        if (nif_uint_at(effects, i) == effect->index) return true;
    return false;
}

void bough_nif_add_effects(NifImport *import, const NifInstance *instance) {
    const NifBlock *block = instance->block;
    const NifValue *effects = bough_nif_value(&block->record, "effects");
    for (size_t i = 0; i < effects->count; i++)
        add_effect(import, bough_nif_peek(import, block, effects, i, "NiDynamicEffect"),
                   instance->node);
    const NifValue *reach = bough_nif_value(&block->record, "reach");
    for (size_t i = 0; i < reach->count && bough_nif_spend(import, 1); i++) {
        const NifBlock *reached = bough_nif_peek(import, block, reach, i, "NiAVObject");
        if (reached && !lists_effect(import, reached, block))
            add_effect(import, block, nif_slot(import, reached)->object);
    }
    if (nif_is(block, "NiTextureEffect")) nif_slot(import, block)->kept = is_environment(block);
}

// They go first on the root, where the file's own come later and win.
static void add_default(NifImport *import, void *state) {
    if (!import->failed)
        bough_nif_check(import,
                        bough_list_insert(import->scene->root, "states", 0, state, import->error));
}

void bough_nif_add_default_states(NifImport *import) {
    BoughVertexColorState *colors =
        import->has_vertex_colors ? nif_new(import, BoughVertexColorState) : NULL;
    if (colors) colors->mode = BOUGH_VERTEX_COLOR_DIFFUSE, add_default(import, colors);
    // The engine draws no highlights without a specular property, so materials hold whatever the
    // exporter left. From Fallout 3 on, Bethesda's shaders decide instead.
    bool dull = import->has_highlights && (import->file->version < NIF_VERSION(20, 2, 0, 7) ||
                                           !import->file->bethesda_version);
    BoughSpecularState *specular = dull ? nif_new(import, BoughSpecularState) : NULL;
    if (specular) specular->enabled = false, add_default(import, specular);
    if (import->highest_uv_set >= NIF_UV_SETS && import->most_uv_sets > NIF_UV_SETS &&
        !import->failed)
        bough_read_warn(import->context, "a texture uses a fourth set of coordinates or a later "
                                         "one; Bough keeps three, so it is given the first");
}
