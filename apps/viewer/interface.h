// Where the panels go, and the order in which the parts are drawn and offered an event.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct PanelLayout {
    bool panels, browses;
    float outline_width, inspector_width, timeline_height, browser_height;
    BoughRect toolbar, outline, browser, inspector, timeline, picture;
} PanelLayout;

void lay_out(Viewer *viewer);
// One pass over everything, for `event`, or for drawing if that is NULL.
void run_interface(Viewer *viewer, const BoughEvent *event);
