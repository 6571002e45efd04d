// The View and Show menus.
#include "action_internal.h"
#include "dialog.h"
#include "swap.h"
#include "viewer.h"

static void frame_all(Viewer *viewer) {
    frame_node(viewer, shown_top(viewer));
}

static void frame_selection(Viewer *viewer) {
    frame_node(viewer, viewer->selection.node ? viewer->selection.node : shown_top(viewer));
}

static void start_view_again(Viewer *viewer) {
    go_to_start_view(viewer, NULL);
}

// Orbit, fly, then each of the scene's own.
static void cycle_cameras(Viewer *viewer) {
    const Picture *picture = &viewer->picture;
    bool orbits = !picture->view.camera && !picture->fly;
    look_through(viewer, orbits ? NULL : next_camera(viewer, picture->view.camera), orbits);
}

static void toggle_fullscreen(Viewer *viewer) {
    bough_window_set_fullscreen(viewer->ui.window, !bough_window_is_fullscreen(viewer->ui.window));
}

static const Action view_actions[] = {
    {"Frame the selection", "F", .run = frame_selection},
    {"Frame all", "Home", .run = frame_all},
    {"Starting view", "0", .run = start_view_again},
    {"Next camera", "V", .run = cycle_cameras},
    {"Freeze the frustum", "P", .run = freeze_frustum, FLAG(picture.frozen)},
    {"Panels", "Tab", FLAG(layout.panels), .starts_group = true},
    {"Full screen", "F11", .run = toggle_fullscreen},
    {"Help", "F1", .run = show_help, .other_keys = "Shift+/"},
};

const ActionGroup view_group = {"View", view_actions, BOUGH_COUNT_OF(view_actions)};

static const Action show_actions[] = {
    {"Wireframe", "Z", FLAG(picture.view.wireframe)},
    {"Ground grid", "G", FLAG(picture.overlays.grid)},
    {"Bounds", "B", FLAG(picture.overlays.bounds)},
    {"Skeleton", "J", FLAG(picture.overlays.skeleton)},
    {"Normals", "N", FLAG(picture.overlays.normals)},
    {"Levels of detail", "O", FLAG(picture.overlays.levels)},
    {"Statistics", "F3", FLAG(picture.statistics)},
};

const ActionGroup show_group = {"Show", show_actions, BOUGH_COUNT_OF(show_actions)};
