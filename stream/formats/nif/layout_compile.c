// Checks a layout, and turns it into the items that it has in one file's version.
#include "walk_internal.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MOST_ITEMS = 128,
    MOST_TEXTS = 16, // parents and layouts in line, one within another
    MOST_BRACES = 16,
    MOST_CELLS = 32,
};

typedef struct Word {
    const char *start;
    size_t length;
} Word;

typedef struct Branch {
    const NifGuard *outer, *guard; // the same unless a field decides
    bool was_live, is_else;
} Branch;

typedef struct Text {
    const char *at;
    const NifType *type;
    size_t braces; // that were open at its start
} Text;

typedef struct Compiler {
    NifFile *file;
    NifItem items[MOST_ITEMS];
    size_t count;
    Text texts[MOST_TEXTS];
    size_t depth;
    Branch branches[MOST_BRACES];
    size_t braces;
    const NifGuard *guard;
    bool live; // whether this version has what is being read
} Compiler;

static const struct Plain {
    const char *name, *cell;
    uint32_t count;
} plains[] = {
    {"u8", "B", 1},   {"i8", "b", 1},   {"u16", "H", 1},  {"i16", "h", 1},
    {"u32", "I", 1},  {"i32", "i", 1},  {"f16", "e", 1},  {"f32", "f", 1},
    {"vec2", "f", 2}, {"vec3", "f", 3}, {"vec4", "f", 4}, {"mat3", "f", 9},
    {"byte", "x", 1}, {"link", "L", 1}, {"weak", "W", 1}, {"back", "P", 1},
};

static const char **cursor(Compiler *compiler) {
    return &compiler->texts[compiler->depth - 1].at;
}

static bool fail(Compiler *compiler, const char *fault) {
    const Text *text = &compiler->texts[compiler->depth - 1];
    return bough_fail(compiler->file->error, BOUGH_ERROR_UNSUPPORTED,
                      "Bough's layout of %s is at fault before '%.20s': %s",
                      text->type->layout->name, text->at, fault);
}

static bool eat(Compiler *compiler, const char *text) {
    bool found = !strncmp(*cursor(compiler), text, strlen(text));
    if (found) *cursor(compiler) += strlen(text);
    return found;
}

static Word take_word(Compiler *compiler) {
    const char **at = cursor(compiler);
    Word word = {*at, 0};
    while (isalnum((unsigned char)**at) || **at == '_' || **at == '^') ++*at, word.length++;
    return word;
}

static bool is(Word word, const char *text) {
    return *word.start == *text && !strncmp(word.start, text, word.length) && !text[word.length];
}

static bool keep(Compiler *compiler, Word word, const char **text) {
    *text = bough_nif_copy_text(compiler->file, (const uint8_t *)word.start, word.length);
    return *text;
}

static bool at_digit(Compiler *compiler) {
    return isdigit((unsigned char)**cursor(compiler));
}

// A plain number, or a version with its trailing zeros left off.
static bool take_number(Compiler *compiler, uint32_t *number) {
    if (!at_digit(compiler)) return fail(compiler, "a number is called for");
    char *end;
    *number = (uint32_t)strtoul(*cursor(compiler), &end, 0);
    if (*end == '.') *number <<= 24;
    for (int shift = 16; shift >= 0 && *end == '.'; shift -= 8)
        *number |= (uint32_t)strtoul(end + 1, &end, 10) << shift;
    *cursor(compiler) = end;
    return true;
}

static const struct Plain *plain_named(const NifFile *file, Word type) {
    if (is(type, "bool"))
        type = file->version <= NIF_VERSION(4, 0, 0, 2) ? (Word){"u32", 3} : (Word){"u8", 2};
    for (size_t i = 0; i < BOUGH_COUNT_OF(plains); i++)
        if (is(type, plains[i].name)) return &plains[i];
    return NULL;
}

