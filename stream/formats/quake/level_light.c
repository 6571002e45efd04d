// Light maps, gathered in one texture so that faces with one shader can be drawn together.
#include "level_internal.h"

enum {
    SIDE = QUAKE_LIGHT_MAP_SIDE,
    GAIN = 4,
    MOST_LIGHT_MAPS = 8000, // fill the largest image
};

// What would pass white keeps its hue.
void bough_quake_brighten(const uint8_t stored[3], uint8_t shown[3]) {
    unsigned most = 255;
    for (size_t i = 0; i < 3; i++)
        if (GAIN * (unsigned)stored[i] > most) most = GAIN * (unsigned)stored[i];
    for (size_t i = 0; i < 3; i++) shown[i] = (uint8_t)(GAIN * (unsigned)stored[i] * 255 / most);
}

void bough_quake_read_light_maps(QuakeLevel *level) {
    QuakeImport *import = level->import;
    QuakeTable maps = level->lumps[QUAKE_LIGHT_MAPS];
    if (maps.count > MOST_LIGHT_MAPS)
        bough_quake_fail(import, BOUGH_ERROR_LIMIT, "it has %zu light maps; the limit is %d",
                         maps.count, MOST_LIGHT_MAPS);
    if (!maps.count || import->failed) return;
    size_t columns = level->atlas_columns = (size_t)ceil(sqrt((double)maps.count));
    size_t rows = level->atlas_rows = (maps.count + columns - 1) / columns;
    level->light_maps = bough_quake_new(import, BOUGH_TYPE(BoughTexture), "light maps");
    bough_quake_set_number(import, level->light_maps, "width", (double)(columns * SIDE));
    bough_quake_set_number(import, level->light_maps, "height", (double)(rows * SIDE));
    uint8_t *pixels =
        bough_quake_array(import, level->light_maps, "pixels", columns * rows * SIDE * SIDE, 4);
    for (size_t line = 0; pixels && line < maps.count * SIDE; line++) {
        size_t map = line / SIDE, y = map / columns * SIDE + line % SIDE;
        uint8_t *out = pixels + 4 * (y * columns + map % columns) * SIDE;
        for (size_t x = 0; x < SIDE; x++) {
            bough_quake_brighten(maps.bytes + 3 * (line * SIDE + x), out + 4 * x);
            out[4 * x + 3] = 255;
        }
    }
}
