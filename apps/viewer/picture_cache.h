// A copy of a picture that is slow to draw, so that the panels stay smooth while it does not
// change.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct PictureCache PictureCache;

// NULL if memory runs out.
PictureCache *picture_cache_new(void);
// Takes NULL too.
void picture_cache_free(PictureCache *cache);

// Once a frame: whether draw_cached_picture can stand in for the scene and its overlays.
bool has_cached_picture(Viewer *viewer);
// After those are drawn: copies them, if that is worth while.
void cache_picture(Viewer *viewer);
void draw_cached_picture(Viewer *viewer);
