#include "base64_internal.h"

#include <string.h>

// What a character may be other than a digit. Each has NO_DIGIT's bit.
enum {
    NO_DIGIT = 64,
    SPACE,
    PADDING
};

static void fill_values(uint8_t values[256], BoughBase64Rules rules) {
    memset(values, NO_DIGIT, 256);
    for (uint8_t i = 0; i < 64; i++) values[(uint8_t)BOUGH_BASE64_DIGITS[i]] = i;
    values[' '] = values['\t'] = values['\r'] = values['\n'] = SPACE;
    values['='] = PADDING;
    if (rules == BOUGH_BASE64_STRICT) return;
    values['\v'] = values['\f'] = SPACE;
    values['-'] = 62;
    values['_'] = 63;
}

size_t bough_from_base64(const char *text, size_t length, BoughBase64Rules rules, uint8_t *out) {
    uint8_t values[256];
    fill_values(values, rules);
    const uint8_t *at = (const uint8_t *)text, *end = at + length;
    size_t size = 0;
    // Most texts are whole groups of four digits nearly to their end.
    for (; out && end - at >= 4; at += 4, size += 3) {
        uint32_t a = values[at[0]], b = values[at[1]], c = values[at[2]], d = values[at[3]];
        if ((a | b | c | d) & NO_DIGIT) break;
        uint32_t group = a << 18 | b << 12 | c << 6 | d;
        out[size] = (uint8_t)(group >> 16);
        out[size + 1] = (uint8_t)(group >> 8);
        out[size + 2] = (uint8_t)group;
    }
    bool strict = rules == BOUGH_BASE64_STRICT, ended = false;
    uint32_t bits = 0, held = 0;
    for (; at < end; at++) {
        uint32_t value = values[*at];
        if (value == PADDING && strict) ended = true;
        if (value == PADDING && !strict) held = 0;
        if (value == PADDING || value == SPACE) continue;
        if (value == NO_DIGIT || ended) return SIZE_MAX;
        bits = bits << 6 | value;
        if ((held += 6) < 8) continue;
        held -= 8;
        if (out) out[size] = (uint8_t)(bits >> held);
        size++;
    }
    return strict && held == 6 ? SIZE_MAX : size;
}
