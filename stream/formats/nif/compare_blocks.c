// Compares two files by block. First blocks are paired, by following the same links in both; then
// each pair's fields are compared, and links are the same if they lead to a pair.
#include "../../../object/platform/locale_internal.h"
#include "../../../object/text.h"
#include "edit_internal.h"
#include "half_internal.h"
#include "nif.h"
#include "text_internal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    LOOKAHEAD = 256, // how far from its place a block's partner is sought
    TEXT_SIZE = 200,
};

typedef struct Text {
    char letters[TEXT_SIZE];
} Text;

typedef struct Comparer {
    NifFile files[2];
    BoughCompareOptions options;
    uint32_t *partners[2]; // by index; NIF_NONE for a block that has none
    uint32_t *pending;     // the first file's blocks, as they are paired
    size_t pair_count, followed;
    bool *has_owner; // for each of the first file's blocks
    Text path;
    size_t count;
    bool stopped;
} Comparer;

typedef void Visitor(Comparer *comparer, const char *field, const NifRecord *record,
                     const NifValue *first, const NifValue *second);

static Text format(const char *pattern, ...) BOUGH_PRINTF(1, 2);
static Text format(const char *pattern, ...) {
    char whole[2 * TEXT_SIZE];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(whole, sizeof whole, pattern, arguments);
    va_end(arguments);
    Text text;
    bough_printable(text.letters, sizeof text.letters, whole);
    return text;
}

static Text quoted(const NifValue *text) {
    return format("'%.*s'", (int)(text->count < TEXT_SIZE ? text->count : TEXT_SIZE),
                  text->count ? (const char *)text->bytes : "");
}

static Text describe_block(const NifBlock *block) {
    const NifValue *name = bough_nif_value(&block->record, "name");
    return format("block %" PRIu32 " (%s%s%s)", block->index, block->type_name,
                  name->count ? " " : "", name->count ? quoted(name).letters : "");
}

static void report(Comparer *comparer, const char *field, Text first, Text second) {
    if (comparer->stopped) return;
    comparer->count++;
    BoughDifference difference = {comparer->path.letters, field, first.letters, second.letters};
    comparer->stopped = comparer->options.report &&
                        !comparer->options.report(comparer->options.context, &difference);
}

static bool same_bytes(const NifValue *a, const NifValue *b) {
    size_t size = a->count * a->stride;
    return size == b->count * b->stride && (!size || !memcmp(a->bytes, b->bytes, size));
}

// Visits the fields that only the second record has.
static void visit_extras(Comparer *comparer, const char *prefix, const NifRecord *first,
                         const NifRecord *second, Visitor *visit) {
    for (const NifValue *value = second ? second->last : NULL; value; value = value->earlier)
        if (!bough_nif_find_value(first, value->item->name))
            visit(comparer, format("%s%s", prefix, value->item->name).letters, first, NULL, value);
}

// Goes through two blocks side by side. A field that one lacks is NULL.
static void visit_fields(Comparer *comparer, NifBlock *first, const NifBlock *second,
                         Visitor *visit) {
    struct {
        const NifValue *lists[2];
        const NifRecord *other;
        Text field, prefix;
    } levels[NIF_MOST_DEPTH + 2] = {[1].other = &second->record};
    visit_extras(comparer, "", &first->record, &second->record, visit);
    for (NifWalk walk = bough_nif_walk(&first->record); bough_nif_step(&walk);) {
        size_t at = walk.depth;
        if (!walk.item) {
            const NifValue *own = levels[at].lists[0], *others = levels[at].lists[1];
            if (!own || !others) continue;
            size_t index = (size_t)(walk.record - own->records);
            levels[at].other = index < others->count ? &others->records[index] : NULL;
            levels[at].prefix = own->item->rank
                                    ? format("%s[%zu].", levels[at].field.letters, index)
                                    : format("%s.", levels[at].field.letters);
            visit_extras(comparer, levels[at].prefix.letters, walk.record, levels[at].other, visit);
        } else if (levels[at].other) {
            const NifValue *own = levels[at + 1].lists[0] =
                bough_nif_value(walk.record, walk.item->name);
            const NifValue *other = levels[at + 1].lists[1] =
                bough_nif_find_value(levels[at].other, walk.item->name);
            levels[at + 1].field = format("%s%s", levels[at].prefix.letters, walk.item->name);
            visit(comparer, levels[at + 1].field.letters, walk.record, own, other);
            if (other && other->records) bough_nif_descend(&walk, own);
        }
    }
}

