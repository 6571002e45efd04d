// Base64, as in RFC 4648.
#pragma once

#include "../api.h"

#define BOUGH_BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

typedef enum BoughBase64Rules {
    BOUGH_BASE64_STRICT, // white space anywhere, and padding, if any, at the end
    // Also the alphabet for URLs, padding in the middle, and a last digit that makes no byte.
    BOUGH_BASE64_LENIENT,
} BoughBase64Rules;

// Writes 4 characters for every 3 bytes or part of 3, with no NUL, and returns their end. It is
// inline, so that the programs can use it.
static inline char *bough_put_base64(char *out, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = (char)(at + i <= size ? BOUGH_BASE64_DIGITS[group >> (18 - 6 * i) & 63] : '=');
    }
    return out;
}

// Returns the number of bytes, or SIZE_MAX if the text is not base64. `out` may be `text`, or NULL
// only to count.
size_t bough_from_base64(const char *text, size_t length, BoughBase64Rules rules, uint8_t *out);
