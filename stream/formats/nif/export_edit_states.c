// Edits of states and textures. A property is made twice, from the states as they were and as they
// are, and only the difference goes into the file's own.
#include "../../../object/text/string_internal.h"
#include "../../../scene/material.h"
#include "export_edits_internal.h"

static NifBlock *try_property(NifEditor *editor, NifGroup group, const BoughGltfStates *states) {
    NifExport *out = editor->out;
    // Its links must lead into the real file.
    for (size_t kind = BOUGH_STATE_TEXTURE; kind < BOUGH_STATE_KINDS; kind++) {
        const BoughTextureState *state = states->of[kind];
        if (state && state->texture) bough_nif_export_texture(out, state->texture);
    }
    if (!nif_is_well(out)) return NULL;
    out->file = &editor->trial;
    NifBlock *block = bough_nif_make_property(out, group, states);
    out->file = editor->file;
    return block;
}

static bool merge_states(NifEditor *editor, NifBlock *block, NifGroup group,
                         const BoughGltfStates *before, const BoughGltfStates *after) {
    const NifBlock *old = try_property(editor, group, before),
                   *new = try_property(editor, group, after);
    if (old && new &&nif_has(&block->record, "glow") && group == NIF_MATERIAL &&
        bough_vec3_length(bough_vec3_sub(nif_vec3(&old->record, "emissive"),
                                         nif_vec3(&new->record, "emissive"))) > 0)
        nif_put_float(editor->file, &block->record, "glow", 1); // it was multiplied in
    return bough_nif_merge(editor, block, old, new);
}

static bool is_shader(const NifBlock *block) {
    return block && strncmp(block->type_name, "Ni", 2) != 0;
}

// The colour map of one of Bethesda's shaders. False if it has no place for one.
static bool put_shader_path(NifEditor *editor, NifBlock *shader, const char *path) {
    NifBlock *set = bough_nif_linked(editor->file, &shader->record, "textures", 0);
    const NifValue *strings = bough_nif_value(nif_fields(set), "strings");
    if (strings->count) return bough_nif_put_text(editor->file, strings->records, "string", path);
    return bough_nif_can_hold(&shader->record, "file") &&
           bough_nif_put_text(editor->file, &shader->record, "file", path);
}

static void place_state(BoughGltfStates *set, void *state, NifGroup group) {
    BoughStateKind kind = bough_state_kind(state);
    if (kind < BOUGH_STATE_KINDS && bough_nif_group_of(kind) == group) set->of[kind] = state;
}

static BoughGltfStates own_states(const BoughNode *node, NifGroup group) {
    BoughGltfStates set = {0};
    for (size_t i = 0; i < bough_list_count(node, "states"); i++)
        place_state(&set, bough_list_at(node, "states", i), group);
    return set;
}

static BoughGltfStates states_of_block(const NifEditor *editor, const NifBlock *block,
                                       NifGroup group, bool now) {
    BoughGltfStates set = {0};
    for (const NifOriginal *each = nif_first_of(editor, block); each;
         each = nif_next_of(editor, each)) {
        void *present = now ? bough_nif_present(editor, each) : NULL;
        if (bough_is(each->pristine, BOUGH_TYPE(BoughState)))
            place_state(&set, present ? present : each->pristine, group);
    }
    return set;
}

static bool are_same(const NifEditor *editor, const BoughGltfStates *a, const BoughGltfStates *b) {
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        if (!bough_nif_is_same(editor, a->of[kind], b->of[kind])) return false;
    return true;
}

static NifBlock *source_of_states(const NifEditor *editor, const BoughGltfStates *set) {
    NifBlock *block = NULL;
    for (size_t kind = 0; !block && kind < BOUGH_STATE_KINDS; kind++)
        block = nif_source_of(editor, set->of[kind]);
    return nif_is(block, "NiProperty") ? block : NULL;
}

static void name_losses(NifEditor *editor, const BoughNode *node, const BoughState *state) {
    const BoughVertexColorState *colors = bough_cast(BoughVertexColorState, state);
    const BoughTextureState *texture = bough_cast(BoughTextureState, state);
    if (state->override || bough_list_count(state, "controllers") ||
        bough_list_count(state, "user_data"))
        NIF_LOSE(editor->out, node, "a new state's controllers, user data and override");
    if (colors && colors->mode == BOUGH_VERTEX_COLOR_MULTIPLY)
        NIF_LOSE(editor->out, node, "vertex colours that multiply the material's");
    if (texture && (texture->tint.x != 1 || texture->tint.y != 1 || texture->tint.z != 1))
        NIF_LOSE(editor->out, node, "the tint of a new texture");
}

