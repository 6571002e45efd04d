// Writes a file's blocks as a NIF: the header with its tables, the blocks, and the footer.
#include "edit_internal.h"
#include "walk_internal.h"

#include <inttypes.h>

typedef struct Writer {
    NifFile *file;
    BOUGH_VECTOR(uint8_t) out;
    BOUGH_VECTOR(NifBlock *) blocks; // as they are written
    uint32_t *links;                 // what a link to each index is written as
    bool *is_root;                   // by index
    size_t sizes_at;
} Writer;

static void put_bytes(Writer *writer, const void *bytes, size_t size) {
    if (!size || writer->file->failed) return;
    if (!BOUGH_RESERVE(writer->out, writer->out.count + size)) {
        nif_edited(writer->file, bough_fail_memory(writer->file->error));
        return;
    }
    memcpy(writer->out.items + writer->out.count, bytes, size);
    writer->out.count += size;
}

static void put_number(Writer *writer, uint32_t width, size_t number) {
    uint8_t bytes[4];
    nif_pack(bytes, width, (uint32_t)number);
    put_bytes(writer, bytes, width);
}

static void put_counted(Writer *writer, uint32_t width, const NifValue *value) {
    put_number(writer, width, value->count);
    put_bytes(writer, value->bytes, value->count * value->stride);
}

static void put_line(Writer *writer, const NifValue *line) {
    put_bytes(writer, line->bytes, line->count);
    put_number(writer, 1, '\n');
}

static void put_mark(Writer *writer, const char *mark) {
    put_number(writer, 4, strlen(mark));
    put_bytes(writer, mark, strlen(mark));
}

static uint32_t written_link(const Writer *writer, uint32_t index, bool owns) {
    const NifFile *file = writer->file;
    const NifBlock *block = nif_block(file, index);
    if (!block && file->version >= NIF_FIRST_WITH_NUMBERS) return index;
    for (size_t steps = 0; owns && block && block->is_removed && steps < nif_block_limit(file);
         steps++)
        block = bough_nif_linked(file, &block->record, "next", 0);
    if (block && !block->is_removed) return writer->links[block->index];
    return file->version < NIF_FIRST_WITH_NUMBERS ? 0 : NIF_NONE;
}

static void put_items(Writer *writer, const NifValue *value) {
    size_t start = writer->out.count, size = value->count * value->stride;
    put_bytes(writer, value->bytes, size);
    if (!value->item->has_links || writer->file->failed) return;
    for (NifCells each = nif_cells(value->item->cells, size); nif_next_cell(&each);) {
        if (!nif_cell_links(each.cell)) continue;
        uint8_t *link = writer->out.items + start + each.offset;
        nif_pack(link, 4, written_link(writer, bough_le32(link), each.cell == NIF_LINK));
    }
}

// One volume, and the parts of each union.
static uint64_t volumes_called_for(const NifValue *volumes) {
    uint64_t count = 1;
    for (size_t i = 0; i < volumes->count && i < count; i++)
        count += nif_uint(&volumes->records[i], "parts");
    return count;
}

static bool agrees(NifFile *file, const NifRecord *record, const NifValue *value) {
    const NifItem *item = value->item;
    uint64_t count = item->dimensions[0].kind == NIF_NESTED ? volumes_called_for(value)
                     : nif_counts_itself(item)              ? value->count
                                                            : bough_nif_count(record, item);
    NifShape shape;
    if (value->count != count)
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "`%s` has %zu items, and its count calls for %" PRIu64, item->name,
                          value->count, count);
    return !count || item->kind == NIF_RECORDS ||
           (bough_nif_shape(file, record, item, count, &shape) &&
            (shape.stride == value->stride ||
             bough_fail(file->error, BOUGH_ERROR_INVALID,
                        "the items of `%s` are not of the kind that the block states",
                        item->name)));
}

static void put_record(Writer *writer, NifRecord *record) {
    NifFile *file = writer->file;
    nif_edited(file, bough_nif_complete(file, record));
    for (NifWalk walk = bough_nif_walk(record); !file->failed && bough_nif_step(&walk);) {
        const NifItem *item = walk.item;
        const NifValue *value = item ? bough_nif_value(walk.record, item->name) : NULL;
        if (!value || !nif_edited(file, agrees(file, walk.record, value))) continue;
        if (item->kind == NIF_STRING) {
            put_number(writer, 4, value->string);
            continue;
        }
        if (item->kind == NIF_CHARS) put_number(writer, 4, value->count);
        if (item->dimensions[0].kind == NIF_OWN)
            put_number(writer, item->dimensions[0].number, value->count);
        put_items(writer, value);
        bough_nif_descend(&walk, value);
    }
}

static void put_block(Writer *writer, size_t place) {
    NifFile *file = writer->file;
    NifBlock *block = writer->blocks.items[place];
    bool is_addressed = file->version < NIF_FIRST_WITH_NUMBERS;
    if (is_addressed && writer->is_root[block->index]) put_mark(writer, NIF_ROOT_MARK);
    if (file->version < NIF_FIRST_WITH_TYPES)
        put_counted(writer, 4, &file->type_names.texts.items[block->type_number]);
    if (bough_nif_has_tag(file, block))
        put_number(writer, 4, is_addressed ? writer->links[block->index] : block->tag);
    size_t start = writer->out.count;
    put_record(writer, &block->record);
    put_bytes(writer, block->rest.bytes, block->rest.count);
    if (file->failed)
        bough_error_in_part(file->error, "block %" PRIu32 " (%s)", block->index, block->type_name);
    else if (file->version >= NIF_FIRST_WITH_SIZES)
        nif_pack(writer->out.items + writer->sizes_at + 4 * place, 4,
                 (uint32_t)(writer->out.count - start));
}

