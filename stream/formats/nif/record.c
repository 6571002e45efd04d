// Reads a block by its layout.
#include "file_internal.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_FRAMES = 16, // the tables decide the depth, not the file
};

// A layout being read into `record`, and then into `more` records after it.
typedef struct Frame {
    const char *items, *at;
    NifRecord *record;
    size_t more;
} Frame;

typedef struct Reader {
    NifFile *file;
    Frame frames[MOST_FRAMES];
    size_t depth;
} Reader;

typedef struct Word {
    const char *start;
    size_t length;
} Word;

static Word take_word(const char **at) {
    Word word = {*at, 0};
    while (isalnum((unsigned char)**at) || **at == '_') ++*at, word.length++;
    return word;
}

static bool is(Word word, const char *text) {
    return *word.start == *text && !strncmp(word.start, text, word.length) && !text[word.length];
}

static const NifValue *find(const NifRecord *record, Word name) {
    for (const NifValue *value = record ? record->last : NULL; value; value = value->earlier)
        if (value->name_length == name.length && *value->name == *name.start &&
            !memcmp(value->name, name.start, name.length))
            return value;
    return NULL;
}

static const NifValue nothing;

const NifValue *bough_nif_value(const NifRecord *record, const char *name) {
    const NifValue *value = find(record, (Word){name, strlen(name)});
    return value ? value : &nothing;
}

static const NifValue *find_in_scope(const Reader *reader, Word name) {
    for (size_t i = reader->depth; i-- > 0;) {
        const NifValue *value = find(reader->frames[i].record, name);
        if (value) return value;
    }
    return &nothing;
}

static uint32_t variable(const Reader *reader, Word name) {
    const NifFile *file = reader->file;
    if (is(name, "ver")) return file->version;
    if (is(name, "bs")) return file->bethesda_version;
    if (is(name, "user")) return file->user_version;
    if (is(name, "bs202"))
        return file->bethesda_version && file->version >= NIF_VERSION(20, 2, 0, 7);
    return nif_uint_at(find_in_scope(reader, name), 0);
}

// A plain number, or a version with its trailing zeros left off.
static uint32_t take_number(const char **at) {
    char *end;
    uint32_t number = (uint32_t)strtoul(*at, &end, 0);
    if (*end == '.') number <<= 24;
    for (int shift = 16; shift >= 0 && *end == '.'; shift -= 8)
        number |= (uint32_t)strtoul(end + 1, &end, 10) << shift;
    *at = end;
    return number;
}

static uint32_t bool_size(const NifFile *file) {
    return file->version <= NIF_VERSION(4, 0, 0, 2) ? 4 : 1;
}

static bool compare(uint32_t left, const char **at) {
    char sign = **at;
    if (sign == '{') return left != 0;
    bool or_equal = (*at)[1] == '=';
    *at += or_equal ? 2 : 1;
    uint32_t right = take_number(at);
    switch (sign) {
    case '&': return left & right;
    case '=': return left == right;
    case '!': return left != right;
    case '<': return left < right || (or_equal && left == right);
    default: return left > right || (or_equal && left == right);
    }
}

// From an opening brace to just after its match.
static const char *past_braces(const char *at) {
    int depth = 0;
    do depth += (*at == '{') - (*at == '}');
    while (*at++ && depth);
    return at;
}

static bool read_choice(Reader *reader, Word name, const char **at) {
    NifFile *file = reader->file;
    bool chosen = true;
    if (is(name, "bool") || (is(name, "maybe") && file->version >= NIF_VERSION(10, 1, 0, 0))) {
        NifValue flag;
        if (!bough_nif_take(file, 1, bool_size(file), &flag)) return false;
        chosen = nif_uint_at(&flag, 0);
    } else if (!is(name, "maybe")) {
        chosen = !is(name, "else") && compare(variable(reader, name), at);
    }
    *at = chosen ? *at + 1 : past_braces(*at);
    if (!chosen && !strncmp(*at, "else{", 5)) *at += 5;
    return true;
}

// 0 if the word names no type whose size is known in advance.
static uint32_t plain_size(const NifFile *file, Word type) {
    static const struct {
        const char *name;
        uint32_t size;
    } sizes[] = {{"u32", 4}, {"f32", 4},  {"link", 4},  {"vec3", 12}, {"u16", 2},
                 {"u8", 1},  {"vec2", 8}, {"vec4", 16}, {"mat3", 36}};
    if (isdigit((unsigned char)*type.start)) return take_number(&type.start);
    for (size_t i = 0; i < BOUGH_COUNT_OF(sizes); i++)
        if (is(type, sizes[i].name)) return sizes[i].size;
    return is(type, "bool") ? bool_size(file) : 0;
}

static bool read_dimension(Reader *reader, const char **at, uint64_t *count) {
    bool summed = **at == '+';
    *at += summed;
    *count = 0;
    if (isdigit((unsigned char)**at)) {
        *count = take_number(at);
        return true;
    }
    Word word = take_word(at);
    uint32_t width = plain_size(reader->file, word);
    NifValue own;
    if (width && !bough_nif_take(reader->file, 1, width, &own)) return false;
    const NifValue *value = width ? &own : find_in_scope(reader, word);
    for (size_t i = 0; i < (summed ? value->count : 1); i++) *count += nif_uint_at(value, i);
    if (**at == '&') ++*at, *count &= take_number(at);
    return true;
}

