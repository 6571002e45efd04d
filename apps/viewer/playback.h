// Scene time, the playing clip, and posing the shown scene.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

#define FRAME_STEP (1.0 / 30) // seconds

// From one clock's time to another's, leaving out repeats.
typedef struct TimeMap {
    double scale, offset;
} TimeMap;

static inline double map_time(TimeMap map, double time) {
    return map.scale * time + map.offset;
}

// A clock that stands still has no way back, and is taken for the other.
static inline TimeMap map_back(TimeMap map) {
    return map.scale != 0 ? (TimeMap){1 / map.scale, -map.offset / map.scale} : (TimeMap){1, 0};
}

typedef struct FiredEvent {
    const void *event; // only to compare
    char name[64];
    float glow; // falls from 1 to 0 as the scene plays on
} FiredEvent;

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
    FiredEvent fired[4];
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
// From scene time to a controller's, which may be NULL as above.
TimeMap time_map(const Viewer *viewer, const void *controller);
// From scene time to that of the layer's clip, which it must have; and how that repeats.
TimeMap layer_map(const void *mixer, const BoughLayer *layer);
BoughRepeat layer_repeat(const BoughLayer *layer);
// 0 unless the event has just fired.
float glow_of(const Playback *playback, const BoughClipEvent *event);
