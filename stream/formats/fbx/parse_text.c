// The text form: `Name: value, value { records }`, with comments from a semicolon.
#include "document_internal.h"

#include "../../../object/text/string_internal.h"

#include <math.h>
#include <stdlib.h>

enum {
    HEAD_SIZE = 4096,
    LONGEST_NUMBER = 400, // the largest double, in full
    EXACT_DIGITS = 18,
};

typedef struct Parser {
    FbxDocument *document;
    const char *at, *end;
    size_t line;
    BOUGH_VECTOR(FbxValue) values;
} Parser;

static Parser parser_of(FbxDocument *document, const uint8_t *bytes, size_t size) {
    size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (Parser){document, (const char *)bytes + mark, (const char *)bytes + size, .line = 1};
}

static bool starts_with(const Parser *parser, const char *text) {
    size_t length = strlen(text);
    return (size_t)(parser->end - parser->at) >= length && memcmp(parser->at, text, length) == 0;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Moves to the next character that matters, and returns it; -1 at the end.
static int peek(Parser *parser) {
    for (bool comment = false; parser->at < parser->end; parser->at++) {
        char c = *parser->at;
        if (c == '\n' || c == '\r') {
            comment = false;
            parser->line += !starts_with(parser, "\r\n");
        } else if (c == ';') {
            comment = true;
        } else if (!comment && c != ' ' && c != '\t') {
            return (unsigned char)c;
        }
    }
    return -1;
}

bool fbx_is_text(const uint8_t *bytes, size_t size) {
    Parser parser = parser_of(NULL, bytes, size < HEAD_SIZE ? size : HEAD_SIZE);
    if (starts_with(&parser, "; FBX")) return true;
    peek(&parser);
    return starts_with(&parser, "FBXHeaderExtension:");
}

static bool fail(const Parser *parser, const char *cause) {
    return fbx_fail(parser->document, &(FbxRecord){.place = parser->line}, "%s",
                    parser->at == parser->end ? "the file is cut short" : cause);
}

static size_t word_length(const Parser *parser) {
    const char *at = parser->at;
    while (at < parser->end &&
           (is_digit(*at) || ((unsigned char)*at > ' ' && !strchr(",:;{}\"", *at))))
        at++;
    return (size_t)(at - parser->at);
}

// The length of the record's name that comes next, or 0.
static size_t name_length(const Parser *parser) {
    size_t length = word_length(parser);
    const char *after = parser->at + length;
    while (after < parser->end && (*after == ' ' || *after == '\t')) after++;
    return after < parser->end && *after == ':' ? length : 0;
}

static size_t unescape(char *text, size_t length) {
    static const char *const escapes[][2] = {{"&quot;", "\""}, {"&cr;", "\r"}, {"&lf;", "\n"}};
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        char c = text[at];
        for (size_t i = 0; c == '&' && i < BOUGH_COUNT_OF(escapes); i++) {
            if (strncmp(text + at, escapes[i][0], strlen(escapes[i][0])) != 0) continue;
            c = *escapes[i][1];
            at += strlen(escapes[i][0]) - 1;
        }
        text[kept++] = c;
    }
    text[kept] = '\0';
    return kept;
}

static bool read_quoted(Parser *parser, FbxValue *value) {
    const char *start = parser->at + 1, *close = memchr(start, '"', (size_t)(parser->end - start));
    if (!close || close - start > INT32_MAX) return fail(parser, "this quotation is not closed");
    size_t length = (size_t)(close - start);
    for (size_t i = 0; i < length; i++) parser->line += start[i] == '\n';
    char *text = fbx_copy_text(parser->document, start, length);
    if (text) *value = (FbxValue){FBX_TEXT, (uint32_t)unescape(text, length), .text = text};
    parser->at = close + 1;
    return text;
}

// Identifiers and times need all 64 bits.
static bool read_integer(const char *word, size_t length, FbxValue *value) {
    size_t first = *word == '-';
    uint64_t sum = 0;
    if (length == first || length - first > EXACT_DIGITS + 1) return false;
    for (size_t i = first; i < length; i++) {
        if (!is_digit(word[i])) return false;
        sum = sum * 10 + (uint64_t)(word[i] - '0');
    }
    *value = (FbxValue){FBX_INTEGER, .integer = (int64_t)(first ? 0 - sum : sum)};
    return true;
}

