// The Edit and Select menus.
#include "action_internal.h"
#include "authoring.h"
#include "files.h"
#include "notices.h"
#include "outline.h"
#include "viewer.h"

#include <ctype.h>

static void step_history(Viewer *viewer, int way) {
    BoughError error;
    const FieldChange *change = (way < 0 ? history_undo : history_redo)(viewer->document, &error);
    if (!change) {
        notify(viewer, theme.warning, "%c%s", toupper(error.cause[0]), error.cause + 1);
        return;
    }
    const char *done = way < 0 ? "Undone" : "Redone";
    if (change->step_name)
        notify(viewer, theme.text, "%s: %s", done, change->step_name);
    else
        notify(viewer, theme.text, "%s: Change %s of %s", done,
               bough_type_field_name(bough_type_of(change->object), change->field),
               label_of(change->object));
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

static const Action edit_actions[] = {
    {"Undo", "Ctrl+Z", STEP(step_history, -1), .repeats = true},
    {"Redo", "Ctrl+Shift+Z", STEP(step_history, 1), .repeats = true, .other_keys = "Ctrl+Y"},
    {"Move", "1", STEP(choose_tool, TOOL_MOVE), .starts_group = true},
    {"Turn", "2", STEP(choose_tool, TOOL_TURN)},
    {"Scale", "3", STEP(choose_tool, TOOL_SCALE)},
    {"Use the node's own axes", "X", FLAG(local_axes)},
    {"Set a key", "K", .run = key_selection, .starts_group = true},
    {"Delete the key", "Delete", .run = delete_chosen_key},
};

const ActionGroup edit_group = {"Edit", edit_actions, BOUGH_COUNT_OF(edit_actions)};

static const Action select_actions[] = {
    {"Search", "Ctrl+F", .run = focus_search},
    {"Next row", "Down", STEP(outline_step, 1), .repeats = true},
    {"Previous row", "Up", STEP(outline_step, -1), .repeats = true},
    {"Open, or go to the child", "Right", STEP(fold, 1), .repeats = true},
    {"Close, or go to the parent", "Left", STEP(fold, -1), .repeats = true},
    {"Select nothing", "Escape", .run = back_out},
    {"Hide or show", "H", .run = hide_selection, .starts_group = true},
    {"Isolate", "I", .run = isolate_selection},
    {"Show all", "Shift+H", .run = show_all},
};

const ActionGroup select_group = {"Select", select_actions, BOUGH_COUNT_OF(select_actions)};
