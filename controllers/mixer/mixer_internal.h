// A mixer's state. Its pose is an array of floats: first the joints, which are the nodes whose
// transforms its clips drive, and then any other fields. Dense tracks (plan_internal.h) go straight
// into the joints. All others are listed as mix tracks, and go through channels.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../channel_internal.h"
#include "../mixer.h"
#include "../modifier_internal.h"
#include "plan_internal.h"

enum {
    BOUGH_JOINT_WIDTH = 4 * BOUGH_JOINT_PARTS,
    BOUGH_MOST_TRACK_FIELDS = 3,
};

#define BOUGH_NO_JOINT UINT32_MAX

// One whole field of one object, which some mix track drives.
typedef struct BoughMixChannel {
    BoughWeak *object;
    BoughFieldChannel channel;
    size_t first, width; // its place in the pose
    bool is_joint;       // it is a part of one
    bool driven;         // in this frame
} BoughMixChannel;

// One track of one layer, as it was when the tables were made.
typedef struct BoughMixTrack {
    BoughController *controller;
    BoughWeak *link; // to the target; counted
    BoughObject *target;
    uint32_t channels[BOUGH_MOST_TRACK_FIELDS], widths[BOUGH_MOST_TRACK_FIELDS];
    uint8_t channel_count;
    bool has_keys;        // it is a KeyframeController
    bool restores_itself; // it has `restore` and nothing to blend; `controller` is then counted
} BoughMixTrack;

// One layer, as it was then.
typedef struct BoughMixLayer {
    BoughClipPlan *plan; // counted; NULL without a clip
    uint32_t revision;
    uint32_t first_track, end_track;
    uint32_t
        *joints; // for each of the plan's targets, the joint that takes its pose, or BOUGH_NO_JOINT
} BoughMixLayer;

typedef struct BoughMixTables {
    BOUGH_VECTOR(BoughMixTrack) tracks; // of all layers, in order
    BOUGH_VECTOR(BoughMixChannel) channels;
    size_t joint_width, width;           // of the joints, and of the whole pose
    size_t most_targets, most_timelines; // of one layer
    bool some_restore_themselves;
    bool may_look_elsewhere; // some track does not mind only its target
    size_t layer_count;
    BoughMixLayer layers[]; // followed by their `joints`
} BoughMixTables;

typedef struct BoughMixRoom {
    BOUGH_VECTOR(Float4) floats;
    BoughMap masked; // see is_in_mask
} BoughMixRoom;

struct BoughMixer {
    BoughModifier base;
    BoughList layers;
    BoughMixTables *tables; // NULL while unbound
    BoughMixRoom *room;     // see BoughMixScratch
    BoughList undo_joints;  // these four and `undo`: see undo.c
    BoughArray *undo_pose;
    BoughList undo_targets;
    char *undo_fields;
    BoughWeak *model, *motion_root;
    double interval, held_step; // the step is the one whose pose is held
    float stagger;
    BoughVec3 motion_up;
    bool motion_turns;
    bool is_held;                 // the pose was not taken back at the start of this frame
    bool has_claimed, is_put_off; // see put_off.c
    bool withdrawn;               // nothing has been written since bough_mixer_withdraw
    uint32_t plays_before_sweep;  // for layers that have ended
};

// Room that the mixers of one batch use in turn.
typedef struct BoughMixScratch {
    BoughMixRoom **kept;           // the first mixer's, made if what is here does not do
    BoughClipPlan *checked;        // the plans that are known to be current; counted
    BoughController *const *batch; // emptied once none of it is put off
    size_t batch_count;
    Float4 floats[1536];
} BoughMixScratch;

// tables.c

// At most what a layer of this clip, which may be NULL, adds to the tables and to itself.
static inline uint64_t bough_layer_demand(const BoughClip *clip) {
    size_t each = sizeof(BoughMixTrack) + sizeof(uint32_t) + sizeof(BoughWeak *);
    return clip ? bough_list_size(&clip->tracks) * each : 0;
}

// Whether the tables match the layers.
bool bough_mixer_is_current(BoughMixer *mixer, BoughMixScratch *scratch);
// Makes them anew, and with them `undo_joints`; or, without `with_joints`, with a channel for every
// field. False if memory runs out.
bool bough_mixer_bind(BoughMixer *mixer, bool with_joints);
void bough_mixer_unbind(BoughMixer *mixer);
void bough_forget_checked_plans(BoughMixScratch *scratch);

// undo.c

