// The picture's camera, and what the mouse does there. It owns the view and the draw list.
#pragma once

#include "markers.h"
#include "overlays.h"
#include "rig.h"

typedef struct Picture {
    BoughView view, frozen_view;
    BoughRect area;
    BoughFrustum frustum;
    BoughDrawList *list;
    bool fly, frozen;
    bool keys_down[128];
    Overlays overlays;
    PortalList portals;
    bool statistics;

    BoughSkip skip;         // why the selected mesh is not drawn; all zeros if it is
    uint64_t explain_after; // microseconds
    bool skip_is_old;
    bool is_new; // no whole frame of this file has been drawn yet
} Picture;

// What is drawn: the root, or the isolated node.
BoughNode *shown_top(const Viewer *viewer);
// Fits the view to the layout and the scene.
void settle_view(Viewer *viewer);
// From the world to the canvas. False behind the eye.
bool project(const Picture *picture, BoughVec3 point, BoughVec2 *at);
BoughRay ray_at(const Picture *picture, BoughVec2 at);
void frame_node(Viewer *viewer, const BoughNode *node);
void freeze_frustum(Viewer *viewer);
// `camera` is NULL for the free one.
void look_through(Viewer *viewer, const BoughCamera *camera, bool fly);
void look_from(Viewer *viewer, Side side);
// NULL for SIDE_NONE.
const char *side_name(Side side);
// The scene's next camera after `camera`, or its first after NULL. None is from a page.
const BoughCamera *next_camera(const Viewer *viewer, const BoughCamera *camera);
// Flies by the keys that are down. False if none are.
bool fly(Viewer *viewer, double seconds);
void run_picture(Viewer *viewer);
