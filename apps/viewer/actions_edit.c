// The Edit and Select menus.
#include "action_internal.h"
#include "arranging.h"
#include "authoring.h"
#include "files.h"
#include "inspector.h"
#include "navigation.h"
#include "notices.h"
#include "outline.h"
#include "timeline.h"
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

static void delete_chosen(Viewer *viewer) {
    if (!delete_in_timeline(viewer)) delete_selection(viewer);
}

static void select_siblings(Viewer *viewer) {
    const BoughNode *node = viewer->selection.node, *parent = node ? bough_node_parent(node) : NULL;
    if (!parent) parent = viewer->document->shown->root;
    Pointers nodes = {0};
    for (size_t i = 0; i < bough_node_child_count(parent); i++)
        (void)BOUGH_PUSH(nodes, bough_node_child(parent, i));
    select_nodes(viewer, &nodes);
    bough_free(nodes.items);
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
    Pointers nodes = has_selection(viewer) ? selected_tops(viewer) : (Pointers){0};
    for (size_t i = 0; i < nodes.count; i++) toggle_hidden(viewer, nodes.items[i]);
    bough_free(nodes.items);
}

static void isolate_selection(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    if (selection->isolated || has_selection(viewer))
        isolate(viewer, selection->node == selection->isolated ? NULL : selection->node);
}

static const Action edit_actions[] = {
    {"Undo", "Ctrl+Z", STEP(step_history, -1), .repeats = true},
    {"Redo", "Ctrl+Shift+Z", STEP(step_history, 1), .repeats = true, .other_keys = "Ctrl+Y"},
    {"Cut", "Ctrl+X", .run = cut_selection, .starts_group = true},
    {"Copy", "Ctrl+C", .run = copy_selection},
    {"Paste", "Ctrl+V", .run = paste},
    {"Duplicate", "Ctrl+D", .run = duplicate_selection},
    {"Delete", "Delete", .run = delete_chosen},
    {"Rename", "F2", .run = start_renaming},
    {"Group", "Ctrl+G", .run = group_selection},
    {"Move", "1", STEP(choose_tool, TOOL_MOVE), .starts_group = true},
    {"Turn", "2", STEP(choose_tool, TOOL_TURN)},
    {"Scale", "3", STEP(choose_tool, TOOL_SCALE)},
    {"Use the node's own axes", "X", FLAG(local_axes)},
    {"Set a key", "K", .run = key_selection, .starts_group = true},
    {"Bake paths", NULL, .run = bake_nav_meshes},
};

const ActionGroup edit_group = {"Edit", edit_actions, BOUGH_COUNT_OF(edit_actions)};

static const Action select_actions[] = {
    {"Search", "Ctrl+F", .run = focus_search},
    {"Next row", "Down", STEP(outline_step, 1), .repeats = true},
    {"Previous row", "Up", STEP(outline_step, -1), .repeats = true},
    {"Open, or go to the child", "Right", STEP(fold, 1), .repeats = true},
    {"Close, or go to the parent", "Left", STEP(fold, -1), .repeats = true},
    {"All beside it", "Ctrl+A", .run = select_siblings},
    {"Select nothing", "Escape", .run = back_out},
    {"Hide or show", "H", .run = hide_selection, .starts_group = true},
    {"Isolate", "I", .run = isolate_selection},
    {"Show all", "Shift+H", .run = show_all},
};

const ActionGroup select_group = {"Select", select_actions, BOUGH_COUNT_OF(select_actions)};
