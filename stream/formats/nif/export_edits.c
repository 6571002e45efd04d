// Finds what has changed since the load, and hands it out by type.
#include "../../../controllers/clip.h"
#include "../../../object/array_internal.h"
#include "../../../object/object_internal.h"
#include "../../../object/user_data.h"
#include "export_edits_internal.h"

void *bough_nif_present(const NifEditor *editor, const NifOriginal *original) {
    void *object = original ? bough_weak_get(original->present) : NULL;
    return object && bough_map_find(&editor->reach.positions, object) ? object : NULL;
}

bool bough_nif_is_same(const NifEditor *editor, const void *before, const void *after) {
    const NifOriginal *original = nif_original(&editor->index, before);
    return before == after || (original && original == nif_original(&editor->index, after));
}

bool bough_nif_list_has(const NifEditor *editor, const void *owner, const char *list,
                        const void *item) {
    BoughLinks links = bough_links(owner, bough_type_field(bough_type_of(owner), list, NULL));
    for (size_t i = 0; i < links.count; i++)
        if (bough_nif_is_same(editor, bough_links_at(links, i), item)) return true;
    return false;
}

bool bough_nif_is_gone(const NifEditor *editor, const NifBlock *block) {
    for (const NifOriginal *each = nif_first_of(editor, block); each;
         each = nif_next_of(editor, each))
        if (bough_nif_present(editor, each)) return false;
    return true;
}

bool bough_nif_same_array(const BoughArray *a, const BoughArray *b) {
    return a == b || (a && b && a->rows == b->rows && a->width == b->width &&
                      !memcmp(bough_array_data(a), bough_array_data(b),
                              bough_array_length(a) * bough_element_size(a->element)));
}

// A weak link to what has been removed is part of that removal.
static bool same_links(const NifEditor *editor, BoughLinks before, BoughLinks after) {
    for (size_t i = 0; i < before.count || i < after.count; i++) {
        const void *old = i < before.count ? bough_links_at(before, i) : NULL;
        const void *new = i < after.count ? bough_links_at(after, i) : NULL;
        if (!bough_nif_is_same(editor, old, new) &&
            !(before.weak && !new && !nif_present_of(editor, old)))
            return false;
    }
    return true;
}

static bool has_changed(const NifEdit *edit, const BoughField *field) {
    const void *a = bough_value(edit->before, field), *b = bough_value(edit->after, field);
    if (field->kind == BOUGH_KIND_TEXT) {
        const char *old = *(char *const *)a, *new = *(char *const *)b;
        return strcmp(old ? old : "", new ? new : "") != 0;
    }
    if (field->kind == BOUGH_KIND_ARRAY)
        return !bough_nif_same_array(*(BoughArray *const *)a, *(BoughArray *const *)b);
    if (field->kind > BOUGH_KIND_ARRAY)
        return !same_links(edit->editor, bough_links(edit->before, field),
                           bough_links(edit->after, field));
    return memcmp(a, b, bough_kind_size(field->kind)) != 0;
}

bool bough_nif_takes(NifEdit *edit, const char *names) {
    const BoughType *type = bough_type_of(edit->after);
    bool any = false;
    for (size_t i = 0, count = bough_type_field_count(type); i < count; i++) {
        if (!edit->changed[i]) continue;
        const char *name = bough_type_field_name(type, bough_type_field_at(type, i));
        size_t length = strlen(name);
        for (const char *at = names; (at = strstr(at, name)); at += length)
            if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' '))
                edit->changed[i] = false, any = true;
    }
    return any;
}

void bough_nif_refuse(NifEditor *editor, const void *object, const char *what) {
    if (nif_is_well(editor->out))
        nif_edited(editor->file, bough_fail(editor->file->error, BOUGH_ERROR_UNSUPPORTED,
                                            "'%.100s' cannot go back into its NIF: %s",
                                            bough_name(object), what));
}

void bough_nif_relink(NifEditor *editor, NifBlock *owner, const char *list, const NifBlock *old,
                      const NifBlock *new) {
    const NifValue *had = bough_nif_value(nif_fields(owner), list);
    NifNumbers links = {0};
    for (size_t i = 0; i < had->count; i++) {
        uint32_t link = nif_uint_at(had, i);
        if (link != old->index || new)
            nif_had_memory(editor->out, BOUGH_PUSH(links, link == old->index ? new->index : link));
    }
    if (had->count) nif_put_links(editor->file, &owner->record, list, &links);
}

static bool same_value(const NifValue *a, const NifValue *b) {
    return a->count == b->count && (!a->count || !memcmp(a->bytes, b->bytes, a->count * a->stride));
}

// The parts of a texture's transform mean something only together.
static bool is_uv_part(const char *name) {
    static const char *const parts[] = {"offset", "tiling", "turn", "method", "pivot"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++)
        if (!strcmp(name, parts[i])) return true;
    return false;
}

