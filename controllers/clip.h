// Clips: named animations that play only when asked to. See mixer.h for playing them.
#pragma once

#include "../scene/scene.h"

BOUGH_BEGIN_API

// A named moment of a clip.
typedef struct BoughClipEvent {
    BoughObject base;
    double time; // the clip's control time
} BoughClipEvent;

BOUGH_DECLARE_TYPE(BoughClipEvent);

// A clip is a controller, and its control time is the scene time of its tracks. Unset, its start
// is 0 and its end is where its last track ends.
typedef struct BoughClip {
    BoughController base;
    BoughList tracks; // controllers, each with its `target` set
    BoughList events; // in any order

    // The rest is private.
    struct BoughClipPlan *plan;
} BoughClip;

BOUGH_DECLARE_TYPE(BoughClip);

// Makes `controller` drive `target` as a track of the clip, which takes a reference.
bool bough_clip_add_track(BoughClip *clip, void *controller, void *target, BoughError *error);
bool bough_clip_add_event(BoughClip *clip, const char *name, double time, BoughError *error);

// The scene's clip with this name or, failing that, this number from 0. The error lists them.
BoughClip *bough_scene_find_clip(const BoughScene *scene, const char *name, BoughError *error);

// A copy of `clip`, whose targets are under `from`, for the nodes of the same names under `to`,
// and for their states. It shares the keys, and leaves out tracks that find no match. Where a name
// repeats, the places in the trees decide; if they cannot, it takes the first and logs a warning.
// A clone needs none of this, since its mixer can play the original's clips.
BoughClip *bough_clip_bind_new(const BoughClip *clip, const BoughNode *from, BoughNode *to,
                               BoughError *error);
// Gives `scene` the clips of `other`, and the controllers of its nodes and their states, bound in
// that way. `bound`, unless NULL, receives the number of tracks and controllers that found a match.
// With such controllers come a NIF's text keys, as user data of the root.
bool bough_scene_add_animation(BoughScene *scene, const BoughScene *other, size_t *bound,
                               BoughError *error);

BOUGH_END_API
