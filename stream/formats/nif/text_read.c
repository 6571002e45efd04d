// Reads a file's blocks from text. Fields come in the order of their layout.
#include "edit_internal.h"
#include "text_internal.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Reader {
    NifScanner words;
    NifFile *file;
    size_t depth;                     // of the record that is open, as a walk counts it
    bool is_list[NIF_MOST_DEPTH + 1]; // whether the records at each depth are in brackets
    // The highest link is checked once the blocks are counted.
    uint64_t blocks_needed;
    NifScanner highest_link;
} Reader;

static bool accept(Reader *reader, const char *word) {
    return bough_nif_accept(&reader->words, word);
}

static bool expect(Reader *reader, const char *word) {
    if (accept(reader, word)) return true;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "'%s'", word);
    return bough_nif_fail_word(&reader->words, wanted);
}

// Gives the value what has been scanned.
static bool keep_bytes(Reader *reader, uint32_t stride, NifValue *value) {
    size_t size = reader->words.bytes.count;
    uint8_t *bytes = bough_nif_allocate(reader->file, size, 1);
    if (bytes && size) memcpy(bytes, reader->words.bytes.items, size);
    reader->words.bytes.count = 0;
    value->bytes = bytes;
    value->count = size / stride;
    value->stride = stride;
    return bytes;
}

static bool read_number(Reader *reader, char cell, uint32_t *number) {
    if (!bough_nif_scan_cell(&reader->words, cell)) return false;
    *number = (uint32_t)bough_le(reader->words.bytes.items, nif_cell_size(cell));
    reader->words.bytes.count = 0;
    return true;
}

static bool read_text(Reader *reader, NifValue *value) {
    return bough_nif_scan_text(&reader->words) && keep_bytes(reader, 1, value);
}

static bool read_cell(Reader *reader, char cell) {
    if (!nif_cell_links(cell)) return bough_nif_scan_cell(&reader->words, cell);
    NifScanner place = reader->words;
    if (!bough_nif_scan_cell(&reader->words, cell)) return false;
    uint32_t link = bough_le32(reader->words.bytes.items + reader->words.bytes.count - 4);
    bool is_checked = cell != NIF_BACK || reader->file->version < NIF_FIRST_WITH_NUMBERS;
    if (is_checked && link != NIF_NONE && link >= reader->blocks_needed) {
        reader->blocks_needed = (uint64_t)link + 1;
        reader->highest_link = place;
    }
    return true;
}

static bool read_one(Reader *reader, const NifShape *shape, NifValue *value) {
    for (NifCells each = nif_cells(shape->cells, shape->stride); nif_next_cell(&each);)
        if (!read_cell(reader, each.cell)) return false;
    return keep_bytes(reader, shape->stride, value);
}

static bool read_array(Reader *reader, const NifShape *shape, NifValue *value) {
    NifScanner *words = &reader->words;
    if (!expect(reader, "[")) return false;
    for (NifCells each = nif_cells(shape->cells, SIZE_MAX);
         nif_next_cell(&each) && !(words->length == 1 && *words->word == ']');)
        if (!(each.cell == NIF_BYTE ? bough_nif_scan_hex(words) : read_cell(reader, each.cell)))
            return false;
    if (words->bytes.count % shape->stride)
        return bough_nif_fail_here(words, "the array ends in the middle of an item");
    return expect(reader, "]") && keep_bytes(reader, shape->stride, value);
}

static bool read_hex(Reader *reader, NifValue *value) {
    return read_array(reader, &(NifShape){1, "x"}, value);
}

static bool is_listed_at(const NifTable *table, uint32_t index, const NifValue *text) {
    const NifValue *listed = index < table->texts.count ? &table->texts.items[index] : NULL;
    return listed && listed->count == text->count &&
           !memcmp(listed->bytes, text->bytes, text->count);
}

static bool read_string(Reader *reader, NifValue *value) {
    NifFile *file = reader->file;
    if (accept(reader, "none")) return keep_bytes(reader, 1, value);
    if (!read_text(reader, value)) return false;
    // The place only chooses among equal strings, so it lapses when the text is edited.
    if (accept(reader, "at") && !read_number(reader, NIF_U32, &value->string)) return false;
    if (!is_listed_at(&file->strings, value->string, value))
        value->string = bough_nif_intern(file, &file->strings, value->bytes, value->count);
    return value->string != NIF_NONE;
}

