#pragma once

#include "../object/containers_internal.h"
#include "channel_internal.h"
#include "mixer.h"

// One whole field of one object, which some track drives.
typedef struct BoughMixChannel {
    BoughWeak *object;
    BoughChannel channel;
    size_t first, width; // its place in each of the mixer's buffers
    bool driven;         // in this frame
} BoughMixChannel;

// One track of one layer.
typedef struct BoughMixTrack {
    BoughController *controller;
    BoughObject *target;
    uint32_t channels[3], channel_count;
} BoughMixTrack;

struct BoughMixer {
    BoughModifier base;
    BoughList layers;

    BOUGH_VECTOR(BoughMixTrack) tracks; // of all layers, in order
    BOUGH_VECTOR(BoughMixChannel) channels;
    size_t width;   // of all channels
    float *buffers; // BOUGH_MIX_BUFFERS of that width; NULL while unbound
};

enum {
    BOUGH_MIX_BUFFERS = 5
};

bool bough_can_be_track(const BoughController *controller);

// Makes the tables of tracks and channels match the layers. False if memory runs out.
bool bough_mixer_bind(BoughMixer *mixer);
void bough_mixer_unbind(BoughMixer *mixer);

static inline const BoughList *bough_layer_tracks(const BoughLayer *layer) {
    static const BoughList none;
    return layer && layer->clip ? &layer->clip->tracks : &none;
}

// What the layer gives its clip as scene time.
static inline double bough_layer_input(const BoughLayer *layer, double now) {
    return layer->offset + layer->speed * (now - layer->since);
}

static inline bool bough_layer_has_faded_out(const BoughLayer *layer, double now) {
    return layer->fade_to == 0 && now >= layer->fade_start + layer->fade_duration;
}
