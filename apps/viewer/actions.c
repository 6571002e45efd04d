#include "actions.h"

#include "authoring.h"
#include "dialog.h"
#include "files.h"
#include "keys.h"
#include "notices.h"
#include "outline.h"
#include "saving.h"
#include "swap.h"
#include "timeline.h"
#include "viewer.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum Group {
    GROUP_FILE,
    GROUP_EDIT,
    GROUP_SELECT,
    GROUP_VIEW,
    GROUP_SHOW,
    GROUP_PLAY
} Group;

const char *const action_groups[] = {"File", "Edit", "Select", "View", "Show", "Play", NULL};

typedef struct Action {
    Group group;
    const char *label, *keys;
    void (*run)(Viewer *viewer);           // or
    void (*step)(Viewer *viewer, int way); // or else it turns its flag over
    size_t flag;                           // the offset in Viewer of a bool that ticks it, or 0
    const char *other_keys;
    int way; // for `step`
    bool starts_group, repeats;
} Action;

static void open_dialog(Viewer *viewer) {
    choose_file(viewer, DIALOG_OPEN);
}

static void reload(Viewer *viewer) {
    open_file(viewer, document_path(viewer));
}

static void take_shot(Viewer *viewer, int shot) {
    viewer->shot = (Shot)shot;
}

static void step_history(Viewer *viewer, int way) {
    BoughError error;
    const FieldChange *change = (way < 0 ? history_undo : history_redo)(viewer->document, &error);
    if (!change) {
        notify(viewer, theme.warning, "%c%s", toupper(error.cause[0]), error.cause + 1);
        return;
    }
    bool is_key = key_count(change->object) && change->field->kind == BOUGH_KIND_ARRAY;
    const void *target = bough_is(change->object, BOUGH_TYPE(BoughController))
                             ? bough_controller_target(change->object)
                             : NULL;
    notify(viewer, theme.text, "%s: %s of %s", way < 0 ? "Undone" : "Redone",
           is_key || (target && change->field->kind == BOUGH_KIND_ARRAY)
               ? "keys"
               : bough_type_field_name(bough_type_of(change->object), change->field),
           label_of(target ? target : change->object));
    viewer->selection.key = SIZE_MAX;
    check_selection(viewer);
}

static void choose_tool(Viewer *viewer, int tool) {
    viewer->tool = (Tool)tool;
    Pointers controllers = controllers_of(viewer, inspected(viewer));
    void *keys = keys_of(&controllers, tool_field(viewer->tool));
    if (keys) select_controller(viewer, keys);
    bough_free(controllers.items);
}

static void delete_chosen_key(Viewer *viewer) {
    delete_key(viewer, viewer->selection.controller, viewer->selection.key);
}

static void back_out(Viewer *viewer) {
    if (is_loading(viewer))
        cancel_load(viewer);
    else if (shows_error(viewer))
        dismiss_error(viewer);
    else
        select_node(viewer, NULL);
}

static void fold(Viewer *viewer, int way) {
    outline_fold(viewer, way > 0);
}

static bool has_selection(Viewer *viewer) {
    if (!viewer->selection.node) notify(viewer, theme.warning, "Select a node first");
    return viewer->selection.node != NULL;
}

static void hide_selection(Viewer *viewer) {
    if (has_selection(viewer)) toggle_hidden(viewer, viewer->selection.node);
}

static void isolate_selection(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    if (selection->isolated || has_selection(viewer))
        isolate(viewer, selection->node == selection->isolated ? NULL : selection->node);
}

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

static void step_frame(Viewer *viewer, int way) {
    viewer->playback.playing = false;
    seek(viewer, (round(viewer->playback.time / FRAME_STEP) + way) * FRAME_STEP);
}

static void step_key(Viewer *viewer, int way) {
    const void *keys = viewer->selection.controller;
    const float *times = key_times(keys);
    double now = key_time(viewer, keys);
    for (size_t passed = 0, count = key_count(keys); passed < count; passed++) {
        size_t key = way > 0 ? passed : count - 1 - passed;
        if (way * (times[key] - now) < 1e-4) continue;
        seek_control_time(viewer, keys, times[key]);
        viewer->selection.key = key;
        return;
    }
}

static void rewind_time(Viewer *viewer) {
    seek(viewer, 0);
}

