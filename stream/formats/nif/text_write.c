// Writes a file's blocks as text.
#include "../../../object/text.h"
#include "edit_internal.h"
#include "half_internal.h"
#include "text_internal.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BYTES_IN_ROW = 32,
    NUMBERS_IN_ROW = 12,
};

typedef struct Printer {
    BoughWriteContext *context;
    NifFile *file;
    size_t depth;                     // of the record that is open, as a walk counts it
    bool is_list[NIF_MOST_DEPTH + 1]; // whether the records at each depth are in brackets
} Printer;

const char *bough_nif_print_cell(char out[BOUGH_NUMBER_SIZE], char cell, const uint8_t *bytes) {
    uint32_t bits = (uint32_t)bough_le(bytes, nif_cell_size(cell));
    float number = cell == NIF_F32   ? nif_unpack_float(bytes)
                   : cell == NIF_F16 ? nif_from_half(bits)
                                     : 0;
    int64_t half_range = (int64_t)1 << (8 * nif_cell_size(cell) - 1);
    bool is_signed = cell == NIF_I8 || cell == NIF_I16 || cell == NIF_I32;
    if (isnan(number))
        snprintf(out, BOUGH_NUMBER_SIZE, "nan(0x%" PRIX32 ")", bits);
    else if (cell == NIF_F32 && isfinite(number))
        bough_print_shortest(out, number, true);
    else if (cell == NIF_F32 || cell == NIF_F16)
        snprintf(out, BOUGH_NUMBER_SIZE, "%.5g", number);
    else if (nif_cell_links(cell) && bits == NIF_NONE)
        snprintf(out, BOUGH_NUMBER_SIZE, "none");
    else
        snprintf(out, BOUGH_NUMBER_SIZE, "%" PRId64,
                 is_signed && bits >= half_range ? bits - 2 * half_range : bits);
    return out;
}

static void print(Printer *printer, const char *text) {
    bough_write_text(printer->context, text);
}

static void new_line(Printer *printer, size_t indent) {
    print(printer, "\n");
    for (size_t i = 0; i < indent; i++) print(printer, "  ");
}

// The length of the character at the start, or 0 if it cannot stand between quotes.
static size_t quotable(const uint8_t *bytes, size_t size) {
    char start[5] = {0};
    uint32_t code;
    size_t length = bough_utf8_decode(memcpy(start, bytes, size < 4 ? size : 4), &code);
    return length && code >= ' ' && code != '"' && (code < 0x7F || code >= 0xA0) ? length : 0;
}

// Paths are full of backslashes, so nothing is escaped between quotes: other bytes go outside them.
static void print_text(Printer *printer, const NifValue *text) {
    bool is_open = false;
    for (size_t at = 0; at < text->count;) {
        size_t length = quotable(text->bytes + at, text->count - at);
        if (is_open != (length > 0)) print(printer, "\"");
        is_open = length > 0;
        if (length)
            bough_write_bytes(printer->context, text->bytes + at, length);
        else
            bough_write_format(printer->context, "\\x%02X", text->bytes[at]);
        at += length ? length : 1;
    }
    print(printer, !text->count ? "\"\"" : is_open ? "\"" : "");
}

static void print_hex(Printer *printer, const NifValue *value, size_t indent) {
    size_t size = value->count * value->stride;
    print(printer, "[");
    for (size_t i = 0; i < size; i++) {
        if (size > BYTES_IN_ROW && i % BYTES_IN_ROW == 0) new_line(printer, indent + 1);
        const char *digits = "0123456789abcdef";
        print(printer, (char[]){digits[value->bytes[i] >> 4], digits[value->bytes[i] & 15], 0});
    }
    if (size > BYTES_IN_ROW) new_line(printer, indent);
    print(printer, "]");
}

// `row` is in bytes; with 0, all is on the line at hand.
static void print_cells(Printer *printer, const NifValue *value, const char *cells, size_t row,
                        size_t indent) {
    for (NifCells each = nif_cells(cells, value->count * value->stride); nif_next_cell(&each);) {
        char text[BOUGH_NUMBER_SIZE];
        if (row && each.offset % row == 0)
            new_line(printer, indent);
        else if (each.offset)
            print(printer, " ");
        print(printer, bough_nif_print_cell(text, each.cell, value->bytes + each.offset));
    }
}

// An item to a line, so that a change to one is a change to one line.
static void print_array(Printer *printer, const NifRecord *record, const NifValue *value,
                        const char *cells) {
    const NifItem *item = value->item;
    size_t row = value->stride;
    if (row <= 4 && item->rank == 2)
        row *= bough_nif_dimension(record, &item->dimensions[1]);
    else if (row <= 4 && !item->columns)
        row = value->count <= NUMBERS_IN_ROW ? 0 : row * NUMBERS_IN_ROW;
    print(printer, "[");
    if (value->count && item->columns) bough_write_format(printer->context, " # %s", item->columns);
    print_cells(printer, value, cells, row, printer->depth + 1);
    if (value->count && row) new_line(printer, printer->depth);
    print(printer, "]");
}

static void print_string(Printer *printer, const NifValue *value) {
    if (value->string == NIF_NONE) {
        print(printer, "none");
        return;
    }
    print_text(printer, value);
    NifFile *file = printer->file;
    uint32_t first = bough_nif_intern(file, &file->strings, value->bytes, value->count);
    if (nif_edited(file, first != NIF_NONE) && first != value->string)
        bough_write_format(printer->context, " at %" PRIu32, value->string);
}

