// The tree of records: its memory, its failures and its values.
#include "document_internal.h"

#include "../../../object/size_internal.h"

#include <float.h>
#include <libdeflate.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    BLOCK_SIZE = 1 << 15
};

void fbx_document_free(FbxDocument *document) {
    for (size_t i = 0; i < document->blocks.count; i++) bough_free(document->blocks.items[i]);
    bough_free(document->blocks.items);
    libdeflate_free_decompressor(document->inflater);
}

bool fbx_fail(FbxDocument *document, const FbxRecord *record, const char *format, ...) {
    if (document->failed) return false;
    document->failed = true;
    BoughError *error = document->context->error;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_fail(error, BOUGH_ERROR_INVALID, "%s", cause);
    if (!record) return false;
    const FbxRecord *object = record;
    while (object->parent && object->parent->parent && object->parent->parent->parent)
        object = object->parent;
    const char *name = *fbx_text(object, 0) ? fbx_text(object, 0) : fbx_text(object, 1);
    if (*name) bough_error_in_part(error, "'%.200s'", name);
    return document->is_text ? bough_error_at_line(error, record->place, 0)
                             : bough_error_at_offset(error, record->place);
}

bool fbx_fail_memory(FbxDocument *document) {
    return !document->failed && fbx_check(document, bough_fail_memory(document->context->error));
}

bool fbx_check(FbxDocument *document, bool ok) {
    if (!ok) document->failed = true;
    return !document->failed;
}

bool fbx_charge(FbxDocument *document, uint64_t count, uint64_t size) {
    return !document->failed &&
           fbx_check(document,
                     bough_read_charge_bytes(document->context, fbx_product(count, size)));
}

bool fbx_work(FbxDocument *document, uint64_t steps) {
    document->work = bough_capped_sum(document->work, steps);
    if (document->failed || document->work <= document->most_work) return !document->failed;
    return fbx_check(document,
                     bough_fail(document->context->error, BOUGH_ERROR_LIMIT,
                                "its polygons, links and keys need more than %llu steps of work, "
                                "the limit for its size and `max_bytes`",
                                (unsigned long long)document->most_work));
}

static void *allocate(FbxDocument *document, size_t count, size_t size) {
    void *memory = bough_allocate(count ? count : 1, size);
    if (!memory) fbx_fail_memory(document);
    return memory;
}

void *fbx_scratch(FbxDocument *document, size_t count, size_t size) {
    uint64_t used = bough_capped_sum(document->scratch_used, fbx_product(count, size));
    uint64_t unpaid = used > document->scratch_paid ? used - document->scratch_paid : 0;
    if (!fbx_charge(document, unpaid, 1)) return NULL;
    document->scratch_used = used;
    document->scratch_paid += unpaid;
    return allocate(document, count, size);
}

static void *add_block(FbxDocument *document, size_t count, size_t size) {
    void *block = fbx_charge(document, count, size) ? allocate(document, count, size) : NULL;
    if (block && FBX_PUSH(document, document->blocks, block)) return block;
    bough_free(block);
    return NULL;
}

void *fbx_allocate(FbxDocument *document, size_t count, size_t size) {
    if (document->failed) return NULL;
    if (fbx_product(count, size) > BLOCK_SIZE / 8) return add_block(document, count, size);
    size_t wanted = (count * size + 7) / 8 * 8;
    if (wanted >= document->spare_size) {
        document->spare = add_block(document, BLOCK_SIZE, 1);
        document->spare_size = BLOCK_SIZE;
        if (!document->spare) return NULL;
    }
    void *memory = document->spare;
    document->spare += wanted;
    document->spare_size -= wanted;
    return memory;
}

char *fbx_copy_text(FbxDocument *document, const void *text, size_t length) {
    char *copy = fbx_allocate(document, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

FbxRecord *fbx_add_record(FbxDocument *document, FbxRecord *parent, const void *name, size_t length,
                          size_t place) {
    const char *copy = fbx_copy_text(document, name, length);
    FbxRecord *record = fbx_allocate(document, 1, sizeof *record);
    if (!record) return NULL;
    *record = (FbxRecord){.name = copy, .parent = parent, .place = place};
    *(parent->last ? &parent->last->next : &parent->first) = record;
    parent->child_count++;
    return parent->last = record;
}

bool fbx_is_among(const char *text, const char *const *list) {
    while (*list && !fbx_same(*list, text)) list++;
    return *list;
}

static FbxRecord *named_from(FbxRecord *record, const char *name) {
    while (record && !fbx_same(record->name, name)) record = record->next;
    return record;
}

FbxRecord *fbx_child(const FbxRecord *record, const char *name) {
    return record ? named_from(record->first, name) : NULL;
}

FbxRecord *fbx_next(const FbxRecord *record, const char *name) {
    return record ? named_from(record->next, name) : NULL;
}

const char *fbx_text(const FbxRecord *record, size_t index) {
    bool is_text = record && index < record->value_count && record->values[index].kind == FBX_TEXT;
    return is_text ? record->values[index].text : "";
}

static double number_of(const FbxValue *value) {
    if (value->kind == FBX_INTEGER || value->kind == FBX_LETTER) return (double)value->integer;
    return value->kind == FBX_REAL ? value->real : NAN;
}

double fbx_number(const FbxRecord *record, size_t index, double fallback) {
    double number = record && index < record->value_count ? number_of(&record->values[index]) : NAN;
    return fabs(number) <= FLT_MAX ? number : fallback;
}

static double *gather_values(FbxDocument *document, const FbxRecord *record, size_t *count) {
    double *items = fbx_allocate(document, record->value_count, sizeof *items);
    for (size_t i = 0; items && i < record->value_count; i++) {
        if (record->values[i].kind > FBX_LETTER) {
            fbx_fail(document, record, "item %zu of this array is not a number", i);
            return NULL;
        }
        items[i] = number_of(&record->values[i]);
    }
    *count = record->value_count;
    return items;
}

static double *gather_announced(FbxDocument *document, const FbxRecord *record, size_t *count) {
    const FbxRecord *inner = fbx_child(record, "a");
    size_t found = inner ? inner->value_count : 0;
    if ((double)found != fbx_number(record, 0, -1))
        fbx_fail(document, record, "'%.60s' has %zu numbers, and not the %.0f that it states",
                 record->name, found, fbx_number(record, 0, 0));
    return gather_values(document, inner ? inner : &(FbxRecord){0}, count);
}

FbxNumbers fbx_numbers(FbxDocument *document, FbxRecord *record) {
    if (!record || document->failed) return (FbxNumbers){0};
    if (record->numbers.items) return record->numbers;
    size_t count = 0;
    double *items = record->is_announced ? gather_announced(document, record, &count)
                    : record->value_count && record->values->kind == FBX_ARRAY
                        ? fbx_unpack_array(document, record, &count)
                        : gather_values(document, record, &count);
    if (!items) return (FbxNumbers){0};
    record->numbers = (FbxNumbers){items, count, false};
    for (size_t i = 0; i < count; i++) {
        if (fabs(items[i]) <= FLT_MAX) continue;
        items[i] = 0;
        record->numbers.mended = true;
    }
    return record->numbers;
}