// Pairing

static bool try_pair(Comparer *comparer, uint32_t first, uint32_t second, bool by_name) {
    const NifBlock *a = nif_block(&comparer->files[0], first);
    const NifBlock *b = nif_block(&comparer->files[1], second);
    if (!a || !b || comparer->partners[0][first] != NIF_NONE ||
        comparer->partners[1][second] != NIF_NONE || strcmp(a->type_name, b->type_name) != 0 ||
        (by_name &&
         !same_bytes(bough_nif_value(&a->record, "name"), bough_nif_value(&b->record, "name"))))
        return false;
    comparer->partners[0][first] = second;
    comparer->partners[1][second] = first;
    comparer->pending[comparer->pair_count++] = first;
    return true;
}

// Namesakes first, and the nearest of them; then what is in the same place.
static void pair_lists(Comparer *comparer, const NifValue *first, const NifValue *second) {
    for (int by_name = 1; by_name >= 0; by_name--)
        for (size_t i = 0; i < first->count; i++)
            for (size_t step = 0; step < (by_name ? 2 * LOOKAHEAD : 1); step++) {
                size_t j = step % 2 ? i + step / 2 + 1 : i - step / 2;
                if (j < second->count &&
                    try_pair(comparer, nif_uint_at(first, i), nif_uint_at(second, j), by_name))
                    break;
            }
}

static void pair_links(Comparer *comparer, const char *field, const NifRecord *record,
                       const NifValue *first, const NifValue *second) {
    (void)field, (void)record;
    if (first && second && first->item->has_links && *first->item->cells == NIF_LINK &&
        second->item->has_links)
        pair_lists(comparer, first, second);
}

static void visit_pair(Comparer *comparer, uint32_t first, Visitor *visit) {
    visit_fields(comparer, &comparer->files[0].blocks[first],
                 &comparer->files[1].blocks[comparer->partners[0][first]], visit);
}

static void follow_pairs(Comparer *comparer) {
    while (comparer->followed < comparer->pair_count)
        visit_pair(comparer, comparer->pending[comparer->followed++], pair_links);
}

static void note_owned(Comparer *comparer, const char *field, const NifRecord *record,
                       const NifValue *links, const NifValue *same) {
    (void)field, (void)record, (void)same;
    if (!links || !links->item->has_links || *links->item->cells != NIF_LINK) return;
    for (size_t i = 0; i < links->count; i++)
        if (nif_uint_at(links, i) < comparer->files[0].block_count)
            comparer->has_owner[nif_uint_at(links, i)] = true;
}

// A node may have moved, but data with no name is known only by its owner.
static bool stands_alone(const Comparer *comparer, const NifBlock *block) {
    return !comparer->has_owner[block->index] || nif_is(block, "NiAVObject") ||
           bough_nif_value(&block->record, "name")->count;
}

static void pair_blocks(Comparer *comparer) {
    NifBlock *blocks = comparer->files[0].blocks;
    for (size_t i = 0; i < comparer->files[0].block_count; i++)
        visit_fields(comparer, &blocks[i], &blocks[i], note_owned);
    pair_lists(comparer, &comparer->files[0].roots, &comparer->files[1].roots);
    follow_pairs(comparer);
    // What no paired link leads to is sought after the partner of the block before it.
    for (uint32_t i = 0, near = 0; i < comparer->files[0].block_count; i++) {
        uint32_t end = stands_alone(comparer, &blocks[i]) ? near + LOOKAHEAD : 0;
        for (uint32_t j = near; comparer->partners[0][i] == NIF_NONE && j < end; j++)
            try_pair(comparer, i, j, true);
        follow_pairs(comparer);
        if (comparer->partners[0][i] != NIF_NONE) near = comparer->partners[0][i];
    }
}

