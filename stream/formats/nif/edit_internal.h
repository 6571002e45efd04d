// Making, changing and writing the blocks of a NIF file. Read them with file_internal.h.
//
//     NifFile file;
//     bough_nif_start(&file, NIF_VERSION(20, 0, 0, 5), 0, 0, error);   // or bough_nif_reopen
//     NifBlock *shape = bough_nif_add_block(&file, "NiTriShape");
//     NifBlock *data = bough_nif_add_block(&file, "NiTriShapeData");
//     bough_nif_put_text(&file, nif_fields(shape), "name", "Sail");
//     bough_nif_put_link(&file, nif_fields(shape), "data", data);
//     bough_nif_put(&file, nif_fields(data), "positions", positions, 3, sizeof *positions);
//     bough_nif_put(&file, nif_fields(data), "corners", (uint16_t[]){0, 1, 2}, 3, 2);
//     bough_nif_add_root(&file, shape);
//     bool ok = bough_nif_write(&file, &bytes);
//     bough_nif_free(&file);
//
// The first failure sticks: it sets `failed` and the error, later calls do nothing and return false
// or NULL, and so does writing. So code goes straight on. A NULL record is passed over.
//
// The names of fields are in layout_*.c. Blocks and values stay where they are until the file is
// freed, and what is put is copied. A block keeps its `index`, which is what links hold, however
// many are added or removed; the written file is numbered afresh.
#pragma once

#include "file_internal.h"

// An empty file. Oblivion's numbers are 20.0.0.5, 11 and 11; Morrowind's 4.0.0.2, 0 and 0.
// Free it either way.
bool bough_nif_start(NifFile *file, uint32_t version, uint32_t user_version,
                     uint32_t bethesda_version, BoughError *error);
// bough_nif_parse outside a load, with no warnings and no limits: for bytes that were loaded
// before.
bool bough_nif_reopen(NifFile *file, const uint8_t *bytes, size_t size, BoughError *error);
// Free `bytes->data`. A file that was parsed and not changed gives the bytes that it had. Fails,
// naming block and field, if an array is not as long as its count says.
bool bough_nif_write(NifFile *file, BoughBytes *bytes);

// Blocks

// One more than the highest index.
static inline size_t nif_block_limit(const NifFile *file) {
    return file->block_count + file->added.count;
}

// NULL for NIF_NONE, and for any other index that no block has. It may be one that `is_removed`.
static inline NifBlock *nif_block(const NifFile *file, uint32_t index) {
    if (index < file->block_count) return &file->blocks[index];
    return index < nif_block_limit(file) ? file->added.items[index - file->block_count] : NULL;
}

static inline NifRecord *nif_fields(NifBlock *block) {
    return block ? &block->record : NULL;
}

// The block that item `index` of a field links to, or NULL.
NifBlock *bough_nif_linked(const NifFile *file, const NifRecord *record, const char *name,
                           size_t index);

// A new last block, with the defaults of its layout: null links, empty arrays, no rotation.
NifBlock *bough_nif_add_block(NifFile *file, const char *type);
// A new last block with the same values, whose links lead to the same blocks.
NifBlock *bough_nif_copy_block(NifFile *file, const NifBlock *original);
// Leaves it out of the written file, and out of the roots. Links to it are written as null, but a
// chain of controllers, extra data or modifiers closes up round it.
//
// An unknown block may hold links that cannot be seen. In a file that has one, no block changes its
// number: a removed block stays, with no known link to it, and a node or shape is written empty.
void bough_nif_remove_block(NifBlock *block);
// Removes the blocks that once had an owner, or are new, and now cannot be reached.
bool bough_nif_remove_orphans(NifFile *file);
bool bough_nif_add_root(NifFile *file, const NifBlock *block);

// Fields
//
// Putting a value makes it present: the flags that lead to it are set, and so is the field that
// counts it. Other fields that this brings with it get their defaults. Putting an empty array
// clears its flag, and a count that no other array shares. Of two counts the first follows, so put
// `positions` before `uvs`, and `lengths` before `strips`; and put `kind` before `keys`.
// A field that the file's version lacks is a failure; ask bough_nif_can_hold first.

bool bough_nif_can_hold(const NifRecord *record, const char *name);
// `count` items as the file has them. `stride` is the size of one, and must be the layout's.
bool bough_nif_put(NifFile *file, NifRecord *record, const char *name, const void *items,
                   size_t count, size_t stride);
// One whole number or bool, of whatever width the field has. Fails if it does not fit.
bool bough_nif_put_uint(NifFile *file, NifRecord *record, const char *name, uint32_t number);
// Counts in floats, whatever the size of an item: 3 for a vec3, 9 for a mat3.
bool bough_nif_put_floats(NifFile *file, NifRecord *record, const char *name, const float *floats,
                          size_t count);
bool bough_nif_put_text(NifFile *file, NifRecord *record, const char *name, const char *text);
// `target` may be NULL.
bool bough_nif_put_link(NifFile *file, NifRecord *record, const char *name, const NifBlock *target);
bool bough_nif_append_link(NifFile *file, NifRecord *record, const char *name,
                           const NifBlock *target);
// Makes the field `count` records long, and returns the first, or NULL. Those that it had keep
// their values but move; the rest have defaults.
NifRecord *bough_nif_put_records(NifFile *file, NifRecord *record, const char *name, size_t count);

static inline bool nif_put_float(NifFile *file, NifRecord *record, const char *name, float number) {
    return bough_nif_put_floats(file, record, name, &number, 1);
}

static inline bool nif_put_vec3(NifFile *file, NifRecord *record, const char *name, BoughVec3 v) {
    return bough_nif_put_floats(file, record, name, (float[]){v.x, v.y, v.z}, 3);
}

// Notes a failure that has set the error. Returns whether all is still well.
static inline bool nif_edited(NifFile *file, bool ok) {
    file->failed |= !ok;
    return !file->failed;
}

// Whether any block has bytes that no layout accounts for.
bool bough_nif_has_hidden_links(const NifFile *file);
