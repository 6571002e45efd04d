// An OpenGL context with a framebuffer and no window. It needs no display.
//
//     BoughOffscreen *target = bough_offscreen_new(640, 480, &error);
//     BoughRenderer *renderer = bough_renderer_new(NULL, &error);
#pragma once

#include "../../object/error.h"

BOUGH_BEGIN_API

typedef struct BoughOffscreen BoughOffscreen;

// Makes the context current on this thread, with its framebuffer bound, in place of any other, a
// window's too. After a failure that other is still current.
BoughOffscreen *bough_offscreen_new(uint32_t width, uint32_t height, BoughError *error);
// Does that again, after another context has been used.
bool bough_offscreen_use(BoughOffscreen *offscreen, BoughError *error);
// Free its renderers first. If it was current, no context then is. Takes NULL too.
void bough_offscreen_free(BoughOffscreen *offscreen);

BOUGH_END_API
