// Edits of nodes, of the tree, and of extra data.
#include "../../../object/user_data.h"
#include "../../../scene/light.h"
#include "export_edits_internal.h"

#include <math.h>

static const char SHARED[] = "that only one place of a block with several parents was changed";

static void note_if_shared(const NifEdit *edit) {
    size_t places = 0;
    for (const NifOriginal *each = nif_first_of(edit->editor, edit->block); each;
         each = nif_next_of(edit->editor, each))
        places += bough_is(bough_nif_present(edit->editor, each), BOUGH_TYPE(BoughNode));
    if (places > 1) NIF_LOSE(edit->editor->out, edit->after, "%s", SHARED);
}

static NifBlock *add_branch(NifEditor *editor, BoughNode *top) {
    NifExport *out = editor->out;
    const BoughScene *scene = bough_nif_present(editor, editor->origin->objects);
    BoughAffine root = bough_node_local(scene->root),
                above = bough_node_compute_world(bough_node_parent(top));
    if (bough_affine_invert(&root, &root)) above = bough_affine_mul(&root, &above);
    bough_nif_plan(out, (BoughObject *)top, &above);
    NifBlock *block = bough_nif_export_nodes(out);
    bough_nif_export_animation(out, NIF_ALL_MOTION);
    return block;
}

static bool has_link(const NifValue *links, const NifBlock *block) {
    for (size_t i = 0; i < links->count; i++)
        if (nif_uint_at(links, i) == block->index) return true;
    return false;
}

// What the import did not place stays: empty slots, and blocks that Bough does not know.
static void gather_children(NifEdit *edit, const NifValue *had, NifNumbers *links) {
    NifEditor *editor = edit->editor;
    bool has_slots = nif_is(edit->block, "NiSwitchNode");
    for (size_t i = 0; i < bough_node_child_count(edit->after) && nif_is_well(editor->out); i++) {
        BoughNode *child = bough_node_child(edit->after, i);
        const NifOriginal *original = nif_original(&editor->index, child);
        NifBlock *block = nif_block_for(editor->out, child);
        bool was_here =
            original && bough_node_parent((BoughNode *)original->pristine) == edit->before;
        if (was_here && nif_is(block, "NiLight") && !has_link(had, block))
            continue; // only an effect
        if (was_here && !block) {
            size_t slot = 0;
            while (bough_node_child(edit->before, slot) != (BoughNode *)original->pristine) slot++;
            if (has_slots) nif_had_memory(editor->out, BOUGH_PUSH(*links, nif_uint_at(had, slot)));
            continue;
        }
        nif_add_link(editor->out, links, block ? block : add_branch(editor, child));
    }
    for (size_t i = 0; !has_slots && i < bough_node_child_count(edit->before); i++) {
        const BoughNode *child = bough_node_child(edit->before, i);
        if (!nif_source_of(editor, child) && !nif_present_of(editor, child))
            NIF_LOSE(editor->out, child, "the removal of a node that has no block of its own");
    }
    for (size_t i = 0; !has_slots && i < had->count; i++)
        if (!nif_first_of(editor, nif_block(editor->file, nif_uint_at(had, i))))
            nif_had_memory(editor->out, BOUGH_PUSH(*links, nif_uint_at(had, i)));
}

// A skinned mesh that was added may have put shapes on the root meanwhile.
static void keep_added(NifEdit *edit, size_t from, NifNumbers *links) {
    const NifValue *now = bough_nif_value(&edit->block->record, "children");
    for (size_t i = from; i < now->count; i++)
        nif_had_memory(edit->editor->out, BOUGH_PUSH(*links, nif_uint_at(now, i)));
}

// The nodes of a KF file are stand-ins, and export_edit_names.c follows their removal.
static void edit_roots(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    NifFile *file = editor->file;
    bool has_nodes = false;
    for (size_t i = 0; i < file->roots.count; i++)
        has_nodes |= nif_is(nif_block(file, nif_uint_at(&file->roots, i)), "NiAVObject");
    for (size_t i = 0; !has_nodes && i < bough_node_child_count(edit->after); i++)
        if (!nif_original(&editor->index, bough_node_child(edit->after, i))) return;
    if (!bough_nif_takes(edit, "children") || !has_nodes) return;
    NifNumbers links = {0};
    gather_children(edit, &file->roots, &links);
    file->roots.count = 0;
    for (size_t i = 0; i < links.count; i++)
        bough_nif_add_root(file, nif_block(file, links.items[i]));
    bough_free(links.items);
}