static void change_speed(Viewer *viewer, int way) {
    double *speed = &viewer->playback.speed;
    *speed = copysign(fmin(fmax(fabs(*speed) * pow(2, way), 1.0 / 16), 16), *speed);
    notify(viewer, theme.text, "Speed %s×", short_number(*speed));
}

static void step_clip(Viewer *viewer, int way) {
    const BoughScene *scene = viewer->document->shown;
    size_t count = bough_list_count(scene, "clips"), index = 0;
    while (index < count && bough_list_at(scene, "clips", index) != viewer->playback.clip) index++;
    if (!count) {
        notify(viewer, theme.warning, "The scene has no clips");
        return;
    }
    index = way < 0 ? (index + count - 1) % count : index + 1 < count ? index + 1 : 0;
    void *clip = bough_list_at(scene, "clips", index);
    choose_clip(viewer, bough_cast(BoughClip, clip));
    notify(viewer, theme.text, "Clip %zu of %zu: %s", index + 1, count, label_of(clip));
}

#define FLAG(member) .flag = offsetof(Viewer, member)
#define STEP(function, amount) .step = (function), .way = (amount)

static const Action actions[] = {
    {GROUP_FILE, "Open…", "Ctrl+O", .run = open_dialog},
    {GROUP_FILE, "Reload", "F5", .run = reload},
    {GROUP_FILE, "Next file in the folder", "Page Down", STEP(open_neighbour, 1)},
    {GROUP_FILE, "Previous file", "Page Up", STEP(open_neighbour, -1)},
    {GROUP_FILE, "Save", "Ctrl+S", .run = save, .starts_group = true},
    {GROUP_FILE, "Save as…", "Ctrl+Shift+S", .run = save_as},
    {GROUP_FILE, "Screenshot of the scene", "F12", STEP(take_shot, SHOT_PICTURE),
     .starts_group = true},
    {GROUP_FILE, "Screenshot of the window", "Shift+F12", STEP(take_shot, SHOT_WINDOW)},
    {GROUP_FILE, "Quit", "Ctrl+Q", .run = request_quit, .starts_group = true},

    {GROUP_EDIT, "Undo", "Ctrl+Z", STEP(step_history, -1), .repeats = true},
    {GROUP_EDIT, "Redo", "Ctrl+Shift+Z", STEP(step_history, 1), .repeats = true,
     .other_keys = "Ctrl+Y"},
    {GROUP_EDIT, "Move", "1", STEP(choose_tool, TOOL_MOVE), .starts_group = true},
    {GROUP_EDIT, "Turn", "2", STEP(choose_tool, TOOL_TURN)},
    {GROUP_EDIT, "Scale", "3", STEP(choose_tool, TOOL_SCALE)},
    {GROUP_EDIT, "Use the node's own axes", "X", FLAG(local_axes)},
    {GROUP_EDIT, "Set a key", "K", .run = key_selection, .starts_group = true},
    {GROUP_EDIT, "Delete the key", "Delete", .run = delete_chosen_key},

    {GROUP_SELECT, "Search", "Ctrl+F", .run = focus_search},
    {GROUP_SELECT, "Next row", "Down", STEP(outline_step, 1), .repeats = true},
    {GROUP_SELECT, "Previous row", "Up", STEP(outline_step, -1), .repeats = true},
    {GROUP_SELECT, "Open, or go to the child", "Right", STEP(fold, 1), .repeats = true},
    {GROUP_SELECT, "Close, or go to the parent", "Left", STEP(fold, -1), .repeats = true},
    {GROUP_SELECT, "Select nothing", "Escape", .run = back_out},
    {GROUP_SELECT, "Hide or show", "H", .run = hide_selection, .starts_group = true},
    {GROUP_SELECT, "Isolate", "I", .run = isolate_selection},
    {GROUP_SELECT, "Show all", "Shift+H", .run = show_all},

    {GROUP_VIEW, "Frame the selection", "F", .run = frame_selection},
    {GROUP_VIEW, "Frame all", "Home", .run = frame_all},
    {GROUP_VIEW, "Starting view", "0", .run = start_view_again},
    {GROUP_VIEW, "Next camera", "V", .run = cycle_cameras},
    {GROUP_VIEW, "Freeze the frustum", "P", .run = freeze_frustum, FLAG(picture.frozen)},
    {GROUP_VIEW, "Panels", "Tab", FLAG(layout.panels), .starts_group = true},
    {GROUP_VIEW, "Full screen", "F11", .run = toggle_fullscreen},
    {GROUP_VIEW, "Help", "F1", .run = show_help, .other_keys = "Shift+/"},

    {GROUP_SHOW, "Wireframe", "Z", FLAG(picture.view.wireframe)},
    {GROUP_SHOW, "Ground grid", "G", FLAG(picture.overlays.grid)},
    {GROUP_SHOW, "Bounds", "B", FLAG(picture.overlays.bounds)},
    {GROUP_SHOW, "Skeleton", "J", FLAG(picture.overlays.skeleton)},
    {GROUP_SHOW, "Normals", "N", FLAG(picture.overlays.normals)},
    {GROUP_SHOW, "Levels of detail", "O", FLAG(picture.overlays.levels)},
    {GROUP_SHOW, "Statistics", "F3", FLAG(picture.statistics)},

    {GROUP_PLAY, "Play or pause", "Space", FLAG(playback.playing)},
    {GROUP_PLAY, "Loop", "L", FLAG(playback.loop)},
    {GROUP_PLAY, "Faster", "]", STEP(change_speed, 1)},
    {GROUP_PLAY, "Slower", "[", STEP(change_speed, -1)},
    {GROUP_PLAY, "Step forwards", ".", STEP(step_frame, 1), .starts_group = true, .repeats = true},
    {GROUP_PLAY, "Step back", ",", STEP(step_frame, -1), .repeats = true},
    {GROUP_PLAY, "Next key", "Shift+.", STEP(step_key, 1), .repeats = true},
    {GROUP_PLAY, "Previous key", "Shift+,", STEP(step_key, -1), .repeats = true},
    {GROUP_PLAY, "Rewind", "Backspace", .run = rewind_time},
    {GROUP_PLAY, "Go to a time", "Ctrl+T", .run = focus_time},
    {GROUP_PLAY, "Next clip", "C", STEP(step_clip, 1), .starts_group = true},
    {GROUP_PLAY, "Previous clip", "Shift+C", STEP(step_clip, -1)},
};

