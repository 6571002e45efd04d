#include "frame.h"

#include "../cli/output.h"
#include "../cli/visibility.h"
#include "files.h"
#include "notices.h"
#include "paging.h"
#include "paths.h"
#include "picture_cache.h"
#include "swap.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

enum {
    QUICK_US = 4000,
    BACKOFF_FACTOR = 20
};

static bool is_drawn(const BoughDrawList *list, const BoughMesh *mesh) {
    size_t count;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    for (size_t i = 0; i < count; i++)
        if (draws[i].mesh == mesh) return true;
    return false;
}

// Explaining walks the whole scene, so in a large one it is done only now and then.
static bool explain_selection(Viewer *viewer, BoughView view, BoughError *error) {
    Picture *picture = &viewer->picture;
    const BoughMesh *mesh = bough_cast(BoughMesh, viewer->selection.node);
    uint64_t began = bough_monotonic_us();
    bool missing = mesh && !is_drawn(picture->list, mesh);
    picture->skip_is_old = missing && began < picture->explain_after;
    if (picture->skip_is_old) return true;
    picture->skip = (BoughSkip){0};
    if (!missing) return true;
    view.explain = true;
    if (!bough_cull(picture->list, shown_top(viewer), &view, error)) return false;
    size_t count;
    const BoughSkip *skips = bough_draw_list_skips(picture->list, &count);
    for (size_t i = 0; i < count; i++)
        if (skips[i].mesh == mesh) picture->skip = skips[i];
    uint64_t spent = bough_monotonic_us() - began;
    picture->explain_after = spent < QUICK_US ? 0 : began + BACKOFF_FACTOR * spent;
    return true;
}

static double lap_ms(uint64_t *since) {
    uint64_t before = *since;
    *since = bough_monotonic_us();
    return (double)(*since - before) / 1000;
}

static void record_counters(const Viewer *viewer) {
    BoughRenderCounters drawn = bough_renderer_counters(viewer->renderer);
    const struct {
        const char *name;
        size_t count;
    } counters[] = {{"nodes visited", bough_draw_list_counters(viewer->picture.list).nodes},
                    {"meshes", drawn.meshes},
                    {"triangles", drawn.triangles},
                    {"draw calls", drawn.draw_calls},
                    {"state changes", drawn.state_changes},
                    {"GPU KiB", drawn.resident_bytes / 1024}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(counters); i++)
        bough_diagnostics_record(viewer->diagnostics, counters[i].name, (double)counters[i].count);
}

static void check_first_frame(Viewer *viewer) {
    viewer->picture.is_new = false;
    if (is_blank(viewer->document->shown)) return;
    warn_if_nothing_shows(viewer->document->shown, &viewer->picture.view);
    if (!bough_renderer_counters(viewer->renderer).meshes)
        notify(viewer, theme.warning,
               "Nothing is drawn; the terminal says why. J shows the nodes.");
}

static bool draw_scene(Viewer *viewer, BoughError *error) {
    Picture *picture = &viewer->picture;
    BoughView culled = picture->frozen ? picture->frozen_view : picture->view;
    if (!update_pages(viewer, &culled, error)) return false;
    pose(viewer);
    uint64_t clock = bough_monotonic_us();
    culled.explain = picture->overlays.levels;
    if (!bough_cull(picture->list, shown_top(viewer), &culled, error)) return false;
    bough_diagnostics_record(viewer->diagnostics, "cull ms", lap_ms(&clock));
    if (!explain_selection(viewer, culled, error)) return false;
    lap_ms(&clock);
    if (!bough_renderer_draw(viewer->renderer, picture->list,
                             picture->frozen ? &picture->view : NULL, error))
        return false;
    bough_diagnostics_record(viewer->diagnostics, "draw ms", lap_ms(&clock));
    record_counters(viewer);
    if (picture->is_new && !awaits_pages(viewer)) check_first_frame(viewer);
    return true;
}

// Into the working folder, under the scene's name and the first free number.
static void save_shot(Viewer *viewer, BoughViewport part) {
    const char *name = *document_path(viewer) ? bough_path_name(document_path(viewer)) : "demo";
    char path[BOUGH_PATH_SIZE];
    unsigned number = 0;
    do {
        snprintf(path, sizeof path, "%.*s-%03u.png", (int)strcspn(name, "."), name, ++number);
    } while (is_there(path));
    BoughError error;
    uint8_t *pixels = bough_allocate((size_t)part.width * part.height, 4);
    if ((pixels || bough_fail_memory(&error)) &&
        bough_renderer_read(viewer->renderer, part, pixels, &error) &&
        bough_save_png(path, pixels, part.width, part.height, &error))
        notify(viewer, theme.text, "Saved %s", shown(path));
    else
        show_error(viewer, &error);
    bough_free(pixels);
}

static bool draw_picture(Viewer *viewer, BoughError *error) {
    BoughCanvas *canvas = viewer->ui.canvas;
    uint64_t clock = bough_monotonic_us();
    pose(viewer);
    lay_out(viewer);
    bough_diagnostics_record(viewer->diagnostics, "update ms", lap_ms(&clock));
    bool is_cached = has_cached_picture(viewer);
    if (!is_cached && !draw_scene(viewer, error)) return false;
    if (viewer->shot == SHOT_PICTURE) save_shot(viewer, viewer->picture.view.viewport);
    bough_canvas_begin(canvas, bough_window_size(viewer->ui.window));
    bough_canvas_push_clip(canvas, viewer->layout.picture);
    (is_cached ? draw_cached_picture : draw_overlays)(viewer);
    bough_canvas_pop_clip(canvas);
    if (!bough_canvas_end(canvas, error)) return false;
    if (!is_cached) cache_picture(viewer);
    return true;
}

bool draw_frame(Viewer *viewer, BoughError *error) {
    uint64_t clock = bough_monotonic_us();
    BoughWindowSize size = bough_window_size(viewer->ui.window);
    viewer->stale = false;
    bough_window_clear(viewer->ui.window, theme.edge);
    // Ending here would lose any edits, so only a run of --frames does.
    if (!draw_picture(viewer, error)) {
        if (viewer->options->frames) return false;
        if (!shows_error(viewer)) show_error(viewer, error);
    }
    uint64_t panels_clock = bough_monotonic_us();
    run_interface(viewer, NULL);
    bough_diagnostics_record(viewer->diagnostics, "interface ms", lap_ms(&panels_clock));
    if (!bough_canvas_end(viewer->ui.canvas, error)) return false;
    if (viewer->shot == SHOT_WINDOW)
        save_shot(viewer, (BoughViewport){0, 0, (uint32_t)size.width, (uint32_t)size.height});
    viewer->shot = SHOT_NONE;
    bough_window_present(viewer->ui.window);
    if (!controls_write(&viewer->ui.controls, error)) {
        viewer->ui.controls.path = NULL;
        show_error(viewer, error);
    }
    bough_diagnostics_record(viewer->diagnostics, BOUGH_FRAME_TIME, lap_ms(&clock));
    return true;
}
