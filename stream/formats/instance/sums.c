// Checksums of a source's objects, by which a save tells what has been edited since it was read.
// They leave out fields at their defaults, so a field that a later release adds changes none.
#include "instance_internal.h"

#include <libdeflate.h>

// With no bytes libdeflate would start again.
static uint32_t add_bytes(uint32_t sum, const void *bytes, size_t size) {
    return size ? libdeflate_crc32(sum, bytes, size) : sum;
}

static uint32_t add_text(uint32_t sum, const char *text) {
    return add_bytes(sum, text, strlen(text) + 1);
}

static uint32_t add_links(uint32_t sum, const BoughSourceTables *tables, BoughLinks links) {
    for (size_t i = 0; i < links.count; i++) {
        uint32_t number = bough_part_number(tables, bough_links_at(links, i));
        sum = add_bytes(sum, &number, sizeof number);
    }
    return sum;
}

static uint32_t add_value(uint32_t sum, const BoughField *field, const void *value) {
    if (bough_kind_is_plain(field->kind))
        return add_bytes(sum, value, bough_kind_size(field->kind));
    if (field->kind == BOUGH_KIND_TEXT) return add_text(sum, *(char *const *)value);
    const BoughArray *array = *(BoughArray *const *)value;
    sum = add_bytes(sum, &array->width, sizeof array->width);
    return add_bytes(sum, bough_array_data(array), bough_array_bytes(array));
}

static bool is_unset(const BoughObject *object, const BoughField *field) {
    const void *value = bough_value(object, field);
    if (field->kind == BOUGH_KIND_WEAK) return !bough_weak_target(*(BoughWeak *const *)value);
    if (bough_kind_is_list(field->kind)) return !bough_list_size(value);
    // An inner instance's path changes when the folder is moved.
    if (field->kind == BOUGH_KIND_TEXT && bough_is(object, BOUGH_TYPE(BoughInstance)) &&
        value == &((const BoughInstance *)object)->source)
        return true;
    return bough_kind_is_plain(field->kind)
               ? bough_values_equal(object, object->type->runtime->prototype, field)
               : !*(void *const *)value;
}

static void add_object(BoughPartSums *sums, const BoughSourceTables *tables,
                       const BoughObject *object) {
    BoughFieldSet fields = object->type->runtime->fields;
    for (size_t f = 0; f < fields.count; f++) {
        const BoughField *field = fields.items[f];
        if (is_unset(object, field)) continue;
        if (bough_kind_is_link(field->kind))
            sums->links =
                add_links(add_text(sums->links, field->name), tables, bough_links(object, field));
        else
            sums->values =
                add_value(add_text(sums->values, field->name), field, bough_value(object, field));
    }
}

static bool is_part(const BoughObject *object, void *tables) {
    return bough_part_number(tables, object) != BOUGH_NO_PART;
}

BoughArray *bough_source_sums(BoughSource *source) {
    const BoughSourceTables *tables = bough_source_tables(source);
    BoughReach rest = {.sharing = true};
    BoughArray *array = tables && bough_reach(&rest, &source->scene->base, is_part, source->tables)
                            ? bough_array_new(BOUGH_ELEMENT_UINT, tables->count + 1, 2, NULL)
                            : NULL;
    BoughPartSums *sums = array ? bough_array_to_write(array) : NULL;
    for (size_t i = 0; sums && i < tables->count; i++)
        if (tables->parts[i].object) add_object(&sums[i], tables, tables->parts[i].object);
    for (size_t i = 0; sums && i < rest.objects.count; i++)
        add_object(&sums[tables->count], tables, rest.objects.items[i]);
    bough_reach_free(&rest);
    return array;
}
