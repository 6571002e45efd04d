// Sequences, palettes and KF files find nodes by name, so they follow a renaming or a removal.
#include "../../../object/text/string_internal.h"
#include "export_edits_internal.h"

// What has become of the first node that had this name: its new name, "" if it has the same, or
// NULL if it is gone.
static const char *fate_of(const NifEditor *editor, const BoughDictionary *names,
                           const uint8_t *name, size_t size) {
    const BoughDictionaryEntry *entry = size ? bough_dictionary_find(names, name, size) : NULL;
    if (!entry) return "";
    const void *node = bough_nif_present(editor, entry->pointer);
    if (!node) return NULL;
    const char *now = bough_name(node);
    if (!*now)
        NIF_LOSE(editor->out, ((NifOriginal *)entry->pointer)->pristine,
                 "what finds a node by a name that it no longer has");
    return strlen(now) == size && !memcmp(now, name, size) ? "" : now;
}

// These return false if the record is to go.
static bool follow_text(NifEditor *editor, const BoughDictionary *names, NifRecord *record,
                        const char *field) {
    const NifValue *name = bough_nif_value(record, field);
    const char *fate = fate_of(editor, names, name->bytes, name->count);
    if (fate && *fate) bough_nif_put_text(editor->file, record, field, fate);
    return fate;
}

static bool follow_track(NifEditor *editor, const BoughDictionary *names, NifRecord *track) {
    NifFile *file = editor->file;
    if (!nif_has(track, "offsets")) return follow_text(editor, names, track, "node");
    NifRecord *palette = nif_fields(bough_nif_linked(file, track, "palette", 0));
    const NifValue *bytes = bough_nif_value(palette, "bytes");
    uint32_t offsets[5];
    memcpy(offsets, bough_nif_value(track, "offsets")->bytes, sizeof offsets);
    size_t size = bytes->count, length = 0;
    while (offsets[0] + length < size && bytes->bytes[offsets[0] + length]) length++;
    const char *fate = length ? fate_of(editor, names, bytes->bytes + offsets[0], length) : "";
    char *longer = fate && *fate ? bough_nif_keep(editor->out, size + strlen(fate) + 2, 1) : NULL;
    if (!longer) return fate;
    offsets[0] = (uint32_t)size + (bytes->bytes[size - 1] != 0);
    memcpy(longer, bytes->bytes, size);
    size = (size_t)(bough_put_text(longer + offsets[0], fate) + 1 - longer);
    bough_nif_put(file, palette, "bytes", longer, size, 1);
    bough_nif_put(file, track, "offsets", offsets, 5, 4);
    return true;
}

// Names may repeat in a palette, so its links decide.
static bool follow_entry(NifEditor *editor, const BoughDictionary *names, NifRecord *entry) {
    const NifBlock *object = bough_nif_linked(editor->file, entry, "object", 0);
    if (object && object->is_removed) return false;
    follow_text(editor, names, entry, "name");
    return true;
}

static void follow_records(NifEditor *editor, const BoughDictionary *names, NifBlock *block,
                           const char *field,
                           bool (*follow)(NifEditor *, const BoughDictionary *, NifRecord *)) {
    const NifValue *list = bough_nif_value(&block->record, field);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (follow(editor, names, &list->records[i]))
            list->records[kept++].last = list->records[i].last;
    if (kept < list->count) bough_nif_put_records(editor->file, &block->record, field, kept);
}

// The k-th string names the target of the k-th controller.
static void follow_helper(NifEditor *editor, const BoughDictionary *names, NifBlock *helper) {
    NifFile *file = editor->file;
    NifBlock *extra = bough_nif_linked(file, &helper->record, "extra", 0);
    NifBlock *controller = bough_nif_linked(file, &helper->record, "controller", 0);
    size_t listed = bough_nif_value(&helper->record, "extras")->count;
    for (size_t i = 0; i < file->block_count && controller;
         i++, extra = bough_nif_linked(file, nif_fields(extra), "next", 0)) {
        if (i < listed) extra = bough_nif_linked(file, &helper->record, "extras", i);
        if (!nif_is(extra, "NiStringExtraData")) continue;
        const NifValue *name = bough_nif_value(&extra->record, "string");
        size_t before = name->count;
        if (!follow_text(editor, names, &extra->record, "string"))
            bough_nif_remove_block(controller);
        if (controller->is_removed) bough_nif_remove_block(extra);
        if (name->count != before && nif_has(&extra->record, "size"))
            bough_nif_put_uint(file, &extra->record, "size", (uint32_t)name->count + 4);
        controller = bough_nif_linked(file, &controller->record, "next", 0);
    }
}

void bough_nif_edit_names(NifEditor *editor) {
    BoughDictionary names = {0};
    for (size_t i = 0; i < editor->origin->count; i++) {
        NifOriginal *original = &editor->origin->objects[i];
        const char *name = bough_name(original->pristine);
        if (!*name || !bough_is(original->pristine, BOUGH_TYPE(BoughNode))) continue;
        BoughDictionaryEntry *entry = bough_dictionary_entry(&names, name, strlen(name));
        if (nif_had_memory(editor->out, entry) && entry && !entry->pointer)
            entry->pointer = original;
    }
    for (size_t i = 0; i < editor->file->block_count && nif_is_well(editor->out); i++) {
        NifBlock *block = &editor->file->blocks[i];
        if (nif_is(block, "NiSequence")) {
            follow_text(editor, &names, &block->record, "accumulation_root");
            follow_records(editor, &names, block, "tracks", follow_track);
        }
        if (nif_is(block, "NiDefaultAVObjectPalette"))
            follow_records(editor, &names, block, "entries", follow_entry);
        if (nif_is(block, "NiSequenceStreamHelper")) follow_helper(editor, &names, block);
    }
    bough_free(names.entries);
}
