// States become properties. This reverses properties.c.
#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "export_internal.h"

#include <math.h>

typedef void *const *States;

NifGroup bough_nif_group_of(BoughStateKind kind) {
    switch (kind) {
    case BOUGH_STATE_MATERIAL: return NIF_MATERIAL;
    case BOUGH_STATE_VERTEX_COLOR: return NIF_VERTEX_COLORS;
    case BOUGH_STATE_SPECULAR: return NIF_SPECULAR;
    case BOUGH_STATE_SHADE: return NIF_SHADE;
    case BOUGH_STATE_FOG: return NIF_FOG;
    case BOUGH_STATE_BLEND:
    case BOUGH_STATE_ALPHA_TEST: return NIF_ALPHA;
    case BOUGH_STATE_DEPTH: return NIF_DEPTH;
    case BOUGH_STATE_CULL:
    case BOUGH_STATE_STENCIL: return NIF_STENCIL;
    case BOUGH_STATE_WIREFRAME: return NIF_WIREFRAME;
    case BOUGH_STATE_DITHER: return NIF_DITHER;
    default:
        return kind >= BOUGH_STATE_TEXTURE && kind <= BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW
                   ? NIF_TEXTURING
                   : NIF_GROUPS;
    }
}

// A value that early versions have by itself, and later ones pack into `word`.
static void put_packed(NifExport *out, NifRecord *record, const char *name, const char *word,
                       int shift, uint32_t mask, uint32_t value) {
    if (bough_nif_can_hold(record, name))
        bough_nif_put_uint(out->file, record, name, value);
    else
        bough_nif_put_uint(out->file, record, word,
                           (nif_uint(record, word) & ~(mask << shift)) | value << shift);
}

static BoughVec3 tinted(BoughVec3 color, BoughVec3 tint) {
    return bough_vec3(color.x * tint.x, color.y * tint.y, color.z * tint.z);
}

static const BoughTextureState *stage_of(States states, size_t stage) {
    const BoughTextureState *state = states[BOUGH_STATE_TEXTURE + stage];
    return state && state->texture ? state : NULL;
}

static BoughMaterial material_of(States states) {
    const BoughMaterial *material = states[BOUGH_STATE_MATERIAL];
    return material ? *material
                    : (BoughMaterial){.diffuse = {1, 1, 1, 1},
                                      .ambient = {1, 1, 1},
                                      .shininess = 10,
                                      .opacity = 1,
                                      .lit = true};
}

static BoughVec3 base_tint(States states) {
    const BoughTextureState *base = stage_of(states, BOUGH_TEXTURE_BASE);
    return base ? base->tint : bough_vec3(1, 1, 1);
}

static void put_material(NifExport *out, NifRecord *record, States states) {
    NifFile *file = out->file;
    BoughMaterial m = material_of(states);
    BoughVec3 tint = base_tint(states), own = {m.diffuse.x, m.diffuse.y, m.diffuse.z};
    BoughVec3 diffuse = tinted(own, tint),
              ambient = tinted(m.ambient, m.tint_ambient ? diffuse : tint);
    BoughVec3 emissive = tinted(m.emissive, tint);
    if (!m.lit) {
        emissive = bough_vec3_add(emissive, diffuse);
        m.specular = diffuse = ambient = bough_vec3(0, 0, 0);
    }
    if (bough_nif_can_hold(record, "diffuse")) {
        nif_put_vec3(file, record, "ambient", ambient);
        nif_put_vec3(file, record, "diffuse", diffuse);
    } else if (diffuse.x != 1 || diffuse.y != 1 || diffuse.z != 1) {
        NIF_LOSE(out, states[BOUGH_STATE_MATERIAL], "diffuse colours, which this version lacks");
    }
    nif_put_vec3(file, record, "specular", m.specular);
    nif_put_vec3(file, record, "emissive", emissive);
    nif_put_float(file, record, "gloss", m.shininess);
    nif_put_float(file, record, "alpha", m.diffuse.w * m.opacity);
}

