#include "selection.h"

#include "../cli/output.h"
#include "authoring.h"
#include "inspector.h"
#include "keys.h"
#include "outline.h"
#include "viewer.h"

const char *label_of(const void *object) {
    const char *name = bough_name(object);
    return *name ? shown(name) : bough_type_name(bough_type_of(object));
}

bool is_under(const BoughNode *node, const BoughNode *top) {
    while (node && node != top) node = bough_node_parent(node);
    return node != NULL;
}

void *inspected(const Viewer *viewer) {
    const Selection *selection = &viewer->selection;
    if (selection->trail.count) return selection->trail.items[selection->trail.count - 1];
    return selection->node ? (void *)selection->node : (void *)viewer->document->shown;
}

void select_controller(Viewer *viewer, void *controller) {
    if (viewer->selection.controller != controller) viewer->selection.key = SIZE_MAX;
    viewer->selection.controller = controller;
}

// Keeps the selected controller if it still drives what is inspected, or else takes the likeliest.
void check_selection(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    void *object = inspected(viewer);
    Pointers controllers = controllers_of(viewer, object);
    if (bough_is(object, BOUGH_TYPE(BoughController))) {
        select_controller(viewer, object);
    } else if (index_in(&controllers, selection->controller) == controllers.count) {
        void *keys = keys_of(&controllers, tool_field(viewer->tool));
        select_controller(viewer, keys ? keys : controllers.count ? controllers.items[0] : NULL);
    }
    bough_free(controllers.items);
    if (selection->key >= key_count(selection->controller)) selection->key = SIZE_MAX;
}

static void hold(BoughNode **place, BoughNode *node) {
    bough_retain(node);
    bough_release(*place);
    *place = node;
}

void select_node(Viewer *viewer, BoughNode *node) {
    hold(&viewer->selection.node, node);
    viewer->selection.trail.count = 0;
    outline_reveal(viewer);
    inspector_scroll_to_top(viewer);
    viewer->picture.skip = (BoughSkip){0};
    viewer->picture.explain_after = 0;
    check_selection(viewer);
}

void click_node(Viewer *viewer, BoughNode *node) {
    select_node(viewer, node);
}

void inspect(Viewer *viewer, void *object) {
    if (bough_is(object, BOUGH_TYPE(BoughNode))) {
        select_node(viewer, object);
    } else if (BOUGH_PUSH(viewer->selection.trail, object)) {
        inspector_scroll_to_top(viewer);
        check_selection(viewer);
    }
}

bool is_hidden(const Viewer *viewer, const BoughNode *node) {
    return index_in(&viewer->selection.hidden, node) < viewer->selection.hidden.count;
}

void toggle_hidden(Viewer *viewer, BoughNode *node) {
    Pointers *hidden = &viewer->selection.hidden;
    size_t index = index_in(hidden, node);
    viewer->playback.posed = false;
    if (index == hidden->count) {
        if (BOUGH_PUSH(*hidden, node)) bough_retain(node);
        return;
    }
    hidden->items[index] = hidden->items[--hidden->count];
    const BoughNode *authored = twin_of(viewer->document, node);
    bough_node_set_visible(node, !authored || bough_node_visible(authored));
    bough_release(node);
}

void isolate(Viewer *viewer, BoughNode *node) {
    hold(&viewer->selection.isolated, node);
}

void show_all(Viewer *viewer) {
    isolate(viewer, NULL);
    while (viewer->selection.hidden.count) toggle_hidden(viewer, viewer->selection.hidden.items[0]);
}

void free_selection(Selection *selection) {
    for (size_t i = 0; i < selection->hidden.count; i++) bough_release(selection->hidden.items[i]);
    bough_release(selection->node);
    bough_release(selection->isolated);
    bough_free(selection->hidden.items);
    bough_free(selection->trail.items);
}