// From just inside the bracket.
static size_t count_records(NifScanner words) {
    size_t count = 0;
    for (size_t depth = 0; words.length && (depth || *words.word == '{');
         bough_nif_next_word(&words)) {
        count += !depth;
        depth += (size_t)(*words.word == '{') - (size_t)(*words.word == '}');
    }
    return count;
}

static bool read_records(Reader *reader, NifRecord *record, NifValue *value) {
    bool is_list = reader->is_list[reader->depth + 1] = value->item->rank;
    if (is_list && !expect(reader, "[")) return false;
    size_t count = is_list ? count_records(reader->words) : 1;
    return (count || expect(reader, "]")) &&
           bough_nif_make_records(reader->file, record, value, count);
}

static bool read_value(Reader *reader, NifRecord *record, NifValue *value) {
    const NifItem *item = value->item;
    if (item->kind == NIF_RECORDS) return read_records(reader, record, value);
    if (item->kind == NIF_STRING) return read_string(reader, value);
    if (item->kind == NIF_CHARS) return read_text(reader, value);
    NifShape shape;
    if (!bough_nif_shape(reader->file, record, item, bough_nif_count(record, item), &shape))
        return bough_error_at_line(reader->file->error, reader->words.line, 1);
    return (item->rank || *shape.cells == NIF_BYTE ? read_array : read_one)(reader, &shape, value);
}

static bool check_count(NifScanner *place, const NifRecord *record, const NifValue *value) {
    const NifItem *item = value->item;
    const NifDimension *first = &item->dimensions[0];
    if (first->kind == NIF_OWN && (uint64_t)value->count >> 8 * first->number)
        return bough_nif_fail_here(place, "`%s` cannot have as many as %zu items", item->name,
                                   value->count);
    uint64_t count = bough_nif_count(record, item);
    return nif_counts_itself(item) || value->count == count ||
           bough_nif_fail_here(
               place, "`%s` has %zu items, and `%s` calls for %" PRIu64, item->name, value->count,
               first->name ? first->name + (*first->name == '^') : item->name, count);
}

static bool read_field(Reader *reader, NifWalk *walk) {
    NifScanner place = reader->words;
    char key[64];
    snprintf(key, sizeof key, "%s:", walk->item->name);
    NifValue *value =
        expect(reader, key) ? bough_nif_add_value(reader->file, walk->record, walk->item) : NULL;
    if (!value || !read_value(reader, walk->record, value) ||
        !check_count(&place, walk->record, value))
        return false;
    bough_nif_descend(walk, value);
    return true;
}

static bool close_records(Reader *reader, size_t depth) {
    for (; reader->depth > depth; reader->depth--)
        if (!expect(reader, "}") || (reader->is_list[reader->depth] && !expect(reader, "]")))
            return false;
    return true;
}

static bool open_record(Reader *reader, size_t depth) {
    bool follows_another = reader->depth == depth;
    reader->depth = depth;
    return (!follows_another || expect(reader, "}")) && expect(reader, "{");
}

static bool read_record(Reader *reader, NifBlock *block) {
    if (!bough_nif_register(reader->file, block->type)) return false;
    block->record.type = block->type;
    reader->depth = 1;
    for (NifWalk walk = bough_nif_walk(&block->record); bough_nif_step(&walk);)
        if (!close_records(reader, walk.depth) ||
            !(walk.item ? read_field(reader, &walk) : open_record(reader, walk.depth)))
            return false;
    return close_records(reader, 1);
}