static bool keep_earlier_field(Compiler *compiler, Word word, const char **name) {
    bool known = !compiler->live || *word.start == '^';
    for (size_t i = 0; i < compiler->count && !known; i++)
        known = is(word, compiler->items[i].name) && compiler->items[i].kind == NIF_NUMBERS;
    return known ? keep(compiler, word, name) : fail(compiler, "no earlier number has that name");
}

static bool exclude_each_other(const NifGuard *first, const NifGuard *second) {
    for (const NifGuard *a = first; a; a = a->outer)
        for (const NifGuard *b = second; b; b = b->outer)
            if (a->sign == b->sign && !strcmp(a->name, b->name) &&
                (a->operand == b->operand ? a->negated != b->negated
                                          : a->sign == '=' && !a->negated && !b->negated))
                return true;
    return false;
}

static bool add_item(Compiler *compiler, Word name, NifItem item) {
    if (!compiler->live) return true;
    for (size_t i = 0; i < compiler->count; i++)
        if (is(name, compiler->items[i].name) &&
            !exclude_each_other(compiler->items[i].guard, compiler->guard))
            return fail(compiler, "an earlier field has that name");
    if (compiler->count == MOST_ITEMS) return fail(compiler, "it has too many fields");
    item.guard = compiler->guard;
    item.has_links = item.cells && strpbrk(item.cells, "LWP");
    if (!keep(compiler, name, &item.name)) return false;
    compiler->items[compiler->count++] = item;
    return true;
}

static bool enter_text(Compiler *compiler, const NifType *type) {
    for (; type; type = strstr(type->layout->items, "...") ? NULL : type->parent) {
        if (compiler->depth == MOST_TEXTS) return fail(compiler, "it holds itself");
        compiler->texts[compiler->depth++] = (Text){type->layout->items, type, compiler->braces};
        if (type->layout->parent && !type->parent) return fail(compiler, "its parent is unknown");
    }
    return true;
}

// With no guard, the version has decided.
static bool open_branch(Compiler *compiler, const NifGuard *guard, bool live, bool is_else) {
    if (!eat(compiler, "{")) return fail(compiler, "a brace is called for");
    if (compiler->braces == MOST_BRACES) return fail(compiler, "its choices are too deep");
    Branch *branch = &compiler->branches[compiler->braces++];
    *branch = (Branch){compiler->guard, compiler->guard, compiler->live, is_else};
    compiler->live &= live;
    if (!guard) return true;
    NifGuard *kept = bough_nif_allocate(compiler->file, 1, sizeof *kept);
    if (!kept) return false;
    *kept = *guard;
    kept->outer = compiler->guard;
    compiler->guard = branch->guard = kept;
    return true;
}

static bool close_branch(Compiler *compiler) {
    if (compiler->braces == compiler->texts[compiler->depth - 1].braces)
        return fail(compiler, "that brace closes nothing");
    Branch branch = compiler->branches[--compiler->braces];
    bool was_taken = compiler->live;
    compiler->guard = branch.outer;
    compiler->live = branch.was_live;
    if (branch.is_else || !eat(compiler, "else")) return true;
    if (branch.guard == branch.outer) return open_branch(compiler, NULL, !was_taken, true);
    NifGuard opposite = *branch.guard;
    opposite.negated = !opposite.negated;
    opposite.is_flag = false;
    return open_branch(compiler, &opposite, true, true);
}

static bool fixed_number(const Compiler *compiler, Word name, uint32_t *number) {
    const NifFile *file = compiler->file;
    if (is(name, "exact")) return *number = compiler->depth == 1, true;
    if (is(name, "editor")) return *number = file->is_from_editor, true;
    if (is(name, "ver")) return *number = file->version, true;
    if (is(name, "bs")) return *number = file->bethesda_version, true;
    if (is(name, "user")) return *number = file->user_version, true;
    *number = file->bethesda_version && file->version >= NIF_VERSION(20, 2, 0, 7);
    return is(name, "bs202");
}

