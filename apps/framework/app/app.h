// An application: a loop of input, fixed steps, drawing and presenting, over states and plugins.
//
//     static const BoughGameState play = {.init = play_init, .update = play_update};
//     bough_app_run(&(BoughAppOptions){.name = "maze", .state = &play}, &error);
#pragma once

#include "../../../render/gl/renderer.h"
#include "../../../render/view.h"
#include "../audio/audio.h"
#include "../canvas/debug_draw.h"
#include "../console/console.h"
#include "../diagnostics/diagnostics.h"
#include "../diagnostics/frame_stats.h"
#include "../entities/world.h"
#include "../input/input.h"
#include "../loop/loop.h"
#include "plugin.h"

BOUGH_BEGIN_API

// Entering a state calls load and init; leaving it, free and unload. Each may be NULL. A failure
// ends the application, and its partner (free for init, unload for load) is not called.
typedef struct BoughGameState {
    bool (*load)(BoughApp *app, BoughError *error);
    bool (*init)(BoughApp *app, BoughError *error);
    void (*update)(BoughApp *app, float seconds); // each step, after the systems
    void (*paused)(BoughApp *app); // each frame in which game time stands still, with its input
    void (*draw)(BoughApp *app, BoughCanvas *canvas); // each frame, over the scene; not headless
    void (*free)(BoughApp *app);                      // the stage is despawned after it
    void (*unload)(BoughApp *app);
    void *reserved[4];
} BoughGameState;

// Arguments for bough_input_define.
typedef struct BoughAppAction {
    const char *name, *bindings, *help;
} BoughAppAction;

// All that it points to must outlast the application.
typedef struct BoughAppOptions {
    const char *name;              // one word; names its config folder and its recordings
    const BoughGameState *state;   // the first; may be NULL
    const BoughAppAction *actions; // ends with a zeroed one
    void *context;                 // for bough_app_context and `log`
    BoughWindowOptions window;     // the title is `name` unless it is given
    BoughAudioOptions audio;
    uint32_t steps_per_second; // 0 is 60
    BoughClock clock;

    const BoughPlugin *const *plugins; // NULL is bough_default_plugins alone
    const char *const *without;        // names of plugins to leave out
    // Leaves out the window, the renderer, the sound device and the user's settings file. Unless
    // there is a clock, a replay or a network, each frame is then one step, and takes no real time.
    bool headless;

    uint64_t frames;             // to quit after; 0 has no limit
    const char *record, *replay; // files of input; the end of a replay quits
    const char *settings;        // in place of settings.cfg in the config folder
    BoughLogSink *log;           // the application takes over the log, and passes it on to this
    // Draws while a state waits for its files, in place of a plain bar.
    void (*draw_loading)(BoughApp *app, BoughCanvas *canvas, double fraction);
    // Saves the update of the scene in each step, for a game whose steps never look at animation or
    // world transforms, and that has no characters or triggers.
    bool no_step_updates;
} BoughAppOptions;

// Takes the options that BOUGH_APP_USAGE lists out of a program's arguments, and leaves the rest.
bool bough_app_read_arguments(BoughAppOptions *options, int *argc, char **argv, BoughError *error);
#define BOUGH_APP_USAGE                                                                            \
    "  --headless        run with no window, sound or settings file\n"                             \
    "  --frames N        quit after N frames\n"                                                    \
    "  --record FILE     record the input\n"                                                       \
    "  --replay FILE     play a recording back, and quit at its end\n"                             \
    "  --settings FILE   use this settings file\n"

// Reads the settings and starts the plugins. The error names a plugin that fails.
BoughApp *bough_app_new(const BoughAppOptions *options, BoughError *error);
// Runs a frame; the first enters the first state. False once it has quit or failed.
bool bough_app_frame(BoughApp *app);
// Leaves the state, stops the plugins, writes the settings and frees the application. Returns
// false, with the reason, if it had failed. Neither this nor a frame may be called from a frame.
bool bough_app_end(BoughApp *app, BoughError *error);
// Those three, with frames until it quits.
bool bough_app_run(const BoughAppOptions *options, BoughError *error);

// Each takes effect at the end of the frame, where the last switch or restart counts. Both of those
// end a pause. A restart calls only free and init.
void bough_app_switch(BoughApp *app, const BoughGameState *state);
void bough_app_restart(BoughApp *app);
void bough_app_quit(BoughApp *app);
void bough_app_fail(BoughApp *app, const BoughError *error);

// From a state's load: reads a file in the background. Its init waits for every such file, while
// their progress is shown. `*object` is then the file's top object, until after unload.
bool bough_app_load(BoughApp *app, const char *path, void **object, BoughError *error);
// The path of a file, given from the running program's folder. Free it with bough_free.
char *bough_program_path(const char *relative, BoughError *error);

// NULL before the first frame.
const BoughGameState *bough_app_state(const BoughApp *app);
// Frames finished since the state's init. The loop counts those since the start.
uint64_t bough_app_state_frames(const BoughApp *app);
// An entity with a node, made for each init. Spawn the state's scene under it, and make it the
// owner of the state's systems.
BoughEntity bough_app_stage(const BoughApp *app);
// How the world is drawn, to change; each init starts with all zeros. With no camera, and the eye
// at the target, it is seen by its first visible Camera, or else framed whole. A camera that has an
// `aspect` keeps it between black bars; see bough_view_letterbox.
// What steps do to its place and its angle of view is blended, and from drawing until the next step
// it holds what was drawn.
BoughView *bough_app_view(BoughApp *app);
// Says that the view, or a camera that is no entity, jumped in this step, and is not to be blended.
void bough_app_cut(BoughApp *app);
// From a state's draw: where a point of the world is on the canvas, which may be beyond its edges.
// False, leaving `place` alone, if it is behind the eye or nothing has been drawn.
bool bough_app_point_on_canvas(const BoughApp *app, BoughVec3 point, BoughVec2 *place);
// Captures the mouse while the console is shut, until the state is left.
void bough_app_capture_mouse(BoughApp *app, bool captured);

void *bough_app_context(const BoughApp *app);
BoughLoop *bough_app_loop(BoughApp *app);
const BoughFrameStats *bough_app_frame_stats(const BoughApp *app);
BoughSettings *bough_app_settings(const BoughApp *app);
BoughConsole *bough_app_console(const BoughApp *app);
// Each is NULL without its plugin, and the audio is without a device too.
BoughInput *bough_app_input(const BoughApp *app);
BoughWorld *bough_app_world(const BoughApp *app);
BoughDiagnostics *bough_app_diagnostics(const BoughApp *app);
BoughDebugDraw *bough_app_debug(const BoughApp *app); // of "diagnostics"
BoughWindow *bough_app_window(const BoughApp *app);
BoughRenderer *bough_app_renderer(const BoughApp *app); // its context is the window's
BoughAudio *bough_app_audio(const BoughApp *app);

BOUGH_END_API
