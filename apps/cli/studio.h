// Drawing scenes into pixels, with no display.
#pragma once

#include "cli.h"

typedef struct Studio {
    BoughView view;
    BoughOffscreen *offscreen;
    BoughRenderer *renderer;
    uint8_t *pixels; // of the view's whole viewport
} Studio;

// Set `view` and leave the rest zero. Close it even if this fails.
bool open_studio(Studio *studio, BoughError *error);
void close_studio(Studio *studio);
// Draws a scene that is updated for `time`, once its pages have come, into `pixels`.
bool draw_picture(Studio *studio, BoughScene *scene, BoughPager *pager, double time,
                  BoughError *error);
