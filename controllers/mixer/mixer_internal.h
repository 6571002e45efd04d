#pragma once

#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "channel_internal.h"
#include "mixer.h"
#include "modifier_internal.h"

// One whole field of one object, which some track drives.
typedef struct BoughMixChannel {
    BoughWeak *object;
    BoughFieldChannel channel;
    size_t first, width; // its place in each of the mixer's buffers
    bool driven;         // in this frame
} BoughMixChannel;

enum {
    BOUGH_MOST_TRACK_FIELDS = 3
};

// One track of one layer, as it was when the tables were made.
typedef struct BoughMixTrack {
    BoughController *controller;
    const BoughType *type; // the controller's, since another may take its address
    BoughWeak *link;       // to the target; held for the same reason
    BoughObject *target;
    uint32_t channels[BOUGH_MOST_TRACK_FIELDS], widths[BOUGH_MOST_TRACK_FIELDS];
    uint8_t channel_count;
    uint8_t transform_offset; // a KeyframeController's; otherwise 0
    bool has_keys;            // it is a KeyframeController
    bool restores_itself;     // it has `restore` and nothing to blend; `controller` is then counted
} BoughMixTrack;

struct BoughMixer {
    BoughModifier base;
    BoughList layers;
    BoughList undo_targets; // see mixer_undo.c
    char *undo_fields;

    BOUGH_VECTOR(BoughMixTrack) tracks; // of all layers, in order
    BOUGH_VECTOR(BoughMixChannel) channels;
    size_t width;   // of all channels
    float *buffers; // BOUGH_MIX_BUFFERS of that width; NULL while unbound
    bool some_restore_themselves;
    bool withdrawn;            // nothing has been written since bough_mixer_withdraw
    size_t plays_before_sweep; // for layers that have faded out
    BoughMap masked;           // see is_in_mask
};

enum {
    BOUGH_MIX_BUFFERS = 5
};

bool bough_can_be_track(const BoughController *controller);

// Whether the tables of tracks and channels match the layers.
bool bough_mixer_is_current(const BoughMixer *mixer);
// Makes them anew. False if memory runs out.
bool bough_mixer_bind(BoughMixer *mixer);
void bough_mixer_unbind(BoughMixer *mixer);

// Brings the tables up to date, and gives an undo row for each number of each channel. False if
// memory runs out.
bool bough_mixer_prepare(BoughMixer *mixer, BoughUndo **rows);
// The `restore` method.
void bough_mixer_restore(BoughController *controller, BoughObject *target);
// Takes the pose back between updates. What another controller has built on waits for the next.
void bough_mixer_withdraw(BoughMixer *mixer);
// The `changed` hook of `layers`.
void bough_mixer_layers_changed(BoughObject *object, const BoughField *field);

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
