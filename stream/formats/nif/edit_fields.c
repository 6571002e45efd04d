// Puts values in records, and keeps counts and flags in step with them.
#include "../../../object/containers/sizes_internal.h"
#include "edit_internal.h"
#include "walk_internal.h"

#include <float.h>
#include <stdlib.h>

static void fill_defaults(const NifItem *item, const char *cells, uint8_t *bytes, size_t size) {
    const char *initial = item->initial && *item->initial != '#' ? item->initial : "0";
    const char *at = initial;
    for (NifCells each = nif_cells(cells, size); nif_next_cell(&each);) {
        uint32_t bits = nif_cell_links(each.cell) ? NIF_NONE : (uint32_t)strtoll(at, NULL, 0);
        if (each.cell == NIF_F32) {
            float number = *at == 'n' ? -FLT_MAX : strtof(at, NULL);
            memcpy(&bits, &number, sizeof bits);
        }
        nif_pack(bytes + each.offset, nif_cell_size(each.cell), bits);
        at = strchr(at, ',') ? strchr(at, ',') + 1 : initial;
    }
}

static bool give_default(NifFile *file, NifRecord *record, NifValue *value, uint64_t count) {
    const NifItem *item = value->item;
    value->is_default = item->kind != NIF_RECORDS || !count;
    if (item->kind == NIF_RECORDS)
        return bough_nif_make_records(file, record, value, bough_as_size(count));
    NifShape shape;
    if (!bough_nif_shape(file, record, item, count, &shape)) return false;
    uint8_t *bytes = bough_nif_allocate(file, bough_as_size(count), shape.stride);
    if (!bytes) return false;
    fill_defaults(item, shape.cells, bytes, (size_t)count * shape.stride);
    value->bytes = bytes;
    value->count = (size_t)count;
    value->stride = shape.stride;
    return true;
}

static void drop_absent(NifRecord *record) {
    for (NifValue **link = &record->last; *link;)
        if (bough_nif_is_present(record, (*link)->item))
            link = &(*link)->earlier;
        else
            *link = (*link)->earlier;
}

static bool complete_field(NifFile *file, NifWalk *walk) {
    const NifItem *item = walk->item;
    NifValue *value = bough_nif_find_value(walk->record, item->name);
    uint64_t count = nif_counts_itself(item) ? item->dimensions[0].kind == NIF_NESTED
                                             : bough_nif_count(walk->record, item);
    if (!value || (value->is_default && value->count != count)) {
        if (!value) value = bough_nif_add_value(file, walk->record, item);
        if (!value || !give_default(file, walk->record, value, count)) return false;
    }
    bough_nif_descend(walk, value);
    return true;
}

bool bough_nif_complete(NifFile *file, NifRecord *record) {
    drop_absent(record);
    for (NifWalk walk = bough_nif_walk(record); bough_nif_step(&walk);) {
        if (!walk.item)
            drop_absent(walk.record);
        else if (!complete_field(file, &walk))
            return false;
    }
    return true;
}

// Of the items with this name, the one that is present, or else the first.
static const NifItem *item_named(const NifRecord *record, const char *name) {
    const NifItem *first = NULL;
    for (size_t i = 0; record && record->type && i < record->type->item_count; i++) {
        const NifItem *item = &record->type->items[i];
        if (strcmp(item->name, name) != 0) continue;
        if (bough_nif_is_present(record, item)) return item;
        if (!first) first = item;
    }
    return first;
}

bool bough_nif_can_hold(const NifRecord *record, const char *name) {
    return item_named(record, name);
}

static bool refuse(NifFile *file, const NifRecord *record, const char *name, const char *fault) {
    char version[16];
    return bough_fail(file->error, BOUGH_ERROR_INVALID, "`%s` of a %s in version %s %s", name,
                      record->type ? record->type->layout->name : "block of unknown layout",
                      bough_nif_version_text(file->version, version), fault);
}

static const NifItem *item_to_put(NifFile *file, const NifRecord *record, const char *name) {
    if (file->failed || !record) return NULL;
    const NifItem *item = item_named(record, name);
    nif_edited(file, item || refuse(file, record, name, "does not exist"));
    return item;
}

static NifValue *value_for(NifFile *file, NifRecord *record, const NifItem *item) {
    NifValue *value = bough_nif_find_value(record, item->name);
    if (!value) value = bough_nif_add_value(file, record, item);
    if (value) value->item = item, value->is_default = false;
    return value;
}

