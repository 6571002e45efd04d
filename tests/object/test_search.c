#include "tests/support/support.h"

#include "object/containers/sort_internal.h"

#include <stdlib.h>
#include <string.h>

// The one for systems without memmem, whichever this is.
#define bough_find_bytes two_way_search
#include "object/platform/search.c" // NOLINT(bugprone-suspicious-include)

Test(search, finds_the_first_place_in_texts_that_repeat) {
    uint64_t seed = 3;
    for (int round = 0; round < 100000; round++) {
        char text[40], word[9];
        size_t size = random_below(&seed, sizeof text), length = random_below(&seed, sizeof word);
        size_t letters = 2 + random_below(&seed, 2);
        for (size_t i = 0; i < size; i++) text[i] = (char)random_below(&seed, letters);
        for (size_t i = 0; i < length; i++) word[i] = (char)random_below(&seed, letters);
        size_t at = 0;
        while (at + length <= size && memcmp(text + at, word, length) != 0) at++;
        if (two_way_search(text, size, word, length) != (at + length <= size ? text + at : NULL))
            cr_assert_fail("round %d", round);
    }
}

static int by_first_word(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

// Each item has its key, and its first place in all its other words.
Test(sort, keeps_equal_items_in_order_at_any_count_and_size) {
    static const size_t shapes[][2] = {{0, 2},    {1, 2},     {37, 2},   {50000, 2},
                                       {9000, 4}, {3000, 25}, {60, 5000}};
    uint64_t seed = 5;
    for (size_t s = 0; s < BOUGH_COUNT_OF(shapes); s++) {
        size_t count = shapes[s][0], words = shapes[s][1];
        uint32_t *items = calloc(count * words + 1, sizeof *items),
                 *keys = calloc(count + 1, sizeof *keys);
        for (size_t i = 0; i < count; i++) {
            items[i * words] = keys[i] = random_below(&seed, count / 3 + 1);
            for (size_t w = 1; w < words; w++) items[i * words + w] = i;
        }
        bough_sort_stably(items, count, words * sizeof *items, by_first_word);
        bool ok = true;
        for (const uint32_t *at = items; at < items + count * words; at += words) {
            ok &= at[0] == keys[at[1]] && at[words - 1] == at[1];
            if (at > items)
                ok &=
                    *(at - words) < at[0] || (*(at - words) == at[0] && *(at - words + 1) < at[1]);
        }
        free(items);
        free(keys);
        cr_assert(ok, "%zu items of %zu words", count, words);
    }
}