static bool read_type(Reader *reader, NifBlock *block) {
    NifFile *file = reader->file;
    NifScanner *words = &reader->words, place = *words;
    NifValue name = {.bytes = (const uint8_t *)words->word, .count = words->length};
    if (!words->length || (*words->word != '"' && *words->word != '\\'))
        bough_nif_next_word(words);
    else if (!read_text(reader, &name))
        return false;
    if (!name.count || name.count > NIF_LONGEST_TYPE_NAME)
        return bough_nif_fail_word(&place, "the name of a type");
    block->type_number = NIF_NONE;
    if (accept(reader, ".type:") && !read_number(reader, NIF_U16, &block->type_number))
        return false;
    if (block->type_number == NIF_NONE || file->version < NIF_FIRST_WITH_TYPES ||
        !is_listed_at(&file->type_names, block->type_number & 0x7FFF, &name))
        block->type_number = bough_nif_intern(file, &file->type_names, name.bytes, name.count);
    return block->type_number != NIF_NONE && bough_nif_identify(file, block);
}

static bool read_contents(Reader *reader, NifBlock *block, NifScanner *type_place) {
    NifFile *file = reader->file;
    bool is_sized = file->version >= NIF_FIRST_WITH_SIZES;
    if (bough_nif_has_tag(file, block) && accept(reader, ".tag:") &&
        !read_number(reader, NIF_U32, &block->tag))
        return false;
    if (is_sized && accept(reader, ".bytes:")) return read_hex(reader, &block->rest);
    if (!block->type) return bough_nif_fail_here(type_place, "Bough does not know this type");
    return read_record(reader, block) &&
           (!is_sized || !accept(reader, ".rest:") || read_hex(reader, &block->rest));
}

static bool read_block(Reader *reader) {
    NifFile *file = reader->file;
    char number[32];
    snprintf(number, sizeof number, "%zu", file->added.count);
    if (!accept(reader, "block")) return bough_nif_fail_word(&reader->words, "'block' or 'end'");
    if (!accept(reader, number))
        return bough_nif_fail_here(&reader->words,
                                   "blocks are numbered in order, so this must be %s", number);
    NifBlock *block = bough_nif_allocate(file, 1, sizeof *block);
    if (!block) return false;
    block->index = (uint32_t)file->added.count;
    if (!BOUGH_PUSH(file->added, block)) return bough_fail_memory(file->error);
    NifScanner type_place = reader->words;
    return read_type(reader, block) &&
           (read_contents(reader, block, &type_place) ||
            bough_error_in_part(file->error, "block %s (%s)", number, block->type_name));
}

static bool read_table(Reader *reader, const char *key, NifTable *table) {
    if (!expect(reader, key) || !expect(reader, "[")) return false;
    while (!accept(reader, "]")) {
        NifValue text = {0};
        if (!bough_read_charge_bytes(reader->file->context, sizeof text) ||
            !read_text(reader, &text))
            return false;
        if (!BOUGH_PUSH(table->texts, text)) return bough_fail_memory(reader->file->error);
    }
    return true;
}

static bool read_line(Reader *reader, NifValue *line) {
    NifScanner place = reader->words;
    return read_text(reader, line) &&
           (!memchr(line->bytes, '\n', line->count) ||
            bough_nif_fail_here(&place, "this is one line of the file, and cannot hold \\x0A"));
}

static bool read_credits(Reader *reader) {
    NifFile *file = reader->file;
    bool are_lines = file->version <= NIF_LAST_WITH_NOTICES;
    if (!expect(reader, "credits:") || !expect(reader, "[")) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(file->credits); i++) {
        NifScanner place = reader->words;
        if (!(are_lines ? read_line : read_text)(reader, &file->credits[i])) return false;
        if (!are_lines && file->credits[i].count > UINT8_MAX)
            return bough_nif_fail_here(&place, "a credit has 255 bytes at most");
    }
    return expect(reader, "]");
}

static bool check_version(Reader *reader, const NifScanner *place) {
    return bough_nif_check_version(reader->file) ||
           bough_error_at_line(reader->file->error, place->line, 1);
}