static NifBlock *property_for(NifEdit *edit, NifGroup group, BoughGltfStates after, NifBlock *old) {
    NifEditor *editor = edit->editor;
    NifBlock *source = source_of_states(editor, &after);
    BoughGltfStates whole = states_of_block(editor, source, group, true);
    if (source && are_same(editor, &whole, &after)) return source;
    // A property wins outright, so it needs what the node inherits too.
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        if (after.of[kind]) name_losses(editor, edit->after, after.of[kind]);
        if (!after.of[kind] && bough_nif_group_of(kind) == group)
            after.of[kind] = bough_node_effective_state(edit->after, kind, NULL);
    }
    if (is_shader(old)) {
        NIF_LOSE(editor->out, edit->after, "new texture states in place of a shader's");
        return old;
    }
    if (!old) return bough_nif_make_property(editor->out, group, &after);
    // Others may have the old one, and it may hold what Bough does not read.
    NifBlock *copy = bough_nif_copy_block(editor->file, old);
    if (!copy) return NULL;
    if (bough_nif_linked(editor->file, &old->record, "controller", 0))
        NIF_LOSE(editor->out, edit->after, "the controllers of a property that was replaced");
    bough_nif_put_link(editor->file, &copy->record, "controller", NULL);
    whole = states_of_block(editor, old, group, false);
    merge_states(editor, copy, group, &whole, &after);
    return copy;
}

void bough_nif_edit_state_list(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    if (!bough_nif_can_hold(nif_fields(edit->block), "properties") ||
        !bough_nif_takes(edit, "states"))
        return;
    for (size_t i = 0; i < bough_list_count(edit->after, "states"); i++) {
        const void *state = bough_list_at(edit->after, "states", i);
        if (bough_state_kind(state) == BOUGH_STATE_KINDS)
            NIF_LOSE(editor->out, edit->after, "each %s", bough_type_name(bough_type_of(state)));
    }
    for (NifGroup group = 0; group <= NIF_GROUPS; group++) {
        BoughGltfStates before = own_states(edit->before, group),
                        after = own_states(edit->after, group);
        if (are_same(editor, &before, &after)) continue;
        NifBlock *old = source_of_states(editor, &before);
        bool is_empty = are_same(editor, &after, &(BoughGltfStates){0});
        if (group == NIF_GROUPS || (is_empty && !old)) {
            NIF_LOSE(editor->out, edit->after, "adding and removing states that no property holds");
            continue;
        }
        NifBlock *new = is_empty ? NULL : property_for(edit, group, after, old);
        if (old)
            bough_nif_relink(editor, edit->block, "properties", old, new);
        else
            bough_nif_append_link(editor->file, &edit->block->record, "properties", new);
    }
}

static void edit_shader_state(NifEdit *edit) {
    if (nif_has(&edit->block->record, "glow")) bough_nif_edit_skyrim_shader(edit);
    const BoughTextureState *state = bough_cast(BoughTextureState, edit->after);
    if (!state || !bough_nif_takes(edit, "texture")) return;
    const char *path =
        state->texture ? bough_nif_texture_name(edit->editor->out, state->texture, false) : "";
    if (!put_shader_path(edit->editor, edit->block, path))
        NIF_LOSE(edit->editor->out, state, "the texture of a %s", edit->block->type_name);
}

