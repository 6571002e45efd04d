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
