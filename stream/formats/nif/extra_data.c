// Extra data becomes user data, under its name or else the name of its type.
#include "../../../object/containers/vector_internal.h"
#include "../../../object/user_data.h"
#include "import_internal.h"

void *bough_nif_note(NifImport *import, void *object, const char *key, const char *text) {
    BoughUserData *entry = object ? nif_new(import, BoughUserData) : NULL;
    bough_nif_set_text(import, entry, "name", key);
    bough_nif_set_text(import, entry, "text", text);
    bough_nif_append(import, object, "user_data", entry);
    return entry;
}

static void add_entry(NifImport *import, void *object, const char *key, const NifRecord *record) {
    void *entry = bough_nif_note(import, object, key, bough_nif_text(import, record, "string"));
    bough_nif_attribute(import, entry, nif_block_of(record), NULL);
    const NifValue *bytes = bough_nif_value(record, "bytes");
    bough_nif_array(import, entry, "bytes", bytes->bytes, bytes->count * bytes->stride, 1);
    const NifValue *integers = bough_nif_value(record, "integers");
    const NifValue *floats = bough_nif_value(record, nif_has(record, "time") ? "time" : "floats");
    size_t count = integers->count + floats->count;
    double *numbers = bough_nif_array(import, entry, "numbers", NULL, count, 1);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = integers->count ? (double)nif_uint_at(integers, i) : nif_float_at(floats, i);
}

// Strings and text keys get an entry each.
void bough_nif_add_extra_block(NifImport *import, void *object, const NifBlock *block) {
    if (!block) return;
    bool has_marks = nif_has(&block->record, "marks");
    if (has_marks && !nif_slot(import, block)->kept)
        bough_nif_check_memory(import, BOUGH_PUSH(import->text_keys, block));
    const char *key = bough_nif_text(import, nif_of(nif_keep(import, block)), "name");
    if (!*key) key = block->type_name;
    const NifValue *parts = bough_nif_value(&block->record, has_marks ? "marks" : "strings");
    for (size_t i = 0; i < parts->count && !import->failed; i++)
        add_entry(import, object, key, &parts->records[i]);
    if (!parts->count) add_entry(import, object, key, &block->record);
}

void bough_nif_add_extra_data(NifImport *import, const NifBlock *block, void *object) {
    const NifValue *extras = bough_nif_value(&block->record, "extras");
    for (size_t i = 0; i < extras->count && bough_nif_spend(import, 1); i++)
        bough_nif_add_extra_block(import, object,
                                  bough_nif_peek(import, block, extras, i, "NiExtraData"));
    NifChain chain = {.block = block, .link = "extra", .type = "NiExtraData"};
    for (const NifBlock *extra; (extra = bough_nif_next(import, &chain));)
        bough_nif_add_extra_block(import, object, extra);
}