// Of flags, the bits that differ; but of several that make one number, all.
static uint32_t changed_bits(const NifRecord *record, const char *name, uint32_t bits) {
    static const struct {
        const char *type;
        uint32_t masks[6];
    } numbers[] = {{"NiBillboardNode", {0x60}},
                   {"NiVertexColorProperty", {0x30}},
                   {"NiAlphaProperty", {0x1E, 0x1E0}},
                   {"NiStencilProperty", {0xE, 0x70, 0x380, 0xC00, 0x7000}},
                   {"NiTexturingProperty", {0xE}}};
    if (!strcmp(name, "packed"))
        return (bits & 0xFF ? 0xFFU : 0) | (bits & 0xF00 ? 0xF00U : 0) | (bits & 0xF000);
    for (size_t i = 0; i < BOUGH_COUNT_OF(numbers); i++)
        for (size_t k = 0; nif_is(nif_block_of(record), numbers[i].type) && numbers[i].masks[k];
             k++)
            if (bits & numbers[i].masks[k]) bits |= numbers[i].masks[k];
    return bits;
}

// All but nested records. `before` may be NULL.
static bool merge_values(NifFile *file, NifRecord *target, const NifRecord *before,
                         const NifRecord *after) {
    bool any = false, moves_uvs = false;
    for (const NifValue *value = after->last; value; value = value->earlier)
        moves_uvs |= is_uv_part(value->item->name) &&
                     !same_value(value, bough_nif_value(before, value->item->name));
    for (size_t i = 0; i < after->type->item_count; i++) {
        const char *name = after->type->items[i].name;
        const NifValue *old = bough_nif_value(before, name), *new = bough_nif_value(after, name);
        if (new->item != &after->type->items[i] || new->item->kind == NIF_RECORDS ||
            !strcmp(name, "slots") || (same_value(old, new) && !(moves_uvs && is_uv_part(name))))
            continue;
        any = true;
        if (before && (!strcmp(name, "flags") || !strcmp(name, "packed"))) {
            uint32_t bits = changed_bits(after, name, nif_uint_at(old, 0) ^ nif_uint_at(new, 0));
            bough_nif_put_uint(file, target, name,
                               (nif_uint(target, name) & ~bits) | (nif_uint_at(new, 0) & bits));
        } else {
            bough_nif_put(file, target, name, new->bytes, new->count, new->stride);
        }
    }
    return any;
}

bool bough_nif_merge(NifEditor *editor, NifBlock *target, const NifBlock *before,
                     const NifBlock *after) {
    if (!nif_edited(editor->file, !editor->trial.failed) || !target || !before || !after)
        return true;
    bool any = merge_values(editor->file, &target->record, &before->record, &after->record);
    for (const NifValue *value = after->record.last; value; value = value->earlier) {
        if (value->item->kind != NIF_RECORDS || value->count != 1) continue;
        NifRecord *own = bough_nif_put_records(editor->file, &target->record, value->item->name, 1);
        if (own)
            any |= merge_values(editor->file, own, nif_record(&before->record, value->item->name),
                                value->records);
    }
    return any;
}

// In three rounds: new nodes need blocks before anything links to them, and a property must be
// copied for one of its users before it is changed for the rest.
static const struct {
    int round;
    const BoughType *type;
    void (*edit)(NifEdit *edit);
} editors[] = {
    {0, BOUGH_TYPE(BoughNode), bough_nif_edit_children},
    {1, BOUGH_TYPE(BoughNode), bough_nif_edit_node},
    {1, BOUGH_TYPE(BoughNode), bough_nif_edit_state_list},
    {1, BOUGH_TYPE(BoughMesh), bough_nif_edit_mesh},
    {1, BOUGH_TYPE(BoughGeometry), bough_nif_edit_geometry},
    {1, BOUGH_TYPE(BoughSkin), bough_nif_edit_skin},
    {1, BOUGH_TYPE(BoughControllable), bough_nif_edit_user_data_list},
    {1, BOUGH_TYPE(BoughUserData), bough_nif_edit_user_data},
    {1, BOUGH_TYPE(BoughControllable), bough_nif_edit_controller_list},
    {1, BOUGH_TYPE(BoughScene), bough_nif_edit_clip_list},
    {1, BOUGH_TYPE(BoughClip), bough_nif_edit_clip},
    {1, BOUGH_TYPE(BoughController), bough_nif_edit_keys},
    {2, BOUGH_TYPE(BoughState), bough_nif_edit_state},
    {2, BOUGH_TYPE(BoughTexture), bough_nif_edit_texture},
};

static void index_blocks(NifEditor *editor) {
    const NifOrigin *origin = editor->origin;
    for (size_t i = 0; i < editor->file->block_count; i++) {
        const NifBlock *block = &editor->file->blocks[i];
        bool has_keys = nif_is(block, "NiTimeController") || nif_is(block, "NiInterpolator");
        const NifBlock *data =
            has_keys ? bough_nif_linked(editor->file, &block->record, "data", 0) : NULL;
        if (data) editor->data_users[data->index]++;
    }
    for (size_t i = origin->count; i--;) {
        const NifOriginal *original = &origin->objects[i];
        NifBlock *block = nif_block(editor->file, original->block);
        void *present = bough_nif_present(editor, original);
        if (bough_is(original->pristine, BOUGH_TYPE(BoughNode)) && *bough_name(original->pristine))
            bough_nif_claim(editor->out, &editor->out->node_names,
                            bough_name(present ? present : original->pristine));
        if (!block) continue;
        editor->next_of_block[i] = editor->first_of_block[original->block];
        editor->first_of_block[original->block] = i + 1;
        nif_note_block(editor->out, original->pristine, block);
        bough_nif_note_model(editor->out, original->pristine);
        if (present) nif_note_block(editor->out, present, block);
    }
}

