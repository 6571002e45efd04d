// The viewer's start, its loop and its end.
#include "run.h"

#include "../cli/output.h"
#include "arranging.h"
#include "browser.h"
#include "dialog.h"
#include "files.h"
#include "inspector.h"
#include "menu.h"
#include "notices.h"
#include "outline.h"
#include "paging.h"
#include "paths.h"
#include "picture_cache.h"
#include "saving.h"
#include "timeline.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double IDLE_WAIT = 0.1, LOADING_WAIT = 1.0 / 30, THUMBNAIL_WAIT = 0.005,
                    LONGEST_STEP = 0.25; // seconds

static void dispatch(Viewer *viewer, const BoughEvent *event) {
    viewer->stale = true;
    if (ui_interrupts_typing(&viewer->ui, event) && dialog_kind(viewer) == DIALOG_NONE) {
        viewer->ui.leaving = true;
        run_interface(viewer, &(BoughEvent){.kind = BOUGH_EVENT_REDRAW});
    }
    if (event->kind == BOUGH_EVENT_CLOSE) {
        request_quit(viewer);
    } else if (event->kind == BOUGH_EVENT_DROP) {
        close_dialog(viewer);
        open_file(viewer, event->path);
    } else {
        run_interface(viewer, event);
    }
}

// A run of moves counts as one. A screenshot is taken before the events that follow its key.
static void take_events(Viewer *viewer) {
    BoughEvent event, move = {0};
    bool moved = false;
    while (!viewer->quit && !viewer->shot && bough_window_next_event(viewer->ui.window, &event)) {
        if (event.kind == BOUGH_EVENT_MOVE) {
            if (moved)
                event.delta =
                    (BoughVec2){event.delta.x + move.delta.x, event.delta.y + move.delta.y};
            move = event;
        } else {
            if (moved) dispatch(viewer, &move);
            dispatch(viewer, &event);
        }
        moved = event.kind == BOUGH_EVENT_MOVE;
    }
    if (moved) dispatch(viewer, &move);
}

static void update_title(const Viewer *viewer) {
    static char last[512];
    char title[sizeof last];
    const char *name =
        *document_path(viewer) ? shown(bough_path_name(document_path(viewer))) : "Demo";
    snprintf(title, sizeof title, "%.400s%s - Bough", has_scene(viewer) ? name : "No scene",
             history_is_unsaved(viewer->document) ? "*" : "");
    if (strcmp(title, last) != 0) bough_window_set_title(viewer->ui.window, title);
    memcpy(last, title, sizeof last);
}

// Only what has changed is drawn, so a still scene costs nothing.
static bool run_frames(Viewer *viewer, BoughError *error) {
    uint64_t frames = 0, before = bough_monotonic_us();
    lay_out(viewer);
    while (!viewer->quit) {
        uint64_t now = bough_monotonic_us();
        double seconds = fmin((double)(now - before) / 1e6, LONGEST_STEP);
        before = now;
        advance(viewer, seconds);
        viewer->stale |= fly(viewer, seconds);
        take_events(viewer);
        if (!viewer->quit) poll_files(viewer);
        poll_notices(viewer);
        if (viewer->quit) break;
        poll_browser(viewer);
        if (viewer->stale && !draw_frame(viewer, error)) return false;
        update_title(viewer);
        bool counts = viewer->options->frames && has_scene(viewer);
        viewer->quit = counts && ++frames == viewer->options->frames;
        viewer->stale |= counts || viewer->picture.statistics || viewer->picture.skip_is_old;
        bool is_reading = poll_browser(viewer);
        if (!viewer->stale && !is_moving(viewer) && !fly(viewer, 0))
            bough_window_wait(viewer->ui.window, is_reading           ? THUMBNAIL_WAIT
                                                 : is_loading(viewer) ? LOADING_WAIT
                                                                      : IDLE_WAIT);
    }
    return true;
}

static bool open_window(Viewer *viewer, BoughError *error) {
    const ViewerOptions *options = viewer->options;
    BoughView *view = &viewer->picture.view;
    BoughWindowOptions window = {.width = options->width ? options->width : 1280,
                                 .height = options->height ? options->height : 800,
                                 .samples = (int)view->samples};
    view->samples = 0; // the window's own leave depth for the overlays to test
    viewer->ui.window = bough_window_open(&window, error);
    if (!viewer->ui.window) {
        BoughError why = *error;
        return bough_fail(error, why.kind, "%s. `bough render` draws without a display", why.cause);
    }
    viewer->renderer = bough_renderer_new(&options->renderer, error);
    if (viewer->renderer) viewer->ui.canvas = bough_canvas_new(NULL, error);
    if (!viewer->ui.canvas) return false;
    viewer->lines = bough_debug_draw_new();
    viewer->diagnostics = bough_diagnostics_new();
    viewer->picture.list = bough_draw_list_new();
    return (viewer->lines && viewer->diagnostics && viewer->picture.list) ||
           bough_fail_memory(error);
}

static void free_viewer(Viewer *viewer) {
    paging_free(viewer->paging);
    picture_cache_free(viewer->picture_cache);
    notices_free(viewer->notices);
    dialog_free(viewer->dialog);
    menu_free(viewer->menu);
    timeline_free(viewer->timeline);
    inspector_free(viewer->inspector);
    outline_free(viewer->outline);
    browser_free(viewer->browser);
    free_clipboard(&viewer->clipboard);
    gizmo_free(viewer->gizmo);
    free_selection(&viewer->selection);
    bough_draw_list_free(viewer->picture.list);
    bough_diagnostics_free(viewer->diagnostics);
    bough_debug_draw_free(viewer->lines);
    controls_free(&viewer->ui.controls);
    bough_canvas_free(viewer->ui.canvas);
    bough_renderer_free(viewer->renderer);
    bough_window_close(viewer->ui.window);
    stop_files(viewer); // after the window has gone, since a load may be slow to stop
    document_free(viewer->document);
}

static bool make_parts(Viewer *viewer, BoughError *error) {
    viewer->gizmo = gizmo_new();
    viewer->outline = outline_new();
    viewer->browser = browser_new();
    viewer->inspector = inspector_new();
    viewer->timeline = timeline_new();
    viewer->menu = menu_new();
    viewer->dialog = dialog_new();
    viewer->notices = notices_new();
    viewer->paging = paging_new();
    viewer->picture_cache = picture_cache_new();
    return (viewer->gizmo && viewer->outline && viewer->browser && viewer->inspector &&
            viewer->timeline && viewer->menu && viewer->dialog && viewer->notices &&
            viewer->paging && viewer->picture_cache) ||
           bough_fail_memory(error);
}

int run_viewer(const ViewerOptions *options) {
    Viewer viewer = {.options = options,
                     .ui.controls.path = options->controls_path,
                     .playback = {.speed = 1, .fade = 0.3},
                     .selection.key = SIZE_MAX,
                     .picture.view = options->view,
                     .layout = {.panels = true,
                                .outline_width = 240,
                                .inspector_width = 320,
                                .timeline_height = 176,
                                .browser_height = 330},
                     .stale = true};
    capture_log();
    BoughError error;
    viewer.document = document_new(bough_scene_new(), &error);
    bool ok = viewer.document && make_parts(&viewer, &error) && start_files(&viewer, &error) &&
              (viewer.quit || (open_window(&viewer, &error) && run_frames(&viewer, &error)));
    free_viewer(&viewer);
    return ok ? viewer.status : report_error(&error);
}
