// The View and Show menus.
#include "action_internal.h"
#include "dialog.h"
#include "motion.h"
#include "swap.h"
#include "viewer.h"

static void frame_all(Viewer *viewer) {
    frame_node(viewer, shown_top(viewer));
    cover_motion(viewer);
    cover_path(viewer);
}

static void frame_selection(Viewer *viewer) {
    frame_node(viewer, viewer->selection.node ? viewer->selection.node : shown_top(viewer));
    cover_path(viewer);
}

static void start_view_again(Viewer *viewer) {
    go_to_start_view(viewer, NULL);
}

static void take_side(Viewer *viewer, int side) {
    look_from(viewer, (Side)side);
}

// Orbit, fly, then each of the scene's own.
static void cycle_cameras(Viewer *viewer) {
    const Picture *picture = &viewer->picture;
    bool orbits = !picture->view.camera && !picture->fly && !rig_side(&picture->view);
    bool stays_free = orbits || rig_side(&picture->view);
    look_through(viewer, stays_free ? NULL : next_camera(viewer, picture->view.camera), orbits);
}

static void toggle_fullscreen(Viewer *viewer) {
    bough_window_set_fullscreen(viewer->ui.window, !bough_window_is_fullscreen(viewer->ui.window));
}

static const Action view_actions[] = {
    {"Frame the selection", "F", .run = frame_selection},
    {"Frame all", "Home", .run = frame_all},
    {"Starting view", "0", .run = start_view_again},
    {"Front view", "Alt+1", STEP(take_side, SIDE_FRONT), .starts_group = true},
    {"Side view", "Alt+2", STEP(take_side, SIDE_RIGHT)},
    {"Top view", "Alt+3", STEP(take_side, SIDE_TOP)},
    {"Next camera", "V", .run = cycle_cameras},
    {"Freeze the frustum", "P", .run = freeze_frustum, FLAG(picture.frozen)},
    {"Panels", "Tab", FLAG(layout.panels), .starts_group = true},
    {"Full screen", "F11", .run = toggle_fullscreen},
    {"Help", "F1", .run = show_help, .other_keys = "Shift+/"},
};

const ActionGroup view_group = {"View", view_actions, BOUGH_COUNT_OF(view_actions)};

static const Action show_actions[] = {
    {"Wireframe", "Z", FLAG(picture.view.wireframe)},
    {"Headlight only", "Shift+L", FLAG(picture.view.no_lights)},
    {"Ground grid", "G", FLAG(picture.overlays.grid)},
    {"Lights, cameras and paths", "M", FLAG(picture.overlays.markers)},
    {"Bounds", "B", FLAG(picture.overlays.bounds)},
    {"Skeleton", "J", FLAG(picture.overlays.skeleton)},
    {"Normals", "N", FLAG(picture.overlays.normals)},
    {"Levels of detail", "O", FLAG(picture.overlays.levels)},
    {"Statistics", "F3", FLAG(picture.statistics)},
};

const ActionGroup show_group = {"Show", show_actions, BOUGH_COUNT_OF(show_actions)};