static bool read_keys(Reader *reader, char what, uint64_t count, NifValue *value) {
    uint32_t kind = variable(reader, (Word){"kind", 4});
    uint32_t size = what == 'b' ? 1 : what == 'q' ? 16 : 4 * (uint32_t)(what - '0');
    uint32_t stride = 4 + size;
    if (kind == NIF_TCB_KEYS)
        stride += 12;
    else if (kind == NIF_HERMITE_KEYS)
        stride += what == 'q' ? 0 : 2 * size;
    else if (count && kind != NIF_LINEAR_KEYS && kind != NIF_STEP_KEYS)
        return bough_fail(reader->file->context->error, BOUGH_ERROR_INVALID,
                          "%" PRIu32 " is no type of key; there are 1, 2, 3 and 5", kind);
    return bough_nif_take(reader->file, count, stride, value);
}

// A union holds further volumes, so they are counted off and not descended into.
static bool read_volume(NifFile *file) {
    enum {
        UNION = 4
    };
    static const uint32_t sizes[] = {16, 60, 32, 0, 4, 28};
    for (uint64_t pending = 1; pending; pending--) {
        NifValue value;
        if (!bough_nif_take(file, 1, 4, &value)) return false;
        uint32_t kind = nif_uint_at(&value, 0);
        if (kind == UINT32_MAX) continue;
        if (kind >= BOUGH_COUNT_OF(sizes) || !sizes[kind])
            return bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                              "its bounding volume has the unknown type %" PRIu32, kind);
        if (!bough_nif_take(file, 1, sizes[kind], &value)) return false;
        if (kind == UNION) pending += nif_uint_at(&value, 0);
    }
    return true;
}

static bool read_text(NifFile *file, bool indexed, NifValue *value) {
    if (!indexed) return bough_nif_take_counted(file, 4, 1, value);
    if (!bough_nif_take(file, 1, 4, value)) return false;
    uint32_t index = nif_uint_at(value, 0);
    if (index != UINT32_MAX && index >= file->string_count)
        return bough_fail(file->context->error, BOUGH_ERROR_INVALID,
                          "it names string %" PRIu32 ", and the header has %zu", index,
                          file->string_count);
    *value = index == UINT32_MAX ? nothing : file->strings[index];
    return true;
}

static bool fail_layout(const NifFile *file, const char *where) {
    return bough_fail(file->context->error, BOUGH_ERROR_UNSUPPORTED,
                      "Bough's layout for it is at fault near '%.30s'", where);
}

// A type's ancestors go on top of it, so that they are read first.
static bool enter(Reader *reader, const NifType *type, NifRecord *records, size_t count) {
    for (; type && count; type = type->parent) {
        const char *items = type->layout->items;
        if (reader->depth == MOST_FRAMES) return fail_layout(reader->file, items);
        reader->frames[reader->depth++] = (Frame){items, items, records, count - 1};
    }
    return true;
}

static bool read_records(Reader *reader, Word name, uint64_t count, bool in_line, NifValue *value) {
    NifFile *file = reader->file;
    const NifType *type = bough_nif_find_type(file, name.start, name.length);
    if (!type) return fail_layout(file, name.start);
    if (in_line) return enter(reader, type, reader->frames[reader->depth - 1].record, 1);
    // Every record has a byte at least, which bounds the count before memory is spent on it.
    if (!bough_nif_take(file, count, 1, value)) return false;
    file->at -= count;
    NifRecord *records = bough_nif_allocate(file, count, sizeof *records);
    *value = (NifValue){.count = count, .records = records};
    return records && enter(reader, type, records, count);
}

static bool read_value(Reader *reader, Word type, uint64_t count, bool in_line, NifValue *value) {
    NifFile *file = reader->file;
    uint32_t size = plain_size(file, type);
    if (size)
        return bough_nif_take(file, count, size, value) &&
               (!is(type, "link") || bough_nif_check_links(file, value));
    if (is(type, "text")) return read_text(file, file->version > NIF_VERSION(20, 0, 0, 5), value);
    if (is(type, "chars")) return read_text(file, false, value);
    if (is(type, "volume")) return read_volume(file);
    if (!strncmp(type.start, "key", 3)) return read_keys(reader, type.start[3], count, value);
    return read_records(reader, type, count, in_line, value);
}

static bool read_item(Reader *reader, Frame *frame) {
    const char **at = &frame->at;
    Word name = {*at, 0}, type = take_word(at);
    if (**at && strchr("{<>=!&", **at)) return read_choice(reader, type, at);
    if (**at == ':') ++*at, name = type, type = take_word(at);
    bool in_line = !name.length && **at != '[';
    uint64_t count = 1, factor;
    for (; **at == '['; ++*at) {
        ++*at;
        if (!read_dimension(reader, at, &factor)) return false;
        count *= factor;
    }
    NifValue value = {0};
    if (!read_value(reader, type, count, in_line, &value)) return false;
    if (!name.length) return true;
    NifValue *kept = bough_nif_allocate(reader->file, 1, sizeof *kept);
    if (!kept) return false;
    *kept = value;
    kept->name = name.start;
    kept->name_length = (uint32_t)name.length;
    kept->earlier = frame->record->last;
    frame->record->last = kept;
    return true;
}

bool bough_nif_read_record(NifFile *file, const NifType *type, NifRecord *record) {
    Reader reader = {.file = file};
    if (!enter(&reader, type, record, 1)) return false;
    while (reader.depth) {
        Frame *frame = &reader.frames[reader.depth - 1];
        while (*frame->at == ' ' || *frame->at == '}') frame->at++;
        if (*frame->at) {
            if (!read_item(&reader, frame)) return false;
        } else if (frame->more) {
            *frame = (Frame){frame->items, frame->items, frame->record + 1, frame->more - 1};
        } else {
            reader.depth--;
        }
    }
    return true;
}
