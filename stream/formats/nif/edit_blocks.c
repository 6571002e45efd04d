// Starts files, and adds and removes their blocks.
#include "edit_internal.h"
#include "walk_internal.h"

#include <stdio.h>

static bool start_heading(NifFile *file) {
    enum {
        ROOM = 64
    };
    char version[16], *line = bough_nif_allocate(file, ROOM, 1);
    if (!line) return false;
    int length = snprintf(line, ROOM, "%s File Format, Version %s",
                          file->version <= NIF_VERSION(10, 0, 1, 2) ? "NetImmerse" : "Gamebryo",
                          bough_nif_version_text(file->version, version));
    file->heading = (NifValue){.bytes = (uint8_t *)line, .count = (size_t)length, .stride = 1};
    return true;
}

bool bough_nif_start(NifFile *file, uint32_t version, uint32_t user_version,
                     uint32_t bethesda_version, BoughError *error) {
    *file = (NifFile){.error = error,
                      .version = version,
                      .user_version = user_version,
                      .byte_order = 1,
                      .roots.stride = 4};
    if (bough_nif_has_bethesda_header(file)) {
        file->bethesda_version = bethesda_version;
        for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++)
            file->credits[i] = (NifValue){.bytes = (const uint8_t *)"", .count = 1, .stride = 1};
    }
    return nif_edited(file, start_heading(file) && bough_nif_check_version(file) &&
                                bough_nif_index_types(file));
}

typedef struct Reopening {
    NifFile *file;
    const uint8_t *bytes;
    size_t size;
} Reopening;

static bool parse(BoughReadContext *context, void *data) {
    const Reopening *reopening = data;
    return bough_nif_parse(reopening->file, context, reopening->bytes, reopening->size);
}

bool bough_nif_reopen(NifFile *file, const uint8_t *bytes, size_t size, BoughError *error) {
    *file = (NifFile){0};
    BoughLoadOptions options = {.limits = {.max_bytes = INT64_MAX, .max_objects = UINT32_MAX}};
    bool ok = bough_read_with(NULL, &options, parse, &(Reopening){file, bytes, size}, error);
    file->context = NULL;
    file->error = error;
    return nif_edited(file, ok);
}

NifBlock *bough_nif_linked(const NifFile *file, const NifRecord *record, const char *name,
                           size_t index) {
    const NifValue *links = bough_nif_value(record, name);
    return index < links->count ? nif_block(file, nif_uint_at(links, index)) : NULL;
}

static NifBlock *add_empty_block(NifFile *file, const char *type) {
    NifBlock *block = file->failed ? NULL : bough_nif_allocate(file, 1, sizeof *block);
    if (!nif_edited(file, block) || !block) return NULL;
    block->index = (uint32_t)nif_block_limit(file);
    block->was_owned = true;
    block->type_number = bough_nif_intern(file, &file->type_names, type, strlen(type));
    bool ok = block->type_number != NIF_NONE && bough_nif_identify(file, block) &&
              (BOUGH_PUSH(file->added, block) || bough_fail_memory(file->error));
    return nif_edited(file, ok) ? block : NULL;
}

NifBlock *bough_nif_add_block(NifFile *file, const char *type) {
    NifBlock *block = add_empty_block(file, type);
    if (!block) return NULL;
    block->record.type = block->type;
    bool ok = block->type ? bough_nif_register(file, block->type) &&
                                bough_nif_complete(file, &block->record)
                          : bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                                       "Bough knows no type of NIF block named '%s'", type);
    return nif_edited(file, ok) ? block : NULL;
}

// Bytes are never written to once they are a value's, so the copy shares them.
static bool copy_values(NifFile *file, NifRecord *record) {
    const NifValue *original = record->last;
    for (record->last = NULL; original; original = original->earlier) {
        NifValue *value = bough_nif_add_value(file, record, original->item);
        if (!value) return false;
        NifValue *earlier = value->earlier;
        *value = *original;
        value->earlier = earlier;
        if (!original->records) continue;
        if (!bough_nif_make_records(file, record, value, original->count)) return false;
        for (size_t i = 0; i < value->count; i++)
            value->records[i].last = original->records[i].last;
    }
    return true;
}

NifBlock *bough_nif_copy_block(NifFile *file, const NifBlock *original) {
    NifBlock *block = original ? add_empty_block(file, original->type_name) : NULL;
    if (!block) return NULL;
    block->type = original->type;
    block->record = original->record;
    block->rest = original->rest;
    bool ok = copy_values(file, &block->record);
    for (NifWalk walk = bough_nif_walk(&block->record); ok && bough_nif_step(&walk);) {
        if (walk.item)
            bough_nif_descend(&walk, bough_nif_value(walk.record, walk.item->name));
        else
            ok = copy_values(file, walk.record);
    }
    return nif_edited(file, ok) ? block : NULL;
}

void bough_nif_remove_block(NifBlock *block) {
    if (block) block->is_removed = true;
}

bool bough_nif_add_root(NifFile *file, const NifBlock *block) {
    if (file->failed || !block) return false;
    uint8_t *roots = bough_nif_allocate(file, file->roots.count + 1, 4);
    if (!roots) return nif_edited(file, false);
    if (file->roots.count) memcpy(roots, file->roots.bytes, 4 * file->roots.count);
    nif_pack(roots + 4 * file->roots.count++, 4, block->index);
    file->roots.bytes = roots;
    return true;
}

bool bough_nif_has_hidden_links(const NifFile *file) {
    for (uint32_t i = 0; i < nif_block_limit(file); i++)
        if (nif_block(file, i)->rest.count) return true;
    return false;
}

typedef struct Search {
    NifFile *file;
    bool *reached;
    uint32_t *pending;
    size_t count;
} Search;

static void reach(Search *search, uint32_t index) {
    if (!nif_block(search->file, index) || search->reached[index]) return;
    search->reached[index] = true;
    search->pending[search->count++] = index;
}

static void reach_owned(Search *search, NifBlock *block) {
    for (NifWalk walk = bough_nif_walk(&block->record); bough_nif_step(&walk);) {
        if (!walk.item || (block->is_removed && strcmp(walk.item->name, "next") != 0)) continue;
        const NifValue *value = bough_nif_value(walk.record, walk.item->name);
        bough_nif_descend(&walk, value);
        if (!walk.item->has_links) continue;
        for (NifCells each = nif_cells(walk.item->cells, value->count * value->stride);
             nif_next_cell(&each);)
            if (each.cell == NIF_LINK) reach(search, bough_le32(value->bytes + each.offset));
    }
}

bool bough_nif_remove_orphans(NifFile *file) {
    if (file->failed) return false;
    size_t limit = nif_block_limit(file);
    Search search = {.file = file,
                     .reached = bough_nif_allocate(file, limit, sizeof *search.reached),
                     .pending = bough_nif_allocate(file, limit, sizeof *search.pending)};
    if (!search.reached || !search.pending) return nif_edited(file, false);
    for (size_t i = 0; i < file->roots.count; i++) reach(&search, nif_uint_at(&file->roots, i));
    for (uint32_t i = 0; i < limit; i++)
        if (!nif_block(file, i)->was_owned) reach(&search, i);
    while (search.count) reach_owned(&search, nif_block(file, search.pending[--search.count]));
    for (uint32_t i = 0; i < limit; i++) nif_block(file, i)->is_removed |= !search.reached[i];
    return true;
}
