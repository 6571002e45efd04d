// Saving pictures, such as screenshots. Pixels are four bytes each (red, green, blue, opacity), in
// rows from the top, and stay the caller's. Files are replaced atomically, as by bough_save.
#pragma once

#include "../../../object/error.h"

BOUGH_BEGIN_API

bool bough_save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    BoughError *error);

// An animated GIF that loops, gathered in memory.
typedef struct BoughGif BoughGif;

// Each side is from 1 to 65535. Free it with bough_gif_free.
BoughGif *bough_gif_new(uint32_t width, uint32_t height, BoughError *error);
// Adds a frame that shows for `seconds`; opacity is ignored. GIF counts in hundredths and players
// need at least two, so a frame that would be shorter is left out and the total time is kept.
bool bough_gif_add_frame(BoughGif *gif, const uint8_t *pixels, double seconds, BoughError *error);
// Writes the frames so far, of which there must be one. More may be added afterwards.
bool bough_gif_save(BoughGif *gif, const char *path, BoughError *error);
// Takes NULL too.
void bough_gif_free(BoughGif *gif);

BOUGH_END_API