static void put_table(Writer *writer, const NifTable *table) {
    for (size_t i = 0; i < table->texts.count; i++) put_counted(writer, 4, &table->texts.items[i]);
}

static void put_directory(Writer *writer) {
    const NifFile *file = writer->file;
    if (file->version >= NIF_FIRST_WITH_TYPES) {
        put_number(writer, 2, file->type_names.texts.count);
        put_table(writer, &file->type_names);
        for (size_t i = 0; i < writer->blocks.count; i++)
            put_number(writer, 2, writer->blocks.items[i]->type_number);
    }
    writer->sizes_at = writer->out.count;
    if (file->version >= NIF_FIRST_WITH_SIZES)
        for (size_t i = 0; i < writer->blocks.count; i++) put_number(writer, 4, 0);
    if (file->version >= NIF_FIRST_WITH_STRINGS) {
        put_number(writer, 4, file->strings.texts.count);
        put_number(writer, 4, file->longest_string);
        put_table(writer, &file->strings);
    }
    if (file->version >= NIF_FIRST_WITH_GROUPS) put_counted(writer, 4, &file->groups);
}

static void put_header(Writer *writer) {
    const NifFile *file = writer->file;
    put_line(writer, &file->heading);
    if (file->version <= NIF_LAST_WITH_NOTICES) {
        for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++)
            put_line(writer, &file->credits[i]);
        return;
    }
    put_number(writer, 4, file->version);
    if (file->version >= NIF_FIRST_WITH_BYTE_ORDER) put_number(writer, 1, file->byte_order);
    if (file->version >= NIF_FIRST_WITH_USER) put_number(writer, 4, file->user_version);
    put_number(writer, 4, writer->blocks.count);
    if (bough_nif_has_bethesda_header(file)) {
        put_number(writer, 4, file->bethesda_version);
        for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++)
            put_counted(writer, 1, &file->credits[i]);
    }
    put_directory(writer);
}

static bool is_kept_root(const NifFile *file, size_t place) {
    const NifBlock *root = nif_block(file, nif_uint_at(&file->roots, place));
    return !root || !root->is_removed;
}

static void put_footer(Writer *writer) {
    const NifFile *file = writer->file;
    if (file->version < NIF_FIRST_WITH_NUMBERS) {
        put_mark(writer, NIF_END_MARK);
    } else {
        size_t count = 0;
        for (size_t i = 0; i < file->roots.count; i++) count += is_kept_root(file, i);
        put_number(writer, 4, count);
        for (size_t i = 0; i < file->roots.count; i++)
            if (is_kept_root(file, i))
                put_number(writer, 4, written_link(writer, nif_uint_at(&file->roots, i), false));
    }
    put_bytes(writer, file->trailer.bytes, file->trailer.count);
}

// A removed node that still listed its children would take them from their new parents.
static NifBlock *stand_in_for(NifFile *file, NifBlock *removed) {
    if (!nif_is(removed, "NiAVObject")) return removed;
    NifBlock *empty = bough_nif_add_block(file, "NiNode");
    if (empty) file->added.count--;
    return empty;
}

// Before 3.3, a block that has no address gets the lowest that is free.
static uint32_t address_of(const NifFile *file, const NifBlock *block, uint32_t *last_given) {
    if (block->tag) return block->tag;
    uint8_t address[4];
    do nif_pack(address, 4, ++*last_given);
    while (bough_dictionary_find(&file->addresses, address, 4));
    return *last_given;
}

static bool number_blocks(Writer *writer) {
    NifFile *file = writer->file;
    size_t limit = nif_block_limit(file);
    writer->links = bough_nif_allocate(file, limit, sizeof *writer->links);
    writer->is_root = bough_nif_allocate(file, limit, sizeof *writer->is_root);
    if (!writer->links || !writer->is_root) return false;
    for (size_t i = 0; i < file->roots.count; i++)
        if (nif_uint_at(&file->roots, i) < limit)
            writer->is_root[nif_uint_at(&file->roots, i)] = true;
    bool keeps_numbers = bough_nif_has_hidden_links(file);
    for (uint32_t i = 0, last_address = 0; i < limit; i++) {
        NifBlock *block = nif_block(file, i);
        if (block->is_removed && !(keeps_numbers && i < file->block_count)) continue;
        writer->links[i] = file->version < NIF_FIRST_WITH_NUMBERS
                               ? address_of(file, block, &last_address)
                               : (uint32_t)writer->blocks.count;
        if (block->is_removed && !(block = stand_in_for(file, block))) return false;
        if (!BOUGH_PUSH(writer->blocks, block)) return bough_fail_memory(file->error);
    }
    return true;
}

bool bough_nif_write(NifFile *file, BoughBytes *bytes) {
    Writer writer = {.file = file};
    if (!file->failed && nif_edited(file, number_blocks(&writer))) put_header(&writer);
    for (size_t i = 0; i < writer.blocks.count && !file->failed; i++) put_block(&writer, i);
    if (!file->failed) put_footer(&writer);
    bough_free(writer.blocks.items);
    if (file->failed) bough_free(writer.out.items);
    *bytes = file->failed ? (BoughBytes){0} : (BoughBytes){writer.out.items, writer.out.count};
    return !file->failed;
}
