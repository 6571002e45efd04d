// For a C library that has no memmem: Crochemore and Perrin's two-way search. What is wanted is cut
// in two, so that a mismatch in either part allows a long step.
#include "search_internal.h"

#include <string.h>

// Where the greatest suffix starts, in one order of bytes or the other, and that suffix's period.
static size_t greatest_suffix(const uint8_t *text, size_t length, bool reversed, size_t *period) {
    size_t best = 0, rival = 1, same = 0;
    *period = 1;
    while (rival + same < length) {
        uint8_t ours = text[best + same], theirs = text[rival + same];
        if (ours == theirs) {
            if (++same < *period) continue;
            rival += same;
        } else if ((theirs < ours) != reversed) {
            rival += same + 1;
            *period = rival - best;
        } else {
            best = rival++;
            *period = 1;
        }
        same = 0;
    }
    return best;
}

const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length) {
    if (length > size) return NULL;
    if (length <= 1) return length ? memchr(bytes, *(const uint8_t *)wanted, size) : bytes;
    const uint8_t *text = bytes, *word = wanted;
    size_t period, other_period, cut = greatest_suffix(word, length, false, &period);
    size_t other_cut = greatest_suffix(word, length, true, &other_period);
    if (other_cut > cut) cut = other_cut, period = other_period;
    bool repeats = memcmp(word, word + period, cut) == 0;
    if (!repeats) period = (cut > length - cut ? cut : length - cut) + 1;
    for (size_t at = 0, known = 0; at <= size - length;) {
        size_t right = cut > known ? cut : known;
        while (right < length && word[right] == text[at + right]) right++;
        if (right < length) {
            at += right - cut + 1;
            known = 0;
        } else if (known >= cut || memcmp(word + known, text + at + known, cut - known) == 0) {
            return text + at;
        } else {
            at += period;
            known = repeats ? length - period : 0;
        }
    }
    return NULL;
}
