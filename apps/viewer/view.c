// `bough view`: the command, and its loop.
#include "../cli/pages.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double IDLE_WAIT = 0.1, LOADING_WAIT = 1.0 / 30, LONGEST_STEP = 0.25; // seconds

static const Option options[] = {
    {"--frames", "N", OPTION_COUNT, &chosen_frames, "Quit after N frames"}, {0}};

static void dispatch(Viewer *viewer, const BoughEvent *event) {
    viewer->stale = true;
    if (ui_interrupts_typing(&viewer->ui, event) && viewer->dialog.kind == DIALOG_NONE) {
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
    const char *name = *viewer->files.path ? shown(file_name(viewer->files.path)) : "Demo";
    snprintf(title, sizeof title, "%.400s%s - Bough", viewer->files.has_scene ? name : "No scene",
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
        if (viewer->stale && !draw_frame(viewer, error)) return false;
        update_title(viewer);
        bool counts = chosen_frames && viewer->files.has_scene;
        viewer->quit = counts && ++frames == chosen_frames;
        viewer->stale |= counts || viewer->picture.statistics || viewer->picture.skip_is_old;
        if (!viewer->stale && !is_moving(viewer) && !fly(viewer, 0))
            bough_window_wait(viewer->ui.window, viewer->files.load ? LOADING_WAIT : IDLE_WAIT);
    }
    return true;
}

static bool open_window(Viewer *viewer, BoughError *error) {
    BoughView *view = &viewer->picture.view;
    BoughWindowOptions window = {.width = chosen_size.width ? (int)chosen_size.width : 1280,
                                 .height = chosen_size.height ? (int)chosen_size.height : 800,
                                 .samples = (int)view->samples};
    view->samples = 0; // the window's own leave depth for the overlays to test
    viewer->ui.window = bough_window_open(&window, error);
    if (!viewer->ui.window) {
        BoughError why = *error;
        return bough_fail(error, why.kind, "%s. `bough render` draws without a display", why.cause);
    }
    viewer->renderer = bough_renderer_new(&chosen_renderer_options, error);
    if (viewer->renderer) viewer->ui.canvas = bough_canvas_new(NULL, error);
    if (!viewer->ui.canvas) return false;
    viewer->lines = bough_debug_draw_new();
    viewer->diagnostics = bough_diagnostics_new();
    viewer->picture.list = bough_draw_list_new();
    return (viewer->lines && viewer->diagnostics && viewer->picture.list) ||
           bough_fail_memory(error);
}

static void free_viewer(Viewer *viewer) {
    stop_paging(viewer);
    drop_still(viewer);
    free_names(&viewer->dialog.names);
    bough_free(viewer->menu.items.items);
    free_outline(&viewer->outline);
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

static int run(char **paths, size_t count) {
    const char *controls = getenv("BOUGH_VIEW_CONTROLS");
    Viewer viewer = {.ui.controls.path = controls && *controls ? controls : NULL,
                     .playback = {.speed = 1, .fade = 0.3},
                     .selection.key = SIZE_MAX,
                     .layout = {.panels = true,
                                .outline_width = 240,
                                .inspector_width = 320,
                                .timeline_height = 176},
                     .timeline.subject = &viewer.timeline,
                     .stale = true};
    int status = start_view(&viewer.picture.view);
    if (status != EXIT_OK) return status;
    listen_to_log();
    BoughError error;
    viewer.document = document_new(bough_scene_new(), &error);
    bool ok = viewer.document && start_files(&viewer, count ? paths[0] : "", &error) &&
              (viewer.quit || (open_window(&viewer, &error) && run_frames(&viewer, &error)));
    free_viewer(&viewer);
    return ok ? viewer.status : report_error(&error);
}

COMMAND(.name = "view", .arguments = "[FILE]",
        .summary = "Look at a scene, and edit it, in a window",
        .details =
            "Without a file, the demo scene. The first clip plays unless --clip names another, "
            "and the\nfile is reloaded whenever it changes. F1 lists the keys.",
        .most_arguments = 1,
        .options = {options, pose_options, view_options, load_options, page_options}, .run = run);
