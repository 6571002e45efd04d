// Taking up a plugin that has been rebuilt.
#pragma once

#include "paths.h"
#include "processes.h"

typedef struct Viewer Viewer;

typedef struct PluginWatch {
    Stamp tried, polled; // of them all together: at the last trial, and at the last look
    Process trial;
    uint64_t trial_ends_by;  // microseconds
    uint64_t trial_revision; // of the document
} PluginWatch;

void start_watching_plugins(Viewer *viewer);
// Call it now and then, when nothing is under way. It does not return if it starts the viewer anew.
void watch_plugins(Viewer *viewer);
// Ends any trial, which the next look will start again.
void cancel_plugin_trial(Viewer *viewer);