// Maya's v runs upwards.
static void put_as_maya(NifFile *file, NifRecord *map, const BoughTextureState *state) {
    BoughVec2 center = state->center, scale = state->scale;
    float offset[] = {state->offset.x - center.x * (scale.x - 1),
                      1 - state->offset.y + center.y * (scale.y - 1)};
    bough_nif_put_uint(file, map, "method", 2);
    bough_nif_put_floats(file, map, "offset", offset, 2);
    bough_nif_put_floats(file, map, "tiling", (float[]){scale.x, -scale.y}, 2);
    nif_put_float(file, map, "turn", state->rotation * (float)(-BOUGH_PI / 180));
    bough_nif_put_floats(file, map, "pivot", &center.x, 2);
}

static void put_uv_transform(NifExport *out, NifRecord *map, const BoughTextureState *state) {
    float rows[2][3];
    bough_texture_state_transform(state, rows);
    if (rows[0][0] == 1 && rows[1][1] == 1 && rows[0][1] == 0 && rows[0][2] == 0 && rows[1][2] == 0)
        return;
    if (state->order == BOUGH_UV_SCALE_MOVE_TURN && bough_nif_can_hold(map, "method")) {
        put_as_maya(out->file, map, state);
        return;
    }
    bool as_max = state->order == BOUGH_UV_MOVE_TURN_SCALE;
    // The file's order is 3ds Max's: scale * turn * (uv + offset - pivot) + pivot.
    float area = rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0];
    if (!bough_nif_can_hold(map, "method") || area == 0 ||
        (!as_max && state->rotation != 0 && state->scale.x != state->scale.y)) {
        NIF_LOSE(out, state->texture, "a transform of texture coordinates");
        return;
    }
    BoughVec2 offset = {(rows[1][1] * rows[0][2] - rows[0][1] * rows[1][2]) / area,
                        (rows[0][0] * rows[1][2] - rows[1][0] * rows[0][2]) / area};
    bough_nif_put_uint(out->file, map, "method", 1);
    bough_nif_put_floats(out->file, map, "offset", as_max ? &state->offset.x : &offset.x, 2);
    bough_nif_put_floats(out->file, map, "tiling", &state->scale.x, 2);
    nif_put_float(out->file, map, "turn", state->rotation * (float)(-BOUGH_PI / 180));
    if (as_max) bough_nif_put_floats(out->file, map, "pivot", &state->center.x, 2);
}

static void put_map(NifExport *out, NifRecord *map, const BoughTextureState *state) {
    static const uint32_t filters[][2] = {[BOUGH_MIPMAP_LINEAR] = {2, 4},
                                          [BOUGH_MIPMAP_NEAREST] = {5, 3},
                                          [BOUGH_MIPMAP_NONE] = {1, 0}};
    bough_nif_put_link(out->file, map, "source", bough_nif_export_texture(out, state->texture));
    put_packed(out, map, "clamp", "packed", 12, 15,
               2U * (state->wrap_u != BOUGH_WRAP_CLAMP) + (state->wrap_v != BOUGH_WRAP_CLAMP));
    put_packed(out, map, "filter", "packed", 8, 15, filters[state->mipmap][state->filter]);
    put_packed(out, map, "set", "packed", 0, 255, state->uv_set);
    if (!out->bakes_uvs) put_uv_transform(out, map, state);
    if (state->wrap_u == BOUGH_WRAP_MIRROR || state->wrap_v == BOUGH_WRAP_MIRROR)
        NIF_LOSE(out, state->texture, "mirrored repeats of textures");
    if (state->stage != BOUGH_TEXTURE_BASE &&
        (state->tint.x != 1 || state->tint.y != 1 || state->tint.z != 1))
        NIF_LOSE(out, state->texture, "tints of textures other than the base");
}

