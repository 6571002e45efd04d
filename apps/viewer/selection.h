// What is selected, hidden and isolated. None of it is part of the document.
#pragma once

#include "pointers.h"

typedef struct Viewer Viewer;

typedef struct Selection {
    BoughNode *node;             // counted, as are `isolated` and `hidden`; may be NULL
    Pointers others;             // selected with it; the document keeps them
    Pointers trail;              // what the inspector has gone into from there, such as a state
    BoughController *controller; // in the timeline; may be NULL
    size_t key;                  // of that controller; SIZE_MAX for none
    BoughNode *isolated;
    Pointers hidden;
} Selection;

void select_node(Viewer *viewer, BoughNode *node);
// As a click does: with Ctrl or Shift held, the node joins or leaves the selection.
void click_node(Viewer *viewer, BoughNode *node);
// The last is the one that the inspector shows.
void select_nodes(Viewer *viewer, const Pointers *nodes);
bool is_selected(const Viewer *viewer, const BoughNode *node);
// Those that are not below others of them, in the order they were selected. Free `items`.
Pointers selected_tops(const Viewer *viewer);
void select_controller(Viewer *viewer, void *controller);
// What the inspector shows.
void *inspected(const Viewer *viewer);
void inspect(Viewer *viewer, void *object);
// Drops any node, part, controller or key that an edit has taken away.
void check_selection(Viewer *viewer);
bool is_under(const BoughNode *node, const BoughNode *top);
bool is_hidden(const Viewer *viewer, const BoughNode *node);
void toggle_hidden(Viewer *viewer, BoughNode *node);
void isolate(Viewer *viewer, BoughNode *node);
void show_all(Viewer *viewer);
void free_selection(Selection *selection);
// The object's name or, without one, its type's.
const char *label_of(const void *object);
// The same for one, or such as "3 nodes". Lasts until the next call.
const char *label_of_all(const Pointers *nodes);
