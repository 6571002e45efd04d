#include "json_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/text/utf8_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    BoughJsonDocument *document;
    BoughReadContext *context;
    char *at;
    size_t open, depth; // while a container is open, its `span` is the place of the one around it
} Parser;

static bool expected(Parser *parser, const char *what) {
    bool ended = parser->at >= parser->document->copy + parser->document->size;
    return bough_fail(parser->context->error, BOUGH_ERROR_INVALID, "%s %s",
                      ended ? "the JSON is cut short; expected" : "invalid JSON: expected", what);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline void skip_space(Parser *parser) {
    char *at = parser->at;
    while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) at++;
    parser->at = at;
}

// -1 unless `at` starts with \u and four hex digits.
static long escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u') return -1;
    long unit = 0;
    for (size_t i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (!is_digit(at[i]) && (letter < 'a' || letter > 'f')) return -1;
        unit = unit * 16 + (is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return unit;
}

// Returns the new end of the output, or NULL if the escape is not one.
static char *unescape(Parser *parser, char *out) {
    static const char names[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *name = memchr(names, parser->at[1], sizeof names - 1);
    if (name) {
        parser->at += 2;
        *out = meanings[name - names];
        return out + 1;
    }
    long code = escaped_unit(parser->at);
    if (code < 0) return NULL;
    parser->at += 6;
    uint32_t joined = bough_join_surrogates((uint32_t)code, (uint32_t)escaped_unit(parser->at));
    if (joined) {
        code = (long)joined;
        parser->at += 6;
    }
    return bough_put_utf8(out,
                          !code || (code >= 0xD800 && code < 0xE000) ? 0xFFFD : (uint32_t)code);
}

static inline bool is_plain(char c) {
    return (uint8_t)c >= ' ' && c != '"' && c != '\\';
}

static bool parse_string(Parser *parser, uint32_t *length) {
    char *start = parser->at + 1, *out = start;
    while (is_plain(*out)) out++;
    for (parser->at = out; *parser->at != '"';) {
        if (is_plain(*parser->at))
            *out++ = *parser->at++;
        else if (*parser->at != '\\')
            return expected(parser, "a closing quote");
        else if (!(out = unescape(parser, out)))
            return expected(parser, "an escape such as \\\\ or \\u00e9");
    }
    parser->at++;
    *out = '\0';
    *length = (uint32_t)(out - start);
    return true;
}

static inline bool skip_digits(Parser *parser) {
    char *at = parser->at;
    if (!is_digit(*at)) return expected(parser, "a digit");
    while (is_digit(*at)) at++;
    parser->at = at;
    return true;
}

static bool parse_number(Parser *parser) {
    parser->at += *parser->at == '-';
    if (*parser->at == '0')
        parser->at++;
    else if (!skip_digits(parser))
        return false;
    if (*parser->at == '.' && (parser->at++, !skip_digits(parser))) return false;
    if ((*parser->at | 0x20) != 'e') return true;
    parser->at += parser->at[1] == '+' || parser->at[1] == '-' ? 2 : 1;
    return skip_digits(parser);
}

static bool parse_word(Parser *parser) {
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(words); i++) {
        if (strncmp(parser->at, words[i], strlen(words[i])) != 0) continue;
        parser->at += strlen(words[i]);
        return true;
    }
    return expected(parser, "a value");
}

static bool parse_key(Parser *parser, const char **key) {
    uint32_t length;
    if (*parser->at != '"') return expected(parser, "a key in double quotes");
    *key = parser->at + 1;
    if (!parse_string(parser, &length)) return false;
    skip_space(parser);
    if (*parser->at != ':') return expected(parser, "':'");
    parser->at++;
    skip_space(parser);
    return true;
}

static bool grow(Parser *parser) {
    BoughJsonDocument *document = parser->document;
    size_t more = document->values.count ? document->values.count : document->size / 12 + 16;
    return bough_read_charge_bytes(parser->context, more * sizeof(BoughJson)) &&
           bough_read_progress(parser->context, 0) &&
           (BOUGH_RESERVE(document->values, document->values.count + more) ||
            bough_fail_memory(parser->context->error));
}

static bool open_container(Parser *parser, BoughJson *value) {
    uint64_t limit = parser->context->options->limits.max_nesting;
    if (++parser->depth > limit)
        return bough_fail(parser->context->error, BOUGH_ERROR_LIMIT,
                          "the JSON is nested deeper than the limit of %" PRIu64
                          "; raise it with `limits.max_nesting`",
                          limit);
    value->span = (uint32_t)parser->open;
    parser->open = parser->document->values.count - 1;
    parser->at++;
    return true;
}

// Reads a value with its key, or just the start of a container.
static bool parse_item(Parser *parser) {
    BoughJsonDocument *document = parser->document;
    if (document->values.count == document->values.capacity && !grow(parser)) return false;
    BoughJson *value = &document->values.items[document->values.count++];
    *value = (BoughJson){.span = 1};
    if (parser->depth) {
        BoughJson *container = &document->values.items[parser->open];
        container->count++;
        if (*container->text == '{' && !parse_key(parser, &value->key)) return false;
    }
    value->text = parser->at;
    if (*parser->at == '"') return parse_string(parser, &value->count);
    if (*parser->at == '{' || *parser->at == '[') return open_container(parser, value);
    return bough_json_is_number(value) ? parse_number(parser) : parse_word(parser);
}

// Closes containers, and stops where the next item starts.
static bool pass_punctuation(Parser *parser) {
    BoughJsonDocument *document = parser->document;
    for (skip_space(parser); parser->depth; skip_space(parser)) {
        BoughJson *container = &document->values.items[parser->open];
        bool object = *container->text == '{';
        if (*parser->at != (object ? '}' : ']')) {
            if (!container->count) return true;
            if (*parser->at != ',') return expected(parser, object ? "',' or '}'" : "',' or ']'");
            parser->at++;
            skip_space(parser);
            return true;
        }
        size_t around = container->span;
        container->span = (uint32_t)(document->values.count - parser->open);
        parser->open = around;
        parser->depth--;
        parser->at++;
    }
    return true;
}

bool bough_json_parse(BoughJsonDocument *document, const uint8_t *source, size_t size,
                      BoughReadContext *context) {
    *document = (BoughJsonDocument){.source = source, .size = size};
    if (size >= UINT32_MAX)
        return bough_fail(context->error, BOUGH_ERROR_LIMIT, "the JSON is past the limit of 4 GiB");
    document->copy = bough_reallocate(NULL, size + 1, 1);
    if (!document->copy) return bough_fail_memory(context->error);
    memcpy(document->copy, source, size);
    document->copy[size] = '\0';

    Parser parser = {document, context, .at = document->copy};
    if (strncmp(parser.at, "\xEF\xBB\xBF", 3) == 0) parser.at += 3;
    skip_space(&parser);
    bool ok;
    do ok = parse_item(&parser) && pass_punctuation(&parser);
    while (ok && parser.depth);
    // Some writers of .glb files pad with zeros.
    const char *end = document->copy + size;
    while (ok && parser.at < end && !*parser.at) parser.at++;
    ok = ok && (parser.at == end || expected(&parser, "the end of the file"));
    document->fault = (size_t)(parser.at - document->copy);
    return ok;
}

void bough_json_free(BoughJsonDocument *document) {
    bough_free(document->copy);
    bough_free(document->values.items);
}

// Up to 15 digits and their power of ten are both exact, so one division rounds correctly.
double bough_json_number(const BoughJson *number) {
    const char *at = number->text + (*number->text == '-');
    uint64_t whole = 0, divisor = 1;
    size_t digits = 0;
    for (; is_digit(*at); at++, digits++) whole = whole * 10 + (uint64_t)(*at - '0');
    if (*at == '.')
        for (at++; is_digit(*at); at++, digits++, divisor *= 10)
            whole = whole * 10 + (uint64_t)(*at - '0');
    if (digits > 15 || (*at | 0x20) == 'e') return strtod(number->text, NULL);
    double size = (double)whole / (double)divisor;
    return *number->text == '-' ? -size : size;
}

const BoughJson *bough_json_member(const BoughJson *object, const char *key) {
    const BoughJson *found = NULL;
    BOUGH_JSON_EACH(member, bough_json_is_object(object) ? object : NULL)
    if (*member->key == *key && strcmp(member->key, key) == 0) found = member;
    return found && *found->text != 'n' ? found : NULL;
}

size_t bough_json_offset(const BoughJsonDocument *document, const BoughJson *value) {
    return (size_t)(value->text - document->copy);
}

size_t bough_json_length(const BoughJsonDocument *document, const BoughJson *value) {
    const uint8_t *start = document->source + bough_json_offset(document, value), *at = start;
    const uint8_t *end = document->source + document->size;
    for (size_t depth = 0; at < end && (depth || !strchr(",]} \t\r\n", *at)); at++) {
        if (*at == '"')
            for (at++; *at != '"'; at++) at += *at == '\\';
        if (*at == '{' || *at == '[') depth++;
        if (*at == '}' || *at == ']') depth--;
    }
    return (size_t)(at - start);
}

char *bough_json_path(const BoughJsonDocument *document, const BoughJson *value, char *out,
                      size_t size) {
    *out = '\0';
    size_t used = 0;
    for (const BoughJson *at = document->values.items; at != value && used < size;) {
        size_t index = 0;
        for (at++; value >= at + at->span; at += at->span) index++;
        used +=
            (size_t)(at->key ? snprintf(out + used, size - used, "%s%s", used ? "." : "", at->key)
                             : snprintf(out + used, size - used, "[%zu]", index));
    }
    return out;
}