static void put_texturing(NifExport *out, NifRecord *record, States states) {
    static const char *const maps[] = {"base",   "dark",  "detail", "decal0",
                                       "decal1", "gloss", "glow"};
    static const uint32_t modes[] = {
        [BOUGH_APPLY_MODULATE] = 2, [BOUGH_APPLY_REPLACE] = 0, [BOUGH_APPLY_DECAL] = 1};
    for (size_t stage = 0; stage < BOUGH_COUNT_OF(maps); stage++) {
        const BoughTextureState *state = stage_of(states, stage);
        if (!state) continue;
        put_map(out, bough_nif_put_records(out->file, record, maps[stage], 1), state);
        if (stage == BOUGH_TEXTURE_BASE)
            put_packed(out, record, "apply", "flags", 1, 7, modes[state->apply]);
    }
}

static void put_alpha(NifExport *out, NifRecord *record, States states) {
    const BoughBlendState *blend = states[BOUGH_STATE_BLEND];
    const BoughAlphaTestState *test = states[BOUGH_STATE_ALPHA_TEST];
    uint32_t flags = !blend ? 0xEC
                            : blend->enabled | blend->source << 1 | blend->destination << 5 |
                                  (uint32_t)!blend->sorted << 13;
    if (test) flags |= (uint32_t)test->enabled << 9 | test->compare << 10;
    bough_nif_put_uint(out->file, record, "flags", flags);
    if (test)
        bough_nif_put_uint(out->file, record, "threshold",
                           (uint32_t)lroundf(255 * fminf(fmaxf(test->threshold, 0), 1)));
    if (blend && blend->equation != BOUGH_BLEND_ADD)
        NIF_LOSE(out, blend, "blending that does not add");
}

static void put_depth(NifExport *out, NifRecord *record, States states) {
    const BoughDepthState *depth = states[BOUGH_STATE_DEPTH];
    if (!depth) return;
    bough_nif_put_uint(out->file, record, "flags", depth->test | (uint32_t)depth->write << 1);
    if (out->file->version >= NIF_VERSION(4, 1, 0, 12))
        put_packed(out, record, "compare", "flags", 2, 7, depth->compare);
    else if (depth->compare != BOUGH_COMPARE_LESS_EQUAL)
        NIF_LOSE(out, depth, "how depth is compared");
}

static void put_stencil(NifExport *out, NifRecord *record, States states) {
    const BoughStencilState *stencil = states[BOUGH_STATE_STENCIL];
    const BoughCullState *cull = states[BOUGH_STATE_CULL];
    put_packed(out, record, "draw", "flags", 10, 3, cull ? cull->faces + 1 : 1);
    if (!stencil) return;
    put_packed(out, record, "on", "flags", 0, 1, stencil->enabled);
    put_packed(out, record, "compare", "flags", 12, 7,
               stencil->compare % 7 ? stencil->compare : 7 - stencil->compare);
    put_packed(out, record, "fail", "flags", 1, 7, stencil->on_fail);
    put_packed(out, record, "depth_fail", "flags", 4, 7, stencil->on_depth_fail);
    put_packed(out, record, "pass", "flags", 7, 7, stencil->on_pass);
    bough_nif_put_uint(out->file, record, "reference", stencil->reference);
    bough_nif_put_uint(out->file, record, "mask", stencil->mask);
    if ((stencil->write_mask & 255) != 255) NIF_LOSE(out, stencil, "a stencil's write mask");
}

static void put_vertex_colors(NifExport *out, NifRecord *record, States states) {
    const BoughVertexColorState *state = states[BOUGH_STATE_VERTEX_COLOR];
    BoughVertexColorMode mode = state ? state->mode : BOUGH_VERTEX_COLOR_MULTIPLY;
    bool lit = material_of(states).lit;
    put_packed(out, record, "source", "flags", 4, 3,
               mode == BOUGH_VERTEX_COLOR_IGNORE             ? 0
               : mode == BOUGH_VERTEX_COLOR_EMISSIVE || !lit ? 1
                                                             : 2);
    put_packed(out, record, "lighting", "flags", 3, 1, lit && !(state && state->emissive_only));
}

