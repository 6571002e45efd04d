// Base64, as in RFC 4648.
#pragma once

#include "../api.h"

typedef enum BoughBase64Rules {
    BOUGH_BASE64_STRICT, // white space anywhere, and padding, if any, at the end
    // Also the alphabet for URLs, padding in the middle, and a last digit that makes no byte.
    BOUGH_BASE64_LENIENT,
} BoughBase64Rules;

// Writes 4 characters for every 3 bytes or part of 3, with no NUL, and returns their end.
char *bough_put_base64(char *out, const uint8_t *bytes, size_t size);
// Returns the number of bytes, or SIZE_MAX if the text is not base64. `out` may be `text`, or NULL
// only to count.
size_t bough_from_base64(const char *text, size_t length, BoughBase64Rules rules, uint8_t *out);