void bough_nif_edit_state(NifEdit *edit) {
    static const char *const fields[NIF_GROUPS] = {
        [NIF_TEXTURING] =
            "texture apply uv_set wrap_u wrap_v filter mipmap offset scale rotation center order",
        [NIF_MATERIAL] = "diffuse specular emissive shininess opacity tint_ambient lit",
        [NIF_ALPHA] = "enabled sorted source destination equation compare threshold",
        [NIF_DEPTH] = "test write compare",
        [NIF_STENCIL] =
            "enabled compare reference mask write_mask on_fail on_depth_fail on_pass faces",
        [NIF_VERTEX_COLORS] = "mode emissive_only",
        [NIF_SPECULAR] = "enabled",
        [NIF_SHADE] = "flat",
        [NIF_WIREFRAME] = "enabled",
        [NIF_DITHER] = "enabled",
        [NIF_FOG] = "enabled mode color start end radial relative",
    };
    NifEditor *editor = edit->editor;
    NifGroup group = bough_nif_group_of(bough_state_kind(edit->before));
    if (!nif_is(edit->block, "NiProperty") || group == NIF_GROUPS) return;
    if (nif_first_of(editor, edit->block) == edit->original && bough_nif_takes(edit, "name"))
        bough_nif_put_text(editor->file, &edit->block->record, "name", bough_name(edit->after));
    if (is_shader(edit->block)) {
        edit_shader_state(edit);
        return;
    }
    const BoughVertexColorState *colors = bough_cast(BoughVertexColorState, edit->after);
    if (colors && colors->mode == BOUGH_VERTEX_COLOR_MULTIPLY) return;
    bool changes = bough_nif_takes(edit, fields[group]);
    changes |= nif_has(&edit->block->record, "ambient") && bough_nif_takes(edit, "ambient");
    changes |= group == NIF_TEXTURING &&
               bough_nif_group_of(bough_state_kind(edit->after)) == group &&
               bough_nif_takes(edit, "stage");
    if (!changes) return;
    BoughGltfStates before = states_of_block(editor, edit->block, group, false);
    BoughGltfStates after = states_of_block(editor, edit->block, group, true);
    if (!merge_states(editor, edit->block, group, &before, &after))
        NIF_LOSE(editor->out, edit->after, "a change to a %s that its property has no place for",
                 bough_type_name(bough_type_of(edit->after)));
}

// As the importer takes them to be one texture.
static bool is_same_path(const NifValue *a, const NifValue *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        char x = (char)a->bytes[i], y = (char)b->bytes[i];
        bool are_slashes = (x == '/' || x == '\\') && (y == '/' || y == '\\');
        if (!are_slashes && bough_fold_case(x) != bough_fold_case(y)) return false;
    }
    return a->count && a->count == b->count;
}

static const char *new_name(NifEdit *edit, bool has_new_path, bool has_new_image) {
    NifExport *out = edit->editor->out;
    BoughTexture *texture = edit->after;
    if (has_new_image || !texture->path) return bough_nif_texture_name(out, texture, !has_new_path);
    const char *in_game = bough_nif_game_path(out, texture->path);
    return in_game ? in_game : texture->path;
}

void bough_nif_edit_texture(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    NifFile *file = editor->file;
    bool has_new_path = bough_nif_takes(edit, "path"),
         has_new_image = bough_nif_takes(edit, "encoded pixels width height");
    if (!has_new_path && !has_new_image) return;
    const char *name = new_name(edit, has_new_path, has_new_image);
    NifValue path = *bough_nif_value(nif_fields(edit->block), "file");
    const NifBlock *pixels = bough_nif_linked(file, nif_fields(edit->block), "pixels", 0);
    bool is_put = false;
    for (size_t i = 0; i < file->block_count; i++) {
        NifBlock *block = &file->blocks[i];
        if (!nif_is(block, "NiSourceTexture")) continue;
        // Another texture may have just been given the old path.
        const NifOriginal *owner = nif_first_of(editor, block);
        if (owner    ? block != edit->block
            : pixels ? bough_nif_linked(file, &block->record, "pixels", 0) != pixels
                     : !is_same_path(bough_nif_value(&block->record, "file"), &path))
            continue;
        bough_nif_put_uint(file, &block->record, "external", 1);
        is_put = bough_nif_put_text(file, &block->record, "file", name);
    }
    for (size_t i = 0; i < file->block_count; i++) {
        NifBlock *block = &file->blocks[i];
        const BoughTextureState *state =
            bough_cast(BoughTextureState, bough_nif_present(editor, nif_first_of(editor, block)));
        if (state && state->texture == edit->after && is_shader(block))
            is_put |= put_shader_path(editor, block, name);
    }
    if (!is_put) NIF_LOSE(editor->out, edit->after, "a change to a texture that no block names");
}