static bool store(NifFile *file, NifRecord *record, const NifItem *item, const void *items,
                  size_t count, uint32_t stride) {
    uint8_t *bytes = bough_nif_allocate(file, count, stride);
    NifValue *value = bytes ? value_for(file, record, item) : NULL;
    if (!value) return false;
    if (count) memcpy(bytes, items, count * stride);
    value->bytes = bytes;
    value->count = (size_t)count;
    value->stride = stride;
    return true;
}

static bool fits(uint64_t number, uint32_t width) {
    return !(number >> 8 * width);
}

// Sets a count or a flag on behalf of `cause`.
static bool set_variable(NifFile *file, NifRecord *record, const char *name, uint64_t number,
                         const NifItem *cause) {
    NifRecord *holder = *name == '^' ? record->outer : record;
    const NifItem *item = item_named(holder, name + (*name == '^'));
    if (!fits(number, item->stride))
        return refuse(file, record, cause->name, "cannot have that many items");
    uint8_t bytes[4];
    nif_pack(bytes, item->stride, (uint32_t)number);
    return store(file, holder, item, bytes, 1, item->stride);
}

// The nearest number to `number` that the guard admits, if there is one to choose.
static uint32_t admitted(const NifGuard *guard, uint32_t number) {
    uint32_t operand = guard->operand;
    if (guard->sign == '&')
        return guard->negated ? number & ~operand : number | (operand & -operand);
    if (guard->sign == '=' && guard->negated) return operand ? number : 1;
    if (guard->sign == '=' || guard->negated) return operand;
    return guard->sign == '>' ? operand + 1 : operand - 1;
}

static bool make_present(NifFile *file, NifRecord *record, const NifItem *item) {
    for (const NifGuard *guard = item->guard; guard; guard = guard->outer) {
        uint32_t number = bough_nif_variable(record, guard->name);
        if (nif_guard_admits(guard, number)) continue;
        number = admitted(guard, number);
        if (!nif_guard_admits(guard, number))
            return refuse(file, record, item->name, "is ruled out by an earlier field");
        if (!set_variable(file, record, guard->name, number, item)) return false;
    }
    return true;
}

static bool shares_count(const NifRecord *record, const NifItem *item) {
    const char *name = item->dimensions[0].name;
    for (size_t i = 0; i < record->type->item_count; i++) {
        const NifItem *other = &record->type->items[i];
        for (uint32_t j = 0; j < other->rank && other != item; j++)
            if (other->dimensions[j].name && !strcmp(other->dimensions[j].name, name)) return true;
    }
    return false;
}

static bool is_flagged(const NifItem *item) {
    return item->guard && item->guard->is_flag;
}

static bool set_count(NifFile *file, NifRecord *record, const NifItem *item, size_t count) {
    const NifDimension *first = &item->dimensions[0];
    if (first->kind == NIF_OWN && !fits(count, first->number))
        return refuse(file, record, item->name, "cannot have that many items");
    if (nif_counts_itself(item)) return true;
    bool is_optional = !count && is_flagged(item);
    if (first->kind == NIF_NAMED && !(is_optional && shares_count(record, item))) {
        uint64_t width = item->rank > 1 ? bough_nif_dimension(record, &item->dimensions[1]) : 1;
        uint64_t unit = first->divisor ? bough_nif_variable(record, first->divisor) : first->number;
        uint64_t number = width ? count / width * unit : 0;
        if (number > first->mask)
            return refuse(file, record, item->name, "cannot have that many items");
        number |= bough_nif_variable(record, first->name) & ~first->mask;
        if (!set_variable(file, record, first->name, number, item)) return false;
    }
    return is_optional || bough_nif_count(record, item) == count ||
           refuse(file, record, item->name, "cannot have that number of items");
}

// All that goes with the item's having `count` items.
static bool make_room(NifFile *file, NifRecord *record, const NifItem *item, size_t count) {
    bool is_text = item->kind == NIF_CHARS || item->kind == NIF_STRING;
    if (((count || is_text) && !make_present(file, record, item)) ||
        !set_count(file, record, item, count))
        return false;
    for (size_t i = 0; i < record->type->item_count; i++) {
        const NifItem *other = &record->type->items[i];
        if (other->initial && *other->initial == '#' && !strcmp(other->initial + 1, item->name) &&
            !set_variable(file, record, other->name, count, item))
            return false;
    }
    return count || is_text || !is_flagged(item) ||
           set_variable(file, record, item->guard->name, 0, item);
}

