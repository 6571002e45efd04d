// All that the picture depends on is gathered each frame, and compared with the last. If nothing
// has changed and drawing is slow, the window is read into a texture, which is drawn until
// something does.
#include "picture_cache.h"

#include "paging.h"
#include "viewer.h"

#include <string.h>

static const double SLOW_MS = 25;

// All that the picture depends on.
typedef struct PictureInputs {
    BoughView view, frozen_view;
    BoughWindowSize size;
    BoughRect area;
    uint64_t poses;
    const BoughNode *selected, *isolated;
    Overlays overlays;
    bool frozen;
} PictureInputs;

struct PictureCache {
    PictureInputs of;      // the last frame
    bool unchanged;        // since the one before
    BoughTexture *texture; // of the whole window; may be NULL
};

PictureCache *picture_cache_new(void) {
    return bough_allocate(1, sizeof(PictureCache));
}

void picture_cache_free(PictureCache *cache) {
    if (!cache) return;
    bough_release(cache->texture);
    bough_free(cache);
}

static void describe(const Viewer *viewer, PictureInputs *inputs) {
    const Picture *picture = &viewer->picture;
    memset(inputs, 0, sizeof *inputs);
    memcpy(&inputs->view, &picture->view, sizeof picture->view);
    memcpy(&inputs->frozen_view, &picture->frozen_view, sizeof picture->view);
    inputs->size = bough_window_size(viewer->ui.window);
    inputs->area = viewer->layout.picture;
    inputs->poses = viewer->playback.poses;
    inputs->selected = viewer->selection.node;
    inputs->isolated = viewer->selection.isolated;
    inputs->overlays = picture->overlays;
    inputs->frozen = picture->frozen;
}

static void drop_cached_picture(Viewer *viewer) {
    bough_release(viewer->picture_cache->texture);
    viewer->picture_cache->texture = NULL;
}

// Frames that are being counted or timed are always drawn.
bool has_cached_picture(Viewer *viewer) {
    PictureCache *cache = viewer->picture_cache;
    PictureInputs now;
    describe(viewer, &now);
    cache->unchanged = memcmp(&now, &cache->of, sizeof now) == 0 && !viewer->options->frames &&
                       !viewer->picture.statistics && !viewer->picture.skip_is_old &&
                       !awaits_pages(viewer);
    memcpy(&cache->of, &now, sizeof now);
    if (!cache->unchanged || viewer->shot == SHOT_PICTURE) drop_cached_picture(viewer);
    return cache->texture != NULL;
}

void cache_picture(Viewer *viewer) {
    PictureCache *cache = viewer->picture_cache;
    if (!cache->unchanged ||
        bough_diagnostics_get(viewer->diagnostics, BOUGH_FRAME_TIME).last < SLOW_MS)
        return;
    BoughViewport all = {0, 0, (uint32_t)cache->of.size.width, (uint32_t)cache->of.size.height};
    cache->texture = bough_texture_new(all.width, all.height, NULL, NULL);
    uint8_t *pixels = cache->texture ? bough_edit_array(cache->texture, "pixels", NULL) : NULL;
    if (!pixels || !bough_renderer_read(viewer->renderer, all, pixels, NULL))
        drop_cached_picture(viewer);
}

void draw_cached_picture(Viewer *viewer) {
    BoughCanvas *canvas = viewer->ui.canvas;
    bough_canvas_sprite(canvas, &(BoughSprite){.texture = viewer->picture_cache->texture,
                                               .rect = bough_canvas_area(canvas),
                                               .pixelated = true});
}
