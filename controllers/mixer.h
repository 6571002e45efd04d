// Playing and blending clips. A mixer is a controller with a list of layers, one for each clip that
// plays; attach one to each character, or one to the root.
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
} BoughPlayOptions;

// Adds a layer, returned borrowed, and drops those that have faded out; with more than 64 layers it
// may leave that to a later call. `options` may be NULL.
BoughLayer *bough_mixer_play(BoughMixer *mixer, BoughClip *clip, const BoughPlayOptions *options,
                             BoughError *error);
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

// It may play, stop, edit, detach or release anything, the mixer and the scene included. `layer`
// and `event` last until it returns.
typedef void BoughEventHandler(void *context, const BoughLayer *layer, const BoughClipEvent *event);

// Calls `handler` for each event that a layer has passed since the last call: layer by layer, in
// the order passed, once for each loop however long the frame (up to 65,536 loops), and backwards
// too. An event fires when the time moves on from it. A layer that has faded out fires none.
//
// After a handler's changes, the events still due fire as long as their layer plays on, as it does
// during a fade or on a detached node that is kept. They are lost once the mixer is destroyed, or
// the layer is dropped, has faded out, is given another clip, or is moved by a seek or by a poll
// for another time. An event that is removed does not fire. A layer that a handler adds, and an
// event that it adds or moves in the present layer's clip, count from the next call. If memory runs
// out, the events wait for the next call.
void bough_mixer_poll_events(BoughMixer *mixer, double now, BoughEventHandler *handler,
                             void *context);

BOUGH_END_API