// Comparing

static bool same_cell(const Comparer *comparer, char cell, const uint8_t *a, const uint8_t *b) {
    uint32_t size = nif_cell_size(cell);
    uint32_t first = (uint32_t)bough_le(a, size), second = (uint32_t)bough_le(b, size);
    if (nif_cell_links(cell) && first < comparer->files[0].block_count)
        return second != NIF_NONE && comparer->partners[0][first] == second;
    double gap = cell == NIF_F32   ? (double)nif_unpack_float(a) - nif_unpack_float(b)
                 : cell == NIF_F16 ? nif_from_half(first) - nif_from_half(second)
                                   : INFINITY;
    return first == second ||
           (comparer->options.tolerance > 0 && fabs(gap) <= comparer->options.tolerance);
}

static Text describe_item(const NifValue *value, const char *cells, size_t index) {
    Text text = {""};
    for (NifCells each = nif_cells(cells, value->stride); nif_next_cell(&each);) {
        char number[BOUGH_NUMBER_SIZE];
        bough_nif_print_cell(number, each.cell, value->bytes + index * value->stride + each.offset);
        text = format("%s%s%s", text.letters, each.offset ? " " : "", number);
    }
    return text;
}

static bool is_text(const NifValue *value) {
    return value->item && (value->item->kind == NIF_CHARS || value->item->kind == NIF_STRING);
}

static Text describe_value(const NifValue *value) {
    if (!value) return format("absent");
    if (is_text(value)) return quoted(value);
    if (value->item && !value->item->rank)
        return value->records ? format("present") : describe_item(value, value->item->cells, 0);
    return format("%zu item%s", value->count, value->count == 1 ? "" : "s");
}

// A link's number alone may be the same in both files, and mean another block.
static Text describe_side(const Comparer *comparer, size_t side, const NifValue *value,
                          const char *cells, size_t index) {
    Text text = describe_item(value, cells, index);
    const NifBlock *block = nif_cell_links(*cells) && value->stride == 4
                                ? nif_block(&comparer->files[side], nif_uint_at(value, index))
                                : NULL;
    if (!block) return text;
    return format("%s%s", describe_block(block).letters,
                  comparer->partners[side][block->index] != NIF_NONE ? ""
                  : side                                             ? ", which is new"
                                                                     : ", which is gone");
}

// An array counts as one difference: its length, or its first item that differs.
static void compare_items(Comparer *comparer, const char *field, const char *cells,
                          const NifValue *first, const NifValue *second) {
    if (first->count != second->count || (first->count && first->stride != second->stride)) {
        report(comparer, field, describe_value(first), describe_value(second));
        return;
    }
    for (NifCells each = nif_cells(cells, first->count * first->stride); nif_next_cell(&each);) {
        if (same_cell(comparer, each.cell, first->bytes + each.offset, second->bytes + each.offset))
            continue;
        size_t index = each.offset / first->stride;
        report(comparer,
               first->item && !first->item->rank ? field : format("%s[%zu]", field, index).letters,
               describe_side(comparer, 0, first, cells, index),
               describe_side(comparer, 1, second, cells, index));
        return;
    }
}

static void compare_values(Comparer *comparer, const char *field, const NifRecord *record,
                           const NifValue *first, const NifValue *second) {
    NifShape shape;
    if (!first || !second || is_text(first) || is_text(second) || first->records ||
        second->records) {
        if (!first || !second || first->count != second->count || !same_bytes(first, second))
            report(comparer, field, describe_value(first), describe_value(second));
    } else if (bough_nif_shape(&comparer->files[0], record, first->item, first->count, &shape)) {
        compare_items(comparer, field, shape.cells, first, second);
    }
}

