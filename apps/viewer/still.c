// A copy of a picture that is slow to draw, so that the panels stay smooth while it does not
// change.
#include "viewer.h"

#include <string.h>

static const double SLOW_MS = 25;

static void describe(const Viewer *viewer, Likeness *likeness) {
    const Picture *picture = &viewer->picture;
    memset(likeness, 0, sizeof *likeness);
    memcpy(&likeness->view, &picture->view, sizeof picture->view);
    memcpy(&likeness->frozen_view, &picture->frozen_view, sizeof picture->view);
    likeness->size = bough_window_size(viewer->ui.window);
    likeness->area = viewer->layout.picture;
    likeness->poses = viewer->playback.poses;
    likeness->selected = viewer->selection.node;
    likeness->isolated = viewer->selection.isolated;
    likeness->overlays = picture->overlays;
    likeness->frozen = picture->frozen;
}

void drop_still(Viewer *viewer) {
    bough_release(viewer->still.texture);
    viewer->still.texture = NULL;
}

// Frames that are being counted or timed are always drawn.
bool has_still(Viewer *viewer) {
    Still *still = &viewer->still;
    Likeness now;
    describe(viewer, &now);
    still->unchanged = memcmp(&now, &still->of, sizeof now) == 0 && !chosen_frames &&
                       !viewer->picture.statistics && !viewer->picture.skip_is_old &&
                       !viewer->paging.waiting;
    memcpy(&still->of, &now, sizeof now);
    if (!still->unchanged || viewer->shot == SHOT_PICTURE) drop_still(viewer);
    return still->texture != NULL;
}

void keep_still(Viewer *viewer) {
    Still *still = &viewer->still;
    if (!still->unchanged ||
        bough_diagnostics_get(viewer->diagnostics, BOUGH_FRAME_TIME).last < SLOW_MS)
        return;
    BoughViewport all = {0, 0, (uint32_t)still->of.size.width, (uint32_t)still->of.size.height};
    still->texture = bough_texture_new(all.width, all.height, NULL, NULL);
    uint8_t *pixels = still->texture ? bough_edit_array(still->texture, "pixels", NULL) : NULL;
    if (!pixels || !bough_renderer_read(viewer->renderer, all, pixels, NULL)) drop_still(viewer);
}

void draw_still(Viewer *viewer) {
    BoughCanvas *canvas = viewer->ui.canvas;
    bough_canvas_sprite(canvas, &(BoughSprite){.texture = viewer->still.texture,
                                               .rect = bough_canvas_area(canvas),
                                               .pixelated = true});
}
