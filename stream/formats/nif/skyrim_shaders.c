// Skyrim's shader properties, as far as fixed-function states can stand for them.
#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "import_internal.h"
#include "skyrim_internal.h"

static bool flag(const NifRecord *record, unsigned bit) {
    return nif_uint_at(bough_nif_value(record, "shader_flags"), bit / 32) >> bit % 32 & 1;
}

// Highlights stay off, since the game masks them by the normal map, as it does a glow by its own.
static void *make_material(NifImport *import, const NifRecord *record) {
    BoughMaterial *material = nif_new(import, BoughMaterial);
    if (!material) return NULL;
    uint32_t type = nif_uint(record, "shader_type");
    float glow = nif_float(record, "glow");
    BoughVec3 color = type == NIF_HAIR_SHADER ? nif_vec3(record, "tint") : bough_vec3(1, 1, 1);
    material->specular = bough_vec3(0, 0, 0);
    if (nif_has(record, "color")) {
        material->lit = false;
        material->opacity = nif_float_at(bough_nif_value(record, "color"), 3);
        color = bough_vec3_scale(nif_vec3(record, "color"), glow);
    } else {
        material->opacity = nif_float(record, "alpha");
        if (type != NIF_GLOW_MAPPED_SHADER)
            material->emissive = bough_vec3_scale(nif_vec3(record, "emissive"), glow);
    }
    material->diffuse = (BoughVec4){color.x, color.y, color.z, 1};
    return material;
}

static BoughVec2 pair(const NifRecord *record, const char *name) {
    const NifValue *value = bough_nif_value(record, name);
    return (BoughVec2){nif_float_at(value, 0), nif_float_at(value, 1)};
}

static void *make_color_map(NifImport *import, const NifBlock *block) {
    const NifRecord *record = &block->record;
    const NifBlock *set = bough_nif_follow(import, block, "textures", "BSShaderTextureSet");
    const char *path = set ? bough_nif_text(import, nif_record(&set->record, "strings"), "string")
                           : bough_nif_text(import, record, "file");
    BoughTextureState *state = nif_new(import, BoughTextureState);
    if (!state) return NULL;
    bough_nif_set_link(import, state, "texture", bough_nif_find_texture(import, path));
    bough_nif_set_sampling(state, nif_uint(record, "clamp"), 2);
    state->offset = pair(record, "uv_offset");
    state->scale = pair(record, "uv_scale");
    return state;
}

size_t bough_nif_skyrim_states(NifImport *import, const NifBlock *block, void *states[5]) {
    const NifRecord *record = &block->record;
    states[0] = make_material(import, record);
    states[1] = make_color_map(import, block);
    BoughVertexColorState *colors = states[2] = nif_new(import, BoughVertexColorState);
    BoughDepthState *depth = states[3] = nif_new(import, BoughDepthState);
    BoughCullState *cull = states[4] = nif_new(import, BoughCullState);
    if (!colors || !depth || !cull) return 0;
    colors->mode = flag(record, NIF_TINTED_BY_VERTICES) && !flag(record, NIF_SWAYS)
                       ? BOUGH_VERTEX_COLOR_MULTIPLY
                       : BOUGH_VERTEX_COLOR_IGNORE;
    depth->test = flag(record, NIF_TESTS_DEPTH);
    depth->write = flag(record, NIF_WRITES_DEPTH);
    cull->faces = flag(record, NIF_TWO_SIDED) ? BOUGH_CULL_NONE : BOUGH_CULL_BACK;
    return 5;
}
