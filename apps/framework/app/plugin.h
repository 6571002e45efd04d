// Plugins: the parts of an application, started in order of their needs and stopped in reverse.
#pragma once

#include "../canvas/canvas.h"

BOUGH_BEGIN_API

typedef struct BoughApp BoughApp;
typedef struct BoughPlugin BoughPlugin;

// Every member but the name may be NULL. Lists end with NULL.
struct BoughPlugin {
    const char *name;
    const char *const *needs;          // plugins or groups that must be there, and start first
    const char *const *after;          // those that start first if they are there
    const BoughPlugin *const *members; // makes it a group: these come with it, and start first

    // If it fails, it is not stopped, but those that started before it are.
    bool (*start)(BoughApp *app, BoughError *error);
    void (*stop)(BoughApp *app);

    // A frame calls these from top to bottom, each in the order of starting unless it says not.
    bool (*event)(BoughApp *app, const BoughEvent *event); // in reverse, until one returns true
    void (*step)(BoughApp *app, float seconds);            // each step, before the state's update
    void (*draw)(BoughApp *app);                           // before the state's draw
    void (*overlay)(BoughApp *app, BoughCanvas *canvas);   // after it, if there is a canvas
    void (*end_frame)(BoughApp *app);                      // in reverse
    void *reserved[4];
};

#define BOUGH_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BOUGH_PLUGINS(...) ((const BoughPlugin *const[]){__VA_ARGS__, NULL})

// "default": the group of "input", "entities", "diagnostics", "window", "renderer", "audio" and
// "console". Only "renderer" needs another, "window".
extern const BoughPlugin bough_default_plugins;

BOUGH_END_API
