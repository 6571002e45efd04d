// Reads a block by its layout.
#include "walk_internal.h"

#include <inttypes.h>

// A union holds further volumes, so they are counted off and not descended into.
static bool count_volumes(NifFile *file, uint64_t *count) {
    enum {
        UNION = 4
    };
    static const uint32_t sizes[] = {16, 60, 32, 0, 4, 28};
    size_t start = file->at;
    *count = 0;
    for (uint64_t pending = 1; pending; pending--, ++*count) {
        NifValue value;
        if (!bough_nif_take(file, 1, 4, &value)) return false;
        uint32_t kind = nif_uint_at(&value, 0);
        if (kind == NIF_NONE) continue;
        if (kind >= BOUGH_COUNT_OF(sizes) || !sizes[kind])
            return bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                              "its bounding volume has the unknown type %" PRIu32, kind);
        if (!bough_nif_take(file, 1, sizes[kind], &value)) return false;
        if (kind == UNION) pending += nif_uint_at(&value, 0);
    }
    file->at = start;
    return true;
}

static bool read_count(NifFile *file, const NifRecord *record, const NifItem *item,
                       uint64_t *count) {
    const NifDimension *first = &item->dimensions[0];
    if (first->kind == NIF_NESTED) return count_volumes(file, count);
    if (first->kind != NIF_OWN) return *count = bough_nif_count(record, item), true;
    NifValue own;
    bool ok = bough_nif_take(file, 1, first->number, &own);
    *count = nif_uint_at(&own, 0);
    return ok;
}

static bool read_string(NifFile *file, NifValue *value) {
    if (!bough_nif_take(file, 1, 4, value)) return false;
    uint32_t index = nif_uint_at(value, 0);
    if (index != NIF_NONE && index >= file->strings.texts.count)
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "it names string %" PRIu32 ", and the header has %zu", index,
                          file->strings.texts.count);
    *value = index == NIF_NONE ? (NifValue){.stride = 1} : file->strings.texts.items[index];
    value->string = index;
    return true;
}

// Before 3.3 a link is the address that its block once had. It becomes the block's number.
static bool renumber_addresses(NifFile *file, const char *cells, NifValue *value) {
    size_t size = value->count * value->stride;
    uint8_t *copy = bough_nif_allocate(file, size, 1);
    if (!copy) return false;
    memcpy(copy, value->bytes, size);
    for (NifCells each = nif_cells(cells, size); nif_next_cell(&each);) {
        if (!nif_cell_links(each.cell)) continue;
        const uint8_t *address = value->bytes + each.offset;
        const BoughDictionaryEntry *entry = bough_dictionary_find(&file->addresses, address, 4);
        if (!entry && bough_le32(address)) {
            bough_fail(file->error, BOUGH_ERROR_INVALID,
                       "it links to the address 0x%" PRIX32 ", which no block has",
                       bough_le32(address));
            return bough_error_at_offset(file->error, (size_t)(address - file->bytes));
        }
        nif_pack(copy + each.offset, 4, entry ? (uint32_t)entry->number : NIF_NONE);
    }
    value->bytes = copy;
    return true;
}

bool bough_nif_read_links(NifFile *file, const char *cells, NifValue *value) {
    if (file->is_counting) return true;
    if (file->version < NIF_FIRST_WITH_NUMBERS && !renumber_addresses(file, cells, value))
        return false;
    for (NifCells each = nif_cells(cells, value->count * value->stride); nif_next_cell(&each);) {
        if (each.cell != NIF_LINK && each.cell != NIF_WEAK) continue;
        uint32_t index = bough_le32(value->bytes + each.offset);
        if (index < file->block_count) {
            file->blocks[index].was_owned |= each.cell == NIF_LINK;
        } else if (index != NIF_NONE) {
            bough_fail(file->error, BOUGH_ERROR_INVALID,
                       "it links to block %" PRId32 ", and the file has %zu", (int32_t)index,
                       file->block_count);
            return bough_error_at_offset(file->error,
                                         (size_t)(value->bytes - file->bytes) + each.offset);
        }
    }
    return true;
}

static bool read_bytes(NifFile *file, const NifRecord *record, const NifItem *item,
                       NifValue *value) {
    if (item->kind == NIF_STRING) return read_string(file, value);
    if (item->kind == NIF_CHARS) return bough_nif_take_counted(file, 4, 1, value);
    uint64_t count;
    NifShape shape;
    return read_count(file, record, item, &count) &&
           bough_nif_shape(file, record, item, count, &shape) &&
           bough_nif_take(file, count, shape.stride, value) &&
           (!item->has_links || bough_nif_read_links(file, item->cells, value));
}

static bool read_field(NifFile *file, NifWalk *walk) {
    NifValue read;
    if (!read_bytes(file, walk->record, walk->item, &read)) return false;
    NifValue *value = bough_nif_add_value(file, walk->record, walk->item);
    if (!value) return false;
    if (walk->item->kind != NIF_RECORDS) {
        read.earlier = value->earlier;
        read.item = value->item;
        *value = read;
        return true;
    }
    // A byte was taken for each record, which bounds the count before memory is spent on it.
    file->at -= read.count;
    if (!bough_nif_make_records(file, walk->record, value, read.count)) return false;
    bough_nif_descend(walk, value);
    return true;
}

bool bough_nif_read_record(NifFile *file, const NifType *type, NifRecord *record) {
    if (!bough_nif_register(file, type)) return false;
    *record = (NifRecord){.type = type};
    for (NifWalk walk = bough_nif_walk(record); bough_nif_step(&walk);)
        if (walk.item && !read_field(file, &walk)) return false;
    return true;
}
