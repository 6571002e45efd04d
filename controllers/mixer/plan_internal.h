// A clip compiled for mixers. It knows its targets only by number, so every copy of a character
// shares it.
#pragma once

#include "../../object/array_internal.h"
#include "../../scene/math/simd_internal.h"
#include "../clip.h"

// A node's transform in a pose. Each part takes four floats.
typedef enum BoughJointPart {
    BOUGH_JOINT_TRANSLATION,
    BOUGH_JOINT_SCALE,
    BOUGH_JOINT_ROTATION,
    BOUGH_JOINT_PARTS,
    BOUGH_NO_JOINT_PART = BOUGH_JOINT_PARTS,
} BoughJointPart;

// A track as it was when the plan was made.
typedef struct BoughPlanTrack {
    BoughController *controller;
    BoughWeak *link; // its `target`; counted, so that no other takes its address
    BoughTiming timing;
    BoughJointPart part; // what it drives, if it is dense
} BoughPlanTrack;

// The times and timing that some tracks have in common, so that one search serves them all.
typedef struct BoughTimeline {
    const float *times;
    size_t count;
    BoughTiming timing; // with its ends filled in
} BoughTimeline;

// Plain linear keys on a whole part of a transform make a dense track. Those whose keys are all
// equal need no record.
typedef struct BoughMovingTrack {
    const float *keys;
    uint32_t timeline;
    uint32_t place; // in the plan's pose
} BoughMovingTrack;

typedef struct BoughPlanTarget {
    BoughWeak *link;
    uint32_t first_track;
    uint8_t parts; // a bit for each that it drives; 0 unless all its tracks are dense, on one each
} BoughPlanTarget;

typedef struct BoughClipPlan {
    size_t references;
    BoughPlanTrack *tracks;
    size_t track_count;
    BoughArray *track_targets; // for each track, its target's number
    BoughPlanTarget *targets;  // by those numbers
    size_t target_count;
    BoughTimeline *timelines;
    size_t timeline_count;
    Float4 *pose;             // each part of each target, with what is constant filled in
    BoughMovingTrack *moving; // vectors, then rotations
    size_t moving_vectors, moving_count;
    bool is_shareable; // no track keeps anything of its target, or links to anything else

    // While one batch of mixers runs.
    bool checked;
    struct BoughClipPlan *next_checked;
    double start, end; // the clip's span
} BoughClipPlan;

bool bough_can_be_track(const BoughController *controller);

// The clip's plan, made anew if a track has changed. Borrowed; NULL if memory runs out.
BoughClipPlan *bough_clip_plan(BoughClip *clip);
// For edits of the list of tracks, and of their keys.
void bough_clip_drop_plan(BoughObject *clip);
BoughClipPlan *bough_plan_retain(BoughClipPlan *plan);
// Takes NULL too.
void bough_plan_release(BoughClipPlan *plan);

// dense.c

// Where a time falls on a timeline.
typedef struct BoughKeyPlace {
    uint32_t key, next;
    float u;
} BoughKeyPlace;

// Gives the plan's pose at this control time of the clip. `places` is room for one for
// each timeline.
void bough_plan_sample(const BoughClipPlan *plan, double time, BoughKeyPlace *places, Float4 *out);