// Returns whether anything has changed. An edit has no `after` if its object is gone.
static bool find_edits(NifEditor *editor, NifEdit *edits) {
    bool any = false;
    for (size_t i = 0; i < editor->origin->count; i++) {
        const NifOriginal *original = &editor->origin->objects[i];
        NifEdit edit = {editor, original, original->pristine, bough_nif_present(editor, original),
                        .block = nif_block(editor->file, original->block)};
        const BoughType *type = bough_type_of(edit.before);
        size_t count = bough_type_field_count(type);
        edit.changed = edit.after ? bough_nif_keep(editor->out, count, sizeof *edit.changed) : NULL;
        for (size_t k = 0; edit.changed && k < count; k++)
            any |= edit.changed[k] = has_changed(&edit, bough_type_field_at(type, k));
        edits[i] = edit;
    }
    return any;
}

static void name_the_rest(NifExport *out, const NifEdit *edit) {
    const BoughType *type = bough_type_of(edit->after);
    const BoughController *controller = bough_cast(BoughController, edit->after);
    const void *place =
        controller && !*bough_name(controller) ? bough_controller_target(controller) : edit->after;
    for (size_t i = 0; i < bough_type_field_count(type); i++)
        if (edit->changed[i])
            NIF_LOSE(out, place, "a change to %s.%s", bough_type_name(type),
                     bough_type_field_name(type, bough_type_field_at(type, i)));
}

// A Morrowind model that had no text keys takes those of a KF file, with its timeline.
static void choose_marks(NifEditor *editor, const NifEdit *scene) {
    const BoughNode *node = NULL;
    if (editor->file->version == NIF_MORROWIND && !bough_nif_find_text_keys(scene->before, &node) &&
        bough_nif_find_text_keys(scene->after, &node) == 1 &&
        nif_is(nif_source_of(editor, node), "NiObjectNET") &&
        bough_nif_marks_all_clips(editor->out, scene->after, node))
        editor->marked = node;
}

static void apply(NifEditor *editor, NifEdit *edits) {
    NifExport *out = editor->out;
    size_t count = editor->origin->count;
    index_blocks(editor);
    choose_marks(editor, edits);
    NifBlock *root = nif_source_of(editor, ((BoughScene *)edits->before)->root);
    out->root = nif_is(root, "NiNode") ? root : NULL;
    if (bough_nif_takes(edits, "root"))
        bough_nif_refuse(editor, ((BoughScene *)edits->before)->root,
                         "it is no longer the scene's root");
    for (int round = 0; round < 3; round++)
        for (size_t i = 0; i < count; i++)
            for (size_t k = 0; k < BOUGH_COUNT_OF(editors) && edits[i].after && nif_is_well(out);
                 k++)
                if (editors[k].round == round && bough_is(edits[i].after, editors[k].type))
                    editors[k].edit(&edits[i]);
    for (size_t i = 0; i < count && nif_is_well(out); i++) {
        if (edits[i].after)
            name_the_rest(out, &edits[i]);
        else if (nif_is(edits[i].block, "NiAVObject") &&
                 bough_is(edits[i].before, BOUGH_TYPE(BoughNode)) &&
                 bough_nif_is_gone(editor, edits[i].block))
            bough_nif_remove_block(edits[i].block);
    }
    bough_nif_edit_names(editor);
    bough_nif_remove_orphans(editor->file);
}

void bough_nif_export_edits(NifExport *out, BoughScene *scene) {
    NifFile *file = out->file;
    NifEditor editor = {out, file, .origin = bough_nif_origin(scene)};
    size_t count = editor.origin->count;
    NifEdit *edits = bough_nif_keep(out, count, sizeof *edits);
    editor.first_of_block = bough_nif_keep(out, file->block_count, sizeof(size_t));
    editor.data_users = bough_nif_keep(out, file->block_count, sizeof(size_t));
    editor.next_of_block = bough_nif_keep(out, count, sizeof(size_t));
    out->originals = &editor.index;
    if (nif_had_memory(out, bough_nif_index_origin(editor.origin, &editor.index) &&
                                bough_reach(&editor.reach, &scene->base, NULL, NULL)) &&
        find_edits(&editor, edits) && nif_is_well(out)) {
        if (nif_edited(file, bough_nif_start(&editor.trial, file->version, file->user_version,
                                             file->bethesda_version, file->error)))
            apply(&editor, edits);
        bough_nif_free(&editor.trial);
    }
    out->originals = NULL;
    bough_free(editor.index.entries);
    bough_free(editor.new_data.entries);
    bough_reach_free(&editor.reach);
}
