#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../../stream/background.h"
#include "app.h"

typedef enum BoughStatePhase {
    BOUGH_PHASE_NONE,
    BOUGH_PHASE_LOADING, // within load
    BOUGH_PHASE_LOADED,  // perhaps still waiting for files
    BOUGH_PHASE_RUNNING,
} BoughStatePhase;

typedef struct BoughAppFile {
    BoughApp *app;
    BoughTask *task; // NULL once it has finished
    void *object;
    void **result;
} BoughAppFile;

// The view at the start of the last step, at its end, and as it was last drawn between them.
typedef struct BoughViewBlend {
    BoughView before, actual, shown;
    bool blended, is_cut;
} BoughViewBlend;

struct BoughApp {
    BoughAppOptions options;
    BoughLoop loop;
    BoughFrameStats stats;
    BoughSettings *settings;
    char *settings_path; // NULL if none is to be written
    BoughConsole *console;
    struct BoughGameScript *scripts;
    bool in_frame, quitting;
    BoughError failure;

    BOUGH_VECTOR(const BoughPlugin *) plugins; // in order of starting
    size_t started;

    const BoughGameState *state, *next_state; // the second is NULL unless a switch is due
    BoughStatePhase phase;
    bool restarting;
    uint64_t state_frames;
    BoughEntity stage;
    BoughView view;
    BoughViewBlend view_blend;
    bool captures_mouse;
    BoughWorkers *workers;
    BoughChannel *channel;
    BOUGH_VECTOR(BoughAppFile *) files;

    // The built-in plugins'.
    BoughInput *input;
    BoughWorld *world;
    BoughDiagnostics *diagnostics;
    BoughDebugDraw *debug;
    const BoughSetting *overlay;
    BoughWindow *window;
    BoughCanvas *canvas;
    BoughRenderer *renderer;
    const BoughSetting *look;
    bool no_shadow_maps;
    BoughView drawn_view;
    unsigned scene_failures, canvas_failures; // draws in a row that had no memory
    char *screenshot;                         // where to save this frame
    BoughAudio *audio;
    struct BoughNetwork *network;                          // NULL while it is offline
    bool (*greet_state)(BoughApp *app, BoughError *error); // the network's, before each `init`
    bool has_network_plugin;
    bool keeps_real_time; // though it is headless
};

extern const BoughPlugin bough_input_plugin, bough_entities_plugin, bough_diagnostics_plugin,
    bough_window_plugin, bough_renderer_plugin, bough_audio_plugin, bough_console_plugin;

// After a failure some may have started; stop them.
bool bough_plugins_start(BoughApp *app, BoughError *error);
void bough_plugins_stop(BoughApp *app);

// Carries out a switch or restart, and calls init if the files are there.
void bough_states_settle(BoughApp *app);
void bough_states_leave(BoughApp *app);
double bough_states_progress(const BoughApp *app);

// Before each step, and before drawing.
void bough_app_remember_view(BoughApp *app);
void bough_app_blend_view(BoughApp *app);

// After a draw; `error` is NULL if it succeeded. A failure ends the application, but one for memory
// only once it has lasted some frames, since the next draw tries again.
void bough_app_after_draw(BoughApp *app, unsigned *failures, const BoughError *error);
// Does nothing without the diagnostics plugin.
void bough_app_measure(BoughApp *app, const char *name, double value);
// The view's camera, or else the world's first that is visible; may be NULL.
const BoughCamera *bough_app_camera(const BoughApp *app);
// Define a setting and add a command whose context is the application.
bool bough_app_define(BoughApp *app, BoughSetting setting, BoughError *error);
bool bough_app_add_command(BoughApp *app, BoughConsoleCommand command, BoughError *error);
// If the event is a first press of this key, turns the setting over and returns true.
bool bough_app_toggle_on(BoughApp *app, const BoughEvent *event, BoughButton key, const char *name);
// scripts/scripts.c
void bough_app_free_scripts(BoughApp *app);