static bool *flag_of(Viewer *viewer, const Action *action) {
    return (bool *)((char *)viewer + action->flag);
}

static void perform(Viewer *viewer, const void *data) {
    const Action *action = data;
    if (action->run)
        action->run(viewer);
    else if (action->step)
        action->step(viewer, action->way);
    else
        *flag_of(viewer, action) ^= true;
}

void list_actions(Viewer *viewer, size_t group, void (*take)(void *context, MenuItem item),
                  void *context) {
    for (const Action *action = actions; action < actions + BOUGH_COUNT_OF(actions); action++) {
        MenuItem item = {.keys = action->keys,
                         .ticked = action->flag && *flag_of(viewer, action),
                         .starts_group = action->starts_group,
                         .run = perform,
                         .data = action};
        snprintf(item.label, sizeof item.label, "%s", action->label);
        if (action->group == group) take(context, item);
    }
}

static const Action *action_for(const char *keys) {
    for (const Action *action = actions; action < actions + BOUGH_COUNT_OF(actions); action++)
        if (!strcasecmp(action->keys, keys) ||
            (action->other_keys && !strcasecmp(action->other_keys, keys)))
            return action;
    return NULL;
}

void press_keys(Viewer *viewer, const char *keys) {
    perform(viewer, action_for(keys));
}

static void spell_keys(const BoughEvent *event, char *keys, size_t size) {
    bool prints = event->button > BOUGH_KEY_SPACE && event->button < BOUGH_KEY_ESCAPE;
    char letter[] = {ui_shortcut_letter(event), '\0'};
    const char *name = prints ? letter : bough_button_name(event->button);
    snprintf(keys, size, "%s%s%s%s", event->modifiers & BOUGH_MODIFIER_CONTROL ? "Ctrl+" : "",
             event->modifiers & (BOUGH_MODIFIER_ALT | BOUGH_MODIFIER_SUPER) ? "Alt+" : "",
             event->modifiers & BOUGH_MODIFIER_SHIFT ? "Shift+" : "", name ? name : "");
    for (char *joint; (joint = strchr(keys, '_'));) *joint = ' ';
}

void run_shortcut(Viewer *viewer) {
    const BoughEvent *event = ui_event(&viewer->ui, BOUGH_EVENT_PRESS);
    if (!event || viewer->ui.held_by) return;
    char keys[64];
    spell_keys(event, keys, sizeof keys);
    const Action *action = action_for(keys);
    if (action && (!event->repeat || action->repeats)) perform(viewer, action);
}
