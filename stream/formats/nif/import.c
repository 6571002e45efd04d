// What every part of the import uses: new objects, links between blocks, and names.
#include "../../../object/array_internal.h"
#include "../../../object/clone.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "import_internal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "arrays of floats are copied as they are");

bool bough_nif_check(NifImport *import, bool ok) {
    import->failed |= !ok;
    return !import->failed;
}

bool bough_nif_check_memory(NifImport *import, bool ok) {
    if (!ok && !import->failed) bough_fail_memory(import->error);
    return bough_nif_check(import, ok);
}

void bough_nif_fail(NifImport *import, const NifBlock *block, const char *format, ...) {
    if (import->failed) return;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_fail(import->error, BOUGH_ERROR_INVALID, "%s", cause);
    bough_nif_check(import, bough_nif_blame(import->file, block));
}

void bough_nif_warn(NifImport *import, const NifBlock *block, const char *format, ...) {
    if (import->failed || nif_slot(import, block)->warned) return;
    nif_slot(import, block)->warned = true;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_read_warn(import->context, "block %" PRIu32 " (%s): %s", block->index, block->type_name,
                    cause);
}

bool bough_nif_spend(NifImport *import, uint64_t objects) {
    return !import->failed &&
           bough_nif_check(import, bough_read_charge_objects(import->context, objects));
}

bool bough_nif_spend_bytes(NifImport *import, uint64_t bytes) {
    return !import->failed &&
           bough_nif_check(import, bough_read_charge_bytes(import->context, bytes));
}

static void *hold(NifImport *import, void *object) {
    if (bough_nif_check(import, object) &&
        bough_nif_check_memory(import, BOUGH_PUSH(import->made, object)))
        return object;
    bough_release(object);
    return NULL;
}

void *bough_nif_new(NifImport *import, const BoughType *type) {
    return bough_nif_spend(import, 1) ? hold(import, bough_object_new(type, import->error)) : NULL;
}

void *bough_nif_clone(NifImport *import, const void *object) {
    if (!object || !bough_nif_spend(import, 1)) return NULL;
    BoughCloneOptions options = {.share_resources = true};
    return hold(import, bough_clone(object, &options, import->error));
}

void *bough_nif_scratch(NifImport *import, size_t count, size_t size) {
    void *memory = import->failed ? NULL : bough_nif_allocate(import->file, count, size);
    bough_nif_check(import, memory);
    return memory;
}

const char *bough_nif_text(NifImport *import, const NifRecord *record, const char *name) {
    const NifValue *value = bough_nif_value(record, name);
    const char *text =
        import->failed ? NULL : bough_nif_copy_text(import->file, value->bytes, value->count);
    return bough_nif_check(import, text) && text ? text : "";
}

void *bough_nif_array(NifImport *import, void *object, const char *field, const void *data,
                      size_t rows, size_t width) {
    if (import->failed || !object || !rows || !width) return NULL;
    BoughElement element = bough_type_field(bough_type_of(object), field, NULL)->element;
    size_t size = bough_element_size(element);
    void *array = bough_read_charge_bytes(import->context, (uint64_t)rows * width * size) &&
                          bough_set_array(object, field, data, rows, width, import->error)
                      ? bough_edit_array(object, field, import->error)
                      : NULL;
    bough_nif_check(import, array);
    return array;
}

void bough_nif_set_text(NifImport *import, void *object, const char *field, const char *text) {
    if (!import->failed && object && text && *text)
        bough_nif_check(import, bough_read_charge_bytes(import->context, strlen(text)) &&
                                    bough_set_text(object, field, text, import->error));
}

void bough_nif_set_link(NifImport *import, void *object, const char *field, void *target) {
    if (!import->failed && object && target)
        bough_nif_check(import, bough_set_link(object, field, target, import->error));
}

void bough_nif_append(NifImport *import, void *object, const char *field, void *target) {
    if (!import->failed && object && target)
        bough_nif_check(import, bough_list_append(object, field, target, import->error));
}

const NifBlock *bough_nif_peek(NifImport *import, const NifBlock *from, const NifValue *links,
                               size_t index, const char *type) {
    uint32_t target = index < links->count ? nif_uint_at(links, index) : UINT32_MAX;
    if (target >= import->file->block_count || import->failed) return NULL;
    const NifBlock *block = &import->file->blocks[target];
    if (nif_is(block, type)) return block;
    if (block->type)
        bough_nif_warn(import, from,
                       "its link to block %" PRIu32 " is ignored: that is a %s, not a %s", target,
                       block->type_name, type);
    return NULL;
}

const NifBlock *bough_nif_follow(NifImport *import, const NifBlock *from, const char *link,
                                 const char *type) {
    const NifValue *links = bough_nif_value(nif_of(from), link);
    return nif_keep(import, bough_nif_peek(import, from, links, 0, type));
}

// A controller of an unknown type still starts with its link to the next.
static const NifBlock *past_unknown_controllers(NifImport *import, NifChain *chain) {
    const NifFile *file = import->file;
    NifValue link = *bough_nif_value(nif_of(chain->block), chain->link);
    for (uint32_t index; link.count && (index = nif_uint_at(&link, 0)) < file->block_count;) {
        const NifBlock *block = &file->blocks[index];
        if (block->type || block->size < 4 || strcmp(chain->type, "NiTimeController") != 0 ||
            chain->steps++ > file->block_count || !bough_nif_spend(import, 1))
            break;
        link.bytes = file->bytes + block->offset;
    }
    return bough_nif_peek(import, chain->block, &link, 0, chain->type);
}

const NifBlock *bough_nif_next(NifImport *import, NifChain *chain) {
    const NifBlock *next = past_unknown_controllers(import, chain);
    if (!next || !bough_nif_spend(import, 1)) return NULL;
    // Brent's method: a ring comes back to a block that was noted at a power of two.
    if (next == chain->noted) {
        bough_nif_fail(import, next, "its chain of links to the next comes back to it");
        return NULL;
    }
    if (++chain->steps >= chain->note_at) chain->noted = next, chain->note_at = 2 * chain->steps;
    chain->link = "next";
    return chain->block = next;
}

void **bough_nif_name(NifImport *import, BoughDictionary *names, const char *name) {
    if (import->failed) return NULL;
    BoughDictionaryEntry *entry = bough_dictionary_entry(names, name, strlen(name));
    return bough_nif_check_memory(import, entry) ? &entry->pointer : NULL;
}

void *bough_nif_named(const BoughDictionary *names, const char *name) {
    const BoughDictionaryEntry *entry = bough_dictionary_find(names, name, strlen(name));
    return entry ? entry->pointer : NULL;
}

void bough_nif_remember(NifImport *import, const void *object, const void *source) {
    BoughMapEntry *entry = object ? bough_map_entry(&import->sources, object) : NULL;
    if (entry) entry->pointer = (void *)source;
    bough_nif_check_memory(import, entry || !object);
}

const void *bough_nif_recall(const NifImport *import, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&import->sources, object) : NULL;
    return entry ? entry->pointer : NULL;
}