static void put_fog(NifExport *out, NifRecord *record, States states) {
    const BoughFogState *fog = states[BOUGH_STATE_FOG];
    if (!fog) return;
    bool fits = fog->relative && fog->end == 1 && fog->mode == BOUGH_FOG_LINEAR;
    bough_nif_put_uint(out->file, record, "flags",
                       (fog->enabled && fits) | (uint32_t)fog->radial << 1);
    nif_put_vec3(out->file, record, "color", fog->color);
    if (fits)
        nif_put_float(out->file, record, "depth", 1 - fog->start);
    else
        NIF_LOSE(out, fog, "fog that is not linear up to the far plane");
}

static void put_specular(NifExport *out, NifRecord *record, States states) {
    const BoughSpecularState *state = states[BOUGH_STATE_SPECULAR];
    bough_nif_put_uint(out->file, record, "flags", !state || state->enabled);
}

static void put_shade(NifExport *out, NifRecord *record, States states) {
    const BoughShadeState *state = states[BOUGH_STATE_SHADE];
    bough_nif_put_uint(out->file, record, "flags", !state || !state->flat);
}

static void put_wireframe(NifExport *out, NifRecord *record, States states) {
    const BoughWireframeState *state = states[BOUGH_STATE_WIREFRAME];
    bough_nif_put_uint(out->file, record, "flags", state && state->enabled);
}

static void put_dither(NifExport *out, NifRecord *record, States states) {
    const BoughDitherState *state = states[BOUGH_STATE_DITHER];
    bough_nif_put_uint(out->file, record, "flags", state && state->enabled);
}

// The first state that is of the group.
static const void *first_of(States states, NifGroup group) {
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        if (states[kind] && bough_nif_group_of(kind) == group) return states[kind];
    return NULL;
}

NifBlock *bough_nif_make_property(NifExport *out, NifGroup group, const BoughGltfStates *states) {
    static const struct {
        const char *type;
        void (*put)(NifExport *out, NifRecord *record, States states);
    } makers[NIF_GROUPS] = {
        {"NiTexturingProperty", put_texturing},
        {"NiMaterialProperty", put_material},
        {"NiAlphaProperty", put_alpha},
        {"NiZBufferProperty", put_depth},
        {"NiStencilProperty", put_stencil},
        {"NiVertexColorProperty", put_vertex_colors},
        {"NiSpecularProperty", put_specular},
        {"NiShadeProperty", put_shade},
        {"NiWireframeProperty", put_wireframe},
        {"NiDitherProperty", put_dither},
        {"NiFogProperty", put_fog},
    };
    NifBlock *block = bough_nif_add_block(out->file, makers[group].type);
    const void *first = first_of(states->of, group);
    if (first) bough_nif_put_text(out->file, nif_fields(block), "name", bough_name(first));
    if (block) makers[group].put(out, &block->record, states->of);
    return block;
}

BoughGltfStates bough_nif_inputs_of(States states, NifGroup group) {
    BoughGltfStates inputs = {0};
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        if (bough_nif_group_of(kind) == group) inputs.of[kind] = states[kind];
    BoughVec3 tint = base_tint(states);
    if (group == NIF_MATERIAL && (tint.x != 1 || tint.y != 1 || tint.z != 1))
        inputs.of[BOUGH_STATE_TEXTURE] = states[BOUGH_STATE_TEXTURE];
    if (group == NIF_VERTEX_COLORS && !material_of(states).lit)
        inputs.of[BOUGH_STATE_MATERIAL] = states[BOUGH_STATE_MATERIAL];
    return inputs;
}

// The block that the states were read from, if all have the same.
static NifBlock *original_of(const NifExport *out, const BoughGltfStates *inputs) {
    NifBlock *block = NULL;
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        NifBlock *own = nif_block_for(out, inputs->of[kind]);
        if (inputs->of[kind] && (!own || (block && own != block))) return NULL;
        if (own) block = own;
    }
    return block;
}

