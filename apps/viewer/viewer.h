// What the viewer's parts have in common. Objects are the shown scene's; see document.h.
//
// Each part has a header that says what it owns and offers. The state that every panel reads is
// here by value. The rest is known only to the part that owns it.
#pragma once

#include "document.h"
#include "frame.h"
#include "gizmo.h"
#include "interface.h"
#include "picture.h"
#include "playback.h"
#include "run.h"
#include "selection.h"
#include "ui.h"

struct Viewer {
    const ViewerOptions *options;
    Ui ui;
    BoughRenderer *renderer;
    BoughDebugDraw *lines;
    BoughDiagnostics *diagnostics;
    Document *document; // never NULL

    Playback playback;
    Selection selection;
    Pointers clipboard; // authored nodes, counted
    Picture picture;
    PanelLayout layout;
    Tool tool;
    bool local_axes; // the tool uses the node's own, and not the world's

    struct GizmoDrag *gizmo;
    struct Outline *outline;
    struct Browser *browser;
    struct Inspector *inspector;
    struct Timeline *timeline;
    struct Menu *menu;
    struct Dialog *dialog;
    struct Notices *notices;
    struct SceneFiles *files;
    struct Paging *paging;
    struct PictureCache *picture_cache;

    Shot shot;  // wanted of the next frame
    bool stale; // the window must be drawn again
    bool quit;
    int status;
};
