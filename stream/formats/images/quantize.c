// Choosing a palette by cutting colour space into boxes. giflib's own quantiser keeps five bits a
// channel, which bands badly and shifts flat colours.
#include "images_internal.h"

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/containers/map_internal.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLORS = 255,
    CELL_COUNT = 1 << 18, // six bits a channel
};

// The pixels whose colours fall in one cell of the histogram.
typedef struct Cell {
    uint64_t sums[3];
    uint32_t count, key;
} Cell;

typedef struct Box {
    size_t first, end; // of the cells
    double mean[3], spread;
    size_t widest; // the channel that has the spread
} Box;

static bool find_exact(const uint8_t *pixels, size_t count, BoughPalette *palette,
                       uint8_t *indices) {
    BoughMapEntry slots[1024] = {0}; // enough that the map need never grow
    const BoughMap places = {slots, .capacity = BOUGH_COUNT_OF(slots)};
    palette->count = 0;
    for (size_t i = 0; i < count; i++, pixels += 4) {
        const void *key = bough_chain_key((uintptr_t)(bough_le32(pixels) & 0xFFFFFF) << 1);
        BoughMapEntry *slot = bough_map_slot(&places, key);
        if (!slot->key) {
            if (palette->count == MOST_COLORS) return false;
            *slot = (BoughMapEntry){key, .number = palette->count};
            memcpy(palette->colors[palette->count++], pixels, 3);
        }
        indices[i] = (uint8_t)slot->number;
    }
    return true;
}

static uint32_t key_of(const uint8_t *pixel) {
    return (uint32_t)(pixel[0] >> 2 | pixel[1] >> 2 << 6 | pixel[2] >> 2 << 12);
}

static double level(const Cell *cell, size_t channel) {
    return (double)cell->sums[channel] / cell->count;
}

static Box measure(const Cell *cells, size_t first, size_t end) {
    Box box = {.first = first, .end = end};
    for (size_t channel = 0; channel < 3; channel++) {
        double count = 0, sum = 0, spread = 0;
        for (size_t i = first; i < end; i++) {
            count += cells[i].count;
            sum += (double)cells[i].sums[channel];
        }
        box.mean[channel] = sum / count;
        for (size_t i = first; i < end; i++) {
            double gap = level(&cells[i], channel) - box.mean[channel];
            spread += cells[i].count * gap * gap;
        }
        if (spread <= box.spread) continue;
        box.spread = spread;
        box.widest = channel;
    }
    return box;
}

// Puts the cells below the box's mean first, and returns where the rest begin.
static size_t partition(Cell *cells, const Box *box) {
    size_t middle = box->first;
    for (size_t i = box->first; i < box->end; i++) {
        if (level(&cells[i], box->widest) >= box->mean[box->widest]) continue;
        Cell lower = cells[i];
        cells[i] = cells[middle];
        cells[middle++] = lower;
    }
    return middle;
}

static size_t cut_boxes(Cell *cells, size_t used, Box *boxes) {
    size_t count = 1;
    boxes[0] = measure(cells, 0, used);
    while (count < MOST_COLORS) {
        Box *worst = boxes;
        for (size_t i = 1; i < count; i++)
            if (boxes[i].spread > worst->spread) worst = &boxes[i];
        if (worst->spread == 0) break;
        size_t middle = partition(cells, worst);
        if (middle == worst->first || middle == worst->end) {
            worst->spread = 0;
            continue;
        }
        boxes[count++] = measure(cells, middle, worst->end);
        *worst = measure(cells, worst->first, middle);
    }
    return count;
}

bool bough_quantize(const uint8_t *pixels, size_t count, BoughPalette *palette, uint8_t *indices) {
    size_t used = 0;
    if (find_exact(pixels, count, palette, indices)) return true;
    Cell *cells = bough_allocate(CELL_COUNT, sizeof *cells + 1);
    if (!cells) return false;
    uint8_t *index_of_key = (uint8_t *)(cells + CELL_COUNT);
    for (size_t i = 0; i < count; i++) {
        Cell *cell = &cells[key_of(pixels + 4 * i)];
        cell->count++;
        for (size_t channel = 0; channel < 3; channel++)
            cell->sums[channel] += pixels[4 * i + channel];
    }
    for (uint32_t key = 0; key < CELL_COUNT; key++) {
        if (!cells[key].count) continue;
        cells[used] = cells[key];
        cells[used++].key = key;
    }
    Box boxes[MOST_COLORS];
    palette->count = cut_boxes(cells, used, boxes);
    for (size_t i = 0; i < palette->count; i++) {
        for (size_t channel = 0; channel < 3; channel++)
            palette->colors[i][channel] = (uint8_t)lround(boxes[i].mean[channel]);
        for (size_t cell = boxes[i].first; cell < boxes[i].end; cell++)
            index_of_key[cells[cell].key] = (uint8_t)i;
    }
    for (size_t i = 0; i < count; i++) indices[i] = index_of_key[key_of(pixels + 4 * i)];
    bough_free(cells);
    return true;
}