void bough_nif_edit_children(NifEdit *edit) {
    if (!bough_node_parent(edit->before) && !edit->block) edit_roots(edit);
    if (!nif_is(edit->block, "NiNode")) {
        // What was moved here would vanish from its old place too.
        if (edit->block && bough_node_child_count(edit->after) && bough_nif_takes(edit, "children"))
            bough_nif_refuse(edit->editor, edit->after,
                             "a shape, camera or light can have no children there");
        return;
    }
    if (!bough_nif_takes(edit, "children")) return;
    note_if_shared(edit);
    NifValue had = *bough_nif_value(&edit->block->record, "children");
    NifNumbers links = {0};
    gather_children(edit, &had, &links);
    keep_added(edit, had.count, &links);
    nif_put_links(edit->editor->file, &edit->block->record, "children", &links);
}

static bool is_even(BoughVec3 scale) {
    return scale.x == scale.y && scale.y == scale.z;
}

static bool edit_transform(NifEdit *edit) {
    NifFile *file = edit->editor->file;
    NifRecord *record = &edit->block->record;
    BoughVec3 scale = bough_node_scale(edit->after);
    bool moves = bough_nif_takes(edit, "translation"), scales = bough_nif_takes(edit, "scale");
    bool turns = bough_nif_takes(edit, "rotation");
    if (bough_nif_takes(edit, "matrix") || !is_even(scale) || (scales && scale.x < 0)) {
        BoughAffine local = bough_node_local(edit->after);
        bough_nif_put_placement(edit->editor->out, record, &local, edit->after);
        return true;
    }
    if (moves) nif_put_vec3(file, record, "translation", bough_node_translation(edit->after));
    if (scales) nif_put_float(file, record, "scale", scale.x);
    if (turns) {
        BoughAffine matrix,
            turn = bough_affine_compose(bough_vec3(0, 0, 0),
                                        bough_quat_normalize(bough_node_rotation(edit->after)),
                                        bough_vec3(1, 1, 1));
        bough_get_floats(edit->after, "matrix", matrix.rows[0], 12);
        turn = bough_affine_mul(&turn, &matrix);
        float rotation[9];
        for (size_t i = 0; i < 9; i++) rotation[i] = turn.rows[i / 3][i % 3];
        bough_nif_put_floats(file, record, "rotation", rotation, 9);
    }
    return moves || scales || turns;
}

static bool edit_visibility(NifEdit *edit) {
    NifRecord *record = &edit->block->record;
    if (nif_is(edit->block, "RootCollisionNode") || !bough_nif_takes(edit, "visible")) return false;
    bool shown = bough_node_visible(edit->after);
    if (shown && !(nif_uint(record, "flags") & 1) && !nif_has(record, "on"))
        NIF_LOSE(edit->editor->out, edit->after, "showing what games hide by its name");
    bough_nif_put_uint(edit->editor->file, record, "flags",
                       (nif_uint(record, "flags") & ~1U) | !shown);
    if (nif_has(record, "on")) bough_nif_put_uint(edit->editor->file, record, "on", shown);
    return true;
}

static NifBlock *try_kind(NifEdit *edit, const BoughNode *node) {
    NifExport *out = edit->editor->out;
    out->file = &edit->editor->trial;
    NifBlock *block = bough_nif_add_block(out->file, edit->block->type_name);
    bough_nif_put_kind(out, block, node);
    out->file = edit->editor->file;
    return block;
}

static bool edit_kind(NifEdit *edit) {
    static const char *const kinds[][2] = {{"NiLight", "color specular intensity"},
                                           {"NiDirectionalLight", "ambient"},
                                           {"NiPointLight", "ambient attenuation"},
                                           {"NiSpotLight", "spot_angle spot_exponent"},
                                           {"NiCamera", "projection fov height aspect near far"},
                                           {"NiBillboardNode", "mode rigid"},
                                           {"NiSwitchNode", "index"}};
    if (nif_is(edit->block, "NiLODNode")) {
        bool changes = bough_nif_takes(edit, "center ranges units squared");
        if (changes) bough_nif_put_kind(edit->editor->out, edit->block, edit->after);
        return changes;
    }
    bool changes = false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++)
        changes |= nif_is(edit->block, kinds[i][0]) && bough_nif_takes(edit, kinds[i][1]);
    if (changes && !bough_nif_merge(edit->editor, edit->block, try_kind(edit, edit->before),
                                    try_kind(edit, edit->after)))
        NIF_LOSE(edit->editor->out, edit->after, "a change to a %s",
                 bough_type_name(bough_type_of(edit->after)));
    return changes;
}

static void edit_lights(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    if (!nif_is(edit->block, "NiNode") || !bough_nif_takes(edit, "lights")) return;
    for (size_t i = 0; i < bough_list_count(edit->before, "lights"); i++) {
        const void *light = bough_list_at(edit->before, "lights", i);
        NifBlock *block = nif_source_of(editor, light);
        if (!block || bough_nif_list_has(editor, edit->after, "lights", light)) continue;
        bough_nif_relink(editor, edit->block, "effects", block, NULL);
        bough_nif_relink(editor, block, "reach", edit->block, NULL);
    }
    for (size_t i = 0; i < bough_list_count(edit->after, "lights"); i++) {
        NifBlock *block = nif_block_for(editor->out, bough_list_at(edit->after, "lights", i));
        if (block && !has_link(bough_nif_value(&edit->block->record, "effects"), block))
            bough_nif_append_link(editor->file, &edit->block->record, "effects", block);
    }
}