static bool put(NifFile *file, NifRecord *record, const NifItem *item, const void *items,
                size_t count, size_t stride) {
    NifShape shape;
    if (!bough_nif_shape(file, record, item, count, &shape)) return false;
    if (item->kind == NIF_RECORDS || (count && stride != shape.stride))
        return refuse(file, record, item->name, "has items of another size");
    if (!make_room(file, record, item, count) ||
        !store(file, record, item, items, count, shape.stride))
        return false;
    if (item->kind == NIF_STRING) {
        NifValue *value = bough_nif_find_value(record, item->name);
        value->string = count ? bough_nif_intern(file, &file->strings, items, count) : NIF_NONE;
        if (count && value->string == NIF_NONE) return false;
    }
    return bough_nif_complete(file, record);
}

bool bough_nif_put(NifFile *file, NifRecord *record, const char *name, const void *items,
                   size_t count, size_t stride) {
    const NifItem *item = item_to_put(file, record, name);
    return item && nif_edited(file, put(file, record, item, items, count, stride));
}

bool bough_nif_put_uint(NifFile *file, NifRecord *record, const char *name, uint32_t number) {
    const NifItem *item = item_to_put(file, record, name);
    if (!item) return false;
    if (item->kind != NIF_NUMBERS || item->stride > 4 || *item->cells == NIF_F32 ||
        !fits(number, item->stride))
        return nif_edited(file, refuse(file, record, name, "cannot hold that number"));
    uint8_t bytes[4];
    nif_pack(bytes, item->stride, number);
    return nif_edited(file, put(file, record, item, bytes, 1, item->stride));
}

bool bough_nif_put_floats(NifFile *file, NifRecord *record, const char *name, const float *floats,
                          size_t count) {
    const NifItem *item = item_to_put(file, record, name);
    NifShape shape;
    if (!item || !nif_edited(file, bough_nif_shape(file, record, item, count, &shape)))
        return false;
    if (shape.cells[strspn(shape.cells, "f")] || 4 * count % shape.stride)
        return nif_edited(file, refuse(file, record, name, "is not that many floats"));
    return nif_edited(file,
                      put(file, record, item, floats, 4 * count / shape.stride, shape.stride));
}

bool bough_nif_put_text(NifFile *file, NifRecord *record, const char *name, const char *text) {
    return bough_nif_put(file, record, name, text, text ? strlen(text) : 0, 1);
}

static const NifItem *link_to_put(NifFile *file, const NifRecord *record, const char *name) {
    const NifItem *item = item_to_put(file, record, name);
    bool ok = item && nif_edited(file, (item->has_links && item->stride == 4) ||
                                           refuse(file, record, name, "is not a link"));
    return ok ? item : NULL;
}

bool bough_nif_put_link(NifFile *file, NifRecord *record, const char *name,
                        const NifBlock *target) {
    return link_to_put(file, record, name) &&
           bough_nif_put_uint(file, record, name, target ? target->index : NIF_NONE);
}

bool bough_nif_append_link(NifFile *file, NifRecord *record, const char *name,
                           const NifBlock *target) {
    if (!link_to_put(file, record, name)) return false;
    const NifValue *links = bough_nif_value(record, name);
    uint8_t *longer = bough_allocate(links->count + 1, 4);
    if (!longer) return nif_edited(file, bough_fail_memory(file->error));
    if (links->count) memcpy(longer, links->bytes, 4 * links->count);
    nif_pack(longer + 4 * links->count, 4, target ? target->index : NIF_NONE);
    bool ok = bough_nif_put(file, record, name, longer, links->count + 1, 4);
    bough_free(longer);
    return ok;
}

static void move_record(NifRecord *to, const NifRecord *from) {
    to->last = from->last;
    for (const NifValue *value = to->last; value; value = value->earlier)
        for (size_t i = 0; value->records && i < value->count; i++) value->records[i].outer = to;
}

static bool put_records(NifFile *file, NifRecord *record, const NifItem *item, size_t count) {
    if (item->kind != NIF_RECORDS) return refuse(file, record, item->name, "is not of records");
    NifValue *value = make_room(file, record, item, count) ? value_for(file, record, item) : NULL;
    if (!value) return false;
    NifValue former = *value;
    if (count != former.count) {
        if (!bough_nif_make_records(file, record, value, count)) return false;
        for (size_t i = 0; i < count && i < former.count; i++)
            move_record(&value->records[i], &former.records[i]);
    }
    return bough_nif_complete(file, record);
}

NifRecord *bough_nif_put_records(NifFile *file, NifRecord *record, const char *name, size_t count) {
    const NifItem *item = item_to_put(file, record, name);
    return item && nif_edited(file, put_records(file, record, item, count)) && count
               ? bough_nif_value(record, name)->records
               : NULL;
}