static NifBlock *shared_property(NifExport *out, NifGroup group, States states) {
    struct {
        BoughGltfStates inputs;
        size_t group;
    } key = {bough_nif_inputs_of(states, group), group};
    NifBlock *original = original_of(out, &key.inputs);
    const BoughDictionaryEntry *known = bough_dictionary_find(&out->properties, &key, sizeof key);
    if (original || known) return original ? original : known->pointer;
    NifBlock *block = bough_nif_make_property(out, group, &key.inputs);
    void *kept = bough_nif_keep(out, 1, sizeof key);
    BoughDictionaryEntry *entry =
        kept ? bough_dictionary_entry(&out->properties, memcpy(kept, &key, sizeof key), sizeof key)
             : NULL;
    if (nif_had_memory(out, entry) && entry) entry->pointer = block;
    return block;
}

// For a version whose maps have no transform. Each set of coordinates can take one.
static void choose_uv_movers(NifExport *out, States states, NifPiece *piece) {
    for (size_t stage = 0; stage <= BOUGH_TEXTURE_GLOW; stage++) {
        const BoughTextureState *state = stage_of(states, stage);
        if (!state) continue;
        const BoughTextureState **mover = &piece->uv_movers[state->uv_set && piece->data->uvs[1]];
        if (!*mover) *mover = state;
        float own[2][3], taken[2][3];
        bough_texture_state_transform(state, own);
        bough_texture_state_transform(*mover, taken);
        if (memcmp(own, taken, sizeof own) != 0)
            NIF_LOSE(out, state->texture, "a second transform of the same texture coordinates");
    }
}

void bough_nif_export_properties(NifExport *out, size_t entry, NifBlock *shape, NifPiece *piece) {
    const BoughGltfEntry *source = &out->plan.entries.items[entry];
    States states = out->plan.state_sets.items[source->states].of;
    const BoughGeometryData *data = bough_gltf_geometry(source);
    BoughMaterial material = material_of(states);
    NifNumbers links = {0};
    out->bakes_uvs = !out->originals && out->file->version == NIF_MORROWIND;
    if (out->bakes_uvs) choose_uv_movers(out, states, piece);
    for (NifGroup group = 0; group < NIF_GROUPS; group++) {
        bool is_wanted = first_of(states, group) || group == NIF_MATERIAL ||
                         (group == NIF_SPECULAR && bough_vec3_length(material.specular) > 0);
        if (group == NIF_VERTEX_COLORS) is_wanted = data->colors;
        if (is_wanted) nif_add_link(out, &links, shared_property(out, group, states));
    }
    nif_put_links(out->file, nif_fields(shape), "properties", &links);
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        if (states[kind] && !nif_block_for(out, states[kind]) &&
            bough_list_count(states[kind], "user_data"))
            NIF_LOSE(out, source->node, "the user data of states");
        if (!states[kind] || bough_nif_group_of(kind) != NIF_GROUPS) continue;
        if (kind < BOUGH_STATE_TEXTURE)
            NIF_LOSE(out, source->node, "each %s", bough_type_name(bough_type_of(states[kind])));
        else if (stage_of(states, kind - BOUGH_STATE_TEXTURE))
            NIF_LOSE(out, source->node, "environment maps");
    }
    // A file's vertex colours stand in for the material's, and cannot multiply them.
    const BoughVertexColorState *colors = states[BOUGH_STATE_VERTEX_COLOR];
    piece->tint = (BoughVec4){1, 1, 1, 1};
    if (colors && colors->mode != BOUGH_VERTEX_COLOR_MULTIPLY) return;
    BoughVec3 tint = tinted(bough_vec3(material.diffuse.x, material.diffuse.y, material.diffuse.z),
                            base_tint(states));
    piece->tint = (BoughVec4){tint.x, tint.y, tint.z, 1};
}
