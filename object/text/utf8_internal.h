// Writing UTF-8. object/text.h reads it.
#pragma once

#include "../api.h"

// Writes the one to four bytes of a code point, with no NUL, and returns their end.
static inline void *bough_put_utf8(void *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    uint8_t *at = out;
    unsigned more =
        (unsigned)(code >= 0x80) + (unsigned)(code >= 0x800) + (unsigned)(code >= 0x10000);
    *at++ = (uint8_t)(leads[more] | code >> 6 * more);
    while (more--) *at++ = (uint8_t)(0x80 | (code >> 6 * more & 0x3F));
    return at;
}

// The code point of a UTF-16 surrogate pair, or 0 if the two are none.
static inline uint32_t bough_join_surrogates(uint32_t high, uint32_t low) {
    if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10) return 0;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}
