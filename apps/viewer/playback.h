// Scene time, the playing clip, and posing the shown scene.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

#define FRAME_STEP (1.0 / 30) // seconds

typedef struct Playback {
    double time, speed;
    double fade;   // seconds, from one clip to the next
    double length; // until the clip or the last controller ends; 0 if nothing does
    bool playing, loop, usual_loop, fading;
    BoughClip *clip; // may be NULL
    bool posed;      // the shown scene is updated for `posed_time` and `posed_revision`
    double posed_time;
    uint64_t posed_revision;
    uint64_t poses; // how often it has been
} Playback;

// For a new scene, whose `playback.clip` is set.
void start_playback(Viewer *viewer);
void choose_clip(Viewer *viewer, BoughClip *clip);
void seek(Viewer *viewer, double time);
bool is_moving(const Viewer *viewer);
void advance(Viewer *viewer, double seconds);
// Updates the shown scene, unless it is up to date.
void pose(Viewer *viewer);
// Where a key set now would go. It passes an end that holds, so that keys can be added beyond it.
// `controller` may be NULL for the clip's time, or the scene's.
double key_time(const Viewer *viewer, const void *controller);
// Pauses where the controller has this time.
void seek_control_time(Viewer *viewer, const void *controller, double time);