// Brings the tables up to date, and gives an undo row for each number that is not a joint's. False
// if memory runs out.
bool bough_mixer_prepare(BoughMixer *mixer, BoughMixScratch *scratch, BoughUndo **rows);
// Writes the pose to the joints, and notes it and what it replaces.
void bough_mixer_write_joints(BoughMixer *mixer, const Float4 *rest, const Float4 *pose);
// The same for a pose of one plan. Each joint takes the parts of the target that `sources` names.
// It catches up as it goes.
void bough_mixer_put_joints(BoughMixer *mixer, const BoughClipPlan *plan, const uint32_t *sources,
                            const Float4 *pose);
// Takes the pose back at the start of a frame, but for joints that are put off.
void bough_mixer_restore(BoughMixer *mixer);
// Takes those back, if there are any.
void bough_mixer_catch_up(BoughMixer *mixer);
// Takes it back between updates. What another controller has built on waits for the next.
void bough_mixer_withdraw(BoughMixer *mixer);
// Leaves the fields as they are for good.
void bough_mixer_forget_pose(BoughMixer *mixer);
// The `changed` hook of `layers`.
void bough_mixer_layers_changed(BoughObject *object, const BoughField *field);

// put_off.c

// The `may_put_off` trait.
void bough_mixers_put_off(BoughController *const *controllers, size_t count);
// Whether it can run while others are put off. It claims its joints if it can.
bool bough_mixer_keeps_to_itself(BoughMixer *mixer);
// For before `undo_joints` changes.
void bough_mixer_unclaim(BoughMixer *mixer);
// For before a mixer runs that does not keep to itself.
void bough_mixers_catch_up(BoughMixScratch *scratch);

// blend.c

// Works out the pose of a restored mixer at this time, and writes it.
void bough_mixer_pose(BoughMixer *mixer, BoughMixScratch *scratch, double time);

// events.c

typedef struct BoughPassedEvent {
    BoughClipEvent *event; // borrowed
    double time;           // the scene's
} BoughPassedEvent;

enum {
    BOUGH_MOST_PASSED = 256
};

typedef struct BoughPassedEvents {
    BoughPassedEvent items[BOUGH_MOST_PASSED]; // in order of time
    size_t count;
} BoughPassedEvents;

// Adds those that it passes between two scene times, of which the first may be NaN for its start.
// Unlike a poll it changes nothing.
void bough_layer_list_events(const BoughLayer *layer, double from, double now,
                             BoughPassedEvents *passed);

// retarget.c

// If the mixer's node is a copy of the clip's model, gives the layer its own targets. It may
// replace the clip with a copy, and edit the node's states, so it is not for use during an update.
bool bough_layer_retarget(BoughLayer *layer, BoughMixer *mixer, BoughError *error);
// Fits that table to a clip that may have been edited since. False if memory runs out.
bool bough_layer_follow_plan(BoughLayer *layer, const BoughMixer *mixer, const BoughClipPlan *plan);
void bough_layer_drop_targets(BoughLayer *layer);

// root_motion.c

// Takes the travel since `start` out of a value of this part of the motion root.
void bough_keep_in_place(const BoughMixer *mixer, BoughJointPart part, const float *start,
                         float *value);

// layer.c

// The clip's timing, with the layer's `at_end`.
BoughTiming bough_layer_timing(const BoughLayer *layer);
// bough_layer_weight, for a clip of this span.
float bough_layer_weight_within(const BoughLayer *layer, double now, double start, double end);
// The weight, less the fading of a clip that plays once.
float bough_layer_standing_weight(const BoughLayer *layer, double now);

enum {
    BOUGH_LAYER_FADES = 3
};

// The scene times between which its weight changes. Those of a fade that it lacks are not finite.
void bough_layer_list_fades(const BoughLayer *layer, double fades[BOUGH_LAYER_FADES][2]);

// What the layer gives its clip as scene time.
static inline double bough_layer_input(const BoughLayer *layer, double now) {
    return layer->offset + layer->speed * (now - layer->since);
}

static inline float *bough_joint_member(BoughNode *node, BoughJointPart part) {
    return (float *)((char *)node + offsetof(BoughNode, translation) + part * sizeof(BoughVec3));
}

// BOUGH_NO_JOINT_PART unless it is one of those three fields of a node.
static inline BoughJointPart bough_joint_part_of(const BoughField *field) {
    if (field->changed != bough_node_moved || field->flags & BOUGH_FIELD_COLD)
        return BOUGH_NO_JOINT_PART;
    return (BoughJointPart)((field->offset - offsetof(BoughNode, translation)) / sizeof(BoughVec3));
}
