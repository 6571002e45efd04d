// What the readers, the writers and the editor of blocks share: going through a record's fields.
#pragma once

#include "file_internal.h"

enum {
    NIF_MOST_DEPTH = 8, // of records in records; the layouts decide it, not the file
};

// The steps through a record, depth first. Whether a field is there is decided when it is reached,
// so a reader can fill the record as it goes.
typedef struct NifWalk {
    // The step: a field of `record`, or with a NULL `item` the start of one of an array's records.
    NifRecord *record;
    const NifItem *item;
    size_t depth; // 1 for the outermost record's fields

    struct NifFrame {
        NifRecord *record;
        size_t next, more;
        bool has_begun;
    } frames[NIF_MOST_DEPTH];
} NifWalk;

NifWalk bough_nif_walk(NifRecord *record);
bool bough_nif_step(NifWalk *walk);
// Makes the records of this value, if it has any, the next steps.
void bough_nif_descend(NifWalk *walk, const NifValue *value);

static inline bool nif_guard_admits(const NifGuard *guard, uint32_t number) {
    bool holds = guard->sign == '='   ? number == guard->operand
                 : guard->sign == '<' ? number < guard->operand
                 : guard->sign == '>' ? number > guard->operand
                                      : (number & guard->operand) != 0;
    return holds != guard->negated;
}

// NULL if the record has none.
NifValue *bough_nif_find_value(const NifRecord *record, const char *name);
// The number that a guard or a dimension names.
uint32_t bough_nif_variable(const NifRecord *record, const char *name);
bool bough_nif_is_present(const NifRecord *record, const NifItem *item);
// What the record's other fields call for. A count that is the array's own is taken as 1.
uint64_t bough_nif_dimension(const NifRecord *record, const NifDimension *dimension);
uint64_t bough_nif_count(const NifRecord *record, const NifItem *item);
// Whether it is the array that says how long it is, and no other field.
static inline bool nif_counts_itself(const NifItem *item) {
    return item->kind == NIF_CHARS || item->kind == NIF_STRING ||
           item->dimensions[0].kind == NIF_OWN || item->dimensions[0].kind == NIF_NESTED;
}

// What one of an array's items is made of, which for keys and vertices other fields decide.
typedef struct NifShape {
    uint32_t stride;
    char cells[40];
} NifShape;

// Fails if there are to be items and those fields make no sense.
bool bough_nif_shape(NifFile *file, const NifRecord *record, const NifItem *item, uint64_t count,
                     NifShape *shape);

// The numbers of an array, in order.
typedef struct NifCells {
    const char *cells, *next;
    size_t offset, size; // in bytes: of the number at hand, and of the array
    char cell;
} NifCells;

static inline NifCells nif_cells(const char *cells, size_t size) {
    return (NifCells){.cells = cells, .next = cells, .size = size};
}

static inline bool nif_next_cell(NifCells *cells) {
    if (cells->cell) cells->offset += nif_cell_size(cells->cell);
    if (!*cells->next) cells->next = cells->cells;
    cells->cell = *cells->next++;
    return cells->offset < cells->size;
}

static inline void nif_pack(uint8_t *bytes, uint32_t size, uint32_t number) {
    for (uint32_t i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

// Adds an empty value for the item. NULL, with the error set, if memory runs out.
NifValue *bough_nif_add_value(NifFile *file, NifRecord *record, const NifItem *item);
// Gives a value that many records, which have no values yet.
bool bough_nif_make_records(NifFile *file, NifRecord *outer, NifValue *value, size_t count);

// Fills in the type's items. bough_nif_register does this, and the rest of the checks.
bool bough_nif_compile(NifFile *file, NifType *type);
// Gives a record, and those in it, just the fields that its counts and flags call for.
bool bough_nif_complete(NifFile *file, NifRecord *record);