static bool compile_choice(Compiler *compiler, Word name) {
    static const struct {
        const char *text;
        char sign;
        bool negated;
    } tests[] = {{"==", '=', false}, {"!=", '=', true}, {"<=", '>', true}, {">=", '<', true},
                 {"<", '<', false},  {">", '>', false}, {"&", '&', false}};
    NifGuard guard = {.sign = '=', .negated = true};
    for (size_t i = 0; i < BOUGH_COUNT_OF(tests); i++) {
        if (!eat(compiler, tests[i].text)) continue;
        guard = (NifGuard){.sign = tests[i].sign, .negated = tests[i].negated};
        if (!take_number(compiler, &guard.operand)) return false;
        break;
    }
    uint32_t number;
    if (fixed_number(compiler, name, &number))
        return open_branch(compiler, NULL, nif_guard_admits(&guard, number), false);
    return keep_earlier_field(compiler, name, &guard.name) &&
           open_branch(compiler, &guard, true, false);
}

static bool compile_flag(Compiler *compiler, Word name) {
    uint32_t since = 0;
    if (at_digit(compiler) && !take_number(compiler, &since)) return false;
    if (compiler->file->version < since) return open_branch(compiler, NULL, true, false);
    const char *cell = plain_named(compiler->file, (Word){"bool", 4})->cell;
    NifGuard guard = {.sign = '=', .negated = true, .is_flag = true};
    return add_item(compiler, name, (NifItem){.cells = cell, .stride = nif_cell_size(*cell)}) &&
           keep(compiler, name, &guard.name) && open_branch(compiler, &guard, true, false);
}

static bool compile_row(Compiler *compiler, NifItem *item) {
    char cells[MOST_CELLS], columns[8 * MOST_CELLS];
    size_t count = 0, length = 0;
    do {
        Word name = take_word(compiler);
        const struct Plain *plain =
            eat(compiler, ":") ? plain_named(compiler->file, take_word(compiler)) : NULL;
        if (!name.length || !plain) return fail(compiler, "a row is of named numbers");
        if (count + plain->count > sizeof cells || length + name.length >= sizeof columns)
            return fail(compiler, "the row is too long");
        memset(cells + count, *plain->cell, plain->count);
        count += plain->count;
        item->stride += plain->count * nif_cell_size(*plain->cell);
        memcpy(columns + length, name.start, name.length);
        length += name.length;
        columns[length++] = ' ';
    } while (eat(compiler, ","));
    return (eat(compiler, ")") || fail(compiler, "the row is not closed")) &&
           keep(compiler, (Word){cells, count}, &item->cells) &&
           keep(compiler, (Word){columns, length - 1}, &item->columns);
}

static bool compile_type(Compiler *compiler, NifItem *item) {
    static const struct {
        const char *name;
        uint32_t size;
    } keys[] = {{"key1", 4}, {"key3", 12}, {"key4", 16}, {"keyq", 16}, {"keyb", 1}};
    if (eat(compiler, "(")) return compile_row(compiler, item);
    Word type = take_word(compiler);
    const char *unused;
    const struct Plain *plain = plain_named(compiler->file, type);
    if (plain) {
        item->cells = plain->cell;
        item->stride = plain->count * nif_cell_size(*plain->cell);
        if (is(type, "mat3")) item->initial = "1,0,0,0";
        return true;
    }
    if (is(type, "chars") || is(type, "text")) {
        bool is_listed = is(type, "text") && compiler->file->version >= NIF_FIRST_WITH_STRINGS;
        item->kind = is_listed ? NIF_STRING : NIF_CHARS;
        return **cursor(compiler) != '[' || fail(compiler, "an array of text is one of records");
    }
    if (is(type, "vertex")) {
        item->kind = NIF_VERTICES;
        return keep_earlier_field(compiler, (Word){"vertex_format", 13}, &unused);
    }
    for (size_t i = 0; i < BOUGH_COUNT_OF(keys); i++) {
        if (!is(type, keys[i].name)) continue;
        *item =
            (NifItem){.kind = NIF_KEYS, .stride = keys[i].size, .is_rotation = is(type, "keyq")};
        return keep_earlier_field(compiler, (Word){"kind", 4}, &unused);
    }
    item->kind = NIF_RECORDS;
    item->type = bough_nif_find_type(compiler->file, type.start, type.length);
    return item->type || fail(compiler, "there is no such type");
}