static void print_field(Printer *printer, const NifRecord *record, const NifValue *value) {
    const NifItem *item = value->item;
    NifShape shape;
    new_line(printer, printer->depth);
    bough_write_format(printer->context, "%s: ", item->name);
    if (!nif_edited(printer->file,
                    bough_nif_shape(printer->file, record, item, value->count, &shape)))
        return;
    if (item->kind == NIF_RECORDS) {
        printer->is_list[printer->depth + 1] = item->rank;
        print(printer, !item->rank ? "" : value->count ? "[" : "[]");
    } else if (item->kind == NIF_STRING) {
        print_string(printer, value);
    } else if (item->kind == NIF_CHARS) {
        print_text(printer, value);
    } else if (*shape.cells == NIF_BYTE) {
        print_hex(printer, value, printer->depth);
    } else if (item->rank) {
        print_array(printer, record, value, shape.cells);
    } else {
        print_cells(printer, value, shape.cells, 0, 0);
    }
}

static void close_records(Printer *printer, size_t depth) {
    for (; printer->depth > depth; printer->depth--) {
        new_line(printer, printer->depth - 1);
        print(printer, printer->is_list[printer->depth] ? "}]" : "}");
    }
}

static void print_record(Printer *printer, NifRecord *record) {
    printer->depth = 1;
    for (NifWalk walk = bough_nif_walk(record); bough_nif_step(&walk);) {
        close_records(printer, walk.depth);
        if (walk.item) {
            const NifValue *value = bough_nif_value(walk.record, walk.item->name);
            print_field(printer, walk.record, value);
            bough_nif_descend(&walk, value);
            continue;
        }
        if (printer->depth == walk.depth) new_line(printer, walk.depth - 1);
        print(printer, printer->depth == walk.depth ? "} {" : "{");
        printer->depth = walk.depth;
    }
    close_records(printer, 1);
}

static void print_block(Printer *printer, NifBlock *block) {
    NifFile *file = printer->file;
    const NifValue *type = &file->type_names.texts.items[block->type_number & 0x7FFF];
    bough_write_format(printer->context, "\n\nblock %" PRIu32 " ", block->index);
    if (block->type && type->count == strlen(block->type->layout->name))
        print(printer, block->type_name);
    else
        print_text(printer, type);
    uint32_t first = bough_nif_intern(file, &file->type_names, type->bytes, type->count);
    if (nif_edited(file, first != NIF_NONE) && first != block->type_number)
        bough_write_format(printer->context, "\n  .type: %" PRIu32, block->type_number);
    if (block->tag) bough_write_format(printer->context, "\n  .tag: %" PRIu32, block->tag);
    print_record(printer, &block->record);
    if (block->record.type && !block->rest.count) return;
    print(printer, block->record.type ? "\n  .rest: " : "\n  .bytes: ");
    print_hex(printer, &block->rest, 1);
}

static void print_texts(Printer *printer, const char *name, const NifValue *texts, size_t count) {
    bough_write_format(printer->context, "\n%s: [", name);
    for (size_t i = 0; i < count; i++) {
        new_line(printer, 1);
        print_text(printer, &texts[i]);
    }
    print(printer, count ? "\n]" : "]");
}

static void print_numbers(Printer *printer, const char *name, const NifValue *value,
                          const char *cells) {
    bough_write_format(printer->context, "\n%s: [", name);
    print_cells(printer, value, cells, 0, 0);
    print(printer, "]");
}

static void print_header(Printer *printer) {
    BoughWriteContext *context = printer->context;
    const NifFile *file = printer->file;
    char version[16];
    bough_write_format(context, NIF_TEXT_HEADING " %d\nheading: ", NIF_TEXT_VERSION);
    print_text(printer, &file->heading);
    bough_write_format(context, "\nversion: %s", bough_nif_version_text(file->version, version));
    if (file->is_from_editor) print(printer, "\nlayout: editor");
    if (file->byte_order != 1)
        bough_write_format(context, "\nbyte_order: %" PRIu32, file->byte_order);
    if (file->version >= NIF_FIRST_WITH_USER)
        bough_write_format(context, "\nuser_version: %" PRIu32, file->user_version);
    if (bough_nif_has_bethesda_header(file))
        bough_write_format(context, "\nbethesda_version: %" PRIu32, file->bethesda_version);
    if (bough_nif_has_bethesda_header(file) || file->version <= NIF_LAST_WITH_NOTICES)
        print_texts(printer, "credits", file->credits, BOUGH_COUNT_OF(file->credits));
    if (file->version >= NIF_FIRST_WITH_TYPES)
        print_texts(printer, "types", file->type_names.texts.items, file->type_names.texts.count);
    if (file->version >= NIF_FIRST_WITH_STRINGS) {
        bough_write_format(context, "\nlongest_string: %" PRIu32, file->longest_string);
        print_texts(printer, "strings", file->strings.texts.items, file->strings.texts.count);
    }
    if (file->version >= NIF_FIRST_WITH_GROUPS)
        print_numbers(printer, "groups", &file->groups, "I");
    print_numbers(printer, "roots", &file->roots, "W");
    if (!file->trailer.count) return;
    print(printer, "\ntrailer: ");
    print_hex(printer, &file->trailer, 0);
}

bool bough_nif_write_text(BoughWriteContext *context, NifFile *file) {
    Printer printer = {.context = context, .file = file};
    print_header(&printer);
    for (size_t i = 0; i < file->block_count && !file->failed && !context->failed; i++) {
        print_block(&printer, &file->blocks[i]);
        bough_write_progress(context, (double)i / (double)file->block_count);
    }
    print(&printer, "\n\nend\n");
    return !file->failed && !context->failed;
}
