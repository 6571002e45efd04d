// Deleting, copying and moving the selected nodes in the tree. Each is one step for undo, and shows
// its own failure.
#pragma once

#include "pointers.h"

typedef struct Viewer Viewer;

void delete_selection(Viewer *viewer);
void duplicate_selection(Viewer *viewer);
// The clipboard outlasts the document, so nodes can be taken from one file to another.
void copy_selection(Viewer *viewer);
void cut_selection(Viewer *viewer);
void paste(Viewer *viewer);
void free_clipboard(Pointers *clipboard);
// Puts them in front of `before`, or last if that is NULL. They stay where they are in the world.
void reparent_selection(Viewer *viewer, BoughNode *parent, const BoughNode *before);
void group_selection(Viewer *viewer);
