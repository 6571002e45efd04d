// Playing and blending clips. A mixer is a controller with a list of layers, one for each clip that
// plays; attach one to each character, or one to the root. Clips are shared: the mixer of a clone
// or of an Instance plays the model's clip on its own nodes.
//
// A layer is a few numbers that turn scene time into clip time and weight. The calls below only
// change those numbers, so the pose still depends on the time alone. `now` is the scene time.
#pragma once

#include "clip.h"
#include "modifier.h"

BOUGH_BEGIN_API

typedef enum BoughLayerMode {
    // Averaged with the other such layers by weight. What they leave of 1 goes to the value that
    // the field has without any clip.
    BOUGH_LAYER_MIX,
    BOUGH_LAYER_OVER, // then, in order: covers what is there, by its weight
    BOUGH_LAYER_ADD,  // or adds its change since the clip's start, by its weight
} BoughLayerMode;

// What a layer does at its clip's ends.
typedef enum BoughLayerEnd {
    BOUGH_LAYER_AS_CLIP,
    BOUGH_LAYER_CLAMP, // these three are as in BoughRepeat
    BOUGH_LAYER_WRAP,
    BOUGH_LAYER_CYCLE,
    BOUGH_LAYER_ONCE, // it fades out as it nears the end, and has then ended
} BoughLayerEnd;

// A mixer drops its layers as they end. To hold one for longer than a call, bough_retain it, and
// ask bough_layer_has_ended; or keep a bough_weak_new, which reads as NULL once it is dropped.
typedef struct BoughLayer {
    BoughObject base;
    BoughClip *clip;
    BoughLayerMode mode;
    float weight;
    BoughList mask; // weak links to nodes: if there are any, it drives only those and what is below
    double since, offset, speed;      // the clip is given offset + speed * (time - since)
    double fade_start, fade_duration; // a factor on the weight goes from `fade_from` to `fade_to`
    float fade_from, fade_to;
    double events_until; // the clip's time, before repeating, up to which events have fired
    BoughLayerEnd at_end;
    double until;    // the scene time at which it starts to fade out for good; NaN for never
    double fade_out; // seconds, from `until` or up to the end of a clip that plays once

    // The rest is private.
    BoughList originals, targets;
    BoughArray *track_targets;
    uint32_t revision;
} BoughLayer;

BOUGH_DECLARE_TYPE(BoughLayer);

typedef struct BoughMixer BoughMixer;

BOUGH_DECLARE_TYPE(BoughMixer);

// The node's first mixer, added if it has none. NULL if memory runs out.
BoughMixer *bough_node_mixer(BoughNode *node);

typedef struct BoughPlayOptions {
    double now;  // when the clip is at its time 0
    double fade; // seconds over which it comes in
    BoughLayerMode mode;
    bool keep_others; // otherwise a mix layer fades the other mix layers out as it comes in
    // With BOUGH_LAYER_ONCE, a mix layer is laid over the others, which play on. It goes back to
    // them over the last `fade` seconds of its clip.
    BoughLayerEnd at_end;
} BoughPlayOptions;

// Adds a layer, returned borrowed, and drops those that have faded out; with more than 64 layers it
// may leave that to a later call. `options` may be NULL.
//
// If none of the clip's targets is under the mixer's node, and that node is a copy of the tree that
// they are in, the layer drives their counterparts. A shared state or geometry among those becomes
// the copy's own. The model must be alive for this call, but need not be after it.
BoughLayer *bough_mixer_play(BoughMixer *mixer, BoughClip *clip, const BoughPlayOptions *options,
                             BoughError *error);
// The latest of its layers that plays a clip of this name and has not ended, borrowed; or NULL. It
// is how a game that has been loaded finds its layers again.
BoughLayer *bough_mixer_find(const BoughMixer *mixer, const char *clip_name, double now);
// Fades every layer out. With no fade they are dropped, and the fields go back at once.
void bough_mixer_stop(BoughMixer *mixer, double now, double fade);

// These keep the clip's time, or the weight, from jumping at `now`. A speed of 0 pauses.
void bough_layer_set_speed(BoughLayer *layer, double now, double speed);
void bough_layer_fade(BoughLayer *layer, double now, float to, double duration);
// Goes on from `clip_time`, firing none of the events in between.
void bough_layer_seek(BoughLayer *layer, double now, double clip_time);
// The clip's control time, and the weight with its fade.
double bough_layer_time(const BoughLayer *layer, double now);
float bough_layer_weight(const BoughLayer *layer, double now);
// Whether it has been stopped, has faded out, or has played its once.
bool bough_layer_has_ended(const BoughLayer *layer, double now);
// What the clip's track of this index drives in this layer. May be NULL.
BoughObject *bough_layer_target(const BoughLayer *layer, size_t track);

typedef struct BoughBlendPoint {
    BoughLayer *layer; // a mix layer whose clip loops
    float at;          // the value of the parameter at which it plays alone
} BoughBlendPoint;

// Blends by a parameter, such as walking to running by speed; call it whenever that changes. The
// two points round `parameter` share the weight. All the layers are given speeds that take them
// round in one time, and the phase of the heaviest so far, so the feet stay in step. Fails unless
// each has a clip of finite length, and `at` rises.
bool bough_layers_blend(const BoughBlendPoint *points, size_t count, float parameter, double now,
                        BoughError *error);

// In the space of the mixer's node, as that stood at the earlier time.
typedef struct BoughRootMotion {
    BoughVec3 translation;
    BoughQuat rotation;
} BoughRootMotion;

// A mixer with a `motion_root` keeps that bone on the spot. This is the travel that it takes out
// between two scene times, over any number of loops, for the game to move the character by. Fades
// are followed on the way, so it adds up to the same at any frame rate.
BoughRootMotion bough_mixer_root_motion(BoughMixer *mixer, double from, double to);

// The intervals are seconds between poses, and 0 means every frame.
typedef struct BoughPaceOptions {
    BoughVec3 eye, forward; // in world space
    float view_angle;       // degrees from `forward` to the view's corners; 0 sees all round
    float close;            // within this distance, what is seen is posed in every frame
    double distant_interval, unseen_interval;
} BoughPaceOptions;

// Sets the `interval` of every mixer under `top` by the bound of its node, and staggers them. Call
// it before the update, in every frame or now and then.
void bough_pace_mixers(BoughNode *top, const BoughPaceOptions *options);

// It may play, stop, edit, detach or release anything, the mixer and the scene included. `layer`
// and `event` last until it returns.
typedef void BoughEventHandler(void *context, const BoughLayer *layer, const BoughClipEvent *event);

// Calls `handler` for each event that a layer has passed since the last call: layer by layer, in
// the order passed, once for each loop however long the frame (up to 65,536 loops), and backwards
// too. An event fires when the time moves on from it. A layer whose weight is 0 fires
// none, and does not fire them later.
//
// After a handler's changes, the events still due fire as long as their layer plays on, as it does
// during a fade or on a detached node that is kept. They are lost once the mixer is destroyed, or
// the layer is dropped, has no weight, is given another clip, or is moved by a seek or by a poll
// for another time. An event that is removed does not fire. A layer that a handler adds, and an
// event that it adds or moves in the present layer's clip, count from the next call. If memory runs
// out, the events wait for the next call.
void bough_mixer_poll_events(BoughMixer *mixer, double now, BoughEventHandler *handler,
                             void *context);

BOUGH_END_API
