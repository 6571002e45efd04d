// Texture flip: a controller of a TextureState that shows one texture after another.
#pragma once

#include "keyframe.h"

BOUGH_BEGIN_API

typedef struct BoughFlipController {
    BoughController base;
    BoughList textures;
    double interval;                 // seconds for each; past the last, they start again
    BoughKeyframeController *frames; // if set, its value rounded down chooses instead
} BoughFlipController;

BOUGH_DECLARE_TYPE(BoughFlipController);

BOUGH_END_API