static bool compile_dimension(Compiler *compiler, NifDimension *dimension, bool is_first) {
    if (at_digit(compiler)) return take_number(compiler, &dimension->number);
    bool summed = eat(compiler, "+");
    Word word = take_word(compiler);
    const struct Plain *own = plain_named(compiler->file, word);
    if (own || is(word, "nested")) {
        *dimension = (NifDimension){.kind = own ? NIF_OWN : NIF_NESTED,
                                    .number = own ? nif_cell_size(*own->cell) : 0};
        return (is_first && !strncmp(*cursor(compiler), "]", 1) && (*cursor(compiler))[1] != '[') ||
               fail(compiler, "such a count must be the only one");
    }
    *dimension =
        (NifDimension){.kind = summed ? NIF_SUM : NIF_NAMED, .number = 1, .mask = UINT32_MAX};
    if (!keep_earlier_field(compiler, word, &dimension->name)) return false;
    if (eat(compiler, "&")) return take_number(compiler, &dimension->mask);
    if (!eat(compiler, "/")) return true;
    return at_digit(compiler)
               ? take_number(compiler, &dimension->number)
               : keep_earlier_field(compiler, take_word(compiler), &dimension->divisor);
}

static bool compile_field(Compiler *compiler, Word name) {
    NifItem item = {0};
    if (!compile_type(compiler, &item)) return false;
    for (; eat(compiler, "["); item.rank++) {
        if (item.rank == BOUGH_COUNT_OF(item.dimensions))
            return fail(compiler, "an array has two counts at most");
        if (!compile_dimension(compiler, &item.dimensions[item.rank], !item.rank)) return false;
        if (!eat(compiler, "]")) return fail(compiler, "the count is not closed");
    }
    if (eat(compiler, "=")) {
        Word initial = {*cursor(compiler), strcspn(*cursor(compiler), " }")};
        *cursor(compiler) += initial.length;
        if (item.kind != NIF_NUMBERS || !initial.length)
            return fail(compiler, "only numbers start with a value");
        if (!keep(compiler, initial, &item.initial)) return false;
    }
    return add_item(compiler, name, item);
}

static bool compile_next(Compiler *compiler) {
    const Text *text = &compiler->texts[compiler->depth - 1];
    if (!*text->at) {
        if (compiler->braces != text->braces) return fail(compiler, "a brace is not closed");
        compiler->depth--;
        return true;
    }
    if (eat(compiler, " ")) return true;
    if (eat(compiler, "}")) return close_branch(compiler);
    if (eat(compiler, "...")) return enter_text(compiler, text->type->parent);
    Word word = take_word(compiler);
    if (!word.length) return fail(compiler, "a name is called for");
    if (eat(compiler, ":")) return compile_field(compiler, word);
    if (eat(compiler, "?")) return compile_flag(compiler, word);
    if (*text->at && strchr("{<>=!&", *text->at)) return compile_choice(compiler, word);
    const NifType *type = bough_nif_find_type(compiler->file, word.start, word.length);
    if (!type || *text->at == '[') return fail(compiler, "a field needs a name");
    return !compiler->live || enter_text(compiler, type);
}

bool bough_nif_compile(NifFile *file, NifType *type) {
    Compiler compiler;
    compiler.file = file;
    compiler.count = compiler.depth = compiler.braces = 0;
    compiler.guard = NULL;
    compiler.live = true;
    if (!enter_text(&compiler, type)) return false;
    while (compiler.depth)
        if (!compile_next(&compiler)) return false;
    NifItem *items = bough_nif_allocate(file, compiler.count, sizeof *items);
    if (!items) return false;
    type->items = memcpy(items, compiler.items, compiler.count * sizeof *items);
    type->item_count = compiler.count;
    return true;
}
