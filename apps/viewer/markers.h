// Wire shapes for what has none of its own: lights, cameras, sounds, paths, portals and doors.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

enum {
    MOST_PORTALS = 4096
};

// The document's, in the scene or not. No list of the scene's own has them.
typedef struct PortalList {
    BoughPortal *items[MOST_PORTALS];
    size_t count;
    size_t searched; // of the document's objects, which are only ever added to
} PortalList;

// Adds them to the viewer's lines. True if there were too many.
bool add_markers(Viewer *viewer);
// The node whose marker is under the mouse, or NULL. Lines that are further along the mouse's ray
// than `mesh_distance` do not count.
BoughNode *marker_at(Viewer *viewer, BoughVec2 mouse, float mesh_distance);
// False if the node is hidden, or not under what is shown.
bool is_marked(const Viewer *viewer, const BoughNode *node);
