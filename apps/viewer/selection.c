#include "selection.h"

#include "../cli/output.h"
#include "authoring.h"
#include "inspector.h"
#include "keys.h"
#include "outline.h"
#include "relinking.h"
#include "viewer.h"

#include <stdio.h>

const char *label_of(const void *object) {
    const char *name = bough_name(object);
    return *name ? shown(name) : bough_type_name(bough_type_of(object));
}

const char *label_of_all(const Pointers *nodes) {
    static char text[32];
    snprintf(text, sizeof text, "%zu nodes", nodes->count);
    return nodes->count == 1 ? label_of(nodes->items[0]) : text;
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

static void hold(BoughNode **place, BoughNode *node) {
    bough_retain(node);
    bough_release(*place);
    *place = node;
}

static bool is_gone(const Viewer *viewer, const BoughNode *node) {
    return node && twin_of(viewer->document, node) &&
           !is_under(node, viewer->document->shown->root);
}

static bool links_to(const void *holder, const void *object) {
    for (LinkWalk walk = {.object = holder}; next_link(&walk);)
        if (walk.target == object) return true;
    return false;
}

// A state may be an ancestor's, and a controller a clip's.
static bool is_still_reached(Viewer *viewer, size_t step) {
    const Selection *selection = &viewer->selection;
    void *object = selection->trail.items[step], *authored = twin_of(viewer->document, object);
    const void *from = step ? selection->trail.items[step - 1] : selection->node;
    if (!authored || (from && links_to(from, object))) return true;
    const Holdings *holdings = document_holdings(viewer->document);
    return !holdings || holding_of(holdings, authored);
}

static void drop_what_is_gone(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    Pointers *others = &selection->others;
    size_t kept = 0;
    for (size_t i = 0; i < others->count; i++)
        if (!is_gone(viewer, others->items[i])) others->items[kept++] = others->items[i];
    others->count = kept;
    if (is_gone(viewer, selection->node)) {
        hold(&selection->node, others->count ? others->items[--others->count] : NULL);
        selection->trail.count = 0;
    }
    for (size_t i = 0; i < selection->trail.count; i++)
        if (!is_still_reached(viewer, i)) selection->trail.count = i;
    if (is_gone(viewer, selection->isolated)) isolate(viewer, NULL);
    if (is_gone(viewer, (const BoughNode *)viewer->picture.view.camera))
        look_through(viewer, NULL, false);
    const BoughClip *clip = viewer->playback.clip;
    if (clip && !links_to(viewer->document->shown, clip)) choose_clip(viewer, NULL);
}

// Keeps the selected controller if it still drives what is inspected, or else takes the likeliest.
void check_selection(Viewer *viewer) {
    Selection *selection = &viewer->selection;
    drop_what_is_gone(viewer);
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

void select_node(Viewer *viewer, BoughNode *node) {
    hold(&viewer->selection.node, node);
    viewer->selection.trail.count = viewer->selection.others.count = 0;
    outline_reveal(viewer);
    inspector_scroll_to_top(viewer);
    viewer->picture.skip = (BoughSkip){0};
    viewer->picture.explain_after = 0;
    check_selection(viewer);
}

void select_nodes(Viewer *viewer, const Pointers *nodes) {
    select_node(viewer, nodes->count ? nodes->items[nodes->count - 1] : NULL);
    for (size_t i = 0; i + 1 < nodes->count; i++)
        if (twin_of(viewer->document, nodes->items[i]))
            (void)BOUGH_PUSH(viewer->selection.others, nodes->items[i]);
}

bool is_selected(const Viewer *viewer, const BoughNode *node) {
    const Selection *selection = &viewer->selection;
    return node && (node == selection->node ||
                    index_in(&selection->others, node) < selection->others.count);
}

static Pointers selected_but(const Viewer *viewer, const BoughNode *left_out) {
    const Selection *selection = &viewer->selection;
    Pointers nodes = {0};
    for (size_t i = 0; selection->node && i <= selection->others.count; i++) {
        void *node = i < selection->others.count ? selection->others.items[i] : selection->node;
        if (node != left_out) (void)BOUGH_PUSH(nodes, node);
    }
    return nodes;
}

Pointers selected_tops(const Viewer *viewer) {
    Pointers nodes = selected_but(viewer, NULL);
    BoughMap all = {0};
    for (size_t i = 0; i < nodes.count; i++) bough_map_entry(&all, nodes.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const BoughNode *above = bough_node_parent(nodes.items[i]);
        while (above && !bough_map_find(&all, above)) above = bough_node_parent(above);
        if (!above) nodes.items[kept++] = nodes.items[i];
    }
    nodes.count = kept;
    bough_free(all.entries);
    return nodes;
}

void click_node(Viewer *viewer, BoughNode *node) {
    if (!(viewer->ui.event.modifiers & (BOUGH_MODIFIER_CONTROL | BOUGH_MODIFIER_SHIFT))) {
        select_node(viewer, node);
        return;
    }
    Pointers nodes = selected_but(viewer, node);
    if (node && !is_selected(viewer, node)) (void)BOUGH_PUSH(nodes, node);
    select_nodes(viewer, &nodes);
    bough_free(nodes.items);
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
    bough_free(selection->others.items);
    bough_free(selection->trail.items);
}
