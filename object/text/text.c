#include "../text.h"

#include "../assert_internal.h"
#include "string_internal.h"

#include <stdio.h>
#include <string.h>

size_t bough_utf8_decode(const char *text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 1, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned lead = bytes[0];
    if ((lead >= 0x80 && lead < 0xC0) || lead >= 0xF8) return 0;
    size_t length = 1 + (size_t)(lead >= 0xC0) + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    uint32_t value = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000))
        return 0;
    if (code) *code = value;
    return length;
}

// C0 and C1 controls, and the marks that reorder the text around them.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

char *bough_printable(char *out, size_t size, const char *text) {
    BOUGH_ASSERT(size >= 8, "printable text needs 8 bytes or more");
    size_t used = 0, last_cut = 0;
    while (*text) {
        if (*text >= ' ' && *text <= '~' && used + 5 <= size) { // the usual case, far from the end
            out[used++] = *text++;
            last_cut = used;
            continue;
        }
        uint32_t code = 0;
        size_t length = bough_utf8_decode(text, &code);
        bool escape = !length || is_control(code);
        size_t width = escape ? 4 : length;
        if (used + width >= size) {
            memcpy(out + last_cut, "...", 4);
            return out;
        }
        if (escape)
            snprintf(out + used, 5, "\\x%02X", (unsigned char)*text);
        else
            memcpy(out + used, text, length);
        text += escape ? 1 : length;
        used += width;
        if (used + 4 <= size) last_cut = used;
    }
    out[used] = '\0';
    return out;
}

enum {
    LONGEST_WORD = 48
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (size_t)(bough_fold_case(a[i - 1]) !=
                                                                   bough_fold_case(b[j - 1])));
                if (i > 1 && j > 1 && bough_fold_case(a[i - 1]) == bough_fold_case(b[j - 2]) &&
                    bough_fold_case(a[i - 2]) == bough_fold_case(b[j - 1]))
                    best = smaller(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void bough_suggest(BoughSuggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word), candidate_length = strlen(candidate);
    if (length > LONGEST_WORD || candidate_length > LONGEST_WORD) return;
    size_t distance = edit_distance(suggestion->word, length, candidate, candidate_length);
    bool near =
        distance <= 1 + length / 4 || (length >= 3 && bough_casestr(candidate, suggestion->word));
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