static void compare_numbers(Comparer *comparer, const char *field, uint32_t a, uint32_t b) {
    if (a != b) report(comparer, field, format("%" PRIu32, a), format("%" PRIu32, b));
}

static void compare_headers(Comparer *comparer) {
    const NifFile *a = &comparer->files[0], *b = &comparer->files[1];
    char versions[2][16];
    comparer->path = format("header");
    if (a->version != b->version)
        report(comparer, "version", format("%s", bough_nif_version_text(a->version, versions[0])),
               format("%s", bough_nif_version_text(b->version, versions[1])));
    else if (!same_bytes(&a->heading, &b->heading))
        report(comparer, "heading", quoted(&a->heading), quoted(&b->heading));
    compare_numbers(comparer, "user_version", a->user_version, b->user_version);
    compare_numbers(comparer, "bethesda_version", a->bethesda_version, b->bethesda_version);
    for (size_t i = 0; i < BOUGH_COUNT_OF(a->credits); i++)
        if (!same_bytes(&a->credits[i], &b->credits[i]))
            report(comparer, format("credits[%zu]", i).letters, quoted(&a->credits[i]),
                   quoted(&b->credits[i]));
    compare_items(comparer, "groups", "I", &a->groups, &b->groups);
    compare_items(comparer, "roots", "W", &a->roots, &b->roots);
    compare_items(comparer, "trailer", "x", &a->trailer, &b->trailer);
}

static void compare_blocks(Comparer *comparer, size_t side) {
    const NifFile *file = &comparer->files[side];
    for (uint32_t i = 0; i < file->block_count && !comparer->stopped; i++) {
        uint32_t partner = comparer->partners[side][i];
        comparer->path = describe_block(&file->blocks[i]);
        if (partner == NIF_NONE)
            report(comparer, "block", format(side ? "absent" : "present"),
                   format(side ? "present" : "absent"));
        if (partner == NIF_NONE || side) continue;
        visit_pair(comparer, i, compare_values);
        compare_items(comparer, ".bytes", "x", &file->blocks[i].rest,
                      &comparer->files[1].blocks[partner].rest);
    }
}

static bool open_side(Comparer *comparer, size_t side, BoughBytes bytes, BoughError *error) {
    NifFile *file = &comparer->files[side];
    if (!bough_nif_reopen(file, bytes.data, bytes.size, error))
        return bough_error_in_file(error, side ? "the second file" : "the first file");
    uint32_t *partners = bough_nif_allocate(file, file->block_count, sizeof *partners);
    for (size_t i = 0; partners && i < file->block_count; i++) partners[i] = NIF_NONE;
    comparer->partners[side] = partners;
    if (!partners || side) return partners;
    comparer->pending = bough_nif_allocate(file, file->block_count, sizeof *comparer->pending);
    comparer->has_owner = bough_nif_allocate(file, file->block_count, sizeof(bool));
    return comparer->pending && comparer->has_owner;
}

ptrdiff_t bough_nif_compare(BoughBytes first, BoughBytes second, const BoughCompareOptions *options,
                            BoughError *error) {
    Comparer comparer = {.options = options ? *options : (BoughCompareOptions){0}};
    bool ok = open_side(&comparer, 0, first, error) && open_side(&comparer, 1, second, error);
    if (ok) {
        BoughLocale *former = bough_use_plain_locale();
        pair_blocks(&comparer);
        compare_headers(&comparer);
        compare_blocks(&comparer, 0);
        compare_blocks(&comparer, 1);
        comparer.path = format("header");
        if (!comparer.count && comparer.options.tolerance == 0 &&
            (first.size != second.size || memcmp(first.data, second.data, first.size) != 0))
            report(&comparer, "numbering", format("of blocks, types and strings"),
                   format("another"));
        bough_restore_locale(former);
    }
    bough_nif_free(&comparer.files[0]);
    bough_nif_free(&comparer.files[1]);
    return ok ? (ptrdiff_t)comparer.count : -1;
}