void bough_nif_edit_node(NifEdit *edit) {
    const BoughNode *parent = bough_node_parent(edit->before);
    if (!edit->block) {
        if (parent && !nif_source_of(edit->editor, parent) && *bough_name(edit->before))
            bough_nif_takes(edit, "name"); // a stand-in
        return;
    }
    bool changes = bough_nif_takes(edit, "name");
    if (changes)
        bough_nif_put_text(edit->editor->file, &edit->block->record, "name",
                           bough_name(edit->after));
    changes |= edit_transform(edit);
    changes |= edit_visibility(edit);
    changes |= edit_kind(edit);
    if (changes) note_if_shared(edit);
    edit_lights(edit);
}

void bough_nif_edit_user_data_list(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    if (!nif_is(edit->block, "NiObjectNET") || !bough_nif_takes(edit, "user_data")) return;
    for (size_t i = 0; i < bough_list_count(edit->before, "user_data"); i++) {
        const void *entry = bough_list_at(edit->before, "user_data", i);
        NifBlock *extra = nif_source_of(editor, entry);
        if (!extra || bough_nif_list_has(editor, edit->after, "user_data", entry)) continue;
        if (!bough_nif_is_gone(editor, extra)) {
            NIF_LOSE(editor->out, edit->after, "the removal of part of a block of extra data");
            continue;
        }
        bough_nif_relink(editor, edit->block, "extras", extra, NULL);
        bough_nif_remove_block(extra);
    }
    for (size_t i = 0; i < bough_list_count(edit->after, "user_data"); i++) {
        const BoughObject *entry = bough_list_at(edit->after, "user_data", i);
        if (bough_nif_list_has(editor, edit->before, "user_data", entry)) continue;
        if (!strcmp(bough_name(entry), "NiTextKeyExtraData") && editor->marked != edit->after)
            NIF_LOSE(editor->out, edit->after, "new text keys");
        bough_nif_add_user_data(editor->out, edit->block, entry);
    }
    if (editor->marked == edit->after)
        bough_nif_add_extra(editor->out, edit->block,
                            bough_nif_own_text_keys(editor->out, edit->after));
}

// Numbers go back where there are as many as before, and they fit.
static void edit_numbers(NifEdit *edit, NifRecord *record) {
    const BoughArray *array = ((BoughUserData *)edit->after)->numbers;
    const double *numbers = bough_array_data(array);
    const char *name = nif_has(record, "integers") ? "integers"
                       : nif_has(record, "time")   ? "time"
                                                   : "floats";
    const NifValue *had = bough_nif_value(record, name);
    size_t count = bough_array_length(array);
    uint8_t *bytes =
        count && count == had->count ? bough_nif_keep(edit->editor->out, count, 4) : NULL;
    for (size_t i = 0; bytes && i < count; i++) {
        float number = (float)numbers[i];
        if (*name == 'i' && !(numbers[i] >= 0 && numbers[i] < ldexp(1, 8 * (int)had->stride) &&
                              numbers[i] == floor(numbers[i])))
            return;
        memcpy(bytes + i * had->stride,
               *name == 'i' ? (void *)&(uint32_t){(uint32_t)numbers[i]} : &number, had->stride);
    }
    if (bytes && bough_nif_takes(edit, "numbers"))
        bough_nif_put(edit->editor->file, record, name, bytes, count, had->stride);
}

void bough_nif_edit_user_data(NifEdit *edit) {
    if (!edit->block) return;
    NifFile *file = edit->editor->file;
    NifRecord *record = &edit->block->record;
    const NifValue *parts = bough_nif_value(record, nif_has(record, "marks") ? "marks" : "strings");
    size_t place = 0;
    for (const NifOriginal *each = nif_first_of(edit->editor, edit->block);
         parts->count && each != edit->original; each = nif_next_of(edit->editor, each))
        place++;
    if (parts->count)
        record = &parts->records[place % parts->count];
    else if (bough_nif_can_hold(record, "name") && bough_nif_takes(edit, "name"))
        bough_nif_put_text(file, record, "name", bough_name(edit->after));
    const char *text = ((BoughUserData *)edit->after)->text;
    if (bough_nif_can_hold(record, "string") && bough_nif_takes(edit, "text")) {
        if (nif_has(record, "size"))
            bough_nif_put_uint(file, record, "size", (uint32_t)(text ? strlen(text) : 0) + 4);
        bough_nif_put_text(file, record, "string", text);
    }
    edit_numbers(edit, record);
}
