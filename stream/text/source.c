// Brings text as people save it into the one form that the parser is given.
#include "document_internal.h"

#include "../../object/platform/search_internal.h"
#include "../../object/text/utf8_internal.h"
#include "../report_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIRECTIVES = 100 // libyaml compares each with all before it
};

bool bough_yaml_blame_offset(const BoughYamlSource *source, size_t offset, BoughError *error) {
    return bough_error_after_text(error, source->bytes,
                                  offset < source->size ? offset : source->size);
}

bool bough_looks_like_utf16(const uint8_t *bytes, size_t size) {
    return size >= 2 &&
           ((bytes[0] >= 0xFE && (bytes[0] ^ bytes[1]) == 1) || !bytes[0] != !bytes[1]);
}

// A lone surrogate goes through, for the parser to refuse with its place.
static bool convert_utf16(BoughYamlSource *source, BoughError *error) {
    const uint8_t *in = source->bytes;
    size_t count = source->size / 2, high = in[0] == 0xFE || in[0] == 0 ? 0 : 1;
    if (source->size % 2)
        return bough_fail(error, BOUGH_ERROR_INVALID, "the UTF-16 text ends within a character");
    uint8_t *out = source->copy = bough_reallocate(NULL, count, 3);
    if (!out) return bough_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t units[2] = {0};
        for (size_t j = 0; j < 2 && i + j < count; j++)
            units[j] = (uint32_t)in[2 * (i + j) + high] << 8 | in[2 * (i + j) + 1 - high];
        uint32_t joined = bough_join_surrogates(units[0], units[1]);
        out = bough_put_utf8(out, joined ? joined : units[0]);
        i += joined != 0;
    }
    source->bytes = source->copy;
    source->size = (size_t)(out - source->copy);
    return true;
}

// The number in a \uXXXX escape, or 0.
static uint32_t escaped_unit(const uint8_t *at) {
    char digits[5] = {0}, *end;
    memcpy(digits, at + 2, 4);
    uint32_t unit = (uint32_t)strtoul(digits, &end, 16);
    return at[0] == '\\' && at[1] == 'u' && !*end ? unit : 0;
}

// JSON writes a character past U+FFFF as two escapes, where YAML has one.
static bool join_json_escapes(BoughYamlSource *source, BoughError *error) {
    enum {
        PAIR = 12
    };
    const uint8_t *in = source->bytes, *end = in + source->size;
    uint8_t *copy = bough_reallocate(NULL, source->size, 1), *out = copy;
    if (!copy) return bough_fail_memory(error);
    for (bool quoted = false; in < end;) {
        bool escape = quoted && *in == '\\' && end - in >= 2;
        uint32_t joined = escape && end - in >= PAIR
                              ? bough_join_surrogates(escaped_unit(in), escaped_unit(in + 6))
                              : 0;
        if (joined) {
            out += snprintf((char *)out, PAIR, "\\U%08X", joined);
            in += PAIR;
            continue;
        }
        quoted ^= *in == '"';
        if (escape) *out++ = *in++;
        *out++ = *in++;
    }
    bough_free(source->copy);
    *source = (BoughYamlSource){copy, (size_t)(out - copy), copy};
    return true;
}

static bool starts_line(const BoughYamlSource *source, const uint8_t *at) {
    static const char *const breaks[] = {"\n", "\r", "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};
    size_t before = (size_t)(at - source->bytes);
    for (size_t i = 0; i < BOUGH_COUNT_OF(breaks); i++) {
        size_t length = strlen(breaks[i]);
        if (before >= length && memcmp(at - length, breaks[i], length) == 0) return true;
    }
    return before == 0;
}

static bool check_directives(const BoughYamlSource *source, BoughError *error) {
    const uint8_t *at = source->bytes, *end = at + source->size;
    for (size_t count = 0; (at = bough_find_bytes(at, (size_t)(end - at), "%TAG", 4)); at++) {
        count += starts_line(source, at);
        if (count > MOST_DIRECTIVES)
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "there are more %%TAG directives than the limit of %d",
                              MOST_DIRECTIVES);
    }
    return true;
}

bool bough_yaml_source(BoughYamlSource *source, const uint8_t *bytes, size_t size,
                       BoughError *error) {
    *source = (BoughYamlSource){bytes, size, NULL};
    if (bough_looks_like_utf16(bytes, size) && !convert_utf16(source, error)) return false;
    if (source->size >= 3 && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) {
        source->bytes += 3;
        source->size -= 3;
    }
    size_t first = 0;
    while (first < source->size && strchr(" \t\r\n", source->bytes[first])) first++;
    bool json = first < source->size && source->bytes[first] == '{';
    if (json && bough_find_bytes(source->bytes, source->size, "\\u", 2) &&
        !join_json_escapes(source, error))
        return false;
    return check_directives(source, error);
}