static bool read_versions(Reader *reader) {
    NifFile *file = reader->file;
    NifScanner *words = &reader->words;
    if (!expect(reader, "heading:") || !read_line(reader, &file->heading) ||
        !expect(reader, "version:"))
        return false;
    file->version = bough_nif_version_in(
        &(NifValue){.bytes = (const uint8_t *)words->word, .count = words->length});
    if (!file->version) return bough_nif_fail_word(words, "a version such as 20.0.0.5");
    uint32_t stated = bough_nif_version_in(&file->heading);
    if (stated != file->version &&
        (file->version <= NIF_LAST_WITH_NOTICES || (stated && stated <= NIF_LAST_WITH_NOTICES)))
        return bough_nif_fail_here(words, "up to 3.1 the heading must end in the same version");
    if (!check_version(reader, words)) return false;
    bough_nif_next_word(words);
    file->is_from_editor = file->version < NIF_FIRST_UNDISPUTED && accept(reader, "layout:");
    if (file->is_from_editor && !expect(reader, "editor")) return false;
    if ((file->version >= NIF_FIRST_WITH_BYTE_ORDER && accept(reader, "byte_order:") &&
         !read_number(reader, NIF_U8, &file->byte_order)) ||
        (file->version >= NIF_FIRST_WITH_USER &&
         !(expect(reader, "user_version:") && read_number(reader, NIF_U32, &file->user_version))))
        return false;
    NifScanner place = *words;
    return !bough_nif_has_bethesda_header(file) ||
           (expect(reader, "bethesda_version:") &&
            read_number(reader, NIF_U32, &file->bethesda_version) && check_version(reader, &place));
}

static bool read_header(Reader *reader) {
    NifFile *file = reader->file;
    uint32_t form;
    if (!accept(reader, "NIF") || !accept(reader, "blocks"))
        return bough_nif_fail_here(&reader->words,
                                   "the text should be UTF-8, and start '" NIF_TEXT_HEADING " 1'");
    NifScanner place = reader->words;
    if (!read_number(reader, NIF_U32, &form)) return false;
    if (form != NIF_TEXT_VERSION)
        return bough_nif_fail_here(&place, "this text is of form %" PRIu32 "; Bough reads form %d",
                                   form, NIF_TEXT_VERSION);
    if (!read_versions(reader)) return false;
    uint32_t version = file->version;
    return ((version > NIF_LAST_WITH_NOTICES && !bough_nif_has_bethesda_header(file)) ||
            read_credits(reader)) &&
           (version < NIF_FIRST_WITH_TYPES || read_table(reader, "types:", &file->type_names)) &&
           (version < NIF_FIRST_WITH_STRINGS ||
            (expect(reader, "longest_string:") &&
             read_number(reader, NIF_U32, &file->longest_string) &&
             read_table(reader, "strings:", &file->strings))) &&
           (version < NIF_FIRST_WITH_GROUPS ||
            (expect(reader, "groups:") &&
             read_array(reader, &(NifShape){4, "I"}, &file->groups))) &&
           expect(reader, "roots:") && read_array(reader, &(NifShape){4, "W"}, &file->roots) &&
           (!accept(reader, "trailer:") || read_hex(reader, &file->trailer));
}

static bool read_all(Reader *reader) {
    NifFile *file = reader->file;
    if (!read_header(reader) || !bough_nif_index_types(file)) return false;
    while (!accept(reader, "end"))
        if (!read_block(reader)) return false;
    if (reader->words.length)
        return bough_nif_fail_here(&reader->words, "nothing may follow 'end'");
    return reader->blocks_needed <= file->added.count ||
           bough_nif_fail_here(&reader->highest_link,
                               "this links to block %" PRIu64 ", and the file has %zu",
                               reader->blocks_needed - 1, file->added.count);
}

bool bough_nif_read_text(NifFile *file, BoughReadContext *context, const uint8_t *text,
                         size_t size) {
    *file = (NifFile){.context = context, .error = context->error, .byte_order = 1};
    Reader reader = {.words = bough_nif_scanner(file, text, size), .file = file};
    bool ok = read_all(&reader);
    bough_free(reader.words.bytes.items);
    return ok;
}

bool bough_nif_is_text(const uint8_t *text, size_t size) {
    enum {
        MOST_PREAMBLE = 4096
    };
    NifScanner words = bough_nif_scanner(NULL, text, size < MOST_PREAMBLE ? size : MOST_PREAMBLE);
    return bough_nif_accept(&words, "NIF") && bough_nif_accept(&words, "blocks");
}
