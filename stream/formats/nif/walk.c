#include "walk_internal.h"

#include "../../../object/assert_internal.h"

#include <inttypes.h>

NifWalk bough_nif_walk(NifRecord *record) {
    return (NifWalk){.depth = record->type ? 1 : 0,
                     .frames = {{.record = record, .has_begun = true}}};
}

bool bough_nif_step(NifWalk *walk) {
    while (walk->depth) {
        struct NifFrame *frame = &walk->frames[walk->depth - 1];
        walk->record = frame->record;
        walk->item = NULL;
        if (!frame->has_begun) return frame->has_begun = true;
        const NifType *type = frame->record->type;
        while (frame->next < type->item_count) {
            walk->item = &type->items[frame->next++];
            if (bough_nif_is_present(frame->record, walk->item)) return true;
        }
        if (frame->more)
            *frame = (struct NifFrame){.record = frame->record + 1, .more = frame->more - 1};
        else
            walk->depth--;
    }
    return false;
}

void bough_nif_descend(NifWalk *walk, const NifValue *value) {
    if (!value->records || !value->count) return;
    BOUGH_ASSERT(walk->depth < NIF_MOST_DEPTH, "registering a type bounds its depth");
    walk->frames[walk->depth++] =
        (struct NifFrame){.record = value->records, .more = value->count - 1};
}

NifValue *bough_nif_find_value(const NifRecord *record, const char *name) {
    for (NifValue *value = record ? record->last : NULL; value; value = value->earlier)
        if (*value->item->name == *name && !strcmp(value->item->name, name)) return value;
    return NULL;
}

const NifValue *bough_nif_value(const NifRecord *record, const char *name) {
    static const NifValue nothing;
    const NifValue *value = bough_nif_find_value(record, name);
    BOUGH_ASSERT(value || bough_nif_is_field_name(name), "some layout has a field of this name");
    return value ? value : &nothing;
}

uint32_t bough_nif_variable(const NifRecord *record, const char *name) {
    const NifValue *value = *name == '^' ? bough_nif_find_value(record->outer, name + 1)
                                         : bough_nif_find_value(record, name);
    return value ? nif_uint_at(value, 0) : 0;
}

bool bough_nif_is_present(const NifRecord *record, const NifItem *item) {
    for (const NifGuard *guard = item->guard; guard; guard = guard->outer)
        if (!nif_guard_admits(guard, bough_nif_variable(record, guard->name))) return false;
    return true;
}

uint64_t bough_nif_dimension(const NifRecord *record, const NifDimension *dimension) {
    if (dimension->kind == NIF_FIXED) return dimension->number;
    if (dimension->kind == NIF_NAMED) {
        uint32_t divisor =
            dimension->divisor ? bough_nif_variable(record, dimension->divisor) : dimension->number;
        return divisor ? (bough_nif_variable(record, dimension->name) & dimension->mask) / divisor
                       : 0;
    }
    if (dimension->kind != NIF_SUM) return 1;
    const NifValue *parts = bough_nif_value(record, dimension->name);
    uint64_t sum = 0;
    for (size_t i = 0; i < parts->count; i++) sum += nif_uint_at(parts, i);
    return sum;
}

uint64_t bough_nif_count(const NifRecord *record, const NifItem *item) {
    uint64_t count = 1;
    for (uint32_t i = 0; i < item->rank; i++)
        count *= bough_nif_dimension(record, &item->dimensions[i]);
    return count;
}

static void add_cells(NifShape *shape, const char *cells) {
    memcpy(shape->cells + strlen(shape->cells), cells, strlen(cells) + 1);
    for (; *cells; cells++) shape->stride += nif_cell_size(*cells);
}

static bool shape_keys(NifFile *file, const NifRecord *record, const NifItem *item, uint64_t count,
                       NifShape *shape) {
    uint32_t kind = bough_nif_variable(record, "kind");
    const char *value = item->stride == 1 ? "B" : &"ffff"[4 - item->stride / 4];
    add_cells(shape, "f");
    for (int i = kind == NIF_HERMITE_KEYS && !item->is_rotation ? 3 : 1; i > 0; i--)
        add_cells(shape, value);
    if (kind == NIF_TCB_KEYS) add_cells(shape, "fff");
    // Some exporters leave the kind of linear keys at 0.
    return !count || kind <= NIF_TCB_KEYS || kind == NIF_STEP_KEYS ||
           bough_fail(file->error, BOUGH_ERROR_INVALID,
                      "%" PRIu32 " is no type of key; there are 1, 2, 3 and 5", kind);
}

static bool shape_vertices(NifFile *file, const NifRecord *record, uint64_t count,
                           NifShape *shape) {
    static const struct {
        uint32_t parts;
        const char *cells;
    } members[] = {{NIF_VERTEX_POSITION, "ffff"},
                   {NIF_VERTEX_UV, "ee"},
                   {NIF_VERTEX_UV2, "ee"},
                   {NIF_VERTEX_NORMAL, "BBBB"},
                   {NIF_VERTEX_NORMAL | NIF_VERTEX_TANGENT, "BBBB"},
                   {NIF_VERTEX_COLOR, "BBBB"},
                   {NIF_VERTEX_SKIN, "eeeeBBBB"},
                   {NIF_VERTEX_EYE, "f"}};
    const NifValue *format = bough_nif_value(record, "vertex_format");
    for (size_t i = 0; i < BOUGH_COUNT_OF(members); i++)
        if ((nif_vertex_parts(format) & members[i].parts) == members[i].parts)
            add_cells(shape, members[i].cells);
    uint32_t stride = 4 * (nif_uint_at(format, 0) & 15);
    if (!stride || stride != shape->stride) *shape = (NifShape){stride ? stride : 4, "x"};
    return !count || stride ||
           bough_fail(file->error, BOUGH_ERROR_INVALID, "its vertex format has a size of 0");
}

bool bough_nif_shape(NifFile *file, const NifRecord *record, const NifItem *item, uint64_t count,
                     NifShape *shape) {
    shape->stride = 0;
    *shape->cells = 0;
    if (item->kind == NIF_KEYS) return shape_keys(file, record, item, count, shape);
    if (item->kind == NIF_VERTICES) return shape_vertices(file, record, count, shape);
    add_cells(shape, item->kind == NIF_NUMBERS ? item->cells : "x");
    if (item->kind == NIF_NUMBERS) shape->stride = item->stride;
    return true;
}

NifValue *bough_nif_add_value(NifFile *file, NifRecord *record, const NifItem *item) {
    NifValue *value = bough_nif_allocate(file, 1, sizeof *value);
    if (!value) return NULL;
    *value = (NifValue){.earlier = record->last, .item = item, .string = NIF_NONE};
    return record->last = value;
}

bool bough_nif_make_records(NifFile *file, NifRecord *outer, NifValue *value, size_t count) {
    NifRecord *records = bough_nif_allocate(file, count, sizeof *records);
    if (!records) return false;
    for (size_t i = 0; i < count; i++)
        records[i] = (NifRecord){.type = value->item->type, .outer = outer};
    value->records = records;
    value->count = count;
    return true;
}
