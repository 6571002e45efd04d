// A merge sort that allocates nothing. A run that fits the buffer is merged through it, and a
// longer one is first split by a rotation. The depth of calls is the logarithm of the count.
#include "sort_internal.h"

#include <string.h>

enum {
    BUFFER_SIZE = 16384
};

typedef struct Sorter {
    size_t size, room; // of an item; how many fit the buffer
    int (*plain)(const void *a, const void *b);
    int (*with_context)(const void *a, const void *b, void *context);
    void *context;
    char *buffer;
} Sorter;

static inline bool goes_after(const Sorter *sorter, const void *a, const void *b) {
    return (sorter->plain ? sorter->plain(a, b) : sorter->with_context(a, b, sorter->context)) > 0;
}

static inline void copy_item(char *to, const char *from, size_t size) {
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else
        memcpy(to, from, size);
}

static void merge_through_buffer(const Sorter *sorter, char *out, size_t first, size_t second) {
    size_t size = sorter->size;
    const char *left = memcpy(sorter->buffer, out, first * size), *left_end = left + first * size;
    const char *right = out + first * size, *right_end = right + second * size;
    for (; left < left_end && right < right_end; out += size) {
        bool takes_right = goes_after(sorter, left, right);
        copy_item(out, takes_right ? right : left, size);
        right += takes_right ? size : 0;
        left += takes_right ? 0 : size;
    }
    memcpy(out, left, (size_t)(left_end - left));
}

static void swap_bytes(const Sorter *sorter, char *a, char *b, size_t size) {
    for (size_t part; size; size -= part, a += part, b += part) {
        part = size < BUFFER_SIZE ? size : BUFFER_SIZE;
        memcpy(sorter->buffer, a, part);
        memcpy(a, b, part);
        memcpy(b, sorter->buffer, part);
    }
}

// Puts the `second` bytes before the `first`.
static void rotate(const Sorter *sorter, char *start, size_t first, size_t second) {
    while (first > BUFFER_SIZE && second > BUFFER_SIZE) {
        if (first <= second) {
            swap_bytes(sorter, start, start + first, first);
            start += first;
            second -= first;
        } else {
            swap_bytes(sorter, start + first - second, start + first, second);
            first -= second;
        }
    }
    bool saves_first = first <= second;
    size_t saved = saves_first ? first : second;
    memcpy(sorter->buffer, saves_first ? start : start + first, saved);
    memmove(saves_first ? start : start + second, saves_first ? start + first : start,
            first + second - saved);
    memcpy(saves_first ? start + second : start, sorter->buffer, saved);
}

// How many items of a run go before `item`. Those that equal it do if the run is the earlier one.
static size_t count_before(const Sorter *sorter, const char *run, size_t count, const char *item,
                           bool is_earlier) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        const char *other = run + middle * sorter->size;
        if (is_earlier ? !goes_after(sorter, other, item) : goes_after(sorter, item, other))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void merge(const Sorter *sorter, char *start, size_t first, size_t second) {
    size_t size = sorter->size;
    char *middle = start + first * size;
    if (!first || !second || !goes_after(sorter, middle - size, middle)) return;
    if (first <= sorter->room) {
        merge_through_buffer(sorter, start, first, second);
    } else if (first + second == 2) {
        swap_bytes(sorter, start, middle, size);
    } else {
        size_t left = first / 2, right = second / 2;
        if (first > second)
            right = count_before(sorter, middle, second, start + left * size, false);
        else
            left = count_before(sorter, start, first, middle + right * size, true);
        rotate(sorter, start + left * size, (first - left) * size, right * size);
        merge(sorter, start, left, right);
        merge(sorter, start + (left + right) * size, first - left, second - right);
    }
}

static void sort(Sorter sorter, char *items, size_t count) {
    _Alignas(max_align_t) char buffer[BUFFER_SIZE];
    sorter.buffer = buffer;
    sorter.room = BUFFER_SIZE / sorter.size;
    for (size_t width = 1; width < count; width *= 2)
        for (size_t at = 0; at + width < count; at += 2 * width) {
            size_t rest = count - at - width;
            merge(&sorter, items + at * sorter.size, width, rest < width ? rest : width);
        }
}

void bough_sort_stably(void *items, size_t count, size_t size,
                       int (*compare)(const void *a, const void *b)) {
    sort((Sorter){size, .plain = compare}, items, count);
}

void bough_sort_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b, void *context), void *context) {
    sort((Sorter){size, .with_context = compare, .context = context}, items, count);
}