static bool read_word(Parser *parser, FbxValue *value) {
    size_t length = word_length(parser);
    const char *word = parser->at;
    if (!length || length >= LONGEST_NUMBER) return fail(parser, "a value is expected here");
    parser->at += length;
    if (read_integer(word, length, value)) return true;
    char copy[LONGEST_NUMBER], *rest;
    *(char *)bough_put_bytes(copy, word, length) = '\0';
    *value = (FbxValue){FBX_REAL, .real = strtod(copy, &rest)};
    bool is_word = bough_fold_case(*copy) >= 'a' && bough_fold_case(*copy) <= 'z';
    if (*rest == '#' || (rest != copy && !isfinite(value->real)))
        value->real = NAN; // Windows has 1.#INF and -nan(ind)
    else if (is_word && length == 1)
        *value = (FbxValue){FBX_LETTER, .integer = *copy};
    else if (is_word)
        *value = (FbxValue){FBX_TEXT, (uint32_t)length,
                            .text = fbx_copy_text(parser->document, word, length)};
    else if (*rest)
        fbx_fail(parser->document, &(FbxRecord){.place = parser->line}, "'%.40s' is not a number",
                 copy);
    return !parser->document->failed;
}

static bool value_follows(Parser *parser) {
    int c = peek(parser);
    if (c < 0 || c == '{' || c == '}') return false;
    return is_digit((char)c) || c == '-' || !name_length(parser);
}

// `*count` announces an array, whose numbers are in the record `a` within.
static bool read_values(Parser *parser, FbxRecord *record) {
    parser->values.count = 0;
    bool is_array = peek(parser) == '*';
    if (is_array || peek(parser) == ',') parser->at++;
    while (value_follows(parser)) {
        FbxValue value = {0};
        if (!(*parser->at == '"' ? read_quoted(parser, &value) : read_word(parser, &value)) ||
            !FBX_PUSH(parser->document, parser->values, value))
            return false;
        if (peek(parser) != ',') break;
        parser->at++;
    }
    size_t count = parser->values.count;
    FbxValue *values = fbx_allocate(parser->document, count, sizeof *values);
    if (!values) return false;
    if (count) memcpy(values, parser->values.items, count * sizeof *values);
    record->values = values;
    record->value_count = count;
    record->is_announced = is_array;
    return true;
}

static bool read_records(Parser *parser) {
    FbxRecord *parent = &parser->document->top;
    for (int c; (c = peek(parser)) >= 0;) {
        if (c == '}') {
            if (!parent->parent) return fail(parser, "this brace closes nothing");
            parent = parent->parent;
            parser->at++;
            continue;
        }
        size_t length = name_length(parser);
        if (!length) return fail(parser, "a name and a colon are expected here, or a comma");
        FbxRecord *record =
            fbx_add_record(parser->document, parent, parser->at, length, parser->line);
        parser->at += length;
        peek(parser);
        parser->at++;
        if (!record || !read_values(parser, record)) return false;
        if (peek(parser) != '{') continue;
        parser->at++;
        record->end = 1;
        parent = record;
    }
    // All that is at the top has braces, but for a few values near the start.
    return (!parent->parent && (!parent->last || parent->last->end)) || fail(parser, "");
}

// The header has it, or else the first line: "; FBX 6.1.0 project file".
static uint32_t version_of(const FbxDocument *document, Parser start) {
    const FbxRecord *header = fbx_child(&document->top, "FBXHeaderExtension");
    size_t stated = fbx_index(fbx_number(fbx_child(header, "FBXVersion"), 0, -1), UINT32_MAX);
    if (stated != SIZE_MAX) return (uint32_t)stated;
    const char *at = start.at;
    if (start.end - at < 9 || !starts_with(&start, "; FBX ") || !is_digit(at[6]) ||
        !is_digit(at[8]))
        return 0;
    return (uint32_t)(at[6] - '0') * 1000 + (uint32_t)(at[8] - '0') * 100;
}

bool fbx_parse_text(FbxDocument *document, const uint8_t *bytes, size_t size) {
    document->is_text = true;
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return fbx_fail(document, NULL, "this is UTF-16, and FBX text is UTF-8; save it as that");
    Parser parser = parser_of(document, bytes, size), start = parser;
    if (!fbx_is_text(bytes, size) && (peek(&parser) < 0 || !name_length(&parser)))
        return fbx_fail(document, NULL, "this is not an FBX file, in binary or in text");
    bool ok = read_records(&parser);
    bough_free(parser.values.items);
    document->version = version_of(document, start);
    return ok;
}
